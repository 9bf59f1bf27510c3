"""What compilers, sanitizers and runtimes say about single lines of a program."""

import re

from judge.engine.worker.traces import innermost_place
from judge.model.cases import Finding, FindingKind
from judge.model.program import Program

_MAX_FINDINGS = 20
_MAX_CHARACTERS = 300
# GCC, Clang, javac, kotlinc and Python's own warnings.
_DIAGNOSTIC = re.compile(r"(?m)^([^:\n]+):(\d+):(?:\d+:)? (?:fatal )?(error|warning|SyntaxWarning): (.+)")
_UNDEFINED = re.compile(r"(?m): runtime error: (.+)")
_ADDRESS = re.compile(r"ERROR: AddressSanitizer: ([\w-]+)")
_ASSERTION = re.compile(r"Assertion ['`](.{1,500})' failed")
_EXCEPTION = re.compile(
    r'(?m)^(?:Exception in thread "[^"\n]*" )?([\w.$]*(?:Error|Exception|StopIteration)\b.*)'
)
_ADDRESS_FAULTS = {
    "stack-buffer-overflow": "an index outside a local array",
    "stack-buffer-underflow": "an index before the start of a local array",
    "dynamic-stack-buffer-overflow": "an index outside a local array",
    "global-buffer-overflow": "an index outside a global array",
    "heap-buffer-overflow": "an index outside an allocated array or a vector",
    "heap-use-after-free": "memory is used after it was freed",
    "stack-use-after-scope": "a variable is used after its block has ended",
    "stack-overflow": "the recursion does not end, or a local array is too large",
    "SEGV": "a bad pointer, or an index far outside its array",
    "FPE": "a division by zero",
}


def compiler_findings(output: str, program: Program) -> tuple[Finding, ...]:
    names = {file.name for file in program.sources}
    found = (
        Finding(name, int(line), FindingKind.ERROR if kind == "error" else FindingKind.WARNING, _short(text))
        for name, line, kind, text in _DIAGNOSTIC.findall(output)
        if name in names
    )
    errors_first = sorted(dict.fromkeys(found), key=lambda finding: finding.kind is not FindingKind.ERROR)
    return tuple(errors_first[:_MAX_FINDINGS])


def crash_finding(stderr: str, program: Program) -> Finding | None:
    """The fault that a sanitizer or an exception reports, at the innermost of the program's own lines."""
    text = _fault(stderr)
    place = innermost_place(stderr, [file.name for file in program.sources]) if text else None
    return Finding(*place, FindingKind.FAULT, _short(text)) if place else None


def _fault(stderr: str) -> str:
    if undefined := _UNDEFINED.search(stderr):
        return re.sub(r" 0x[0-9a-f]+", "", undefined[1])
    if assertion := _ASSERTION.search(stderr):
        is_index = re.search(r"__(n|pos) <=? (this->)?size\(\)", assertion[1])
        return "an index outside a vector or a string" if is_index else f"{assertion[1]} does not hold"
    if address := _ADDRESS.search(stderr):
        return _ADDRESS_FAULTS.get(address[1], address[1].replace("-", " "))
    return next(reversed(_EXCEPTION.findall(stderr)), "")


def _short(text: str) -> str:
    return text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS] + "..."
