"""The `groups` of problem.yaml: each has the problem's spec with narrower bounds and more rules."""

import math
import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from judge.expressions.intervals import Known, estimate
from judge.expressions.parser import Symbols, parse_range
from judge.expressions.terms import Call, Expression, Number, Range
from judge.expressions.typecheck import ValueType
from judge.fields.base import Field
from judge.fields.block import Block, Spec
from judge.files.yaml import Node
from judge.model.errors import Errors, ProblemError, suggestion
from judge.model.groups import Aggregation, Group
from judge.problem.blocks import ReadScript, read_rule, split_rules
from judge.problem.degree_rules import with_degree_limits
from judge.problem.feasibility import check_spec
from judge.problem.keys import GROUP_KEYS

MAX_GROUPS = 100


def read_groups(
    node: Node | None, spec: Spec | None, folders: Collection[str], read_script: ReadScript
) -> tuple[Group, ...]:
    """A list, or a mapping by name. `folders` are the folders under tests/."""
    if node is None:
        return ()
    by_name = isinstance(node.value, dict) and "points" not in node.value
    entries = list(node.mapping().items()) if by_name else [("", item) for item in node.items()]
    if len(entries) > MAX_GROUPS:
        raise node.error(f"there are more than {MAX_GROUPS} groups")
    groups: dict[str, Group] = {}
    with Errors() as errors:
        for number, (label, item) in enumerate(entries, 1):
            keys = _keys(item, spec)
            name = keys["name"].text() if "name" in keys else label or str(number)
            if not re.fullmatch(r"\w[\w .+-]{0,59}", name):
                hint = 'Use up to 60 letters, digits, spaces and "_.+-": it becomes part of file names.'
                errors.add(keys.get("name", item).error(f'"{name}" cannot be the name of a group', hint))
            if name in groups:
                errors.add(
                    keys.get("name", item).error(f'the group "{name}" is defined twice', "Rename one.")
                )
            has_listed_tests = name in folders or "tests" in keys
            if spec is None and not has_listed_tests:
                hint = f'Put its tests under tests/{name}/, name them under "tests", or describe the "input".'
                errors.add(item.error(f'the group "{name}" has no tests', hint))
            group = errors.attempt(partial(_scored, name, keys, groups), Group(name, 0))
            # Its listed tests are a group's whole definition, unless the group has bounds too.
            if spec and (keys.keys() & {"bounds", "require"} or not has_listed_tests):
                with errors.noting():
                    group = replace(group, spec=_narrowed(spec, keys, name, read_script))
            groups[name] = group
    return tuple(groups.values())


def _scored(name: str, keys: dict[str, Node], earlier: Collection[str]) -> Group:
    if keys["points"].number() < 0:
        raise keys["points"].error("points cannot be negative")
    scoring = keys["scoring"].choice(list(Aggregation), "scoring") if "scoring" in keys else "pass-fail"
    patterns = keys["tests"].texts() if "tests" in keys else ()
    return Group(
        name, keys["points"].number(), Aggregation(scoring), _needs(keys, earlier), patterns=patterns
    )


def _keys(item: Node, spec: Spec | None) -> dict[str, Node]:
    for key, member in item.mapping().items():
        if key not in GROUP_KEYS and spec and key in spec.input.types():
            raise ProblemError(
                f'unknown key "{key}"', member.key_location, f"Write `bounds: {{{key}: ...}}`."
            )
        if key in ("bounds", "require") and spec is None:
            raise ProblemError(f'"{key}" needs "input"', member.key_location, "Describe the input first.")
    return item.mapping(GROUP_KEYS, ["points"])


def _needs(keys: dict[str, Node], earlier: Collection[str]) -> tuple[str, ...]:
    needs = keys["needs"].items() if "needs" in keys else []
    for needed in needs:
        if needed.text() not in earlier:
            hint = suggestion(needed.text(), earlier) if earlier else "List that group before this one."
            raise needed.error(f'no earlier group is called "{needed.value}"', hint)
    return tuple(needed.text() for needed in needs)


def _narrowed(spec: Spec, keys: dict[str, Node], group: str, read_script: ReadScript) -> Spec:
    types = spec.input.types()
    bounds = keys["bounds"].mapping() if "bounds" in keys else {}
    symbols = Symbols(types, frozenset(types), dict(spec.constants))
    with Errors() as errors:
        for name, node in bounds.items():
            if name not in types:
                message = f'unknown field "{name}" in the bounds of a group'
                errors.add(
                    ProblemError(message, node.key_location, f"The input's fields: {', '.join(types)}")
                )
        nodes, scripts = split_rules(keys.get("require"), read_script, errors)
        rules = []
        for node in nodes:
            with errors.noting():
                rules.append(read_rule(node, symbols))
        block = _Narrower(bounds, check_spec(spec), symbols).block(spec.input, {})
    block = replace(block, require=(*block.require, *rules), scripts=block.scripts + scripts)
    narrowed = replace(spec, input=with_degree_limits(block))
    try:
        check_spec(narrowed)
    except ProblemError as error:
        raise ProblemError(f'in the group "{group}", {error.message}', error.location, error.hint) from None
    return narrowed


class _Narrower:
    def __init__(self, bounds: dict[str, Node], known: Known, symbols: Symbols) -> None:
        self.bounds, self.known, self.symbols = bounds, known, symbols

    def block(self, block: Block, outer: dict[str, ValueType]) -> Block:
        types = outer | ({block.index.name: block.index.value_type()} if block.index else {})
        narrowed: dict[str, Field] = {}
        for member in block.fields:
            if bound := self.bounds.get(member.name):
                member = member.narrowed(bound, partial(self.range, replace(self.symbols, known=types)))
            narrowed[member.name] = member.with_blocks(self.blocks(member, types))
            types |= {member.name: member.value_type(), **member.inner_types()}
        return block.with_fields(narrowed)

    def blocks(self, member: Field, types: dict[str, ValueType]) -> tuple[Block, ...]:
        try:
            return tuple(self.block(block, types) for block in member.blocks())
        except ProblemError as error:
            if len(member.blocks()) < 2:
                raise
            hint = f"{error.hint} To keep only some choices, list how they start: `{member.name}: [1, 2]`."
            raise ProblemError(error.message, error.location, hint) from None

    def range(self, symbols: Symbols, old: Range, node: Node, floats: bool) -> Range:
        new, _ = parse_range(node, symbols, "the group's bound", floats)
        hint = f"The problem's own range is {old}."
        return Range(self.end("max", old.low, new.low, hint), self.end("min", old.high, new.high, hint))

    def end(self, tighter: str, old: Expression, new: Expression, hint: str) -> Expression:
        """Both ends hold: narrowing `r: l..100` to `1..10` leaves `l..10`."""
        if new.term in (Number(math.inf), Number(-math.inf), old.term):
            return old
        inner, outer = (new, old) if tighter == "min" else (old, new)
        first, second = estimate(inner.term, self.known), estimate(outer.term, self.known)
        if first.low > second.high:
            raise ProblemError(f'"{new.text}" is not narrower than the problem\'s bound', new.location, hint)
        if first.high <= second.low:
            return new
        if first.low >= second.high:
            return old
        return Expression(
            f"{tighter}({old.text}, {new.text})", Call(tighter, (old.term, new.term)), new.location
        )
