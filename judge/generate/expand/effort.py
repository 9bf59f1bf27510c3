"""A bound on the work of expanding one recipe. It counts steps, not time, so it is the same everywhere."""

import math
from dataclasses import dataclass

from judge.expressions.terms import Call, Expression, Term

# Work is counted in cells that are written once. Other steps cost about as much as so many cells.
SOLVER_CHECK, FIELD, ROUND = 80, 100, 300
USUAL_PATIENCE = 32
_FREE_CELLS = 8000  # a small input counts as this large
_PLAIN_PASSES = 4
_COSTLY_FUNCTIONS = {"regions": 4, "reachable": 4, "prime": 3, "gcd": 4, "lcm": 4}  # for each cell


class OutOfEffortError(Exception):
    pass


@dataclass(slots=True)
class Effort:
    """A lock's recipes are known to work, so they get no bound."""

    patience: float = math.inf  # how many times the work may go over the input
    cells: int = 0  # of the input, as far as the first attempt built it
    spent: int = 0
    rule: Expression | None = None  # the one that was last in the way
    weight: int = 1  # of the costliest such rule

    def meet(self, rule: Expression) -> None:
        self.rule, self.weight = rule, max(self.weight, _weight(rule.term))

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.patience * (self.cells + _FREE_CELLS):
            raise OutOfEffortError

    def extra(self, is_built: bool) -> int:
        """The work that was lost, or that an input with easy rules would not have needed."""
        plain = _PLAIN_PASSES * (self.cells + _FREE_CELLS) if is_built else 0
        return max(0, self.spent - plain) * self.weight


def _weight(term: Term) -> int:
    if not isinstance(term, Call):
        return 1
    return max(_COSTLY_FUNCTIONS.get(term.function, 1), *map(_weight, term.operands), 1)
