"""One source file as text, and what can be told of it without building it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from judge.files.text import decode
from judge.languages.generic.conventions import Conventions, Outline
from judge.languages.homes import conventions_of
from judge.languages.language import Language, languages
from judge.model.config import Config
from judge.model.errors import Location, SubmissionError
from judge.model.limits import MIB
from judge.model.program import SourceFile
from judge.model.units import show_bytes

MAX_SOURCE_BYTES = 8 * MIB
_COMMENT_OR_LITERAL = re.compile(
    r'''//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])\'''',
    re.DOTALL,
)
INCLUDE = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]')
_TEST_FRAMEWORK = re.compile(
    r"(?m)^[ \t]*(import\s+(static\s+)?(org\.junit|junit|org\.testng|kotlin\.test)\."
    r"|using\s+(Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)\b|func\s+Test\w*\(\w+\s+\*testing\.T\)"
    r'|#[ \t]*include[ \t]*(<(gtest|gmock|catch2|doctest|boost/test)/|"(gtest|gmock|catch2)/))'
)
NOT_PROGRAMS = re.compile(
    r"(?i)module-info\.java|package-info\.java|CMakeC(XX)?CompilerId\.\w+"
    r"|.*Assembly(Info|Attributes)\.cs|.*\.g\.cs"
)

_READS_INPUT = re.compile(
    r"\b(input\s*\(|fileinput|stdin|STDIN_FILENO|scanf|cin|getchar|gets|System\.in|(open|read|readFileSync)\(0)"
    r"|\b(readLine|readln\w*|System\.`in|Console\.(Read\w*|In|OpenStandardInput)|os\.Stdin|fmt\.Scan|STDIN|ARGF)"
)
_MAIN_GUARD = re.compile(r"(?m)^if\b.*(__name__|__FILE__|require\.main|import\.meta)")
# A line at the left margin of a script that calls, loops or reads.
_ACTS_WHEN_RUN = re.compile(
    r"(?m)^([\w.]+\(|(for|while)\b|(?!def |function |class |#|//)\S.*\b(input\(|stdin\.read|readFileSync))"
)
_NAMED_FUNCTION = re.compile(r"\b(?:def|function|static\s+[\w<>\[\]]+)\s+(\w+)\s*\(|(?m:^(?=[^\s#/]))")
_CONDITIONAL = re.compile(r"(?ms)^[ \t]*#[ \t]*if.*?(^[ \t]*#[ \t]*endif|\Z)")


def code_only(text: str) -> str:
    """With a space for each character of a comment or a literal, as C writes those."""
    return _COMMENT_OR_LITERAL.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


@dataclass(frozen=True, eq=False)
class SourceText:
    name: str  # as it was handed in
    path: PurePosixPath
    text: str
    language: Language | None  # None: a header
    note: str = ""
    guessed_encoding: str = ""

    @cached_property
    def is_script(self) -> bool:
        """Any file of a script language may be run. Elsewhere a program starts in `main`."""
        return bool(self.language and self.language.imports)

    @cached_property
    def file_name(self) -> str:
        return self.path.name.lower()

    @cached_property
    def module_name(self) -> str:
        return self.path.parent.name if self.is_package_file else self.path.stem

    @property
    def is_package_file(self) -> bool:
        return self.path.stem == self.conventions.package_file

    @property
    def is_package_main(self) -> bool:
        return self.path.stem == self.conventions.package_main

    @cached_property
    def conventions(self) -> Conventions:
        return conventions_of(self.language) if self.language else Conventions()

    @cached_property
    def code(self) -> str:
        """Without comments and literals, in the languages that write them as C does."""
        return self.text if self.is_script else _COMMENT_OR_LITERAL.sub(" ", self.text)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"[\w$]+", self.code))

    @cached_property
    def free_words(self) -> frozenset[str]:
        """Not members, as in `v.size()`: a class that another file defines is declared in a header too."""
        return frozenset(re.findall(r"(?<![\w$.])(?<!->)[\w$]+", self.code))

    @cached_property
    def included(self) -> frozenset[str]:
        return frozenset(re.split(r"[/\\]", name)[-1].lower() for name in INCLUDE.findall(self.text))

    @cached_property
    def has_main(self) -> bool:
        return self.language is not None and re.search(self.language.main, self.code) is not None

    @cached_property
    def has_optional_main(self) -> bool:
        """As in a library with a self-test under `#ifdef TEST`."""
        unconditional = replace(self, text=_CONDITIONAL.sub("", self.text))
        return bool(self.language and self.language.headers) and self.has_main and not unconditional.has_main

    @property
    def has_entry_point(self) -> bool:
        """It was written to be run: it has `main`, or a script's test of whether it is the main file."""
        return _MAIN_GUARD.search(self.text) is not None if self.is_script else self.has_main

    @property
    def acts_when_run(self) -> bool:
        return self.has_entry_point or (self.is_script and _ACTS_WHEN_RUN.search(self.text) is not None)

    @cached_property
    def reads_input(self) -> bool:
        return _READS_INPUT.search(self.code) is not None

    @cached_property
    def input_functions(self) -> frozenset[str]:
        """Returns those that read the input. A function ends where the next begins, or at the left margin."""
        pieces = _NAMED_FUNCTION.split(self.code)[1:]
        bodies = zip(pieces[::2], pieces[1::2], strict=True)
        return frozenset(name for name, body in bodies if name and _READS_INPUT.search(body))

    @property
    def needs_test_framework(self) -> bool:
        return _TEST_FRAMEWORK.search(self.text) is not None

    @cached_property
    def outline(self) -> Outline:
        return self.conventions.outline(self) if self.language else Outline()

    def uses(self, other: "SourceText") -> bool:
        """Whether it imports or includes `other`, or names a type or function that it offers."""
        if self is other:
            return False
        if other.language and other.is_script:
            if not self.is_script or other.module_name not in self.text:
                return False
            pattern = other.language.imports.replace("{stem}", re.escape(other.module_name))
            return re.search(pattern, self.text) is not None
        if other.file_name in self.included:
            return True
        by_names = self.conventions.links_by_type_names and other.conventions.links_by_type_names
        if not (by_names or other.has_optional_main):
            return False
        return not self.words.isdisjoint(other.outline.offered - self.outline.offered)


