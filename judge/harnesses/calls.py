"""A student's functions, called with a test's values. Each call is a result of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from judge.checkers.values import brief, compare_values, read_value, results_in, unreadable_type
from judge.harnesses.call_lists import Call, calls_of, packed_calls
from judge.harnesses.streams import Check, Harness, Run
from judge.languages.drivers import Joined
from judge.languages.homes import launcher_of
from judge.languages.language import Language
from judge.model.checker import Comparison, Judgement, NamedJudgement
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.errors import Location, ProblemError
from judge.model.exercise import Exercise, Function
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.verdict import Verdict

_ACCEPTED = Judgement(Verdict.AC)
_MAX_NAMED_CALLS = 20  # a test with more has one result


@dataclass(frozen=True, slots=True)
class CallHarness(Harness):
    function: Function = Function(())  # noqa: RUF009

    def calls(self, data: bytes, path: str = "input") -> list[Call]:
        return calls_of(self.function, self.spec, data, path)

    def join(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        launch = launcher_of(language)
        return launch(program, exercise) if launch else Joined(program)

    def encode(self, data: bytes) -> bytes:
        return packed_calls(self.function, self.spec, data)

    def describe(self, data: bytes) -> str:
        return "".join(f"{call}\n" for call in self.calls(data))

    def failure(self, run: Run) -> Judgement | None:
        """A crash, an exit and a value that cannot be read are each told as what one call did."""
        results = list(results_in(run.output))
        returned = results[-1].call + 1 if results else 0
        if run.failure:
            return _as_raised_by(self._call_text(run, returned), run.failure)
        for result in results:
            if kind := unreadable_type(result.text):
                message = f"{self._call_text(run, result.call)} gave a {kind}, whose value cannot be read"
                return Judgement(Verdict.WA, message, diagnosis=Diagnosis(Mistake.WRONG_TYPE))
        if returned < len(self.function.calls or self.calls(run.input)):
            message = f"{self._call_text(run, returned)} did not return: the program ended first"
            return Judgement(Verdict.WA, message, diagnosis=Diagnosis(Mistake.FUNCTION_EXITS))
        return None

    def read(self, run: Run, check: Check) -> Sequence[NamedJudgement]:
        if failure := self.failure(run):
            return [NamedJudgement("", failure)]
        if not isinstance(check, Comparison):
            return [NamedJudgement("", check(run.output))]
        if run.output == run.answer:
            return [NamedJudgement("", _ACCEPTED)]
        calls, printed = list(map(str, self.calls(run.input))), bool(run.stderr)
        outputs, answers = _by_call(run.output), _by_call(run.answer)
        if not (1 < len(calls) <= _MAX_NAMED_CALLS and len(calls) == len(outputs) == len(answers)):
            return [NamedJudgement("", compare_values(check, run.output, run.answer, calls, printed))]
        return [
            NamedJudgement(brief(call), compare_values(check, output, answer, [call], printed))
            for call, output, answer in zip(calls, outputs, answers, strict=True)
        ]

    def check_test(
        self, problem: Problem, data: bytes, path: str, answer: bytes | None, answer_path: str
    ) -> None:
        """A test must make calls, and its answer, if it has one, must be their results."""
        calls = self.calls(data, path)
        if answer is None or problem.checker.programs:
            return
        hint = "An answer has a line for each call: the value as Python writes it, such as [1, 2] or 'text'."
        results = list(results_in(answer))
        for result in results:
            try:
                read_value(result.text)
            except ValueError as cause:
                raise ProblemError(str(cause), Location(answer_path), hint) from None
        if (count := sum(not result.argument for result in results)) != len(calls):
            message = f"the number of results is {count}, but the test makes {len(calls)} calls"
            raise ProblemError(message, Location(answer_path), hint)

    def check_answers(self, problem: Problem, answers: Iterable[bytes]) -> None:
        if not problem.checker.programs and all({*answer.split()} == {b"None"} for answer in answers):
            call = (self.function.calls or self.function.names)[0]
            hint = (
                "What it prints is not compared: return the result. If it changes its arguments instead, "
                f"write `function: {{call: {call}, arguments: compare}}`."
            )
            where = Location(str(problem.root / "problem.yaml"))
            raise ProblemError("the function returns None on every test", where, hint)

    def _call_text(self, run: Run, number: int) -> str:
        return brief("".join(map(str, self.calls(run.input)[number : number + 1])))


def _by_call(data: bytes) -> list[bytes]:
    calls = groupby(results_in(data), key=lambda result: result.call)
    return ["".join(f"{result}\n" for result in results).encode() for _, results in calls]


def _as_raised_by(call: str, failure: Judgement) -> Judgement:
    diagnosis, fault = failure.diagnosis, failure.diagnosis.said.fault
    is_explained = diagnosis.mistake in (Mistake.NO_FUNCTION, Mistake.WRONG_PARAMETERS)
    if failure.verdict is not Verdict.RTE or is_explained or not fault:
        return failure
    if not diagnosis.at_top_level:
        return replace(failure, message=f"{call} raised {fault}")
    diagnosis = replace(diagnosis, mistake=diagnosis.mistake or Mistake.FAILS_WHILE_LOADING)
    return replace(failure, message=f"before any call, the file raised {fault}", diagnosis=diagnosis)
