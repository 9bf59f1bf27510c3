"""Calling a C or C++ program's functions and classes, through `runners/gj_calls.c`."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from judge.languages.c.declarations import Declarations, Parameter, Type, declarations_in
from judge.languages.c.linking import (
    RUNNERS,
    is_included_by,
    linked_with,
    runner_part,
    with_includes,
    with_weak_main,
)
from judge.languages.c.stubs import Stubs, item_types
from judge.languages.drivers import Joined, bundled_file, part_of, with_files
from judge.languages.generic.calls import CallWriter
from judge.languages.generic.calls import encode as encode
from judge.languages.language import Language
from judge.languages.source_text import text_of
from judge.model.calls import Call, Signature, Statement, ValueShape, camel_case, snake_case, spellings
from judge.model.exercise import Exercise, Function
from judge.model.program import BuildRules, Program, SourceFile

_CONTAINER_TYPES = (list, tuple, set, frozenset, dict)
_STUBS = "gj_stubs.h"
_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)")
_TYPES = {"none": "void", "long": "long long", "float": "double", "any": "auto"}
_CONTAINERS = {"list": "vector", "tuple": "tuple", "set": "set", "dict": "map"}


def _is_c(language: Language) -> bool:
    return ".c" in language.extensions


def _code_files(program: Program, language: Language, exercise: Exercise) -> tuple[SourceFile, ...]:
    suffixes = (*language.extensions, *language.headers, *language.also_compiles)
    return (*program.sources, *(file for file in exercise.provided if file.name.endswith(suffixes)))


def launch(program: Program, language: Language, exercise: Exercise) -> Joined:
    """The stubs go at the end of the student's own file, which is all that sees a template or a `static`."""
    assert exercise.function
    files, is_c = _code_files(program, language, exercise), _is_c(language)
    found = declarations_in(files, is_c)
    host, more = _host(program, language, files, found, exercise.function)
    visible = with_includes([host, *more], files)
    macros = dict.fromkeys(name.decode() for file in visible for name in _MACRO.findall(file.data))
    stubs = Stubs(found, exercise.function, is_c, [file.name for file in visible]).text(list(macros))
    included = "".join(f'\n#include "{name}"' for name in (*(file.name for file in more), _STUBS))
    generated = [SourceFile(_STUBS, stubs.encode())]
    generated += [bundled_file(RUNNERS / name) for name in ("gj_calls.h", "gj_calls.hpp")[: 1 if is_c else 2]]
    changed = [replace(host, data=host.data + f"\n{included}\n".encode())]
    changed += [file for file in program.sources if file.name != host.name]
    changed = [with_weak_main(file) if text_of(file, language).has_main else file for file in changed]
    joined = Joined(
        replace(
            with_files(program, *changed, *generated),
            spare_names=program.spare_names - {file.name for file in visible},
        ),
        generated=tuple(file.name for file in generated),
        doubt=_doubt(found, exercise.function, visible),
        rules=BuildRules(("-D__assert_fail=gj_assert_fail",) if program.trusted else ()),
    )
    if found.has_syntax_error:  # a missing brace would otherwise be reported in the stubs
        own = with_includes([host, *more], files)
        check = part_of(language.id, own, BuildRules(("-fsyntax-only",)))
        joined = replace(joined, parts=(replace(check, flags=None),))
    return linked_with(joined, runner_part("gj_calls.c", "gj_calls.h"))


def _doubt(found: Declarations, function: Function, files: Sequence[SourceFile]) -> str:
    """The stubs call only what these files declare in so many words."""
    classes = {each.name: each for each in found.classes}
    for name in function.names:
        if name in found.aliases and name not in classes:
            return f"{name} is another name for a type, whose methods the judge cannot see"
        if name in classes and (bases := classes[name].bases) and classes.keys().isdisjoint(bases):
            return f"{name} inherits methods that the judge cannot see"
    has_operator = any(re.search(rb"operator\s*<<", file.data) for file in files)
    if "__str__" in function.methods and has_operator and found.defined.isdisjoint(spellings("__str__")):
        return "the tests call to_string, and the program has only operator<<"
    return ""


