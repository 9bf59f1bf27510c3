from dataclasses import replace

import pytest

from judge.model.cases import CaseResult, Evidence, GridSpan, Origin
from judge.model.diagnosis import Mistake
from judge.model.limits import Isolation, Limits
from judge.model.results import (
    Classroom,
    Mark,
    ProblemSummary,
    Results,
    Sample,
    Source,
    Status,
    Student,
    StudentResult,
    SubmissionResult,
)
from judge.model.verdict import Verdict
from judge.report.html.pages import write_report

TESTS = ("sample/1", "generated/SECRET-name", "tests/third")
PROBLEM = ProblemSummary("p", "Grids", Limits(1000, 1 << 26), samples=(Sample("sample/1", "1", "1"),))
GRID = (GridSpan("g", 0, 2, 2, True),)
SMALL = Evidence(
    "0 7\n7 0\n", "0 7\n7 0\n", "7 7\n7 0\n", input_grids=GRID, output_grids=GRID, origin=Origin.SEARCH
)
HIDDEN = Evidence("SECRET-input", "SECRET-answer", "SECRET-output", stderr="SECRET-stderr", test=TESTS[1])


def judged(number, failing, found=SMALL):
    failed = CaseResult("", Verdict.WA, message="SECRET-message", hint='"SECRET-hint"', evidence=HIDDEN)
    cases = tuple(
        replace(failed, name=name, private_message="PRIVATE")
        if index in failing
        else CaseResult(name, Verdict.AC)
        for index, name in enumerate(TESTS)
    )
    verdict, score = Verdict.WA if failing else Verdict.AC, 100 - 45.5 * len(failing)
    student, source = (
        Student(f"s{number}", f"Student {number:02}"),
        Source("a.py", f"own_code_{number}_end = 1"),
    )
    found = found if failing else None
    return SubmissionResult("p", "", "python", verdict, score, 100, cases, student, found, sources=(source,))


def write(folder, submissions, others=(), **options):
    roll = []
    for place, each in enumerate(submissions):
        status = Status.GRADED if each.score is not None else Status.ATTENTION
        mark = Mark("p", status, each.score, 100, each.verdict, each.message, place)
        roll.append(
            StudentResult(each.student, status, each.score, 100, each.verdict, each.message, marks=(mark,))
        )
    classroom = Classroom("Lab 1", "canvas", (*roll, *others), **options)
    return write_report(
        Results(Isolation.NAMESPACES, tuple(submissions), (PROBLEM,), classroom=classroom), folder
    )


ABSENT = (
    StudentResult(Student("m", "Student Missing"), Status.MISSING, None, 100),
    StudentResult(Student("a", "Student Pdf"), Status.ATTENTION, None, 100, reason="no source code in a.pdf"),
)


def test_the_teacher_sees_the_class_and_can_sort_and_search_500_students(tmp_path, page):
    failing = [(), (1,), (1,), (1, 2)]
    page.goto(write(tmp_path, [judged(n, failing[n % 4]) for n in range(500)], ABSENT).as_uri())
    assert page.locator("#distribution b").all_inner_texts() == "125 0 0 0 0 250 0 0 0 0 125".split()
    assert "375 of 500" in page.locator(".hard tbody tr").first.inner_text()
    assert page.locator(".cluster b").all_inner_texts() == ["250 students", "125 students"]
    attention = page.inner_text("#attention")
    assert "Student Pdf (a): no source code in a.pdf" in attention
    assert "Missing: Student Missing" in attention

    def scores():
        cells = page.locator("#students td[data-value]")
        return list(dict.fromkeys(cells.evaluate_all("cells => cells.map(cell => cell.dataset.value)")))

    page.click("#students button:text('Score')")
    assert scores() == ["9.0", "54.5", "100.0", ""]
    page.click("#students button:text('Score')")
    assert scores() == ["100.0", "54.5", "9.0", ""]
    page.fill("#search input", "student 499")
    assert page.inner_text("#search output") == "1 of 502 shown"
    row = page.locator("#students tbody tr:not([hidden])")
    assert "PRIVATE" in row.inner_text()
    row.locator("a").click()
    page.wait_for_url("**/students/*")
    assert page.inner_text("h1") == "Student 499 s499"


