"""A problem's tests: gathered, validated, answered and agreed on, before anyone is judged."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from judge.engine.jobs import Case
from judge.files.archives import list_folder
from judge.files.text import clean_if_text, clean_test_data, read_limited
from judge.harnesses import harness_of
from judge.judging.evidence import FULL_EVIDENCE_BYTES
from judge.judging.exercise import check_languages
from judge.judging.fingerprint import cached, generators_read_outside
from judge.judging.judge import Judge
from judge.judging.own_programs import (
    makes_answers,
    outcomes_of,
    reference_job,
    with_programs_read,
)
from judge.judging.time_limit import with_time_limit, with_working_reference
from judge.languages.language import language_named
from judge.model.errors import Errors, Location, ProblemError, UsageError
from judge.model.limits import MIB
from judge.model.problem import Problem, Settings, StoredTest, Suite, Test
from judge.model.program import ProgramRef
from judge.model.units import show_bytes
from judge.model.verdict import Verdict
from judge.store.keys import as_literal

if TYPE_CHECKING:
    from judge.judging.oracle import Input, Oracle

MAX_TEST_BYTES = 256 * MIB
_BATCH_BYTES = 64 * MIB  # of tests in memory at once


@dataclass(frozen=True, slots=True)
class _Checked:
    tests: tuple[Test, ...]
    notes: tuple[str, ...]


def prepare(judge: Judge, problem: Problem, seed: int | None = None, quick: bool = False) -> Suite:
    """Raises ProblemError if the problem is broken. Costs almost nothing the second time.

    With `quick`, tests that would first have to be generated are left out.
    """
    folders = {problem.root, *(variant.program.path.parent.parent for variant in problem.variants)}
    judge.hide(*folders)
    for language in problem.allowances.keys() - {"*"}:
        language_named(language, judge.config)
    check_languages(problem.exercise, judge.config)
    problem = with_programs_read(judge, with_working_reference(judge, problem))
    variants = {variant.program.path for variant in problem.variants}  # a package's are judged by `check`
    refs = [ref for ref in problem.references if ref.path not in variants]

    generated: Mapping[str, str] = {}
    if any(test.generation for test in problem.tests):
        from judge.judging.generations import generated_inputs

        generated = generated_inputs(judge, problem.tests)
    stored = [_read(judge, test, generated) for test in problem.tests]
    arguments = problem, refs, stored, problem.tests
    stored_only = partial(_checked, judge, *arguments) if quick and problem.spec else None
    rerun = generators_read_outside(judge, problem)
    checked = _Checked((), ())
    if problem.has_inputs or not problem.exercise.unit_tests:
        checked = cached(_all_tests, judge, *arguments, seed, rerun=rerun, otherwise=stored_only)
    if problem.exercise.unit_tests or any(group.patterns for group in problem.groups):
        checked = _with_unit_tests(judge, problem, checked)
    if problem.may_mark_by_kinds and any(test.name.startswith("generated/") for test in checked.tests):
        from judge.judging.kinds import with_kinds

        checked = replace(checked, tests=cached(with_kinds, judge, problem, checked.tests))
    problem = with_time_limit(judge, problem, checked.tests)
    notes = tuple(dict.fromkeys(problem.notes + checked.notes))
    digests = (digest for test in checked.tests for digest in test.digests)
    return Suite(problem, checked.tests, notes, None, hold=judge.store.hold(digests, folders))


def _with_unit_tests(judge: Judge, problem: Problem, checked: _Checked) -> _Checked:
    """Public unit tests come first, and hidden ones last. A test joins each group that names it."""
    from judge.judging.unit_tests import UnitTestList, list_unit_tests

    listed = cached(list_unit_tests, judge, problem) if problem.exercise.unit_tests else UnitTestList()
    files = dict(zip((test.name for test in listed.tests), listed.files, strict=True))
    places = {"public": 0, "": 1, "hidden": 2}
    tests = sorted((*listed.tests, *checked.tests), key=lambda test: places[test.settings.unit_suite])
    where = Location(str(problem.root / "problem.yaml"))
    for group in problem.groups:
        for pattern in group.patterns:
            named = [_is_named_by(pattern, test.name, files.get(test.name, "")) for test in tests]
            if not any(named):
                hint = f"The tests are named {', '.join(test.name for test in tests[:5])} and so on."
                raise ProblemError(f'in the group "{group.name}", no test is named "{pattern}"', where, hint)
            tests = [
                replace(test, groups=tuple(dict.fromkeys((*test.groups, group.name)))) if is_named else test
                for test, is_named in zip(tests, named, strict=True)
            ]
    if lost := [test.name for test in tests if problem.groups and test.is_unit_test and not test.groups]:
        hint = (
            'Name it under the "tests" of a group. One with `points: 0` may hold tests that must not count.'
        )
        raise ProblemError(f"the unit test {lost[0]} is in no group, so it would not count", where, hint)
    return _Checked(tuple(tests), checked.notes + listed.notes)


def _is_named_by(pattern: str, name: str, file: str) -> bool:
    """A unit test also answers to its file, its class, and its method's name alone."""
    bare = name.removeprefix(f"{file}: ").partition("[")[0]
    spellings = (name, bare, *bare.split("."), file) if file else (name, name.partition("/")[2])
    return pattern == name or any(fnmatchcase(each, pattern) for each in spellings)


