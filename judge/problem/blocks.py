"""The `input`, `require` and `output` of problem.yaml, as a Spec."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from judge.expressions.parser import KEYWORDS, NAME, Symbols, parse_rule
from judge.expressions.terms import names
from judge.expressions.typecheck import ValueType
from judge.fields.base import Field
from judge.fields.block import Block, Spec
from judge.fields.declaration import Declaration
from judge.files.yaml import Node
from judge.model.errors import ProblemError

MAX_FIELDS = 500


def read_spec(input: Node, require: Node | None, output: Node | None) -> Spec:
    later = frozenset(_keys(input)) | frozenset(_keys(output) if output else ())
    block = _BlockReader(later, None).block(input, require, {})
    if output is None or output.value is None:
        return Spec(block)
    return Spec(block, _BlockReader(later, block).block(output, None, block.types()))


def _keys(node: Node) -> Iterator[str]:
    """The names of all the fields in a block, whatever else is wrong with it."""
    for item in node.items():
        members = item.value if isinstance(item.value, dict) else {}
        for name, member in members.items():
            yield name
            if isinstance(member.value, dict):
                for option in member.value.values():
                    if isinstance(option.value, list):
                        yield from _keys(option)


class _BlockReader:
    """Reads the input, or with `input` given, the output."""

    def __init__(self, later: frozenset[str], input: Block | None) -> None:
        self.later, self.input = later, input
        self.lines: dict[str, int] = {}  # where each name is defined

    def block(self, node: Node, require: Node | None, outer: Mapping[str, ValueType]) -> Block:
        if not node.items():
            raise node.error("no fields are listed here", "Give each line an item, such as `- n: 1..100`.")
        known = dict(outer)
        items: list[tuple[Field, ...]] = []
        for item in node.items():
            if not isinstance(item.value, dict) or not item.value:
                raise item.error(
                    "expected `name: bounds` here", "Write `- n: 1..100`, with a space after the colon."
                )
            line: list[Field] = []
            for name, value in item.value.items():
                self.declare(name, value)
                member = Declaration(name, value, Symbols(known, self.later), self.input, self.blocks).load()
                # Names from inside an output's repeat do not hide the input's.
                known |= {key: inner for key, inner in member.inner_types().items() if key not in known}
                known[name] = member.value_type()
                if member.owns_lines:
                    items += [tuple(line), (member,)]
                    line = []
                else:
                    self.check_line(line, value, item is node)
                    line.append(member)
            items.append(tuple(line))
        rules = tuple(parse_rule(rule, Symbols(known, self.later)) for rule in rule_nodes(require))
        return _with_rules_in_choices(Block(tuple(filter(None, items)), rules))

    def check_line(self, line: list[Field], node: Node, is_bare: bool) -> None:
        where = node.key_location or node.location
        if line and line[-1].may_be_absent():
            message = f"{line[-1].name} may be empty, so it must be the last on its line"
            raise ProblemError(message, where, "Start its length at 1, or give this field its own item.")
        if line and is_bare and not self.input and self.lines[line[-1].name] != where.line:
            hint = 'Start each line of the input with "- ", and put fields that share a line in braces.'
            raise ProblemError("it is not clear whether this field starts a new line", where, hint)

    def declare(self, name: str, node: Node) -> None:
        where = node.key_location or node.location
        if node.value is None:
            hint = "Write `n: 1..100`, with a space after the colon, and no commas inside numbers."
            raise ProblemError(f'"{name}" has no bounds', where, hint)
        if not re.fullmatch(NAME, name) or name in KEYWORDS:
            hint = (
                f'A name has letters, digits and "_", starts with a letter, and is not {", ".join(KEYWORDS)}.'
            )
            raise ProblemError(f'"{name}" cannot be the name of a field', where, hint)
        if name in self.lines:
            hint = f"It is first defined on line {self.lines[name]}. Rename one."
            raise ProblemError(f'the field "{name}" is defined twice', where, hint)
        if len(self.lines) >= MAX_FIELDS:
            raise ProblemError(f"there are more than {MAX_FIELDS} fields", where, "Use a list or a repeat.")
        self.lines[name] = where.line

    def blocks(
        self, nodes: Sequence[Node], require: Node | None, outer: Mapping[str, ValueType]
    ) -> tuple[Block, ...]:
        """The blocks inside one field, which may share names with each other."""
        before, after, blocks = self.lines, dict(self.lines), []
        for node in nodes:
            self.lines = dict(before)
            blocks.append(self.block(node, require, outer))
            after |= self.lines
        self.lines = after
        return tuple(blocks)


def _with_rules_in_choices(block: Block) -> Block:
    """Copies each rule into the alternative blocks that it is about, where the generator can meet it."""
    later, changed = set(block.types()), {}
    for member in block.fields:
        if member.blocks() and not member.extents():
            choices = []
            for choice in member.blocks():
                own = choice.types().keys()
                rules = [rule for rule in block.require if names(rule) & own and names(rule) & later <= own]
                choices.append(replace(choice, require=(*choice.require, *rules)))
            changed[member.name] = member.with_blocks(tuple(choices))
        later -= {member.name, *member.inner_types()}
    return block.with_fields(changed)


def rule_nodes(require: Node | None) -> list[Node]:
    rules = require.items() if require else []
    for rule in rules:
        if not isinstance(rule.value, str):
            raise rule.error("expected a rule here", 'Write `- n * m <= 1000`. Quote a rule that holds ": ".')
    return rules
