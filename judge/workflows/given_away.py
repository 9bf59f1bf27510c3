"""Making sure that the files which students get hold neither a solution nor a hidden test."""

from collections.abc import Mapping
from pathlib import Path

from judge.languages.homes import unit_testing_of
from judge.languages.language import bundled_languages
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem, Suite
from judge.problem.folder import programs_in

STARTER = "starter/"


def given_files(problem: Problem) -> dict[str, bytes]:
    """Returns the public unit tests, what is provided and the starter, by their names in a download."""
    exercise = problem.exercise
    tests = exercise.unit_tests.public if exercise.unit_tests else ()
    files = {file.name: file.data for file in (*tests, *exercise.provided)}
    return files | {STARTER + file.name: file.data for file in problem.starter}


def check_nothing_is_given_away(suite: Suite, files: Mapping[str, bytes]) -> None:
    """A provided folder, a starter file, or what a checker imports, may hold more than its author meant."""
    problem = suite.problem
    accepted = [each.program for each in problem.variants if each.program.path.parent.name == "accepted"]
    programs = [ref.path for ref in (*problem.references, *problem.generators, *accepted)]
    texts = {name: b"".join(data.split()) for name, data in files.items()}

    def holder_of(secret: bytes) -> str:
        secret = b"".join(secret.split())
        return next((name for name, text in texts.items() if secret and secret in text), "")

    for path in (*programs, problem.root / "generators.py"):
        # Part of a program, such as an interface, may be meant for students.
        parts = (
            [path] if path.is_file() else list(path.glob("main.*")) or programs_in(path, with_headers=True)
        )
        holders = [holder_of(part.read_bytes()) for part in parts if part.is_file()]
        if holders and all(holders):
            raise given_away(holders[0], parts[0])
    if unit_tests := problem.exercise.unit_tests:
        testing = unit_testing_of(bundled_languages()[unit_tests.language])
        for file in filter(testing.holds_tests, unit_tests.hidden):
            if holder := holder_of(file.data):
                raise given_away(holder, problem.root / file.name)
    if marked := [
        test.name for test in suite.tests if test.settings.unit_suite == "public" and not test.public
    ]:
        message = f"the test {marked[0]} is marked as hidden, but students would get its file"
        raise ProblemError(message, Location(str(problem.root)), 'Move it to a file under "hidden".')


def given_away(name: str, path: Path) -> ProblemError:
    hint = "Keep what students get, and what a checker imports, apart from it."
    return ProblemError(f'the public files would give this away, as "{name}"', Location(str(path)), hint)
