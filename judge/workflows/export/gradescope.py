"""A Gradescope autograder. The zip carries this package, the problem, and its tests ready made."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge.files.archives import list_folder
from judge.files.atomic import replacing
from judge.judging.judge import load_own
from judge.languages.language import user_file
from judge.model.codec import to_json
from judge.model.errors import Location, ProblemError
from judge.model.limits import Limits
from judge.model.problem import Problem, Suite, Test
from judge.store.keys import PACKAGE, literal
from judge.store.store import Store

_SCRIPTS = ("setup.sh", "run_autograder")


@dataclass(frozen=True, slots=True)
class Manifest:
    """private/suite.json. Beside it, data/ holds the tests' files by digest."""

    problem: str  # its folder under private/problems/
    limits: Limits
    tests: tuple[Test, ...]


def export(problem: Problem, suite: Suite, store: Store, out: Path) -> Path:
    """Writes the zip into the folder `out`. The same problem gives the same bytes."""
    path = out / f"{problem.name}-autograder.zip"
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in _files(problem, suite, store):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def _files(problem: Problem, suite: Suite, store: Store) -> Iterator[tuple[str, bytes]]:
    for name in _SCRIPTS:
        yield name, Path(__file__).with_name(name).read_bytes()
    for entry in list_folder(PACKAGE, follow_links=True):
        if not entry.name.startswith("bundled/"):
            yield f"judge/{entry.name}", entry.read()
    if user_file().is_file():
        yield "languages.yaml", user_file().read_bytes()
    for entry in list_folder(problem.root, follow_links=True):
        if entry.refusal:
            raise ProblemError(
                f'"{entry.name}" {entry.refusal}, so it cannot be packed', Location(str(problem.root))
            )
        if not entry.name.endswith("-autograder.zip"):
            yield f"private/problems/{problem.name}/{entry.name}", entry.read()
    yield from ((f"private/include/{name}", data) for name, data in _headers(problem).items())
    yield "private/suite.json", to_json(Manifest(problem.name, suite.problem.limits, suite.tests)).encode()
    for digest in sorted({digest for test in suite.tests for digest in (test.input, test.answer)}):
        if literal(digest) is None:
            yield f"private/data/{digest}", store.get(digest)


def _headers(problem: Problem) -> dict[str, bytes]:
    """Such as testlib.h, which the problem's programs may take from outside its folder."""
    outside = filter(None, (*problem.checker.programs, problem.checker.interactor, *problem.validators))
    refs = [*problem.references, *problem.generators, *(each.program for each in outside)]
    for ref in refs:
        if ".." in ref.path.absolute().parts[len(problem.root.absolute().parts) :]:
            raise ProblemError(
                "this lies outside the problem's folder, so it cannot be packed", Location(str(ref.path))
            )
    files = (file for ref in refs for file in load_own(ref).files)
    return {file.name: file.data for file in files if file.name.endswith((".h", ".hpp"))}
