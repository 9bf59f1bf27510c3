"""A problem's unit tests, as a run on its reference lists them."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.engine.jobs import Case
from judge.judging.judge import Judge
from judge.judging.own_programs import excerpt, outcomes_of, reference_job
from judge.model.codec import from_data
from judge.model.errors import Errors, Location, ProblemError
from judge.model.exercise import ListedTest
from judge.model.problem import Problem, Settings, Test
from judge.model.program import ProgramRef
from judge.model.units import counted
from judge.model.verdict import Verdict

_MAX_NAMED = 3
_SAME_EACH_TIME = "A test must have the same name, parameters and result in every run."


@dataclass(frozen=True, slots=True)
class UnitTestList:
    tests: tuple[Test, ...] = ()
    files: tuple[str, ...] = ()  # of each test
    notes: tuple[str, ...] = ()


def list_unit_tests(judge: Judge, problem: Problem) -> UnitTestList:
    """Raises ProblemError unless every reference passes every one."""
    unit_tests = problem.exercise.unit_tests
    assert unit_tests
    found = {"public": list(unit_tests.listed)}
    if problem.references:
        found = _listed_by(judge, problem, problem.references[0])
    skipped = [test.name for tests in found.values() for test in tests if test.is_skipped]
    kept = [(suite, test) for suite, tests in found.items() for test in tests if not test.is_skipped]
    for suite, files in (("public", unit_tests.public_paths), ("hidden", unit_tests.hidden_paths)):
        if files and all(suite != own for own, _ in kept):
            hint = (
                'Write `disabled: run` under "unit_tests".'
                if skipped
                else "Check that the framework finds them."
            )
            raise ProblemError(f"no {suite} unit test ran", Location(str(problem.root / files[0])), hint)
    tests = [
        Test(
            name,
            judge.store.put(test.key.encode()),
            judge.store.put(b""),
            0,
            settings=Settings(unit_suite=suite),
            full_feedback=suite == "public" and not test.is_hidden,
            weight=1 if test.weight is None else test.weight,
        )
        for (suite, test), name in zip(kept, _names(kept), strict=True)
    ]
    if not any(test.weight for test in tests):
        raise ProblemError(
            "every unit test has the weight 0", Location(str(problem.root)), "Give some a weight."
        )
    for ref in problem.references:
        _check_reference(judge, problem, ref, tests)
    return UnitTestList(
        tuple(tests), tuple(test.file for _, test in kept), _notes([test for _, test in kept], skipped)
    )


def _listed_by(judge: Judge, problem: Problem, ref: ProgramRef) -> dict[str, list[ListedTest]]:
    job = reference_job(judge, problem, ref)
    cases = tuple(
        Case(judge.store.put(b""), settings=Settings(unit_suite=suite.name)) for suite in job.unit_suites
    )
    (task,) = judge.run(
        [replace(job, cases=cases, rules=None)], f"Listing the unit tests of {problem.name}", len(cases)
    )
    found, where = {}, Location(str(ref.path))
    with Errors() as errors:
        for suite, outcome in zip(job.unit_suites, outcomes_of(task, ref), strict=True):
            if outcome.judgement.verdict is not Verdict.AC:
                message = (
                    f"the {suite.name} unit tests do not run on this reference: {outcome.judgement.message}"
                )
                hint = excerpt(judge.store.get(outcome.stderr), 30)
                raise ProblemError(
                    message,
                    where,
                    f'{hint}\nThe tests see only the files under "unit_tests" and "provide".'.strip(),
                )
            found[suite.name] = [
                from_data(ListedTest, each) for each in json.loads(judge.store.get(outcome.output))
            ]
            for test in [test for test in found[suite.name] if test.failure][:_MAX_NAMED]:
                message = f"this reference fails the unit test {test.name}{test.parameters}"
                errors.add(ProblemError(message, where, excerpt(test.failure.encode(), 30)))
    return found


def _check_reference(judge: Judge, problem: Problem, ref: ProgramRef, tests: Sequence[Test]) -> None:
    """The main one runs again too: a test whose name or result changes from run to run would fail anyone."""
    cases = [Case(test.input, test.answer, test.settings) for test in tests]
    (task,) = judge.run([reference_job(judge, problem, ref, cases)])
    for test, outcome in zip(tests, outcomes_of(task, ref), strict=True):
        if outcome.judgement.verdict.failed:
            message = f"this reference fails the unit test {test.name}: {outcome.judgement.message}"
            raise ProblemError(
                message,
                Location(str(ref.path)),
                excerpt(judge.store.get(outcome.stderr), 30) or _SAME_EACH_TIME,
            )


def _names(tests: Sequence[tuple[str, ListedTest]]) -> list[str]:
    """A hidden test's parameters are its data, so its runs are numbered instead."""
    files_by_name: dict[str, set[str]] = {}
    for _, test in tests:
        files_by_name.setdefault(test.name, set()).add(test.file)
    runs, uses, names = Counter[str](), Counter[str](), []
    for suite, test in tests:
        name = f"{test.file}: {test.name}" if len(files_by_name[test.name]) > 1 else test.name
        runs[name] += 1
        if test.parameters:
            name += f"[{runs[name]}]" if suite == "hidden" or test.is_hidden else test.parameters[:100]
        uses[name] += 1
        names.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return names


def _notes(tests: Sequence[ListedTest], skipped: Sequence[str]) -> tuple[str, ...]:
    def some(names: Sequence[str]) -> str:
        return ", ".join(names[:_MAX_NAMED]) + (", ..." if len(names) > _MAX_NAMED else "")

    notes = []
    if skipped:
        notes.append(
            f"{counted(len(skipped), 'unit test')} skipped on the reference will not count: {some(skipped)}. "
            'To run those that are disabled, write `disabled: run` under "unit_tests".'
        )
    unweighted = [test.name for test in tests if test.weight is None]
    if 0 < len(unweighted) < len(tests):
        notes.append(f"Unit tests with no weight of their own have the weight 1: {some(unweighted)}.")
    return tuple(notes)
