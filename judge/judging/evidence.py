"""What a failure shows: the input and both outputs, cut to size, and a hint at the likely cause."""

import re
from itertools import zip_longest

from judge.fields.text import locate_grids
from judge.files.text import lossless
from judge.model.cases import Evidence
from judge.model.limits import KIB
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.verdict import Verdict

FULL_EVIDENCE_BYTES = 400 * KIB  # holds a 200×200 grid of seven-digit numbers
_MAX_STDERR_BYTES = 4 * KIB
_CONTEXT_LINES = 3
_OPENS_FILE = re.compile(
    rb"""(?:open|fstream\s*\w*|File\w*|Paths?\.(?:get|of)|Path|readFileSync|read_to_string)\s*[({]\s*r?["']((?!/dev/)[^"'\n]+\.\w+)["']"""
)
_SWITCHED_OFF = re.compile(rb"(?m)^[ \t]*#[ \t]*ifn?def\b(?:.*\n){1,8}?[ \t]*#[ \t]*endif|(?://|#).*")
_STDERR_HINTS = {
    rb"RecursionError": "Python stops at 1,000 nested calls unless sys.setrecursionlimit raises that.",
    rb"StackOverflowError|Maximum call stack": "The recursion does not end, or goes too deep.",
    rb"ModuleNotFoundError|Cannot find module": "Only the standard library is available.",
    rb"EOFError|NoSuchElementException": "The program reads more input than there is.",
}


def evidence_of(
    problem: Problem,
    verdict: Verdict,
    message: str,
    texts: tuple[bytes, bytes, bytes],
    stderr: bytes = b"",
    dialogue: bytes = b"",
    most_bytes: int = FULL_EVIDENCE_BYTES,
    output_cut: bool = False,
    test: str = "",
) -> Evidence:
    """`texts` are the input, answer and output. Long outputs are cut around their first difference."""
    data, answer, output = texts
    skipped = 0
    if max(len(answer), len(output)) > most_bytes and verdict is Verdict.WA:
        skipped = max(0, _first_differing_line(answer, output) - _CONTEXT_LINES)
        skipped *= len(answer) - len(_from_line(answer, skipped)) > most_bytes // 2
    parts = {"input": data, "expected": _from_line(answer, skipped), "output": _from_line(output, skipped)}
    shortened = {name: None for name, part in parts.items() if len(part) > most_bytes}
    shortened |= dict.fromkeys(["output"] * output_cut + ["expected", "output"] * bool(skipped))
    shortened |= dict.fromkeys(["stderr"] * (len(stderr) > _MAX_STDERR_BYTES))
    drawable = problem.spec and "input" not in shortened
    grids = locate_grids(problem.spec, data, answer) if problem.spec and drawable else ((), ())
    return Evidence(
        input=lossless(data[:most_bytes]),
        expected=lossless(parts["expected"][:most_bytes]),
        output=lossless(parts["output"][:most_bytes]),
        verdict=verdict,
        message=message,
        stderr=lossless(_both_ends(stderr, _MAX_STDERR_BYTES)),
        dialogue=lossless(dialogue[:most_bytes]),
        input_grids=grids[0],
        output_grids=() if "expected" in shortened else grids[1],
        shortened=tuple(shortened),
        skipped_lines=skipped,
        test=test,
    )


def _both_ends(data: bytes, most_bytes: int) -> bytes:
    return (
        data if len(data) <= most_bytes else data[: most_bytes // 2] + b"\n...\n" + data[-most_bytes // 2 :]
    )


def _from_line(data: bytes, line: int) -> bytes:
    return b"".join(data.split(b"\n", line)[line:]) if line else data


def _first_differing_line(answer: bytes, output: bytes) -> int:
    expected = answer.split(b"\n")
    pairs = zip_longest(expected, output.split(b"\n", len(expected)), fillvalue=b"")
    return next((index for index, (left, right) in enumerate(pairs) if left.split() != right.split()), 0)


def hint_for(
    program: Program, verdict: Verdict, answer: bytes, output: bytes, stderr: bytes, never_right: bool
) -> str:
    """`never_right` says that the program passes almost no test, as one that ignores its input does."""
    opened = next(
        filter(None, (_OPENS_FILE.search(_SWITCHED_OFF.sub(b"", file.data)) for file in program.files)), None
    )
    if opened and (never_right or opened[1] in stderr):
        name = lossless(opened[1])
        return f'The program opens the file "{name}". Use standard input (stdin) and standard output.'
    for pattern, hint in _STDERR_HINTS.items():
        if verdict is Verdict.RTE and re.search(pattern, stderr):
            return hint
    if verdict is Verdict.WA and (prompt := _prompt(answer, output)):
        return f'The answer is right, but comes after "{prompt}". Print it with no prompt or label.'
    return ""


def _prompt(answer: bytes, output: bytes) -> str:
    if len(output) > 4 * len(answer) + 64 * KIB:
        return ""
    wanted, found = b" ".join(answer.split()), b" ".join(output.split())
    before = found.removesuffix(wanted)
    is_prompt = wanted and before != found and re.search(rb"[A-Za-z\x80-\xff>?:]", before)
    return lossless(before[:40]).strip() if is_prompt and not re.search(rb"[\w.-]\Z", before) else ""
