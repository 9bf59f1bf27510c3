"""A problem's tests: gathered, validated, answered and agreed on, before anyone is judged."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.jobs import Case
from judge.fields.block import violation
from judge.fields.text import parse_input, tidy
from judge.files.text import clean_test_data, read_limited
from judge.judging.judge import Judge, load_own
from judge.judging.own_programs import (
    broken_promise,
    excerpt,
    makes_answers,
    outcomes_of,
    reference_failed,
    reference_job,
    run_reference,
)
from judge.judging.sources import generated_inputs, generation_key, program_inputs
from judge.judging.time_limit import with_time_limit, with_working_reference
from judge.judging.validation import MAX_TEST_BYTES, objections
from judge.languages.language import language_named
from judge.model.codec import from_data
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem, StoredTest, Suite, Test
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict
from judge.store.keys import code_digest, key_of


@dataclass(frozen=True, slots=True)
class _Prepared:
    tests: tuple[Test, ...]
    notes: tuple[str, ...]


def prepare(judge: Judge, problem: Problem, seed: int | None = None, quick: bool = False) -> Suite:
    """Raises ProblemError if the problem is broken. Costs almost nothing the second time.

    With `quick`, tests that would first have to be generated are left out.
    """
    judge.hide(problem.root, *{variant.program.path.parent.parent for variant in problem.variants})
    for language in problem.allowances.keys() - {"*"}:
        language_named(language)
    problem = with_working_reference(judge, problem)
    stored = [_read(judge, test) for test in problem.tests]
    tools = [*problem.references, *problem.generators, *(each.program for each in problem.validators)]
    key = key_of(
        "suite",
        generation_key(judge, problem, seed),
        [(judge.code(load_own(ref)), ref.args) for ref in tools],
        [each.protocol for each in problem.validators],
        judge.rules(problem),
        stored,
        [dict(test.validator_args) for test in problem.tests],
        code_digest(),
    )
    known = judge.store.recall(key)
    if quick and not known and problem.spec:
        return Suite(problem, _stored_only(judge, problem, stored, []), problem.notes)
    prepared = from_data(_Prepared, known) if known else None
    if not (prepared and all(judge.store.has(t.input) and judge.store.has(t.answer) for t in prepared.tests)):
        prepared = _prepare(judge, problem, stored, seed)
        if not prepared.notes:  # something went unchecked, and may be checkable next time
            judge.store.remember(key, prepared)
    problem = with_time_limit(judge, problem, prepared.tests)
    return Suite(problem, prepared.tests, problem.notes + prepared.notes)


def cases_of(tests: Sequence[Test]) -> tuple[Case, ...]:
    return tuple(Case(test.input, test.answer, test.settings) for test in tests)


def _read(judge: Judge, test: StoredTest) -> Test:
    def clean(path: Path) -> bytes:
        return clean_test_data(read_limited(path, MAX_TEST_BYTES, ProblemError))

    data = clean(test.input)
    answer = judge.store.put(clean(test.answer)) if test.answer else ""
    return Test(test.name, judge.store.put(data), answer, len(data), test.sample, test.groups, test.settings)


def _stored_only(judge: Judge, problem: Problem, stored: list[Test], notes: list[str]) -> tuple[Test, ...]:
    tests = [
        _tidied(judge, problem, test, str(own.input)) for test, own in zip(stored, problem.tests, strict=True)
    ]
    _check_validators(judge, problem, tests, notes)
    _check_references(judge, problem, problem.references[:1], [test for test in tests if test.answer], notes)
    return tuple(_answered(judge, problem, tests))


def _answered(judge: Judge, problem: Problem, tests: list[Test]) -> list[Test]:
    answers = iter(
        run_reference(judge, problem, [(test.name, test.input) for test in tests if not test.answer])
    )
    return [replace(test, answer=test.answer or next(answers)) for test in tests]


def _prepare(judge: Judge, problem: Problem, stored: list[Test], seed: int | None) -> _Prepared:
    notes: list[str] = []
    # These first: a wrong reference should be named before it has answered a hundred tests.
    tests = list(_stored_only(judge, problem, stored, notes))
    seen = {test.input for test in tests}
    for test in program_inputs(judge, problem) + generated_inputs(judge, problem, seed):
        if test.input not in seen:
            seen.add(test.input)
            tests.append(
                test if test.name.startswith("generated/") else _tidied(judge, problem, test, test.name)
            )
    if not tests:
        raise ProblemError("the problem has no tests", Location(str(problem.root)), "Add some under tests/.")
    _check_validators(judge, problem, tests[len(stored) :], notes)
    tests = [_grouped(judge, problem, test) for test in _answered(judge, problem, tests)]
    answer_paths = {test.name: str(test.answer) for test in problem.tests if test.answer}
    for test in tests:
        data, answer = judge.store.get(test.input), judge.store.get(test.answer)
        if complaint := broken_promise(problem, data, answer, answer_paths.get(test.name, "")):
            raise _invalid(problem, test, complaint)
    for group in problem.groups:
        if group.spec and not any(group.name in test.groups for test in tests):
            raise ProblemError(f'no test fits the group "{group.name}"', Location(str(problem.root)))

    # The main reference made the other answers. Only a referee can still object to those.
    _check_references(
        judge, problem, problem.references[0 if judge.rules(problem).referees else 1 :], tests, notes
    )
    return _Prepared(tuple(tests), tuple(dict.fromkeys(notes)))


def _invalid(problem: Problem, test: Test, complaint: str) -> ProblemError:
    path = next((str(own.input) for own in problem.tests if own.name == test.name), test.name)
    return ProblemError(f"invalid test: {complaint}", Location(path))


def _check_validators(judge: Judge, problem: Problem, tests: list[Test], notes: list[str]) -> None:
    for test, complaint in zip(tests, objections(judge, problem, tests, notes), strict=True):
        if complaint:
            raise _invalid(problem, test, complaint)


def _tidied(judge: Judge, problem: Problem, test: Test, path: str) -> Test:
    """Checked against the spec, and without the stray spaces and blank lines that editors leave."""
    if problem.spec is None:
        return test
    data = judge.store.get(test.input)
    parse_input(problem.spec, data, path)
    data = tidy(problem.spec, data)
    return replace(test, input=judge.store.put(data), input_bytes=len(data))


def _grouped(judge: Judge, problem: Problem, test: Test) -> Test:
    specs = {group.name: group.spec for group in problem.groups if group.spec}
    if not (specs and problem.spec):
        return test
    values = parse_input(problem.spec, judge.store.get(test.input))
    fitting = (name for name, spec in specs.items() if violation(spec.input, values) is None)
    return replace(test, groups=tuple(dict.fromkeys((*test.groups, *fitting))))


def _check_references(
    judge: Judge, problem: Problem, refs: Sequence[ProgramRef], tests: Sequence[Test], notes: list[str]
) -> None:
    variants = {variant.program.path for variant in problem.variants}  # a package's are judged by `check`
    refs = tuple(ref for ref in refs if ref.path not in variants and tests)
    jobs = [reference_job(judge, problem, ref, cases_of(tests)) for ref in refs]
    tasks = judge.run(jobs, f"Comparing the references of {problem.name}", len(jobs) * len(tests))
    for ref, task in zip(refs, tasks, strict=True):
        if task.toolchain_missing:
            notes.append(f"The reference {ref.path.name} was not checked: {task.fault.splitlines()[0]}.")
            continue
        for test, outcome in zip(tests, outcomes_of(task, ref), strict=True):
            if outcome.verdict is Verdict.AC:
                continue
            data, said = judge.store.get(test.input), outcome.message or outcome.private_message
            if outcome.verdict is Verdict.JE:
                where = Location(str(problem.root))
                raise ProblemError(f"on {test.name}, {outcome.message}", where, outcome.private_message)
            if outcome.verdict is not Verdict.WA or not makes_answers(problem):
                raise reference_failed(ref, said, judge.store.get(outcome.stderr), data, test.name)
            written = any(each.name == test.name and each.answer for each in problem.tests)
            other = "the answer of" if written else f"{problem.references[0].path.name} on"
            message = f"this reference disagrees with {other} {test.name}: {said}"
            raise ProblemError(message, Location(str(ref.path)), f"The input:\n{excerpt(data)}")
