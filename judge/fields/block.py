"""The description of an input or output: what problem.yaml's `input`, `require` and `output` say."""

from __future__ import annotations

import operator
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

from judge.expressions.evaluate import MEMO, EvaluationError, bounds, evaluate, names
from judge.expressions.terms import Call, Expression, Name, Range, Term, Values


@dataclass(frozen=True, slots=True)
class Integer:
    """Its value is an int."""

    name: str
    range: Range


@dataclass(frozen=True, slots=True)
class Float:
    """Its value is a float, written with `decimals` places."""

    name: str
    range: Range
    decimals: int = 6


@dataclass(frozen=True, slots=True)
class String:
    """Its value is a str: one token."""

    name: str
    length: Range
    chars: str  # empty in an output that may hold any character


@dataclass(frozen=True, slots=True)
class Choice:
    """Its value is a str: one of a few words, such as YES and NO."""

    name: str
    words: tuple[str, ...]


Scalar = Integer | Float | String | Choice


@dataclass(frozen=True, slots=True)
class List:
    """Its value is a list of the element's values, on one line. A permutation uses the whole range."""

    name: str
    length: Expression
    element: Scalar
    distinct: bool = False
    order: Literal["ascending", "descending"] | None = None
    permutation: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    """Its value is a list of rows, each a list: of ints with `range`, of single characters with `chars`."""

    name: str
    rows: Expression
    columns: Expression
    range: Range | None = None
    chars: str = ""
    legend: tuple[tuple[str, str], ...] = ()  # cell text and its meaning, for pictures


@dataclass(frozen=True, slots=True)
class Graph:
    """Its value is a list of edges, `[u, v]` or `[u, v, weight]`, one to a line.

    A tree is a connected, simple, acyclic graph whose `edges` is `nodes - 1`.
    """

    name: str
    nodes: Expression
    edges: Expression
    tree: bool = False
    connected: bool = False  # ignoring direction
    simple: bool = False
    directed: bool = False
    acyclic: bool = False
    weight: Range | None = None
    first_node: int = 1


@dataclass(frozen=True, slots=True)
class Repeat:
    """Its value is a list of Values, one for each round. A round also sees the fields before the block.

    Outside the block, a name from inside stands for the list of its values: `sum(n) <= 10^5`.
    """

    name: str
    times: Expression
    block: Block
    follows: str = ""  # in an output: the input's repeat whose rounds this one answers, and sees


Field = Scalar | List | Grid | Graph | Repeat


@dataclass(frozen=True, slots=True)
class Block:
    """An item is one line of scalars and lists, or a single grid, graph or repeat."""

    items: tuple[tuple[Field, ...], ...]
    require: tuple[Expression, ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        return tuple(member for item in self.items for member in item)


@dataclass(frozen=True, slots=True)
class Spec:
    input: Block
    output: Block | None = None  # may name the input's fields

    @property
    def output_reads_input(self) -> bool:
        return _names_anything(self.output)


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong with one field, and where: its line, and the token on that line, both from 0."""

    message: str
    row: int = 0
    token: int = 0


def violation(block: Block, values: Values, outer: Values | None = None) -> str | None:
    """The first broken bound, option or rule. `outer` holds the fields from outside the block."""
    try:
        return _block_violation(block, values, {**(outer or {}), MEMO: {}})
    except EvaluationError as error:
        return error.message


def _block_violation(block: Block, values: Values, scope: Values) -> str | None:
    for item in block.items:
        for member in item:
            value = values[member.name]
            if isinstance(member, Repeat):
                if message := _repeat_violation(member, value, scope):
                    return message
            elif fault := field_fault(member, value, scope):
                return fault.message
            scope[member.name] = value
    for rule in block.require:
        if message := rule_violation(rule, scope):
            return message
    return None


def _repeat_violation(member: Repeat, rounds: list[Values], scope: Values) -> str | None:
    if fault := _size_fault(member.name, len(rounds), "rounds", member.times, scope):
        return fault.message
    for index, values in enumerate(rounds):
        if message := _block_violation(member.block, values, round_scope(member, index, scope)):
            return f"{message}, in round {index + 1} of {member.name}"
    return None


def round_scope(member: Repeat, index: int, scope: Values) -> Values:
    """What one round sees before its own fields."""
    return {**scope, **scope[member.follows][index]} if member.follows else dict(scope)


def rule_violation(rule: Expression, scope: Values) -> str | None:
    if evaluate(rule, scope):
        return None
    facts = ", ".join(dict.fromkeys(_facts(rule.term, scope)))
    return f'the rule "{rule.text}" does not hold' + (f": {facts}" if facts else "")


def _facts(term: Term, scope: Values) -> list[str]:
    """The single values that a rule compares, such as `count(g, 2) is 11`."""
    if not names(term):
        return []
    if label := _label(term):
        try:
            value = evaluate(term, scope)
        except EvaluationError:  # behind an `and` that never got this far
            return []
        if not isinstance(value, (list, bool)):
            return [f"{label} is {shown(value)}"]
    return [fact for part in term.operands for fact in _facts(part, scope)] if isinstance(term, Call) else []


def _label(term: Term) -> str:
    """The text of a term without operators, else nothing."""
    if isinstance(term, Name):
        return term.name
    if not isinstance(term, Call):
        return shown(term.value)
    parts = [_label(operand) for operand in term.operands]
    if not all(parts):
        return ""
    if term.function == "[]":
        return f"{parts[0]}[{parts[1]}]"
    is_function = term.function.isalpha() and term.function not in ("and", "or", "not", "neg")
    return f"{term.function}({', '.join(parts)})" if is_function else ""


def shown(value: Any) -> str:
    """A value, short enough for a message and free of control characters."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number of more than 60 digits"
    if not isinstance(value, str):
        return str(value)
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value[:40])
    return f'"{text}..."' if len(value) > 40 else f'"{text}"'


