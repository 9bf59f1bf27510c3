"""Grading a class: every hand-in ends as a row that is graded, missing, or waiting for a person."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from judge.judging.constant_output import best_constant
from judge.judging.judge import Judge
from judge.judging.scoring import score
from judge.judging.submissions import judge_programs
from judge.judging.visibility import without_unshown
from judge.languages.language import language_named
from judge.model.classroom import AssignedProblem, Assignment, HandIn, ProgramChoice
from judge.model.config import Config
from judge.model.errors import JudgeError, Location, ProblemError, SubmissionError
from judge.model.exercise import ScoreRule
from judge.model.problem import Suite
from judge.model.program import Program, SourceFile
from judge.model.results import Mark, Status, StudentResult, SubmissionResult
from judge.model.verdict import Verdict
from judge.workflows.counterexamples import judge_and_shrink
from judge.workflows.grading.choice import Chooser
from judge.workflows.grading.doubts import lost_file, misread_text
from judge.workflows.grading.picks import picked_choices
from judge.workflows.grading.totals import student_result

_HARMLESS = Program("harmless.py", "python", (SourceFile("harmless.py", b""),), "harmless.py")


def ready_to_grade(judge: Judge, suite: Suite) -> Suite:
    """Raises ProblemError for what is only a warning while a problem is written, but would spoil grades."""
    problem, where = suite.problem, Location(str(suite.problem.root))
    if problem.doubts:
        raise ProblemError(f"grades could be wrong: {problem.doubts[0]}", where, "Mend that, then grade.")
    if problem.scoring is ScoreRule.EARNED:
        constant = best_constant(judge, problem, suite.tests)
        if constant.passes_all and len({test.input for test in suite.tests}) > 1:
            hint = "Add tests with other answers. If that is meant, write `scoring: share` in problem.yaml."
            raise ProblemError(
                f'a program that always answers "{constant.text}" passes every test', where, hint
            )
        suite = replace(suite, constant_points=constant.points)
    # Under `pass-fail`, no test after the first failure can change the grade.
    return replace(suite, fail_fast=judge.options.fail_fast or problem.scoring is ScoreRule.PASS_FAIL)


def with_programs(
    judge: Judge, assignment: Assignment, suites: Sequence[Suite], hand_ins: Sequence[HandIn]
) -> list[HandIn]:
    """Reads each hand-in, and fills in its `choices`."""
    class_size = sum(sent.read is not None for sent in hand_ins)
    done = []
    for sent in hand_ins:
        choices = (ProgramChoice(trouble=sent.trouble),) * len(suites)
        if sent.read and not sent.trouble:
            try:
                choose = partial(choices_for, judge, assignment, suites, sent, class_size)
                choices = picked_choices(judge.config, assignment, sent, sent.read(), choose)
                choices = tuple(_with_data_in_the_store(judge, choice) for choice in choices)
            except Exception as error:
                is_judges = not isinstance(error, SubmissionError)
                choices = (ProgramChoice(trouble=describe(error), is_judges_fault=is_judges),) * len(suites)
        done.append(replace(sent, choices=choices))
    return done


def _with_data_in_the_store(judge: Judge, choice: ProgramChoice) -> ProgramChoice:
    """A class's data files would not fit in memory together."""
    if not (program := choice.program):
        return choice
    files = (
        SourceFile(file.name, b"", judge.store.put(file.data)) if file.name in program.data_names else file
        for file in program.files
    )
    return replace(choice, program=replace(program, files=tuple(files)))


def choices_for(
    judge: Judge,
    assignment: Assignment,
    suites: Sequence[Suite],
    sent: HandIn,
    class_size: int,
    files: Sequence[SourceFile],
) -> tuple[ProgramChoice, ...]:
    return Chooser(judge, assignment, suites, sent, files, class_size).choices()


def describe(error: Exception) -> str:
    if isinstance(error, SubmissionError):
        return error.message
    cause = error.message if isinstance(error, JudgeError) else f"{type(error).__name__}: {error}"
    return f"the judge failed on this submission ({cause[:200]})"


