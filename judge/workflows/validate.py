"""Whether files are valid inputs of a problem: `judge validate`, and the inputs that must be invalid."""

from collections.abc import Iterable
from pathlib import Path

from judge.files.text import natural_key
from judge.judging.oracle import Input, Oracle
from judge.judging.suite import read_test_file, settings_of
from judge.model.errors import Errors, InvalidInputError, Location, ProblemError, UsageError
from judge.model.problem import InvalidInput


def input_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for its .in files."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
        elif found := sorted(path.rglob("[!.]*.in"), key=lambda each: natural_key(str(each))):
            files += found
        else:
            raise UsageError("this folder has no .in files", Location(str(path)))
    return files


def validate_file(oracle: Oracle, path: Path) -> None:
    """Raises InvalidInputError."""
    problem = oracle.problem
    if problem.spec is None and not problem.validators:
        hint = 'Describe the input under "input" in problem.yaml, or list a validator.'
        raise UsageError("the problem says nothing about its inputs", Location(str(problem.root)), hint)
    one = Input(read_test_file(path, UsageError), name=str(path), path=str(path))
    for test in problem.tests:
        if test.input.resolve() == path.resolve():
            one.groups, one.validator_args = test.groups, test.validator_args
            one.settings = settings_of(oracle.judge, test)
    oracle.harness.check_test(problem, one.data, one.path, None, "")
    oracle.check([one], answer=bool(problem.references and problem.spec and problem.spec.output))
    if one.objection:
        raise InvalidInputError(one.objection, Location(str(path)))


def check_invalid_inputs(oracle: Oracle) -> None:
    """Raises ProblemError for each of the problem's invalid inputs that is accepted."""
    with Errors() as errors:
        for invalid in oracle.problem.invalid_inputs:
            with errors.noting():
                # With a note, a validator could not be run, and that one might have rejected it.
                if _is_accepted(oracle, invalid) and not oracle.notes:
                    hint = "Add the bound or the rule that it breaks, or remove it."
                    message = "this input must be invalid, but it is accepted"
                    raise ProblemError(message, Location(str(invalid.path)), hint)


def _is_accepted(oracle: Oracle, invalid: InvalidInput) -> bool:
    if invalid.data is not None:
        one = Input(invalid.data, validator_args=invalid.validator_args)
        oracle.check([one], answer=False)
        return not one.objection
    try:
        validate_file(oracle, invalid.path)
    except InvalidInputError:
        return False
    return True
