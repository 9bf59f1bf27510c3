"""From the files that someone handed in to a program: its language, sources, data and entry point."""

import posixpath
import re
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judge.files.archives import MAX_SUBMISSION_BYTES, read_files
from judge.files.text import decode, lossless, read_limited
from judge.languages.data_files import data_files
from judge.languages.file_names import looks_stale, unnumbered
from judge.languages.java.classes import public_type
from judge.languages.language import Language, language_named, languages
from judge.languages.python.imports import LAUNCHER, import_setting, imported_modules
from judge.languages.selection import SourceRole, SourceSelection, selections
from judge.languages.source_text import INCLUDE, MAX_SOURCE_BYTES, NOT_PROGRAMS, SourceText, as_source
from judge.languages.unsupported import describe_unsupported
from judge.model.config import Config
from judge.model.errors import Location, SubmissionError
from judge.model.exercise import NO_EXERCISE, Exercise
from judge.model.program import Program, ProgramRef, SourceFile, substitute
from judge.model.units import show_bytes

_QUOTED_FILE = re.compile(rb"""["'](?:\./)?((?:[\w-]{1,80}/){0,4}[\w\x80-\xff -]{1,80}\.\w{1,8})["']""")
_POOLS = re.compile(r"\b(multiprocessing|ProcessPoolExecutor)\b")
_C_HEADER = re.compile(r"(assert|complex|ctype|errno|float|limits|math|memory|signal|std\w+|string|time)\.h")


@dataclass(frozen=True, slots=True)
class PossibleProgram:
    program: Program
    selection: SourceSelection
    unread: tuple[str, ...]  # the files beside it that hold no source: data, other formats, empty files


def load_program(
    source: Path | ProgramRef, config: Config, language: str = "", exercise: Exercise = NO_EXERCISE
) -> Program:
    """Reads a file, folder or zip. A ProgramRef is the setter's own: it may use links, and files nearby."""
    ref = source if isinstance(source, ProgramRef) else ProgramRef(source, language=language)
    try:
        files = read_files(ref.path, config.encodings, follow_links=ref is source)
    except SubmissionError as error:
        raise SubmissionError(error.message, error.location or Location(str(ref.path)), error.hint) from None
    if ref is source:
        files = [replace(file, data=substitute(file.data, ref.constants)) for file in files]
        if any(file.name in ("build", "run") and file.data.startswith(b"#!") for file in files):
            return Program(str(ref.path), "script", tuple(files), "run")
        files += _headers_nearby(ref.path, files, config)
        if ref.path.suffix == ".py" and (modules := _modules_nearby(ref.path, files, config)):
            files, ref = files + modules, replace(ref, entry=files[0].name)
        if ref.with_data and not ref.language and ref.path.is_file():
            files += _data_nearby(ref.path, files, config)
    program = assemble(str(ref.path), files, config, ref.language, ref.entry, exercise)
    return replace(program, trusted=ref.trusted)


def _headers_nearby(path: Path, files: list[SourceFile], config: Config) -> list[SourceFile]:
    """Headers such as testlib.h, from the program's folder, the two above it, or $JUDGE_INCLUDE."""
    folders = [*path.absolute().parents[:3], *filter(None, [config.include])]
    found = list(files)
    for file in found:
        for name in INCLUDE.findall(file.data.decode("latin-1")):
            if re.fullmatch(r"[\w.-]+\.(h|hpp)", name) and all(other.name != name for other in found):
                header = next((folder / name for folder in folders if (folder / name).is_file()), None)
                found += [SourceFile(name, read_limited(header, MAX_SOURCE_BYTES))] if header else []
    return found[len(files) :]


def _modules_nearby(path: Path, files: list[SourceFile], config: Config) -> list[SourceFile]:
    """The modules that a Python file imports from its own folder."""
    found = list(files)
    for file in found:
        for stem in imported_modules(decode(file.data, config.encodings)[0]):
            module = path.with_name(f"{stem}.py")
            if module.is_file() and all(other.name != module.name for other in found):
                found.append(SourceFile(module.name, read_limited(module, MAX_SOURCE_BYTES)))
    return found[len(files) :]


def _data_nearby(path: Path, files: list[SourceFile], config: Config) -> list[SourceFile]:
    """The files in or under a program's folder that its source names in quotes, such as a word list."""
    folder, found = path.parent.resolve(), []
    names = {lossless(name) for file in files for name in _QUOTED_FILE.findall(file.data)}
    for name in sorted(names - {file.name for file in files}):
        if (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder):
            file = SourceFile(name, read_limited(folder / name, MAX_SUBMISSION_BYTES))
            found += [] if as_source(file, None, False, Location(str(path)), config) else [file]
    return found


