"""What a failure shows: the input and both outputs, cut to size."""

import shlex
from dataclasses import dataclass

from judge.files.pieces import first_differing_line, line_start
from judge.files.text import lossless
from judge.harnesses.streams import Harness, Invocation
from judge.judging.judge import Judge
from judge.model.cases import Evidence
from judge.model.limits import KIB
from judge.model.problem import Problem, Settings
from judge.model.program import Program
from judge.model.verdict import Verdict

FULL_EVIDENCE_BYTES = 400 * KIB  # holds a 200×200 grid of seven-digit numbers
_MAX_STDERR_BYTES = 4 * KIB
_MAX_CALL_CHARACTERS = 8 * KIB
_PICTURE_ALLOWANCE = 8  # a grid may take this many times a program's share of the room, to be drawn whole
_CONTEXT_LINES = 3
_MAX_SHOWN_FILES = 5


@dataclass(frozen=True, slots=True)
class RunTexts:
    input: bytes
    expected: bytes
    output: bytes = b""
    stderr: bytes = b""
    dialogue: bytes = b""
    output_cut: bool = False


@dataclass(frozen=True, slots=True)
class Failure:
    program: Program
    settings: Settings
    verdict: Verdict
    message: str
    texts: RunTexts


def evidence_of(
    judge: Judge,
    problem: Problem,
    failure: Failure,
    max_bytes: int,
    max_stderr_bytes: int = _MAX_STDERR_BYTES,
) -> Evidence:
    """Long outputs are cut around their first difference."""
    settings, verdict, message, texts = failure.settings, failure.verdict, failure.message, failure.texts
    if settings.unit_suite:
        whole = {"output": texts.output, "stderr": texts.stderr}
        printed, report = (lossless(_both_ends(text, max_stderr_bytes)) for text in whole.values())
        is_cut = {name: len(text) > max_stderr_bytes for name, text in whole.items()}
        is_cut["output"] |= texts.output_cut
        shortened = tuple(name for name, cut in is_cut.items() if cut)
        return Evidence("", "", printed, verdict, message, report, shortened=shortened, is_unit_test=True)
    harness = judge.harness(problem, failure.program)
    max_bytes = _with_room_for_grids(problem, texts, max_bytes)
    skipped = _lines_to_skip(texts.expected, texts.output, max_bytes) if verdict is Verdict.WA else 0
    expected, output = _from_line(texts.expected, skipped), _from_line(texts.output, skipped)
    is_excerpt = {
        "input": len(texts.input) > max_bytes,
        "expected": len(expected) > max_bytes or skipped > 0,
        "output": len(output) > max_bytes or skipped > 0 or texts.output_cut,
        "stderr": len(texts.stderr) > max_stderr_bytes,
    }
    call = harness.describe(texts.input, failure.program, problem.exercise)
    is_excerpt["call"] = len(call) > min(max_bytes, _MAX_CALL_CHARACTERS)
    checker = problem.checker
    evidence = Evidence(
        input=lossless(texts.input[:max_bytes]),
        expected=lossless(expected[:max_bytes]),
        output=lossless(output[:max_bytes]),
        verdict=verdict,
        message=message,
        stderr=lossless(_both_ends(texts.stderr, max_stderr_bytes)),
        dialogue=lossless(texts.dialogue[:max_bytes]),
        shortened=tuple(name for name, cut in is_excerpt.items() if cut),
        skipped_lines=skipped,
        comparison=None
        if checker.programs or checker.interactor
        else settings.comparison or checker.comparison,
        call=call[: min(max_bytes, _MAX_CALL_CHARACTERS)],
        given=given_texts(judge, harness, texts.input, settings, min(max_bytes, _MAX_CALL_CHARACTERS)),
    )
    # An excerpt still gets the picture of the rows that it holds.
    readable_bytes = max(max_bytes, FULL_EVIDENCE_BYTES)
    if not problem.spec or len(texts.input) > readable_bytes or harness.is_free_form(texts.input, settings):
        return evidence
    from judge.fields.pictures import with_spans  # not at start-up: most runs show no failure

    is_answer_readable = len(texts.expected) <= readable_bytes and not evidence.given
    return with_spans(evidence, problem.spec, texts.input, texts.expected if is_answer_readable else b"")


def _with_room_for_grids(problem: Problem, texts: RunTexts, max_bytes: int) -> int:
    """Returns how much of each text to keep: more than `max_bytes`, if that keeps a grid whole."""
    most_bytes = min(FULL_EVIDENCE_BYTES, _PICTURE_ALLOWANCE * max_bytes)
    if not problem.spec or max_bytes >= most_bytes or max(len(texts.input), len(texts.expected)) > most_bytes:
        return max_bytes
    from judge.fields.pictures import has_grid

    return most_bytes if has_grid(problem.spec) else max_bytes


def given_texts(
    judge: Judge, harness: Harness, data: bytes, settings: Settings, max_bytes: int
) -> tuple[tuple[str, str], ...]:
    """Returns a test's command line, files and standard input, unless it has only the last."""
    invocation = harness.invocation(data, settings) if harness.shows_its_invocation else Invocation(b"")
    files = {name: judge.store.get(digest) for name, digest in settings.files[:_MAX_SHOWN_FILES]}
    files |= {file.name: file.data for file in invocation.files}
    texts = {}
    if invocation.arguments or settings.has_own_arguments:
        texts["Command line"] = shlex.join(("./program", *invocation.arguments)).encode(errors="replace")
    for name, content in files.items():
        texts[f"File {name}"] = b"(binary, %d bytes)" % len(content) if b"\0" in content else content
    if texts and invocation.stdin:
        texts["Standard input"] = invocation.stdin
    return tuple(
        (title + " (excerpt)" * (len(text) > max_bytes), lossless(text[:max_bytes]))
        for title, text in texts.items()
    )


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
