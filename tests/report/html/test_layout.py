"""Labels, lines and widths, as Chromium lays them out."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from judge.model.cases import CaseResult, Evidence, FigureSpan, GridSpan, Origin
from judge.model.checker import Comparison
from judge.model.limits import Isolation, Limits
from judge.model.results import (
    Classroom,
    Comment,
    GroupResult,
    Mark,
    ProblemSummary,
    Results,
    Sample,
    ScoreChange,
    Source,
    Statement,
    Status,
    Student,
    StudentResult,
    SubmissionResult,
)
from judge.model.verdict import Verdict
from judge.report.html.pages import write_report

PHONE = {"width": 375, "height": 667}
NONE_SCROLLS = "all => all.every((each) => each.scrollWidth <= each.clientWidth)"
# For each figure: its labels' number, and the labels that touch another label or a dot, or leave the figure.
COVERED_LABELS = """figures => figures.map((figure) => {
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const boxes = (kind) => [...figure.querySelectorAll(kind)].map((each) => each.getBoundingClientRect());
  const texts = [...figure.querySelectorAll("text")], labels = boxes("text"), dots = boxes("circle");
  const whole = figure.getBoundingClientRect();
  const covered = texts.filter((text, at) => {
    const box = labels[at], ownDots = figure.matches(".points") || text.matches(".weight") ? 0 : 1;
    return labels.filter((other) => touch(box, other)).length > 1
      || dots.filter((dot) => touch(box, dot)).length > ownDots
      || box.left < whole.left || box.right > whole.right || box.top < whole.top || box.bottom > whole.bottom;
  });
  return [texts.length, covered.map((text) => text.textContent)];
})"""


def failure(given, expected="1\n", output="0\n", **more):
    message = 'line 1: expected "1", found "0"'
    evidence = Evidence(given, expected, output, message=message, comparison=Comparison())
    return replace(evidence, origin=Origin.SEARCH, **more)


def wrong_cell(rows, columns, cell):
    """Returns a failure whose output is a grid with the last cell wrong."""
    grid, spans = (" ".join([str(cell)] * columns) + "\n") * rows, (GridSpan("g", 0, rows, columns, True),)
    return failure(grid, grid, grid[:-2] + "1\n", input_grids=spans, output_grids=spans)


def figure(kind, rows, nodes=0, **more):
    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    return failure(text, input_figures=(FigureSpan("e", kind, 0, len(rows), nodes, **more),))


def awkward_figures():
    dice = random.Random(1)
    yield figure("graph", [(1, 3, 47), (2, 4, 58)], 4)
    yield figure("graph", [(*pair, dice.randint(1, 99)) for pair in combinations(range(1, 7), 2)], 6)
    yield figure("graph", [(*pair, -(10**18)) for pair in combinations(range(1, 14), 2)], 13)
    yield figure("graph", [(1, 1, 10), (1, 1, 200), (1, 2, 3), (2, 1, 4), (1, 2, 5)], 2, directed=True)
    yield figure("graph", [(1, 1, weight) for weight in range(30)], 1)
    yield figure("tree", [(1, node, 10**9) for node in range(2, 12)], 11)
    yield figure("tree", [(node - 1, node, 77) for node in range(2, 11)], 10)
    yield figure("tree", [(1000, node) for node in range(1001, 1024)], 24, first_node=1000)
    yield figure("points", [(0, 0)] * 12)
    yield figure("points", [*((x, 0) for x in range(11)), (10**9, 10**9)])
    for nodes in (3, 5, 8, 12, 17, 24):
        rows = [[dice.randint(1, most) for most in (nodes, nodes, 999)] for _ in range(3 * nodes)]
        yield figure("graph", rows, nodes, directed=nodes % 2 == 1)
        yield figure("tree", [(dice.randint(1, n - 1), n, n**3) for n in range(2, nodes + 1)], nodes)
        yield figure("points", [(dice.randint(0, 30), dice.randint(0, nodes)) for _ in range(12)])


def judged(*shown, **more):
    cases = tuple(CaseResult(f"t{n}", each.verdict, evidence=each) for n, each in enumerate(shown, 1))
    return replace(SubmissionResult("p", "a.py", "python", Verdict.WA, 0, 100, cases), **more)


def pages_of(folder, submission, problem=None, **row):
    """Returns the pages of `run` and of `grade` for one submission."""
    results = Results(Isolation.NAMESPACES, (submission,), (problem,) if problem else ())
    write_report(results, folder / "run")
    mark = Mark(submission.problem, Status.GRADED, 0, 100, Verdict.WA, submission=0)
    graded = StudentResult(Student("s", "A student"), Status.GRADED, 0, 100, Verdict.WA, marks=(mark,))
    classroom = Classroom(problem.title if problem else "Week 1", "folders", (replace(graded, **row),))
    write_report(replace(results, classroom=classroom), folder / "class")
    return sorted(folder.rglob("*.html"))


def open_every_fold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


def test_no_label_covers_a_label_or_a_node_and_none_is_left_out(page, tmp_path):
    shown = list(awkward_figures())
    page.goto(write_report(Results(Isolation.NAMESPACES, (judged(*shown),)), tmp_path).as_uri())
    open_every_fold(page)
    wanted = []
    for evidence in shown:
        (span,), words = evidence.input_figures, len(evidence.input.split())
        wanted.append([span.nodes + words - 2 * span.rows if span.nodes else span.rows, []])
    assert page.locator("svg.figure").evaluate_all(COVERED_LABELS) == wanted
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_on_a_phone_both_outputs_are_in_the_first_screen(page, tmp_path):
    numbers, grid = " ".join(map(str, range(100, 160))) + "\n", "1 2 3 4 5 6 7 8 9\n" * 9
    spans = (GridSpan("g", 0, 9, 9, True),)
    failures = (
        failure(numbers * 8, numbers, numbers.replace("101", "0")),
        figure("tree", [(1, node) for node in range(2, 9)], 8),
        failure(grid, grid, grid.replace("9", "0", 1), input_grids=spans, output_grids=spans),
        *(wrong_cell(*size) for size in ((20, 20, 7), (5, 6, 10**5), (21, 21, 10**18))),
    )
    late = (ScoreChange("", "Late by 1 day: 10% off", 50, 45),)
    page.set_viewport_size(PHONE)
    for number, evidence in enumerate(failures):
        submission = judged(evidence, counterexample=evidence, hint="Look at what the second value must be.")
        submission = replace(submission, score_note="The rule for scores takes long to explain. " * 8)
        for path in pages_of(tmp_path / str(number), submission, score_changes=late):
            if path.parent.name != "class":
                page.goto(path.as_uri())
                for side in (".expected", ".output"):
                    box = page.locator(f"#counterexample {side} :is(mark, td.differs)").first.bounding_box()
                    assert box["y"] + box["height"] <= 667 and box["x"] + box["width"] <= 375, (path, side)
                assert page.locator("#counterexample .pair .scroll").evaluate_all(NONE_SCROLLS), path


def test_a_wide_screen_shows_every_cell_of_a_grid_that_a_phone_cuts(page, tmp_path):
    results = Results(Isolation.NAMESPACES, (judged(wrong_cell(20, 20, 7)),))
    page.goto(write_report(results, tmp_path).as_uri())
    cells, maps = page.locator(".output tbody td:visible"), page.locator(".output .map:visible")
    assert (cells.count(), maps.count()) == (400, 0) and "framed" not in page.inner_text(".output")
    page.set_viewport_size(PHONE)
    assert (cells.count(), maps.count()) == (8 * 11, 1) and "framed" in page.inner_text(".output")


def test_a_line_that_wraps_has_one_number_and_its_rest_stays_clear_of_the_numbers(page, tmp_path):
    line = " ".join(["12345"] * 30)
    evidence = failure(f"{line}\n\n{line}\n", f"{line}\n", "0\n")
    page.set_viewport_size(PHONE)
    page.goto(write_report(Results(Isolation.NAMESPACES, (judged(evidence),)), tmp_path).as_uri())
    assert page.inner_text(".input pre") == f"{line}\n\n{line}"
    lines = page.locator(".input pre > span, .expected pre > span").evaluate_all(
        """all => all.map((line) => {
          const [range, gutter] = [document.createRange(), getComputedStyle(line, "::before")];
          range.selectNodeContents(line);
          const start = line.getBoundingClientRect().left + parseFloat(gutter.width);
          const arrows = parseFloat(getComputedStyle(line, "::after").height);
          return [gutter.content, arrows > 10, [...range.getClientRects()].every((row) => row.left >= start)];
        })"""
    )
    assert lines == [['"1"', True, True], ['"2"', False, True], ['"3"', True, True], ['"1"', True, True]]


def test_long_names_and_formulas_push_no_page_sideways(page, tmp_path):
    long = "Wolfeschlegelsteinhausen" * 9
    formula = " + ".join(f"a_{{{number}}}" for number in range(90))
    text = f"# {long}\n\nLet ${formula}$ and `{long}`.\n\n- ${formula}$\n\n> $${formula}$$\n\n{long}\n"
    samples = (Sample(long, long, long),)
    problem = ProblemSummary(
        long, long, Limits(1000, 1 << 26), long, (Statement("en", text),), samples, (long,), (long,), samples
    )
    spans = (GridSpan(long, 0, 1, 2, True, (("1", long),)),)
    evidence = failure("1 2\n", "1 2\n", "1 3\n", input_grids=spans, output_grids=spans, test=long)
    case = CaseResult(long, Verdict.WA, message=long, evidence=evidence, description=long, full_feedback=True)
    submission = SubmissionResult(
        *(long, f"{long}/{long}.py", long, Verdict.WA, 0, 100, (case,), Student(long, long), evidence),
        groups=(GroupResult(long, Verdict.WA, 0, 100),),
        sources=(Source(long, long),),
        score_note=long,
    )
    row = {"student": Student(long, long), "comments": (Comment("", long),), "sent_as": long}
    for path in pages_of(tmp_path, submission, problem, score_changes=(ScoreChange("", long, 5, 0),), **row):
        page.goto(path.as_uri())
        open_every_fold(page)
        for width in (320, 800, 1280):
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate("document.documentElement.scrollWidth") == width, path.parent.name


def test_a_group_whose_tests_ran_is_not_said_to_be_not_run(page, tmp_path):
    groups = (GroupResult("first", Verdict.WA, 0, 20), GroupResult("second", Verdict.SKIP, 0, 80))
    pages_of(tmp_path, judged(failure("1\n"), groups=groups))
    page.goto((tmp_path / "class/students/s.html").as_uri())
    assert "second\tNo points: it needs" in page.inner_text("#groups")


@pytest.mark.parametrize(
    ("name", "title", "heading"),
    [("Corner cases", "Corner cases", "Points by kind of test"), ("small", "Group small", "Groups")],
)
def test_a_kind_of_test_is_not_called_a_group(page, tmp_path, name, title, heading):
    group = GroupResult(name, Verdict.WA, 0, 100)
    pages_of(tmp_path, judged(failure("1\n"), groups=(group,)))
    page.goto((tmp_path / "class/students/s.html").as_uri())
    assert (group.title, page.inner_text("#groups h2")) == (title, heading)
