"""What `judge run --test` prints: each test, with nothing cut."""

from judge.cli.terminal import say, styled
from judge.cli.verdicts import badge, show_details, show_evidence, show_finding, show_headline, show_text
from judge.files.text import one_line
from judge.model.cases import CaseResult
from judge.model.results import SubmissionResult
from judge.model.units import show_bytes, show_ms
from judge.model.verdict import Verdict


def show_in_full(result: SubmissionResult) -> None:
    show_headline(result)
    if result.verdict in (Verdict.CE, Verdict.JE):
        show_details(result, evidence=False)
    if result.verdict is Verdict.CE:
        return
    for case in result.cases:
        usage = (
            "" if case.verdict is Verdict.SKIP else f"  {show_ms(case.cpu_ms)}, {show_bytes(case.peak_bytes)}"
        )
        say("  ", badge(case.verdict), " ", styled(one_line(case.name), "strong"), styled(usage, "faint"))
        _show_case(result, case)


def _show_case(result: SubmissionResult, case: CaseResult) -> None:
    said = {"Test": case.description, case.verdict.label: case.message, "Hint": case.hint}
    for title, text in said.items():
        if text:
            say(f"    {title}: {one_line(text)}")
    if case.private_message:
        say(styled("    The checker says", "strong"))
        show_text(case.private_message)
    if not case.evidence:
        return
    if finding := case.evidence.finding:
        show_finding(result, finding)
    show_evidence(case.evidence, in_full=True)