def assemble(
    path: str,
    files: Sequence[SourceFile],
    config: Config,
    language: str = "",
    entry: str = "",
    exercise: Exercise = NO_EXERCISE,
) -> Program:
    """Picks the program out of `files` without running it. Raises SubmissionError if that is a guess."""
    options = possible_programs(path, files, config, language, entry, exercise=exercise)
    options = [option for option in options if exercise.accepts(option.program.language)] or options
    best, *others = sorted(options, key=lambda option: option.selection.rank_without_a_run)
    rivals = [other for other in others if other.selection.role is not SourceRole.LIBRARY]
    chosen = best.selection
    close = [
        other.selection
        for other in rivals
        if other.selection.rank_without_a_run == chosen.rank_without_a_run
        or (
            other.selection.role is SourceRole.AUXILIARY
            and other.selection.reads_input
            and not chosen.reads_input
        )
    ]
    if close:
        names = ", ".join(each.label for each in (chosen, *close[:4]))
        message = f"there are {len(close) + 1} separate programs: {names}"
        raise SubmissionError(message, Location(path), "Keep one of them.")
    if not rivals:
        return best.program
    note = f"The program is {chosen.label}, not {' or '.join(other.selection.label for other in rivals)}."
    return replace(best.program, notes=(*best.program.notes, note))


def possible_programs(
    path: str,
    files: Sequence[SourceFile],
    config: Config,
    language: str = "",
    entry: str = "",
    main_names: Collection[str] = (),
    foreign: Collection[str] = (),
    exercise: Exercise = NO_EXERCISE,
) -> list[PossibleProgram]:
    """Each program that the files could be, the likeliest first. Raises SubmissionError if there is none.

    `main_names` mark a main file as "main" does. The `foreign` files join only a program that uses them.
    """
    forced = language_named(language, config) if language else None
    where = Location(path)
    read = [(file, as_source(file, forced, len(files) == 1, where, config)) for file in files]
    sources = [source for _, source in read if source]
    if not any(source.language and source.text.strip() for source in sources):
        raise _no_program(files, sources, where, config)
    others = [file for file, source in read if not source]
    unread = tuple(file.name for file, source in read if not (source and source.text.strip()))
    sources, notes = _students_own(sources, exercise)
    cpp = language_named("cpp", config)
    return [
        PossibleProgram(_program(path, replace(each, notes=each.notes + notes), others, entry), each, unread)
        for each in selections(sources, entry, main_names, foreign, cpp, _called_names(exercise))
    ]


def _students_own(sources: list[SourceText], exercise: Exercise) -> tuple[list[SourceText], tuple[str, ...]]:
    """Without the files that were handed out and came back, and with a note on each that was changed."""
    given = [*exercise.drivers.values(), *exercise.provided]
    names = {PurePosixPath(file.name).name for file in given}
    texts = {file.data.strip() for file in given}
    changed = [source for source in sources if source.text.encode().strip() not in texts]
    own = [source for source in changed if unnumbered(source.path.name) not in names]
    for kept in (own, changed):  # a student's only program may have any name
        if any(source.language and source.text.strip() for source in kept):
            replaced = (source.name for source in changed if source not in kept)
            return kept, tuple(f"{name} was replaced by the exercise's own." for name in replaced)
    return sources, ()


def _called_names(exercise: Exercise) -> frozenset[str]:
    if exercise.function:
        return frozenset(exercise.function.names)
    drivers = (file.data.decode() for file in exercise.drivers.values())
    return frozenset(name for text in drivers for name in re.findall(r"[\w$]+", text))


