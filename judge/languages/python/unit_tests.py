"""Joining a Python program with pytest or unittest files. pytest runs both kinds."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages.drivers import Joined, JoinedTests, bundled_file, part_of
from judge.languages.language import Language
from judge.languages.python.packages import with_packages
from judge.model.exercise import Exercise
from judge.model.program import BuildRules, Program, SourceFile

_RUNNERS = Path(__file__).with_name("runners")
_TESTS = re.compile(rb"(?m)^\s*(async\s+)?def\s+test|^class\s+\w+\s*\(.*Test")
_IMPORT = re.compile(r"(?m)^\s*(?:from|import)\s+([\w.]+(?:\s*,\s*[\w.]+)*)")
_SKIP = re.compile(rb"(?m)^[ \t]*@(?:unittest\.|pytest\.mark\.)?skip\b(?:\(.*\))?[ \t]*$")
# With one of these, or a module that is named like the framework's, a student could change how tests run.
_SETTINGS = re.compile(
    r"conftest\.py|\.?pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|gj_planted_test\.py"
)
_FRAMEWORKS = {"pytest", "_pytest", "pluggy", "gradescope_utils"}
_GRADESCOPE = "gradescope_utils/autograder_utils"


def frameworks() -> dict[str, SourceFile]:
    return {"pytest": SourceFile("test_it.py", b"def test_it():\n    pass\n")}


def holds_tests(file: SourceFile) -> bool:
    return (
        file.name.endswith(".py") and not file.name.endswith("conftest.py") and bool(_TESTS.search(file.data))
    )


def alone(program: Program, language: Language, exercise: Exercise) -> Joined:
    return Joined(program)


def join(
    program: Program,
    tests: Sequence[SourceFile],
    helpers: Sequence[SourceFile],
    language: Language,
    exercise: Exercise,
) -> JoinedTests:
    assert exercise.unit_tests and language.warm
    expected = exercise.unit_tests.expected_files
    if exercise.unit_tests.run_disabled:
        tests = [replace(test, data=_SKIP.sub(b"", test.data)) for test in tests]
    teachers = [*helpers, *tests]
    if (
        any(b"gradescope_utils" in file.data for file in teachers)
        and "gradescope_utils" not in exercise.packages
    ):
        stand_in = _RUNNERS / "gradescope_decorators.py"
        teachers[:0] = [
            bundled_file(stand_in, f"{_GRADESCOPE}/{name}.py") for name in ("decorators", "files")
        ]
    names = _expected_names(program, expected)
    replaced = set(names.values())
    files = [
        replace(file, name=names.get(file.name, file.name))
        for file in program.files
        if file.name not in replaced
    ]
    imported = _imported_by(files)
    taken = {_top_name(file.name) for file in teachers} | _FRAMEWORKS | set(exercise.packages)
    # A module of the student's may have a standard one's name, if the program needs it and the tests do not.
    taken |= sys.stdlib_module_names - (imported - _imported_by(teachers) - {"unittest"})
    own = [
        file
        for file in files
        if file.name in expected
        or not (_top_name(file.name) in taken or _SETTINGS.fullmatch(PurePosixPath(file.name).name))
    ]
    handed_out = {file.name for file in (*exercise.provided, *exercise.unit_tests.public)}
    needed = _imported_by(own) - _FRAMEWORKS - {"unittest"}
    lost = [
        file.name
        for file in files
        if file not in own and file.name not in handed_out and _top_name(file.name) in needed
    ]
    plugins = " ".join(name for name in exercise.packages if name.startswith("pytest_"))
    env = (("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1"), ("GJ_PLUGINS", plugins))
    runner = part_of(
        language.id,
        [bundled_file(_RUNNERS / "pytest_runner.py")],
        BuildRules(env=env, install_hint="Reinstall gridjudge."),
    )
    # The runner says itself where a server is to fork: after it has imported pytest.
    language = replace(language, warm=replace(language.warm, words=(language.warm.instead_of,)))
    return JoinedTests(
        runner,
        with_packages(language, ("pytest", *exercise.packages)),
        tuple(test.name for test in tests),
        tuple({file.name: file for file in (*own, *teachers)}.values()),
        tuple((new, old) for old, new in names.items()),
        f"{lost[0]} was left out, since the tests need that name for something else" if lost else "",
    )


def _imported_by(files: Sequence[SourceFile]) -> set[str]:
    """Returns the words of their import statements, without any file's own name."""
    return {
        word
        for file in files
        for line in _IMPORT.findall(file.data.decode(errors="replace"))
        for word in re.findall(r"\w+", line)
        if file.name.endswith(".py") and f"{word}.py" != file.name
    }


def _top_name(name: str) -> str:
    """Returns the name by which the file, or its package, is imported."""
    return name.partition("/")[0].removesuffix(".py")


def _expected_names(program: Program, expected: Sequence[str]) -> dict[str, str]:
    """Returns the name under which the tests import each of the program's files, where that is another."""
    own = [file.name for file in program.sources]
    names: dict[str, str] = {}
    for wanted in (name for name in expected if name not in own):
        alike = [
            name for name in own if PurePosixPath(name).name.lower() == PurePosixPath(wanted).name.lower()
        ]
        names |= dict.fromkeys(alike[:1], wanted)
    modules = [name for name in expected if name.endswith(".py") and not name.endswith("__init__.py")]
    lacking = [name for name in modules if name not in (*own, *names.values())]
    # The file that was chosen may be a later version, sent beside the stub that has the expected name.
    if len(modules) == 1 and not _imported_by(program.sources) & {
        _top_name(modules[0]),
        _top_name(program.entry),
    }:
        lacking = modules
    if len(lacking) == 1 and program.entry in own and program.entry not in (*expected, *names):
        names = {old: new for old, new in names.items() if new != lacking[0]} | {program.entry: lacking[0]}
    return names


def debian_packages(exercise: Exercise) -> list[str]:
    return []
