"""Telling a crash's report from what a called function printed. Both arrive on the standard error."""

import re

from judge.model.cases import Evidence
from judge.model.verdict import Verdict

# How each runtime's report starts. It may follow a print that did not end its line.
_REPORT = re.compile(
    r"""
    Values\ on\ line\ \d+: | Traceback\ \(most\ recent\ call\ last\):
    | Fatal\ Python\ error: | ^\ \ File\ ".*",\ line\ \d+
    | Exception\ in\ thread\  | ^[\w.$]+(?:Exception|Error)\b.*\n\s+at\ \S
    | terminate\ called\  | ^.*:\d+:.*(?:\ runtime\ error:\ |Assertion\ .*\ failed)
    | (?:={20,}\n|AddressSanitizer:DEADLYSIGNAL\n)* ==\d+==ERROR:
    | ^\S+:\d+\n.*\n\s*\^+$
    """,
    re.MULTILINE | re.VERBOSE,
)
_PRINTED = "Printed (not compared)"


def stderr_parts(evidence: Evidence) -> list[tuple[str, str]]:
    """Returns the standard error as titles and texts. Only what is surely a print is called one."""
    text = evidence.stderr
    if not evidence.call:
        parts = [("Standard error", text)]
    elif report := _REPORT.search(text):
        parts = [(_PRINTED, text[: report.start()]), ("Error report", text[report.start() :])]
    elif evidence.verdict in (Verdict.RTE, Verdict.MLE):
        parts = [("Standard error", text)]
    else:
        parts = [(_PRINTED, text)]
    return [(title, part) for title, part in parts if part]
