"""From the files that someone handed in to a program: its language, sources, data and entry point."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judge.files.archives import MAX_SUBMISSION_BYTES, read_files
from judge.files.text import decode, lossless, read_limited
from judge.languages.data_files import data_files
from judge.languages.file_names import unnumbered
from judge.languages.generic.conventions import Layout
from judge.languages.homes import conventions_of
from judge.languages.language import Language, language_named, languages
from judge.languages.roles import SentSources, SourceRole
from judge.languages.selection import SourceSelection, selections
from judge.languages.source_text import (
    INCLUDE,
    MAX_SOURCE_BYTES,
    NOT_PROGRAMS,
    SourceText,
    as_source,
    included_names,
)
from judge.languages.unsupported import describe_unsupported
from judge.model.calls import spellings
from judge.model.config import Config
from judge.model.errors import Location, SubmissionError
from judge.model.exercise import NO_EXERCISE, Exercise
from judge.model.program import Program, ProgramRef, SourceFile, substitute
from judge.model.units import show_bytes

_QUOTED_FILE = re.compile(rb"""["'](?:\./)?((?:[\w-]{1,80}/){0,4}[\w\x80-\xff -]{1,80}\.\w{1,8})["']""")
_LOOKS_ABOVE_ITS_FOLDER = re.compile(r"""\.\.[/"']|\.parent\b|dirname\(.*dirname""")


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
        if nearby := _sources_nearby(ref.path, files, config):
            is_script = ref.path.is_file() and nearby[0].name.endswith(ref.path.suffix)
            files, ref = files + nearby, replace(ref, entry=files[0].name) if is_script else ref
        if ref.with_data and not ref.language and ref.path.is_file():
            files += _data_nearby(ref.path, files, config)
    program = assemble(str(ref.path), files, config, ref.language, ref.entry, ref.exercise or exercise)
    return replace(program, trusted=ref.trusted)


def _sources_nearby(path: Path, files: list[SourceFile], config: Config) -> list[SourceFile]:
    """Returns the headers and modules that the files name, and those that these name, and so on."""
    found = list(files)
    for file in found:
        suffix = PurePosixPath(file.name).suffix.lower()
        language = next(
            (each for each in languages(config).values() if suffix in each.extensions + each.headers), None
        )
        if language is None or (language.imports and not path.is_file()):  # a folder holds its own modules
            continue
        text = decode(file.data, config.encodings)[0]
        for other in conventions_of(language).files_nearby(text, path.absolute().parent, config):
            if all(each.name != other.name for each in found):
                found.append(SourceFile(other.name, read_limited(other, MAX_SOURCE_BYTES)))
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
    best, *others = sorted(options, key=lambda option: option.selection.rank.without_a_run)
    rivals = [other for other in others if other.selection.role is not SourceRole.LIBRARY]
    chosen = best.selection
    close = [other.selection for other in rivals if _is_as_likely(other.selection, chosen)]
    if close:
        names = ", ".join(each.label for each in (chosen, *close[:4]))
        message = f"there are {len(close) + 1} separate programs: {names}"
        raise SubmissionError(message, Location(path), "Keep one of them.")
    if not rivals:
        return best.program
    note = f"The program is {chosen.label}, not {' or '.join(other.selection.label for other in rivals)}."
    return replace(best.program, notes=(*best.program.notes, note))


def _is_as_likely(other: SourceSelection, chosen: SourceSelection) -> bool:
    """A file's name does not count against it where it reads the input, and the chosen one does not."""
    if other.role is SourceRole.AUXILIARY and other.reads_input and not chosen.reads_input:
        return True
    return other.rank.without_a_run == chosen.rank.without_a_run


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
    if exercise.calls_the_program:
        sources = _with_headers_as_sources(sources, exercise, config)
    if not any(source.language and source.text.strip() for source in sources):
        raise _no_program(files, sources, where, config)
    others = [file for file, source in read if not source]
    unread = tuple(file.name for file, source in read if not (source and source.text.strip()))
    sources, notes = _students_own(sources, exercise)
    submission = SentSources(sources, main_names, foreign, _called_names(exercise))
    return [
        PossibleProgram(_program(path, replace(each, notes=each.notes + notes), others, entry), each, unread)
        for each in selections(submission, entry, languages(config).values())
    ]


def _handed_out(exercise: Exercise) -> list[SourceFile]:
    tests = exercise.unit_tests.public if exercise.unit_tests else ()
    return [*exercise.drivers.values(), *exercise.provided, *tests]


def _with_headers_as_sources(
    sources: list[SourceText], exercise: Exercise, config: Config
) -> list[SourceText]:
    """A class or a template may be all in a header."""
    handed_out = {PurePosixPath(file.name).name for file in _handed_out(exercise)}
    own = [source for source in sources if source.path.name not in handed_out]
    if any(source.language and source.text.strip() and not source.needs_test_framework for source in own):
        return sources
    included = {PurePosixPath(name).name for source in own for name in INCLUDE.findall(source.text)}
    own = [source for source in own if source.path.name not in included] or own
    takers = [each for each in languages(config).values() if each.headers and exercise.accepts(each.id)]
    return [
        replace(
            source, language=next((each for each in takers[::-1] if source.path.suffix in each.headers), None)
        )
        if source in own and not source.language
        else source
        for source in sources
    ]


def _students_own(sources: list[SourceText], exercise: Exercise) -> tuple[list[SourceText], tuple[str, ...]]:
    """Without the files that were handed out and came back, and with a note on each that was changed."""
    given = _handed_out(exercise)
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
        return frozenset(
            part for name in exercise.function.names for each in spellings(name) for part in each.split(".")
        )
    tests = (*exercise.unit_tests.public, *exercise.unit_tests.hidden) if exercise.unit_tests else ()
    callers = (lossless(file.data) for file in (*exercise.drivers.values(), *tests))
    return frozenset(name for text in callers for name in re.findall(r"[\w$]+", text))


def _program(path: str, selection: SourceSelection, others: Sequence[SourceFile], entry: str) -> Program:
    start, kept, language = selection.start, list(selection.sources), selection.language
    if sum(len(source.text) for source in kept) > MAX_SOURCE_BYTES:
        message = f"the sources are larger than the limit of {show_bytes(MAX_SOURCE_BYTES)}"
        raise SubmissionError(message, Location(path))
    conventions = conventions_of(language)
    layout = conventions.layout(start, kept, Path(path).stem)
    root, prefix = _root(kept, others, layout), layout.outer_package if layout else ""
    names = {
        source.path: posixpath.join(prefix, _built_name(source, root, source is start)) for source in kept
    }
    kept = conventions.with_includes_found(kept, names)
    built = {names[source.path]: SourceFile(names[source.path], source.text.encode()) for source in kept}
    data = data_files(others, list(built.values()), [(root, prefix), (root, ""), (start.path.parent, "")])
    if not (entry and conventions.links_by_type_names):  # there, an entry names a class
        entry = names[start.path]
    entry, own_files = conventions.starting(entry, kept, layout, root)
    data += own_files
    notes = (*(source.note for source in kept if source.note), *selection.notes)
    data_names = frozenset(file.name for file in data)
    spare = frozenset(names[source.path] for source in selection.spare)
    guessed = next(filter(None, (source.guessed_encoding for source in kept)), "")
    files = (*built.values(), *data)
    return Program(
        path, language.id, files, entry, notes, data_names, spare_names=spare, guessed_encoding=guessed
    )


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


def _root(
    sources: Sequence[SourceText], others: Sequence[SourceFile], layout: Layout | None
) -> PurePosixPath:
    """Returns the innermost folder of the submission that holds all that the program needs."""
    folders = [*(source.path.parent for source in sources), *(layout.folders if layout else ())]
    if any(_LOOKS_ABOVE_ITS_FOLDER.search(source.text) for source in sources):
        paths = (PurePosixPath(file.name) for file in others)
        folders += [each.parent for each in paths if any(each.name in source.text for source in sources)]
    return PurePosixPath(posixpath.commonpath(folders))


def _built_name(source: SourceText, root: PurePosixPath, is_start: bool) -> str:
    stem = source.conventions.built_stem(source, is_start)
    return str(source.path.relative_to(root).with_stem(stem.lstrip(".")[:60] or "main"))


def compiled_names(files: Sequence[SourceFile], language: Language) -> list[str]:
    """The files to hand to the compiler: not data, headers, copies, nor sources that another includes."""
    suffixes = (*language.extensions, *language.headers, *language.also_compiles)
    files = [file for file in files if file.name.lower().endswith(suffixes)] or files
    files = [file for file in files if not NOT_PROGRAMS.fullmatch(PurePosixPath(file.name).name)]
    included = included_names(files)
    sources = [file for file in files if PurePosixPath(file.name).suffix.lower() not in language.headers]
    inlined = {file.data for file in sources if PurePosixPath(file.name).name in included}
    distinct: dict[bytes, str] = {}
    for file in [file for file in sources if file.data not in inlined] or sources:
        distinct.setdefault(file.data, file.name)
    return list(distinct.values())