def grade_class(
    judge: Judge,
    assignment: Assignment,
    suites: Sequence[Suite],
    hand_ins: Sequence[HandIn],
    show_hidden: bool = False,
    shrink: bool = True,
) -> tuple[list[StudentResult], list[SubmissionResult]]:
    """A row for each hand-in from `with_programs`, and the results that the rows' marks point to."""
    submissions: list[SubmissionResult] = []
    marks: list[list[Mark]] = [[] for _ in hand_ins]
    notes = [list(sent.notes) for sent in hand_ins]
    for index, suite in enumerate(suites):
        name, samples = suite.problem.name, {test.name for test in suite.tests if test.sample}
        blank = blank_mark(assignment.problems[index], suite)
        choices = [sent.choices[index] for sent in hand_ins]
        results = _judged(judge, suite, [choice.program for choice in choices if choice.program], shrink)
        for place, choice in enumerate(choices):
            if not (program := choice.program):
                status = Status.ATTENTION if choice.trouble else Status.MISSING
                told = "" if choice.is_judges_fault else choice.trouble
                marks[place].append(
                    replace(blank, status=status, reason=choice.trouble, students_reason=told)
                )
                continue
            result = next(results)
            if choice.note:
                notes[place].append(f"{name}: {choice.note}" if len(suites) > 1 else choice.note)
            # The judge's own notes can name hidden tests and references, so they go to the teacher.
            notes[place] += [note for note in result.notes if note not in program.notes]
            result = replace(result, student=hand_ins[place].student, notes=program.notes)
            mark = checked_mark(judge.config, suite, blank, choice, result)
            marks[place].append(replace(mark, submission=len(submissions)))
            submissions.append(result if show_hidden else without_unshown(result, samples))
        next(results, None)  # lets it finish
    students = zip(hand_ins, marks, notes, strict=True)
    return [student_result(*each, assignment.deadline, assignment.marks) for each in students], submissions


def checked_mark(
    config: Config, suite: Suite, blank: Mark, choice: ProgramChoice, result: SubmissionResult
) -> Mark:
    """Returns the mark for a result, which needs attention if the judge may have misread the files."""
    program = choice.program
    assert program
    language = language_named(program.language, config)
    if reason := lost_file(suite, program, language, result, choice.sent) or misread_text(program, result):
        return replace(blank, status=Status.ATTENTION, reason=reason)
    return mark_of(blank, result)


def _judged(
    judge: Judge, suite: Suite, programs: Sequence[Program], shrink: bool
) -> Iterator[SubmissionResult]:
    """A result for each program, in order, whatever one of them makes the judge raise."""
    waiting = deque(programs)
    while waiting:
        try:
            for result in (judge_and_shrink if shrink else judge_programs)(
                judge, suite, iter(list(waiting)), count=len(programs)
            ):
                waiting.popleft()
                yield result
        except Exception:
            # Programs are judged side by side, so only a run alone shows whether the next is the cause.
            if waiting:
                yield _judged_alone(judge, suite, waiting.popleft(), shrink)


def _judged_alone(judge: Judge, suite: Suite, program: Program, shrink: bool) -> SubmissionResult:
    try:
        (result,) = judge_programs(judge, suite, [program])
    except Exception as error:
        list(judge_programs(judge, suite, [_HARMLESS]))  # a fault that meets any program does stop the class
        name = suite.problem.name
        return SubmissionResult(
            name, program.path, program.language, Verdict.JE, None, None, message=describe(error)
        )
    try:
        return next(judge_and_shrink(judge, suite, [program])) if shrink else result
    except Exception as error:
        return replace(result, notes=(*result.notes, f"no counterexample: {describe(error)}"))


def blank_mark(assigned: AssignedProblem, suite: Suite) -> Mark:
    """That of a student who sent nothing for this problem."""
    own = score(suite.problem, suite.tests, [])[1]
    if assigned.points is not None and not own:
        hint = "Remove its `points` from the assignment."
        raise ProblemError(
            f"{suite.problem.name} has no highest score to scale to {assigned.points:g}", hint=hint
        )
    return Mark(suite.problem.name, Status.MISSING, None, own if assigned.points is None else assigned.points)


def mark_of(blank: Mark, result: SubmissionResult) -> Mark:
    if result.doubt:
        reason = f"{result.message}. Read that line, and set the score with --adjust"
        return replace(blank, status=Status.ATTENTION, reason=reason, students_reason=result.doubt)
    if result.score is None:
        reason = f"judge error: {' '.join(result.message.split())}"
        return replace(blank, status=Status.ATTENTION, verdict=Verdict.JE, reason=reason)
    scale = blank.max_points / result.max_score if blank.max_points is not None and result.max_score else 1
    return replace(blank, status=Status.GRADED, points=round(result.score * scale, 6), verdict=result.verdict)
