"""A Gradescope autograder. The zip carries this package, the problems, and their tests ready made."""

import re
import shlex
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from zoneinfo import ZoneInfo

from judge.files.archives import list_folder
from judge.files.output_folder import OutputFolder
from judge.judging.judge import Judge
from judge.languages.homes import names_of, unit_testing_of
from judge.languages.language import language_named, user_file
from judge.languages.toolchain import MissingToolchainError
from judge.model.classroom import Assignment
from judge.model.codec import to_json
from judge.model.errors import Location, ProblemError
from judge.model.limits import MIB, Limits
from judge.model.problem import Problem, Suite, Test
from judge.model.program import ProgramRef
from judge.model.units import show_bytes
from judge.problem.assignment import FILE_NAME, assignment_yaml
from judge.store.keys import PACKAGE, literal
from judge.workflows.grading.grade import ready_to_grade

_SCRIPTS = ("setup.sh", "run_autograder")
_DEFAULT_MEMORY_BYTES = 768 * MIB  # of a container, unless the teacher raises it
_JUDGE_MEMORY_BYTES = 64 * MIB
_INSTALLED = ("c", "cpp", "java", "python")  # by setup.sh


@dataclass(frozen=True, slots=True)
class PackedSuite:
    problem: str  # its folder under private/problems/
    limits: Limits
    tests: tuple[Test, ...]
    constant_points: float


@dataclass(frozen=True, slots=True)
class Manifest:
    """private/suite.json. Beside it, data/ holds the tests' files by digest; and any assignment.yaml."""

    suites: tuple[PackedSuite, ...]
    toolchains: tuple[tuple[str, str], ...] = ()  # each language's version on the teacher's machine
    trust: bool = False  # submissions may run where the container cannot isolate them


def zip_name(assignment: Assignment) -> str:
    return (
        f"{assignment.path.stem if assignment.path else assignment.problems[0].problem.name}-autograder.zip"
    )