def _host(
    program: Program, language: Language, files: Sequence[SourceFile], found: Declarations, function: Function
) -> tuple[SourceFile, list[SourceFile]]:
    """Returns the file that is to hold the stubs, and the others that it must include."""
    host = next(file for file in files if file.name == program.entry)
    if not host.name.endswith(language.headers):  # a template's source may be included by its header
        headers = (file for file in files if file.name.endswith(language.headers))
        host = next((header for header in headers if is_included_by(host, header)), host)
    if host.name.endswith(language.headers):
        host = SourceFile(f"gj_main{language.extensions[0]}", f'#include "{host.name}"\n'.encode())
    more: list[SourceFile] = []
    for name in function.names:
        names = {part for each in spellings(name) for part in each.split(".")}
        homes = {each.file for each in found.functions if each.name in names}
        homes |= {
            each.file
            for each in found.classes
            if each.name in names or names & {one.name for one in each.methods}
        }
        if homes and homes.isdisjoint(file.name for file in with_includes([host, *more], files)):
            declaring = (file for file in files if file.name in homes)
            more.append(min(declaring, key=lambda file: not file.name.endswith(language.headers)))
    return host, more


def writer(program: Program, language: Language, exercise: Exercise) -> CallWriter:
    assert exercise.function
    return _Writer(
        declarations_in(_code_files(program, language, exercise), _is_c(language)), exercise.function
    )


def heading(signature: Signature, language: Language) -> str:
    name = snake_case(camel_case(signature.name.rpartition(".")[2]))
    if _is_c(language):
        return _c_heading(name, signature)
    parameters = ", ".join(
        f"const {_type_of(shape)} &{label}"
        if shape.parts or shape.kind[0].isupper()
        else f"{_type_of(shape)} {label}"
        for label, shape in signature.parameters
    )
    if signature.is_constructor:
        return f"class {signature.name} {{ public: {signature.name}({parameters}); }};"
    return f"{'public: ' * signature.is_method}{_type_of(signature.result)} {name}({parameters})"


def _type_of(shape: ValueShape) -> str:
    if shape.parts:
        parts = (_type_of(part).replace("void", "int") for part in shape.parts)
        return f"std::{_CONTAINERS[shape.kind]}<{', '.join(parts)}>"
    return "std::string" if shape.kind == "str" else _TYPES.get(shape.kind, shape.kind)


def _c_heading(name: str, signature: Signature) -> str:
    def declared(shape: ValueShape, label: str) -> str:
        if shape.parts:
            return declared(shape.parts[0], f"*{label}").replace("void", "int")
        return f"char *{label}" if shape.kind == "str" else f"{_TYPES.get(shape.kind, shape.kind)} {label}"

    labels = [label for label, _ in signature.parameters]
    parameters = []
    for label, shape in signature.parameters:
        parameters.append(declared(shape, label))
        if shape.parts and not signature.passes_lengths:
            parameters.append(f"int {label}_length")
            parameters += [f"int {label}_width"] if shape.parts[0].parts else []
    parameters += ["int *result_length"] if signature.result.parts and "result_length" not in labels else []
    return f"{declared(signature.result, name)}({', '.join(parameters) or 'void'})"


