"""Reasons not to trust the main reference's answers: the sanitizers, the checker, and other references."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from judge.engine.handle import Handle
from judge.engine.jobs import Case, Job
from judge.judging.judge import SANITIZER_ALLOWANCE, Judge
from judge.judging.own_programs import BrokenReferenceError, makes_answers, reference_failed, reference_job
from judge.model.checker import Judgement
from judge.model.diagnosis import Diagnosis
from judge.model.errors import Location, ProblemError
from judge.model.limits import KIB
from judge.model.problem import Problem
from judge.model.program import ProgramRef
from judge.model.units import counted
from judge.model.verdict import Verdict

# Other undefined behaviour, such as shifting a negative number, gives the same answers with every compiler.
SANITIZER_FLAGS = (
    "-g1",
    "-fno-sanitize=undefined",
    "-fsanitize=signed-integer-overflow,bounds,shift-exponent,integer-divide-by-zero",
    "-U_GLIBCXX_ASSERTIONS",  # they refuse `&v[n]`, which reads nothing
    "-D_GLIBCXX_SANITIZE_VECTOR",
)
_SPOILS_ANSWERS = re.compile("overflow|underflow|out of bounds|use-after|SEGV|shift|division|negation")
_SANITIZED_RUN_MS, _SANITIZED_TOTAL_MS = 5000, 20_000  # of CPU time; what needs more goes unchecked
_SMALL_BYTES = 64 * KIB
_SMALL_AT_ONCE, _LARGE_AT_ONCE = 100, 4


def watched_for_overflow(job: Job) -> Job:
    """Returns a C or C++ job under those sanitizers whose findings spoil an answer."""
    job = job.with_sanitizers()
    limits = replace(SANITIZER_ALLOWANCE.apply(job.limits), cpu_ms=_SANITIZED_RUN_MS)
    code = replace(job.code, flags=(*job.code.flags, *SANITIZER_FLAGS))
    return replace(job, code=code, limits=limits, fail_fast=False, rerun_borderline=False)


def spoils_answers(diagnosis: Diagnosis) -> bool:
    """A timeout or a full stack is only the sanitizers' cost."""
    report = diagnosis.said.sanitizer_report
    return report != "stack-overflow" and _SPOILS_ANSWERS.search(report) is not None


@dataclass(frozen=True, slots=True)
class AnsweredInput:
    name: str
    case: Case
    input_bytes: int


@dataclass(frozen=True, slots=True)
class ReferenceCheck:
    """One reference, run under the sanitizers, or else judged against the main one's answers."""

    problem: Problem
    ref: ProgramRef
    is_sanitized: bool = False

    def job(self, judge: Judge) -> Job:
        job = reference_job(judge, self.problem, self.ref)
        if not self.is_sanitized:
            return job
        return replace(watched_for_overflow(job), rules=None if makes_answers(self.problem) else job.rules)

    def error(
        self, judgement: Judgement, stderr: bytes, data: bytes, name: str, is_answer_written: bool = False
    ) -> ProblemError | None:
        """Returns what a run on the input shows to be wrong with the problem, if anything."""
        problem, name = self.problem, name or "a valid input"
        if self.is_sanitized:
            return self._sanitizer_error(judgement, data, name)
        if judgement.verdict in (Verdict.AC, Verdict.SKIP):
            return None
        if judgement.verdict is Verdict.JE:
            message = f"on {name}, {judgement.message}"
            return ProblemError(message, Location(str(problem.root)), judgement.private_message)
        if judgement.verdict is not Verdict.WA or not makes_answers(problem):
            return reference_failed(problem, self.ref, judgement, stderr, data, name)
        if is_answer_written:
            dispute = f"this reference disagrees with the answer of {name}"
        elif self.ref == problem.references[0]:
            dispute = f"the checker rejects this reference's own answer to {name}"
        else:
            dispute = f"this reference disagrees with {problem.references[0].path.name} on {name}"
        message = f"{dispute}: {judgement.message or judgement.private_message}"
        return BrokenReferenceError(problem, self.ref, message, Verdict.WA, data)

    def _sanitizer_error(self, judgement: Judgement, data: bytes, name: str) -> ProblemError | None:
        diagnosis = judgement.diagnosis
        report = diagnosis.said.sanitizer_report
        if not spoils_answers(diagnosis):
            return None
        advice = "Its answers cannot be trusted until that is mended."
        if "integer overflow" in report:
            advice += " Use a wider type, or an unsigned one if the value is meant to wrap around."
        message = f"under the sanitizers, this reference fails on {name}: {report}"
        error = BrokenReferenceError(self.problem, self.ref, message, Verdict.RTE, data, advice)
        place = next((frame for frame in diagnosis.frames if frame.file == self.ref.path.name), None)
        if place:
            error.location = Location(str(self.ref.path), place.line)
        elif diagnosis.frames:
            error.hint = f"It is at {diagnosis.frames[0].file}:{diagnosis.frames[0].line}. {error.hint}"
        return error


