"""What is done for a submission that has been claimed. Nothing here writes to the database."""

from dataclasses import dataclass, field, replace

from judge.engine.handle import CaseJudged, Handle
from judge.files.text import printable
from judge.judging import submissions
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.scoring import score
from judge.judging.visibility import without_unshown
from judge.languages.programs import assemble, possible_programs
from judge.model.cases import Evidence, FailureKind, Origin
from judge.model.classroom import AssignedProblem, Assignment, HandIn, ProgramChoice
from judge.model.errors import JudgeError, JudgeFaultError, SubmissionError
from judge.model.problem import Suite
from judge.model.program import Program, SourceFile
from judge.model.results import Student, SubmissionResult
from judge.model.verdict import Verdict
from judge.search.showable import SMALL_BYTES, FailedProgram, search_small_inputs
from judge.site.course.served import ServedProblem
from judge.site.models import Purpose, Result, Submission
from judge.site.work import practice
from judge.site.work.results import document_of, new_result, packed
from judge.workflows.counterexamples import teachers_small_tests, with_counterexample, with_fault_lines
from judge.workflows.grading.grade import blank_mark, checked_mark, choices_for
from judge.workflows.grading.own_work import in_language, start_file
from judge.workflows.sanitizing import with_finding


@dataclass(slots=True)
class Watch:
    """Where other threads can follow a submission's run."""

    handle: Handle | None = None
    verdicts: list[Verdict | None] = field(default_factory=list)  # one for each test, as it is judged


def files_of(submission: Submission) -> list[SourceFile]:
    return [SourceFile(file.name, bytes(file.data)) for file in submission.files.order_by("id")]


def judged(judge: Judge, problem: ServedProblem, submission: Submission, watch: Watch) -> Result:
    """Returns the result that `judge grade` would have. Raises whatever keeps the judge from one."""
    files = files_of(submission)
    if submission.purpose != Purpose.ATTEMPT:
        return _practised(judge, problem, submission, files, watch)
    suite, choice = problem.suite, _choice(judge, problem.suite, submission, files)
    if not choice.program:
        return _without_a_program(judge, problem, submission, files, choice.trouble)
    program = choice.program
    document = _run(judge, suite, program, watch)
    mark = checked_mark(
        judge.config, suite, blank_mark(AssignedProblem(suite.problem), suite), choice, document
    )
    # The judge's own notes can name hidden tests and references, so they go to the teacher.
    notes = [choice.note, *(note for note in document.notes if note not in program.notes)]
    samples = [test.name for test in suite.tests if test.sample]
    document = without_unshown(replace(document, notes=program.notes), samples)
    result = new_result(document, problem.version, mark.reason, mark.students_reason)
    result.notes, result.samples = [printable(note) for note in notes if note], samples
    result.is_searched = document.verdict in (Verdict.AC, Verdict.CE, Verdict.JE)
    if document.doubt:
        result.possible_score = _possible_score(suite, document)
    if document.verdict is Verdict.CE and choice.note:
        # That no other program scored more tells of the hidden tests. A mere tester passes none of them.
        cases = (case for each in _each_program_judged(judge, suite, files) for case in each.cases)
        result.is_free = not any(case.verdict is Verdict.AC for case in cases)
    return result


def _each_program_judged(judge: Judge, suite: Suite, files: list[SourceFile]) -> list[SubmissionResult]:
    """Returns a result for each program that the files could be. Raises if the judge fails on one."""
    exercise = suite.problem.exercise
    try:
        options = possible_programs("", files, judge.config, exercise=exercise)
    except SubmissionError:
        return []
    programs = [each.program for each in options if exercise.accepts(each.program.language)]
    return [_run(judge, suite, program, Watch()) for program in programs]


def _possible_score(suite: Suite, document: SubmissionResult) -> float | None:
    """Returns its score, or for a doubt what the tests' verdicts come to. A score rule only lowers that."""
    return score(suite.problem, suite.tests, document.cases)[0] if document.doubt else document.score


def _without_a_program(
    judge: Judge, problem: ServedProblem, submission: Submission, files: list[SourceFile], trouble: str
) -> Result:
    """Returns the result for files of which no one program counts. Raises if the judge is why.

    The trouble tells how the programs compare on the hidden tests, so it costs an attempt if any of them ran.
    """
    suite = problem.suite
    documents = _each_program_judged(judge, suite, files)
    result = unjudged(problem, submission, trouble, trouble)
    result.is_free = all(document.verdict is Verdict.CE for document in documents)
    best = max((_possible_score(suite, document) or 0 for document in documents), default=0)
    # Otherwise the answer may be in a file that could not be read, and be worth anything.
    if best and len(documents) > 1:
        result.possible_score, result.max_score = best, documents[0].max_score
    return result


