"""From the files that someone handed in to one program: its language, sources and entry point."""

import os
import posixpath
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judge.files.archives import read_files
from judge.files.text import decode, read_limited
from judge.languages import java
from judge.languages.data_files import data_files
from judge.languages.language import Language, language_named, languages
from judge.model.errors import Location, SubmissionError
from judge.model.limits import MIB
from judge.model.program import Program, ProgramRef, SourceFile, substitute
from judge.model.units import show_bytes

MAX_SOURCE_BYTES = 8 * MIB
_COMMENT_OR_LITERAL = re.compile(
    r'''//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])\'''',
    re.DOTALL,
)
_INCLUDE = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]')
_C_HEADER = re.compile(r"(assert|complex|ctype|errno|float|limits|math|memory|signal|std\w+|string|time)\.h")
_PYTHON_IMPORT = re.compile(r"(?m)^[ \t]*(?:from[ \t]+(\w+)[ \t]+import\b|import[ \t]+([\w \t,.]+))")
_PYTHON_CODING = re.compile(r"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")
_TEST_FRAMEWORK = re.compile(
    r"(?m)^[ \t]*(import\s+(static\s+)?(org\.junit|junit|org\.testng)\."
    r'|#[ \t]*include[ \t]*(<(gtest|gmock|catch2|doctest|boost/test)/|"(gtest|gmock|catch2)/))'
)
_NOT_PROGRAMS = re.compile(r"(?i)module-info\.java|package-info\.java|CMakeC(XX)?CompilerId\.\w+")


@dataclass(frozen=True, slots=True)
class _Source:
    path: PurePosixPath
    text: str
    language: Language | None  # None: a header
    note: str = ""

    @property
    def code(self) -> str:
        """Without comments and literals, in the languages that write them as C does."""
        return (
            self.text if self.language and self.language.imports else _COMMENT_OR_LITERAL.sub(" ", self.text)
        )


def load_program(source: Path | ProgramRef, language: str = "") -> Program:
    """Reads a file, folder or zip. A ProgramRef is the setter's own: it may use links, and files nearby."""
    ref = source if isinstance(source, ProgramRef) else ProgramRef(source, language=language)
    try:
        files = read_files(ref.path, follow_links=ref is source)
    except SubmissionError as error:
        raise SubmissionError(error.message, error.location or Location(str(ref.path)), error.hint) from None
    if ref is source:
        files = [replace(file, data=substitute(file.data, ref.constants)) for file in files]
        if any(file.name in ("build", "run") and file.data.startswith(b"#!") for file in files):
            return Program(str(ref.path), "script", tuple(files), "run")
        files += _headers_nearby(ref.path, files)
        if ref.path.suffix == ".py" and (modules := _modules_nearby(ref.path, files)):
            return assemble(str(ref.path), files + modules, ref.language, files[0].name)
    return assemble(str(ref.path), files, ref.language, ref.entry)


def _headers_nearby(path: Path, files: list[SourceFile]) -> list[SourceFile]:
    """Headers such as testlib.h, from the program's folder, the two above it, or $JUDGE_INCLUDE."""
    folders = [*path.absolute().parents[:3], *map(Path, filter(None, [os.environ.get("JUDGE_INCLUDE")]))]
    found = list(files)
    for file in found:
        for name in _INCLUDE.findall(file.data.decode("latin-1")):
            if re.fullmatch(r"[\w.-]+\.(h|hpp)", name) and all(other.name != name for other in found):
                header = next((folder / name for folder in folders if (folder / name).is_file()), None)
                found += [SourceFile(name, read_limited(header, MAX_SOURCE_BYTES))] if header else []
    return found[len(files) :]


def _modules_nearby(path: Path, files: list[SourceFile]) -> list[SourceFile]:
    """The modules that a Python file imports from its own folder."""
    found = list(files)
    for file in found:
        for listed in _PYTHON_IMPORT.findall(decode(file.data)[0]):
            for stem in sorted(
                set(re.findall(r"(?:^|,)\s*(\w+)", "".join(listed))) - sys.stdlib_module_names
            ):
                module = path.with_name(f"{stem}.py")
                if module.is_file() and all(other.name != module.name for other in found):
                    found.append(SourceFile(module.name, read_limited(module, MAX_SOURCE_BYTES)))
    return found[len(files) :]


