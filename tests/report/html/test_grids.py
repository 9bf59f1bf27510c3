import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model.cases import Evidence, GridSpan
from judge.model.limits import Isolation
from judge.model.results import Results, SubmissionResult
from judge.model.verdict import Verdict
from judge.report.html.environment import render
from judge.report.html.grids import MAX_PICTURES, draw

ANSWER = "1 2 3\n4 5 6\n"
SPAN = GridSpan("g", 0, 2, 3, True)


def drawn(output, **more):
    return draw(Evidence("", ANSWER, output, output_grids=(SPAN,), **more), mark=True)


@pytest.mark.parametrize(
    ("output", "marked", "missing", "overlong"),
    [
        ("1 2 3\n4 0 6\n", {(1, 1)}, 0, 0),
        ("1 2 3 4 0 6", {(1, 1)}, 0, 0),
        ("\r\n1 2 3 \r\n4 0 6\r\n", {(1, 1)}, 0, 0),
        ("1 2\n4 5 6\n", {(0, 2)}, 1, 0),
        ("1 2 3\n", {(1, 0), (1, 1), (1, 2)}, 3, 0),
        ("1 2 3 9\n4 5 6\n", set(), 0, 1),
        ("1 nan <b>\n4 5 6\n", {(0, 1), (0, 2)}, 0, 0),
    ],
)
def test_differing_missing_and_extra_cells_are_found(output, marked, missing, overlong):
    (picture,) = drawn(output).outputs
    assert (picture.marked, picture.missing_cells, picture.overlong_rows) == (marked, missing, overlong)


def test_an_empty_output_is_not_drawn():
    drawing = drawn("\n")
    assert (len(drawing.expected), drawing.outputs) == (1, [])


def test_cells_that_an_excerpt_leaves_out_are_not_marked():
    (picture,) = drawn("1 0 3\n4 5", shortened=("output",)).outputs
    assert (picture.marked, picture.missing_cells) == ({(0, 1)}, 0)


def test_an_excerpt_from_the_middle_keeps_its_row_numbers():
    span = GridSpan("g", 1, 200, 2, False)
    evidence = Evidence("", "..\n.#\n", "..\n##\n", output_grids=(span,), skipped_lines=51)
    (picture,) = draw(evidence, mark=True).outputs
    assert (picture.first_row, picture.marked) == (50, {(1, 0)})


def test_of_many_grids_the_wrong_one_is_drawn():
    spans = tuple(GridSpan("g", line, 1, 1, True) for line in range(50))
    drawing = draw(Evidence("", "1\n" * 50, "1\n" * 49 + "2\n", output_grids=spans), mark=True)
    assert drawing.outputs[0].span.line == 49
    assert drawing.left_out == 50 - MAX_PICTURES


TEXTS = st.text("01 \n\r.#<\x00é", max_size=60)
SPANS = st.lists(st.builds(GridSpan, st.just("g"), *[st.integers(0, 4)] * 3, st.booleans()), max_size=2)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    st.builds(
        Evidence,
        TEXTS,
        TEXTS,
        TEXTS,
        input_grids=SPANS.map(tuple),
        output_grids=SPANS.map(tuple),
        shortened=st.sampled_from([(), ("output",), ("input", "expected", "output")]),
        skipped_lines=st.integers(0, 3),
    )
)
def test_any_evidence_renders(evidence):
    submission = SubmissionResult("p", "a.py", "python", Verdict.WA, 0, 100, counterexample=evidence)
    results = Results(Isolation.NAMESPACES, (submission,))
    html = render("submission.html", submission=submission, problem=None, results=results, statements={})
    assert "Actual output" in html
    assert "\x00" not in html
