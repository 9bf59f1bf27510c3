"""A package's programs: which of them can run here, its validators, and its included files."""

from dataclasses import replace
from pathlib import Path

from judge.files.archives import read_files
from judge.formats.icpc.package import Package
from judge.languages.language import language_named, languages
from judge.languages.programs import load_program
from judge.languages.toolchain import MissingToolchainError, find_tools
from judge.model.checker import OutsideProgram, Protocol
from judge.model.config import Config
from judge.model.errors import Location, ProblemError, SubmissionError
from judge.model.program import ProgramRef, SourceFile, substitute

# The format's language codes, where ours differ.
LANGUAGE_IDS = {"python3": ("python", "pypy"), "default": ("*",)}
_UNSUPPORTED_VALIDATORS = (".ctd", ".viva")


def usable_program(
    package: Package, path: Path, role: str, language: str = "", entry: str = ""
) -> ProgramRef | None:
    """None, with a note, for a program that cannot be built on this machine."""
    language = LANGUAGE_IDS.get(language, (language,))[0]
    files = program_files(package, path)
    python2 = any(
        b"python2" in file.data.partition(b"\n")[0] for file in files if file.data.startswith(b"#!")
    )
    suffixes = {suffix for each in languages(package.config).values() for suffix in each.extensions}
    known = any(Path(file.name).suffix.lower() in suffixes or file.name in ("build", "run") for file in files)
    if language not in languages(package.config) if language else python2 or not known:
        package.note(f"{role} in languages that the judge lacks are left out", path)
        return None
    program = ProgramRef(path, language=language, entry=entry, constants=package.constants)
    try:
        try:
            loaded = load_program(program, package.config)
        except SubmissionError:  # where several files could start it, other tools take "main" or the first
            sources = [file.name for file in files if Path(file.name).suffix.lower() in suffixes]
            start = min(sources, key=lambda name: (Path(name).stem.lower() != "main", name), default="")
            program = replace(program, entry=entry or start)
            loaded = load_program(program, package.config)
        find_tools(language_named(loaded.language, package.config))
    except MissingToolchainError as error:
        package.note(f"{error.message}, so these {role} are left out", path)
        return None
    except SubmissionError:
        pass  # judging it reports the cause
    return program


def peer_language(program: ProgramRef, config: Config) -> str:
    """Other tools run Python with PyPy, so that is what a package's limits are set for."""
    try:
        find_tools(language_named("pypy", config))
        return "pypy" if load_program(program, config).language == "python" else ""
    except (MissingToolchainError, SubmissionError):
        return ""


def program_files(package: Package, path: Path) -> list[SourceFile]:
    try:
        return read_files(path, package.config.encodings, follow_links=True)
    except SubmissionError as error:
        raise ProblemError(error.message, error.location or Location(str(path)), error.hint) from None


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
