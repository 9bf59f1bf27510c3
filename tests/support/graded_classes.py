"""Grading a class in this process."""

import csv

from judge.judging.suite import prepare
from judge.workflows.grading.run import GradingRequest, grade_course, open_course
from support import write_files
from support.configured import Judge, config, find_assignment


def adding_problem(folder):
    """A + B with one sample and one hidden test, each worth 50."""
    tests = {"samples/1.in": "1 2\n", "samples/1.ans": "3\n", "tests/2.in": "5 7\n", "tests/2.ans": "12\n"}
    return write_files(folder, {"problem.yaml": "name: Sum\nscoring: share\n", **tests})


def graded(problem, download, shrink=False, **options):
    """The rows of grades.csv by id. Everything is written to `out`, beside the download."""
    assignment = find_assignment(str(problem))
    request = GradingRequest(assignment, download, download.parent / "out", shrink=shrink, **options)
    course = open_course(request, config().encodings)
    with Judge() as judge:
        grade_course(judge, request, course, [prepare(judge, each.problem) for each in assignment.problems])
    with (request.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len({row["id"] for row in rows}) == len(rows)
    return {row["id"]: row for row in rows}
