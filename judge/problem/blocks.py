"""The `constants`, `input`, `require` and `output` of problem.yaml, as a Spec."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from judge.expressions.parser import KEYWORDS, NAME, Symbols, UndefinedFieldError, parse_constant, parse_rule
from judge.expressions.terms import Expression, Number, Text, names
from judge.expressions.typecheck import ValueType
from judge.fields.base import Field
from judge.fields.block import Block, Spec
from judge.fields.declaration import Declaration
from judge.fields.rule_script import RuleScript
from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, Node
from judge.model.config import Encodings
from judge.model.errors import Errors, ProblemError
from judge.problem.degree_rules import with_degree_limits
from judge.problem.options import path_inside

MAX_FIELDS = 500
_INTEGER = r"0|-?[1-9][0-9]{0,99}"

ReadScript = Callable[[Node], RuleScript]


def read_spec(keys: Mapping[str, Node], read_script: ReadScript) -> Spec:
    """From the top keys of problem.yaml."""
    input, output = keys["input"], keys.get("output")
    later = frozenset(_keys(input)) | frozenset(_keys(output) if output else ())
    symbols = Symbols({}, later, _constants(keys.get("constants")))
    with Errors() as errors:
        rules, scripts = split_rules(keys.get("require"), read_script, errors)
        block = replace(_BlockReader(symbols, None).whole(input, rules, {}), scripts=scripts)
        answer = None
        if output and output.value is not None:
            answer = _BlockReader(symbols, block).whole(output, [], block.types())
    return Spec(block, answer, tuple(symbols.constants.items()))


def _constants(node: Node | None) -> dict[str, Number | Text]:
    """Each may use those before it."""
    members, constants = node.mapping() if node else {}, dict[str, Number | Text]()
    for name, value in members.items():
        _check_name(name, value, "a constant")
        constants[name] = parse_constant(value, Symbols({}, frozenset(members), constants), name)
    return constants


def _check_name(name: str, node: Node, what: str) -> None:
    if not re.fullmatch(NAME, name) or name in KEYWORDS:
        hint = f'A name has letters, digits and "_", starts with a letter, and is not {", ".join(KEYWORDS)}.'
        raise ProblemError(f'"{name}" cannot be the name of {what}', node.key_location or node.location, hint)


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

    def __init__(self, symbols: Symbols, input: Block | None) -> None:
        self.symbols, self.input = symbols, input
        self.lines: dict[str, int] = {}  # where each name is defined
        self.unread: set[str] = set()  # the fields that have a mistake
        self.consequences: list[ProblemError] = []

    def whole(self, node: Node, require: Sequence[Node], outer: Mapping[str, ValueType]) -> Block:
        """Reports all its mistakes, except the uses of a field that could not be read."""
        try:
            return self.block(node, require, outer)
        except ProblemError as error:
            error.others = tuple(other for other in error.others if other not in self.consequences)
            raise

    def block(self, node: Node, require: Sequence[Node], outer: Mapping[str, ValueType]) -> Block:
        if not node.items():
            raise node.error("no fields are listed here", "Give each line an item, such as `- n: 1..100`.")
        known = dict(outer)
        symbols = replace(self.symbols, known=known)
        items: list[tuple[Field, ...]] = []
        counts: list[Field] = []
        rules: list[Expression] = []
        with Errors() as errors:
            for item in node.items():
                if not isinstance(item.value, dict) or not item.value:
                    hint = "Write `- n: 1..100`, with a space after the colon."
                    raise item.error("expected `name: bounds` here", hint)
                line: list[Field] = []
                for name, value in item.value.items():
                    with self.noting(errors, Node({name: value}, item.location)):
                        self.declare(name, value)
                        if items and items[-1] and items[-1][0].reads_to_end_of() == "file":
                            raise _after_the_end(items[-1][0], value)
                        value, own_rules = _with_set_spelt_out(name, value)
                        require = [*require, *own_rules]
                        declaration = Declaration(name, value, symbols, self.input, self.blocks)
                        member = declaration.load()
                        counts += filter(None, [declaration.unwritten_count])
                        # Names from inside an output's repeat do not hide the input's.
                        known |= {key: one for key, one in member.inner_types().items() if key not in known}
                        known[name] = member.value_type()
                        if member.owns_lines:
                            items += [tuple(line), (member,)]
                            line = []
                        else:
                            self.check_line(line, value, item is node)
                            line.append(member)
                if line:
                    items.append(tuple(line))
            for rule in require:
                with self.noting(errors, rule):
                    rules.append(read_rule(rule, symbols))
        block = Block(tuple(filter(None, items)), tuple(rules), tuple(counts))
        return with_degree_limits(_with_rules_in_choices(block))

    @contextmanager
    def noting(self, errors: Errors, node: Node) -> Iterator[None]:
        try:
            yield
        except ProblemError as error:
            if isinstance(error, UndefinedFieldError) and error.name in self.unread:
                self.consequences.append(error)
            self.unread.update(_keys(node))
            errors.add(error)

    def check_line(self, line: list[Field], node: Node, is_bare: bool) -> None:
        where = node.key_location or node.location
        if line and line[-1].reads_to_end_of():
            raise _after_the_end(line[-1], node)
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
        _check_name(name, node, "a field")
        if name in self.symbols.constants:
            raise ProblemError(f'"{name}" is both a constant and a field', where, "Rename one.")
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
            with Errors() as errors:
                blocks.append(self.block(node, split_rules(require, _refuse_script, errors)[0], outer))
            if (last := blocks[-1].written[-1]).reads_to_end_of() == "file":
                hint = "Give it a count, or a last line."
                raise node.error(f"{last.name} runs to the end of the file, so it cannot be repeated", hint)
            after |= self.lines
        self.lines = after
        return tuple(blocks)


def _with_set_spelt_out(name: str, node: Node) -> tuple[Node, list[Node]]:
    """Returns a field's bounds, and the rules that they imply.

    `r: [0, 3, 6]` is `0..6` with `r in [0, 3, 6]`. Two numbers stay an error: they may be meant as a range.
    """
    words = [item.value for item in node.value] if isinstance(node.value, list) else []
    if len(words) < 3 or not all(isinstance(word, str) and re.fullmatch(_INTEGER, word) for word in words):
        return node, []
    numbers = sorted({int(word) for word in node.texts()})
    bounds = replace(node, value=f"{numbers[0]}..{numbers[-1]}")
    has_gaps = len(numbers) <= numbers[-1] - numbers[0]
    return bounds, [replace(node, value=f"{name} in {numbers}")] if has_gaps else []


def _after_the_end(earlier: Field, node: Node) -> ProblemError:
    end = earlier.reads_to_end_of()
    hint = (
        "Give this field its own item." if end == "line" else f"Give {earlier.name} a count, or a last line."
    )
    message = f"{earlier.name} runs to the end of the {end}, so no field can follow it there"
    return ProblemError(message, node.key_location or node.location, hint)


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


def split_rules(
    require: Node | None, read_script: ReadScript, errors: Errors
) -> tuple[list[Node], tuple[RuleScript, ...]]:
    """The expressions, and the scripts. Notes what is neither, and each script that cannot be read."""
    rules, scripts = [], []
    for rule in require.items() if require else []:
        if isinstance(rule.value, dict) and list(rule.value) == ["python"]:
            with errors.noting():
                scripts.append(read_script(rule.value["python"]))
        elif isinstance(rule.value, str) or list(rule.value or ()) == ["all_rounds"]:
            rules.append(rule)
        else:
            hint = 'Write `- n * m <= 1000` or `- python: rules.py`. Quote a rule that holds ": ".'
            errors.add(rule.error("expected a rule here", hint))
    return rules, tuple(scripts)


def read_rule(node: Node, symbols: Symbols) -> Expression:
    if isinstance(node.value, dict):
        return replace(parse_rule(node.value["all_rounds"], symbols), on_all_rounds=True)
    return parse_rule(node, symbols)


def _refuse_script(node: Node) -> RuleScript:
    hint = "Name it under the problem's own `require`, and loop over the rounds in it."
    raise node.error("a script checks a whole input, not one round", hint)


def script_reader(root: Path, encodings: Encodings) -> ReadScript:
    def read(node: Node) -> RuleScript:
        path = path_inside(node, node.text(), root)
        source = decode(read_limited(path, MAX_BYTES, ProblemError), encodings)[0]
        return RuleScript(node.text(), source, str(path))

    return read
