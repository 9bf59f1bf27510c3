"""Calling a Python program's functions and classes, through `launcher.py`."""

import marshal
from collections.abc import Iterable
from typing import Any

from judge.languages.drivers import Joined
from judge.languages.generic.calls import CallWriter, counted_labels, spellings_by_name
from judge.languages.language import Language
from judge.languages.python.driver import started_by
from judge.languages.source_text import text_of
from judge.model.calls import Call, Signature, Statement, Variable
from judge.model.exercise import Exercise, Function
from judge.model.program import Program

_BATCH = 1000  # statements. The launcher holds one batch at a time


def launch(program: Program, language: Language, exercise: Exercise) -> Joined:
    function = exercise.function
    assert function
    settings = (spellings_by_name(function), function.raises, function.compare_prints, program.trusted)
    return started_by(program, f"call_functions({program.entry!a}, *{settings!a})", exercise)


def encode(statements: Iterable[Statement], function: Function) -> bytes:
    """Version 2 of `marshal` keeps no references, so no two calls share a list."""
    batches, batch = [], []
    for statement in statements:
        value = statement.value
        packed = _call(value, value.arguments) if statement.is_plain else _packed(value)
        batch.append((statement.target, packed, statement.is_plain, counted_labels(statement, function)))
        if len(batch) == _BATCH:
            batches.append(marshal.dumps(batch, 2))
            batch.clear()
    return marshal.dumps([*batches, marshal.dumps(batch, 2)], 2)


def _call(call: Call, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    return (..., call.name, _packed(call.receiver), None if call.is_attribute else arguments, call.keywords)


def _packed(value: Any) -> Any:
    """A variable and a call become tuples that start with `...`, which no test's value holds."""
    if isinstance(value, Variable):
        return (..., value.name)
    if isinstance(value, Call):
        return _call(value, tuple(map(_packed, value.arguments)))
    if isinstance(value, dict):
        return {key: _packed(member) for key, member in value.items()}
    return type(value)(map(_packed, value)) if isinstance(value, list | tuple) else value


def writer(program: Program, language: Language, exercise: Exercise) -> CallWriter:
    return CallWriter({name for file in program.sources for name in text_of(file, language).outline.declared})


def heading(signature: Signature, language: Language) -> str:
    names = [name for name, _ in signature.parameters]
    if signature.is_constructor:
        return f"class {signature.name}: def __init__({', '.join(['self', *names])}):"
    return f"def {signature.name.rpartition('.')[2]}({', '.join(['self'] * signature.is_method + names)}):"