def sanitizer_check(judge: Judge, problem: Problem) -> ReferenceCheck | None:
    """Returns None unless the main reference's language has sanitizers."""
    if problem.references and judge.code(judge.load(problem.references[0])).language.sanitize:
        return ReferenceCheck(problem, problem.references[0], is_sanitized=True)
    return None


def comparisons(problem: Problem) -> list[ReferenceCheck]:
    """Returns those that can dispute an answer of the main reference. A package's solutions cannot."""
    variants = {variant.program.path for variant in problem.variants}
    refs = problem.references if problem.checker.programs else problem.references[1:]
    return [ReferenceCheck(problem, ref) for ref in refs if ref.path not in variants]


class BackgroundCheck:
    """Runs a check on inputs as they become known, while the caller goes on.

    A program that cannot be built or run is no error here: `judging.suite` says so.
    """

    def __init__(self, judge: Judge, check: ReferenceCheck) -> None:
        self._judge, self._check, self._job = judge, check, check.job(judge)
        self._waiting: list[AnsweredInput] = []
        self._running: Sequence[AnsweredInput] = ()
        self._handle: Handle | None = None
        self._spent_ms = 0.0
        self._can_run = True
        self.unchecked = 0  # the inputs that took too long, or that there was no time left for

    def add(self, inputs: Iterable[AnsweredInput]) -> None:
        self._waiting += inputs

    def poll(self, large_at_once: int = 1) -> None:
        """Raises ProblemError if a run has failed, and otherwise starts more. It does not wait.

        One large input takes only one slot, and leaves the others to the caller's own work.
        """
        if self._handle and not self._handle.done:
            return
        self._settle()
        if self._waiting and self._can_run and self._spent_ms < _SANITIZED_TOTAL_MS:
            self._running = self._take_next(large_at_once)
            cases = tuple(one.case for one in self._running)
            self._handle = self._judge.submit(replace(self._job, cases=cases))

    def finish(self) -> None:
        self.poll(_LARGE_AT_ONCE)
        while self._handle:
            self._handle.result()
            self.poll(_LARGE_AT_ONCE)
        self.unchecked += len(self._waiting) if self._can_run else 0

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()

    def _take_next(self, large_at_once: int) -> list[AnsweredInput]:
        """Small inputs come first, and then the largest, where an overflow is likeliest."""
        small = sorted((one for one in self._waiting if one.input_bytes <= _SMALL_BYTES), key=_size)
        largest = sorted(self._waiting, key=_size, reverse=True)
        taken = list(islice(small, _SMALL_AT_ONCE)) or largest[:large_at_once]
        self._waiting = [one for one in self._waiting if one not in taken]
        return taken

    def _settle(self) -> None:
        if not self._handle:
            return
        task, store = self._handle.result(), self._judge.store
        self._handle, self._can_run = None, bool(task.compiled and not task.fault)
        for one, outcome in zip(self._running, task.outcomes, strict=True):
            self._spent_ms += outcome.usage.cpu_ms
            self.unchecked += outcome.judgement.verdict is Verdict.TLE
            if outcome.judgement.verdict.failed:
                stderr, data = store.get(outcome.stderr), store.get(one.case.input)
                if error := self._check.error(outcome.judgement, stderr, data, one.name):
                    raise error


def check_under_sanitizers(judge: Judge, problem: Problem, inputs: Iterable[AnsweredInput]) -> list[str]:
    """Raises if the main reference overflows on an input. Returns a note if it is too slow for some."""
    check = sanitizer_check(judge, problem)
    if check is None:
        return []
    name, runs = check.ref.path.name, BackgroundCheck(judge, check)
    judge.progress(f"Running {name} of {problem.name} under the sanitizers", 0, 0)
    runs.add(inputs)
    runs.finish()
    if not runs.unchecked:
        return []
    return [
        f"{name} is too slow under the sanitizers to be checked on {counted(runs.unchecked, 'test')}. "
        "Make sure that its integers and arrays are large enough for the largest inputs."
    ]


def _size(one: AnsweredInput) -> int:
    return one.input_bytes


class EarlyChecks:
    """Checks tests as the generator chooses them, so that a broken reference is named within seconds."""

    def __init__(self, judge: Judge, problem: Problem) -> None:
        self._store = judge.store
        # A class's test loses the calls that are outside the exercise only after it is chosen.
        is_class = problem.exercise.function and problem.exercise.function.class_name
        is_possible = problem.references and makes_answers(problem) and not is_class
        checks = (sanitizer_check(judge, problem), *comparisons(problem)) if is_possible else ()
        self._checks = [BackgroundCheck(judge, check) for check in checks if check]

    def add(self, data: bytes, answer: bytes) -> None:
        for check in self._checks:
            check.add([AnsweredInput("", Case(self._store.put(data), self._store.put(answer)), len(data))])

    def poll(self) -> None:
        for check in self._checks:
            check.poll()

    def __enter__(self) -> "EarlyChecks":
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        try:
            for check in self._checks if kind is None else ():
                check.finish()
        finally:
            for check in self._checks:
                check.cancel()
