"""All that one student gets of a graded class. Pages and texts are made from this alone."""

from judge.judging.visibility import student_view
from judge.model.results import Classroom, Feedback, Mark, ProblemFeedback, Results, Status, StudentResult


def feedback_for(results: Results, classroom: Classroom, row: StudentResult) -> Feedback:
    problems = {problem.name: problem for problem in results.problems}
    parts = []
    for mark in row.marks:
        problem = problems.get(mark.problem)
        samples = {sample.name for sample in problem.samples} if problem else set()
        view = None
        if mark.submission is not None:
            view = student_view(results.submissions[mark.submission], samples, classroom.show_hidden)
        bare = Mark(mark.problem, mark.status, mark.points, mark.max_points, mark.verdict)
        parts.append(ProblemFeedback(problem.title if problem else mark.problem, bare, view))
    return Feedback(classroom.title, own_row(row), tuple(parts))


def own_row(row: StudentResult) -> StudentResult:
    """The teacher's reasons and notes may quote a hidden test, or name a classmate."""
    reasons = dict.fromkeys(filter(None, (mark.students_reason for mark in row.marks)))
    reason = (
        "; ".join(reasons) if row.matched_by is not None else "it is not certain which submission is yours"
    )
    return StudentResult(
        row.student,
        row.status,
        row.score,
        row.max_score,
        row.verdict,
        reason if row.status is Status.ATTENTION else "",
        row.late,
        row.attempt,
        score_changes=row.score_changes,
        comments=row.comments,
    )