def cases_of(tests: Sequence[Test]) -> tuple[Case, ...]:
    return tuple(Case(test.input, test.answer, test.settings) for test in tests)


def read_test_file(path: Path, error: type[UsageError] = ProblemError) -> bytes:
    return clean_test_data(read_limited(path, MAX_TEST_BYTES, error))


def read_test_input(test: StoredTest) -> bytes:
    return read_test_file(test.input) if test.has_input else b""


def settings_of(judge: Judge, test: StoredTest) -> Settings:
    """Returns the test's settings, with the files that it brings in the store."""
    if test.files is None:
        return test.settings
    files = []
    for entry in list_folder(test.files, follow_links=False):
        if entry.refusal or entry.size > MAX_TEST_BYTES:
            message = f'"{entry.name}" {entry.refusal or f"is larger than {show_bytes(MAX_TEST_BYTES)}"}'
            raise ProblemError(message, Location(str(test.files)))
        files.append((entry.name, judge.store.put(clean_if_text(entry.read()))))
    return replace(test.settings, files=tuple(files))


def _read(judge: Judge, test: StoredTest, generated: Mapping[str, str]) -> Test:
    data = judge.store.get(generated[test.name]) if test.generation else read_test_input(test)
    # It is never shown beyond this length. As a literal, it travels with the test into an autograder.
    shown = (
        as_literal(read_test_file(test.shown_answer)[: FULL_EVIDENCE_BYTES + 1]) if test.shown_answer else ""
    )
    return Test(
        name=test.name,
        input=judge.store.put(data),
        answer=judge.store.put(read_test_file(test.answer)) if test.answer else "",
        input_bytes=len(data),
        sample=test.sample,
        groups=test.groups,
        settings=settings_of(judge, test),
        description=test.description,
        shown_answer=shown,
        full_feedback=test.full_feedback,
    )


def _all_tests(
    judge: Judge,
    problem: Problem,
    refs: Sequence[ProgramRef],
    stored: Sequence[Test],
    files: Sequence[StoredTest],
    seed: int | None,
) -> _Checked:
    from judge.judging.broken_reference import naming_the_input
    from judge.judging.sources import made_inputs, start_builds

    start_builds(judge, problem, seed)
    # These first: a wrong reference should be named before it has answered a hundred tests.
    own = _checked(judge, problem, refs, stored, files)
    with naming_the_input(judge, problem):
        inputs = cached(made_inputs, judge, problem, seed, rerun=generators_read_outside(judge, problem))
        made = _checked(judge, problem, refs, inputs.tests, ())
    tests, seen = list(own.tests), {test.input for test in own.tests if not test.settings.has_own_arguments}
    for test in made.tests:
        if test.input not in seen:
            seen.add(test.input)
            tests.append(test)
    if not tests:
        raise ProblemError("the problem has no tests", Location(str(problem.root)), "Add some under tests/.")
    harness_of(problem).check_answers(problem, (judge.store.get(test.answer) for test in tests))
    for group in problem.groups:
        if group.spec and not any(group.name in test.groups for test in tests):
            raise ProblemError(f'no test fits the group "{group.name}"', Location(str(problem.root)))
    return _Checked(tuple(tests), own.notes + inputs.notes + made.notes)


