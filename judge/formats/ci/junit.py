"""Results as JUnit XML: a suite for each problem, and a test case for each submission."""

import re
from collections import Counter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from judge.files.text import one_line, printable
from judge.model.results import Results, SubmissionResult
from judge.model.verdict import Verdict
from judge.report.text import explain, headline


def junit_xml(results: Results) -> bytes:
    """A submission that is not as expected is a failure; a judge error or a broken problem is an error."""
    root = Element("testsuites", name=one_line(f"judge {results.command}"))
    suites: dict[str, Element] = {}
    seen: Counter[tuple[str, str]] = Counter()

    def add_case(problem: str, name: str, seconds: float) -> Element:
        if problem not in suites:
            suites[problem] = SubElement(root, "testsuite", name=one_line(problem))
        # GitLab drops a case whose name repeats another's, and punctuation does not count.
        key = problem, re.sub(r"[\W_]+", " ", name.lower())
        seen[key] += 1
        name += f" ({seen[key]})" if seen[key] > 1 else ""
        attributes = {"classname": one_line(problem), "name": one_line(name), "time": f"{seconds:.3f}"}
        return SubElement(suites[problem], "testcase", attributes)

    for error in results.errors:
        first_line = one_line(error.partition("\n")[0])
        case = add_case("broken problems", first_line, 0)
        SubElement(case, "error", message=first_line, type="broken problem").text = printable(error)
    judged = {submission.problem for submission in results.submissions}
    for problem in results.problems:
        if results.command == "check" and problem.name not in judged:
            add_case(problem.name, "tests and references", 0)
    for submission in results.submissions:
        case = add_case(submission.problem, submission.path, sum(c.wall_ms for c in submission.cases) / 1000)
        case.set("file", one_line(submission.path))
        _add_outcome(case, submission)

    for suite in (root, *suites.values()):
        cases = list(suite.iter("testcase"))
        suite.set("tests", str(len(cases)))
        suite.set("failures", str(len(list(suite.iter("failure")))))
        suite.set("errors", str(len(list(suite.iter("error")))))
        suite.set("time", f"{sum(float(case.attrib['time']) for case in cases):.3f}")
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def _add_outcome(case: Element, submission: SubmissionResult) -> None:
    if not submission.as_expected:
        tag = "error" if submission.verdict is Verdict.JE else "failure"
        outcome = SubElement(case, tag, message=headline(submission), type=submission.verdict.value)
        outcome.text = explain(submission)
    if submission.score is not None and not submission.stopped_early:
        most = "" if submission.max_score is None else f" of {submission.max_score:g}"
        SubElement(case, "system-out").text = f"{submission.verdict}, score {submission.score:g}{most}"
