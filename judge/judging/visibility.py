"""What a student may see of their own result. It follows from where each input came from."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.model.cases import CaseResult, Evidence, Origin
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict

# Of a hidden test's values, a counterexample may keep this share, and no more than this many.
MAX_KEPT_SHARE = 0.25
MAX_KEPT_VALUES = 200
_EXCERPT_CHARACTERS = 1000  # for the teacher, of a counterexample that the student will not see


def little_is_left(spec: Spec, test: bytes, shrunk: bytes) -> bool:
    """Counts the test's numbers and characters that the shrunk input still has, in any order."""
    before, after = (Counter(chain.from_iterable(_rows(parse_input(spec, data)))) for data in (test, shrunk))
    return (before & after).total() <= min(MAX_KEPT_SHARE * before.total(), MAX_KEPT_VALUES)


def _rows(value: object) -> Iterator[Iterable[object]]:
    """Whole rows of numbers or characters: a test can hold millions."""
    if isinstance(value, dict):
        for member in value.values():
            yield from _rows(member)
    elif isinstance(value, list | tuple) and not set(map(type, value)) <= {int, float}:
        for item in value:
            yield from _rows(item)
    elif isinstance(value, str | list | tuple):
        yield value
    else:
        yield [value]


def shareable(submission: SubmissionResult, samples: Collection[str], show_hidden: bool) -> SubmissionResult:
    """Without the teacher's messages, and with little but the verdict of each hidden test."""
    given_in_full = {case.general_hint for case in submission.cases if _is_public(case, samples)}

    def shared(number: int, case: CaseResult) -> CaseResult:
        public = show_hidden or _is_public(case, samples)
        if public and case.verdict is not Verdict.JE:
            return replace(case, private_message="")
        # A message can quote the answer, and a program can print its input.
        name = case.name if public or case.name in samples else f"hidden test {number}"
        hint = "" if case.general_hint in given_in_full else case.general_hint
        return replace(
            case, name=name, message=case.general_message, hint=hint, private_message="", evidence=None
        )

    found = submission.counterexample
    if found and not show_hidden:
        if not _may_be_shown(found, samples):
            found = None
        elif found.test not in samples:  # it may happen to be a generated test too
            found = replace(found, test="")
    cases = tuple(shared(number, case) for number, case in enumerate(submission.cases, 1))
    return replace(submission, cases=cases, counterexample=found, message="", machines=(), path="")


def without_unshown(submission: SubmissionResult, samples: Collection[str]) -> SubmissionResult:
    """Drops the bulk that no page will show: a class would repeat each large test hundreds of times."""
    cases = tuple(
        replace(case, evidence=None) if case.evidence and not _is_public(case, samples) else case
        for case in submission.cases
    )
    found = submission.counterexample
    if found and len(found.input) > _EXCERPT_CHARACTERS and not _may_be_shown(found, samples):
        texts = {name: getattr(found, name) for name in ("input", "expected", "output", "dialogue")}
        cut = {name: text[:_EXCERPT_CHARACTERS] for name, text in texts.items() if text[_EXCERPT_CHARACTERS:]}
        shortened = tuple(dict.fromkeys((*found.shortened, *cut)))
        found = replace(found, input_grids=(), output_grids=(), input_figures=(), input_cases=())
        found = replace(found, shortened=shortened, **cut)
    return replace(submission, cases=cases, counterexample=found)


def _is_public(case: CaseResult, samples: Collection[str]) -> bool:
    if case.full_feedback is None:
        return case.name in samples
    return case.full_feedback and case.verdict.failed


def _may_be_shown(found: Evidence, samples: Collection[str]) -> bool:
    if found.origin is Origin.UNKNOWN:
        return found.test in samples
    return found.origin is not Origin.HIDDEN
