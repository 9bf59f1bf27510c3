"""From a recipe to a valid input. Nothing here depends on Hypothesis, or on the Python version."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.terms import Expression, Name, Values, names
from judge.fields.block import Block, violation
from judge.fields.text import render
from judge.generate.dice import Dice
from judge.generate.expand.attempt import ExpansionAttempt
from judge.generate.expand.builder import FieldBuilder
from judge.generate.expand.cell_changes import nudge
from judge.generate.expand.effort import ROUND, SOLVER_CHECK, Effort, OutOfEffortError
from judge.generate.expand.repair import DraftInput
from judge.generate.expand.scripts import repaired_by_scripts
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import TIES, NumberRanges, SizeSolver, open_numbers
from judge.generate.recipe import DeadEndError, Recipe

MAX_ATTEMPTS = 14
_MAX_WORK = 2_000_000  # values built for one recipe, after which it gets no further attempt
_DIFFERENT_ROUNDS = 400  # later rounds of a repeat copy these
_NEW_ROUND_EVERY = 32
_SCRIPT_PASSES = 2  # over the input, for what rules.py does with one that it rejects

_Round = tuple[Values, dict[str, int]]  # and what it costs of each limit


@contextmanager
def _without_collector() -> Iterator[None]:
    """It would search a large input's edges or rounds for cycles again and again, a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def expand(constraints: SizeConstraints, recipe: Recipe, effort: Effort | None = None) -> Values:
    """A valid input, as near to the recipe as the rules allow. Raises DeadEndError if none is found.

    Less `effort` may end in that error, but never in another input.
    """
    return _expanded(constraints, ExpansionAttempt(recipe, effort or Effort()))


def _expanded(constraints: SizeConstraints, attempt: ExpansionAttempt) -> Values:
    recipe = attempt.recipe
    shares = {constraints.limits[0].key: recipe.most_values}
    last: DeadEndError | None = None
    while attempt.number < MAX_ATTEMPTS and attempt.work <= _MAX_WORK:
        try:
            dice = Dice(recipe.seed, attempt.number)
            return _BuiltBlock(constraints, attempt, dice, {}, {}, shares, is_first=True).finish()
        except DeadEndError as error:
            last = error
        except EvaluationError as error:
            last = DeadEndError(error.message, Expression("", Name(""), error.location))
        except OutOfEffortError:
            break
        attempt.number += 1
    rule = attempt.effort.rule
    raise last or DeadEndError(f'the rule "{rule.text}" does not hold' if rule else "it takes too long", rule)


@_without_collector()
def expand_to_text(constraints: SizeConstraints, recipe: Recipe, effort: Effort | None = None) -> bytes:
    """Raises DeadEndError. The values are freed before the collector is back, so it never searches them."""
    attempt = ExpansionAttempt(recipe, effort or Effort(), is_only_written=not constraints.block.scripts)
    return render(constraints.block, _expanded(constraints, attempt))


def build(constraints: SizeConstraints, recipe: Recipe, effort: Effort | None = None) -> bytes:
    """The recipe's input as text, or nothing if the rules leave it none."""
    try:
        return expand_to_text(constraints, recipe, effort)
    except DeadEndError:
        return b""


