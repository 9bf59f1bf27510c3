"""A Polygon package's checker, interactor, validators, generators and graders."""

import re
from pathlib import Path

from judge.files.xml import Element
from judge.formats.packages.programs import usable_program
from judge.formats.polygon.package import Package
from judge.languages.language import language_named
from judge.model.checker import Checker, OutsideProgram, Protocol
from judge.model.errors import ProblemError
from judge.model.exercise import Exercise
from judge.model.program import ProgramRef, SourceFile

_PYTHON_2 = ("python.2", "python.pypy2")
_GRADER_LANGUAGES = ("c", "cpp", "java", "python")


def source_of(package: Package, owner: Element, role: str) -> ProgramRef | None:
    """None, with a note, for a program that cannot run here."""
    source = owner.one("source")
    kind = source.get("type")
    language = "python2" if kind in _PYTHON_2 else "pypy" if "pypy" in kind else ""
    return usable_program(package, package.file(source["path"]), role, language)


def needed_source(package: Package, owner: Element, role: str) -> ProgramRef:
    if program := source_of(package, owner, f"{role}s"):
        return program
    source = owner.one("source")
    message = f'the {role} "{source.get("path")}" is in a language that cannot run here: {source.get("type")}'
    raise ProblemError(message, source.location, "`judge doctor` lists the languages that can.")


def read_checker(package: Package) -> Checker:
    def testlib(role: str) -> list[OutsideProgram]:
        owners = package.xml.all(f"assets/{role}")
        return [OutsideProgram(needed_source(package, owner, role), Protocol.TESTLIB) for owner in owners]

    judging = package.xml.one("judging")
    if judging.get("run-count") not in ("", "1"):
        raise judging["run-count"].error("problems that run a solution twice are not supported")
    return Checker(programs=tuple(testlib("checker")), interactor=next(iter(testlib("interactor")), None))


def validator_elements(package: Package) -> list[Element]:
    """Old packages have a single one."""
    return package.xml.all("assets/validators/validator") + package.xml.all("assets/validator")


def read_validators(package: Package) -> tuple[OutsideProgram, ...]:
    programs = (source_of(package, owner, "validators") for owner in validator_elements(package))
    return tuple(OutsideProgram(program, Protocol.TESTLIB) for program in programs if program)


def executables(package: Package) -> dict[str, Element]:
    """By the name that a test's command calls them."""
    found = package.xml.all("files/executables/executable")
    return {Path(owner.one("source")["path"].text()).stem: owner for owner in found}


def read_graders(package: Package) -> Exercise:
    """The resources that are built with every solution. The one that starts the program is a driver."""
    drivers, provided, paths = {}, [], []
    for resource in package.xml.all("files/resources/file"):
        if any(asset.get("name") == "solution" for asset in resource.all("assets/asset")):
            path = package.file(resource["path"])
            text = package.text(path)
            paths.append(package.name_of(path))
            if language := _started_language(package, path, text):
                drivers[language] = SourceFile(path.name, text.encode())
            else:
                provided.append(SourceFile(path.name, text.encode()))
    return Exercise(drivers=drivers, provided=tuple(provided), paths=tuple(paths))


def _started_language(package: Package, path: Path, text: str) -> str:
    for name in _GRADER_LANGUAGES:
        language = language_named(name, package.config)
        if path.suffix in language.extensions:
            is_start = path.stem == "main" if language.imports else re.search(language.main, text)
            return name if is_start else ""
    return ""
