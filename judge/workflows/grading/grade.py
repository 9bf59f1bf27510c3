"""Grading a class: every hand-in ends as a row that is graded, missing, or waiting for a person."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from judge.judging.judge import Judge
from judge.judging.scoring import score
from judge.judging.submissions import judge_programs
from judge.judging.visibility import without_unshown
from judge.languages.programs import assemble
from judge.model.classroom import Assignment, HandIn, Task
from judge.model.errors import ProblemError, SubmissionError
from judge.model.problem import Suite
from judge.model.program import Program, SourceFile
from judge.model.results import Mark, Status, StudentResult, SubmissionResult
from judge.model.verdict import Verdict
from judge.workflows.counterexamples import judge_and_shrink

_NO_ANSWER = re.compile(r"(.*/)?(readme|licen[cs]e|makefile|cmakelists)[^/]*", re.IGNORECASE)


def grade_class(
    judge: Judge,
    assignment: Assignment,
    suites: Sequence[Suite],
    hand_ins: Sequence[HandIn],
    show_hidden: bool = False,
    shrink: bool = True,
) -> tuple[list[StudentResult], list[SubmissionResult]]:
    """A row for each hand-in, in order, and the results that the rows' marks point to."""
    submissions: list[SubmissionResult] = []
    marks: list[list[Mark]] = [[] for _ in hand_ins]
    notes = [list(sent.notes) for sent in hand_ins]
    for index, suite in enumerate(suites):
        task, samples = assignment.tasks[index], {test.name for test in suite.tests if test.sample}
        blank = Mark(suite.problem.name, Status.MISSING, None, _most_points(task, suite))
        for place, outcome in _judged(judge, assignment, index, suite, hand_ins, shrink):
            if not isinstance(outcome, tuple):
                status = Status.ATTENTION if outcome else Status.MISSING
                marks[place].append(replace(blank, status=status, reason=outcome))
                continue
            program, result = outcome
            # The judge's own notes can name hidden tests and references, so they go to the teacher.
            notes[place] += [note for note in result.notes if note not in program.notes]
            result = replace(result, student=hand_ins[place].student, notes=program.notes)
            marks[place].append(replace(_mark(blank, result), submission=len(submissions)))
            submissions.append(result if show_hidden else without_unshown(result, samples))
    return list(map(_standing, hand_ins, marks, notes)), submissions


def _judged(
    judge: Judge, assignment: Assignment, index: int, suite: Suite, hand_ins: Sequence[HandIn], shrink: bool
) -> Iterator[tuple[int, tuple[Program, SubmissionResult] | str]]:
    """Each hand-in's result, or why there is none ("" if nothing was sent). Files are read when due."""
    started: deque[tuple[int, Program]] = deque()
    unjudged: list[tuple[int, str]] = []

    def programs() -> Iterator[Program]:
        for place, sent in enumerate(hand_ins):
            try:
                program = program_for(assignment, index, sent)
            except SubmissionError as error:
                unjudged.append((place, error.message))
                continue
            if program is None:
                unjudged.append((place, ""))
            else:
                started.append((place, program))
                yield program

    count = sum(sent.read is not None and not sent.trouble for sent in hand_ins)
    for result in (judge_and_shrink if shrink else judge_programs)(judge, suite, programs(), count=count):
        place, program = started.popleft()
        yield place, (program, result)
    yield from unjudged


def program_for(assignment: Assignment, index: int, sent: HandIn) -> Program | None:
    """What was sent for one task; None if surely nothing. Raises SubmissionError if a person must look."""
    if sent.trouble:
        raise SubmissionError(sent.trouble)
    if sent.read is None:
        return None
    files = sent.read()
    if not assignment.tasks[index].patterns or not files:
        return assemble(sent.path, files)
    owners = {file.name: assignment.owners(file.name) for file in files}
    own = [file for file in files if index in owners[file.name]]
    spare = [file for file in files if not owners[file.name]]
    if own:
        return assemble(sent.path, _with_helpers(own, spare))
    claimed = _with_helpers([file for file in files if owners[file.name]], spare)
    unexplained = [file.name for file in spare if file not in claimed and not _NO_ANSWER.fullmatch(file.name)]
    if unexplained or not claimed:
        names = ", ".join((unexplained or list(owners))[:5])
        raise SubmissionError(f"no file is named for this problem, but these are for none: {names}")
    return None


def _with_helpers(own: list[SourceFile], spare: list[SourceFile]) -> list[SourceFile]:
    """Adds the files of no task that these mention, as a header, a module or a class."""
    files = list(own)
    for file in files:
        words = set(re.findall(rb"[\w\x80-\xff-]+", file.data.replace(b"\0", b""))) - {b"main", b"Main"}
        files += [
            other
            for other in spare
            if other not in files and PurePosixPath(other.name).stem.encode() in words
        ]
    return files


def _most_points(task: Task, suite: Suite) -> float | None:
    own = score(suite.problem, suite.tests, [])[1]
    if task.points is not None and not own:
        hint = "Remove its `points` from the assignment."
        raise ProblemError(
            f"{suite.problem.name} has no highest score to scale to {task.points:g}", hint=hint
        )
    return own if task.points is None else task.points


def _mark(blank: Mark, result: SubmissionResult) -> Mark:
    if result.score is None:
        reason = f"judge error: {' '.join(result.message.split())}"
        return replace(blank, status=Status.ATTENTION, verdict=Verdict.JE, reason=reason)
    scale = blank.max_points / result.max_score if blank.max_points is not None and result.max_score else 1
    return replace(blank, status=Status.GRADED, points=round(result.score * scale, 6), verdict=result.verdict)


def _standing(sent: HandIn, marks: list[Mark], notes: list[str]) -> StudentResult:
    """One problem that needs attention empties the total. One that was not sent adds nothing to it."""
    maxima = [mark.max_points for mark in marks]
    most = None if None in maxima else sum(filter(None, maxima))
    row = StudentResult(
        sent.student, Status.GRADED, None, most, None, "", sent.late, sent.attempt, (), tuple(marks)
    )
    verdicts = [mark.verdict for mark in marks]
    if waiting := [mark for mark in marks if mark.status is Status.ATTENTION]:
        reasons = {mark.reason for mark in marks}
        reason = (
            reasons.pop() if len(reasons) == 1 else "; ".join(f"{m.problem}: {m.reason}" for m in waiting)
        )
        verdict = Verdict.JE if Verdict.JE in verdicts else None
        return replace(row, status=Status.ATTENTION, verdict=verdict, reason=reason, notes=tuple(notes))
    if not any(verdicts):
        return replace(row, status=Status.MISSING, reason="no submission")
    absent = [f"nothing was sent for {mark.problem}" for mark in marks if mark.status is Status.MISSING]
    verdict = next((each for each in verdicts if each and each.failed), None if absent else Verdict.AC)
    total = round(sum(mark.points or 0.0 for mark in marks), 6)
    return replace(row, score=total, verdict=verdict, notes=(*notes, *absent))
