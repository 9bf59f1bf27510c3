"""Joining a C or C++ program with tests of Catch2 or GoogleTest.

Each source is a build of its own, and is known by what it includes. So the framework is compiled once, its
header is precompiled once, and a test file that includes only provided headers is compiled once.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from judge.languages.c.linking import (
    RUNNERS,
    is_included_by,
    linked_with,
    object_name,
    with_includes,
    with_libraries,
    with_weak_main,
)
from judge.languages.drivers import Joined, JoinedTests, bundled_file, part_of, without_provided
from judge.languages.language import Language, bundled_languages
from judge.languages.programs import compiled_names
from judge.languages.source_text import INCLUDE, included_names, text_of
from judge.model.exercise import Exercise
from judge.model.program import BuildRules, Program, SourceFile

_HEADER = "gj_framework.hpp"
_TESTS = re.compile(rb"(?m)^\s*(TEST(_F|_P|_CASE\w*)?|TYPED_TEST|TEMPLATE_\w*TEST_CASE\w*|SCENARIO)\s*\(")
_FRAMEWORK_HEADER = re.compile(r"(.*/)?(catch\.hpp|catch_amalgamated\.hpp|gtest\.h|gmock\.h)|catch2/.*")
_CATCH_SETTING = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+CATCH_CONFIG_(?!MAIN|RUNNER)\w+.*")
_CATCH_HINT = 'Install Catch2, as with `apt install catch2`, or list its header under "provide".'
_GTEST_HINT = "Install GoogleTest, as with `apt install libgtest-dev libgmock-dev`."
# Arguments with which each assertion must fail. One is planted for each that a file uses.
_FAILING = {
    "(REQUIRE|CHECK|(EXPECT|ASSERT)_TRUE)": "false",
    "(REQUIRE|CHECK|EXPECT|ASSERT)_FALSE": "true",
    "(REQUIRE|CHECK)_THROWS|(EXPECT|ASSERT)_ANY_THROW": "(void)0",
    "(REQUIRE|CHECK)_THROWS_AS|(EXPECT|ASSERT)_THROW": "(void)0, int",
    "(EXPECT|ASSERT)_(EQ|GT|GE|FLOAT_EQ|DOUBLE_EQ)": "0, 1",
    "(EXPECT|ASSERT)_(NE|LT)": "0, 0",
    "(EXPECT|ASSERT)_LE": "1, 0",
    "(EXPECT|ASSERT)_NEAR": "0, 1, 0",
    "(EXPECT|ASSERT)_STREQ": '"", "a"',
    "(EXPECT|ASSERT)_THAT": "0, ::testing::Eq(1)",
}


@dataclass(frozen=True, slots=True)
class _Framework:
    header: Joined  # precompiled
    objects: tuple[Joined, ...]
    libraries: tuple[str, ...]
    planted_test: str  # its heading, with a place for a number
    debian_packages: tuple[str, ...]


def frameworks() -> dict[str, SourceFile]:
    return {
        "Catch2": SourceFile("test.cpp", b'#include "catch.hpp"\nTEST_CASE("it") { REQUIRE(true); }\n'),
        "GoogleTest": SourceFile(
            "test.cpp", b"#include <gtest/gtest.h>\nTEST(It, Passes) { EXPECT_TRUE(true); }\n"
        ),
    }


def _cpp() -> Language:
    return bundled_languages()["cpp"]


def holds_tests(file: SourceFile) -> bool:
    return (
        file.name.endswith(_cpp().extensions)
        and not _is_the_frameworks(file)
        and bool(_TESTS.search(file.data))
    )


def _is_the_frameworks(file: SourceFile) -> bool:
    return PurePosixPath(file.name).name in ("catch.hpp", "catch_amalgamated.hpp", "catch_amalgamated.cpp")


def debian_packages(exercise: Exercise) -> list[str]:
    return list(_framework(exercise).debian_packages)


def _teachers_flags(exercise: Exercise) -> list[str]:
    """A course's warnings are for its students. Its standard and its macros must hold everywhere."""
    return [flag for flag in exercise.rule_for("cpp").flags if flag.startswith(("-std", "-D", "-U"))]


def _framework(exercise: Exercise) -> _Framework:
    assert exercise.unit_tests
    files = (*exercise.provided, *exercise.unit_tests.public, *exercise.unit_tests.hidden)
    own = [SourceFile(PurePosixPath(file.name).name, file.data) for file in files if _is_the_frameworks(file)]
    text = b"\n".join(file.data for file in files if not _is_the_frameworks(file))
    included = " ".join(INCLUDE.findall(text.decode(errors="replace")))
    if "gtest.h" in included or "gmock.h" in included:
        return _googletest(included, _teachers_flags(exercise))
    return _catch2(text, included, own, _teachers_flags(exercise))


