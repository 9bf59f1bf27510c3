"""What a student may see of their own result. It follows from where each input came from."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.model.cases import CaseResult, Evidence, HiddenCase, Origin, TeachersText
from judge.model.diagnosis import LINE_MISTAKES, Mistake, crash_name
from judge.model.results import StudentView, SubmissionResult
from judge.model.verdict import Verdict

# Of a generated test's values, a counterexample may keep this share, and no more than this many.
MAX_KEPT_SHARE = 0.25
MAX_KEPT_VALUES = 200
_EXCERPT_CHARACTERS = 1000  # for the teacher, of a counterexample that the student will not see
_MISTAKES = {mistake.value: mistake for mistake in Mistake}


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


def student_view(submission: SubmissionResult, samples: Collection[str], show_hidden: bool) -> StudentView:
    """Takes what a student may see. Whatever a result gains later stays private until it is listed here."""
    given_in_full = {case.general_hint for case in submission.cases if _is_public(case, samples)}
    given_in_full -= LINE_MISTAKES  # each hidden crash is explained
    cases = tuple(
        replace(case, private_message="")
        if (show_hidden or _is_public(case, samples)) and case.verdict is not Verdict.JE
        else _hidden_case(number, case, is_hinted=case.general_hint not in given_in_full)
        for number, case in enumerate(submission.cases, 1)
    )

    def shown(found: Evidence | None) -> Evidence | None:
        if found is None or show_hidden:
            return found
        if not _may_be_shown(found, samples):
            return None
        return found if found.test in samples else replace(found, test="")  # it may be a generated test too

    found, growth = shown(submission.counterexample), submission.growth
    if growth and not show_hidden and growth.origin not in (Origin.PUBLIC, Origin.SEARCH):
        growth = None
    return StudentView(
        language=submission.language,
        verdict=submission.verdict,
        score=submission.score,
        max_score=submission.max_score,
        cases=cases,
        counterexample=found,
        has_secret_counterexample=bool(submission.counterexample and not found),
        groups=submission.groups,
        limits=submission.limits,
        compiler_output=submission.compiler_output,
        notes=submission.notes,
        sources=submission.sources,
        score_note=submission.score_note,
        skips_count_as_failed=submission.skips_count_as_failed,
        findings=submission.findings,
        hint=submission.hint,
        doubt=submission.doubt,
        other_counterexamples=tuple(filter(None, map(shown, submission.other_counterexamples))),
        growth=growth,
    )


def _hidden_case(number: int, case: CaseResult, is_hinted: bool) -> HiddenCase:
    """A saved result holds its hint and its crash as text, which counts only if it is on their lists."""
    mistake = _MISTAKES.get(case.general_hint) if is_hinted else None
    return HiddenCase(
        number,
        case.verdict,
        crash_name(case.general_message),
        mistake,
        case.is_partial,
        case.borderline,
        TeachersText(case.name if case.is_unit_test else ""),
        TeachersText(case.description),
    )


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
    others = tuple(each for each in submission.other_counterexamples if _may_be_shown(each, samples))
    return replace(submission, cases=cases, counterexample=found, other_counterexamples=others)


def _is_public(case: CaseResult, samples: Collection[str]) -> bool:
    if case.full_feedback is None:
        return case.name in samples
    return case.full_feedback and (case.verdict.failed or case.is_unit_test)


def _may_be_shown(found: Evidence, samples: Collection[str]) -> bool:
    if found.origin is Origin.UNKNOWN:
        return found.test in samples
    return found.origin is not Origin.HIDDEN
