"""The overview and the submissions' pages, in Chromium."""

from dataclasses import replace

import pytest

from judge.model.cases import CaseResult, Evidence, GridSpan
from judge.model.checker import Comparison
from judge.model.limits import MIB, Isolation, Limits
from judge.model.results import (
    GroupResult,
    Machine,
    ProblemSummary,
    Results,
    Sample,
    Source,
    Student,
    SubmissionResult,
)
from judge.model.verdict import Verdict
from judge.report.html.pages import write_report

LIMITS = Limits(2000, 256 * MIB)
SMALL = Evidence(
    "2 2\n0 1\n2 0\n",
    "1 1\n2 2\n",
    "1 1\n2 0\n",
    message='line 2: expected "2", found "0"',
    comparison=Comparison(),
    input_grids=(GridSpan("lab", 1, 2, 2, True, (("0", "empty"), ("1", "wall"), ("2", "virus"))),),
    output_grids=(GridSpan("filled", 0, 2, 2, True),),
)
# The worst ratio of text to its background, with translucent backgrounds blended on a canvas.
MIN_CONTRAST = """() => {
  const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const luminance = (layers) => {
    for (const colour of layers) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  const texts = [...document.querySelectorAll("main *")].filter((e) => e.firstChild?.data?.trim());
  return Math.min(...texts.map((e) => {
    const ratio = luminance([getComputedStyle(e).color]) / luminance(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def submission(path="a.py", verdicts="AC WA", **more):
    cases = tuple(
        CaseResult(f"t{number}", Verdict(code), 500, 600, 64 * MIB)
        for number, code in enumerate(verdicts.split(), 1)
    )
    verdict = next((case.verdict for case in cases if case.verdict.failed), Verdict.AC)
    return replace(SubmissionResult("p", path, "python", verdict, 50, 100, cases, limits=LIMITS), **more)


def large_evidence(rows=200, columns=200):
    grid = [[str((row + column) % 9) for column in range(columns)] for row in range(rows)]
    expected = "".join(" ".join(row) + "\n" for row in grid)
    grid[rows * 3 // 4][columns // 2] = grid[-1][-1] = "77"
    output = "".join(" ".join(row) + "\n" for row in grid)
    spans = (GridSpan("g", 0, rows, columns, True),)
    return Evidence(expected, expected, output, input_grids=spans, output_grids=spans)


@pytest.fixture
def overview(page, tmp_path):
    def overview(*submissions, isolation=Isolation.NAMESPACES, **more):
        page.goto(write_report(Results(isolation, submissions, **more), tmp_path).as_uri())
        return page

    return overview


@pytest.fixture
def detail(overview):
    def detail(shown, **more):
        page = overview(shown, **more)
        page.locator(".matrix tbody th a").click()
        page.wait_for_url("**/submissions/*")
        return page

    return detail


def test_the_overview_spells_each_verdict_under_its_test(overview):
    page = overview(submission(verdicts="AC WA WA TLE SKIP RTE"), submission("b.py", "AC AC"))
    assert page.locator("h1").inner_text() == "1 of 2 submissions accepted"
    assert page.locator("td.strip").all_inner_texts() == ["·WWT-R", "··----"]
    assert page.locator(".matrix tbody tr > :nth-child(3)").all_inner_texts() == ["≥ 50 / 100", "50 / 100"]
    assert page.locator("td.first").all_inner_texts() == ["t2", ""]
    page.locator("td.strip .WA").last.click()
    page.wait_for_url("**/submissions/*")
    assert page.locator(":target th").inner_text() == "t3"


def test_the_overview_names_mismatches_broken_problems_isolation_and_machines(overview):
    machines = (Machine("worker-1", "CPython 3.11", Isolation.NONE),)
    page = overview(
        submission("accepted/a.py", expected="accepted", mismatch="got WA on t2", machines=machines),
        submission("wrong_answer/b.py", problem="q", expected="wrong_answer", machines=machines),
        errors=("r/problem.yaml:3: unknown key",),
        isolation=Isolation.NONE,
    )
    assert page.locator("h1").inner_text() == "1 of 2 variants as expected, 1 broken problem"
    assert page.locator(".matrix").count() == 2
    text = page.inner_text("body")
    for part in (
        "accepted/a.py: got WA on t2",
        "✗ accepted",
        "✓ wrong_answer",
        "unknown key",
        "No isolation",
    ):
        assert part in text
    assert text.count("worker-1") == 1


def test_a_search_that_finds_nothing_is_not_called_accepted(overview):
    clean = submission(verdicts="", score=None, notes=("Tried 40 inputs.",))
    page = overview(
        clean, replace(clean, path="b.py", verdict=Verdict.WA, counterexample=SMALL), command="stress"
    )
    assert page.locator("h1").inner_text() == "A failing input for 1 of 2 submissions"
    assert page.locator("tbody tr").first.inner_text() == "a.py\tNo failing input found\tTried 40 inputs."


def test_the_overview_filters_its_rows(overview):
    page = overview(*(submission(f"s{number}.py", "WA" if number < 3 else "AC") for number in range(12)))
    page.get_by_role("searchbox").fill("s1")
    assert page.locator("tbody th:visible").all_inner_texts() == ["s1.py", "s10.py", "s11.py"]
    page.get_by_role("checkbox").check()
    assert page.locator("tbody th:visible").all_inner_texts() == ["s1.py"]


def test_submissions_with_one_path_get_their_own_pages(overview):
    page = overview(submission("김 #1?.py", "WA"), submission("김 #1?.py", "TLE"))
    for number, label in enumerate(("Wrong answer", "Time limit exceeded")):
        page.locator("tbody th a").nth(number).click()
        page.wait_for_url("**/submissions/*")
        assert page.locator(".headline .badge").inner_text() == label
        page.get_by_role("link", name="Overview").click()
        page.wait_for_url("**/index.html")


def test_a_submission_shows_its_usage_groups_remarks_and_source(detail):
    case = CaseResult("t1", Verdict.TLE, 2100, 2200, 64 * MIB, hint="Flush.", borderline=True)
    page = detail(
        submission(
            cases=(replace(case, private_message="secret"),),
            groups=(GroupResult("small", Verdict.AC, 12.5, 30),),
            notes=("converted from UTF-16",),
            compiler_output="warning: unused",
            sources=(Source("a.py", '\n\ndef f():\n    """two\n    lines"""\n'),),
        )
    )
    assert page.locator(".facts dd").all_inner_texts()[2:] == ["2.1 s of 2 s", "64 MiB of 256 MiB"]
    assert page.locator(".facts .meter rect").last.get_attribute("width") == "25.0%"
    for part in ("12.5 / 30", "Hint: Flush.", "Borderline", "from UTF-16", "warning: unused", "secret"):
        assert part in page.inner_text("main")
    assert page.locator('.source [data-line="3"] .k').inner_text() == "def"
    assert page.locator(".source > span").count() == 5


def test_a_judge_error_has_no_score(detail):
    page = detail(submission(verdicts="", verdict=Verdict.JE, score=None, message="no compiler"))
    assert page.locator(".facts dd").all_inner_texts() == ["no score"]
    assert "Judge error: no compiler" in page.inner_text("main")


def test_the_counterexample_is_on_the_first_screen_as_a_picture(detail):
    page = detail(submission(counterexample=SMALL))
    marked = page.locator("#counterexample .grid .differs")
    assert marked.all_inner_texts() == ["2", "0"]
    assert marked.last.bounding_box()["y"] < 700
    assert page.locator(".input .legend").inner_text().split() == "0 empty 1 wall 2 virus".split()
    assert "1 cell differs, at row 2, column 2" in page.inner_text("#counterexample")
    assert "need not be the fault" not in page.inner_text("#counterexample")


@pytest.mark.parametrize(("rows", "columns"), [(200, 200), (1, 200), (200, 1)])
def test_a_large_grid_is_a_map_with_a_zoom_on_the_first_difference(detail, rows, columns):
    page = detail(submission(counterexample=large_evidence(rows, columns)))
    assert f"the first at row {rows * 3 // 4 + 1}, column {columns // 2 + 1}" in page.inner_text(".output")
    assert page.locator(".output .grid .differs").all_inner_texts() == ["77"]
    assert page.locator(".output .map circle").count() == 2
    size = page.locator(".output .map image").evaluate(
        """async (part) => {
          const image = Object.assign(new Image(), {src: part.href.baseVal});
          await image.decode();
          return [image.height, image.width];
        }"""
    )
    assert size == [rows, columns]
    assert page.locator("*").count() < 1200


def test_a_wide_grid_wraps_and_hides_no_cell(detail):
    page = detail(submission(counterexample=large_evidence(16, 16)))
    assert (
        page.locator(".picture .scroll").evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")
        == [0] * 3
    )
    expected, output = (page.locator(f"{side} .grid").bounding_box() for side in (".expected", ".output"))
    assert expected["y"] == output["y"]


@pytest.mark.parametrize("width", [375, 800, 1280])
def test_every_test_of_the_overview_is_in_sight_without_scrolling_sideways(overview, width):
    page = overview(submission(verdicts="AC WA " * 149 + "AC RTE"))
    page.set_viewport_size({"width": width, "height": 800})
    rights = page.locator("td.strip a").evaluate_all("all => all.map(e => e.getBoundingClientRect().right)")
    assert len(rights) == 300 and max(rights) <= width
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_link_unfolds_its_failing_test(detail):
    evidence = Evidence("1\n", "2\n", "", Verdict.RTE, "SIGSEGV", "boom", shortened=("stderr",))
    page = detail(submission(cases=(CaseResult("t1", Verdict.RTE, evidence=evidence),), counterexample=SMALL))
    page.get_by_role("link", name="t1").click()
    page.locator("#failures :target").wait_for()
    assert "Standard error (excerpt)\nboom" in page.inner_text("#failures")


def test_a_dialogue_says_who_speaks(detail):
    page = detail(submission(counterexample=Evidence("5\n", "", "", dialogue="<10\n>? 3\n---\n<less\n")))
    lines = page.locator(".dialogue > span").all_text_contents()
    assert lines == ["judge10", "program? 3", "next pass", "judgeless"]


def test_markup_and_control_characters_stay_text(detail):
    text = "\"'></pre></title><script>alert(1)</script><img src=x>\x1b[31m\0\u202e"
    spans = (GridSpan(text, 0, 1, 2, True, ((text, text),)),)
    evidence = Evidence(text, text, text + "x", Verdict.WA, text, text, "", spans, spans, test=text)
    case = CaseResult(text, Verdict.WA, 1, 1, 1, text, text, text, evidence=replace(evidence, dialogue=text))
    shown = SubmissionResult(
        *(text, text, text, Verdict.WA, 0, 1, (case,), Student(text, text), evidence),
        *((GroupResult(text, Verdict.WA, 0, 1),), LIMITS, text, text, (text,), (Source(text, text),)),
        *((Machine(text, text, Isolation.NONE),), text, text),
    )
    problem = ProblemSummary(text, text, LIMITS, text, (), (Sample(text, text, text),), (text,), (text,))
    page = detail(shown, problems=(problem,), errors=(text,), command=text, created=text)
    for link, place in (("Statement", "**/statements/*"), ("Overview", "**/index.html"), ("", "")):
        assert page.locator("script, img").count() == 0
        assert r"<script>alert(1)</script><img src=x>\x1b[31m\x00\u202e" in page.inner_text("main")
        assert not set(page.content()) & set("\x1b\0\u202e")
        if link:
            page.get_by_role("link", name=link).click()
            page.wait_for_url(place)


def test_pages_fit_a_phone(overview):
    long = "a_very_long_name" * 8
    cases = tuple(CaseResult(f"{long}{n}", Verdict.WA, message=long) for n in range(100))
    page = overview(
        submission(long, cases=cases, counterexample=large_evidence(), sources=(Source("a", long),))
    )
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".matrix tbody th a").click()
    page.wait_for_url("**/submissions/*")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_text_has_enough_contrast_in_light_and_dark(detail):
    sources = (Source("a.py", "def f(): return len('a') + 1  # b"),)
    page = detail(submission(verdicts=" ".join(Verdict), counterexample=SMALL, sources=sources, notes=("a",)))
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(MIN_CONTRAST) >= 4.5
    assert len(backgrounds) == 2