def field_fault(member: Field, value: Any, scope: Values) -> Fault | None:
    """Checks any field but a repeat. May raise EvaluationError."""
    if isinstance(member, Integer):
        low, high = bounds(member.range, scope)
        if low <= value <= high:
            return None
    if isinstance(member, List):
        return _list_fault(member, value, scope)
    if isinstance(member, Grid):
        return _grid_fault(member, value, scope)
    if isinstance(member, Graph):
        return _graph_fault(member, value, scope)
    assert not isinstance(member, Repeat)
    found = _misfit(member, [value], scope)
    return Fault(f"{member.name} {found[1]}") if found else None


def _size_fault(name: str, size: int, noun: str, expected: Expression, scope: Values) -> Fault | None:
    wanted = evaluate(expected, scope)
    return None if size == wanted else Fault(f"{name} has {size} {noun}, but needs {shown(wanted)}")


def _outside(limits: Range, numbers: list[Any], scope: Values, verb: str = "is") -> tuple[int, str] | None:
    """The position of the first number outside the range, and what to say of it."""
    if not numbers:
        return None
    low, high = bounds(limits, scope)
    if low <= min(numbers) and max(numbers) <= high:
        return None
    index = next(index for index, number in enumerate(numbers) if not low <= number <= high)
    text = f"{limits.low.text}..{limits.high.text}"
    if names(limits.low) or names(limits.high):
        text += f" (here {shown(low)}..{shown(high)})"
    return index, f"{verb} {shown(numbers[index])}, outside {text}"


def _misfit(member: Scalar, values: list[Any], scope: Values) -> tuple[int, str] | None:
    if isinstance(member, Choice):
        return _stranger(values, member.words, "is")
    if not isinstance(member, String):
        return _outside(member.range, values, scope)
    if member.chars and not set("".join(values)) <= set(member.chars):
        for index, value in enumerate(values):
            if found := _stranger(value, member.chars, "holds"):
                return index, found[1]
    return _outside(member.length, list(map(len, values)), scope, "has length")


def _stranger(values: Any, allowed: str | tuple[str, ...], verb: str) -> tuple[int, str] | None:
    strangers = set(values).difference(allowed)
    if not strangers:
        return None
    index = next(index for index, value in enumerate(values) if value in strangers)
    listed = f'"{allowed}"' if isinstance(allowed, str) else ", ".join(allowed)
    return index, f"{verb} {shown(values[index])}, which is not one of {listed}"


def _list_fault(member: List, values: list[Any], scope: Values) -> Fault | None:
    name = member.name
    if fault := _size_fault(name, len(values), "values", member.length, scope):
        return fault
    if found := _misfit(member.element, values, scope):
        return Fault(f"value {found[0] + 1} of {name} {found[1]}", 0, found[0])
    if (member.distinct or member.permutation) and len(set(values)) < len(values):
        index = _first_repeat(values)
        demand = "a permutation" if member.permutation else "distinct"
        return Fault(f"{name} must be {demand}, but {shown(values[index])} is repeated", 0, index)
    if member.permutation and values and not isinstance(member.element, (String, Choice)):
        low, high = bounds(member.element.range, scope)
        if high - low + 1 != len(values):
            return Fault(f"{name} must be a permutation of {low}..{high}, but has {len(values)} values")
    if member.order:
        wrong = list(map(operator.gt if member.order == "ascending" else operator.lt, values, values[1:]))
        if True in wrong:
            index = wrong.index(True) + 1
            pair = f"{shown(values[index])} follows {shown(values[index - 1])}"
            return Fault(f"{name} must be sorted in {member.order} order, but {pair}", 0, index)
    return None


