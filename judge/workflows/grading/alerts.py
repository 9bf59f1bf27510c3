"""What may be wrong with the grades as a whole. A failure of nearly all is seldom the students' fault."""

from collections import Counter
from collections.abc import Sequence

from judge.languages.generic.diagnoses import first_error
from judge.model.results import Mark, Status, StudentResult, SubmissionResult
from judge.model.verdict import Verdict

_NEARLY_ALL = 0.8
_MIN_STUDENTS = 2
_ADVICE = {
    Verdict.CE: "Check the compiler's version and flags, and files that students were to be given.",
    Verdict.JE: "Run `judge doctor` and `judge check`.",
    Verdict.TLE: "Check the time limit, and that the machine was not busy.",
    Verdict.MLE: "Check the memory limit.",
    Verdict.RTE: "Check the input's format, and the files and libraries that students rely on.",
}
_DEFAULT_ADVICE = "Check the answers and the checker against the statement."


def class_alerts(
    students: Sequence[StudentResult], submissions: Sequence[SubmissionResult]
) -> tuple[str, ...]:
    alerts = []
    every_column = zip(*(student.marks for student in students), strict=True)
    columns = [marks for marks in every_column if not marks[0].by_hand]
    for marks in columns:
        if alert := _common_failure(marks, submissions):
            alerts.append(f"{marks[0].problem}: {alert}" if len(columns) > 1 else alert)
    return tuple(alerts)


def _nearly_all(count: int, total: int) -> bool:
    return count >= max(_MIN_STUDENTS, _NEARLY_ALL * total)


def _common_failure(marks: Sequence[Mark], submissions: Sequence[SubmissionResult]) -> str:
    sent = [mark for mark in marks if mark.status is not Status.MISSING]
    results = [submissions[mark.submission] for mark in sent if mark.submission is not None]
    unjudged = [mark.reason for mark in sent if mark.submission is None and mark.points is None]
    if _nearly_all(len(unjudged), len(sent)):
        return f"{len(unjudged)} of {len(sent)} submissions need attention, such as: {_commonest(unjudged)}."
    for verdict, count in Counter(result.verdict for result in results).most_common(1):
        if verdict.failed and _nearly_all(count, len(sent)):
            alike = [result for result in results if result.verdict is verdict]
            tests = Counter(case.name for each in alike for case in each.cases if case.verdict is verdict)
            where = ""
            if verdict in (Verdict.CE, Verdict.JE):
                where = f", such as: {_commonest([_first_error(result) for result in alike])}"
            elif tests and _nearly_all((worst := tests.most_common(1)[0])[1], len(sent)):
                where = f", {worst[1]} of them on {worst[0]}"
            elif verdict is Verdict.WA:
                break  # each is wrong in its own way
            advice = _ADVICE.get(verdict, _DEFAULT_ADVICE)
            return (
                f"{count} of {len(sent)} submissions are {verdict} ({verdict.label.lower()}){where}. {advice}"
            )
    if _nearly_all(missing := len(marks) - len(sent), len(marks)):
        return f"nothing was found for {missing} of {len(marks)} students. Check the download and the roster."
    return ""


def _commonest(texts: Sequence[str]) -> str:
    return Counter(texts).most_common(1)[0][0][:300].rstrip(".")


def _first_error(result: SubmissionResult) -> str:
    text = result.message or result.compiler_output
    return (result.verdict is Verdict.CE and first_error(text)) or " ".join(text.split())
