"""The `file` of an adjustment: the teacher says which submission, or which of its files, is meant."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from judge.formats.lms.course import Course
from judge.judging.exercise import language_refusal
from judge.languages.programs import possible_programs
from judge.model.classroom import Adjustment, Assignment, DownloadLayout, HandIn, ProgramChoice
from judge.model.config import Config
from judge.model.errors import SubmissionError
from judge.model.problem import Problem
from judge.model.program import SourceFile


def with_claimed_submissions(course: Course) -> Course:
    """A `file` that names a whole submission, which no student surely has, makes it this student's."""
    hand_ins = dict(enumerate(course.hand_ins))
    free = {place for place, sent in hand_ins.items() if sent.read and not sent.matched_by}
    for place, sent in enumerate(course.hand_ins):
        files = [each.file for each in sent.adjustments if each.file]
        if not files or (sent.read and sent.matched_by is not None):
            continue
        names = {*files, *(file.partition("/")[0] for file in files)}
        origins = [
            origin
            for origin in sorted(free)
            if hand_ins[origin].sent_as in names and (origin == place or not hand_ins[origin].adjustments)
        ]
        if origins:
            free -= {origins[0], place}
            hand_ins[place] = _claimed(sent, hand_ins.pop(origins[0]), course.layout)
        elif not sent.trouble:
            trouble = f'the adjustments pick "{files[0]}", but no unmatched submission has that name'
            hand_ins[place] = replace(sent, trouble=trouble)
    kept = sorted(hand_ins)
    rows = {new: course.gradebook_rows[old] for new, old in enumerate(kept) if old in course.gradebook_rows}
    return replace(course, hand_ins=[hand_ins[place] for place in kept], gradebook_rows=rows)


def _claimed(student: HandIn, submission: HandIn, layout: DownloadLayout) -> HandIn:
    """Canvas's names for feedback hold a user's id, which may be another student's."""
    return replace(
        student,
        path=submission.path,
        read=submission.read,
        trouble="",
        arrival=submission.arrival.joined(student.arrival),
        attempt=submission.attempt,
        sent_as=submission.sent_as,
        matched_by="the adjustments",
        feedback_name="" if layout is DownloadLayout.CANVAS else student.feedback_name,
        adjustments=tuple(
            replace(each, file="") if each.file == submission.sent_as else each
            for each in student.adjustments
        ),
    )


def picked_choices(
    config: Config,
    assignment: Assignment,
    sent: HandIn,
    files: Sequence[SourceFile],
    choose: Callable[[Sequence[SourceFile]], tuple[ProgramChoice, ...]],
) -> tuple[ProgramChoice, ...]:
    """A choice for each problem: the teacher's where there is one, and else what `choose` says."""
    picks = {each.problem: each for each in sent.adjustments if each.file}
    picked = {
        index: _picked(config, assigned.problem, sent, files, picks[assigned.problem.name])
        for index, assigned in enumerate(assignment.problems)
        if assigned.problem.name in picks
    }
    if len(picked) == len(assignment.problems):
        return tuple(picked.values())
    choices = choose(files)
    if picked and any(choice.trouble for index, choice in enumerate(choices) if index not in picked):
        # The picked files may be what left the other problems in doubt.
        taken = {name for pick in picks.values() for name in _names_fitting(pick.file, files)}
        rest = [file for file in files if file.name not in taken]
        again = choose(rest) if rest else (ProgramChoice(),) * len(choices)
        choices = tuple(
            second if first.trouble else first for first, second in zip(choices, again, strict=True)
        )
    return tuple(picked.get(index, choice) for index, choice in enumerate(choices))


def _names_fitting(wanted: str, files: Sequence[SourceFile]) -> list[str]:
    """The teacher may leave out the folders, or copy the longer name that the download has."""
    names, loose = [file.name for file in files], f"/{wanted.casefold()}"
    in_download = re.sub(r"^.*(_[0-9]+_[0-9]+|_assignsubmission_file|_[0-9-]{19})_?/?", "", wanted)
    return (
        [name for name in names if name == wanted]
        or [name for name in names if f"/{name.casefold()}".endswith(loose)]
        or [name for name in names if name in (in_download, wanted.partition("/")[2])]
    )


def _picked(
    config: Config, problem: Problem, sent: HandIn, files: Sequence[SourceFile], pick: Adjustment
) -> ProgramChoice:
    def trouble(text: str) -> ProgramChoice:
        return ProgramChoice(
            trouble=f'line {pick.location.line} of the adjustments picks "{pick.file}", but {text}'
        )

    names = _names_fitting(pick.file, files)
    if len(names) != 1:
        listed = ", ".join((names or [file.name for file in files])[:10])
        return trouble(f"that fits several files: {listed}" if names else f"the files are: {listed}")
    # Other programs, and other versions of this one, join it only if it uses them.
    others = {file.name for file in files} - {names[0]}
    try:
        options = possible_programs(sent.path, files, config, foreign=others, exercise=problem.exercise)
        options = [option for option in options if option.selection.start.name == names[0]]
        alone = [file for file in files if file.name == names[0]]
        best = (options or possible_programs(sent.path, alone, config, exercise=problem.exercise))[0]
    except SubmissionError as error:
        return trouble(error.message)
    if reason := language_refusal(problem.exercise, best.program.language, config):
        return trouble(reason)
    return ProgramChoice(
        best.program,
        note=f"graded {names[0]}, as the adjustments say",
        sent=tuple(file.name for file in files),
    )
