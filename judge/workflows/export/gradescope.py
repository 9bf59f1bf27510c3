"""A Gradescope autograder. The zip carries this package, the problem, and its tests ready made."""

import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge.files.archives import list_folder
from judge.files.atomic import replacing
from judge.judging.judge import Judge
from judge.languages.language import language_named, user_file
from judge.languages.toolchain import MissingToolchainError
from judge.model.codec import to_json
from judge.model.errors import Location, ProblemError
from judge.model.limits import MIB, Limits
from judge.model.problem import Problem, Suite, Test
from judge.model.units import show_bytes
from judge.store.keys import PACKAGE, literal

_SCRIPTS = ("setup.sh", "run_autograder")
_DEFAULT_MEMORY_BYTES = 768 * MIB  # of a container, unless the teacher raises it
_JUDGE_MEMORY_BYTES = 64 * MIB
_INSTALLED = ("c", "cpp", "java", "python")  # by setup.sh


@dataclass(frozen=True, slots=True)
class Manifest:
    """private/suite.json. Beside it, data/ holds the tests' files by digest."""

    problem: str  # its folder under private/problems/
    limits: Limits
    tests: tuple[Test, ...]
    toolchains: tuple[tuple[str, str], ...] = ()  # each language's version on the teacher's machine
    constant_points: float = 0


def export(judge: Judge, problem: Problem, suite: Suite, out: Path) -> Path:
    """Writes the zip into the folder `out`. The same problem gives the same bytes."""
    path = out / f"{problem.name}-autograder.zip"
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in _files(judge, problem, suite):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def memory_notes(judge: Judge, suite: Suite) -> list[str]:
    stated = suite.problem.allowances
    allowances = [
        stated.get(name) or stated.get("*") or language_named(name, judge.config).allowance
        for name in _INSTALLED
    ]
    needed = suite.problem.limits.memory_bytes + max(each.extra_bytes for each in allowances)
    needed += _JUDGE_MEMORY_BYTES + sum(test.input_bytes for test in suite.tests)  # it holds the tests
    if needed <= _DEFAULT_MEMORY_BYTES:
        return []
    return [
        "Gradescope gives an autograder 768 MB of memory by default, "
        f"and this problem may need {show_bytes(needed)}. "
        "Raise it in the assignment's settings, or a program that keeps to the limit may get no grade."
    ]


def release_of(version: str) -> str:
    """What matters in a tool's version: 12 of GCC 12.2.0, 8 of Java 1.8.0, 3.11 of Python."""
    found = re.search(r"(?:Python|javac|\)) (?:1\.)?((?<=Python )\d+\.\d+|\d+)", version)
    return found[1] if found else ""


def _toolchains(judge: Judge) -> dict[str, str]:
    found = {}
    for name in _INSTALLED:
        with suppress(MissingToolchainError):
            found[name] = judge.worker.machine(language_named(name, judge.config)).toolchain
    return found


def _versions_script(toolchains: dict[str, str]) -> str:
    gcc = toolchains.get("cpp") or toolchains.get("c", "")
    return (
        "# The versions on the machine that made this export. setup.sh takes any where one is empty.\n"
        f"python_version={sys.version_info.major}.{sys.version_info.minor}\n"
        f"java_version={release_of(toolchains.get('java', ''))}\n"
        f"gcc_version={'' if 'clang' in gcc else release_of(gcc)}\n"
    )


def _files(judge: Judge, problem: Problem, suite: Suite) -> Iterator[tuple[str, bytes]]:
    toolchains = _toolchains(judge)
    yield "versions.sh", _versions_script(toolchains).encode()
    for name in _SCRIPTS:
        yield name, Path(__file__).with_name(name).read_bytes()
    for entry in list_folder(PACKAGE, follow_links=True):
        if not entry.name.startswith("bundled/"):
            yield f"judge/{entry.name}", entry.read()
    if user_file(judge.config).is_file():
        yield "languages.yaml", user_file(judge.config).read_bytes()
    for entry in list_folder(problem.root, follow_links=True, encodings=problem.encodings):
        if entry.refusal:
            raise ProblemError(
                f'"{entry.name}" {entry.refusal}, so it cannot be packed', Location(str(problem.root))
            )
        if not entry.name.endswith("-autograder.zip"):
            yield f"private/problems/{problem.name}/{entry.name}", entry.read()
    yield from ((f"private/include/{name}", data) for name, data in _headers(judge, problem).items())
    manifest = Manifest(
        problem.name, suite.problem.limits, suite.tests, tuple(toolchains.items()), suite.constant_points
    )
    yield "private/suite.json", to_json(manifest).encode()
    for digest in sorted({digest for test in suite.tests for digest in (test.input, test.answer)}):
        if literal(digest) is None:
            yield f"private/data/{digest}", judge.store.get(digest)


def _headers(judge: Judge, problem: Problem) -> dict[str, bytes]:
    """Such as testlib.h, which the problem's programs may take from outside its folder."""
    outside = filter(None, (*problem.checker.programs, problem.checker.interactor, *problem.validators))
    refs = [*problem.references, *problem.generators, *(each.program for each in outside)]
    for ref in refs:
        if ".." in ref.path.absolute().parts[len(problem.root.absolute().parts) :]:
            raise ProblemError(
                "this lies outside the problem's folder, so it cannot be packed", Location(str(ref.path))
            )
    files = (file for ref in refs for file in judge.load(ref).files)
    return {file.name: file.data for file in files if file.name.endswith((".h", ".hpp"))}
