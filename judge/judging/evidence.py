"""What a failure shows: the input and both outputs, cut to size, and a hint at the likely cause."""

import re
from dataclasses import dataclass, replace

from judge.engine.jobs import Calling
from judge.files.pieces import first_differing_line, line_start, single_spaced
from judge.files.text import lossless
from judge.judging.causes import exit_code_hint
from judge.languages.language import language_named
from judge.languages.toolchain import MissingToolchainError, find_tools
from judge.model.cases import CaseResult, Evidence
from judge.model.config import Config
from judge.model.limits import KIB
from judge.model.problem import Problem, Settings
from judge.model.program import Program
from judge.model.verdict import Verdict

FULL_EVIDENCE_BYTES = 400 * KIB  # holds a 200×200 grid of seven-digit numbers
_MAX_STDERR_BYTES = 4 * KIB
_MAX_CALL_CHARACTERS = 8 * KIB
_CONTEXT_LINES = 3
_OPENS_FILE = re.compile(
    rb"""(?:open|fstream\s*\w*|File\w*|Paths?\.(?:get|of)|Path|readFileSync|read_to_string)\s*[({]\s*r?["']((?!/dev/)[^"'\n]+\.\w+)["']"""
)
_SWITCHED_OFF = re.compile(rb"(?m)^[ \t]*#[ \t]*ifn?def\b(?:.*\n){1,8}?[ \t]*#[ \t]*endif|(?://|#).*")
_NO_MODULE = "Only the standard library is available."
_TRY_PYPY = (
    "PyPy is installed, and often runs the same loops several times faster. "
    "To try it, start the file with the line `#!/usr/bin/env pypy3`."
)
_STDERR_HINTS = {
    rb"RecursionError": "Python stops at 1,000 nested calls unless sys.setrecursionlimit raises that.",
    rb"StackOverflowError|Maximum call stack|SystemStackError|Stack overflow\.": (
        "The recursion does not end, or goes too deep."
    ),
    rb"ModuleNotFoundError|Cannot find module|\(LoadError\)": _NO_MODULE,
    rb"OSError: .Errno 9.": "A function gets its values as arguments. It must not read input.",
    rb"EOFError|NoSuchElementException": "The program reads more input than there is.",
}


@dataclass(frozen=True, slots=True)
class RunTexts:
    input: bytes
    expected: bytes
    output: bytes = b""
    stderr: bytes = b""
    dialogue: bytes = b""
    output_cut: bool = False


def evidence_of(
    problem: Problem, settings: Settings, verdict: Verdict, message: str, texts: RunTexts, max_bytes: int
) -> Evidence:
    """Long outputs are cut around their first difference."""
    skipped = _lines_to_skip(texts.expected, texts.output, max_bytes) if verdict is Verdict.WA else 0
    expected, output = _from_line(texts.expected, skipped), _from_line(texts.output, skipped)
    is_excerpt = {
        "input": len(texts.input) > max_bytes,
        "expected": len(expected) > max_bytes or skipped > 0,
        "output": len(output) > max_bytes or skipped > 0 or texts.output_cut,
        "stderr": len(texts.stderr) > _MAX_STDERR_BYTES,
    }
    call = call_text(problem, texts.input)
    is_excerpt["call"] = len(call) > min(max_bytes, _MAX_CALL_CHARACTERS)
    checker = problem.checker
    evidence = Evidence(
        input=lossless(texts.input[:max_bytes]),
        expected=lossless(expected[:max_bytes]),
        output=lossless(output[:max_bytes]),
        verdict=verdict,
        message=message,
        stderr=lossless(_both_ends(texts.stderr, _MAX_STDERR_BYTES)),
        dialogue=lossless(texts.dialogue[:max_bytes]),
        shortened=tuple(name for name, cut in is_excerpt.items() if cut),
        skipped_lines=skipped,
        comparison=None
        if checker.programs or checker.interactor
        else settings.comparison or checker.comparison,
        call=call[: min(max_bytes, _MAX_CALL_CHARACTERS)],
    )
    if not problem.spec or is_excerpt["input"]:
        return evidence
    from judge.fields.pictures import with_spans  # not at start-up: most runs show no failure

    return with_spans(evidence, problem.spec, texts.input, b"" if is_excerpt["expected"] else texts.expected)


