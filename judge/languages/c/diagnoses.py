"""What GCC, Clang, their sanitizers and the C library report."""

import re
from dataclasses import replace

from judge.languages.generic import diagnoses as generic
from judge.languages.generic.diagnoses import first_match, frames_in, last_match
from judge.languages.homes import BuildDiagnosis
from judge.model.diagnosis import Diagnosis, LineValues, Mistake, ProgramText
from judge.model.units import counted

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
_VISUAL_STUDIO = "is Visual Studio's, and other compilers do not have it."
# How GCC's driver ends when one of its parts is killed. Held to the very end, where no source can write.
# The same flag also warns of a `return` with a value too many, or with none.
_NO_RETURN = re.compile(r"control reaches end|no return statement|does not return a value")
_PART_KILLED = (
    r"^[\w+.-]+: fatal error: "
    r"((?:Killed|Terminated|Interrupt|Quit) signal terminated program \S+"
    r"|ld terminated with signal (?:[1239]|15) .*)"
    r"\ncompilation terminated\.\s*\Z"
)
_ERROR_HINTS = {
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


def diagnose(report: str) -> Diagnosis:
    if leak := re.search(r"^ERROR: leak of (\d+) bytes in (\d+) blocks\n(.*)", report, re.MULTILINE):
        amount = f"{counted(int(leak[1]), 'byte')} in {counted(int(leak[2]), 'block')}"
        fault = f"memory that is allocated here is never freed ({amount} in all)"
        place = frames_in(leak[3], r"allocated at (.+):(\d{1,9})")
        return Diagnosis(Mistake.LEAK, place, ProgramText(fault=fault, sanitizer_report=fault))
    undefined = first_match(r": runtime error: (.+)", report)
    address = first_match(r"ERROR: AddressSanitizer: ([\w-]+)", report)
    assertion = first_match(r"Assertion ['`](.{1,500})' failed", report)
    container = re.sub(r"\s+", " ", first_match(r"^Error: (attempt to (?:.+\n){1,3})", report)).strip(" .")
    uncaught = last_match(r"^terminate called .* of '([\w:]+)", report)
    if undefined:
        fault = re.sub(r" 0x[0-9a-f]+", "", undefined)
    elif container:
        fault = container
    elif uncaught:
        fault = ": ".join(filter(None, (uncaught, last_match(r"^  what\(\): +(.+)", report))))
    elif re.search(r"__(n|pos) <=? (this->)?size\(\)", assertion):  # the standard library's own check
        fault = "an index outside a vector or a string"
    elif assertion:
        fault = f"{assertion} does not hold"
    else:
        fault = _ADDRESS_FAULTS.get(address, address.replace("-", " "))
    said = ProgramText(
        exception=uncaught,
        fault=fault,
        details=_details(report),
        values=LineValues(_overrun(report)),
        sanitizer_report=undefined
        or (f"Assertion '{assertion}' failed" if address and assertion else address),
        missing_file=generic.diagnose(report).said.missing_file,
    )
    return Diagnosis(Mistake.RECURSION if address == "stack-overflow" else None, frames_in(report), said)


def _details(report: str) -> str:
    """Returns the library's function in which the fault arose, and whether the pointer was null."""
    function = first_match(r"^ +#\d+ \S+ in \w*?(scanf|printf|str[a-z]+|f?gets|puts|mem[a-z]+)\b", report)
    return f"in {function or 'no library'}" + (
        ", null" if "address points to the zero page" in report else ""
    )


def _overrun(report: str) -> str:
    """Says which array a sanitizer saw overrun, and where."""
    if sized := re.search(r"runtime error: index (-?\d+) out of bounds for type '[^'\[]*\[(\d+)\]", report):
        return f"It asks for index {sized[1]} of an array of {sized[2]}."
    local = re.search(r"\[(\d+), (\d+)\) '(\w+)'.*<== Memory access at offset (\d+)", report)
    other = re.search(
        r"is located (\d+) bytes (to the right of|after|to the left of|before) "
        r"(?:(\d+)-byte region|global variable '(\w+)' .* of size (\d+))",
        report,
    )
    if local:
        name, size, offset = local[3], int(local[2]) - int(local[1]), int(local[4]) - int(local[1])
    elif other:
        name, size = other[4], int(other[3] or other[5])
        offset = size + int(other[1]) if other[2] in ("to the right of", "after") else -int(other[1])
    else:
        return ""
    array = f"`{name}`" if name else "the block"
    item_bytes = int(first_match(r"^(?:READ|WRITE) of size (\d+)", report) or 0)
    is_one_item = item_bytes in (1, 2, 4, 8) and not re.search(r"#0 .*(interceptor|sanitizer)", report)
    # Nearby arrays have guards between them, so an access far from this one may be meant for another.
    if is_one_item and size % item_bytes == 0 and offset in (-item_bytes, size):
        return (
            f"It asks for index {offset // item_bytes} of {array}, which has room for {size // item_bytes}."
        )
    return f"There is room for {counted(size, 'byte')} in {array}." if 0 <= offset <= size else ""


def diagnose_build(messages: str) -> BuildDiagnosis:
    diagnosis = generic.diagnose_build(messages)
    errors = "\n".join(re.findall(r"(?m)^.*(?:error|undefined reference|relocation).*", messages))
    hints = (
        hint.format(subject)
        for pattern, hint in _ERROR_HINTS.items()
        if (subject := first_match(pattern, errors))
    )
    return replace(
        diagnosis,
        error_hint=next(hints, ""),
        missing_return=next((each for each in diagnosis.findings if _NO_RETURN.search(each.text)), None),
        killed_part=first_match(_PART_KILLED, messages),
        undefined_name=first_match(r"undefined reference to [`'‘](?:\w+::)*(\w+)", messages),
    )
