"""Pictures and searches that tell the truth, in Chromium."""

from dataclasses import replace
from importlib.resources import files

import pytest
from support.specs import spec_of

from judge.fields.pictures import with_spans
from judge.model.cases import CaseResult, Evidence, Origin
from judge.model.checker import Comparison
from judge.model.limits import Isolation, Limits
from judge.model.results import (
    Classroom,
    Mark,
    ProblemSummary,
    Results,
    Sample,
    Statement,
    Status,
    Student,
    StudentResult,
    SubmissionResult,
)
from judge.model.verdict import Verdict
from judge.report.html.pages import write_report
from judge.report.html.statement import statement_html

GRID = "input: [n: 1..99, g: {grid: [n, n], of: 0..9}]\noutput: [h: {grid: [n, n], of: 0..9}]"
CASES = """input: [t: 1..9, cases: {repeat: t, of: [g: {grid: [1, 2], of: 0..9}]}]
output: [answers: {repeat: cases, of: [h: {grid: [1, 2], of: 0..9}]}]"""


def failure(spec, *texts):
    given, expected, output = (text.replace("/", "\n") + "\n" for text in texts)
    evidence = Evidence(
        given, expected, output, message='line 1: expected "1", found "0"', origin=Origin.SEARCH
    )
    return with_spans(
        replace(evidence, comparison=Comparison()), spec_of(spec), given.encode(), expected.encode()
    )


def judged(evidence=None, failing=("t1",), verdict=Verdict.WA):
    cases = tuple(
        CaseResult(name, verdict if name in failing else Verdict.AC) for name in ("t1", "t2", "zebra")
    )
    return SubmissionResult("p", "a.py", "python", verdict, 50, 100, cases, counterexample=evidence)


@pytest.fixture
def shown(page, tmp_path):
    def shown(spec, *texts):
        results = Results(Isolation.NAMESPACES, (judged(failure(spec, *texts)),))
        page.goto(write_report(results, tmp_path).as_uri())
        return page

    return shown


def cells(page, side):
    return " ".join(page.locator(f".{side} .grid tbody td").all_inner_texts())


@pytest.mark.parametrize(
    ("output", "says", "drawn", "differing"),
    [
        ("Result:/1 2/3 4", "Line 1 of the output is extra. The other lines are right.", "1 2 3 4", 0),
        ("1 2/3 4/5 6", "Line 3 of the output is extra. The other lines are right.", "1 2 3 4", 0),
        ("Result:/1 2/3 0", "Line 1 of the output is extra.", "1 2 3 0", 1),
        ("3 4", "Line 1 of the expected output is missing. The other lines are right.", "∅ ∅ 3 4", 2),
    ],
)
def test_an_extra_or_missing_line_is_named_and_shifts_no_row(shown, output, says, drawn, differing):
    page = shown(GRID, "2/0 0/0 0", "1 2/3 4", output)
    assert page.inner_text(".stray") == says and cells(page, "output") == drawn
    assert page.locator(".output td.differs").count() == differing
    assert page.locator(".output pre").is_visible()


def test_the_failing_case_is_numbered_and_drawn_beside_its_own_outputs(shown):
    rows = [f"{number} {number}" for number in range(1, 8)]
    page = shown(CASES, "/".join(["7", *rows]), "/".join(rows), "/".join(rows).replace("6 6", "6 0"))
    assert "Case 6 of 7" in page.inner_text(".case")
    assert [cells(page, side) for side in ("input", "expected", "output")] == ["6 6", "6 6", "6 0"]


def test_one_line_of_output_for_each_case_is_enough_to_number_it(shown):
    page = shown(
        "input: [t: 1..9, cases: {repeat: t, of: [n: 1..9, a: {list: n, of: 0..9}]}]",
        "2/1/7/2/8 9",
        "7/17",
        "7/0",
    )
    assert page.locator(".input pre").first.inner_text().split() == ["2", "8", "9"]


def test_every_differing_cell_of_a_large_grid_is_listed(shown):
    rows = [["1"] * 40 for _ in range(40)]
    expected = "/".join(map(" ".join, rows))
    rows[2][3], rows[39][38] = "7", "8"
    page = shown(GRID, f"40/{expected}", expected, "/".join(map(" ".join, rows)))
    page.click(".cells summary")
    assert page.inner_text(".cells pre").strip().split("\n") == [
        "h, row 3, column 4: expected 1, found 7",
        "h, row 40, column 39: expected 1, found 8",
    ]


@pytest.mark.parametrize(
    ("field", "text", "circles", "paths", "arrows"),
    [
        ("{tree: n}", "4/1 2/1 3/3 4", 4, 3, 0),
        ("{graph: [n, 4], directed: true, weight: 1..9}", "3/1 2 5/2 1 6/3 3 7/1 3 8", 3, 4, 4),
        ("{points: n, of: -9..9}", "3/0 0/-5 2/9 9", 3, 0, 0),
        ("{points: n, of: -9..9, polygon: convex}", "3/0 0/4 0/0 3", 3, 1, 0),
    ],
)
def test_trees_graphs_and_points_are_drawn(shown, field, text, circles, paths, arrows):
    page = shown(f"input: [n: 1..9, e: {field}]", text, "1", "0")
    counts = [page.locator(f".input .figure {shape}").count() for shape in ("circle", "path", "polygon")]
    assert counts == [circles, paths, arrows]
    centres = page.locator(".figure circle").evaluate_all("all => all.map(e => e.outerHTML)")
    assert len(set(centres)) == circles


