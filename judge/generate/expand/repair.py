"""Changing cells until a block's rules hold: directly for the usual rules, by local search for the rest."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.functions import FUNCTIONS
from judge.expressions.functions import cells as flattened
from judge.expressions.terms import Call, Expression, Name, Number, Term, Text, Values, call, names
from judge.generate.dice import Dice
from judge.generate.expand.cell_changes import connect, nudge, recount, resum
from judge.generate.expand.cells import Cells
from judge.generate.expand.distributions import prime_below
from judge.generate.expand.effort import FIELD, Effort
from judge.generate.expand.neighbours import sweep
from judge.generate.expand.reachability import rewired
from judge.generate.expand.rule_parts import counted, sides
from judge.generate.recipe import DeadEndError

_VIEWS = ("[]", "[:]", "column", "diagonal", "border")  # they select cells, and leave them as they are
_STEP = {"<": -1, ">": 1}
_MAX_REDRAWS = 60
_REDRAWS_BEFORE_COPYING = 6
_MAX_REDRAWN_CELLS = 100  # in a smaller field, chance has time enough
_MAX_SOUGHT = 2000  # cells for which a value is sought at length
_SEARCH_WORK = 400_000  # cells read by one local search


def allowed(comparison: str, bound: Any) -> tuple[Any, Any]:
    """The integers that compare so with `bound`."""
    low = {">": math.floor(bound) + 1, ">=": math.ceil(bound), "==": math.ceil(bound)}
    high = {"<": math.ceil(bound) - 1, "<=": math.floor(bound), "==": math.floor(bound)}
    return low.get(comparison, -math.inf), high.get(comparison, math.inf)


def per_round(term: Term, scope: Values, columns: frozenset[str], rounds: int) -> list[Any]:
    """A term's value in each round of a table, whose fields are lists in `scope`."""
    if not names(term) & columns:
        return [evaluate(term, scope)] * rounds
    if not isinstance(term, Call):
        return list(evaluate(term, scope))
    function = FUNCTIONS[term.function].value
    try:
        return list(map(function, *(per_round(part, scope, columns, rounds) for part in term.operands)))
    except (ArithmeticError, ValueError):  # perhaps behind an `and` that guards it
        return [_or_false(term, scope | {name: scope[name][at] for name in columns}) for at in range(rounds)]


def _or_false(term: Term, scope: Values) -> Any:
    try:
        return evaluate(term, scope)
    except EvaluationError:
        return False


def _distance(term: Term, scope: Values) -> float:
    """How far a rule is from holding: 0 when it does."""
    try:
        match term:
            case Call("and", parts):
                return sum(_distance(part, scope) for part in parts)
            case Call("or", parts):
                return min(_distance(part, scope) for part in parts)
            case Call("all", (part,)):
                return flattened(evaluate(part, scope)).count(False)
            case Call("<" | "<=" | ">" | ">=" | "==" as comparison, parts):
                left, right = (evaluate(part, scope) for part in parts)
                if FUNCTIONS[comparison].value(left, right):
                    return 0
                return 1 if isinstance(left, str | list) else 1 + math.frexp(abs(left - right))[1] ** 2
        return 0 if evaluate(term, scope) else 1
    except (EvaluationError, OverflowError):
        return math.inf


def _views(term: Term) -> Iterator[tuple[str, Term]]:
    """The parts of a term whose cells line up with its own, each with the field that they come from."""
    source = term
    while isinstance(source, Call) and source.function in _VIEWS:
        source = source.operands[0]
    if isinstance(source, Name):
        yield source.name, term
    elif isinstance(term, Call) and (FUNCTIONS[term.function].cellwise or len(term.operands) > 1):
        for part in term.operands:
            yield from _views(part)


def _is_slice(view: Term) -> bool:
    return isinstance(view, Call) and view.function == "[:]"


def _constants(term: Term) -> list[Any]:
    if isinstance(term, Call):
        return [constant for part in term.operands for constant in _constants(part)]
    return [term.value] if isinstance(term, Number | Text) else []


