"""The forms of report that many compilers and runtimes share."""

import re
from collections.abc import Collection, Mapping

from judge.languages.homes import BuildDiagnosis
from judge.model.cases import Finding, FindingKind
from judge.model.diagnosis import Diagnosis, LineValues, Mistake, Place, ProgramText

# A name starts only after a separator, so a long line of debugging output is read once.
_FRAME = r"^(?:|[ \t]+(?:at|#\d+) .*?[/():]|\S*?[/():])([^/():\n]+\.\w+):(\d{1,9})"
_DIAGNOSTIC = re.compile(r"(?m)^([^:\n]+):(\d{1,9}):(?:\d+:)? (?:fatal )?(error|warning|SyntaxWarning): (.+)")
# A program's own file may have the name of a library's, as Stack.java and decoder.py do.
_LIBRARY_FRAME = re.compile(
    r"(?m)^.*(?:/lib(?:64)?/(?:python|pypy|ruby)[\d.]*/|/(?:site|dist)-packages/|/usr/include/|/libsanitizer/"
    r"|/sysdeps/|/go[\d.-]*/src/|/rustc/|\bat (?:java|jdk)\.\w+/|\bat kotlin\.).*"
)
_HEADING = re.compile(r"In file included from |\s+from \S|\s+inlined from |In \w|[^:\n]+: (In|At) ")


def first_match(pattern: str, text: str) -> str:
    """Returns what the pattern's groups hold where it first matches, or else nothing."""
    found = re.search(pattern, text, re.MULTILINE)
    return "".join(found.groups("")) if found else ""


def last_match(pattern: str, text: str) -> str:
    """As `first_match`. A runtime's report comes after whatever the program printed itself."""
    matches = list(re.finditer(pattern, text, re.MULTILINE))
    return "".join(matches[-1].groups("")) if matches else ""


def frames_in(report: str, pattern: str = _FRAME) -> tuple[Place, ...]:
    """Returns the places in a report, in its order. The pattern's groups are the file and the line."""
    places = re.findall(pattern, _LIBRARY_FRAME.sub("", report), re.MULTILINE)
    return tuple(Place(file, int(line)) for file, line in places)


def values_in(report: str) -> LineValues:
    """Reads what a language's `values` script has added to the report."""
    found = re.findall(r"^Values on line (\d{1,9}): (.+)", report, re.MULTILINE)
    return LineValues(found[-1][1], int(found[-1][0])) if found else LineValues()


def errors_in(messages: str, pattern: str) -> BuildDiagnosis:
    """Reads a compiler's errors. The pattern's groups are the file, the line and the text."""
    errors = re.findall(pattern, messages, re.MULTILINE)
    return BuildDiagnosis(
        tuple(Finding(file, int(line), FindingKind.ERROR, text) for file, line, text in errors)
    )


def mistake_in(report: str, mistakes: Mapping[str, Mistake]) -> Mistake | None:
    """Returns the mistake of the first pattern that the report matches."""
    matching = (each for pattern, each in mistakes.items() if re.search(pattern, report, re.MULTILINE))
    return next(matching, None)


def diagnose(report: str) -> Diagnosis:
    said = ProgramText(
        exception=last_match(r"^([\w.:]*(?:Error|Exception))\b", report),
        fault=last_match(r"^([\w.:]*(?:Error|Exception)\b.*)", report),
        missing_file=first_match(r"^(?:.*: )?(.+): No such file or directory", report),
    )
    return Diagnosis(frames=frames_in(report), said=said)


def diagnose_build(messages: str) -> BuildDiagnosis:
    """Reads lines of the form `FILE:LINE: error: TEXT`."""
    findings = (
        Finding(file, int(line), FindingKind.ERROR if kind == "error" else FindingKind.WARNING, text)
        for file, line, kind, text in _DIAGNOSTIC.findall(messages)
    )
    return BuildDiagnosis(tuple(findings))


def without_warnings_in(messages: str, files: Collection[str]) -> str:
    """Removes each warning about one of `files`, with the heading above it and the lines that it quotes."""
    kept: list[str] = []
    heading: list[str] = []
    is_dropping = has_dropped = False
    for line in messages.split("\n"):
        if _HEADING.match(line):
            heading.append(line)
            continue
        if diagnostic := _DIAGNOSTIC.match(line):
            is_dropping = diagnostic[3] != "error" and diagnostic[1] in files
        elif line.startswith("Note: "):  # javac sums up by file, and then says how to learn more
            is_dropping = line.split()[1].removeprefix("./") in files or (is_dropping and "Recompile" in line)
        elif re.match(r"\d+ (error|warning)s?$", line):
            is_dropping = has_dropped and "warning" in line
        elif re.search(r"\bld\b|undefined reference|\berror: ", line) and not line.startswith(" "):
            is_dropping = False
        has_dropped |= is_dropping
        if not is_dropping:
            kept += [*heading, line]
        heading = []
    return "\n".join([*kept, *heading]).strip()


def shortened(messages: str, max_characters: int) -> str:
    """Returns a compiler's messages without "./" before names. A cut keeps the first error."""
    text = re.sub(r"(?m)(^|from )\./", r"\1", messages).strip()
    error = re.search(r"(?m)^.*: (?:fatal )?error\b.*", text)
    if error and error.end() > max_characters:  # warnings would crowd it out
        text = "...\n" + text[error.start() :]
    return text if len(text) <= max_characters else text[:max_characters] + "\n..."


def mentions_a_kill(messages: str) -> bool:
    return re.search(r"\b(Killed|Terminated|Hangup|SIGKILL|SIGTERM)\b", messages) is not None


def first_error(messages: str) -> str:
    """Returns it without its place in the file, so that the same error in two programs is the same text."""
    return first_match(r"(\w*[eE]rror\b.*)", messages)