class _BuiltBlock:
    """One block: first its numbers are picked, then each field is built and the rules so far are repaired."""

    def __init__(
        self,
        constraints: SizeConstraints,
        attempt: ExpansionAttempt,
        dice: Dice,
        outer_values: Values,
        outer_numbers: NumberRanges,
        shares: Mapping[str, int],
        is_first: bool,
    ) -> None:
        self.constraints, self.attempt, self.dice = constraints, attempt, dice
        self.picks = attempt.picks(constraints, dice, is_first)
        known = open_numbers(constraints, outer_numbers | {key: (part, part) for key, part in shares.items()})
        if (index := constraints.block.index) and index.name in known:
            known[index.name] = (outer_values[index.name],) * 2
        self.known = self._solve(known)
        self.scope = outer_values | {key: self.known[key][0] for key in constraints.numbers if "." not in key}
        self.draft = DraftInput(self.scope, dice, attempt.effort, constraints.copies_cells)
        rounds = _Rounds(constraints, attempt, dice, self.picks, self.known)
        self.builder = FieldBuilder(constraints, attempt, self.picks, self.known, self.draft, rounds.build)
        repaired = 0
        for member in constraints.block.fields:
            member.build(self.builder)
            ready = [rule for rule in constraints.rules if names(rule) <= self.scope.keys()]
            if len(ready) > repaired:
                self.draft.repair(ready)
                repaired = len(ready)
        self._tie()

    def _solve(self, known: NumberRanges) -> NumberRanges:
        solver = SizeSolver(self.constraints, self.dice)
        self.attempt.add_cells(ROUND * (1 + len(self.constraints.block.fields)))
        try:
            return solver.solve(known, self.picks, self.attempt.growth(self.constraints, self.dice))
        finally:
            self.attempt.effort.spent += SOLVER_CHECK * solver.checks

    def values(self) -> Values:
        return {member.name: self.builder.value(member.name) for member in self.constraints.block.fields}

    def finish(self) -> Values:
        """Makes the recipe's edits, and checks the whole input against the spec."""
        if changeable := self.draft.fields:
            for seed in self.attempt.recipe.edits:
                dice = Dice("edit", seed)
                name = dice.choice(list(changeable))
                before = list(changeable[name].codes)
                for _ in range(dice.choice((1, 1, 2, 4))):
                    nudge(changeable[name], dice)
                self._keep_if_valid(name, before)
        values = self.values()
        fault = violation(self.constraints.block, values)
        if fault and self.constraints.block.scripts:
            self.attempt.effort.spent += _SCRIPT_PASSES * self.attempt.effort.cells
            return repaired_by_scripts(self.constraints.block, values, fault, self.dice)
        if fault:
            raise DeadEndError(fault.message, fault.rule)
        return values

    def _keep_if_valid(self, name: str, before: list[int]) -> None:
        self.draft.publish(name)
        if violation(self.constraints.block, self.values(), self.constraints.scope_for_changes(self.scope)):
            self.draft.fields[name].codes = before
            self.draft.publish(name)

    def _tie(self) -> None:
        """Takes numbers from the finished cells, where the pick asks for that and the spec allows it."""
        sources = [cells for cells in self.draft.fields.values() if cells.form != "single" and cells.codes]
        for name, cells in self.draft.fields.items():
            if sources and cells.form == "single" and (word := self.picks.get(name, "")) in TIES:
                source, before = self.dice.choice(sources), cells.codes
                value = TIES[word](source.codes, self.dice) * (cells.unit or 1) // (source.unit or 1)
                cells.codes = [cells.span.nearest(value)]
                self._keep_if_valid(name, before)


@dataclass(frozen=True, slots=True)
class _Rounds:
    """Builds a block's repeats. It holds no `_BuiltBlock`, so that no cycle keeps a large input alive."""

    constraints: SizeConstraints
    attempt: ExpansionAttempt
    dice: Dice
    picks: Mapping[str, str]
    known: NumberRanges

    def build(self, name: str, inner: SizeConstraints, times: int, scope: Values) -> list[Values]:
        """Rounds share the limits on their sums evenly, unless the pick is `big-first` or `big-last`."""
        style = self.picks.get(name, "even")
        smallest = open_numbers(inner, self.known)
        least = {limit.key: max(0, limit.cost(smallest)[0]) for limit in inner.limits}
        most_values = self.known[self.constraints.limits[0].key][0]
        left = {
            one.key: int(evaluate(one.total, scope) if one.total else most_values) for one in inner.limits
        }
        built: list[_Round] = []

        def fits(costs: dict[str, int], shares: dict[str, int]) -> bool:
            return all(
                costs[one.key] == shares[one.key] if one.exact else costs[one.key] <= shares[one.key]
                for one in inner.limits
            )

        for index in range(times):
            later = times - index - 1
            if index == 0 and style != "even":
                shares = {key: rest - later * least[key] for key, rest in left.items()}
            else:
                shares = {key: rest // (later + 1) for key, rest in left.items()}
            seen = scope | {inner.block.index.name: index} if inner.block.index else scope
            found = self._earlier_round(built, inner.block, seen)
            if found is None or not fits(found[1], shares):
                new = _BuiltBlock(inner, self.attempt, self.dice, seen, self.known, shares, index == 0)
                found = new.values(), {limit.key: limit.cost(new.known)[0] for limit in inner.limits}
            built.append(found)
            left = {key: rest - found[1][key] for key, rest in left.items()}
        is_reversed = style == "big-last" and not inner.block.index
        return [values for values, _ in (reversed(built) if is_reversed else built)]

    def _earlier_round(self, built: list[_Round], block: Block, scope: Values) -> _Round | None:
        """One to copy, which is far quicker than building another."""
        if len(built) < _DIFFERENT_ROUNDS:
            return None
        place = self.dice.integer(1, _DIFFERENT_ROUNDS - 1)
        if not block.index:
            return built[place]
        # Bounds move with the index. So copy a recent round, and now and then build one to keep up.
        since_new = len(built) % _NEW_ROUND_EVERY
        recent = built[-since_new - _NEW_ROUND_EVERY * (place % 4)]
        return recent if since_new and not violation(block, recent[0], scope) else None
