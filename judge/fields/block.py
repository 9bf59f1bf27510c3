"""Blocks of fields with their rules: an input, an answer, or one round of a repeat."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from judge.expressions.evaluate import MEMO, AbsentValueError, EvaluationError, evaluate
from judge.expressions.terms import (
    Call,
    Expression,
    Number,
    Term,
    Text,
    Values,
    is_operator,
    names,
    shown,
    spelt,
)
from judge.expressions.typecheck import INTEGER, ValueType
from judge.fields.base import Fault, Field
from judge.fields.breach import described_cells, first_breach, place_of
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.fields.rule_script import RuleScript
from judge.model.packed import LISTS


@dataclass(frozen=True)
class Block:
    """An item is one line of fields, or a single field that owns its lines.

    A count that the text leaves out is a field too, named `len(marks)`, but is in no item. So sizes are
    picked, cut and audited in one way, whether they are written or not.
    """

    items: tuple[tuple[Field, ...], ...]
    require: tuple[Expression, ...] = ()
    counts: tuple[Field, ...] = ()
    index: Field | None = None  # the number of this round, which the repeat puts in the scope
    scripts: tuple[RuleScript, ...] = ()

    @cached_property
    def written(self) -> tuple[Field, ...]:
        return tuple(member for item in self.items for member in item)

    @cached_property
    def _count_of(self) -> dict[str, Field]:
        by_name = {count.name: count for count in self.counts}
        return {one.name: by_name[one.count_key] for one in self.written if one.count_key in by_name}

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(
            one for member in self.written for one in (self._count_of.get(member.name), member) if one
        )

    def all_fields(self) -> Iterator[Field]:
        """With those of the blocks inside it."""
        for member in self.fields:
            yield member
            for block in member.blocks():
                yield from block.all_fields()

    def with_fields(self, changed: Mapping[str, Field]) -> Block:
        items = tuple(tuple(changed.get(member.name, member) for member in item) for item in self.items)
        return replace(self, items=items, counts=tuple(changed.get(one.name, one) for one in self.counts))

    def types(self) -> dict[str, ValueType]:
        """What the names of the block mean after it."""
        found: dict[str, ValueType] = {}
        for member in self.fields:
            found |= {member.name: member.value_type(), **member.inner_types()}
        return found

    def reads(self) -> frozenset[str]:
        """The names in its sizes, bounds and rules."""
        found = [names(rule) for rule in self.require]
        for member in self.fields:
            described = (member.free_extent(), member.domain())
            found += [names(one.range) for one in described if one and one.range]
            found += [names(extent.size) for extent in member.extents()]
            found += [block.reads() for block in member.blocks()]
        return frozenset[str]().union(*found)

    @cached_property
    def sizes(self) -> list[Field]:
        """Its integers that give other fields their size."""
        used: set[str] = set()
        for member in self.all_fields():
            used.update(*(names(extent.size) for extent in member.extents()))
            if free := member.free_extent():
                used |= names(free.range.high)
        return [member for member in self.fields if member.name in used and member.value_type() == INTEGER]

    @cached_property
    def is_table(self) -> bool:
        """Whether its rounds, such as queries, can be built a column at a time, which is far quicker."""
        own = {member.name for member in self.fields}
        nested = self.types().keys() - own
        if self.index:
            own.add(self.index.name)
        for member in self.fields:
            free = member.free_extent()
            if member.extents() or (free and own & names(free.range)):
                return False
            if any(own & block.reads() or not block.is_table for block in member.blocks()):
                return False
            if not member.blocks() and nested & Block(((member,),)).reads():
                return False
        return True

    def read(self, cursor: Cursor, scope: Values) -> Values:
        """Adds the values to `scope` too, and reports what they break to the cursor."""
        values: Values = {}
        lines: list[int] = []  # where each field starts
        for item in self.items:
            for member in item:
                line, token = cursor.position()
                try:
                    value = member.read(cursor, scope)
                    fault = None
                    if count := self._count_of.get(member.name):
                        values[count.name] = scope[count.name] = len(value)
                        fault = count.fault(len(value), scope)
                    if not (fault or member.blocks()):  # inner blocks have checked themselves
                        fault = member.fault(value, scope)
                except EvaluationError as error:
                    raise cursor.error(error.message, line) from None
                if fault:
                    cursor.broken(fault.message, line + fault.row, token + fault.token)
                values[member.name] = scope[member.name] = value
                lines.append(line)
            if not item[0].owns_lines:
                cursor.end_line(item[-1].name)
        for rule in self.require:
            if fault := _rule_fault(rule, scope):
                self._report(cursor, rule, fault.message, lines, scope)
        if self.scripts and not cursor.deferred and (fault := self._script_fault(values)):
            cursor.broken(fault.message, lines[0], None, fault.rule.location if fault.rule else None)
        return values

    def _report(
        self, cursor: Cursor, rule: Expression, message: str, lines: list[int], scope: Values
    ) -> None:
        """At the last value of the first position where the rule fails; else at its last field."""
        cells = [] if cursor.is_answer else first_breach(rule.term, scope)  # an answer's lines are free
        if places := [place for cell in cells if (place := place_of(cell, self, scope, scope))]:
            line, token = max(places)
            message += f"{', and' if ': ' in message else ':'} here {described_cells(cells)}"
            cursor.broken(message, lines[0] + line, token, rule.location)
        else:
            cursor.broken(message, self._line_of(rule, lines), None, rule.location)

    def _script_fault(self, values: Values) -> Fault | None:
        return next(filter(None, (script.fault(self.plain(values)) for script in self.scripts)), None)

    def plain(self, values: Values) -> Values:
        """The values as a setter's Python sees them: a copy, without the counts that are not written."""
        return {member.name: _plain(values[member.name]) for member in self.written}

    def _line_of(self, rule: Expression, lines: list[int]) -> int:
        """Where the last field starts that the rule reads."""
        read = [
            line
            for member, line in zip(self.written, lines)
            if names(rule) & {member.name, *member.inner_types()}
        ]
        return max(read, default=lines[0])

    def write(self, values: Values) -> list[str]:
        lines: list[str] = []
        for item in self.items:
            if item[0].owns_lines:
                lines += item[0].write(values[item[0].name])
            else:
                tokens: list[str] = []
                for member in item:
                    tokens += member.write(values[member.name])
                lines.append(" ".join(tokens))
        return lines

    def fault(self, values: Values, scope: Values) -> Fault | None:
        """Adds the values to `scope` too."""
        for member in self.fields:
            if fault := member.fault(values[member.name], scope):
                return fault
            scope[member.name] = values[member.name]
        for rule in self.require:
            if fault := _rule_fault(rule, scope):
                return fault
        return self._script_fault(values) if self.scripts else None

    def cut(self, values: Values, cut: Cut, outer: Values) -> Values:
        """Makes the fields fit again after one was changed. The result may still break a rule."""
        result, scope = dict(values), dict(outer)
        for member in self.fields:
            result |= member.recounted(values, cut, outer)
        for member in self.fields:
            result[member.name] = scope[member.name] = member.cut(result[member.name], cut, scope)
        return result


