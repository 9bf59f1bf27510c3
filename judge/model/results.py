"""The results document. Every report renders from it; its field names are the JSON keys.

Text is always valid Unicode (stray bytes appear as `\\xff`) but may hold control characters.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from judge.model.cases import CaseResult, Evidence, Finding, FindingKind, HiddenCase
from judge.model.diagnosis import LINE_MISTAKES, Mistake
from judge.model.growth import Growth
from judge.model.limits import Isolation, Limits
from judge.model.problem import InputKind
from judge.model.verdict import Verdict

SCHEMA = 1
_MAX_SHOWN = 3  # of the hints, and of the errors, that head a report


@dataclass(frozen=True, slots=True)
class GroupResult:
    name: str
    verdict: Verdict
    score: float
    max_score: float | None
    unmet_needs: tuple[str, ...] = ()  # the groups that it needs and that did not pass, so it has no points

    @property
    def is_kind_of_test(self) -> bool:
        """Says whether its name is one such as "Corner cases", which reads well by itself."""
        return any(self.name == kind.capitalize() for kind in InputKind)

    @property
    def title(self) -> str:
        return self.name if self.is_kind_of_test else f"Group {self.name}"


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Machine:
    """Where, and with what, cases ran."""

    worker: str
    toolchain: str
    isolation: Isolation


class JudgedProgram:
    """What reports ask of a result, whether it is the teacher's or the part that a student gets."""

    __slots__ = ()
    if TYPE_CHECKING:
        cases: Sequence[CaseResult | HiddenCase]
        counterexample: Evidence | None
        other_counterexamples: tuple[Evidence, ...]
        verdict: Verdict
        hint: str
        findings: tuple[Finding, ...]
        sources: tuple[Source, ...]
        skips_count_as_failed: bool

    @property
    def shown_evidence(self) -> Evidence | None:
        """Returns the counterexample, or else the first failing test that kept its evidence."""
        return self.counterexample or next((case.evidence for case in self.cases if case.evidence), None)

    @property
    def located_failures(self) -> tuple[Evidence, ...]:
        """Returns a failing input for each line that is found at fault. The counterexamples come first."""
        by_line: dict[tuple[str, int], Evidence] = {}
        for each in (
            self.counterexample,
            *self.other_counterexamples,
            *(case.evidence for case in self.cases),
        ):
            if each and each.finding:
                by_line.setdefault((each.finding.file, each.finding.line), each)
        return tuple(by_line.values())

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        """The faults on the inputs that are shown come first."""
        return (*(each.finding for each in self.located_failures if each.finding), *self.findings)

    @property
    def heading_findings(self) -> list[tuple[Finding, str]]:
        """Returns the findings that head a report, each with its test's name unless the counterexample is it.

        Those of the other counterexamples stand beside their inputs. For a crash at no known line, there are
        the warnings that come with advice, since one of them is often the cause.
        """
        if self.verdict is Verdict.CE:
            errors = [each for each in self.findings if each.kind is FindingKind.ERROR]
            found = [(each, "") for each in errors if each is errors[0] or each.advice]
        elif self.verdict is Verdict.RTE and not self.located_failures:
            found = [(each, "") for each in self.findings if each.advice]
        else:
            found = [
                (each.finding, "" if each is self.counterexample else each.test)
                for each in self.located_failures
                if each.finding and each not in self.other_counterexamples
            ]
        return found[:_MAX_SHOWN]

    @property
    def hints(self) -> tuple[str, ...]:
        """Returns the distinct hints, without those that the advice on a line says more exactly."""
        advised = [each for each in self.located_failures if each.finding and each.finding.advice]
        told = {each.general_hint for each in advised} & LINE_MISTAKES
        if any(case.hint == Mistake.EXIT_CODE for case in self.cases):
            told |= {Mistake.BARE_EXIT}
        own = dict.fromkeys(case.hint for case in self.cases if case.hint and case.hint not in told)
        return tuple(dict.fromkeys(filter(None, (self.hint, *list(own)[:_MAX_SHOWN]))))

    def source_line(self, finding: Finding) -> str:
        text = next((source.text for source in self.sources if source.name == finding.file), "")
        return "".join(text.split("\n")[finding.line - 1 : finding.line]).strip()

    @property
    def stopped_early(self) -> bool:
        """Some tests ran and others did not, so the score is only a lower bound."""
        return (
            not self.skips_count_as_failed and len({case.verdict is Verdict.SKIP for case in self.cases}) == 2
        )


@dataclass(frozen=True, slots=True)
class SubmissionResult(JudgedProgram):
    problem: str
    path: str
    language: str
    verdict: Verdict
    score: float | None  # None for JE: never a zero
    max_score: float | None
    cases: tuple[CaseResult, ...] = ()
    student: Student | None = None
    counterexample: Evidence | None = None
    groups: tuple[GroupResult, ...] = ()
    limits: Limits | None = None  # with the language's allowance
    message: str = ""  # why it is JE
    compiler_output: str = ""
    notes: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    machines: tuple[Machine, ...] = ()
    expected: str | None = None  # a variant's folder
    mismatch: str | None = None  # how a variant missed what its folder expects
    score_note: str = ""  # why the score is less than the passed tests add up to
    skips_count_as_failed: bool = False  # a rule of the course stopped it, so the score is final
    findings: tuple[Finding, ...] = ()  # the compiler's
    hint: str = ""  # about the whole program. It quotes no test
    doubt: str = ""  # why it is JE, where the cause lies in its source and its author can mend it
    run_arguments: tuple[str, ...] = ()  # what `judge run` takes to judge it again, from any folder
    other_counterexamples: tuple[Evidence, ...] = ()  # one for each further kind of failure
    growth: Growth | None = None  # of a program that is too slow on large inputs

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict.failed), None)

    @property
    def as_expected(self) -> bool:
        return self.mismatch is None if self.expected else self.verdict is Verdict.AC