def _googletest(included: str, flags: Sequence[str]) -> _Framework:
    has_mocks = "gmock.h" in included
    names = ("gmock", "gtest") if has_mocks else ("gtest",)
    lines = [f"#include <{name}/{name}.h>" for name in names]
    lines += ["#define GJ_USES_GMOCK"] if has_mocks else []
    return _Framework(
        *_header_and_objects(lines, "gj_gtest.cpp", (), flags, _GTEST_HINT),
        libraries=tuple(f"-l{name}" for name in names),
        planted_test="TEST(GjPlantedDeathTest, N{})",  # GoogleTest runs a suite with such a name first
        debian_packages=tuple(f"lib{name}-dev" for name in names),
    )


def _catch2(text: bytes, included: str, own: Sequence[SourceFile], flags: Sequence[str]) -> _Framework:
    """`own` is the teacher's copy of the framework, if there is one."""
    lines = [line.decode(errors="replace") for line in _CATCH_SETTING.findall(text)]
    header = next((file.name for file in own if file.name.endswith(".hpp")), "")
    is_systems_version_3 = not header and "catch2/" in included.replace("catch2/catch.hpp", "")
    if header:
        lines.append(f'#include "{header}"')
    else:
        lines.append(
            "#include <catch2/catch_all.hpp>" if is_systems_version_3 else "#include <catch2/catch.hpp>"
        )
    return _Framework(
        *_header_and_objects(lines, "gj_catch2.cpp", own, flags, _CATCH_HINT),
        libraries=("-lCatch2",) if is_systems_version_3 else (),
        planted_test='TEST_CASE("GjPlanted {}", "[gj-planted]")',
        debian_packages=() if header else ("catch2",),
    )


def _header_and_objects(
    header_lines: Sequence[str], main: str, own: Sequence[SourceFile], flags: Sequence[str], hint: str
) -> tuple[Joined, tuple[Joined, ...]]:
    headers = [SourceFile(_HEADER, "\n".join([*header_lines, ""]).encode())]
    headers += [file for file in own if file.name.endswith(".hpp")]
    outputs = (f"{_HEADER}.gch", *(file.name for file in headers))
    precompiled = part_of(
        "cpp", headers, BuildRules(("-O0", "-w", "-c", _HEADER), outputs, install_hint=hint), flags
    )
    objects = []
    for source in (bundled_file(RUNNERS / main), *(file for file in own if file.name.endswith(".cpp"))):
        rules = BuildRules(
            ("-O0", "-g0", "-w", "-c", "-fno-sanitize=all"), (object_name(source.name),), install_hint=hint
        )
        objects.append(
            part_of("cpp", [source, *headers, bundled_file(RUNNERS / "gj_unit_tests.hpp")], rules, flags)
        )
    return precompiled, tuple(objects)


def _students_files(program: Program, exercise: Exercise) -> list[SourceFile]:
    """Returns its sources, and a file that includes its own under the name that the tests expect."""
    assert exercise.unit_tests
    cpp = _cpp()
    files = [
        file
        for file in program.sources
        if not _FRAMEWORK_HEADER.fullmatch(file.name) and not file.name.startswith("gj_")
    ]
    teachers = (*exercise.unit_tests.public, *exercise.unit_tests.hidden)
    files = [file for file in files if not _is_only_a_main_program(file, files, teachers)] or files
    files = [with_weak_main(file) if text_of(file, cpp).has_main else file for file in files]
    known = {PurePosixPath(file.name).name for file in (*files, *exercise.provided)}
    expected = {PurePosixPath(name).name for name in exercise.unit_tests.expected_files}
    lacking = (included_names(teachers) & expected) - known
    headers = [file.name for file in files if file.name.endswith(cpp.headers)]
    stand_in = (
        headers[0]
        if len(headers) == 1 and all(name.endswith(cpp.headers) for name in lacking)
        else program.entry
    )
    return files + [SourceFile(name, f'#include "{stand_in}"\n'.encode()) for name in sorted(lacking)[:1]]


def _is_only_a_main_program(
    file: SourceFile, own: Sequence[SourceFile], teachers: Sequence[SourceFile]
) -> bool:
    """Linking it would define a second time whatever the student's headers define."""
    text = text_of(file, _cpp())
    others = [other for other in (*own, *teachers) if other is not file]
    if not text.has_main or text.outline.variables or any(is_included_by(file, other) for other in others):
        return False
    names = {name.rpartition("::")[2] for name in text.outline.declared} - {"main"}
    has_header = any(is_included_by(other, file) for other in own)
    return has_header and all(names.isdisjoint(text_of(other, _cpp()).words) for other in others)


def _object(language: str, source: SourceFile, files: Sequence[SourceFile], *flags: str) -> Joined:
    rules = BuildRules(("-c", *flags), (object_name(source.name),))
    return replace(part_of(language, with_includes([source], files), rules), flags=None)


def _students_objects(program: Program, files: Sequence[SourceFile], exercise: Exercise) -> list[Joined]:
    """A source that nothing seems to use is left for the last step, which can do without it."""
    own = {file.name for file in program.sources} - program.spare_names
    names = (
        compiled_names(files, _cpp()) if any(not file.name.endswith(_cpp().headers) for file in files) else []
    )
    headers = [file for file in files if file.name.endswith(_cpp().headers)]
    # The same in every build of this program, so that each source is compiled once.
    available = {
        file.name: file
        for file in (*(file for file in files if file.name in own), *headers, *exercise.provided)
    }
    return [
        _object(program.language, file, list(available.values()))
        for file in files
        if file.name in own
        and file.name in names
        and not any(is_included_by(file, header) for header in headers)
    ]