def _first_repeat(values: list[Any]) -> int:
    first: dict[Any, int] = {}
    return next(index for index, value in enumerate(values) if first.setdefault(value, index) != index)


def _grid_fault(member: Grid, rows: list[list[Any]], scope: Values) -> Fault | None:
    if fault := _size_fault(member.name, len(rows), "rows", member.rows, scope):
        return fault
    columns = evaluate(member.columns, scope)
    for top, row in enumerate(rows):
        if len(row) != columns:
            return Fault(f"row {top + 1} of {member.name} has {len(row)} cells, but needs {columns}", top)
        found = _outside(member.range, row, scope) if member.range else _stranger(row, member.chars, "is")
        if found:
            place = f"row {top + 1}, column {found[0] + 1} of {member.name}"
            return Fault(f"{place} {found[1]}", top, found[0] if member.range else 0)
    return None


def _graph_fault(member: Graph, edges: list[list[int]], scope: Values) -> Fault | None:
    name = member.name
    if fault := _size_fault(name, len(edges), "edges", member.edges, scope):
        return fault
    nodes = evaluate(member.nodes, scope)
    first, last = member.first_node, member.first_node + nodes - 1
    for row, edge in enumerate(edges):
        if not (first <= edge[0] <= last and first <= edge[1] <= last):
            end = int(first <= edge[0] <= last)
            message = f"edge {row + 1} of {name} has node {shown(edge[end])}, outside {first}..{last}"
            return Fault(message, row, end)
    if member.weight and (found := _outside(member.weight, [edge[2] for edge in edges], scope)):
        return Fault(f"the weight of edge {found[0] + 1} of {name} {found[1]}", found[0], 2)
    demand = "a tree" if member.tree else ""
    if (member.simple or member.tree) and (flaw := _loop_or_twin(edges, member.directed)):
        return Fault(f"{name} must be {demand or 'simple'}, but edge {flaw[0] + 1} {flaw[1]}", flaw[0])
    is_forest = member.tree or (member.acyclic and not member.directed)
    if is_forest or member.connected:
        closing = _closing_edges(edges)
        if is_forest and closing:
            message = f"{name} must be {demand or 'acyclic'}, but edge {closing[0] + 1} closes a cycle"
            return Fault(message, closing[0])
        if member.connected and (parts := nodes - len(edges) + len(closing)) > 1:
            return Fault(f"{name} must be connected, but has {parts} separate parts")
    if member.acyclic and member.directed and _has_directed_cycle(edges):
        return Fault(f"{name} must be acyclic, but has a cycle")
    return None


def _loop_or_twin(edges: list[list[int]], directed: bool) -> tuple[int, str] | None:
    seen: dict[tuple[int, int], int] = {}
    for row, edge in enumerate(edges):
        start, end = edge[0], edge[1]
        if start == end:
            return row, "joins a node to itself"
        twin = seen.setdefault((start, end) if directed or start < end else (end, start), row)
        if twin != row:
            return row, f"repeats edge {twin + 1}"
    return None


def _closing_edges(edges: list[list[int]]) -> list[int]:
    """The edges whose ends the earlier edges already join."""
    parents: dict[int, int] = {}

    def root(node: int) -> int:
        while node in parents:
            parent = parents[node]
            parents[node] = node = parents.get(parent, parent)
        return node

    closing = []
    for row, edge in enumerate(edges):
        start, end = root(edge[0]), root(edge[1])
        if start == end:
            closing.append(row)
        else:
            parents[start] = end
    return closing


def _has_directed_cycle(edges: list[list[int]]) -> bool:
    successors: dict[int, list[int]] = {}
    waiting: dict[int, int] = {}
    for edge in edges:
        successors.setdefault(edge[0], []).append(edge[1])
        waiting[edge[1]] = waiting.get(edge[1], 0) + 1
    ready = [node for node in successors if node not in waiting]
    for node in ready:
        for successor in successors.get(node, ()):
            waiting[successor] -= 1
            if not waiting[successor]:
                ready.append(successor)
    return any(waiting.values())


def _names_anything(part: object) -> bool:
    """Whether any bound, size or rule in this part of a spec is more than a constant."""
    if isinstance(part, Name | Repeat):
        return True
    inner = [getattr(part, field.name) for field in fields(part)] if is_dataclass(part) else part
    return isinstance(inner, list | tuple) and any(map(_names_anything, inner))
