"""The signatures that a problem's tests call, worked out from their values, for a program that lacks one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from judge.checkers.values import Object, read_value, results_in
from judge.harnesses.statements import statements_of
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.languages.homes import calls_of
from judge.languages.language import language_named
from judge.model.calls import (
    Call,
    Signature,
    ValueShape,
    Variable,
    calls_in,
    common_shape,
    shape_of,
    spellings,
)
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.model.program import Program

_MAX_TEST_BYTES = 64 * KIB  # the smaller tests reach every bound but the sizes
_MAX_STATEMENTS = 200  # of each test
_MAX_NAMED = 6
_NOTHING = ValueShape("none")


def signature_hint(judge: Judge, suite: Suite, program: Program, diagnoses: Iterable[Diagnosis]) -> str:
    """Returns what the program must define. It holds only the problem's own names, so anyone may see it."""
    mistakes = (Mistake.NO_FUNCTION, Mistake.WRONG_PARAMETERS)
    names = {each.said.missing_function for each in diagnoses if each.mistake in mistakes}
    language = language_named(program.language, judge.config)
    if not names or not (calls := calls_of(language)):
        return ""
    tests = [test for test in suite.input_tests if test.input_bytes <= _MAX_TEST_BYTES] or suite.input_tests[
        :1
    ]
    signatures = cached(_signatures, judge, suite.problem, tests)
    wanted = [each for each in signatures if not names.isdisjoint(_names_of(each))][:_MAX_NAMED]
    headings = [f"`{calls.heading(each, language)}`" for each in wanted]
    return f"The tests need {', and '.join(headings)}." if headings else ""


def _names_of(signature: Signature) -> tuple[str, ...]:
    return (*spellings(signature.name), *(["__init__"] if signature.is_constructor else []))


def _signatures(judge: Judge, problem: Problem, tests: Sequence[Test]) -> tuple[Signature, ...]:
    assert problem.exercise.function
    found: dict[tuple[str, bool], Signature] = {}
    for test in sorted(tests, key=lambda test: not test.from_spec):  # a field names its parameter best
        statements = statements_of(problem.exercise.function, problem.spec, judge.store.get(test.input))
        results = (result.text for result in results_in(judge.store.get(test.answer)) if not result.argument)
        variables: dict[str, ValueShape] = {}
        for statement, result in islice(zip(statements, results, strict=False), _MAX_STATEMENTS):
            for call in (each for each in calls_in(statement) if not each.is_attribute):
                signature = _signature(call, result if call is statement.value else "", variables)
                key = call.name, signature.is_method
                found[key] = _merged(found.get(key, signature), signature)
            variables[statement.target] = _shape(statement.value, variables)
    return tuple(found.values())


def _signature(call: Call, result: str, variables: dict[str, ValueShape]) -> Signature:
    returned = _NOTHING
    with suppress(ValueError):  # as where it raises
        returned = _shape(read_value(result), variables)
    parameters = tuple(zip(call.labels, (_shape(each, variables) for each in call.arguments), strict=False))
    lengths = {len(each) for each in call.arguments if isinstance(each, list | tuple)}
    passes_lengths = lengths <= {each for each in call.arguments if isinstance(each, int)}
    return Signature(
        call.name, parameters, returned, call.receiver is not None, _is_constructor(call), passes_lengths
    )


def _is_constructor(call: Call) -> bool:
    return not call.receiver and call.name.rpartition(".")[2][0].isupper()


def _shape(value: Any, variables: dict[str, ValueShape]) -> ValueShape:
    def of_other(other: Any) -> ValueShape:
        if isinstance(other, Variable):
            return variables[other.name]
        if isinstance(other, Object) and other.kind.isidentifier():
            return ValueShape(other.kind)
        return ValueShape(other.name if isinstance(other, Call) and _is_constructor(other) else "any")

    return shape_of(value, of_other)


def _merged(first: Signature, second: Signature) -> Signature:
    pairs = zip_longest(first.parameters, second.parameters)
    parameters = tuple(
        (one[0], common_shape(one[1], other[1])) if one and other else one or other for one, other in pairs
    )
    result, passes_lengths = (
        common_shape(first.result, second.result),
        first.passes_lengths and second.passes_lengths,
    )
    return replace(first, parameters=parameters, result=result, passes_lengths=passes_lengths)
