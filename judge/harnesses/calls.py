"""A student's functions and classes, called with a test's values. Each statement gives a result."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, islice
from typing import ClassVar, Self

from judge.checkers.values import PRINTS, RAISES, brief, compare_values, read_value, results_in
from judge.fields.block import Spec
from judge.files.text import lossless
from judge.harnesses.statements import as_sequence, count_statements, is_written, statements_of, without_calls
from judge.harnesses.streams import Check, Harness, Invocation, Run
from judge.languages.drivers import Joined
from judge.languages.generic.calls import RECORD_SEPARATOR, CallWriter, as_python
from judge.languages.homes import calls_in_home, calls_of
from judge.languages.language import Language
from judge.model.calls import Statement, calls_in
from judge.model.checker import Comparison, Judgement, NamedJudgement
from judge.model.diagnosis import Diagnosis, Mistake, ProgramText
from judge.model.errors import Location, ProblemError
from judge.model.exercise import NO_EXERCISE, Exercise, Function, base_language
from judge.model.limits import KIB
from judge.model.problem import Problem, Settings
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict

_ACCEPTED = Judgement(Verdict.AC)
_MAX_NAMED_CALLS = 20  # a test with more has one result
_MAX_DESCRIBED_CHARACTERS = 20 * KIB
_RESULT = re.compile(rb"(?m)^(?!\w+ = |prints )\S")
_NO_RESULT = re.compile(rb"(?m)^(?:(missing|unfit) (\S+)|<'(.*)'>|\w+ = <'(.*)'>)$")
_OUTSIDE = re.compile(rb"(?m)^outside$")


@lru_cache(maxsize=128)  # a whole class runs on the same tests
def _compressed_input(home: str, function: Function, spec: Spec | None, packed: bytes) -> bytes:
    calls = calls_in_home(home)
    assert calls
    return zlib.compress(calls.encode(statements_of(function, spec, zlib.decompress(packed)), function), 1)


@dataclass(frozen=True, slots=True)
class CallHarness(Harness):
    function: Function = Function(())  # noqa: RUF009
    language: Language | None = None
    across_languages: bool = False  # the answers come from another language than the program's

    shows_its_invocation: ClassVar[bool] = False

    def statements(self, data: bytes, start: int = 0) -> Iterator[Statement]:
        return statements_of(self.function, self.spec, data, start=start)

    def for_language(self, language: Language, reference: str) -> Self:
        differs = base_language(language.id) != base_language(reference or "python")
        return replace(self, language=language, across_languages=differs)

    def join(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        calls = calls_of(language)
        return calls.launch(program, language, exercise) if calls else Joined(program)

    def invocation(self, data: bytes, settings: Settings) -> Invocation:
        assert self.language
        packed = _compressed_input(self.language.home, self.function, self.spec, zlib.compress(data, 1))
        return Invocation(zlib.decompress(packed))

    def describe(self, data: bytes, program: Program | None = None, exercise: Exercise = NO_EXERCISE) -> str:
        calls = calls_of(self.language) if self.language else None
        writer = (
            calls.writer(program, self.language, exercise)
            if calls and program and self.language
            else CallWriter()
        )
        text = ""
        for statement in self.statements(data):
            text += f"{writer.statement(statement)}\n"
            if len(text) > _MAX_DESCRIBED_CHARACTERS:
                break
        return text

    def is_free_form(self, data: bytes, settings: Settings) -> bool:
        return is_written(self.function, self.spec, data)

    def as_fields(self, data: bytes, settings: Settings) -> bytes | None:
        if not self.is_free_form(data, settings):
            return data
        return as_sequence(self.function, self.spec, data) if self.spec else None

    def as_stored(self, data: bytes) -> bytes:
        if not self.function.class_name or is_written(self.function, self.spec, data):
            return data
        return "".join(f"{as_python(statement)}\n" for statement in self.statements(data)).encode()

    def within_the_exercise(self, data: bytes, answer: bytes) -> bytes | None:
        if not _OUTSIDE.search(answer):
            return data
        if not (self.spec and self.function.class_name) or is_written(self.function, self.spec, data):
            return None
        outside = {result.call for result in results_in(answer) if result.text == "outside"}
        return without_calls(self.spec, data, outside)

    def decode(self, run: Run, exit_code: int | None, written: Sequence[SourceFile]) -> Run:
        """Gives what each statement printed a line after its result."""
        if not self.function.compare_prints:
            return run
        pieces = run.output.split(RECORD_SEPARATOR)
        lines = (
            results + (f"{PRINTS} {lossless(printed)!r}\n".encode() if printed else b"")
            for printed, results in zip(pieces[::2], pieces[1::2], strict=False)
        )
        return replace(run, output=b"".join(lines))

    def failure(self, run: Run) -> Judgement | None:
        """A crash, an exit and a value that cannot be read are each told as what one call did."""
        if run.answer and run.output == run.answer:
            return run.failure
        if found := _NO_RESULT.search(run.output):
            number = _count_results(run.output[: found.end()]) - 1
            return self._without_result(run.input, number, found)
        returned, wanted = _count_results(run.output), count_statements(self.function, self.spec, run.input)
        if run.failure and returned >= wanted:  # as in a destructor
            return run.failure
        if run.failure:
            return _as_raised_by(self._call_text(run.input, returned), run.failure)
        if returned < wanted:
            message = f"{self._call_text(run.input, returned)} did not return: the program ended first"
            return Judgement(Verdict.WA, message, diagnosis=Diagnosis(Mistake.FUNCTION_EXITS))
        return None

    def _without_result(self, data: bytes, number: int, found: re.Match[bytes]) -> Judgement:
        text = self._call_text(data, number)
        if not found[1]:
            message = (
                f"{text} gave a {brief(lossless(found[3] or found[4] or b''))}, whose value cannot be read"
            )
            return Judgement(Verdict.WA, message, diagnosis=Diagnosis(Mistake.WRONG_TYPE))
        calls = [call for each in islice(self.statements(data, max(0, number)), 1) for call in calls_in(each)]
        call = next((each for each in calls if each.name == lossless(found[2])), None)
        if call is None:  # the program wrote that line itself
            return Judgement(Verdict.WA, f"{text} has no result")
        said = ProgramText(missing_function=call.name)
        if found[1] == b"unfit":
            message = f'{text} cannot be called: the parameters of "{call.name}" do not take these arguments'
            return Judgement(Verdict.RTE, message, diagnosis=Diagnosis(Mistake.WRONG_PARAMETERS, said=said))
        kind = (
            "method"
            if call.receiver
            else "class"
            if call.name.rpartition(".")[2][0].isupper()
            else "function"
        )
        message = f'the program defines no {"attribute" if call.is_attribute else kind} "{call.name}"'
        return Judgement(Verdict.RTE, message, diagnosis=Diagnosis(Mistake.NO_FUNCTION, said=said))

    def read(self, run: Run, check: Check) -> Sequence[NamedJudgement]:
        if failure := self.failure(run):
            return [NamedJudgement("", failure)]
        if not isinstance(check, Comparison):
            return [NamedJudgement("", check(run.output, run.answer))]
        if run.output == run.answer:
            return [NamedJudgement("", _ACCEPTED)]
        check, printed = replace(check, across_languages=self.across_languages), bool(run.stderr)
        count = _count_results(run.answer)
        if self.function.class_name or not 1 < count == _count_results(run.output) <= _MAX_NAMED_CALLS:
            judgement = compare_values(
                check, run.output, run.answer, lambda number: self._call_text(run.input, number), printed
            )
            return [NamedJudgement("", judgement)]
        calls = (brief(as_python(statement)) for statement in self.statements(run.input))
        return [
            NamedJudgement(call, compare_values(check, output, answer, {0: call}.__getitem__, printed))
            for call, output, answer in zip(calls, _by_call(run.output), _by_call(run.answer), strict=False)
        ]

    def check_test(
        self, problem: Problem, data: bytes, path: str, answer: bytes | None, answer_path: str
    ) -> None:
        """A test must make calls, and its answer, if it has one, must be their results."""
        count = sum(1 for _ in statements_of(self.function, self.spec, data, path))
        if answer is None or problem.checker.programs:
            return
        hint = "An answer has a line for each call: the value as Python writes it, such as [1, 2] or 'text'."
        hint += " For an assignment it is None." if self.function.class_name else ""
        for result in results_in(answer):
            try:
                self._check_result(result.text)
            except ValueError as cause:
                raise ProblemError(str(cause), Location(answer_path), hint) from None
        if (results := _count_results(answer)) != count:
            message = f"the number of results is {results}, but the test makes {count} calls"
            raise ProblemError(message, Location(answer_path), hint)

    def _check_result(self, text: str) -> None:
        first, *names = text.split()
        if first != RAISES:
            read_value(text)
        elif not names or names[0] not in self.function.raises:
            raise ValueError(f'"raises" in problem.yaml does not list {brief(" ".join(names))}')

    def check_answers(self, problem: Problem, answers: Iterable[bytes]) -> None:
        if problem.checker.programs or not all({*answer.split()} == {b"None"} for answer in answers):
            return
        where = Location(str(problem.root / "problem.yaml"))
        if self.function.class_name:
            hint = "List a method that returns something. If what they print counts, write `prints: compare`."
            raise ProblemError("every method returns None on every test", where, hint)
        call = (self.function.calls or self.function.names)[0]
        hint = (
            "Return the result. If what it prints counts, write `prints: compare`. If it changes its "
            f"arguments instead, write `function: {{call: {call}, arguments: compare}}`."
        )
        raise ProblemError("the function returns None on every test", where, hint)

    def _call_text(self, data: bytes, number: int) -> str:
        text = brief("".join(map(as_python, islice(self.statements(data, max(0, number)), 1))))
        return f"{text} on line {number + 1}" if self.function.class_name and text else text


def _count_results(text: bytes) -> int:
    return sum(1 for _ in _RESULT.finditer(text))


def _by_call(data: bytes) -> list[bytes]:
    calls = groupby(results_in(data), key=lambda result: result.call)
    return ["".join(f"{result}\n" for result in results).encode() for _, results in calls]


def _as_raised_by(call: str, failure: Judgement) -> Judgement:
    diagnosis = failure.diagnosis
    fault = diagnosis.said.fault if diagnosis.said.exception else ""
    if failure.verdict is not Verdict.RTE or diagnosis.mistake in (
        Mistake.NO_FUNCTION,
        Mistake.WRONG_PARAMETERS,
    ):
        return failure
    if not fault:
        return replace(failure, message=f"in {call}: {failure.message}")
    if not diagnosis.at_top_level:
        return replace(failure, message=f"{call} raised {fault}")
    diagnosis = replace(diagnosis, mistake=diagnosis.mistake or Mistake.FAILS_WHILE_LOADING)
    return replace(failure, message=f"before any call, the file raised {fault}", diagnosis=diagnosis)
