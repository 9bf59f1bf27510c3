"""Joining a Java program with JUnit tests."""

import re
import zipfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath

from judge.languages.drivers import (
    Joined,
    JoinedTests,
    bundled_file,
    end_of_block,
    part_of,
    renamed,
    with_files,
    without_provided,
)
from judge.languages.java.class_path import class_path_flags, jars_part, with_jars
from judge.languages.java.driver import in_the_drivers_packages
from judge.languages.language import Language
from judge.languages.source_text import SourceText, text_of
from judge.model.exercise import Exercise, Libraries
from judge.model.program import BuildRules, Program, SourceFile

_RUNNERS = Path(__file__).with_name("runners")
_TESTS = re.compile(
    rb"@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestFactory|Theory)\b|\bextends\s+\w*Test(Case|Base)?\b"
)
_DISABLED = re.compile(rb"@(?:Disabled|Ignore)\b(?:[ \t]*\(.*\))?")
_LIBRARY_PACKAGE = re.compile(
    r"\bpackage\s+(gridjudge|junit|org\.(junit|opentest4j|hamcrest|assertj|mockito))\b"
)
# A class of the student's with such a name would be found before the framework's, which `import *` brings.
_FRAMEWORK_NAMES = """
    org Test Assert Assertions Assume Assumptions Before After BeforeEach AfterEach BeforeAll AfterAll
    BeforeClass AfterClass Mockito Matchers MatcherAssert
""".split()


@dataclass(frozen=True, slots=True)
class _Library:
    package: str  # which the tests import
    needed_class: str
    system_jars: str
    debian_package: str


_JUNIT_5 = _Library(
    "org.junit.jupiter",
    "org/junit/platform/launcher/Launcher.class",
    "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine"
    " junit-platform-launcher opentest4j apiguardian-api univocity-parsers",
    "junit5",
)
_JUNIT_4 = _Library("junit.", "org/junit/runner/JUnitCore.class", "junit4", "junit4")
_HAMCREST = _Library("org.hamcrest", "org/hamcrest/Matcher.class", "hamcrest", "libhamcrest-java")
_OTHERS = (
    _HAMCREST,
    _Library(
        "org.mockito",
        "org/mockito/Mockito.class",
        "mockito-core byte-buddy byte-buddy-agent objenesis",
        "libmockito-java",
    ),
    _Library("org.assertj", "org/assertj/core/api/Assertions.class", "assertj-core", "libassertj-core-java"),
)


def frameworks() -> dict[str, SourceFile]:
    text = "public class ItTest {{ @{}.Test public void it() {{}} }}\n"
    packages = {"JUnit 4": "org.junit", "JUnit 5": "org.junit.jupiter.api"}
    return {
        name: SourceFile("ItTest.java", text.format(package).encode()) for name, package in packages.items()
    }


def holds_tests(file: SourceFile) -> bool:
    return file.name.endswith(".java") and bool(_TESTS.search(file.data))


def alone(program: Program, language: Language, exercise: Exercise) -> Joined:
    program = with_files(without_provided(program, exercise), *exercise.provided)
    joined = Joined(program, rules=BuildRules(outputs=(".classes",)))
    libraries = _all_libraries(exercise)[0] if _uses_junit(program.files) else exercise.libraries
    return with_jars(joined, libraries) if libraries != Libraries() else joined


def _uses_junit(files: Sequence[SourceFile]) -> bool:
    """An IDE may leave such an import in a student's file."""
    return any(each.package.encode() in file.data for each in (_JUNIT_4, *_OTHERS) for file in files)


def _all_libraries(exercise: Exercise) -> tuple[Libraries, list[str]]:
    assert exercise.unit_tests
    return _libraries(
        exercise, (*exercise.unit_tests.public, *exercise.unit_tests.hidden, *exercise.provided)
    )


def debian_packages(exercise: Exercise) -> list[str]:
    """Returns those that the tests need, beside the teacher's own jars."""
    return _all_libraries(exercise)[1]


def _libraries(exercise: Exercise, files: Sequence[SourceFile]) -> tuple[Libraries, list[str]]:
    """Adds the system's jars for what the tests import and the teacher's jars lack."""

    def is_imported(library: _Library) -> bool:
        return any(library.package.encode() in file.data for file in files)

    needed = [_JUNIT_5] if is_imported(_JUNIT_5) else [_JUNIT_4, _HAMCREST]
    own = exercise.libraries
    classes = {name for jar in own.jars for name in _needed_classes_in(jar)}
    lacking = [
        each
        for each in dict.fromkeys((*needed, *filter(is_imported, _OTHERS)))
        if each.needed_class not in classes
    ]
    system = (*own.system, *(name for each in lacking for name in each.system_jars.split()))
    return replace(own, system=tuple(dict.fromkeys(system))), [each.debian_package for each in lacking]


