"""The class as a check on the answers: unlike programs seldom agree on a wrong one and pass all else."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

from judge.files.output_folder import Draft
from judge.files.text import lossless
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import can_make_inputs, makes_answers
from judge.judging.probe import Probe
from judge.judging.reference_checks import spoils_answers, watched_for_overflow
from judge.judging.submissions import judge_programs
from judge.judging.suite import cases_of
from judge.languages.normal_form import normal_form
from judge.model.classroom import HandIn
from judge.model.errors import JudgeError
from judge.model.problem import Problem, Settings, Suite, Test
from judge.model.program import Program
from judge.model.results import Status, StudentResult, SubmissionResult
from judge.model.verdict import Verdict
from judge.search.budget import Budget
from judge.search.minimise import SHRINK_RUNS, SHRINK_SECONDS, minimise
from judge.workflows.grading.totals import needing_attention
from judge.workflows.write_tests import files_of_test

DISPUTED = "disputed"
MIN_WITNESSES = 3
# Where the accepted programs outnumber the witnesses by more, these only share a common mistake.
_MAX_ACCEPTED_PER_WITNESS = 2
_MAX_QUOTED_CHARACTERS = 80


@dataclass(frozen=True, eq=False)
class Judged:
    place: int  # by which the caller knows it: its student's in the roll, or a result's key on the site
    student: int  # who counts once, however many programs they sent
    program: Program
    result: SubmissionResult
    is_witness: bool = False  # in a dispute that was raised earlier

    @cached_property
    def form(self) -> tuple[str, ...]:
        return normal_form(self.program.sources)


@dataclass(frozen=True, slots=True)
class Dispute:
    problem: Problem
    test: Test  # the smallest input found, with the expected answer
    other_answer: str  # a digest
    witnesses: tuple[int, ...]  # the places of unlike programs that fail nothing else
    places: tuple[int, ...]  # of every program that gives the other answer

    @property
    def name(self) -> str:
        """The stem of its files."""
        return f"{self.problem.name}-{hashlib.sha256(self.test.input.encode()).hexdigest()[:8]}"


@dataclass(frozen=True, slots=True)
class _Shrunk:
    test: Test
    verdict: Verdict
    output: str  # a digest


def find_disputes(
    judge: Judge,
    suites: Sequence[Suite],
    hand_ins: Sequence[HandIn],
    students: Sequence[StudentResult],
    submissions: Sequence[SubmissionResult],
) -> list[Dispute]:
    disputes: list[Dispute] = []
    for index, suite in enumerate(suites):
        judged = []
        for place, (sent, row) in enumerate(zip(hand_ins, students, strict=True)):
            program, submission = sent.choices[index].program, row.marks[index].submission
            if program and submission is not None:
                judged.append(Judged(place, place, program, submissions[submission]))
        accepted = (one for one in judged if one.result.verdict is Verdict.AC)
        disputes += disputes_among(judge, suite, judged, accepted)
    return disputes


def with_disputes(
    judge: Judge, students: Sequence[StudentResult], disputes: Sequence[Dispute]
) -> list[StudentResult]:
    """Returns the rows. Those who dispute an answer need attention, unless their score is set by hand."""
    rows = list(students)
    for dispute in disputes:
        reason = reason_for(judge, dispute)
        for place in dispute.places:
            rows[place] = with_dispute(rows[place], dispute.problem.name, reason)
    return rows


def with_dispute(row: StudentResult, problem: str, reason: str) -> StudentResult:
    """Returns the row of a student who disputes an answer to this problem."""
    set_by_hand = {each.problem for each in row.score_changes if each.by_hand and not each.is_relative}
    if row.status is Status.GRADED and set_by_hand.isdisjoint(("", problem)):
        return needing_attention(row, reason)
    return row


def reason_for(judge: Judge, dispute: Dispute) -> str:
    return f"the expected answer may be wrong: {_described(judge, dispute)}"


def write_disputes(judge: Judge, disputes: Sequence[Dispute], draft: Draft) -> list[str]:
    """Saves each input with its expected answer, and returns alerts for the teacher."""
    alerts = []
    for dispute in disputes:
        stem = f"{DISPUTED}/{dispute.name}"
        for name, data in files_of_test(judge, dispute.problem, dispute.test, stem).items():
            draft.write(name, data)
        source = "reference" if dispute.problem.references else "stored answer"
        remedy = f"If the {source} is wrong, mend it. If it is right, copy {stem}.* into the problem's tests/"
        alerts.append(f"{dispute.problem.name}: {_described(judge, dispute)}. It is {stem}.in. {remedy}.")
    return alerts


def _described(judge: Judge, dispute: Dispute) -> str:
    def quoted(data: bytes) -> str:
        text = " / ".join(lossless(data[: 4 * _MAX_QUOTED_CHARACTERS]).strip().splitlines())
        return f'"{text}"' if len(text) <= _MAX_QUOTED_CHARACTERS else f'"{text[:_MAX_QUOTED_CHARACTERS]}..."'

    files = files_of_test(judge, dispute.problem, dispute.test, "")
    return (
        f"{len(dispute.witnesses)} unlike programs that pass everything else answer "
        f"{quoted(judge.store.get(dispute.other_answer))}, not {quoted(files['.ans'])}, "
        f"to the input {quoted(files['.in'])}"
    )


def may_dispute(suite: Suite, result: SubmissionResult) -> bool:
    """Says whether a program with these failures could be a witness."""
    return _has_only_wrong_answers(result, {test.name: test for test in _with_one_opinion(suite)})


def disputes_among(
    judge: Judge,
    suite: Suite,
    judged: Sequence[Judged],
    accepted: Iterable[Judged],
    others: Iterable[Judged] = (),
) -> Iterator[Dispute]:
    """The witnesses come from `judged`. Those of `others` who agree with them are concerned too.

    `accepted` is read only as far as it could matter, and `others` only if there is a dispute.
    """
    tests = {test.name: test for test in _with_one_opinion(suite)}
    groups = [group for group in _by_wrong_answers(judged, tests).values() if len(group) >= MIN_WITNESSES]
    if not groups:  # as in most classes, whose programs then need not be compared
        return
    unlike_accepted = len(_unlike(accepted, max(map(len, groups)) * _MAX_ACCEPTED_PER_WITNESS + 1))
    everyone = cache(lambda: [*judged, *others])

    def are_enough(group: Sequence[Judged]) -> bool:
        count = len(_unlike(group))
        if count < MIN_WITNESSES:
            return False
        # A class that has seen its verdicts learns to give the expected answer, even a wrong one.
        return any(one.is_witness for one in group) or count * _MAX_ACCEPTED_PER_WITNESS >= unlike_accepted

    for stopped_alike in filter(are_enough, groups):
        for names, group in _by_wrong_answers(_on_every_test(judge, suite, stopped_alike), tests).items():
            if not are_enough(group) or len(names) == len(suite.tests):
                continue
            test = min((tests[name] for name in sorted(names)), key=lambda test: test.input_bytes)
            other = replace(test, answer=_commonest_output(judge, suite, test, group))
            witnesses = _without_overflows(judge, suite, test, _passing(judge, suite, other, group))
            if are_enough(witnesses):
                failing = [
                    one for one in everyone() if test.name in _failed(one.result) or one in stopped_alike
                ]
                agreeing = _without_overflows(judge, suite, test, _passing(judge, suite, other, failing))
                places = tuple(one.place for one in agreeing)
                unlike = tuple(one.place for one in _unlike(witnesses))
                dispute = Dispute(suite.problem, test, other.answer, unlike, places)
                yield _shrunk(judge, suite, dispute, witnesses)


def _with_one_opinion(suite: Suite) -> list[Test]:
    """Returns the tests whose answer rests on one reference alone, or on one hidden file."""
    problem = suite.problem
    if len(problem.references) > 1 or not makes_answers(problem):
        return []
    written = {test.name for test in problem.tests if test.answer}
    if not problem.references:  # a teacher confirms an answer by storing its test twice
        inputs = Counter(test.input for test in suite.input_tests)
        return [test for test in suite.input_tests if not test.public and inputs[test.input] == 1]
    return [test for test in suite.input_tests if test.name not in written]


def _failed(result: SubmissionResult) -> dict[str, Verdict]:
    return {case.name: case.verdict for case in result.cases if case.verdict.failed}


def _by_wrong_answers(judged: Iterable[Judged], tests: dict[str, Test]) -> dict[frozenset[str], list[Judged]]:
    """Groups the programs whose only failures are wrong answers to these tests."""
    groups = defaultdict(list)
    for one in judged:
        if _has_only_wrong_answers(one.result, tests):
            groups[frozenset(_failed(one.result))].append(one)
    return groups


def _has_only_wrong_answers(result: SubmissionResult, tests: dict[str, Test]) -> bool:
    failed = _failed(result)
    return set(failed.values()) == {Verdict.WA} and failed.keys() <= tests.keys()


def _on_every_test(judge: Judge, suite: Suite, group: Sequence[Judged]) -> Sequence[Judged]:
    """Judges on where a rule stopped a program at its first failure."""
    if not suite.fail_fast:
        return group
    results = judge_programs(judge, suite, [one.program for one in group], fail_fast=False)
    return [replace(one, result=result) for one, result in zip(group, results, strict=True)]


def _unlike(group: Iterable[Judged], enough: int | None = None) -> list[Judged]:
    """Returns programs that all differ, one of each student at most. It stops at `enough`."""
    by_form: dict[tuple[str, ...], Judged] = {}
    students = set()
    for one in group:
        if one.student not in students and one.form not in by_form:
            by_form[one.form] = one
            students.add(one.student)
            if len(by_form) == enough:
                break
    return list(by_form.values())


def _commonest_output(judge: Judge, suite: Suite, test: Test, group: Sequence[Judged]) -> str:
    tasks = judge.run(judge.job(suite.problem, one.program, cases_of([test])) for one in group)
    outputs = Counter(task.outcomes[0].output or judge.store.put(b"") for task in tasks)
    return outputs.most_common(1)[0][0]


def _passing(judge: Judge, suite: Suite, test: Test, group: Sequence[Judged]) -> list[Judged]:
    """The problem's own comparison decides, so a tolerance holds between two students too."""
    tasks = judge.run(judge.job(suite.problem, one.program, cases_of([test])) for one in group)
    return [
        one
        for one, task in zip(group, tasks, strict=True)
        if task.outcomes[0].judgement.verdict is Verdict.AC
    ]


