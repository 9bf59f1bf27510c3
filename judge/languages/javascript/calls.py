"""Calling a JavaScript program's functions and classes, through `calls.cjs`."""

import json
from pathlib import Path
from typing import Any

from judge.languages.drivers import Joined, bundled_file, with_files
from judge.languages.generic.calls import CallWriter, spellings_by_name
from judge.languages.generic.calls import encode as encode
from judge.languages.javascript.driver import with_exports
from judge.languages.language import Language
from judge.languages.source_text import text_of
from judge.model.calls import Call, Signature, Statement, camel_case
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile

_MAX_SAFE_INTEGER = 2**53 - 1


def launch(program: Program, language: Language, exercise: Exercise) -> Joined:
    function = exercise.function
    assert function
    spellings = spellings_by_name(function)
    wanted = {each.partition(".")[0] for name in function.names for each in spellings[name]}
    program, names, is_module = with_exports(program, language, wanted)
    settings = [
        program.entry,
        names,
        is_module,
        spellings,
        function.raises,
        function.compare_prints,
        program.trusted,
    ]
    texts = (bundled_file(Path(__file__).with_name(name)).data for name in ("launcher.cjs", "calls.cjs"))
    launcher = SourceFile(
        "__exercise__.cjs", b"".join(texts) + f"callFunctions(...{json.dumps(settings)});\n".encode()
    )
    return Joined(with_files(program, launcher), launcher.name)


def writer(program: Program, language: Language, exercise: Exercise) -> CallWriter:
    return _Writer({word for file in program.sources for word in text_of(file, language).words})


def heading(signature: Signature, language: Language) -> str:
    parameters = ", ".join(camel_case(name) for name, _ in signature.parameters)
    if signature.is_constructor:
        return f"class {signature.name} {{ constructor({parameters}) }}"
    owner, _, name = signature.name.rpartition(".")
    keyword = "" if signature.is_method else "static " if owner else "function "
    return f"{keyword}{camel_case(name)}({parameters})"


class _Writer(CallWriter):
    def statement(self, statement: Statement) -> str:
        return f"{'var ' * bool(statement.target)}{super().statement(statement)};"

    def usual_spelling(self, name: str) -> str:
        return camel_case(name)

    def call(self, call: Call) -> str:
        is_class = not call.receiver and call.name.rpartition(".")[2][0].isupper()
        arguments = "" if call.is_attribute else f"({self.items(call.arguments)})"
        return f"{'new ' * is_class}{self.member(call)}{arguments}"

    def literal(self, value: Any) -> str:
        if isinstance(value, dict) and not all(isinstance(key, str) for key in value):
            return f"new Map({self.literal(list(value.items()))})"
        if isinstance(value, dict):
            return super().literal(value)
        if isinstance(value, set | frozenset):
            return f"new Set([{self.items(value)}])"
        if isinstance(value, list | tuple):
            if all(type(item) is int for item in value) and any(map(_is_big, value)):
                return f"[{', '.join(f'{item}n' for item in value)}]"
            return f"[{self.items(value)}]"
        return json.dumps(value, ensure_ascii=False, default=str) + "n" * _is_big(value)


def _is_big(value: Any) -> bool:
    return isinstance(value, int) and abs(value) > _MAX_SAFE_INTEGER