def assemble(path: str, files: Sequence[SourceFile], language: str = "", entry: str = "") -> Program:
    """Picks the program out of `files`, with its data files. Raises SubmissionError."""
    forced = language_named(language) if language else None
    where = Location(path)
    sources = [source for file in files if (source := _as_source(file, forced, len(files) == 1, where))]
    written = [source for source in sources if source.language and source.text.strip()]
    if not written:
        raise _no_program(files, sources, where)
    start = _starting_file(written, entry, where)
    assert start.language
    chosen = start.language
    if chosen.id == "c" and any(source.language and source.language.id == "cpp" for source in written):
        chosen = language_named("cpp")
    kept = [source for source in sources if source is start or _belongs(source, start, chosen)]
    if sum(len(source.text) for source in kept) > MAX_SOURCE_BYTES:
        raise SubmissionError(
            f"the sources are larger than the limit of {show_bytes(MAX_SOURCE_BYTES)}", where
        )
    root = Path(os.path.commonpath([source.path.parent for source in kept]))
    names = {source.path: _built_name(source, root, chosen, source is start) for source in kept}
    if chosen.headers:
        headers = {names[source.path]: source.text for source in kept if source.language is None}
        kept = [_with_headers_found(source, names[source.path], headers) for source in kept]
    built = {names[source.path]: SourceFile(names[source.path], source.text.encode()) for source in kept}
    code = (*built.values(), *_own_package(root.name, kept))
    others = [file for file in files if not _as_source(file, forced, len(files) == 1, where)]
    data = data_files(others, code, PurePosixPath(root))
    return Program(
        path,
        chosen.id,
        (*code, *data),
        entry if entry and chosen.id == "java" else names[start.path],
        tuple(source.note for source in kept if source.note),
        frozenset(file.name for file in data),
    )


def _own_package(folder: str, sources: list[_Source]) -> list[SourceFile]:
    """An IDE runs src/main.py from the project's top, where `from src.util import ...` works."""
    importing = re.compile(rf"(?m)^[ \t]*(from|import)[ \t]+{re.escape(folder)}\b")
    if not folder.isidentifier() or folder in sys.stdlib_module_names:
        return []
    taken = any(source.path.stem == folder or source.path.parts.count(folder) > 1 for source in sources)
    if taken or not any(source.path.suffix == ".py" and importing.search(source.text) for source in sources):
        return []
    text = b'# Added by the judge: imports this folder.\n__path__ = [__file__.rpartition("/")[0]]\n'
    return [SourceFile(f"{folder}.py", text)]


def _with_headers_found(source: _Source, name: str, headers: dict[str, str]) -> _Source:
    """An IDE knows the project's include folders, and Windows and macOS ignore the case of names."""
    notes = [source.note] if source.note else []

    def found(line: re.Match[str]) -> str:
        wanted = line[1]
        nearby = [posixpath.normpath(posixpath.join(base, wanted)) for base in (posixpath.dirname(name), "")]
        if not line[0].endswith('"') or _C_HEADER.fullmatch(wanted) or not headers.keys().isdisjoint(nearby):
            return line[0]
        ending = "/" + re.sub(r"^(\.\.?/)+", "", wanted.replace("\\", "/")).lower()
        fitting = [header for header in headers if f"/{header.lower()}".endswith(ending)]
        if len({headers[header] for header in fitting}) != 1:
            return line[0]
        notes.append(f'{name} includes "{wanted}", which was found as "{fitting[0]}".')
        return f'#include "{fitting[0]}"'

    text = _INCLUDE.sub(found, source.text)
    return replace(source, text=text, note=" ".join(notes))


def _as_source(file: SourceFile, forced: Language | None, alone: bool, where: Location) -> _Source | None:
    path = PurePosixPath(file.name)
    path = path.with_name(re.sub(r"(?i)(\.[\w+]+)(\.txt)+$", r"\1", path.name.strip() or "_"))
    # By convention "a.C" is C++, but "A.C" is only a name in capitals.
    suffix = ".cpp" if path.suffix == ".C" and not path.stem.isupper() else path.suffix.lower()
    known = [forced] if forced else list(languages().values())
    claims = [language for language in known if suffix in language.extensions]
    if forced and alone and not claims:
        claims, suffix = [forced], (*forced.extensions, "")[0]
    if _NOT_PROGRAMS.fullmatch(path.name) or not (claims or any(suffix in each.headers for each in known)):
        return None
    if len(file.data) > MAX_SOURCE_BYTES:
        raise SubmissionError(
            f'"{file.name}" is larger than the limit of {show_bytes(MAX_SOURCE_BYTES)}', where
        )
    text, encoding = decode(file.data)
    if text.count("\0") > 2 or text.startswith(("%PDF-", "{\\rtf")):
        return None
    if not claims:
        return _Source(path, text, None)
    first_line = text.partition("\n")[0] if text.startswith("#!") else ""
    language = next((each for each in claims if each.shebang and each.shebang in first_line), claims[0])
    changes = [f"from {encoding.replace('utf-8-sig', 'UTF-8 with a BOM').upper()}"] * (encoding != "utf-8")
    changes += ["from CRLF line ends"] * (b"\r\n" in file.data)
    note = f"{file.name} was built from a copy converted {' and '.join(changes)}." if changes else ""
    source = _Source(path.with_suffix(suffix), text.removesuffix("\x1a"), language, note)
    return replace(source, text=_PYTHON_CODING.sub(r"\1utf-8", source.text)) if suffix == ".py" else source


