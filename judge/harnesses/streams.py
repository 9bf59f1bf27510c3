"""A whole program, which reads a test's input and prints its answer. The other ways differ from this one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

from judge.checkers.compare import compare
from judge.checkers.extract import extracted
from judge.languages.drivers import Joined, with_files, without_provided
from judge.languages.homes import conventions_of, launcher_of
from judge.languages.language import Language
from judge.model.checker import Comparison, Judgement, NamedJudgement
from judge.model.errors import Location, ProblemError, UsageError
from judge.model.exercise import NO_EXERCISE, Exercise
from judge.model.problem import Problem, Settings
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict

if TYPE_CHECKING:
    from judge.fields.block import Spec


@dataclass(frozen=True, slots=True)
class Run:
    """What a program did on one test."""

    input: bytes
    answer: bytes
    output: bytes
    stderr: bytes = b""
    failure: Judgement | None = None  # it crashed, or broke a limit
    has_end_mark: bool = True  # False if it lacks one that its driver writes


# What decides whether an output is right: a built-in comparison, or the problem's own programs.
Check = Comparison | Callable[[bytes, bytes], Judgement]  # it takes the output, and the answer


@dataclass(frozen=True, slots=True)
class Invocation:
    """What a program gets for one test."""

    stdin: bytes
    arguments: tuple[str, ...] = ()
    files: tuple[SourceFile, ...] = ()  # beside those that the test stores


@dataclass(frozen=True, slots=True)
class Harness:
    """A harness is plain data, so that a job can carry it to any worker."""

    spec: Spec | None = None
    uses_files: bool = False  # the judge puts files in the working folder, or takes some from it

    shows_its_invocation: ClassVar[bool] = True  # False: what a program is given means nothing to a reader

    @property
    def writes(self) -> tuple[str, ...]:
        """Returns the patterns of the files that count as output."""
        return ()

    @property
    def has_sections(self) -> bool:
        """Says whether an answer holds more than what is printed, which a stored one may leave out."""
        return False

    def for_language(self, language: Language, reference: str) -> Harness:
        """Returns the harness for one program. `reference` is the id of the language of the answers."""
        return self

    def assemble(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        """Adds the teacher's files, and the libraries."""
        joined = self.join(without_provided(program, exercise), language, exercise)
        changed = {file.name for file in joined.program.files}
        rest = (file for file in exercise.provided if file.name not in changed)
        joined = replace(joined, program=with_files(joined.program, *rest))
        return conventions_of(language).linked(joined, program, exercise)

    def join(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        """Adds whatever starts the student's own files."""
        launch = launcher_of(language) if exercise.ignore_prompts else None
        return launch(program, exercise) if launch else Joined(program)

    def invocation(self, data: bytes, settings: Settings) -> Invocation:
        return Invocation(data, settings.program_args)

    def decode(self, run: Run, exit_code: int | None, written: Sequence[SourceFile]) -> Run:
        """Returns the run with all that counts in its output, in the form that an answer has."""
        return run

    def describe(self, data: bytes, program: Program | None = None, exercise: Exercise = NO_EXERCISE) -> str:
        """Returns the start of a test's input as that program's author would write it, if it is code."""
        return ""

    def is_free_form(self, data: bytes, settings: Settings) -> bool:
        """Says whether a stored test is written in a way that the spec does not describe."""
        return False

    def as_fields(self, data: bytes, settings: Settings) -> bytes | None:
        """Returns a test in the form that the spec describes, or None if it lies outside the spec."""
        return None if self.is_free_form(data, settings) else data

    def as_stored(self, data: bytes) -> bytes:
        """Returns an input in the form that a teacher writes in tests/."""
        return data

    def completed(self, answer: bytes, references: bytes) -> bytes:
        """Returns a stored answer, with whatever it leaves to the reference's output."""
        return answer

    def printed(self, answer: bytes) -> bytes:
        """Returns the part of an answer that `output` describes."""
        return answer

    def within_the_exercise(self, data: bytes, answer: bytes) -> bytes | None:
        """Returns the input without what the reference refused to answer, or None if nothing is left."""
        return data

    def failure(self, run: Run) -> Judgement | None:
        """Returns why the run failed, whatever its output is."""
        return run.failure

    def read(self, run: Run, check: Check) -> Sequence[NamedJudgement]:
        """Returns the results of a run. The test's verdict is that of the first one that failed."""
        return [NamedJudgement("", self.failure(run) or self._checked(run, check))]

    def check_test(
        self, problem: Problem, data: bytes, path: str, answer: bytes | None, answer_path: str
    ) -> None:
        """Raises ProblemError if a test that the teacher wrote cannot be run in this way."""

    def check_answers(self, problem: Problem, answers: Iterable[bytes]) -> None:
        """Raises ProblemError if no answer holds anything to compare, since any program would then pass."""
        comparison = problem.checker.comparison
        if comparison.extract and not any(any(extracted(comparison, answer)) for answer in answers):
            hint = "The pattern must find what counts in the answers too, not only in a program's output."
            where = Location(str(problem.root / "problem.yaml"))
            raise ProblemError(f'"extract" matches nothing in any answer: {comparison.extract}', where, hint)

    def _checked(self, run: Run, check: Check) -> Judgement:
        return self._compared(check, run) if isinstance(check, Comparison) else check(run.output, run.answer)

    def _compared(self, comparison: Comparison, run: Run) -> Judgement:
        judgement = compare(comparison, run.output, run.answer)
        if judgement.verdict is not Verdict.WA or not (self.spec and self.spec.output):
            return judgement
        # Reading the answer is slow, so it waits until only the rule for integers is in the way.
        if compare(replace(comparison, exact_integers=False), run.output, run.answer).verdict is Verdict.WA:
            return judgement
        again = compare(comparison, run.output, _with_floats_marked(self.spec, run))
        return judgement if again.verdict is Verdict.WA else again


def _with_floats_marked(spec: Spec, run: Run) -> bytes:
    """Returns the answer with `.0` after each integer that stands where `output` declares a float."""
    from judge.fields.text import parse_input, parse_output, render

    assert spec.output
    try:
        values = parse_output(
            spec, parse_input(spec, run.input) if spec.output_reads_input else {}, run.answer
        )
    except UsageError:  # a search may try an input before it knows that it is valid
        return run.answer
    declared = iter(render(spec.output, values).split())

    def marked(token: re.Match[bytes]) -> bytes:
        is_float = b"." in next(declared, b"")
        return token[0] + b".0" if is_float and token[0].lstrip(b"+-").isdigit() else token[0]

    return re.sub(rb"\S+", marked, run.answer)