def _checked(
    judge: Judge,
    problem: Problem,
    refs: Sequence[ProgramRef],
    tests: Sequence[Test],
    files: Sequence[StoredTest],
) -> _Checked:
    """The tests tidied, validated, answered and put in their groups. `refs` must agree with the answers."""
    from judge.judging.oracle import Oracle  # not at start-up: a cached suite needs none
    from judge.judging.reference_checks import AnsweredInput, check_under_sanitizers

    oracle, by_name = Oracle(judge, problem), {file.name: file for file in files}
    done: list[Test] = []
    with Errors() as errors:
        for batch in _batches(tests):
            try:
                done += _completed(oracle, batch, by_name)
            except UsageError:  # one at a time, to name every broken test. The runs so far are cached
                if not files:  # made-up tests share their fault
                    raise
                for test in batch:
                    with errors.noting(test.name):
                        done += _completed(oracle, [test], by_name)
        written = {test.name for test in tests if test.answer}
        for ref in refs:
            # The main reference made the other answers. Only a checker program can still object to those.
            made_them = ref == problem.references[0] and not (
                problem.checker.programs or problem.checker.interactor
            )
            broken = {error.part for error in errors.found.values()}
            own = [
                test for test in done if test.name not in broken and (test.name in written or not made_them)
            ]
            with errors.noting(str(ref.path)):
                oracle.notes += _check_reference(judge, problem, ref, own, written, errors)
        if not errors.found:
            # Where a package has all its answers, its solutions are not run here.
            is_run = bool(problem.references) and problem.references[0] in refs
            answered = [test for test in done if is_run or test.name not in written]
            inputs = [
                AnsweredInput(test.name, case, test.input_bytes)
                for test, case in zip(answered, cases_of(answered), strict=True)
            ]
            oracle.notes += check_under_sanitizers(judge, problem, inputs) if inputs else []
    return _Checked(tuple(done), tuple(oracle.notes))


def _completed(oracle: "Oracle", tests: Sequence[Test], files: Mapping[str, StoredTest]) -> list[Test]:
    problem, store, harness = oracle.problem, oracle.judge.store, harness_of(oracle.problem)
    inputs = [_as_input(oracle.judge, test, files.get(test.name)) for test in tests]
    for one in inputs:
        if one.path:
            harness.check_test(problem, one.data, one.path, one.answer, one.answer_path)
    oracle.check(inputs)
    done = []
    for test, one in zip(tests, inputs, strict=True):
        if one.objection or one.answer is None:
            raise ProblemError(f"invalid test: {one.objection}", Location(one.path or test.name))
        test = replace(test, input=store.put(one.data), input_bytes=len(one.data))
        done.append(replace(test, answer=store.put(one.answer), groups=oracle.groups(one)))
        one.values = None  # far larger than the text
    return done


def _batches(tests: Sequence[Test]) -> Iterator[list[Test]]:
    batch: list[Test] = []
    size = 0
    for test in tests:
        batch.append(test)
        size += test.input_bytes
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _as_input(judge: Judge, test: Test, file: StoredTest | None) -> "Input":
    from judge.judging.oracle import Input

    one = Input(judge.store.get(test.input), test.name, groups=test.groups, settings=test.settings)
    if file:
        one.path, one.validator_args = str(file.input), file.validator_args
    elif test.name.startswith("program/"):
        one.path = test.name
    if file and file.answer:
        one.answer, one.answer_path = judge.store.get(test.answer), str(file.answer)
    return one


def _check_reference(
    judge: Judge, problem: Problem, ref: ProgramRef, tests: Sequence[Test], written: set[str], errors: Errors
) -> list[str]:
    """Notes each stored answer that the main reference disputes, and raises for any other failure.

    Returns a note if it cannot be run here.
    """
    from judge.judging.reference_checks import ReferenceCheck

    if not tests:
        return []
    job = reference_job(judge, problem, ref, cases_of(tests))
    (task,) = judge.run([job], f"Comparing the references of {problem.name}", len(tests))
    if task.toolchain_missing:
        return [f"The reference {ref.path.name} was not checked: {task.fault.splitlines()[0]}."]
    outcomes = outcomes_of(task, ref)
    is_main = ref == problem.references[0]
    if is_main and any(outcome.judgement.verdict is Verdict.WA for outcome in outcomes):
        (task,) = judge.run([replace(job, fail_fast=False)])
        outcomes = outcomes_of(task, ref)
    for test, outcome in zip(tests, outcomes, strict=True):
        if outcome.judgement.verdict is Verdict.AC:
            continue
        stderr, data = judge.store.get(outcome.stderr), judge.store.get(test.input)
        is_written = test.name in written
        error = ReferenceCheck(problem, ref).error(outcome.judgement, stderr, data, test.name, is_written)
        assert error
        if not (
            is_main and is_written and outcome.judgement.verdict is Verdict.WA and makes_answers(problem)
        ):
            raise error
        errors.add(error, test.name)
    return []
