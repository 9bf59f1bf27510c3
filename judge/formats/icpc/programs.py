"""A package's validators and its included files."""

from pathlib import Path

from judge.formats.icpc.package import Package
from judge.formats.packages.programs import program_files, usable_program
from judge.languages.language import languages
from judge.model.checker import OutsideProgram, Protocol
from judge.model.errors import Location, ProblemError
from judge.model.program import ProgramRef, SourceFile, substitute

# The format's language codes, where ours differ.
LANGUAGE_IDS = {"python3": ("python", "pypy"), "default": ("*",)}
_UNSUPPORTED_VALIDATORS = (".ctd", ".viva")


def input_validator_paths(package: Package) -> list[Path]:
    folders = ("input_validators", "input_format_validators")
    return [path for folder in folders for path in package.children(package.root / folder)]


def read_input_validators(package: Package) -> tuple[OutsideProgram, ...]:
    validators = []
    for path in input_validator_paths(package):
        if path.suffix in _UNSUPPORTED_VALIDATORS:
            package.note("Checktestdata and VIVA input validators are not supported", path)
        elif program := usable_program(package, path, "input validators"):
            validators.append(OutsideProgram(program, Protocol.ICPC))
    return tuple(validators)


def read_output_validators(package: Package) -> tuple[OutsideProgram, ...]:
    """Empty where the default output validator decides."""
    single = package.root / "output_validator"
    inside = package.children(single)
    if inside:
        # problemtools keeps the one program in a folder of its own.
        paths = inside if len(inside) == 1 and inside[0].is_dir() else [single]
    else:
        paths = package.children(package.root / "output_validators")
    if package.legacy and "custom" not in package.validation and not inside:
        for path in paths:
            package.note('problem.yaml does not say "validation: custom", so this is not used', path)
        paths = []
    if not paths and package.kinds & {"custom", "interactive", "multi-pass"}:
        folder = "output_validators" if package.legacy else "output_validator"
        message = f"this problem needs an output validator, but there is none in {folder}/"
        raise ProblemError(message, Location(str(package.root / "problem.yaml")))
    return tuple(
        OutsideProgram(ProgramRef(path, constants=package.constants), Protocol.ICPC) for path in paths
    )


def read_included(package: Package) -> dict[str, tuple[SourceFile, ...]]:
    """By our language id; "*" is every other."""
    included = {}
    for folder in package.children(package.root / "include"):
        files = [
            SourceFile(file.name, substitute(file.data, package.constants))
            for file in program_files(package, folder)
        ]
        for language in LANGUAGE_IDS.get(folder.name, (folder.name,)):
            if folder.is_dir() and (language == "*" or language in languages(package.config)):
                included[language] = tuple(files)
            else:
                package.note("included files for languages that the judge lacks are not used", folder)
    return included
