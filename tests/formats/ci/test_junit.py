from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from judge.formats.ci.junit import junit_xml
from judge.model.cases import CaseResult, Evidence
from judge.model.limits import Isolation
from judge.model.results import Results, SubmissionResult
from judge.model.verdict import Verdict


def submission(path, verdict, **more):
    return SubmissionResult("p", path, "c", verdict, 40, 100, (CaseResult("t1", verdict, 1, 250),), **more)


def parsed(*submissions, **more):
    return ElementTree.fromstring(junit_xml(Results(Isolation.NONE, submissions, **more)))


def test_only_what_is_not_as_expected_fails():
    root = parsed(
        submission("right.c", Verdict.AC),
        submission("meant.c", Verdict.WA, expected="wrong_answer"),
        submission("lucky.c", Verdict.AC, expected="wrong_answer", mismatch="expected WA, but got AC"),
        submission("wrong.c", Verdict.WA, counterexample=Evidence("1 2\n", "3\n", "4\n")),
        submission("fault.c", Verdict.JE),
        errors=("q/problem.yaml:1: bad\nhint",),
    )
    assert [root.get(key) for key in ("tests", "failures", "errors", "time")] == ["6", "2", "2", "1.250"]
    assert root.find(".//*[@name='lucky.c']/failure").get("message") == "expected WA, but got AC"
    text = root.findtext(".//*[@name='wrong.c']/failure")
    assert text.endswith("Counterexample\nInput:\n    1 2\nExpected:\n    3\nOutput:\n    4")
    assert root.find(".//*[@name='fault.c']/error") is not None
    assert root.findtext(".//*[@name='meant.c']/system-out") == "WA, score 40 of 100"


def test_names_that_differ_only_in_punctuation_are_told_apart():
    root = parsed(*(submission(path, Verdict.AC) for path in ("a-b.c", "a_b.c", "a-b.c")))
    assert [case.get("name") for case in root.iter("testcase")] == ["a-b.c", "a_b.c (2)", "a-b.c (3)"]


def test_a_flood_is_cut_to_an_excerpt():
    flood = Evidence("1\n", "1\n", ("x" * 1000 + "\n") * 1000)
    text = parsed(submission("a.c", Verdict.WA, counterexample=flood)).findtext(".//failure")
    assert "Output (excerpt):" in text
    assert len(text) < 10_000


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters()))
@example("\0\x1b[31m]]></failure>&\ufffe\udc80\r")
def test_the_file_parses_whatever_was_printed(text):
    evidence = Evidence(text, text, text, Verdict.WA, text, text)
    case = CaseResult(text, Verdict.WA, message=text, hint=text, private_message=text)
    wrong = SubmissionResult(text, text, text, Verdict.WA, 0, 1, (case,), counterexample=evidence)
    assert len(list(parsed(wrong, errors=(text,), command=text).iter("testcase"))) == 2
