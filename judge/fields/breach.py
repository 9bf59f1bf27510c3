"""Where a rule about many values first fails, so that an error can point at that value."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.functions import FUNCTIONS, cell_by_cell
from judge.expressions.terms import LEFT_OUT, Call, Name, Term, Values, shown
from judge.model.packed import LISTS, Packed

if TYPE_CHECKING:
    from judge.fields.base import Field
    from judge.fields.block import Block


class Cell(NamedTuple):
    """One value that a rule reads."""

    name: Name
    path: tuple[int, ...]  # its indexes in the name's nested lists
    value: Any


def first_breach(rule: Term, scope: Values) -> list[Cell]:
    """The values at the first position where a broken rule fails. Empty if it fails only as a whole."""
    if not isinstance(rule, Call):
        return []
    try:
        if rule.function == "and":
            return first_breach(next(part for part in rule.operands if not evaluate(part, scope)), scope)
        conditions = _conditions(rule, scope)
        path = _first_false(conditions) if conditions else None
        return [] if path is None else [cell for part in rule.operands for cell in _cells(part, path, scope)]
    except EvaluationError:
        return []


def described_cells(cells: list[Cell]) -> str:
    """Two values of one name get their indexes."""
    facts = []
    for cell in cells:
        has_twin = any(other.name == cell.name and other.path != cell.path for other in cells)
        indexes = "".join(f"[{index}]" for index in cell.path) if has_twin else ""
        facts.append(f"{cell.name.name}{indexes} is {shown(cell.value)}")
    return ", ".join(dict.fromkeys(facts))


def _conditions(rule: Call, scope: Values) -> list[Any] | Packed | None:
    """For each position, whether the rule still holds there."""
    if rule.function not in ("all", "sorted", "distinct"):
        return None
    operands = [evaluate(operand, scope) for operand in rule.operands]
    if not isinstance(operands[0], LISTS):
        return None
    if rule.function == "all":
        return operands[0]
    earlier: list[Any] = []
    seen: set[Any] = set()

    def holds(*point: Any) -> bool:
        result = point not in seen if rule.function == "distinct" else not earlier or earlier[-1] <= point
        earlier[:] = [point]
        if rule.function == "distinct":
            seen.add(point)
        return result

    return list(cell_by_cell(holds, operands))


def _first_false(conditions: Any) -> tuple[int, ...] | None:
    if not isinstance(conditions, LISTS):
        return None if conditions else ()
    for index, inner in enumerate(conditions):
        if inner is not True and (path := _first_false(inner)) is not None:
            return (index, *path)
    return None


def _cells(term: Term, path: tuple[int, ...], scope: Values) -> list[Cell]:
    if isinstance(term, Name):
        value, used = evaluate(term, scope), 0
        while isinstance(value, LISTS):
            value, used = value[path[used]], used + 1
        return [Cell(term, path[:used], value)] if used else []
    if not isinstance(term, Call):
        return []
    if term.function == "[:]" and isinstance(whole := evaluate(term.operands[0], scope), LISTS):
        ends = (None if end == LEFT_OUT else evaluate(end, scope) for end in term.operands[1:])
        return _cells(term.operands[0], (range(len(whole))[slice(*ends)][path[0]], *path[1:]), scope)
    function = FUNCTIONS[term.function]
    if function.cellwise or (function.combines and len(term.operands) > 1):
        return [cell for operand in term.operands for cell in _cells(operand, path, scope)]
    return []


def place_of(cell: Cell, block: Block, values: Values, scope: Values) -> tuple[int, int] | None:
    """The cell's line in the block's text, and its token there. None if it lies outside the block."""
    wanted = (*cell.name.within, cell.name.name)
    line = 0
    for item in block.items:
        token = 0
        for member in item:
            value = values[member.name]
            if member.name == wanted[0]:
                inner = _place_in(member, value, cell, scope)
                return inner and (line + inner[0], token + inner[1])
            token += sum(1 for _ in member.write(value))
        line += token if item[0].owns_lines else 1
    return None


def _place_in(member: Field, value: Any, cell: Cell, scope: Values) -> tuple[int, int] | None:
    path, within = cell.path, cell.name.within
    if not within:
        row, token = (*path, 0, 0)[:2] if member.owns_lines else (0, *path, 0)[:2]
        return row, token
    # A repeat makes a list of the rounds that have the name. A choice makes none.
    skipped, path = (path[0], path[1:]) if member.extents() else (0, path)
    inner = Cell(Name(cell.name.name, within[1:]), path, cell.value)
    line = 0
    for part in member.parts(value, scope):
        if _holds(part.values, (*within[1:], cell.name.name)):
            if not skipped:
                place = place_of(inner, part.block, part.values, part.scope)
                return place and (line + place[0], place[1])
            skipped -= 1
        line += len(part.block.write(part.values))
    return None


def _holds(values: Any, names: tuple[str, ...]) -> bool:
    if not names or not isinstance(values, dict):
        return True
    return names[0] in values and _holds(values[names[0]], names[1:])
