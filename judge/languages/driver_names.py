"""Changing names, so that a driver and a student's files fit together however the student named things."""

import re
from collections.abc import Sequence

from judge.languages.source_text import SourceText, code_only

_INNERMOST_BLOCK = re.compile(r"(\)[\s\w]*)?\{[^{}]*\}")
_NO_VARIABLE = re.compile(
    r"\(|\b(extern|typedef|using|namespace)\b|\b(struct|class|enum|union)\s+\w+\s*(:|$)"
)
_JAVA_TYPE = re.compile(r"\b(?:class|record)\s+([\w$]+)[^{;]*\{")
# Their methods have the names that exercises ask for: max, sort, reverse, gcd.
_JDK_CLASSES = frozenset(
    "Arrays BigDecimal BigInteger Character Collections Double Integer List Long Math Objects String"
    " StringBuilder".split()
)


def renamed(text: str, name: str, new_name: str) -> str:
    """Not in comments and literals."""
    for found in reversed(list(re.finditer(rf"(?<![\w$]){re.escape(name)}(?![\w$])", code_only(text)))):
        text = text[: found.start()] + new_name + text[found.end() :]
    return text


def without_main(text: str) -> str:
    """C or C++ whose `main` is an ordinary function. That needs the `return` which `main` may leave out."""
    code = code_only(text)
    if head := re.search(r"\bint\s+main\s*\([^()]*\)\s*\{", code):
        end = _end_of_block(code, head.end())
        text = f"{text[:end]}return 0;{text[end:]}" if end < len(code) else text
    return renamed(text, "main", "students_main")


def defined_twice(driver: SourceText, sources: Sequence[SourceText]) -> set[str]:
    """The C or C++ functions and variables that both define, such as a `print_array` for each `main`."""
    own = {name for source in sources for name in (*source.definitions, *_variables(source))}
    both = own & {*driver.definitions, *_variables(driver)}
    return {name.partition("(")[0] for name in both} - {"main"}


def _variables(source: SourceText) -> set[str]:
    """Those defined outside any function."""
    code, blocks = re.sub(r"(?m)^[ \t]*#(.*\\\n)*.*", "", source.code), 1
    while blocks:  # a function's body ends a statement, and an initialiser does not
        code, blocks = _INNERMOST_BLOCK.subn(lambda block: ");" if block[1] else " ", code)
    statements = (re.sub(r"\[[^\[\]]*\]|<[^<>]*>|=[^,]*", " ", each) for each in code.split(";"))
    declarations = (each.strip() for each in statements if not _NO_VARIABLE.search(each.strip()))
    return {name for each in declarations for name in re.findall(r"[\s*,]([A-Za-z_]\w*)\s*(?=,|$)", each)}


def stand_in_class(
    driver: SourceText, sources: Sequence[SourceText], provided: set[str]
) -> tuple[str, str] | None:
    """A Java class that the driver lacks, and the one class in `sources` with all the methods it calls."""
    defined = {name for source in (driver, *sources) for name in _JAVA_TYPE.findall(source.code)}
    imported = re.findall(r"\bimport\s[\w.\s]*\.(\w+)\s*;", driver.code)
    lacking = (
        {word for word in driver.words if word[0].isupper()} - defined - {*imported, *provided, *_JDK_CLASSES}
    )
    pairs = []
    for source in sources:
        for head in _JAVA_TYPE.finditer(source.code):
            body = source.code[head.end() : _end_of_block(source.code, head.end())]
            methods = set(re.findall(r"([\w$]+)\s*\([^()]*\)[\w\s,]*\{", body))
            for name in lacking if head[1] in source.offers else ():
                if (called := _called_on(name, driver.code)) and called <= methods:
                    pairs.append((name, head[1]))
    return pairs[0] if len(pairs) == 1 else None


def _called_on(name: str, code: str) -> set[str]:
    """The methods of a class, as in `A.f()`, `new A().f()` and `A a = new A(); a.f()`."""
    name = re.escape(name)
    variables = re.findall(rf"([\w$]+)\s*=\s*new\s+{name}\s*\(", code)
    owners = "|".join((rf"{name}(?:\s*\([^()]*\))?", *map(re.escape, variables)))
    return set(re.findall(rf"(?<![\w$.])(?:{owners})\s*\.\s*([\w$]+)\s*\(", code))


def _end_of_block(code: str, start: int) -> int:
    """Where the brace is that closes the one just before `start`."""
    depth = 1
    for brace in re.finditer(r"[{}]", code[start:]):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return start + brace.start()
    return len(code)
