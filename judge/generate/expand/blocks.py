"""From a recipe to a valid input. Nothing here depends on Hypothesis, or on the Python version."""

from collections.abc import Mapping

from judge.expressions.evaluate import EvaluationError, evaluate, names
from judge.expressions.terms import Expression, Name, Values
from judge.fields.block import Repeat, violation
from judge.generate.dice import Dice
from judge.generate.expand.attempt import ExpansionAttempt
from judge.generate.expand.cell_changes import nudge
from judge.generate.expand.field_builder import FieldBuilder
from judge.generate.expand.field_facts import is_table
from judge.generate.expand.repair import DraftInput
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import TIES, Known, SizeSolver, open_numbers
from judge.generate.recipe import DeadEndError, Recipe

ATTEMPTS = 14
_WORK = 2_000_000  # values built for one recipe, after which it gets no further attempt
_DIFFERENT_ROUNDS = 400  # later rounds of a repeat copy these


def expand(layout: SizeConstraints, recipe: Recipe) -> Values:
    """A valid input, as near to the recipe as the rules allow. Raises DeadEndError if none is found."""
    attempt = ExpansionAttempt(recipe)
    while True:
        try:
            allowances = {layout.allowances[0].key: recipe.most_values}
            builder = _BlockBuilder(layout, attempt, Dice(recipe.seed, attempt.number), {}, True)
            builder.build({}, allowances)
            return builder.finish()
        except (DeadEndError, EvaluationError) as error:
            attempt.number += 1
            if attempt.number == ATTEMPTS or attempt.work > _WORK:
                if isinstance(error, DeadEndError):
                    raise
                raise DeadEndError(error.message, Expression("", Name(""), error.location)) from None


class _BlockBuilder:
    """Builds one block: its numbers first, then each field in turn, mending rules as they become known."""

    def __init__(
        self, layout: SizeConstraints, attempt: ExpansionAttempt, dice: Dice, outer: Values, first: bool
    ) -> None:
        self.layout = layout
        self.attempt = attempt
        self.dice = dice
        self.picks = attempt.picks(layout, dice, first)
        self.scope = dict(outer)
        self.shop = DraftInput(self.scope, dice)
        self.known: Known = {}

    def build(self, outer: Known, allowances: Mapping[str, int]) -> None:
        layout = self.layout
        known = open_numbers(layout, outer | {key: (part, part) for key, part in allowances.items()})
        self.known = SizeSolver(layout, self.dice).solve(
            known, self.picks, self.attempt.grow(layout, self.dice)
        )
        self.scope |= {key: self.known[key][0] for key in layout.numbers if "." not in key}
        fields = FieldBuilder(layout, self.attempt, self.picks, self.known, self.shop)
        mended = 0
        for member in layout.block.fields:
            if isinstance(member, Repeat) and not is_table(member):
                self._add_rounds(member, fields.size(member.times))
            else:
                fields.add(member)
            ready = [rule for rule in layout.rules if names(rule) <= self.scope.keys()]
            if len(ready) > mended:
                self.shop.repair(ready)
                mended = len(ready)
        self._tie()

    def values(self) -> Values:
        values = {}
        for member in self.layout.block.fields:
            if isinstance(member, Repeat) and is_table(member):
                keys = [column.name for column in member.block.fields]
                rows = zip(*(self.scope[key] for key in keys), strict=True)
                values[member.name] = [dict(zip(keys, row, strict=True)) for row in rows]
            else:
                values[member.name] = self.scope[member.name]
        return values

    def finish(self) -> Values:
        """Makes the recipe's edits, and checks the whole input against the spec."""
        for seed in self.attempt.recipe.edits if self.shop.fields else ():
            dice = Dice("edit", seed)
            name = dice.choice(list(self.shop.fields))
            before = list(self.shop.fields[name].codes)
            for _ in range(dice.choice((1, 1, 2, 4))):
                nudge(self.shop.fields[name], dice)
            self._keep_if_valid(name, before)
        values = self.values()
        if fault := violation(self.layout.block, values):
            raise DeadEndError(fault, next((rule for rule in self.layout.rules if rule.text in fault), None))
        return values

    def _keep_if_valid(self, name: str, before: list[int]) -> None:
        self.shop.publish(name)
        if violation(self.layout.block, self.values(), self.scope):
            self.shop.fields[name].codes = before
            self.shop.publish(name)

    def _add_rounds(self, repeat: Repeat, times: int) -> None:
        """Rounds share the limits on their sums evenly, unless the pick is `big-first` or `big-last`."""
        inner = self.layout.rounds[repeat.name]
        style = self.picks.get(repeat.name, "even")
        smallest = open_numbers(inner, self.known)
        least = {one.key: max(0, one.cost(smallest)[0]) for one in inner.allowances}
        most_values = self.known[self.layout.allowances[0].key][0]
        left = {
            one.key: int(evaluate(one.total, self.scope) if one.total else most_values)
            for one in inner.allowances
        }
        built: list[tuple[Values, dict[str, int]]] = []
        for index in range(times):
            greedy, later = index == 0 and style != "even", times - index - 1
            parts = {
                key: rest - later * least[key] if greedy else rest // (later + 1)
                for key, rest in left.items()
            }
            copy = built[self.dice.integer(1, _DIFFERENT_ROUNDS - 1)] if index >= _DIFFERENT_ROUNDS else None
            if copy is None or any(
                copy[1][one.key] > parts[one.key] or (one.exact and copy[1][one.key] < parts[one.key])
                for one in inner.allowances
            ):
                builder = _BlockBuilder(inner, self.attempt, self.dice, self.scope, index == 0)
                builder.build(self.known, parts)
                copy = builder.values(), {one.key: one.cost(builder.known)[0] for one in inner.allowances}
            built.append(copy)
            left = {key: rest - copy[1][key] for key, rest in left.items()}
        rounds = [values for values, _ in (reversed(built) if style == "big-last" else built)]
        self.scope[repeat.name] = rounds
        wanted = (
            frozenset().union(*map(names, self.layout.rules)) & inner.stand_ins.keys() - self.scope.keys()
        )
        self.scope |= {
            name: evaluate(Name(name), {repeat.name: rounds})
            for name in sorted(wanted)
            if _within(repeat, name)
        }

    def _tie(self) -> None:
        """Takes numbers from the finished cells, where the pick asks for that and the spec allows it."""
        fields = self.shop.fields
        sources = [cells for cells in fields.values() if cells.form != "single" and cells.codes]
        for name, cells in fields.items() if sources else ():
            if cells.form == "single" and (word := self.picks.get(name, "")) in TIES:
                source, before = self.dice.choice(sources), cells.codes
                value = TIES[word](source.codes, self.dice) * (cells.unit or 1) // (source.unit or 1)
                cells.codes = [cells.span.nearest(value)]
                self._keep_if_valid(name, before)


def _within(repeat: Repeat, name: str) -> bool:
    return any(
        one.name == name or (isinstance(one, Repeat) and _within(one, name)) for one in repeat.block.fields
    )
