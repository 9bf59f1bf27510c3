"""Whether a solution variant did what its folder, or its package's rules, expect of it."""

import math
from collections.abc import Collection, Iterator

from judge.formats.icpc.grader import grade_folders
from judge.model.results import SubmissionResult
from judge.model.variant import Rule, Variant
from judge.model.verdict import Verdict

_SCORE_SLACK = 1e-6
_RUN_VERDICTS = frozenset(Verdict) - {Verdict.CE, Verdict.JE, Verdict.SKIP}


def needs_every_test(variant: Variant) -> bool:
    """False where judging may stop at the first failure. If that misses, ask `later_tests_may_help`."""
    scored = variant.graded_by is not None or variant.best_score is not None
    scored = scored or variant.partial or bool(variant.groups)
    return scored or any(map(_may_break_after_a_failure, variant.rules))


def _may_break_after_a_failure(rule: Rule) -> bool:
    only_accepted = rule.permitted == {Verdict.AC} and not rule.scope
    restricts = bool(rule.permitted) and not rule.permitted >= _RUN_VERDICTS
    return rule.score is not None or (restricts and not only_accepted)


def later_tests_may_help(variant: Variant, result: SubmissionResult) -> bool:
    """Whether a variant that stopped at its first failure, and missed, could still meet its expectation."""
    seen = {case.verdict for case in result.cases}
    if Verdict.SKIP not in seen or result.verdict not in _RUN_VERDICTS or not mismatch(variant, result):
        return False
    if variant.alternative:
        return seen - {Verdict.SKIP} <= variant.alternative.permitted
    return result.verdict in variant.verdicts


def mismatch(variant: Variant, result: SubmissionResult) -> str | None:
    """A sentence that says how the variant missed its expectation, or None if it met it."""
    if not _verdict_fits(variant, result):
        failure = result.first_failure
        where = f" on {failure.name}" if failure else ""
        return f"expected {_either(variant.verdicts)}, but got {result.verdict}{where}"
    best = variant.best_score
    if best is not None and result.score is not None and abs(result.score - best) <= _SCORE_SLACK:
        return f"expected a partial score, but got the best one, {best:g}"
    score, most = result.score or 0, result.max_score or math.inf
    if variant.partial and not _SCORE_SLACK < score < most - _SCORE_SLACK:
        return f"expected a partial score, but got {score:g} of {most:g}"
    breaches = [*(_breach(rule, result) for rule in variant.rules), *_group_breaches(variant, result)]
    return "; ".join(filter(None, breaches)) or None


def _group_breaches(variant: Variant, result: SubmissionResult) -> Iterator[str]:
    expected = dict(variant.groups)
    for group in result.groups:
        # A group is skipped where its own tests pass, but one that it needs has failed.
        verdict = Verdict.AC if group.verdict is Verdict.SKIP else group.verdict
        if verdict not in expected.get(group.name, {verdict}):
            yield f"expected {_either(expected[group.name])} in the group {group.name}, but got {verdict}"


def _verdict_fits(variant: Variant, result: SubmissionResult) -> bool:
    if result.verdict in variant.verdicts:
        return True
    if result.verdict is Verdict.CE or any(case.verdict is Verdict.JE for case in result.cases):
        return False
    if (
        variant.graded_by
        and grade_folders(variant.graded_by.graders, result.cases)[""].verdict in variant.verdicts
    ):
        return True
    return variant.alternative is not None and _breach(variant.alternative, result) is None


def _breach(rule: Rule, result: SubmissionResult) -> str | None:
    cases = [case for case in result.cases if rule.covers(case.name) and case.verdict is not Verdict.SKIP]
    scope = f" in {rule.scope}" if rule.scope else ""
    for case in cases:
        if rule.permitted and case.verdict not in rule.permitted:
            return f"expected only {_either(rule.permitted)}{scope}, but got {case.verdict} on {case.name}"
    seen = {case.verdict for case in cases}
    if rule.required and not seen & rule.required:
        got = f"got only {_either(seen, 'and')}" if seen else "no such test ran"
        return f"expected {_either(rule.required)} on some test{scope}, but {got}"
    if rule.message and not any(rule.message in case.private_message for case in cases):
        return f'expected the judge message "{rule.message}" on some test{scope}'
    return _score_breach(rule, result)


def _score_breach(rule: Rule, result: SubmissionResult) -> str | None:
    if rule.score is None:
        return None
    low, high = rule.score
    wanted = f"{low:g}" if low == high else f"{low:g} to {high:g}"
    scores: dict[str, float | None] = {"": result.score}
    if not rule.covers("secret"):
        scores = {f" in {group.name}": group.score for group in result.groups if rule.covers(group.name)}
    if not scores:
        return f"expected a score of {wanted} in {rule.scope}, but no such group is scored"
    for scope, score in scores.items():
        if score is None or not low - _SCORE_SLACK <= score <= high + _SCORE_SLACK:
            return f"expected a score of {wanted}{scope}, but got {'none' if score is None else f'{score:g}'}"
    return None


def _either(verdicts: Collection[Verdict], word: str = "or") -> str:
    # Packages have no word for OLE, so it is allowed beside any failure; naming it would only confuse.
    implied = {Verdict.OLE} if word == "or" and len(verdicts) > 1 else set()
    *others, last = [verdict.value for verdict in Verdict if verdict in verdicts and verdict not in implied]
    return f"{', '.join(others)} {word} {last}" if others else last
