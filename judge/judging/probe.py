"""Many quick runs on inputs that are made up as they go, as searching and shrinking need."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Self

from judge.engine.jobs import Job
from judge.engine.worker.case_runner import CaseRunner, Examination
from judge.judging.evidence import FULL_EVIDENCE_BYTES, evidence_of
from judge.judging.judge import Judge, load_own
from judge.judging.own_programs import (
    broken_promise,
    makes_answers,
    objection,
    reference_failed,
    reference_job,
    tool_job,
)
from judge.languages.language import language_named
from judge.languages.toolchain import MissingToolchainError
from judge.model.cases import Evidence
from judge.model.errors import JudgeFaultError, Location, ProblemError, SubmissionError
from judge.model.limits import Limits, Usage
from judge.model.problem import Problem, Settings
from judge.model.program import Program, ProgramRef
from judge.model.verdict import Verdict

_MAX_WARM_SANDBOXES = 24


@dataclass(frozen=True, slots=True)
class Attempt:
    input: bytes
    expected: bytes
    examination: Examination

    @property
    def verdict(self) -> Verdict:
        return self.examination.judgement.verdict

    @property
    def usage(self) -> Usage:
        return self.examination.outcome.usage


class Probe:
    """Keeps sandboxes warm on this machine, and caches nothing. Use one on each thread."""

    def __init__(self, judge: Judge, problem: Problem, settings: Settings | None = None) -> None:
        self.runs = 0  # of programs under test
        self._judge = judge
        self._problem = problem
        self._examiners: dict[object, tuple[CaseRunner, ExitStack]] = {}
        self._last: tuple[bytes, bytes | None] | None = None
        self._quickest: ProgramRef | None = None
        # A package's checker flags are set on its tests.
        self._settings = settings or (problem.tests[-1].settings if problem.tests else Settings())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self._examiners:
            self._examiners.popitem()[1][1].close()

    def _examiner(self, key: Program | ProgramRef, limits: Limits | None = None) -> CaseRunner:
        if (key, limits) not in self._examiners:
            job = self._job(key, limits)
            build = self._judge.worker.builder.build(job.code)
            if build.folder is None:
                error = SubmissionError if isinstance(key, Program) else ProblemError
                raise error(f"this program does not compile:\n{build.messages}", Location(str(key.path)))
            if len(self._examiners) >= _MAX_WARM_SANDBOXES:
                self._examiners.pop(next(iter(self._examiners)))[1].close()
            stack = ExitStack()
            self._examiners[key, limits] = stack.enter_context(self._judge.worker.examiner(job, build)), stack
        self._examiners[key, limits] = self._examiners.pop((key, limits))  # the most recently used goes last
        return self._examiners[key, limits][0]

    def _job(self, key: Program | ProgramRef, limits: Limits | None) -> Job:
        if isinstance(key, Program):
            job = self._judge.job(self._problem, key)
            return replace(job, limits=limits or job.limits, rerun_borderline=False)
        if key in self._problem.references:
            return replace(reference_job(self._judge, self._problem, key), rules=None)
        return tool_job(self._judge, key)

    def _quickest_reference(self) -> ProgramRef:
        """They all agree on the tests, and a compiled one starts ten times sooner."""
        if self._quickest is None:
            refs = self._problem.references
            if not refs:
                raise ProblemError(
                    "new inputs need a reference to answer them", Location(str(self._problem.root))
                )
            self._quickest = refs[0]
            for ref in sorted(
                refs, key=lambda ref: language_named(load_own(ref).language).allowance.time_factor
            ):
                try:
                    self._examiner(ref)
                except MissingToolchainError:
                    continue
                self._quickest = ref
                break
        return self._quickest

    def _run_reference(self, ref: ProgramRef, data: bytes) -> bytes:
        result = self._examiner(ref).examine(data, b"", self._settings)
        if result.judgement.verdict is not Verdict.AC:
            raise reference_failed(ref, result.judgement.message, result.outcome.stderr, data)
        return result.outcome.stdout

    def answer(self, data: bytes) -> bytes | None:
        """None if a validator rejects the input, or its answer breaks a promise. It must fit the spec."""
        if self._last is None or self._last[0] != data:
            self._last = data, self._answer(data)
        return self._last[1]

    def _answer(self, data: bytes) -> bytes | None:
        for validator in self._problem.validators:
            settings = Settings(program_args=validator.program.args)
            outcome = self._examiner(validator.program).examine(data, b"", settings).outcome
            if objection(validator, outcome.exit_code, "", b""):
                return None
        if not makes_answers(self._problem):
            return b""
        answer = self._run_reference(self._quickest_reference(), data)
        return None if broken_promise(self._problem, data, answer) else answer

    def attempt(self, program: Program, data: bytes, limits: Limits | None = None) -> Attempt | None:
        """None if the input is invalid. Raises SubmissionError if the program does not compile."""
        answer = self.answer(data)
        return None if answer is None else self.compare(program, data, answer, limits, record=False)

    def compare(
        self,
        program: Program,
        data: bytes,
        answer: bytes,
        limits: Limits | None = None,
        record: bool = True,
        settings: Settings | None = None,
    ) -> Attempt:
        """An attempt on an input whose answer is known."""
        self.runs += 1
        examination = self._examiner(program, limits).examine(
            data, answer, settings or self._settings, record
        )
        if examination.judgement.verdict is Verdict.JE:
            raise JudgeFaultError(examination.judgement.message, hint=examination.judgement.private_message)
        return Attempt(data, answer, examination)

    def confirm(self, program: Program, attempt: Attempt) -> Attempt:
        """The attempt once more, against the main reference and the true limits, and with its dialogue."""
        answer = attempt.expected
        if (
            makes_answers(self._problem)
            and (quick := self._quickest_reference()) != self._problem.references[0]
        ):
            answer = self._run_reference(self._problem.references[0], attempt.input)
            if self.compare(load_own(quick), attempt.input, answer).verdict is Verdict.WA:
                raise reference_failed(quick, "it disagrees with the main reference", b"", attempt.input)
        return self.compare(program, attempt.input, answer)

    def evidence(self, attempt: Attempt, most_bytes: int = FULL_EVIDENCE_BYTES) -> Evidence:
        seen = attempt.examination
        texts = attempt.input, attempt.expected, seen.outcome.stdout
        return evidence_of(
            self._problem,
            attempt.verdict,
            seen.judgement.message,
            texts,
            seen.outcome.stderr,
            seen.dialogue,
            most_bytes,
        )