@dataclass(frozen=True)
class Spec:
    """What problem.yaml's `input`, `require` and `output` say."""

    input: Block
    output: Block | None = None  # may name the input's fields
    constants: tuple[tuple[str, Number | Text], ...] = ()  # already worked into the blocks; for groups

    @cached_property
    def output_reads_input(self) -> bool:
        return self.output is not None and not self.output.reads().isdisjoint(self.input.types())


def violation(block: Block, values: Values, outer: Values | None = None) -> Fault | None:
    """The first broken bound, option or rule. `outer` holds the fields from outside the block."""
    try:
        return block.fault(values, {**(outer or {}), MEMO: {}})
    except EvaluationError as error:
        return Fault(error.message)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items() if not name.endswith(")")}
    if isinstance(value, LISTS):
        return list(map(_plain, value) if value and isinstance(value[0], (*LISTS, dict)) else value)
    return value


def _rule_fault(rule: Expression, scope: Values) -> Fault | None:
    try:
        if evaluate(rule, scope):
            return None
    except AbsentValueError:  # the rule is about another choice
        return None
    except EvaluationError as error:
        return Fault(error.message, rule=rule)
    facts = ", ".join(dict.fromkeys(_facts(rule.term, scope)))
    return Fault(f'the rule "{rule.text}" does not hold' + (f": {facts}" if facts else ""), rule=rule)


def _facts(term: Term, scope: Values) -> list[str]:
    """The single values that a rule compares, such as `count(g, 2) is 11`."""
    if not names(term):
        return []
    if not _has_operator(term):
        try:
            value = evaluate(term, scope)
        except EvaluationError:  # behind an `and` that never got this far
            return []
        if not isinstance(value, (*LISTS, bool)):
            return [f"{spelt(term)} is {shown(value)}"]
    return [fact for part in term.operands for fact in _facts(part, scope)] if isinstance(term, Call) else []


def _has_operator(term: Term) -> bool:
    return isinstance(term, Call) and (is_operator(term.function) or any(map(_has_operator, term.operands)))