def test_a_student_sees_the_score_the_source_and_the_counterexample_drawn(tmp_path, page):
    write(tmp_path, [judged(1, (1,)), judged(2, ())])
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((tmp_path / "students/s1.html").as_uri())
    assert page.inner_text("#total") == "54.5 / 100"
    assert page.locator("#counterexample table.grid").count() == 3
    assert "own_code_1_end" in page.inner_text("#source")
    assert page.locator("#tests tbody th").all_inner_texts() == ["sample/1", "hidden test 2", "hidden test 3"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("a:not([href^='#'])").count() == 0
    assert not any(word in page.content() for word in ("SECRET", "PRIVATE", "Student 02", "own_code_2_end"))


def test_hidden_tests_are_shown_on_request_but_private_messages_never(tmp_path):
    write(tmp_path, [judged(1, (1,))], show_hidden=True)
    html = (tmp_path / "students/s1.html").read_text()
    assert all(f"SECRET-{part}" in html for part in ("name", "input", "stderr", "message", "hint"))
    assert "PRIVATE" not in html


@pytest.mark.parametrize(
    ("origin", "test", "shown"),
    [
        (Origin.SEARCH, "generated/min", True),
        (Origin.SHRUNK, "", True),
        (Origin.PUBLIC, "", True),
        (Origin.HIDDEN, "", False),
        (Origin.HIDDEN, "generated/min", False),
        (Origin.UNKNOWN, "", False),
        (Origin.UNKNOWN, "tests/own", False),
        (Origin.UNKNOWN, "sample/1", True),
    ],
)
def test_a_counterexample_is_withheld_when_it_would_give_away_a_hidden_test(tmp_path, origin, test, shown):
    write(tmp_path, [judged(1, (1,), Evidence("MARKER", "1", "2", test=test, origin=origin))])
    html = (tmp_path / "students/s1.html").read_text()
    assert ("MARKER" in html, "would give away" in html) == (shown, not shown)
    assert "generated/" not in html


def test_a_hint_on_a_hidden_test_is_shown_in_its_general_form(tmp_path):
    case = CaseResult(TESTS[1], Verdict.WA, hint='Do not print "SECRET".', general_hint=Mistake.PROMPT)
    saved_by_an_older_judge = CaseResult(
        TESTS[2], Verdict.RTE, general_hint="SECRET", general_message="SECRET"
    )
    write(tmp_path, [replace(judged(1, (1,)), cases=(case, saved_by_an_older_judge))])
    html = (tmp_path / "students/s1.html").read_text()
    assert Mistake.PROMPT in html
    assert "SECRET" not in html


def test_a_judge_error_is_explained_to_the_teacher_only(tmp_path):
    index = write(
        tmp_path, [replace(judged(1, (1,)), verdict=Verdict.JE, score=None, message="SECRET checker")]
    )
    html = (tmp_path / "students/s1.html").read_text()
    assert "not a zero" in html
    assert "SECRET" not in html
    assert "SECRET checker" in index.read_text()


def test_names_stay_text_and_every_student_gets_a_page_of_their_own(tmp_path, page):
    name = "<script>alert(1)</script>"
    people = [
        StudentResult(Student(id, name), Status.ATTENTION, None, 100, reason=name)
        for id in ("../A", "a", "a")
    ]
    page.goto(write(tmp_path, [], people, notes=(name,)).as_uri())
    assert page.locator("#students tbody th").all_inner_texts() == [name] * 3
    assert len(list((tmp_path / "students").iterdir())) == 3
    page.click("#students tbody a >> nth=2")
    page.wait_for_url("**/students/*")
    assert page.inner_text("h1").startswith(name)
