"""Running a problem's own programs: references, input validators and generators."""

from collections.abc import Sequence
from dataclasses import replace

from judge.checkers.protocols import accepts_input
from judge.engine.jobs import Case, CaseOutcome, Job
from judge.engine.task import Task
from judge.fields.text import BrokenPromiseError, UnreadableOutputError, parse_input, parse_output
from judge.files.text import lossless
from judge.judging.judge import Judge, load_own
from judge.model.checker import OutsideProgram
from judge.model.errors import JudgeFaultError, Location, ProblemError
from judge.model.limits import GIB, MIB, Limits
from judge.model.problem import Problem
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

TOOL_LIMITS = Limits(cpu_ms=60_000, memory_bytes=2 * GIB, output_bytes=256 * MIB, processes=32)


def reference_job(judge: Judge, problem: Problem, ref: ProgramRef, cases: Sequence[Case] = ()) -> Job:
    """With room to spare: whether a reference keeps to the limits is for `judge check` to say."""
    program = load_own(ref)
    job = judge.job(problem, program, cases)
    limits = replace(
        problem.limits,
        cpu_ms=min(max(problem.limits.cpu_ms * 10, 20_000), max(problem.limits.cpu_ms * 4, 120_000)),
        memory_bytes=max(2 * problem.limits.memory_bytes, 2 * GIB),
        idle_ms=5000,
    )
    return Job(replace(job.code, sanitize=False), limits, job.rules, job.cases, True, rerun_borderline=False)


def tool_job(judge: Judge, ref: ProgramRef, cases: Sequence[Case] = ()) -> Job:
    return Job(judge.code(load_own(ref)), TOOL_LIMITS, None, tuple(cases), rerun_borderline=False)


def makes_answers(problem: Problem) -> bool:
    """In a dialogue or over several passes there is no one output: the referee works from the input."""
    return problem.checker.interactor is None and problem.checker.passes == 1


def outcomes_of(task: Task, ref: ProgramRef) -> list[CaseOutcome]:
    """Raises if the program could not be run at all."""
    if task.fault:
        raise JudgeFaultError(task.fault, Location(str(ref.path)))
    if not task.compiled:
        raise ProblemError(f"this program does not compile:\n{task.compiler_output}", Location(str(ref.path)))
    return task.outcomes


def excerpt(data: bytes, most_lines: int = 12) -> str:
    lines = lossless(data[:4000]).rstrip().split("\n")
    shown = [line if len(line) <= 100 else line[:100] + "..." for line in lines[:most_lines]]
    return "\n".join(shown + ["..."] * (len(lines) > most_lines or len(data) > 4000))


def reference_failed(
    ref: ProgramRef, message: str, stderr: bytes, data: bytes, name: str = ""
) -> ProblemError:
    details = [excerpt(stderr[-1000:], 40)] if stderr.strip() else []
    hint = "\n".join([*details, "The input:", excerpt(data)])
    return ProblemError(
        f"this reference fails on {name or 'a valid input'}: {message}", Location(str(ref.path)), hint
    )


def run_reference(judge: Judge, problem: Problem, inputs: Sequence[tuple[str, str]]) -> list[str]:
    """The digest of the main reference's output for each input, given by name and digest."""
    if not makes_answers(problem) or not inputs:
        return [judge.store.put(b"")] * len(inputs)
    if not problem.references:
        hint = "Add its answer file, or a reference in reference/."
        raise ProblemError(f"{inputs[0][0]} has no answer", Location(str(problem.root)), hint)
    ref = problem.references[0]
    job = replace(reference_job(judge, problem, ref, [Case(digest) for _, digest in inputs]), rules=None)
    (task,) = judge.run([job], f"Answering the tests of {problem.name}", len(inputs))
    outcomes = outcomes_of(task, ref)
    for (name, digest), outcome in zip(inputs, outcomes, strict=True):
        if outcome.verdict is not Verdict.AC:
            stderr, data = judge.store.get(outcome.stderr), judge.store.get(digest)
            raise reference_failed(ref, outcome.message, stderr, data, name)
    return [outcome.output for outcome in outcomes]


def broken_promise(problem: Problem, data: bytes, answer: bytes, source: str = "") -> str | None:
    """How the answer falls outside `output`, which makes the input invalid. An unreadable answer raises."""
    if not (problem.spec and problem.spec.output and makes_answers(problem)):
        return None
    try:
        # Reading a large input again costs more than the reference did.
        values = parse_input(problem.spec, data) if problem.spec.output_reads_input else {}
        parse_output(problem.spec, values, answer)
    except BrokenPromiseError as error:
        return error.message
    except UnreadableOutputError as error:
        hint = f"{error.hint}\nThe input:\n{excerpt(data)}\nThe answer:\n{excerpt(answer)}"
        where = Location(source or str(problem.references[0].path))
        raise ProblemError(f"the answer cannot be read: {error.message}", where, hint) from None
    return None


def objection(validator: OutsideProgram, exit_code: int | None, message: str, said: bytes) -> str | None:
    """What an input validator has against an input."""
    if accepts_input(validator.protocol, exit_code):
        return None
    reason = excerpt(said.strip()[-1000:]) or message or "exited with code 0"
    return f"{validator.program.path.name} rejects it: {reason}"
