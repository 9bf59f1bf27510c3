"""The table of submissions against tests."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from judge.model.results import ProblemSummary, Results, SubmissionResult
from judge.model.verdict import Verdict

MAX_CELLS = 50_000


@dataclass(frozen=True, slots=True)
class Stretch:
    """One test; in a table that would be too slow for that, neighbouring tests with one verdict."""

    verdict: Verdict
    tests: list[str]
    first_case: int  # its number on the submission's page; 0 if it is not there


@dataclass(frozen=True, slots=True)
class Row:
    submission: SubmissionResult
    page: str
    stretches: list[Stretch]


@dataclass(frozen=True, slots=True)
class Column:
    """One test, over all submissions."""

    name: str
    verdicts: list[tuple[Verdict, int]]  # the commonest first

    @property
    def short_name(self) -> str:
        """Returns the name without its folders, unless only a number would be left."""
        *folders, last = self.name.split("/")
        return "/".join([*folders[-1:], last]) if last.isdigit() else last

    @property
    def failures(self) -> int:
        return sum(count for verdict, count in self.verdicts if verdict.failed)

    @property
    def runs(self) -> int:
        return sum(count for verdict, count in self.verdicts if verdict is not Verdict.SKIP)


@dataclass(frozen=True)
class Table:
    name: str
    problem: ProblemSummary | None
    tests: list[str]
    rows: list[Row]

    @cached_property
    def folder(self) -> str:
        """The start that all the paths share, which the table leaves out."""
        levels = zip(*(row.submission.path.rstrip("/").split("/")[:-1] for row in self.rows), strict=False)
        return "".join(f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, levels))

    @cached_property
    def columns(self) -> list[Column]:
        counts: dict[str, Counter[Verdict]] = {name: Counter() for name in self.tests}
        for row in self.rows:
            for stretch in row.stretches:
                for name in stretch.tests:
                    counts[name][stretch.verdict] += 1
        return [Column(name, verdicts.most_common()) for name, verdicts in counts.items()]

    @cached_property
    def verdicts(self) -> set[Verdict]:
        return {stretch.verdict for row in self.rows for stretch in row.stretches}


def tables(results: Results, pages: Sequence[str]) -> list[Table]:
    """One for each problem. `pages` holds each submission's page."""
    problems = {problem.name: problem for problem in results.problems}
    members: dict[str, list[tuple[SubmissionResult, str]]] = {name: [] for name in problems}
    for submission, page in zip(results.submissions, pages, strict=True):
        members.setdefault(submission.problem, []).append((submission, page))
    found = []
    for name, entries in members.items():
        problem = problems.get(name)
        cases = [case for submission, _ in entries for case in submission.cases]
        tests = list(dict.fromkeys([*(problem.tests if problem else ()), *(case.name for case in cases)]))
        joined = len(tests) * len(entries) > MAX_CELLS
        rows = [Row(submission, page, _stretches(submission, tests, joined)) for submission, page in entries]
        found.append(Table(name, problem, tests, rows))
    return found


def _stretches(submission: SubmissionResult, tests: list[str], joined: bool) -> list[Stretch]:
    verdicts = {case.name: case.verdict for case in submission.cases}
    numbers = {case.name: number for number, case in enumerate(submission.cases, 1)}
    runs = [(key, list(run)) for key, run in groupby(tests, lambda name: verdicts.get(name, Verdict.SKIP))]
    if not joined:
        runs = [(verdict, [name]) for verdict, names in runs for name in names]
    return [Stretch(verdict, names, numbers.get(names[0], 0)) for verdict, names in runs]
