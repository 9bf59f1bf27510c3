"""Whether inputs are valid: by the spec, the problem's validators, and the promises about the answer."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.engine.jobs import Case
from judge.fields.text import parse_input, tidy
from judge.files.text import clean_test_data, read_limited
from judge.judging.judge import Judge
from judge.judging.own_programs import broken_promise, objection, outcomes_of, run_reference, tool_job
from judge.model.checker import OutsideProgram
from judge.model.errors import InvalidInputError, Location, UsageError
from judge.model.limits import MIB
from judge.model.problem import Problem, Settings, Test

MAX_TEST_BYTES = 256 * MIB


def objections(judge: Judge, problem: Problem, tests: Sequence[Test], notes: list[str]) -> list[str | None]:
    """For each test, what the first of the problem's validator programs to reject it says."""
    by_test = {test.name: test.validator_args for test in problem.tests}

    def case(validator: OutsideProgram, test: Test) -> Case:
        own, ref = by_test.get(test.name, {}), validator.program
        return Case(test.input, "", Settings(program_args=ref.args + own.get(ref.path.stem, own.get("", ()))))

    validators = problem.validators
    jobs = [tool_job(judge, each.program, [case(each, test) for test in tests]) for each in validators]
    tasks = judge.run(jobs, "Validating inputs", len(jobs) * len(tests))
    found: list[str | None] = [None] * len(tests)
    for validator, task in zip(validators, tasks, strict=True):
        if task.toolchain_missing:
            notes.append(
                f"The validator {validator.program.path.name} was not run: {task.fault.splitlines()[0]}."
            )
            continue
        for index, outcome in enumerate(outcomes_of(task, validator.program)):
            said = judge.store.get(outcome.stderr) or judge.store.get(outcome.output)
            found[index] = found[index] or objection(validator, outcome.exit_code, outcome.message, said)
    return found


def validate_file(judge: Judge, problem: Problem, path: Path, notes: list[str]) -> None:
    """Raises InvalidInputError."""
    if problem.spec is None and not problem.validators:
        hint = 'Describe the input under "input" in problem.yaml, or list a validator.'
        raise UsageError("the problem says nothing about its inputs", Location(str(problem.root)), hint)
    data = clean_test_data(read_limited(path, MAX_TEST_BYTES))
    if problem.spec:
        parse_input(problem.spec, data, str(path))
        data = tidy(problem.spec, data)
    test = Test(str(path), judge.store.put(data), "", len(data))
    own = next((each for each in problem.tests if each.input.resolve() == path.resolve()), None)
    (complaint,) = objections(judge, problem, [replace(test, name=own.name) if own else test], notes)
    if not complaint and problem.references and problem.spec and problem.spec.output:
        (answer,) = run_reference(judge, problem, [(test.name, test.input)])
        complaint = broken_promise(problem, data, judge.store.get(answer))
    if complaint:
        raise InvalidInputError(complaint, Location(str(path)))