def export(
    judge: Judge, assignment: Assignment, suites: Sequence[Suite], out: OutputFolder, trust: bool
) -> Path:
    """Writes the zip. The same problems give the same bytes."""
    suites = [ready_to_grade(judge, suite) for suite in suites]
    name = zip_name(assignment)
    with out.writing() as draft, draft.open(name) as file, zipfile.ZipFile(file, "w") as archive:
        for path, data in _files(judge, assignment, suites, trust):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (0o100755 if path in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return out.path / name


def notes(judge: Judge, assignment: Assignment, suites: Sequence[Suite]) -> list[str]:
    """What the teacher must set in Gradescope, or add to the zip."""
    found = list(dict.fromkeys(note for suite in suites for note in _memory_notes(judge, suite)))
    found += _language_notes(judge, [suite.problem for suite in suites])
    deadline = assignment.deadline
    due = f" Set it to {deadline.due:%Y-%m-%d %H:%M}." if deadline.due else ""
    if deadline.penalises:
        found.append(f"Late penalties count from the due date in Gradescope, with its extensions.{due}")
    elif due:
        found.append(f"The export cannot set the due date in Gradescope.{due}")
    return found


def _language_notes(judge: Judge, problems: Sequence[Problem]) -> list[str]:
    def names(ids: Iterable[str]) -> list[str]:
        return [language_named(each, judge.config).name for each in ids]

    needed = {name for problem in problems for name in problem.exercise.accepted}
    needed |= {judge.load(ref).language for problem in problems for ref in _programs(problem)}
    found = []
    for name in sorted({name for problem in problems for name in problem.exercise.libraries.system}):
        found.append(
            f'setup.sh does not install the library "{name}". Add it to debian_packages in versions.sh.'
        )
    installed = {*_INSTALLED, "script", *["javascript"] * ("nodejs" in _debian_packages(judge, problems))}
    for name in sorted(needed - installed):
        tool = language_named(name, judge.config).debian_tool
        remedy = f"Add {tool} to its list of tools." if tool else "Add commands that put its tools on PATH."
        found.append(f"setup.sh does not install {names([name])[0]}, which is allowed or used here. {remedy}")
    if not all(problem.exercise.accepted for problem in problems):
        found.append(
            f"Any language is accepted, but setup.sh installs only these: {', '.join(names(_INSTALLED))}. "
            'A program in another gets no grade. Name those that you take under "languages" in problem.yaml.'
        )
    return found


def _memory_notes(judge: Judge, suite: Suite) -> list[str]:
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
            found[name] = judge.engine.worker.machine(language_named(name, judge.config)).toolchain
    return found


def _own_needs(judge: Judge, assignment: Assignment) -> list[str]:
    """Returns the packages that the judge needs for this assignment, at the versions that it has here."""
    problems = [assigned.problem for assigned in assignment.problems]
    # The grammars say what each file of a C, C++ or Java program defines.
    needs = {"PyYAML", "chardet", "tree-sitter", "tree-sitter-c", "tree-sitter-cpp", "tree-sitter-java"}
    if any(problem.checker.comparison.extract for problem in problems):
        needs |= {"regex", "google-re2"}
    if any(
        problem.exercise.unit_tests and problem.exercise.unit_tests.language == "python"
        for problem in problems
    ):
        needs.add("pytest")
    for problem in problems:
        for name in (name for name, rule in problem.exercise.languages.items() if rule.forbid):
            imported = vars(names_of(language_named(name, judge.config)))
            needs |= {module.replace("_", "-") for module in imported if module.startswith("tree_sitter_")}
    if assignment.deadline.due and isinstance(assignment.deadline.due.tzinfo, ZoneInfo):
        needs.add("tzdata")
    return [f"{name}=={version(name)}" for name in sorted(needs)]


def _debian_packages(judge: Judge, problems: Sequence[Problem]) -> list[str]:
    """Returns the test frameworks, and Node.js where a student may write a function in JavaScript."""
    found = set()
    for exercise in (problem.exercise for problem in problems):
        if exercise.unit_tests:
            testing = unit_testing_of(language_named(exercise.unit_tests.language, judge.config))
            found.update(testing.debian_packages(exercise))
        if "javascript" in exercise.accepted:
            found.add("nodejs")
    return sorted(found)


def _versions_script(
    toolchains: dict[str, str], packages: tuple[str, ...], own_needs: list[str], debian_packages: list[str]
) -> str:
    from judge.languages.python.packages import pinned

    gcc = toolchains.get("cpp") or toolchains.get("c", "")
    return (
        "# The versions on the machine that made this export. setup.sh takes any where one is empty.\n"
        f"python_version={sys.version_info.major}.{sys.version_info.minor}\n"
        f"java_version={release_of(toolchains.get('java', ''))}\n"
        f"gcc_version={'' if 'clang' in gcc else release_of(gcc)}\n"
        f"packages=({shlex.join(pinned(packages))})\n"
        f"judge_packages=({shlex.join(own_needs)})\n"
        f"debian_packages=({shlex.join(debian_packages)})\n"
    )


def _files(
    judge: Judge, assignment: Assignment, suites: Sequence[Suite], trust: bool
) -> Iterator[tuple[str, bytes]]:
    toolchains = _toolchains(judge)
    packages = tuple(name for suite in suites for name in suite.problem.exercise.packages)
    problems = [assigned.problem for assigned in assignment.problems]
    needs = _own_needs(judge, assignment), _debian_packages(judge, problems)
    yield "versions.sh", _versions_script(toolchains, packages, *needs).encode()
    for name in _SCRIPTS:
        yield name, Path(__file__).with_name(name).read_bytes()
    for entry in list_folder(PACKAGE, follow_links=True):
        if not entry.name.startswith(("bundled/", "site/")):
            yield f"judge/{entry.name}", entry.read()
    if user_file(judge.config).is_file():
        yield "languages.yaml", user_file(judge.config).read_bytes()
    if assignment.path:
        yield f"private/{FILE_NAME}", assignment_yaml(assignment, "problems/").encode()
    for problem in problems:
        yield from _problem_files(problem)
    headers = {name: data for problem in problems for name, data in _headers(judge, problem).items()}
    yield from ((f"private/include/{name}", data) for name, data in headers.items())
    packed = tuple(
        PackedSuite(suite.problem.name, suite.problem.limits, suite.tests, suite.constant_points or 0)
        for suite in suites
    )
    yield "private/suite.json", to_json(Manifest(packed, tuple(toolchains.items()), trust)).encode()
    tests = [test for suite in suites for test in suite.tests]
    for digest in sorted({digest for test in tests for digest in test.digests}):
        if literal(digest) is None:
            yield f"private/data/{digest}", judge.store.get(digest)


def _problem_files(problem: Problem) -> Iterator[tuple[str, bytes]]:
    for entry in list_folder(problem.root, follow_links=True, encodings=problem.encodings):
        if entry.refusal:
            raise ProblemError(
                f'"{entry.name}" {entry.refusal}, so it cannot be packed', Location(str(problem.root))
            )
        if not entry.name.endswith("-autograder.zip"):
            yield f"private/problems/{problem.name}/{entry.name}", entry.read()


def _programs(problem: Problem) -> list[ProgramRef]:
    """Those of the teacher."""
    outside = filter(None, (*problem.checker.programs, problem.checker.interactor, *problem.validators))
    return [*problem.references, *problem.generators, *(each.program for each in outside)]


def _headers(judge: Judge, problem: Problem) -> dict[str, bytes]:
    """Such as testlib.h, which the problem's programs may take from outside its folder."""
    refs = _programs(problem)
    for ref in refs:
        if ".." in ref.path.absolute().parts[len(problem.root.absolute().parts) :]:
            raise ProblemError(
                "this lies outside the problem's folder, so it cannot be packed", Location(str(ref.path))
            )
    files = (file for ref in refs for file in judge.load(ref).files)
    return {file.name: file.data for file in files if file.name.endswith((".h", ".hpp"))}
