"""Naming the cause of a failure where the compiler's or the system's own words would mislead."""

import re
from collections.abc import Sequence

from judge.model.cases import Finding
from judge.model.verdict import Verdict

_VISUAL_STUDIO = "is Visual Studio's, and other compilers do not have it."
_BUILD_HINTS = {
    r"\b(pch\.h|stdafx\.h|framework\.h)\b": f"The header {{0}} {_VISUAL_STUDIO} Remove its #include.",
    r"(?i)\b(conio\.h|windows\.h|tchar\.h)\b": "The header {0} exists only on Windows. Remove what needs it.",
    r"\b((?:f?scanf|printf|str(?:cpy|cat|tok)|gets|fopen|sprintf|sscanf)_s)\b": (
        f"The function {{0}} {_VISUAL_STUDIO} Use the one without _s, and leave out the sizes."
    ),
    r"\b(__int64|_tmain|_getch)\b": f"The name {{0}} {_VISUAL_STUDIO}",
    r"(relocation truncated to fit|size of array .* (?:is too large|exceeds))": (
        "The arrays need more memory than any program can have. Work out their size, and shrink them."
    ),
    r"(::main.? must return)": "Declare main as `int main()`.",
}
_NO_RETURN = re.compile(r"-Wreturn-type\]")
# A program can raise an exception of any name, so only these are told of a hidden test.
_KNOWN_CAUSES = re.compile(
    r"\b((?:Index|Key|Value|Type|Name|Attribute|ZeroDivision|Overflow|Recursion|EOF|UnboundLocal|Assertion"
    r"|ModuleNotFound|FileNotFound|StackOverflow|Range|Reference)Error"
    r"|(?:(?:Array|String)?IndexOutOfBounds|NullPointer|Arithmetic|NumberFormat|InputMismatch|NoSuchElement"
    r"|NegativeArraySize|ClassCast|ConcurrentModification|IllegalArgument|IllegalState|EmptyStack)Exception"
    r"|std::(?:out_of_range|length_error|invalid_argument|logic_error)|SIG(?:SEGV|FPE|ABRT|BUS|ILL))\b"
)


def program_hint(verdict: Verdict, compiler_output: str, findings: Sequence[Finding]) -> str:
    """What the build says of the whole program. It quotes nothing of a test."""
    if verdict is Verdict.CE:
        errors = "\n".join(re.findall(r"(?m)^.*(?:error|undefined reference|relocation).*", compiler_output))
        for pattern, hint in _BUILD_HINTS.items():
            if match := re.search(pattern, errors):
                return hint.format(match[1])
    elif verdict.failed and verdict is not Verdict.JE:
        for finding in findings:
            if _NO_RETURN.search(finding.text):
                return f"A function can end at {finding.file}:{finding.line} without a return. Add one."
    return ""


def exit_code_hint(message: str, answer: bytes, output: bytes, stderr: bytes) -> str:
    """For a crash that is only an exit code."""
    is_plain_exit = message.startswith("exited with code") and not stderr.strip()
    if not (is_plain_exit and answer.strip() and len(answer) <= 2 * len(output) + 64):
        return ""
    if answer.split() != output.split():
        return ""
    return "The output is right, but the exit code must be 0. In C and C++, declare `int main` and return 0."


def general_message(verdict: Verdict, message: str) -> str:
    """The name of a crash, which says next to nothing of the input."""
    known = _KNOWN_CAUSES.search(message) if verdict is Verdict.RTE else None
    return known[1] if known else ""