def test_a_long_list_wraps_and_the_wrong_value_has_its_position(shown):
    values = " ".join(map(str, range(100, 180)))
    page = shown("input: [a: {list: 80, of: 0..999}]", values, values, values.replace("156", "0"))
    assert "number 57 on line 1" in page.inner_text(".position")
    assert set(
        page.locator(".panels pre").evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")
    ) == {0}


def graded(folder, submissions, smallest=()):
    rows = []
    for place, (name, each) in enumerate(submissions.items()):
        marks = (Mark("p", Status.GRADED, 50, 100, each.verdict, submission=place),)
        rows.append(
            StudentResult(Student(f"s{place}", name), Status.GRADED, 50, 100, each.verdict, marks=marks)
        )
    problem = ProblemSummary("p", "Grids", Limits(1000, 1 << 26), smallest_failures=smallest)
    results = Results(Isolation.NAMESPACES, tuple(submissions.values()), (problem,))
    return write_report(replace(results, classroom=Classroom("Week 1", "folders", tuple(rows))), folder)


def test_on_a_phone_the_verdict_and_a_small_failure_fit_the_first_screen(page, tmp_path):
    evidence = failure(GRID, "3/1 2 3/4 5 6/7 8 9", "1 2 3/4 5 6/7 8 9", "0 2 3/4 5 6/7 8 9")
    graded(tmp_path / "class", {"A student": judged(evidence)})
    index = write_report(Results(Isolation.NAMESPACES, (judged(evidence),)), tmp_path / "run")
    page.set_viewport_size({"width": 375, "height": 667})
    for path in (tmp_path / "class/students/s0.html", index, *index.parent.glob("submissions/*")):
        page.goto(path.as_uri())
        boxes = [grid.bounding_box() for grid in page.locator("#counterexample .grid").all()]
        assert len(boxes) == 3
        assert all(box["y"] + box["height"] <= 667 and box["x"] + box["width"] <= 375 for box in boxes), path
        assert page.get_by_text("Wrong answer").first.bounding_box()["y"] < 200


def test_the_teachers_search_matches_verdicts_whole_ignores_accents_and_survives_back(page, tmp_path):
    submissions = {
        "Grace": judged(failing=("t1", "zebra")),
        "José Ørn": judged(),
        "Broken": judged(failing=(), verdict=Verdict.CE),
    }
    page.goto(graded(tmp_path, submissions).as_uri())
    for words, names in (("CE", ["Broken"]), ("jose orn", ["José Ørn"]), ("zebra", ["Grace"])):
        page.fill("#search input", words)
        assert page.locator("#students tbody tr:visible th").all_inner_texts() == names
    page.click("#students tbody tr:visible a")
    page.wait_for_url("**/students/*")
    page.go_back()
    assert page.locator("#students tbody tr:visible th").all_inner_texts() == ["Grace"]


def test_students_who_fail_alike_are_shown_with_their_smallest_common_input(page, tmp_path):
    alike = judged(failing=("t2", "zebra"))
    smallest = (Sample("t1", "1", "2"), Sample("zebra", "7 7", "14"), Sample("t2", "100 100", "200"))
    page.goto(graded(tmp_path, {"A": alike, "B": alike}, smallest).as_uri())
    assert page.locator(".cluster pre").all_inner_texts() == ["7 7", "14"]
    assert "7 7" not in (tmp_path / "students/s0.html").read_text()


@pytest.mark.parametrize(
    ("text", "formulas", "has"),
    [
        ("It costs $5, or $10 for $n$ days.", 1, "costs $5, or $10 for"),
        ("Pay 5$ or 10$, or $ 3 and $ 4.", 0, "5$ or 10$, or $ 3 and $ 4"),
        (r"Let \(a_1 < b_1\), $ x $ and $$$y$$$, but a\[i\].", 3, "a[i]"),
        ("$$\n\\begin{aligned} a &= 1 \\\\ b &= 2 \\end{aligned}\n$$", 1, "<mtable"),
        ("| a | b |\n|---|---|\n| $|s| \\le 9$ | last |", 1, "<td>last</td>"),
        ("`$a$` and\n\n    $b$", 0, "<code>$a$</code>"),
        ("**“重要”**的是**10%**이다", 0, "<strong>“重要”</strong>的是<strong>10%</strong>"),
    ],
)
def test_statements_as_people_write_them(page, text, formulas, has):
    shown = statement_html(Statement("en", text))
    page.set_content(shown)
    assert page.locator("math").count() == formulas and has in shown
    assert "&" not in page.inner_text("body")


def test_the_equals_signs_of_aligned_maths_stand_in_one_column(page):
    text = r"$$\begin{aligned} a &= 1 + 2 + 3 \\ b b b b &= 2 \end{aligned}$$"
    page.set_content(statement_html(Statement("en", text)))
    page.add_style_tag(content=(files("judge.report.html") / "templates/base.css").read_text())
    first, second = (sign.bounding_box()["x"] for sign in page.locator("mo", has_text="=").all())
    assert first == pytest.approx(second, abs=1)