def _program(path: str, selection: SourceSelection, others: Sequence[SourceFile], entry: str) -> Program:
    start, kept, language = selection.start, list(selection.sources), selection.language
    if sum(len(source.text) for source in kept) > MAX_SOURCE_BYTES:
        message = f"the sources are larger than the limit of {show_bytes(MAX_SOURCE_BYTES)}"
        raise SubmissionError(message, Location(path))
    setting = import_setting(start, kept, Path(path).stem)
    folders = [source.path.parent for source in kept]
    if any(re.search(r"""\.\.[/"']|\.parent\b|dirname\(.*dirname""", source.text) for source in kept):
        paths = (PurePosixPath(file.name) for file in others)  # the program may look above its own folder
        folders += [each.parent for each in paths if any(each.name in source.text for source in kept)]
    root = PurePosixPath(posixpath.commonpath([*folders, *(setting.folders if setting else ())]))
    prefix = setting.outer_package if setting else ""
    names = {
        source.path: posixpath.join(prefix, _built_name(source, root, language, source is start))
        for source in kept
    }
    if language.headers:
        headers = {names[source.path]: source.text for source in kept if source.language is None}
        kept = [_with_headers_found(source, names[source.path], headers) for source in kept]
    built = {names[source.path]: SourceFile(names[source.path], source.text.encode()) for source in kept}
    places = [(root, prefix), (root, ""), (start.path.parent, "")]
    data = data_files(others, list(built.values()), places)
    entry = entry if entry and language.id == "java" else names[start.path]
    if setting:
        data.append(SourceFile(LAUNCHER, setting.launcher(root, entry)))
        entry = LAUNCHER
    if any(source.path.suffix == ".py" and _POOLS.search(source.text) for source in kept):
        semaphores = (Path(__file__).parent / "python" / "semaphores.py").read_bytes()
        data.append(SourceFile(posixpath.join(posixpath.dirname(entry), "_multiprocessing.py"), semaphores))
    notes = (*(source.note for source in kept if source.note), *selection.notes)
    data_names = frozenset(file.name for file in data)
    spare = frozenset(names[source.path] for source in selection.spare)
    guessed = next(filter(None, (source.guessed_encoding for source in kept)), "")
    files = (*built.values(), *data)
    return Program(
        path, language.id, files, entry, notes, data_names, spare_names=spare, guessed_encoding=guessed
    )


def _with_headers_found(source: SourceText, name: str, headers: dict[str, str]) -> SourceText:
    """An IDE knows the project's include folders, and Windows and macOS ignore the case of names."""
    notes = [source.note] if source.note else []

    def found(line: re.Match[str]) -> str:
        wanted = line[1]
        nearby = [posixpath.normpath(posixpath.join(base, wanted)) for base in (posixpath.dirname(name), "")]
        if not line[0].endswith('"') or _C_HEADER.fullmatch(wanted) or not headers.keys().isdisjoint(nearby):
            return line[0]
        ending = "/" + re.sub(r"^(\.\.?/)+", "", wanted.replace("\\", "/")).lower()
        fitting = [header for header in headers if f"/{header.lower()}".endswith(ending)]
        fitting = [header for header in fitting if not looks_stale(header)] or fitting
        if len({headers[header] for header in fitting}) != 1:
            return line[0]
        notes.append(f'{name} includes "{wanted}", which was found as "{fitting[0]}".')
        return f'#include "{fitting[0]}"'

    text = INCLUDE.sub(found, source.text)
    return replace(source, text=text, note=" ".join(notes))


def _no_program(
    files: Sequence[SourceFile], sources: list[SourceText], where: Location, config: Config
) -> SubmissionError:
    if empty := [source.path.name for source in sources if source.language]:
        return SubmissionError(f'"{empty[0]}" is empty', where)
    if not files:
        return SubmissionError("there are no files", where)
    names = ", ".join(file.name for file in files[:5]) + (", ..." if len(files) > 5 else "")
    set_up = (suffix for each in languages(config).values() for suffix in each.extensions)
    if unsupported := describe_unsupported((file.name for file in files), set_up):
        return SubmissionError(unsupported[0], where, unsupported[1])
    extensions = " ".join(
        dict.fromkeys(each.extensions[0] for each in languages(config).values() if each.extensions)
    )
    return SubmissionError(
        f"no source code in {names}", where, f"Source files are plain text and end in: {extensions}"
    )


def _built_name(source: SourceText, root: PurePosixPath, language: Language, is_start: bool) -> str:
    path = source.path.relative_to(root)
    if language.id == "java" and (name := public_type(source.code)):
        path = path.with_stem(name)
    elif is_start and path.suffix == ".py" and path.stem in sys.stdlib_module_names:
        path = path.with_stem(f"{path.stem}_main")  # queue.py would import itself
    return str(path.with_stem(path.stem.lstrip(".")[:60] or "main"))


def compiled_names(files: Sequence[SourceFile], language: Language) -> list[str]:
    """The files to hand to the compiler: not data, headers, copies, nor sources that another includes."""
    suffixes = (*language.extensions, *language.headers, *([".c"] if language.id == "cpp" else []))
    files = [file for file in files if file.name.lower().endswith(suffixes)] or files
    files = [file for file in files if not NOT_PROGRAMS.fullmatch(PurePosixPath(file.name).name)]
    included = {
        PurePosixPath(name).name
        for file in files
        for name in INCLUDE.findall(file.data.decode(errors="replace"))
    }
    sources = [file for file in files if PurePosixPath(file.name).suffix.lower() not in language.headers]
    inlined = {file.data for file in sources if PurePosixPath(file.name).name in included}
    distinct: dict[bytes, str] = {}
    for file in [file for file in sources if file.data not in inlined] or sources:
        distinct.setdefault(file.data, file.name)
    return list(distinct.values())
