"""What a failure shows: the input and both outputs, cut to size."""

from dataclasses import dataclass

from judge.files.pieces import first_differing_line, line_start
from judge.files.text import lossless
from judge.harnesses import harness_of
from judge.model.cases import Evidence
from judge.model.limits import KIB
from judge.model.problem import Problem, Settings
from judge.model.verdict import Verdict

FULL_EVIDENCE_BYTES = 400 * KIB  # holds a 200×200 grid of seven-digit numbers
_MAX_STDERR_BYTES = 4 * KIB
_MAX_CALL_CHARACTERS = 8 * KIB
_CONTEXT_LINES = 3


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
    call = harness_of(problem).describe(texts.input)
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