@dataclass
class DraftInput:
    """The fields of one block that may still change, and their values so far."""

    scope: Values
    dice: Dice
    effort: Effort
    copies_cells: bool
    fields: dict[str, Cells] = field(default_factory=dict)
    placings: dict[str, str] = field(default_factory=dict)
    fixed: dict[str, set[int]] = field(default_factory=dict)  # cells that a rule of their own has settled

    def publish(self, name: str) -> None:
        self.effort.spend(FIELD + len(self.fields[name].codes))
        self.fields[name].settle(self.dice)
        self.scope[name] = self.fields[name].value()

    def quotas(self, name: str, rules: Sequence[Expression]) -> dict[int, tuple[int, int]]:
        """How often each counted code may occur."""
        cells, quotas = self.fields[name], dict[int, tuple[int, int]]()
        for subject, symbol, comparison, bound in counted(rules):
            if subject != name or not names(symbol) | names(bound) <= self.scope.keys():
                continue
            code = cells.code(evaluate(symbol, self.scope))
            if code is not None and cells.span.nearest(code) == code:
                value = evaluate(bound, self.scope)
                if name in names(bound):  # the bound moves too: meet it half-way
                    value = (value + cells.codes.count(code) + (comparison[0] == ">")) // 2
                low, high = allowed(comparison, value)
                least, most = quotas.get(code, (0, cells.rows * cells.columns))
                quotas[code] = max(least, low), min(most, high)
        return quotas

    def recount(self, name: str, quotas: Mapping[int, tuple[int, int]]) -> None:
        recount(
            self.fields[name], quotas, self.placings.get(name, "any"), self.dice, self.fixed.get(name, set())
        )
        self.publish(name)

    def repair(self, rules: Sequence[Expression]) -> None:
        """Raises DeadEndError if a rule still fails."""
        for _ in range(5):
            broken = [rule for rule in rules if _distance(rule.term, self.scope)]
            if not broken:
                return
            for rule in broken:
                self.effort.meet(rule)
                try:
                    self._repair_rule(rule.term, rules)
                except EvaluationError as error:
                    raise DeadEndError(error.message, rule) from None
        self._search(rules)

    def _repair_rule(self, term: Term, rules: Sequence[Expression]) -> None:
        if edges := rewired(term, self.scope):
            return self.scope.update(edges)
        for name, *_ in counted([Expression("", term)]):
            if name in self.fields:
                return self.recount(name, self.quotas(name, rules))
        for left, comparison, right in sides(term):
            match left:
                case Call("sum", (Name(name),)) if name in self.fields and comparison != "!=":
                    cells = self.fields[name]
                    resum(
                        cells,
                        *allowed(comparison, evaluate(right, self.scope) * (cells.unit or 1)),
                        self.dice,
                    )
                    return self.publish(name)
                case Call("max" | "min" as end, (part,)) if comparison[0] == ("<" if end == "max" else ">"):
                    return self._repair_cells(call(comparison, part, right))
                case Call("max" | "min" as end, (part,)) if comparison == "==":
                    self._repair_cells(call("<=" if end == "max" else ">=", part, right))
                    return self._repair_cells(call("==", call("[]", part, Number(-1)), right))
                case Call("regions", (Name(name), *wanted)) if name in self.fields:
                    connect(self.fields[name], [evaluate(symbol, self.scope) for symbol in wanted])
                    return self.publish(name)
        match term:
            case Call("all", (part,)):
                self._repair_cells(part)
            case Call("sorted" | "distinct" as option, (Name(name),)) if name in self.fields:
                cells = self.fields[name]
                cells.order = "ascending" if option == "sorted" else cells.order
                cells.distinct |= option == "distinct"
                self.publish(name)
            case Call("symmetric", (Name(name),)) if name in self.fields:
                codes, side = self.fields[name].codes, self.fields[name].columns
                if side * side == len(codes):
                    for row in range(side):
                        codes[row * side : row * side + row] = codes[row : row * side : side]
                self.publish(name)
            case Call("distinct", parts) if any(
                isinstance(evaluate(part, self.scope), list) for part in parts
            ):
                self.redraw(term, lambda: _firsts([flattened(evaluate(part, self.scope)) for part in parts]))
            case _:
                self._repair_cells(term)
        return None

    def _repair_cells(self, term: Term) -> None:
        slices = {view: name for name, view in _views(term) if name in self.fields and _is_slice(view)}
        name = next(iter(slices.values()), "")
        own = [view for other, view in _views(term) if other == name]
        if len(set(own)) > 1:  # it compares cells of one field with each other
            others = [view for other, view in _views(term) if other != name]
            positions = {view: self._positions(name, view) for view in own}
            sweep(self.fields[name], term, positions, {view: evaluate(view, self.scope) for view in others})
            self.publish(name)
        else:
            self.redraw(term, lambda: flattened(evaluate(term, self.scope)))

    def redraw(
        self, term: Term, holds: Callable[[], list[Any]], columns: frozenset[str] = frozenset()
    ) -> bool:
        """Gives new values to the cells where `holds` is false. With `columns`, they are a table's rounds.

        Where chance seldom meets the rule, many cells would never all pass. The last ones copy others.
        """
        found = [(name, Name(name)) for name in sorted(names(term) & columns)] or _views(term)
        good = holds()
        views = [(name, view, self._positions(name, view)) for name, view in found if name in self.fields]
        views = [view for view in views if len(view[2]) == len(good)]
        for name, view, positions in views:
            if not isinstance(view, Name):
                self.fixed.setdefault(name, set()).update(positions)
        function = term.function if isinstance(term, Call) else ""
        may_copy = function != "distinct" and all(isinstance(view, Name) for _, view, _ in views)
        copied = self.copyable(columns or {name for name, _, _ in views}, len(good)) if may_copy else []
        redraws = 1 if function == "prime" else 2 if len(good) > _MAX_SOUGHT else _REDRAWS_BEFORE_COPYING
        for attempt in range(_MAX_REDRAWS):
            if all(good) or not views:
                break
            if copied and any(good) and attempt >= redraws:
                self.copy_good_cells(copied, good)
                good, copied = holds(), []
                continue
            name, view, positions = views[-1 - attempt % len(views)]
            failing = [index for index, fine in enumerate(good) if not fine]
            fresh = self._candidates(term, name, view, positions, failing, attempt // len(views), columns)
            cells = self.fields[name]
            for index, code in zip(failing, fresh, strict=True):
                cells.codes[positions[index]] = cells.span.nearest(code)
            self.publish(name)
            good = holds()
        return all(good)

    def copyable(self, wanted: Set[str], count: int) -> list[str]:
        """These fields, if their `count` cells may repeat and are too many to leave to chance."""
        fields = sorted(wanted & self.fields.keys())
        must_differ = any(self.fields[name].distinct for name in fields)
        return fields if self.copies_cells and count > _MAX_REDRAWN_CELLS and not must_differ else []

    def copy_good_cells(self, fields: list[str], good: list[Any]) -> None:
        failing = [index for index, fine in enumerate(good) if not fine]
        sources = self.dice.choices([index for index, fine in enumerate(good) if fine], len(failing))
        for name in fields:
            codes = self.fields[name].codes
            for index, source in zip(failing, sources, strict=True):
                codes[index] = codes[source]
            self.publish(name)

    def _positions(self, name: str, view: Term) -> list[int]:
        cells = self.fields[name]
        return flattened(evaluate(view, {**self.scope, name: cells.arranged(list(range(len(cells.codes))))}))

    def _candidates(
        self, term: Term, name: str, view: Term, positions: list[int], failing: list[int], turn: int,
        columns: frozenset[str],
    ) -> list[int]:  # fmt: skip
        """New codes for failing cells: what a comparison allows, else a neighbour, else anything."""
        cells, dice = self.fields[name], self.dice
        for left, comparison, right in sides(term):
            if left == view and comparison != "!=":
                other = (
                    per_round(right, self.scope, columns, len(positions))
                    if columns
                    else evaluate(right, self.scope)
                )
                bounds = flattened(other) if isinstance(other, list) else [other] * len(positions)
                ends = [(cells.code(bounds[index]) or 0) + _STEP.get(comparison, 0) for index in failing]
                if comparison == "==":
                    return ends
                far = cells.span.low if comparison[0] == "<" else cells.span.high
                return [dice.integer(*sorted((end, far))) for end in ends]
        if self.copies_cells and term == call("prime", view) and turn == 0:
            codes = [cells.codes[positions[index]] for index in failing]
            return [prime_below(max(2, code)) for code in codes[:_MAX_SOUGHT]] + codes[_MAX_SOUGHT:]
        if turn < 2:
            return [cells.codes[positions[index]] + (1, -2)[turn] for index in failing]
        return dice.integers(cells.span.low, cells.span.high, len(failing))

    def _search(self, rules: Sequence[Expression]) -> None:
        """Keeps each random change that brings the rules no further from holding."""
        size = 1 + sum(len(cells.codes) for cells in self.fields.values())
        distances = [_distance(rule.term, self.scope) for rule in rules]
        for _ in range(max(6, min(200, _SEARCH_WORK // size))):
            broken = [rule for rule, distance in zip(rules, distances, strict=True) if distance]
            movable = sorted(names(rule := self.dice.choice(broken)) & self.fields.keys()) if broken else []
            if not movable:
                break
            name = self.dice.choice(movable)
            before = list(self.fields[name].codes)
            nudge(self.fields[name], self.dice, _constants(rule.term))
            self.publish(name)
            after = [_distance(rule.term, self.scope) for rule in rules]
            if sum(after) <= sum(distances):
                distances = after
            else:
                self.fields[name].codes = before
                self.publish(name)
        for rule, distance in zip(rules, distances, strict=True):
            if distance:
                raise DeadEndError(f'the rule "{rule.text}" does not hold', rule)


def _firsts(columns: list[list[Any]]) -> list[bool]:
    """Whether each row is the first of its kind."""
    first: dict[Any, int] = {}
    return [first.setdefault(row, index) == index for index, row in enumerate(zip(*columns, strict=False))]
