"""Where the first release built other inputs from some recipes. Its lock files still need those.

It had two faults with a repeat inside a repeat, and met rules on cells only by drawing them again.
A lock's digest says which way a test was made.
"""

from collections.abc import Iterable

from judge.expressions.evaluate import evaluate
from judge.expressions.terms import ZERO, Name, Term, Values
from judge.fields.base import Field
from judge.generate.expand.size_constraints import SizeConstraints


class FirstReleaseConstraints(SizeConstraints):
    copies_cells = False
    _has_stopped = False

    def _add(self, member: Field, rounds: Term | None = None, may_be_absent: bool = False) -> Term:
        if self._has_stopped and all(block.is_table for block in member.blocks()):
            return ZERO
        size = super()._add(member, rounds, may_be_absent)
        return ZERO if self._has_stopped else size

    def _seen_from_outside(self, inner: SizeConstraints) -> Iterable[str]:
        """It read no further into a block once it met a round that holds a table of strings."""
        own = {key for member in inner.block.fields for key in (member.name, member.length_key)}
        for key in inner.stand_ins:
            if key in inner.numbers and key not in own:
                self._has_stopped = True
                return
            yield key

    def scope_for_changes(self, scope: Values) -> Values:
        """In checking a change, a round saw the inner names of all the rounds rather than its own."""
        nested = {name: one.within for name, one in self.block.types().items() if len(one.within) > 1}
        return {name: evaluate(Name(name, within), scope) for name, within in nested.items()} | scope
