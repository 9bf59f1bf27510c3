"""Adding a found input to a problem's tests."""

import hashlib
from pathlib import Path

from judge.files.atomic import write_atomic
from judge.harnesses import harness_of
from judge.model.errors import Location, UsageError
from judge.model.problem import Problem, Suite
from judge.store.keys import PACKAGE, digest_of


def is_bundled(problem: Problem) -> bool:
    return problem.root.resolve().is_relative_to(PACKAGE)


def check_can_keep(problem: Problem) -> None:
    if is_bundled(problem):
        hint = "Copy the folder to problems/ in your own project."
        raise UsageError("tests cannot be added to a bundled problem", Location(str(problem.root)), hint)


def keep_input(problem: Problem, data: bytes, stem: str) -> Path:
    """Writes tests/STEM-HASH.in. The name follows from the content, so no other test is ever overwritten."""
    check_can_keep(problem)
    data = harness_of(problem).as_stored(data)
    path = problem.root / "tests" / f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.in"
    if not path.exists():
        write_atomic(path, data)
    return path


def keep_if_new(suite: Suite, data: bytes, stem: str) -> Path | None:
    digests = map(digest_of, (data, harness_of(suite.problem).as_stored(data)))
    if not {test.input for test in suite.tests}.isdisjoint(digests):
        return None
    return keep_input(suite.problem, data, stem)
