"""Many quick runs on inputs that are made up as they go, as searching and shrinking need."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from judge.engine.jobs import Job
from judge.engine.session import NotCompiledError
from judge.engine.worker.case_runner import CaseRun, CaseRunner
from judge.judging.evidence import Failure, RunTexts, evidence_of
from judge.judging.judge import Judge
from judge.judging.oracle import Input, Oracle, ToolRun
from judge.judging.own_programs import makes_answers
from judge.judging.reference_checks import ReferenceCheck, comparisons, sanitizer_check
from judge.languages.toolchain import MissingToolchainError
from judge.model.cases import Evidence
from judge.model.errors import JudgeFaultError, Location, ProblemError, SubmissionError
from judge.model.limits import Usage
from judge.model.problem import Problem, Settings
from judge.model.program import Program, ProgramRef
from judge.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class ProbeRun:
    """A program's run on one valid input."""

    program: Program
    input: bytes
    expected: bytes
    case_run: CaseRun
    settings: Settings

    @property
    def verdict(self) -> Verdict:
        return self.case_run.judgement.verdict

    @property
    def usage(self) -> Usage:
        return self.case_run.outcome.usage

    @property
    def texts(self) -> RunTexts:
        seen = self.case_run
        return RunTexts(self.input, self.expected, seen.outcome.stdout, seen.outcome.stderr, seen.dialogue)

    @property
    def clearly_failed(self) -> bool:
        """A timeout that was a near miss may not happen again."""
        return self.verdict.failed and not (self.verdict is Verdict.TLE and self.case_run.borderline)


class Probe(Oracle):
    """Keeps sandboxes warm on this machine, and caches nothing. Use one on each thread."""

    def __init__(
        self, judge: Judge, problem: Problem, settings: Settings, main_reference_only: bool = False
    ) -> None:
        """New inputs get `settings`, since a package's checker flags are set on its tests."""
        super().__init__(judge, problem)
        self.settings = settings
        self._session = judge.session()
        self._quickest = problem.references[0] if main_reference_only else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._session.__exit__(*exception)

    def _runner(self, program: Program | ProgramRef) -> CaseRunner:
        try:
            return self._session.runner(program, lambda: self._job(program))
        except NotCompiledError as failure:
            error = SubmissionError if isinstance(program, Program) else ProblemError
            message = f"this program does not compile:\n{failure.message}"
            raise error(message, Location(str(program.path))) from None

    def _job(self, program: Program | ProgramRef) -> Job:
        if isinstance(program, ProgramRef):
            return self._own_job(program)
        return replace(self.judge.job(self.problem, program), rerun_borderline=False)

    def _reference(self) -> ProgramRef:
        """The quickest. They all agree on the tests, and a compiled one starts ten times sooner."""
        if self._quickest is None:
            refs = self.problem.references
            # An exception that is a result must be named as the main reference names it.
            by_speed = refs[:1] if self.problem.exercise.function else sorted(refs, key=self._time_factor)
            self._quickest = next(filter(self._has_toolchain, by_speed), refs[0])
        return self._quickest

    def _has_toolchain(self, ref: ProgramRef) -> bool:
        try:
            self._runner(ref)
        except MissingToolchainError:
            return False
        return True

    def _execute(self, ref: ProgramRef, inputs: Sequence[tuple[bytes, Settings]]) -> Iterator[ToolRun]:
        for data, settings in inputs:
            seen = self._runner(ref).run(data, b"", settings)
            yield ToolRun(seen.judgement, seen.outcome.exit_code, seen.outcome.stdout, seen.outcome.stderr)

    def answered(self, data: bytes) -> tuple[bytes, bytes] | None:
        """Returns the input, less any call outside the exercise, and its answer. None: it is invalid.

        It must fit the spec.
        """
        one = Input(data, settings=self.settings)
        self.check([one])
        return None if one.objection or one.answer is None else (one.data, one.answer)

    def check_answer(self, data: bytes, answer: bytes, settings: Settings, only: ProgramRef) -> None:
        """Raises ProblemError if the sanitizers or a comparison find fault with the reference `only`."""
        for check in (self._sanitizer_check, *comparisons(self.problem)):
            if check and check.ref == only:
                self._run_check(check, data, answer, settings)

    @cached_property
    def _sanitizer_check(self) -> ReferenceCheck | None:
        return sanitizer_check(self.judge, self.problem)

    def _run_check(self, check: ReferenceCheck, data: bytes, answer: bytes, settings: Settings) -> None:
        try:
            runner = self._session.runner((check.ref, check.is_sanitized), lambda: check.job(self.judge))
        except (NotCompiledError, MissingToolchainError):  # as with a compiler that has no sanitizers
            return
        seen = runner.run(data, answer, settings)
        if error := check.error(seen.judgement, seen.outcome.stderr, data, ""):
            raise error

    def attempt(self, program: Program, data: bytes) -> ProbeRun | None:
        """None for an invalid input. Raises SubmissionError if the program does not compile."""
        answered = self.answered(data)
        return answered and self.compare(program, *answered, record=False)

    def compare(
        self,
        program: Program,
        data: bytes,
        answer: bytes,
        record: bool = True,
        settings: Settings | None = None,
    ) -> ProbeRun:
        """A run on an input whose answer is known. `record` takes down a failed dialogue."""
        case_run = self._runner(program).run(data, answer, settings or self.settings, record)
        if case_run.judgement.verdict is Verdict.JE:
            raise JudgeFaultError(case_run.judgement.message, hint=case_run.judgement.private_message)
        return ProbeRun(program, data, answer, case_run, settings or self.settings)

    def confirm(self, program: Program, run: ProbeRun) -> ProbeRun:
        """The run once more, against the main reference, and with its dialogue.

        Raises ProblemError if that reference's answer cannot be trusted.
        """
        answer = run.expected
        if makes_answers(self.problem) and (quick := self._reference()) != self.problem.references[0]:
            again = Input(run.input, settings=run.settings)
            self._answer_with(self.problem.references[0], [again])
            answer = again.answer or b""
            self._run_check(ReferenceCheck(self.problem, quick), run.input, answer, run.settings)
        if self._sanitizer_check and run.verdict is Verdict.WA:
            self._run_check(self._sanitizer_check, run.input, answer, run.settings)
        return self.compare(program, run.input, answer, settings=run.settings)

    def evidence(self, run: ProbeRun, max_bytes: int) -> Evidence:
        message = run.case_run.judgement.message
        failure = Failure(run.program, run.settings, run.verdict, message, run.texts)
        return evidence_of(self.judge, self.problem, failure, max_bytes)

    def _time_factor(self, ref: ProgramRef) -> float:
        return self.judge.code(self.judge.load(ref)).language.allowance.time_factor
