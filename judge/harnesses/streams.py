"""A whole program, which reads a test's input and prints its answer. The other ways differ from this one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from judge.checkers.compare import compare
from judge.checkers.extract import extracted
from judge.languages.drivers import Joined, free_name, with_entry_named, with_files
from judge.languages.homes import launcher_of
from judge.languages.language import Language
from judge.model.checker import Comparison, Judgement, NamedJudgement
from judge.model.errors import Location, ProblemError, UsageError
from judge.model.exercise import Exercise
from judge.model.problem import Problem
from judge.model.program import Program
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
Check = Comparison | Callable[[bytes], Judgement]


@dataclass(frozen=True, slots=True)
class Harness:
    """A harness is plain data, so that a job can carry it to any worker."""

    spec: Spec | None = None

    def assemble(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        """Adds the teacher's files. Each replaces a student's of its name, unless that is the program."""
        given = {file.name for file in exercise.provided}
        if program.entry in given:
            program = with_entry_named(program, free_name(program.entry, given))
        files = tuple(file for file in program.files if file.name not in given)
        joined = self.join(
            replace(program, files=files, spare_names=program.spare_names - given), language, exercise
        )
        changed = {file.name for file in joined.program.files}
        rest = (file for file in exercise.provided if file.name not in changed)
        return replace(joined, program=with_files(joined.program, *rest))

    def join(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        """Adds whatever starts the student's own files."""
        launch = launcher_of(language) if exercise.ignore_prompts else None
        return launch(program, exercise) if launch else Joined(program)

    def encode(self, data: bytes) -> bytes:
        """Returns the standard input for a test."""
        return data

    def describe(self, data: bytes) -> str:
        """Returns a test's input as a student would write it, if that is not simply its text."""
        return ""

    def failure(self, run: Run) -> Judgement | None:
        """Returns why the run failed, whatever its output is."""
        return run.failure

    def read(self, run: Run, check: Check) -> Sequence[NamedJudgement]:
        """Returns the results of a run. The test's verdict is that of the first one that failed."""
        if failure := self.failure(run):
            judgement = failure
        elif isinstance(check, Comparison):
            judgement = self._compared(check, run)
        else:
            judgement = check(run.output)
        return [NamedJudgement("", judgement)]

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
