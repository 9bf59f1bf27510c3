"""Jars on a Java program's class path: the teacher's own, and the system's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from judge.languages.drivers import Joined, part_of
from judge.model.exercise import Libraries
from judge.model.program import BuildRules, SourceFile

SYSTEM_JARS = "/usr/share/java"
_EMPTY_CLASS = SourceFile("Libraries$.java", b"final class Libraries$ {}\n")


def system_jars(names: Sequence[str]) -> list[str]:
    return [f"{SYSTEM_JARS}/{name}.jar" for name in names]


def library_packages(libraries: Libraries) -> frozenset[str]:
    """Returns the packages in the jars. A system's jar that is missing is reported by the build."""
    system = (Path(path) for path in system_jars(libraries.system))
    return frozenset().union(*map(_packages_in, (*libraries.jars, *filter(Path.is_file, system))))


@lru_cache(maxsize=64)
def _packages_in(jar: SourceFile | Path) -> frozenset[str]:
    with ZipFile(jar if isinstance(jar, Path) else BytesIO(jar.data)) as archive:
        return frozenset(name.rpartition("/")[0].replace("/", ".") for name in archive.namelist())


def class_path_flags(libraries: Libraries) -> tuple[str, ...]:
    paths = [*(jar.name for jar in libraries.jars), *system_jars(libraries.system)]
    return ("-cp", ":".join(paths))


def jars_part(libraries: Libraries, hint: str = "") -> Joined:
    """Returns a build that holds the teacher's jars once for all students, and fails if one is missing."""
    hint = hint or f'Check "libraries" in problem.yaml. A name without .jar is looked for in {SYSTEM_JARS}.'
    outputs = (".classes", *(jar.name for jar in libraries.jars))
    rules = BuildRules(
        class_path_flags(libraries),
        outputs,
        needed_to_run=True,
        install_hint=hint,
        needs=tuple(system_jars(libraries.system)),
    )
    return part_of("java", [_EMPTY_CLASS, *libraries.jars], rules)


def with_jars(joined: Joined, libraries: Libraries, hint: str = "") -> Joined:
    """The jars come first, so that no class of a student's stands in for one of theirs."""
    own = (f"{{folder}}/{jar.name}" for jar in libraries.jars)
    launch = ("-cp", ":".join((*own, *system_jars(libraries.system), "{folder}/.classes", "{folder}")))
    rules = replace(joined.rules, flags=class_path_flags(libraries), launch=(*joined.rules.launch, *launch))
    return replace(joined, parts=(jars_part(libraries, hint), *joined.parts), rules=rules)
