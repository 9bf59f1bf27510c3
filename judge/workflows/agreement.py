"""Telling a setter when the accepted solutions agree with each other, and not with the expected answer."""

from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import Case, CaseOutcome
from judge.judging.judge import Judge
from judge.judging.own_programs import makes_answers
from judge.model.problem import Suite, Test
from judge.model.program import ProgramRef
from judge.model.results import SubmissionResult
from judge.model.variant import Variant
from judge.model.verdict import Verdict


def agreement_against_answer(
    judge: Judge, suite: Suite, checked: Sequence[tuple[Variant, SubmissionResult]]
) -> str | None:
    """A sentence, if on some test two or more of them do, and they outnumber those that pass it."""
    accepted = [(variant, result) for variant, result in checked if variant.verdicts == {Verdict.AC}]
    failures = filter(None, (result.first_failure for _, result in accepted))
    disputed = {failure.name for failure in failures if failure.verdict is Verdict.WA}
    if len(accepted) < 2 or not makes_answers(suite.problem):
        return None
    for test in suite.input_tests:
        if test.name in disputed:
            programs = [variant.program for variant, _ in accepted]
            if agreeing := _majority_against(judge, suite, test, programs):
                return _sentence(suite, test, agreeing)
    return None


def _majority_against(judge: Judge, suite: Suite, test: Test, programs: list[ProgramRef]) -> list[ProgramRef]:
    def outcomes(refs: list[ProgramRef], case: Case) -> dict[ProgramRef, CaseOutcome]:
        jobs = [judge.job(suite.problem, judge.load(ref), [case]) for ref in refs]
        return {ref: task.outcomes[0] for ref, task in zip(refs, judge.run(jobs), strict=True)}

    def having(verdict: Verdict, found: dict[ProgramRef, CaseOutcome]) -> list[ProgramRef]:
        return [ref for ref, outcome in found.items() if outcome.judgement.verdict is verdict]

    case = Case(test.input, test.answer, test.settings)
    first = outcomes(programs, case)
    rejected = having(Verdict.WA, first)
    for ref in rejected:
        # The checker decides what agrees, with one program's output in the answer's place.
        agreeing = having(Verdict.AC, outcomes(rejected, replace(case, answer=first[ref].output)))
        if len(agreeing) > max(1, len(having(Verdict.AC, first))):
            return agreeing
    return []


def _sentence(suite: Suite, test: Test, agreeing: list[ProgramRef]) -> str:
    stored = next((one.answer for one in suite.problem.tests if one.name == test.name), None)
    source = f"the answer {stored}" if stored else f"the reference {suite.problem.references[0].path}"
    *others, last = (ref.path.name for ref in agreeing)
    return (
        f"On {test.name}, the accepted solutions {', '.join(others)} and {last} agree with each other "
        f"against {source}. That is probably the one that is wrong."
    )