@lru_cache(maxsize=32)
def _needed_classes_in(jar: SourceFile) -> frozenset[str]:
    with zipfile.ZipFile(BytesIO(jar.data)) as archive:
        return frozenset(archive.namelist()) & {each.needed_class for each in (_JUNIT_5, _JUNIT_4, *_OTHERS)}


def join(
    program: Program,
    tests: Sequence[SourceFile],
    helpers: Sequence[SourceFile],
    language: Language,
    exercise: Exercise,
) -> JoinedTests:
    assert exercise.unit_tests
    if exercise.unit_tests.run_disabled:
        tests = [replace(test, data=_DISABLED.sub(b"", test.data)) for test in tests]
    test_texts = [text_of(test, language) for test in tests]
    # Another file of tests is left out unless these use it: it may be one that does not compile.
    words = {word for text in test_texts for word in text.words}
    helpers = [file for file in helpers if not holds_tests(file) or PurePosixPath(file.name).stem in words]
    helper_texts = [text_of(file, language) for file in helpers if file.name.endswith(".java")]
    libraries, packages = _libraries(exercise, (*tests, *helpers))
    program = _students_part(
        program, [*test_texts, *helper_texts], exercise.unit_tests.expected_files, libraries, language
    )
    hint = f"Run `apt install {' '.join(packages)}`, or list the tests' jars under `libraries`."
    is_junit_5 = any(_JUNIT_5.package.encode() in file.data for file in (*tests, *helpers))
    main = "JUnit5Tests.java" if is_junit_5 else "JUnit4Tests.java"
    rules = BuildRules(class_path_flags(libraries), (".classes",), needed_to_run=True, install_hint=hint)
    runner = part_of(
        language.id, [bundled_file(_RUNNERS / name) for name in (main, "UnitTestReport.java")], rules
    )
    runner = replace(runner, parts=(jars_part(libraries, hint),))
    flags = [
        flag
        for flag in exercise.rule_for(language.id).flags
        if not flag.startswith(("-Werror", "-Xlint", "-Xdoclint"))
    ]
    joined = Joined(with_files(program, *helpers, *tests), main, parts=(runner,), flags=tuple(flags))
    targets = (name.lstrip(".") for text in test_texts for name in sorted(text.outline.exclusive))
    return JoinedTests(
        with_jars(joined, libraries, hint),
        language,
        tuple(name for name in targets if _is_concrete_test(name, test_texts)),
    )


def _is_concrete_test(name: str, texts: Sequence[SourceText]) -> bool:
    """A file of tests may also hold an abstract base, and helpers, on which JUnit 4 would fail."""
    simple = name.rpartition(".")[2]
    for text in texts:
        if found := re.search(rf"(abstract\s+(?:\w+\s+)*)?class\s+{re.escape(simple)}\b", text.code):
            own = text.code[found.start() : end_of_block(text.code, text.code.index("{", found.end()) + 1)]
            return not found[1] and bool(_TESTS.search(own.encode()))
    return False


def _students_part(
    program: Program,
    teachers: Sequence[SourceText],
    expected: Collection[str],
    libraries: Libraries,
    language: Language,
) -> Program:
    """Returns the program in the tests' package, with no class that could stand in for the teacher's."""
    taken = {*_FRAMEWORK_NAMES, *(name for text in teachers for name in text.outline.offered)}
    taken -= {PurePosixPath(name).stem for name in expected}
    sources = [text_of(file, language) for file in program.sources]
    sources = [source for source in sources if not _LIBRARY_PACKAGE.search(source.code)]
    for name in sorted(taken.intersection(name for source in sources for name in source.outline.offered)):
        sources = [_with_class_renamed(source, name) for source in sources]
    moved = in_the_drivers_packages(sources, teachers[0], teachers[1:], libraries)
    own = moved or [SourceFile(source.name, source.text.encode()) for source in sources]
    data = (
        file
        for file in program.files
        if file.name in program.data_names and not file.name.endswith((".class", ".properties"))
    )
    return replace(program, files=(*own, *data))


def _with_class_renamed(source: SourceText, name: str) -> SourceText:
    path = source.path.with_stem(f"{name}_") if source.path.stem == name else source.path
    return replace(source, name=str(path), path=path, text=renamed(source.text, name, f"{name}_"))
