"""Linking a C or C++ program with code of the judge's own, and with an exercise's libraries."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages.drivers import Joined, bundled_file, part_of
from judge.languages.source_text import included_names
from judge.model.exercise import Exercise
from judge.model.program import BuildRules, Program, SourceFile

RUNNERS = Path(__file__).with_name("runners")
_HINT = "Install GCC, for example with `apt install gcc`. `judge doctor` tries it."


def runner_part(source: str, *headers: str) -> Joined:
    """Returns the object file of one of the judge's C sources. It is built once for everyone."""
    files = [bundled_file(RUNNERS / name) for name in (source, *headers)]
    rules = BuildRules(("-c", "-w", "-fno-sanitize=all"), (object_name(source),), install_hint=_HINT)
    return part_of("c", files, rules)


def object_name(source: str) -> str:
    return f"{source.replace('/', '_')}.o"


def linked_with(joined: Joined, *parts: Joined, flags: Sequence[str] = ()) -> Joined:
    objects = (name for part in parts for name in part.rules.outputs)
    rules = replace(joined.rules, flags=(*joined.rules.flags, *objects, *flags))
    return replace(joined, parts=(*joined.parts, *parts), rules=rules)


def with_libraries(joined: Joined, program: Program, exercise: Exercise) -> Joined:
    if exercise.forbid_leaks:
        joined = linked_with(joined, runner_part("gj_leaks.c"), flags=["-Wl,--wrap=main"])
        names = "".join(f"/{PurePosixPath(file.name).name}:\n" for file in program.sources)
        joined = replace(joined, rules=replace(joined.rules, env=(("GJ_STUDENTS_FILES", names),)))
    if not exercise.libraries.system:
        return joined
    flags = [f"-l{name}" for name in exercise.libraries.system]
    # Were a library missing, no program would link. That must not be a student's compile error.
    hint = f"Install the development files of {', '.join(exercise.libraries.system)}."
    empty = SourceFile("libraries.c", b"int main(void) { return 0; }\n")
    check = part_of(program.language, [empty], BuildRules(tuple(flags), install_hint=hint))
    return linked_with(joined, check, flags=flags)


def with_weak_main(file: SourceFile) -> SourceFile:
    """The linker then prefers another `main`, and the compiler still sees this one."""
    return replace(file, data=file.data + b"\n\n#pragma weak main\n")


def is_included_by(source: SourceFile, other: SourceFile) -> bool:
    return PurePosixPath(source.name).name in included_names([other])


def with_includes(starts: Iterable[SourceFile], files: Sequence[SourceFile]) -> list[SourceFile]:
    """Returns the starts, and those of `files` that they may include, directly or not."""
    found = list(starts)
    for file in found:
        names = included_names([file])
        known = {each.name for each in found}
        found += [each for each in files if PurePosixPath(each.name).name in names and each.name not in known]
    return found
