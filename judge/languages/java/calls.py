"""Calling a Java program's methods and classes, through `runners/ExerciseCalls.java`."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judge.languages.drivers import Joined, bundled_file, part_of, with_files
from judge.languages.generic.calls import CallWriter, spellings_by_name
from judge.languages.generic.calls import encode as encode
from judge.languages.java.outline import Member, members
from judge.languages.java.probes import is_added_class
from judge.languages.language import Language
from judge.languages.source_text import text_of
from judge.model.calls import Call, Signature, Statement, ValueShape, camel_case, shape_of, spellings
from judge.model.exercise import Exercise
from judge.model.program import BuildRules, Program, SourceFile

_RUNNER = ("ExerciseCalls.java", "Statements.java", "Arguments.java", "Literals.java")
_TYPES = {"none": "void", "bool": "boolean", "float": "double", "str": "String", "any": "Object"}
_BOXES = {"none": "Object", "bool": "Boolean", "int": "Integer", "long": "Long", "float": "Double"}
_COLLECTIONS = {
    "List": "ArrayList",
    "Collection": "ArrayList",
    "Iterable": "ArrayList",
    "Set": "HashSet",
    "Map": "HashMap",
    "Queue": "ArrayDeque",
    "Deque": "ArrayDeque",
}


def launch(program: Program, language: Language, exercise: Exercise) -> Joined:
    function = exercise.function
    assert function
    # A name is looked for in the file that the program starts in, and only then in the others.
    sources = sorted(program.sources, key=lambda file: file.name != program.entry)
    outlines = (text_of(file, language).outline for file in sources)
    classes = (name.lstrip(".") for outline in outlines for name in sorted(outline.exclusive))
    values = (
        " ".join(name for name in classes if not is_added_class(name)),
        "\n".join(map(" ".join, spellings_by_name(function).values())),
        " ".join(function.raises),
        str(function.compare_prints),
        str(program.trusted),
    )
    strings = json.dumps(values)[1:-1]
    text = f"final class ExerciseSettings$ {{ static final String[] VALUES = {{{strings}}}; }}\n"
    settings = SourceFile("ExerciseSettings$.java", text.encode())
    runner = [bundled_file(Path(__file__).with_name("runners") / name) for name in _RUNNER]
    rules = BuildRules(outputs=(".classes",), needed_to_run=True, install_hint=language.install)
    program = with_files(program, settings)
    return Joined(
        program, _RUNNER[0], parts=(part_of(language.id, runner, rules),), generated=(settings.name,)
    )


def writer(program: Program, language: Language, exercise: Exercise) -> CallWriter:
    return _Writer([member for file in program.sources for member in members(text_of(file, language))])


def heading(signature: Signature, language: Language) -> str:
    parameters = ", ".join(f"{_type_of(shape)} {camel_case(name)}" for name, shape in signature.parameters)
    if signature.is_constructor:
        return f"class {signature.name} {{ {signature.name}({parameters}) }}"
    name = camel_case(signature.name.rpartition(".")[2])
    return (
        f"{'public' if signature.is_method else 'static'} {_type_of(signature.result)} {name}({parameters})"
    )


def _type_of(shape: ValueShape, is_boxed: bool = False) -> str:
    if shape.kind == "list" and not is_boxed:
        return _type_of(shape.parts[0]).replace("void", "int") + "[]"
    if shape.kind == "tuple":
        return "List<Object>"
    if shape.parts:
        container = {"list": "List", "set": "Set", "dict": "Map"}[shape.kind]
        return f"{container}<{', '.join(_type_of(part, True) for part in shape.parts)}>"
    return (_TYPES | _BOXES if is_boxed else _TYPES).get(shape.kind, shape.kind)


def _type_arguments(text: str) -> list[str]:
    """Returns `K` and `List<V>` of `Map<K, List<V>>`."""
    parts, depth = [""], 0
    for letter in text.partition("<")[2].removesuffix(">"):
        depth += (letter == "<") - (letter == ">")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.split()[-1] if part.strip() and "<" not in part else part.strip() for part in parts]


class _Writer(CallWriter):
    """It writes each argument in the type that the student's parameter has."""

    def __init__(self, declared: Sequence[Member]) -> None:
        super().__init__({member.name for member in declared})
        self._members = declared
        self._variables: set[str] = set()

    def statement(self, statement: Statement) -> str:
        value, target = statement.value, statement.target
        if not target or target in self._variables:
            return f"{super().statement(statement)};"
        self._variables.add(target)
        return f"{value.name if self._is_constructor(value) else 'var'} {super().statement(statement)};"

    def usual_spelling(self, name: str) -> str:
        return camel_case(name)

    @staticmethod
    def _is_constructor(value: Any) -> bool:
        return isinstance(value, Call) and not value.receiver and value.name.rpartition(".")[2][0].isupper()

    def call(self, call: Call) -> str:
        if call.is_attribute:
            return self.member(call)
        names = spellings(call.name.rpartition(".")[2])
        fitting = (
            each for each in self._members if each.name in names and len(each.types) == len(call.arguments)
        )
        found = min(fitting, key=lambda member: member.is_private, default=None)
        types = found.types if found else [""] * len(call.arguments)
        start = self.member(call)
        if self._is_constructor(call):
            start = f"new {start}"
        elif found and not call.receiver:
            start = f"{found.owner}.{found.name}" if found.is_static else f"new {found.owner}().{found.name}"
        return f"{start}({', '.join(map(self._typed, call.arguments, types))})"

    def literal(self, value: Any) -> str:
        return self._typed(value, "")

    def _typed(self, value: Any, declared: str) -> str:
        base = declared.partition("<")[0].rpartition(".")[2]
        if value is None or isinstance(value, bool):
            return json.dumps(value)
        if isinstance(value, int | float):
            return _number(value, base)
        if isinstance(value, str):
            text = json.dumps(value, ensure_ascii=False)
            if base in ("char", "Character"):
                return "'" + text[1:-1].replace("'", "\\'") + "'"
            return f"{text}.toCharArray()" if declared == "char[]" else text
        if not isinstance(value, list | tuple | set | frozenset | dict):
            return self.value(value) if not isinstance(value, bytes | complex) else json.dumps(str(value))
        if base == "String" and all(isinstance(item, str) for item in value):
            return json.dumps("".join(value), ensure_ascii=False)
        if not declared:
            return self._typed(value, _type_of(shape_of(value, lambda other: ValueShape("any"))))
        return self._container(value, declared, base)

    def _container(self, value: Any, declared: str, base: str) -> str:
        items = sorted(value, key=repr) if isinstance(value, set | frozenset) else list(value)
        if declared.endswith("[]"):
            texts = (self._typed(item, declared[:-2]).removeprefix(f"new {declared[:-2]} ") for item in items)
            return f"new {re.sub('<.*>', '', declared)} {{{', '.join(texts)}}}"
        parts = [*_type_arguments(declared), ""]
        if isinstance(value, dict):
            pairs = (
                f"Map.entry({self._typed(key, parts[0])}, {self._typed(value[key], parts[1])})"
                for key in value
            )
            return f"new {_COLLECTIONS.get(base, base)}<>(Map.ofEntries({', '.join(pairs)}))"
        if base in self.declared:  # the student's own class
            return self.call(Call(base, tuple(items)))
        kind = _COLLECTIONS.get(base, base if "<" in declared else "ArrayList")
        return f"new {kind}<>(List.of({', '.join(self._typed(item, parts[0]) for item in items)}))"


def _number(value: float, declared: str) -> str:
    if declared in ("BigInteger", "BigDecimal"):
        return f'new {declared}("{value}")'
    if declared in ("boolean", "Boolean"):
        return json.dumps(bool(value))
    if declared in ("float", "Float"):
        return f"{value}f"
    if isinstance(value, float) or declared == "Double":
        return repr(float(value))
    if declared in ("short", "byte", "Short", "Byte"):
        return f"({declared.lower()}) {value}"
    return f"{value}L" if declared == "Long" or not -(2**31) <= value < 2**31 else str(value)