class _Writer(CallWriter):
    """It writes each argument in the type that the student's parameter has."""

    def __init__(self, found: Declarations, function: Function) -> None:
        self._found, self._function = found, function
        self._functions = [
            *found.functions,
            *(each for own in found.classes for each in own.methods if each.is_public),
        ]
        super().__init__({each.name for each in self._functions})
        self._variables: set[str] = set()
        self._before: list[str] = []  # the declarations that the statement's arguments need

    def statement(self, statement: Statement) -> str:
        value, target = statement.value, statement.target
        self._before = []
        text = self.value(value)
        if target and target not in self._variables:
            self._variables.add(target)
            if isinstance(value, Call) and any(each.name == value.name for each in self._found.classes):
                kind, _, arguments = text.partition("(")
                text = f"{kind} {target}({arguments}".removesuffix("()")
            else:
                text = f"{'std::vector' if isinstance(value, list) else 'auto'} {target} = {text}"
        elif target:
            text = f"{target} = {text}"
        return " ".join([*self._before, f"{text};"])

    def call(self, call: Call) -> str:
        if call.is_attribute:
            return self.member(call)
        if call.name == "__eq__" and call.receiver:
            return f"{self.value(call.receiver)} == {self.value(call.arguments[0])}"
        names = spellings(call.name.rpartition(".")[2])
        named = [
            each
            for each in self._functions
            if each.name in names and len(each.parameters) >= len(call.arguments)
        ]
        found = min(named, key=lambda each: len(each.parameters), default=None)
        start = self.member(call).replace(".", "::") if not call.receiver else self.member(call)
        own = next((each for each in self._found.classes if each.name == call.name), None)
        if own:
            items = item_types(self._function, own.template_parameters, own.methods).values()
            start = "::".join((*own.scope, own.name)) + (f"<{', '.join(items)}>" if items else "")
        elif found and not call.receiver:
            is_method = found not in self._found.functions and not found.is_static
            start = "::".join(found.scope) + ("()." if is_method else "::" * bool(found.scope)) + found.name
        return f"{start}({', '.join(self._arguments(call, found.parameters if found else ()))})"

    def _arguments(self, call: Call, parameters: Sequence[Parameter]) -> list[str]:
        """Where a function has more parameters than the call has arguments, they take the arrays' lengths."""
        waiting = list(parameters)
        spare = sum(not each.has_default for each in parameters) - len(call.arguments)
        texts = []
        for place, value in enumerate(call.arguments):
            parameter = waiting.pop(0) if waiting else None
            texts.append(self._argument(value, parameter, call.labels[place] if call.labels else "a"))
            rest = len(call.arguments) - place - 1
            while (
                parameter
                and parameter.type.depth
                and isinstance(value, list | tuple)
                and spare > 0
                and len(waiting) > rest
                and not waiting[0].type.depth
            ):
                texts.append(str(len(value)))
                value, spare = value[0] if value else (), spare - 1
                waiting.pop(0)
        if waiting and waiting[0].type.depth == 1 and not waiting[0].has_default:
            texts.append("&" + self._declare(f"{waiting[0].type.base} {{}};", "length"))
        return texts

    def _declare(self, declaration: str, label: str) -> str:
        name = next(
            each
            for each in (label, *(f"{label}{n}" for n in range(2, len(self._variables) + 3)))
            if each not in self._variables
        )
        self._variables.add(name)
        self._before.append(declaration.replace("{}", name, 1))
        return name

    def _argument(self, value: Any, parameter: Parameter | None, label: str) -> str:
        if parameter is None:
            return self.value(value)
        declared = self._found.resolved(parameter.type)
        if not isinstance(value, (str, *_CONTAINER_TYPES)):
            text = self.value(value)
            return f"&{text}" if declared.depth and text in self._variables else text
        # The rows of a grid of characters may be strings.
        has_strings = "string" in declared.base or (declared.base == "char" and declared.depth > 0)
        levels = declared.depth - 1 if declared.depth else declared.base.count("<")
        text = self._braced(value, levels if has_strings else -1, "char" in declared.base and not has_strings)
        if declared.depth and not (isinstance(value, str) and declared.is_const):
            return self._array(value, declared, text, label)
        if declared.is_reference and not declared.is_const:
            return self._declare(f"{parameter.type.base} {{}} = {text};", label)
        return text

    def _array(self, value: Any, declared: Type, text: str, label: str) -> str:
        name = "{}[]"
        if declared.row_length:
            is_constant = not declared.row_length.islower()
            name += f"[{declared.row_length if is_constant else max(map(len, value), default=1)}]"
        elif declared.depth == 2:
            name = f"*{name}"
            if declared.base != "char":
                text = "{" + ", ".join(f"({declared.base}[]){self.literal(row)}" for row in value) + "}"
        return self._declare(f"{declared.base} {name} = {text};", label)

    def _braced(self, value: Any, levels_above_strings: int = -1, has_characters: bool = False) -> str:
        if (
            levels_above_strings == 0
            and isinstance(value, list)
            and all(isinstance(item, str) for item in value)
        ):
            value = "".join(value)
        if isinstance(value, str):
            text = json.dumps(value, ensure_ascii=False)
            return "'" + text[1:-1].replace("'", "\\'") + "'" if has_characters and len(value) == 1 else text
        if not isinstance(value, _CONTAINER_TYPES):
            return self.value(value)
        items = list(value.items() if isinstance(value, dict) else value)
        if isinstance(value, set | frozenset):
            items.sort(key=repr)
        return (
            "{"
            + ", ".join(self._braced(item, levels_above_strings - 1, has_characters) for item in items)
            + "}"
        )

    def literal(self, value: Any) -> str:
        if isinstance(value, (str, *_CONTAINER_TYPES)):
            return self._braced(value)
        return "{}" if value is None else json.dumps(value, default=str)