def _without_overflows(judge: Judge, suite: Suite, test: Test, group: Sequence[Judged]) -> list[Judged]:
    """Programs that overflow an `int` all agree, and are all wrong."""
    jobs = {one.place: judge.job(suite.problem, one.program, cases_of([test])) for one in group}
    watched = {place: watched_for_overflow(job) for place, job in jobs.items() if job.code.language.sanitize}
    tasks = zip(watched, judge.run(watched.values()), strict=True)
    overflowing = {place for place, task in tasks if spoils_answers(task.outcomes[0].judgement.diagnosis)}
    return [one for one in group if one.place not in overflowing]


def _shrunk(judge: Judge, suite: Suite, dispute: Dispute, witnesses: Sequence[Judged]) -> Dispute:
    """Returns the dispute over a smaller input, if all the witnesses agree on that too."""
    test = dispute.test
    if not can_make_inputs(suite.problem) or test.settings != test.settings.for_new_inputs():
        return dispute
    with suppress(JudgeError):
        found = cached(_smallest_failure, judge, suite.problem, suite.settings, witnesses[0].program, test)
        other = replace(found.test, answer=found.output)
        if found.verdict is Verdict.WA and len(_passing(judge, suite, other, witnesses)) == len(witnesses):
            return replace(dispute, test=found.test, other_answer=found.output)
    return dispute


def _smallest_failure(
    judge: Judge, problem: Problem, settings: Settings, program: Program, test: Test
) -> _Shrunk:
    store = judge.store
    with Probe(judge, problem, settings) as probe:
        failure = probe.compare(program, store.get(test.input), store.get(test.answer))
        run = minimise(probe, program, failure, Budget(SHRINK_SECONDS, SHRINK_RUNS))
    smaller = Test(
        test.name, store.put(run.input), store.put(run.expected), len(run.input), settings=run.settings
    )
    return _Shrunk(smaller, run.verdict, store.put(run.case_run.outcome.stdout))
