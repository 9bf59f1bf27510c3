"""Which of a package's programs can run here, and how other judges would run them."""

from dataclasses import replace
from pathlib import Path

from judge.files.archives import read_files
from judge.formats.packages.folder import PackageFolder
from judge.languages.language import language_named, languages
from judge.languages.programs import load_program
from judge.languages.toolchain import MissingToolchainError, faster_language, find_tools
from judge.model.config import Config
from judge.model.errors import Location, ProblemError, SubmissionError
from judge.model.limits import Allowance
from judge.model.program import ProgramRef, SourceFile


def usable_program(
    package: PackageFolder, path: Path, role: str, language: str = "", entry: str = ""
) -> ProgramRef | None:
    """None, with a note, for a program that cannot be built on this machine."""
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
        return faster_language(language_named(load_program(program, config).language, config), config)
    except SubmissionError:
        return ""


def program_files(package: PackageFolder, path: Path) -> list[SourceFile]:
    try:
        return read_files(path, package.config.encodings, follow_links=True)
    except SubmissionError as error:
        raise ProblemError(error.message, error.location or Location(str(path)), error.hint) from None


def runtime_allowances(config: Config) -> dict[str, Allowance]:
    """A package's limits hold for every language, except that a runtime's own memory does not count."""
    return {name: Allowance(extra_bytes=each.runtime_memory) for name, each in languages(config).items()}