@dataclass(frozen=True, slots=True)
class StudentView(JudgedProgram):
    """All that a student gets of their result. Its fields mean what they do in `SubmissionResult`."""

    language: str
    verdict: Verdict
    score: float | None
    max_score: float | None
    cases: tuple[CaseResult | HiddenCase, ...]
    counterexample: Evidence | None
    has_secret_counterexample: bool
    groups: tuple[GroupResult, ...]
    limits: Limits | None
    compiler_output: str
    notes: tuple[str, ...]
    sources: tuple[Source, ...]
    score_note: str
    skips_count_as_failed: bool
    findings: tuple[Finding, ...]
    hint: str
    doubt: str
    other_counterexamples: tuple[Evidence, ...] = ()
    growth: Growth | None = None


@dataclass(frozen=True, slots=True)
class Statement:
    language: str
    text: str
    format: str = "md"  # or "tex"
    images: tuple[tuple[str, str], ...] = ()  # the name in the text, and a data: URL


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    input: str
    answer: str


@dataclass(frozen=True, slots=True)
class ProblemSummary:
    name: str
    title: str
    limits: Limits
    source: str = ""
    statements: tuple[Statement, ...] = ()
    samples: tuple[Sample, ...] = ()
    tests: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    smallest_failures: tuple[Sample, ...] = ()  # from `grade`: the smallest test that each submission fails


class Status(StrEnum):
    GRADED = "graded"
    MISSING = "missing"
    ATTENTION = "attention"  # the files make no program, or the judge failed


@dataclass(frozen=True, slots=True)
class Mark:
    """One student's points on one problem."""

    problem: str
    status: Status
    points: float | None
    max_points: float | None
    verdict: Verdict | None = None
    reason: str = ""  # why it is not graded
    submission: int | None = None  # its place in `Results.submissions`
    hunted: Evidence | None = None  # an input that it fails, although it passed every test
    hunted_file: str = ""  # where that input is saved
    students_reason: str = ""  # the reason, where it is about the files that were sent, and quotes no run
    by_hand: bool = False  # it is one of the assignment's `marks`, and `problem` is its name


@dataclass(frozen=True, slots=True)
class ScoreChange:
    """A late penalty, or a score that the teacher set or changed."""

    problem: str  # "": the total
    reason: str
    before: float | None
    after: float
    by_hand: bool = False
    is_relative: bool = False  # the teacher added or took points, so it follows a regrade


@dataclass(frozen=True, slots=True)
class Comment:
    """The teacher's, for the student."""

    problem: str  # "": on the whole
    text: str


@dataclass(frozen=True, slots=True)
class StudentResult:
    """One student's row. Only a graded student has a score."""

    student: Student
    status: Status
    score: float | None
    max_score: float | None
    verdict: Verdict | None = None
    reason: str = ""  # why they are not graded
    late: bool = False
    attempt: str = ""  # which of several attempts counts
    notes: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    sent_as: str = ""  # the submission's name in the download
    matched_by: str | None = ""  # what shows that it is this student's; None: that is in doubt
    score_changes: tuple[ScoreChange, ...] = ()  # in order; `score` and `marks` are what they leave
    comments: tuple[Comment, ...] = ()
    overtaken: tuple[ScoreChange, ...] = ()  # scores set by hand that the tests have passed since
    earlier_scores: tuple[float, ...] = ()  # from the runs before, any of which may have been uploaded
    aliases: tuple[str, ...] = ()  # their other ids, logins and addresses
    received: str = ""  # when the work came, as the download or the roster writes it
    due: str = ""  # the class's due date


@dataclass(frozen=True, slots=True)
class Change:
    """A grade that differs from the run before."""

    student: Student
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Identical:
    """Programs that are the same but for names, comments and spacing."""

    problem: str
    places: tuple[int, ...]  # in `Classroom.roll`


@dataclass(frozen=True, slots=True)
class Classroom:
    title: str
    layout: str
    roll: tuple[StudentResult, ...]
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()  # for the teacher: files left out, rows not matched
    show_hidden: bool = False  # whether students' pages show hidden tests
    alerts: tuple[str, ...] = ()  # ways in which nearly the whole class fails
    identical: tuple[Identical, ...] = ()
    adjustments_file: str = ""
    not_uploaded: tuple[str, ...] = ()  # why the gradebook lacks a graded student's score


@dataclass(frozen=True, slots=True)
class Results:
    isolation: Isolation
    submissions: tuple[SubmissionResult, ...]
    problems: tuple[ProblemSummary, ...] = ()
    command: str = "run"
    created: str = ""  # ISO 8601, UTC
    judge_version: str = ""
    errors: tuple[str, ...] = ()  # problems that `check` found broken
    schema: int = SCHEMA
    classroom: Classroom | None = None  # from `grade`


@dataclass(frozen=True, slots=True)
class ProblemFeedback:
    title: str
    mark: Mark
    view: StudentView | None  # None: no program was judged


@dataclass(frozen=True, slots=True)
class Feedback:
    """What one student is handed. It is no part of the results document."""

    title: str
    row: StudentResult
    problems: tuple[ProblemFeedback, ...]