def text_of(file: SourceFile, language: Language) -> SourceText:
    """Wraps a file that is already in UTF-8, as those of a `Program` are."""
    return SourceText(file.name, PurePosixPath(file.name), file.data.decode(errors="replace"), language)


def as_source(
    file: SourceFile, forced: Language | None, alone: bool, where: Location, config: Config
) -> SourceText | None:
    """None if the file is not source. `alone` says that it is the only file."""
    path = PurePosixPath(file.name)
    path = path.with_name(re.sub(r"(?i)(\.[\w+]+)(\.txt)+$", r"\1", path.name.strip() or "_"))
    # By convention "a.C" is C++, but "A.C" is only a name in capitals.
    suffix = ".cpp" if path.suffix == ".C" and not path.stem.isupper() else path.suffix.lower()
    known = [forced] if forced else list(languages(config).values())
    claims = [language for language in known if suffix in language.extensions]
    if forced and alone and not claims:
        claims, suffix = [forced], (*forced.extensions, "")[0]
    if NOT_PROGRAMS.fullmatch(path.name) or not (claims or any(suffix in each.headers for each in known)):
        return None
    if len(file.data) > MAX_SOURCE_BYTES:
        raise SubmissionError(
            f'"{file.name}" is larger than the limit of {show_bytes(MAX_SOURCE_BYTES)}', where
        )
    text, encoding = decode(file.data, config.encodings)
    if text.count("\0") > 2 or text.startswith(("%PDF-", "{\\rtf")):
        return None
    if not claims:
        return SourceText(file.name, path, text, None)
    first_line = text.partition("\n")[0] if text.startswith("#!") else ""
    language = next((each for each in claims if each.shebang and each.shebang in first_line), claims[0])
    changes = []
    if encoding != "utf-8":
        changes.append(f"from {encoding.replace('utf-8-sig', 'UTF-8 with a BOM').upper()}")
    if b"\r\n" in file.data:
        changes.append("from CRLF line ends")
    note = f"{file.name} was built from a copy converted {' and '.join(changes)}." if changes else ""
    guessed = "" if encoding.startswith("utf") or len(config.encodings) == 1 else encoding
    text = conventions_of(language).as_utf8(text.removesuffix("\x1a"))
    return SourceText(file.name, path.with_suffix(suffix), text, language, note, guessed)


def included_names(files: Iterable[SourceFile]) -> set[str]:
    """Returns the names of the files that these include, without their folders."""
    texts = (file.data.decode(errors="replace") for file in files)
    return {PurePosixPath(name).name for text in texts for name in INCLUDE.findall(text)}
