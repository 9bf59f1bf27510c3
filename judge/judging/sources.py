"""Inputs that are not on disk: generated from the spec, or printed by the problem's generator programs."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from judge.engine.jobs import Case
from judge.files.text import clean_test_data
from judge.judging.judge import Judge
from judge.judging.oracle import Oracle
from judge.judging.own_programs import excerpt, makes_answers, outcomes_of, reference_job, tool_job
from judge.judging.reference_checks import EarlyChecks, sanitizer_check
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem, Settings, Test
from judge.model.verdict import Verdict

if TYPE_CHECKING:
    from judge.generate.recipe import Generated


@dataclass(frozen=True, slots=True)
class MadeInputs:
    tests: tuple[Test, ...]  # without answers yet
    notes: tuple[str, ...]


def start_builds(judge: Judge, problem: Problem, seed: int | None) -> None:
    """Starts together the builds of the reference that generating would otherwise wait for in turn."""
    if not (problem.generates and problem.references):
        return
    from judge.generate.suite import is_locked

    judge.submit(reference_job(judge, problem, problem.references[0]))
    if check := sanitizer_check(judge, problem):
        judge.submit(check.job(judge))
    if not is_locked(problem, seed):
        Oracle(judge, problem).start_builds()


def generate(
    judge: Judge, problem: Problem, seed: int | None, note: Callable[[str], None], ignore_lock: bool = False
) -> list["Generated"]:
    """`note` hears what the tests lack."""
    from judge.generate.suite import Listener, generate_tests, is_locked
    from judge.judging.reference_mutants import ReferenceMutants

    label = f"Generating the tests of {problem.name}"
    judge.progress(label, 0, 0)
    oracle = Oracle(judge, problem)
    if is_locked(problem, seed) and not ignore_lock:
        return generate_tests(problem, oracle.answers)
    with oracle.choosing_tests(), EarlyChecks(judge, problem) as checks:

        def progress(stage: str, built: int) -> None:
            judge.progress(f"{label}: {stage}", built, 0)
            checks.poll()

        listener, mutants = Listener(progress, note, checks.add), ReferenceMutants.of(judge, problem)
        cores = judge.engine.local_slots
        return generate_tests(problem, oracle.answers, seed, ignore_lock, listener, mutants, cores)


def made_inputs(judge: Judge, problem: Problem, seed: int | None) -> MadeInputs:
    """None are generated unless something can answer them."""
    from judge.generate.recipe import Recipe

    tests, notes = _program_inputs(judge, problem), list[str]()
    if problem.generates and (problem.references or not makes_answers(problem)):
        for one in generate(judge, problem, seed, notes.append):
            from_spec = isinstance(one.source, Recipe)
            tests.append(Test(one.name, judge.store.put(one.data), "", len(one.data), from_spec=from_spec))
    return MadeInputs(tuple(tests), tuple(notes))


def _program_inputs(judge: Judge, problem: Problem) -> list[Test]:
    """What the generator programs print. Each runs twice, since grades must not depend on chance."""
    refs = problem.generators
    nothing = judge.store.put(b"")
    jobs = [
        tool_job(judge, ref, [Case(nothing, settings=Settings(program_args=ref.args))] * 2) for ref in refs
    ]
    tests: dict[str, Test] = {}
    for ref, task in zip(refs, judge.run(jobs, "Running generators", 2 * len(jobs), rerun=True), strict=True):
        first, second = outcomes_of(task, ref)
        where, called = Location(str(ref.path)), " ".join((ref.path.stem, *ref.args))
        if failed := next(
            (each for each in (first, second) if each.judgement.verdict is not Verdict.AC), None
        ):
            stderr = excerpt(judge.store.get(failed.stderr))
            raise ProblemError(f'the generator "{called}" fails: {failed.judgement.message}', where, stderr)
        if first.output != second.output:
            hint = "Seed its random numbers from its arguments."
            raise ProblemError(f'the generator "{called}" prints something else each time', where, hint)
        data = clean_test_data(judge.store.get(first.output))
        test = Test(
            "program/" + re.sub(r"[^A-Za-z0-9_.]+", "-", called)[:80], judge.store.put(data), "", len(data)
        )
        test = replace(test, name=f"{test.name}-{len(tests) + 1}") if test.name in tests else test
        tests[test.name] = test
    return list(tests.values())