def program_of(judge: Judge, problem: ServedProblem, submission: Submission) -> Program | None:
    """Returns the program that counts among an attempt's files."""
    return _choice(judge, problem.suite, submission, files_of(submission)).program


def _choice(judge: Judge, suite: Suite, submission: Submission, files: list[SourceFile]) -> ProgramChoice:
    alone = Assignment(suite.problem.title, (AssignedProblem(suite.problem),))
    (choice,) = choices_for(judge, alone, [suite], HandIn(Student("", "")), 1, files)
    if not choice.program:
        return choice
    program = in_language(choice.program, submission.language, judge.config)
    return replace(choice, program=replace(program, path=start_file(program)))


def _run(judge: Judge, suite: Suite, program: Program, watch: Watch) -> SubmissionResult:
    running = submissions.Submission(judge, suite, program)
    watch.handle, watch.verdicts = running.handle, [None] * len(suite.tests)
    for event in running.handle.events():
        if isinstance(event, CaseJudged):
            watch.verdicts[event.index] = event.outcome.judgement.verdict
    document = running.result()
    if document.score is None and not document.doubt:
        details = (case.private_message for case in document.cases if case.verdict is Verdict.JE)
        raise JudgeFaultError(document.message, hint=next(details, ""))
    return document


def _practised(
    judge: Judge, problem: ServedProblem, submission: Submission, files: list[SourceFile], watch: Watch
) -> Result:
    suite = problem.suite
    try:
        program = assemble("", files, judge.config, exercise=suite.problem.exercise)
        program = in_language(program, submission.language, judge.config)
        if submission.purpose == Purpose.SAMPLES:
            samples = practice.practice_suite(suite, practice.public_tests(suite))
            document = with_fault_lines(judge, samples, program, _run(judge, samples, program, watch), True)
        else:
            document = practice.run_own_input(judge, suite, program, bytes(submission.own_input))
    except SubmissionError as error:
        return unjudged(problem, submission, error.message, error.message)
    result = new_result(
        replace(document, notes=program.notes), problem.version, students_reason=document.doubt
    )
    result.samples = [case.name for case in document.cases]
    return result


def unjudged(
    problem: ServedProblem, submission: Submission, reason: str, students_reason: str = ""
) -> Result:
    """Returns a result without a score. Unless the student can be told why, it is the judge's fault."""
    document = SubmissionResult(
        problem.name, "", submission.language, Verdict.JE, None, None, message=reason, doubt=students_reason
    )
    result = new_result(document, problem.version, reason, students_reason)
    result.is_judges_fault, result.is_free = not students_reason, True
    return result


def searched(judge: Judge, problem: ServedProblem, submission: Submission, result: Result) -> Result:
    """Returns the result with a small failing input: one that may be shown at once, if one is found."""
    suite, document = problem.suite, document_of(result)
    program = result.version == problem.version and program_of(judge, problem, submission)
    if not program:
        return result
    document = replace(with_counterexample(judge, suite, program, document), notes=document.notes)

    def showable(found: Evidence, kind: FailureKind | None) -> Evidence:
        if found.origin is not Origin.SHRUNK:  # students do not see a shrunk test while they can submit
            return found
        other = _found_without_the_tests(judge, suite, program, found.verdict, kind)
        return with_finding(judge, suite, program, other, document.findings) if other else found

    first, others = document.counterexample, document.other_counterexamples
    document = replace(
        document,
        # With several kinds of failure, each keeps to its own.
        counterexample=first and showable(first, first.kind if others else None),
        other_counterexamples=tuple(showable(each, each.kind) for each in others),
    )
    result.document = packed(without_unshown(document, result.samples))
    return result


def _found_without_the_tests(
    judge: Judge, suite: Suite, program: Program, verdict: Verdict, kind: FailureKind | None
) -> Evidence | None:
    secrets = teachers_small_tests(suite, SMALL_BYTES)
    failed = FailedProgram(suite.problem, program, verdict, secrets, submissions.evidence_bytes(1), kind)
    generated = next(test for test in suite.tests if test.from_spec)
    try:
        return cached(search_small_inputs, judge, failed, generated)
    except JudgeError:
        return None
