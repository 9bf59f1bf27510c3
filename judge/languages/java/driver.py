"""Joining a Java program with a driver, whatever the student called their classes and packages."""

import re
from collections.abc import Sequence
from dataclasses import replace

from judge.languages.drivers import Joined, end_of_block, inserted, renamed, with_files
from judge.languages.java.class_path import library_packages
from judge.languages.java.conventions import public_type
from judge.languages.language import Language
from judge.languages.source_text import SourceText, code_only, text_of
from judge.model.exercise import Exercise, Libraries
from judge.model.program import Program, SourceFile

_TYPE = re.compile(r"\b(?:class|record)\s+([\w$]+)[^{;]*\{")
# Their methods have the names that exercises ask for: max, sort, reverse, gcd.
_JDK_CLASSES = frozenset(
    "Arrays BigDecimal BigInteger Character Collections Double Integer List Long Math Objects String"
    " StringBuilder".split()
)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_IMPORT = re.compile(r"\bimport\s+(?!static\b|javax?\.)([\w.]+)\.([\w$]+|\*)\s*;")
_MAIN = re.compile(r"\bvoid\s+main\s*\([^()]*\)[^{;]*\{")
_JOIN_THREADS = (
    "for (Thread other$ : Thread.getAllStackTraces().keySet()) { try { "
    "if (!other$.isDaemon() && other$ != Thread.currentThread()) { other$.join(); } "
    "} catch (InterruptedException stop$) { break; } } "
)


def join(
    program: Program, driver: SourceFile, language: Language, exercise: Exercise, end_mark: str
) -> Joined:
    source = text_of(driver, language)
    name, text = public_type(source.code) or source.path.stem, source.text
    sources = [text_of(file, language) for file in program.sources]
    provided = [text_of(file, language) for file in exercise.provided if file.name.endswith(".java")]
    if any(name in (*each.outline.offered, each.path.stem) for each in sources):  # both may be `Main`
        name, text = f"{name}_", renamed(text, name, f"{name}_")
    given = {text_of(file, language).path.stem for file in exercise.provided}
    if classes := stand_in_class(source, sources, given):
        text = renamed(text, *classes)
    changed = in_the_drivers_packages(sources, replace(source, text=text), provided, exercise.libraries)
    changed += [SourceFile(each.name, _marking_exits(each.text, end_mark).encode()) for each in provided]
    text = _marking_returns(_marking_exits(text, end_mark), end_mark)
    driver = SourceFile(f"{name}.java", text.encode())
    return Joined(with_files(program, *changed, driver), driver.name, driver.name, end_mark)


def _package_of(source: SourceText) -> str:
    found = _PACKAGE.search(source.code)
    return found[1] if found else ""


def in_the_drivers_packages(
    sources: Sequence[SourceText], driver: SourceText, provided: Sequence[SourceText], libraries: Libraries
) -> list[SourceFile]:
    """An IDE puts classes in packages of its own. Each is moved to where the driver looks for it."""
    teachers_code = "\n".join(each.code for each in (driver, *provided))
    in_jars = library_packages(libraries)
    imports = [(package, name) for package, name in _IMPORT.findall(driver.code) if package not in in_jars]
    declared = {_package_of(each) for each in (driver, *provided, *sources)}
    unfilled = [package for package, name in imports if name == "*" and package not in declared]

    def destination(source: SourceText) -> str:
        own = _package_of(source)
        if own and re.search(rf"\bpackage\s+{own}\s*;|(?<![\w.]){own}\.[A-Z*]", teachers_code):
            return own
        named = [package for package, name in imports if name in source.outline.offered]
        return [*named, *unfilled, _package_of(driver)][0]

    destinations = {source: destination(source) for source in sources}
    moves = {_package_of(each): new for each, new in destinations.items() if new != _package_of(each)}
    classes = [(new, name) for source, new in destinations.items() for name in source.outline.offered]
    if not moves or len(set(classes)) < len(classes):  # two classes of one name need their packages
        return []
    return [SourceFile(each.name, _moved(each, new, moves).encode()) for each, new in destinations.items()]


def _moved(source: SourceText, package: str, moves: dict[str, str]) -> str:
    text = source.text
    if line := _PACKAGE.search(code_only(text)):
        text = text[: line.start()] + "\n" * line[0].count("\n") + text[line.end() :]
    for old, new in ((old, new) for old, new in moves.items() if old):
        if not new:  # nothing can be imported from the unnamed package, and nothing needs to be
            text = re.sub(rf"\bimport\s+{re.escape(old)}\.([\w$]+|\*)[ \t]*;", "", text)
        for use in reversed(list(re.finditer(rf"(?<![\w.]){re.escape(old)}\.(?=[A-Z*])", code_only(text)))):
            text = text[: use.start()] + (f"{new}." if new else "") + text[use.end() :]
    return f"package {package}; {text}" if package else text


def _marking_exits(text: str, end_mark: str) -> str:
    """Makes the file's own calls of `System.exit` write the mark. Each stays a single expression."""
    writes = f'(System.err.append("{end_mark}").checkError() ? 0 : 0) + '
    calls = re.finditer(r"\bSystem\s*\.\s*exit\s*\(", code_only(text))
    return inserted(text, {call.end(): writes for call in calls})


def _marking_returns(text: str, end_mark: str) -> str:
    """Makes `main` write the mark as it ends. `System.exit` runs no `finally` block."""
    code = code_only(text)
    waiting = _JOIN_THREADS if re.search(r"\bThread\b", code) else ""  # one may do the work, for its stack
    additions = {}
    for main in _MAIN.finditer(code):
        ending = f'}} finally {{ {waiting}System.err.print("{end_mark}"); }} '
        additions[main.end()] = " try {"
        end = end_of_block(code, main.end())
        additions[end] = additions.get(end, "") + ending
    return inserted(text, additions)


def stand_in_class(
    driver: SourceText, sources: Sequence[SourceText], provided: set[str]
) -> tuple[str, str] | None:
    """Returns a class that the driver lacks, and the one in `sources` with all the methods it calls."""
    defined = {name for source in (driver, *sources) for name in _TYPE.findall(source.code)}
    imported = re.findall(r"\bimport\s[\w.\s]*\.(\w+)\s*;", driver.code)
    lacking = (
        {word for word in driver.words if word[0].isupper()} - defined - {*imported, *provided, *_JDK_CLASSES}
    )
    pairs = []
    for source in sources:
        for head in _TYPE.finditer(source.code):
            body = source.code[head.end() : end_of_block(source.code, head.end())]
            methods = set(re.findall(r"([\w$]+)\s*\([^()]*\)[\w\s,]*\{", body))
            for name in lacking if head[1] in source.outline.offered else ():
                if (called := _called_on(name, driver.code)) and called <= methods:
                    pairs.append((name, head[1]))
    return pairs[0] if len(pairs) == 1 else None


def _called_on(name: str, code: str) -> set[str]:
    """Returns the methods of a class in `A.f()`, `new A().f()` and `A a = new A(); a.f()`."""
    name = re.escape(name)
    variables = re.findall(rf"([\w$]+)\s*=\s*new\s+{name}\s*\(", code)
    owners = "|".join((rf"{name}(?:\s*\([^()]*\))?", *map(re.escape, variables)))
    return set(re.findall(rf"(?<![\w$.])(?:{owners})\s*\.\s*([\w$]+)\s*\(", code))
