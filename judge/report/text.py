"""Why a submission failed, as short plain text: the body of a JUnit, GitHub or pytest failure."""

from judge.files.text import one_line, printable
from judge.model.cases import Evidence
from judge.model.results import SubmissionResult

MAX_LINES = 30
MAX_COLUMNS = 200


def headline(submission: SubmissionResult) -> str:
    failure = submission.first_failure
    return one_line(
        submission.mismatch or submission.verdict.label + (f" on {failure.name}" if failure else "")
    )


def explain(submission: SubmissionResult) -> str:
    """The headline, the messages, and the counterexample or else the first failing test."""
    failure = submission.first_failure
    parts = [headline(submission), _block("Cause", submission.message)]
    if failure:
        shown = submission.counterexample or failure.evidence  # which has a message of its own
        parts += [
            _block("Message", "" if shown else failure.message),
            _block("Checker", failure.private_message),
        ]
        parts.append(_block("Hint", failure.hint))
    elif not submission.cases or submission.verdict.failed:
        parts.append(_block("Compiler", submission.compiler_output))
    if submission.counterexample:
        parts += ["\nCounterexample", *_evidence(submission.counterexample)]
    elif failure and failure.evidence:
        parts += [f"\nTest {one_line(failure.name)}", *_evidence(failure.evidence)]
    return "\n".join(filter(None, parts))


def _evidence(evidence: Evidence) -> list[str]:
    texts = {"input": evidence.input or "(nothing)"}
    if not evidence.dialogue:
        texts |= {"expected": evidence.expected or "(nothing)", "output": evidence.output or "(nothing)"}
    texts |= {"dialogue": evidence.dialogue, "stderr": evidence.stderr, "message": evidence.message}
    return [_block(name.capitalize(), text, name in evidence.shortened) for name, text in texts.items()]


def _block(title: str, text: str, excerpt: bool = False) -> str:
    if not text:
        return ""
    lines = text.removesuffix("\n").split("\n", MAX_LINES)
    shown = [line[:MAX_COLUMNS] for line in lines[:MAX_LINES]]
    note = " (excerpt)" if excerpt or shown != lines else ""
    return printable("\n    ".join([f"{title}{note}:", *shown]))
