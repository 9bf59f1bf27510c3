"""What a student may see of their own result."""

from collections.abc import Collection
from dataclasses import replace

from judge.model.cases import CaseResult, Evidence
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict

MAX_SHOWN_CHARACTERS = 1000
MAX_SHOWN_TEST_CHARACTERS = 40


def shareable(submission: SubmissionResult, samples: Collection[str], show_hidden: bool) -> SubmissionResult:
    """Without the teacher's messages, and with little but the verdict of each hidden test."""

    def case(number: int, result: CaseResult) -> CaseResult:
        public = show_hidden or result.name in samples
        if public and result.verdict is not Verdict.JE:
            return replace(result, private_message="")
        # A message can quote the answer, and a program can print its input. A hint may stay if it quotes
        # nothing but the student's own source.
        name = result.name if public else f"hidden test {number}"
        quoted = result.hint.partition('"')[2].rpartition('"')[0]
        hint = result.hint if any(quoted in source.text for source in submission.sources) else ""
        return replace(result, name=name, message="", hint=hint, private_message="", evidence=None)

    found = submission.counterexample
    if found and not show_hidden and found.test not in samples:
        found = replace(found, test="") if _reveals_no_test(found) else None
    cases = tuple(case(number, result) for number, result in enumerate(submission.cases, 1))
    return replace(submission, cases=cases, counterexample=found, message="", machines=(), path="")


def without_unshown(submission: SubmissionResult, samples: Collection[str]) -> SubmissionResult:
    """Drops the bulk that no page will show: a class would repeat each large test hundreds of times."""
    cases = tuple(
        replace(case, evidence=None) if case.evidence and case.name not in samples else case
        for case in submission.cases
    )
    found = submission.counterexample
    if found and len(found.input) > MAX_SHOWN_CHARACTERS and found.test not in samples:
        texts = {name: getattr(found, name) for name in ("input", "expected", "output", "dialogue")}
        cut = {
            name: text[:MAX_SHOWN_CHARACTERS] for name, text in texts.items() if text[MAX_SHOWN_CHARACTERS:]
        }
        shortened = tuple(dict.fromkeys((*found.shortened, *cut)))
        found = replace(found, input_grids=(), output_grids=(), shortened=shortened, **cut)
    return replace(submission, cases=cases, counterexample=found)


def _reveals_no_test(found: Evidence) -> bool:
    """A large counterexample is a hidden test with little taken out.

    A tiny generated test is one of the few smallest inputs, which shrinking reaches whether or not they are
    tests. The teacher's own tests are never shown.
    """
    most = MAX_SHOWN_TEST_CHARACTERS if found.test else MAX_SHOWN_CHARACTERS
    derived = not found.test or found.test.startswith("generated/")
    return derived and "input" not in found.shortened and len(found.input) <= most
