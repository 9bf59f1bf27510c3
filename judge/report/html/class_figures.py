"""What the teacher's page says of a class as a whole."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from judge.model.results import Classroom, ProblemSummary, Results, Sample, StudentResult, SubmissionResult
from judge.model.verdict import Verdict


@dataclass(frozen=True, slots=True)
class ClassScores:
    mean: float
    median: float
    bars: list[tuple[str, int]]  # a share of the full score, and how many students have it


@dataclass(frozen=True, slots=True)
class HardTest:
    number: int  # a student's page calls it "hidden test N"
    name: str
    verdicts: list[tuple[Verdict, int]]
    students: int


@dataclass(frozen=True, slots=True)
class Cluster:
    """Students who fail exactly the same tests, often from the same mistake. No tests: nothing compiled."""

    tests: tuple[str, ...]
    verdicts: list[Verdict]
    places: list[int]  # in `Classroom.roll`
    smallest: Sample | None  # of the inputs that they all fail


@dataclass(frozen=True, slots=True)
class Failures:
    problem: ProblemSummary
    judged: int
    tests: list[HardTest]
    clusters: list[Cluster]


def scores(students: Sequence[StudentResult]) -> ClassScores | None:
    values = [row.score for row in students if row.score is not None]
    if not values:
        return None
    full = max(row.max_score or 0 for row in students) or max(values) or 1
    tenths = Counter(min(10, max(0, int(round(10 * value / full, 6)))) for value in values)
    bars = [(f"{10 * tenth}–" if tenth < 10 else "100", tenths[tenth]) for tenth in range(11)]
    return ClassScores(fmean(values), median(values), bars)


def failures(results: Results, classroom: Classroom, problem: ProblemSummary) -> Failures:
    judged = {
        place: results.submissions[mark.submission]
        for place, row in enumerate(classroom.roll)
        for mark in row.marks
        if mark.problem == problem.name and mark.submission is not None and mark.verdict is not Verdict.JE
    }
    by_test: dict[tuple[int, str], Counter[Verdict]] = {}
    alike: dict[tuple[str, ...], list[int]] = {}
    for place, submission in judged.items():
        ran = () if submission.verdict is Verdict.CE else submission.cases
        failed = [(number, case) for number, case in enumerate(ran, 1) if case.verdict.failed]
        for number, case in failed:
            by_test.setdefault((number, case.name), Counter())[case.verdict] += 1
        if submission.verdict.failed:
            alike.setdefault(tuple(case.name for _, case in failed), []).append(place)
    tests = [HardTest(*test, count.most_common(), count.total()) for test, count in by_test.items()]
    clusters = [
        Cluster(
            names,
            sorted({judged[place].verdict for place in places}),
            places,
            _smallest(problem, names, [judged[place] for place in places]),
        )
        for names, places in alike.items()
    ]
    tests.sort(key=lambda test: (-test.students, test.number))
    return Failures(problem, len(judged), tests, sorted(clusters, key=lambda cluster: -len(cluster.places)))


def _smallest(
    problem: ProblemSummary, tests: Sequence[str], members: Sequence[SubmissionResult]
) -> Sample | None:
    candidates = [test for test in problem.smallest_failures if test.name in tests]
    found = [member.counterexample for member in members]
    first = found[0]
    if first and "input" not in first.shortened and all(each and each.input == first.input for each in found):
        candidates.append(Sample(first.test or "a counterexample", first.call or first.input, first.expected))
    return min(candidates, key=lambda sample: len(sample.input), default=None)
