"""The teacher's files that students may have: the starter, the public unit tests and what is provided."""

from dataclasses import dataclass

from judge.files.text import decode
from judge.model.limits import KIB
from judge.model.problem import Problem

_MAX_SHOWN_BYTES = 128 * KIB  # of all the files on a page together
_MAX_LISTED = 30
_STARTER = "starter/"


@dataclass(frozen=True, slots=True)
class ListedFile:
    name: str
    size_bytes: int
    text: str | None  # None: it is only in the download


def given_files(problem: Problem) -> dict[str, bytes]:
    """Returns each by its name in the download."""
    exercise = problem.exercise
    tests = exercise.unit_tests.public if exercise.unit_tests else ()
    files = {file.name: file.data for file in (*tests, *exercise.provided)}
    return files | {_STARTER + file.name: file.data for file in problem.starter}


def listed_files(problem: Problem) -> list[ListedFile]:
    """Returns the first few for the page. The editor has the starter's text already."""
    listed, room = [], _MAX_SHOWN_BYTES
    for name, data in list(given_files(problem).items())[:_MAX_LISTED]:
        text = None
        if len(data) <= room and b"\0" not in data and not name.startswith(_STARTER):
            text, room = decode(data, problem.encodings)[0], room - len(data)
        listed.append(ListedFile(name, len(data), text))
    return listed