def call_text(problem: Problem, data: bytes) -> str:
    """The input of a function exercise as its calls, one to a line. Empty for any other problem."""
    if not (function := problem.exercise.function):
        return ""
    from judge.engine.calls import calls_of

    return "".join(f"{call}\n" for call in calls_of(Calling(function, problem.spec), data))


def _lines_to_skip(answer: bytes, output: bytes, max_bytes: int) -> int:
    """None, unless the first difference lies too far down for the excerpt to hold it."""
    if max(len(answer), len(output)) <= max_bytes:
        return 0
    lines = max(0, first_differing_line(answer, output) - _CONTEXT_LINES)
    skipped_bytes = line_start(answer, lines)
    return lines if skipped_bytes > max_bytes // 2 else 0


def _both_ends(data: bytes, max_bytes: int) -> bytes:
    return data if len(data) <= max_bytes else data[: max_bytes // 2] + b"\n...\n" + data[-max_bytes // 2 :]


def _from_line(data: bytes, line: int) -> bytes:
    return data[line_start(data, line) :]


def with_hint(
    problem: Problem, case: CaseResult, program: Program, texts: RunTexts, never_right: bool
) -> CaseResult:
    """`never_right` says that the program passes almost no test, as one that ignores its input does."""
    if hint := _cause(problem, program, case.verdict, texts.stderr, never_right):
        return replace(case, hint=hint, general_hint=hint)
    is_bare_crash = case.verdict is Verdict.RTE and not (texts.output_cut or case.hint)
    if is_bare_crash and (hint := exit_code_hint(case.message, texts.expected, texts.output, texts.stderr)):
        return replace(case, hint=hint, general_hint=hint)
    if (
        case.verdict is Verdict.WA
        and not problem.exercise.function
        and (prompt := _prompt(texts.expected, texts.output))
    ):
        advice = "The answer is right, but comes after {}. Print it with no prompt or label."
        return replace(case, hint=advice.format(f'"{prompt}"'), general_hint=advice.format("other text"))
    return case


def with_pypy_hint(case: CaseResult, problem: Problem, program: Program, config: Config) -> CaseResult:
    is_slow_python = case.verdict is Verdict.TLE and program.language == "python" and not case.hint
    if not is_slow_python or problem.exercise.packages:
        return case
    try:
        find_tools(language_named("pypy", config))
    except MissingToolchainError:
        return case
    return replace(case, hint=_TRY_PYPY, general_hint=_TRY_PYPY)


def absent_files(problem: Problem, program: Program) -> list[str]:
    """Those that the source opens by name, and that do not travel with it."""
    found = (_OPENS_FILE.findall(_SWITCHED_OFF.sub(b"", file.data)) for file in program.sources)
    present = program.data_names | {file.name for file in problem.exercise.provided}
    opened = (lossless(name) for names in found for name in names)
    return [name for name in opened if name.removeprefix("./") not in present]


def _cause(problem: Problem, program: Program, verdict: Verdict, stderr: bytes, never_right: bool) -> str:
    """It quotes nothing but the program's own source."""
    name = next(iter(absent_files(problem, program)), "")
    if name and (never_right or name in lossless(stderr)):
        return f'The program opens the file "{name}". Use standard input (stdin) and standard output.'
    for pattern, hint in _STDERR_HINTS.items():
        if verdict is Verdict.RTE and re.search(pattern, stderr):
            allowed = ", ".join(problem.exercise.packages) if program.language == "python" else ""
            return f"{hint[:-1]}, and {allowed}." if hint == _NO_MODULE and allowed else hint
    return ""


def _prompt(answer: bytes, output: bytes) -> str:
    if len(output) > 4 * len(answer) + 64 * KIB:
        return ""
    wanted, found = single_spaced(answer), single_spaced(output)
    before = found.removesuffix(wanted)
    is_prompt = wanted and before != found and re.search(rb"[A-Za-z\x80-\xff>?:]", before)
    return lossless(before[:40]).strip() if is_prompt and not re.search(rb"[\w.-]\Z", before) else ""
