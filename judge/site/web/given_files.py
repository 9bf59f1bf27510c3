"""The teacher's files that students may have, as a problem's page lists them."""

from dataclasses import dataclass

from judge.files.text import decode
from judge.model.limits import KIB
from judge.model.problem import Problem
from judge.workflows.given_away import STARTER, given_files

_MAX_SHOWN_BYTES = 128 * KIB  # of all the files on a page together
_MAX_LISTED = 30


@dataclass(frozen=True, slots=True)
class ListedFile:
    name: str
    size_bytes: int
    text: str | None  # None: it is only in the download


def listed_files(problem: Problem) -> list[ListedFile]:
    """Returns the first few for the page. The editor has the starter's text already."""
    listed, room = [], _MAX_SHOWN_BYTES
    for name, data in list(given_files(problem).items())[:_MAX_LISTED]:
        text = None
        if len(data) <= room and b"\0" not in data and not name.startswith(STARTER):
            text, room = decode(data, problem.encodings)[0], room - len(data)
        listed.append(ListedFile(name, len(data), text))
    return listed
