"""Running a problem's own programs: references, input validators and generators."""

from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import Case, CaseOutcome, Job
from judge.engine.task import Task
from judge.files.text import lossless
from judge.harnesses import harness_of
from judge.judging.judge import Judge
from judge.languages.toolchain import MissingToolchainError
from judge.model.checker import Judgement, OutsideProgram, Protocol
from judge.model.errors import JudgeFaultError, Location, ProblemError
from judge.model.limits import GIB, MIB, Limits
from judge.model.problem import Problem
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

TOOL_LIMITS = Limits(cpu_ms=60_000, memory_bytes=2 * GIB, output_bytes=256 * MIB, processes=32)


def with_programs_read(judge: Judge, problem: Problem) -> Problem:
    """Returns the problem with its own programs in memory, so that one version of them judges everyone."""

    def read(ref: ProgramRef) -> ProgramRef:
        return replace(ref, loaded=judge.load(ref))

    def read_outside(outside: OutsideProgram) -> OutsideProgram:
        return replace(outside, program=read(outside.program))

    checker = problem.checker
    interactor = read_outside(checker.interactor) if checker.interactor else None
    return replace(
        problem,
        checker=replace(checker, programs=tuple(map(read_outside, checker.programs)), interactor=interactor),
        references=tuple(map(read, problem.references)),
        generators=tuple(map(read, problem.generators)),
        validators=tuple(map(read_outside, problem.validators)),
    )


def reference_job(judge: Judge, problem: Problem, ref: ProgramRef, cases: Sequence[Case] = ()) -> Job:
    """With room to spare: whether a reference keeps to the limits is for `judge check` to say."""
    program = judge.load(ref)
    job = judge.job(problem, program, cases)
    limits = replace(
        problem.limits,
        cpu_ms=min(max(problem.limits.cpu_ms * 10, 20_000), max(problem.limits.cpu_ms * 4, 120_000)),
        memory_bytes=max(2 * problem.limits.memory_bytes, 2 * GIB),
        idle_ms=5000,
    )
    return replace(job.with_sanitizers(False), limits=limits, fail_fast=True, rerun_borderline=False)


def tool_job(judge: Judge, ref: ProgramRef, cases: Sequence[Case] = ()) -> Job:
    return Job(judge.code(judge.load(ref)), TOOL_LIMITS, None, tuple(cases), rerun_borderline=False)


def makes_answers(problem: Problem) -> bool:
    """In a dialogue or over several passes there is no one output: the checker works from the input."""
    return problem.checker.interactor is None and problem.checker.passes == 1


def interactor_makes_answers(problem: Problem) -> bool:
    """A checker after a testlib interactor compares what that wrote with what it wrote for the reference."""
    interactor = problem.checker.interactor
    is_testlib = interactor is not None and interactor.protocol is Protocol.TESTLIB
    return is_testlib and bool(problem.checker.programs and problem.references)


def can_make_inputs(problem: Problem) -> bool:
    return problem.spec is not None and bool(problem.references or not makes_answers(problem))


def outcomes_of(task: Task, ref: ProgramRef) -> list[CaseOutcome]:
    """Raises if the program could not be run at all."""
    if task.fault:
        error = MissingToolchainError if task.toolchain_missing else JudgeFaultError
        raise error(task.fault, Location(str(ref.path)))
    if not task.compiled:
        what = f"this program, with {task.job.code.driver}," if task.job.code.driver else "this program"
        raise ProblemError(f"{what} does not compile:\n{task.compiler_output}", Location(str(ref.path)))
    return task.outcomes


def excerpt(data: bytes, max_lines: int = 12) -> str:
    lines = lossless(data[:4000]).rstrip().split("\n")
    shown = [line if len(line) <= 100 else line[:100] + "..." for line in lines[:max_lines]]
    if len(lines) > max_lines or len(data) > 4000:
        shown.append("...")
    return "\n".join(shown)


class BrokenReferenceError(ProblemError):
    """A reference fails on a valid input, overflows on it, or gives an answer that is disputed."""

    def __init__(
        self,
        problem: Problem,
        ref: ProgramRef,
        message: str,
        verdict: Verdict,
        data: bytes,
        details: str = "",
    ) -> None:
        hint = "\n".join(filter(None, (details, "The input:", excerpt(harness_of(problem).as_stored(data)))))
        super().__init__(message, Location(str(ref.path)), hint)
        self.ref, self.verdict, self.data = ref, verdict, data


def reference_failed(
    problem: Problem, ref: ProgramRef, judgement: Judgement, stderr: bytes, data: bytes, name: str = ""
) -> BrokenReferenceError:
    said = judgement.message or judgement.private_message
    message = f"this reference fails on {name or 'a valid input'}: {said}"
    return BrokenReferenceError(problem, ref, message, judgement.verdict, data, excerpt(stderr[-1000:], 40))