def _no_program(files: Sequence[SourceFile], sources: list[_Source], where: Location) -> SubmissionError:
    if empty := [source.path.name for source in sources if source.language]:
        return SubmissionError(f'"{empty[0]}" is empty', where)
    if not files:
        return SubmissionError("there are no files", where)
    names = ", ".join(file.name for file in files[:5]) + (", ..." if len(files) > 5 else "")
    extensions = " ".join(
        dict.fromkeys(each.extensions[0] for each in languages().values() if each.extensions)
    )
    return SubmissionError(
        f"no source code in {names}", where, f"Source files are plain text and end in: {extensions}"
    )


def _has_main(source: _Source) -> bool:
    return source.language is not None and re.search(source.language.main, source.code) is not None


def _uses(user: _Source, used: _Source) -> bool:
    if user is used or not used.language:
        return False
    if used.language.imports:
        name = used.path.parent.name if used.path.stem == "__init__" else used.path.stem
        return re.search(used.language.imports.replace("{stem}", re.escape(name)), user.text) is not None
    if used.language.id == "java":
        name = _declared(used)
        return name != _declared(user) and re.search(rf"\b{re.escape(name)}\b", user.code) is not None
    return any(PurePosixPath(name).name == used.path.name for name in _INCLUDE.findall(user.text))


def _starting_file(sources: list[_Source], entry: str, where: Location) -> _Source:
    if len(sources) == 1:
        return sources[0]
    for wanted in (entry, "__main__.py"):
        for source in sources:
            if wanted in (str(source.path), source.path.name, source.path.stem):
                return source
    # A test of the program is no rival to it, and nor is a copy.
    sources = [source for source in sources if not _is_test(source, sources)] or sources
    sources = list({source.text: source for source in reversed(sources)}.values())[::-1]
    # In a script any file may run, so the start is one that no other imports. Elsewhere it holds `main`.
    runnable = [each for each in sources if (each.language and each.language.imports) or _has_main(each)]
    unused = [each for each in runnable if not any(_uses(other, each) for other in runnable)] or runnable
    starts = [each for each in unused if _has_main(each) or any(_uses(each, other) for other in runnable)]
    if len(starts) > 1:
        names = ", ".join(str(source.path) for source in starts[:5])
        raise SubmissionError(
            f"there are {len(starts)} separate programs: {names}", where, "Keep one of them."
        )
    return (starts or unused or sources)[0]


def _is_test(source: _Source, sources: list[_Source]) -> bool:
    named_so = re.search(r"^tests?(_|$)|_tests?$|Tests?$", source.path.stem) is not None
    return named_so and any(_uses(source, other) and _has_main(other) for other in sources)


def _declared(source: _Source) -> str:
    return java.public_type(source.code) or source.path.stem


def _belongs(source: _Source, start: _Source, language: Language) -> bool:
    """Whether the file is built together with `start`."""
    if source.language is None:
        return source.path.suffix.lower() in language.headers
    if source.path.suffix not in language.extensions and (language.id, source.language.id) != ("cpp", "c"):
        return False
    if language.imports:
        return True
    if _TEST_FRAMEWORK.search(source.text):
        return False
    if language.id == "java":
        return _declared(source) != _declared(start)
    return _uses(start, source) or not _has_main(source)


def _built_name(source: _Source, root: Path, language: Language, is_start: bool) -> str:
    path = source.path.relative_to(root)
    if language.id == "java" and (name := java.public_type(source.code)):
        path = path.with_stem(name)
    elif is_start and path.suffix == ".py" and path.stem in sys.stdlib_module_names:
        path = path.with_stem(f"{path.stem}_main")  # queue.py would import itself
    return str(path.with_stem(path.stem.lstrip(".")[:60] or "main"))


def compiled_names(files: Sequence[SourceFile], language: Language) -> list[str]:
    """The files to hand to the compiler: not data, headers, copies, nor sources that another includes."""
    suffixes = (*language.extensions, *language.headers, *([".c"] if language.id == "cpp" else []))
    files = [file for file in files if file.name.lower().endswith(suffixes)] or files
    included = {
        PurePosixPath(name).name
        for file in files
        for name in _INCLUDE.findall(file.data.decode(errors="replace"))
    }
    sources = [file for file in files if PurePosixPath(file.name).suffix.lower() not in language.headers]
    inlined = {file.data for file in sources if PurePosixPath(file.name).name in included}
    distinct: dict[bytes, str] = {}
    for file in [file for file in sources if file.data not in inlined] or sources:
        distinct.setdefault(file.data, file.name)
    return list(distinct.values())