def alone(program: Program, language: Language, exercise: Exercise) -> Joined:
    assert exercise.unit_tests
    program = without_provided(program, exercise)
    files = _students_files(program, exercise)
    parts = _students_objects(program, files, exercise)
    if not parts and not exercise.unit_tests.public:  # nothing else would show the errors in its headers
        source = SourceFile("gj_headers.cpp", f'#include "{program.entry}"\n'.encode())
        parts = [_with_framework(source, [*files, *exercise.provided], _framework(exercise), exercise)]
    return Joined(replace(program, files=()), parts=tuple(parts))


def _with_framework(
    source: SourceFile, files: Sequence[SourceFile], framework: _Framework, exercise: Exercise
) -> Joined:
    built = _object("cpp", source, files, "-O0", "-w", "-include", _HEADER)
    return replace(built, parts=(framework.header,), flags=tuple(_teachers_flags(exercise)))


def join(
    program: Program,
    tests: Sequence[SourceFile],
    helpers: Sequence[SourceFile],
    language: Language,
    exercise: Exercise,
) -> JoinedTests:
    assert exercise.unit_tests
    framework, cpp = _framework(exercise), _cpp()
    suffixes = (*cpp.extensions, *cpp.headers, *cpp.also_compiles)
    data = [file for file in helpers if not file.name.endswith(suffixes)]
    data += [file for file in program.files if file.name in program.data_names]
    helpers = [
        file
        for file in helpers
        if file.name.endswith(suffixes) and not (holds_tests(file) or _is_the_frameworks(file))
    ]
    tests = [
        _with_planted_tests(test, number, framework, exercise.unit_tests.run_disabled)
        for number, test in enumerate(tests)
    ]
    taken = {file.name for file in (*tests, *helpers)}
    hidden_names = {file.name for file in exercise.unit_tests.hidden}
    own = [file for file in _students_files(program, exercise) if file.name not in taken]
    teachers = [_ready_to_build(file, [*helpers, *own]) for file in (*tests, *helpers)]
    files = [*teachers, *own]
    compiled = compiled_names(files, cpp)
    parts = _students_objects(program, files, exercise)
    for file in (each for each in teachers if each.name in compiled):
        if file.name.endswith(".c"):
            parts.append(_object(program.language, file, files))
        else:
            parts.append(_with_framework(file, files, framework, exercise))
    spare = with_includes(
        [file for file in own if file.name in program.spare_names and file.name in compiled], files
    )
    last = replace(program, language="cpp", files=(*spare, *data), entry=tests[0].name)
    joined = linked_with(
        Joined(last, flags=tuple(_teachers_flags(exercise))),
        *parts,
        *framework.objects,
        flags=framework.libraries,
    )
    doubt = _doubt_about_names(own, [file for file in (*tests, *helpers) if file.name in hidden_names])
    return JoinedTests(with_libraries(joined, program, exercise), language, doubt=doubt)


def _doubt_about_names(own: Sequence[SourceFile], hidden: Sequence[SourceFile]) -> str:
    """A student cannot know which names a hidden file takes."""

    def defined_in(files: Sequence[SourceFile]) -> set[str]:
        return {name for file in files for name in text_of(file, _cpp()).outline.offered}

    shared = (defined_in(own) & defined_in(hidden)) - {"main"}
    return f'the program defines "{min(shared)}", and so do the tests' if shared else ""


def _ready_to_build(file: SourceFile, others: Sequence[SourceFile]) -> SourceFile:
    """The framework's header is already there, and the other files are found by their names alone."""
    by_name = {PurePosixPath(other.name).name: other.name for other in others[::-1]}

    def found(line: re.Match[str]) -> str:
        if _FRAMEWORK_HEADER.fullmatch(line[1]):
            return ""
        name = by_name.get(PurePosixPath(line[1]).name)
        return f'#include "{name}"' if name and line[0].endswith('"') else line[0]

    changed = replace(file, data=INCLUDE.sub(found, file.data.decode(errors="replace")).encode())
    return with_weak_main(changed) if text_of(changed, _cpp()).has_main else changed


def _with_planted_tests(
    test: SourceFile, number: int, framework: _Framework, run_disabled: bool
) -> SourceFile:
    """They come last, after whatever a student's header may have done to the framework's macros."""
    words = sorted(text_of(test, _cpp()).words)
    assertions = [
        f"{word}({arguments});"
        for pattern, arguments in _FAILING.items()
        for word in words
        if re.fullmatch(pattern, word)
    ]
    planted = "".join(
        f"\n{framework.planted_test.format(f'{number}_{place}')} {{ {each} }}"
        for place, each in enumerate(assertions)
    )
    data = test.data.replace(b"DISABLED_", b"") if run_disabled else test.data
    return replace(test, data=data + f"\n{planted}\n".encode())
