"""A real class, whose teacher must see why each grade is what it is."""

import csv

import pytest
from support import judge_cli, run_as_printed, sum_problem, write
from support.searches import BY_ADDRESS, SEARCHES, STUDENTS

from judge.model.cases import CaseResult
from judge.model.limits import Isolation
from judge.model.results import Results, SubmissionResult
from judge.model.verdict import Verdict
from judge.report.html.pages import write_report

WEEK = """\
name: Week 1
due: 2027-01-15 23:59
late: {per_day: 10%}
problems: [{problem: sum, points: 10}, {problem: strict, points: 5}]
"""
DAYS = {"10": 17, "12": 17, "110": 18}  # of January, for those who are late


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a class's work")
    sum_problem(folder / "sum", "scoring: share", tests=((1, 2), (5, 7)))
    strict = sum_problem(folder / "strict", tests=((1, 2), (5, 7), (2, 2)))
    write(strict, {"problem.yaml": "name: Strict\nscoring: pass-fail\n"})
    roster = "id,name,email,submitted at\n"
    for id, name, email, program in STUDENTS:
        roster += f'{id},"{name}",{email},{f"2027-01-{DAYS.get(id, 14)} 12:00" if program else ""}\n'
        if program:
            write(folder / "class" / id, {"sum.py": program, "strict.py": program})
    adjustments = "id,problem,days_late\n12,,0\n110,sum,1\n"
    write(folder, {"week.yaml": WEEK, "roster.csv": roster, "adjust.csv": adjustments})
    words = ("--roster", "roster.csv", "--adjust", "adjust.csv", "--out", "out", "--jobs", 1)
    done = judge_cli("grade", "week.yaml", "class", *words, cwd=folder)
    assert (folder / "out/index.html").is_file(), done.stderr
    return folder / "out"


def shown_ids(page):
    return page.locator("#students tbody tr:visible .id").all_inner_texts()


def row_of(page, id):
    return " ".join(page.locator(f"#students tbody tr:has(.id:text-is('{id}'))").inner_text().split())


def test_each_grade_is_explained(page, graded):
    page.goto((graded / "index.html").as_uri())
    for words in (
        "WA on Sum and Strict",
        "Sum · 1 of 2 tests passed, wrong answer on 1. The tests give 50/100, which is 5 of 10 points.",
        "1 test did not run and scored nothing. This exercise scores only if every test passes in full.",
        "Late by 2 days: 20% off (from 5 to 4)",
        "Received 2027-01-17 12:00 Due 2027-01-15 23:59",
    ):
        assert words in row_of(page, "10")
    with (graded / "grades.csv").open(encoding="utf-8-sig") as file:
        notes = {row["id"]: row["note"] for row in csv.DictReader(file)}
    for id, excuse in (
        ("12", "came 2 days late, excused by the teacher"),
        ("110", "sum: came 3 days late, excused in part by the teacher"),
    ):
        assert excuse in row_of(page, id) and excuse in notes[id]
    assert notes["13"] == ""
    done = run_as_printed(page.locator(".command").first.text_content(), "/")
    assert done.returncode == 1 and "| 5 7" in done.stdout, done.stderr
    assert not any("judge run" in each.read_text() for each in graded.glob("students/*"))
    page.set_viewport_size({"width": 375, "height": 667})
    assert page.locator("#students .scroll").evaluate("each => each.scrollWidth - each.clientWidth") == 0


def test_the_search_finds_what_people_type_and_back_keeps_it_with_the_sort(page, graded):
    page.goto((graded / "index.html").as_uri())
    for typed, ids in (SEARCHES | BY_ADDRESS | {"late": ["10", "110"], "excused": ["110", "12"]}).items():
        page.fill("#search input", typed)
        assert sorted(shown_ids(page)) == ids, typed
    page.fill("#search input", "s")
    for _ in range(2):
        page.click("#students button:text('Score')")
    page.get_by_role("link", name="Students").click()
    page.wait_for_function("() => location.hash && history.state")  # the new entry has been given the search
    assert shown_ids(page) == ["13", "110", "10", "12", "14"]
    page.click("#students tbody tr:visible a")
    page.wait_for_url("**/students/*")
    page.go_back()
    assert shown_ids(page) == ["13", "110", "10", "12", "14"]


def test_the_matrix_has_each_tests_name_above_its_cells_and_its_total_below(page, tmp_path):
    names = [f"generated/{number}-a-long-description-of-this-test" for number in range(70)]
    submissions = []
    for step in (2, 3):
        cases = tuple(
            CaseResult(name, Verdict.AC if at % step else Verdict.WA) for at, name in enumerate(names)
        )
        submissions.append(SubmissionResult("p", f"{step}.py", "python", Verdict.WA, 0, 100, cases))
    page.goto(write_report(Results(Isolation.NAMESPACES, tuple(submissions)), tmp_path).as_uri())
    assert page.locator(".names > [title]").all_inner_texts() == [name.split("/")[1] for name in names]
    assert page.inner_text(".totals").startswith("2011102")
    above, cells, below = (
        page.locator(part).evaluate_all("all => all.map(each => Math.round(each.getBoundingClientRect().x))")
        for part in (".names > [title]", "tr:first-child > td.strip > *", ".totals > *")
    )
    assert above == cells == below
    page.set_viewport_size({"width": 375, "height": 667})
    page.click(".tests summary")
    assert (
        page.locator(".tests tbody tr").nth(2).inner_text().split()
        == f"3 {names[2]} WA 1 AC 1 1 of 2".split()
    )
