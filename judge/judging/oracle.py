"""Whether an input is valid, by the spec, the validators and the promises of `output`; and its answer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from judge.checkers.protocols import accepts_input
from judge.engine.jobs import Case, Job
from judge.expressions.terms import Values
from judge.fields.block import violation
from judge.fields.text import BrokenPromiseError, UnreadableOutputError, parse_input, parse_output, tidy
from judge.generate.answers import Answer
from judge.harnesses import harness_of
from judge.judging.judge import Judge
from judge.judging.own_programs import (
    excerpt,
    interactor_makes_answers,
    makes_answers,
    outcomes_of,
    reference_failed,
    reference_job,
    tool_job,
)
from judge.languages.toolchain import MissingToolchainError
from judge.model.checker import Judgement, OutsideProgram, Protocol
from judge.model.errors import JudgeFaultError, Location, ProblemError
from judge.model.problem import Problem, Settings
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

if TYPE_CHECKING:
    from judge.judging.tracer import Tracer


@dataclass(slots=True)
class Input:
    """One input, and what is known of it. The oracle fills in the rest."""

    data: bytes
    name: str = ""
    path: str = ""  # for errors. Only an input that is built from the spec has none, and needs no tidying
    answer: bytes | None = None
    answer_path: str = ""
    groups: tuple[str, ...] = ()
    settings: Settings = field(default_factory=Settings)
    validator_args: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    objection: str = ""  # why it is invalid
    values: Values | None = None


@dataclass(frozen=True, slots=True)
class ToolRun:
    """What a validator or a reference did."""

    judgement: Judgement
    exit_code: int | None
    stdout: bytes
    stderr: bytes


class Oracle:
    """Runs whole batches in parallel, and caches the runs. `Probe` is the one for an input at a time."""

    def __init__(self, judge: Judge, problem: Problem) -> None:
        self.judge = judge
        self.problem = problem
        self.harness = harness_of(problem)
        self.notes: list[str] = []  # what went unchecked

    def answers(self, inputs: Sequence[bytes]) -> list[Answer | None]:
        """For choosing tests: small inputs are traced. None for an invalid input. All must fit the spec."""
        batch = [Input(data) for data in inputs]
        self.check(batch, answer=False)
        valid = [one for one in batch if not one.objection]
        traced = self._tracer.answers([one.data for one in valid]) if self._tracer else {}
        for one in valid:
            one.answer = traced[one.data].text if one.data in traced else None
        self._answer_and_check(valid)
        plain = self._tracer.untraced if self._tracer else Answer

        def answer_of(data: bytes, one: Input) -> Answer:
            text = one.answer or b""
            return traced[data]._replace(text=text) if data in traced else plain(text)

        return [
            None if one.objection else answer_of(data, one) for data, one in zip(inputs, batch, strict=True)
        ]

    def start_builds(self) -> None:
        if self._tracer:
            self._tracer.start_builds()

    @contextmanager
    def choosing_tests(self) -> Iterator[None]:
        """Starts the builds that `answers` will need, and closes its sandbox afterwards."""
        self.start_builds()
        try:
            yield
        finally:
            if self._tracer:
                self._tracer.close()

    @cached_property
    def _tracer(self) -> "Tracer | None":
        from judge.judging.tracer import Tracer  # its parsers take long to load

        has_answers = self.problem.references and makes_answers(self.problem)
        return Tracer(self.judge, self.problem) if has_answers else None

    def check(self, inputs: Sequence[Input], answer: bool = True) -> None:
        """Raises InvalidInputError for a breach of the spec. Any other fault becomes an `objection`."""
        spec = self.problem.spec
        for one in inputs:
            if spec and one.path and not self.harness.is_free_form(one.data, one.settings):
                one.data = tidy(spec, one.data, one.path)
        for validator in self.problem.validators:
            described = (
                one for one in inputs if not self.harness.is_free_form(one.data, one.settings) or not spec
            )
            self._validate(validator, [one for one in described if not one.objection])
        if answer:
            self._answer_and_check([one for one in inputs if not one.objection])

    def _answer_and_check(self, inputs: Sequence[Input]) -> None:
        stored = [one for one in inputs if one.answer_path and self.harness.has_sections]
        self._answer([one for one in inputs if one.answer is None])
        self._complete(stored if self.problem.references else [])
        self._keep_within_the_exercise(inputs)
        for one in inputs:
            one.objection = one.objection or self._broken_promise(one)

    def _complete(self, stored: Sequence[Input]) -> None:
        """A stored answer may be only what is printed. The exit status and the files are the reference's."""
        again = [replace(one, answer=None) for one in stored]
        self._answer(again)
        for one, answered in zip(stored, again, strict=True):
            one.answer = self.harness.completed(one.answer or b"", answered.answer or b"")

    def _keep_within_the_exercise(self, inputs: Sequence[Input]) -> None:
        """Leaves out each call on which the reference fails an `assert`, and answers what is left anew."""
        while inputs:
            changed = []
            for one in inputs:
                kept = self.harness.within_the_exercise(one.data, one.answer or b"")
                if kept is None:
                    one.objection = "the reference fails an `assert` on it, so it is outside the exercise"
                elif kept is not one.data:
                    one.data, one.values = kept, None
                    changed.append(one)
            self._answer(changed)
            inputs = changed

    def groups(self, one: Input) -> tuple[str, ...]:
        """Those that it was put in, and those whose bounds it fits."""
        specs = {group.name: group.spec for group in self.problem.groups if group.spec}
        fields = self.harness.as_fields(one.data, one.settings) if specs else None
        if fields is None:
            return one.groups
        values = self._values(one if fields is one.data else Input(fields))
        fitting = [name for name, spec in specs.items() if violation(spec.input, values) is None]
        return tuple(dict.fromkeys((*one.groups, *fitting)))

    def _values(self, one: Input) -> Values:
        assert self.problem.spec
        if one.values is None:
            one.values = parse_input(self.problem.spec, one.data, packs=True)
        return one.values

    def _validate(self, validator: OutsideProgram, inputs: Sequence[Input]) -> None:
        ref = validator.program
        calls = [(one, args) for one in inputs for args in self._validator_args(validator, one)]
        try:
            runs = self._run(ref, [(one.data, Settings(program_args=args)) for one, args in calls])
            for (one, args), run in zip(calls, runs, strict=True):
                if not (one.objection or accepts_input(validator.protocol, run.exit_code)):
                    said = excerpt((run.stderr or run.stdout).strip()[-1000:])
                    reason = said or run.judgement.message or "exited with code 0"
                    one.objection = f"{' '.join((ref.path.name, *args))} rejects it: {reason}"
        except MissingToolchainError as error:
            if any(
                not one.path for one in inputs
            ):  # a made-up input that is not valid would fail right programs
                raise
            self.notes.append(f"The validator {ref.path.name} was not run: {error.message.splitlines()[0]}.")

    def _validator_args(self, validator: OutsideProgram, one: Input) -> list[tuple[str, ...]]:
        """A testlib validator runs once for each group that the input is in."""
        ref, own = validator.program, one.validator_args
        args = ref.args + own.get(ref.path.stem, own.get("", ()))
        if validator.protocol is not Protocol.TESTLIB or "--group" in args:
            return [args]
        return [(*args, "--group", group) for group in self.groups(one)] or [args]

    def _answer(self, inputs: Sequence[Input]) -> None:
        if not (makes_answers(self.problem) or interactor_makes_answers(self.problem)):
            for one in inputs:
                one.answer = b""
        elif inputs and not self.problem.references:
            message = f"{inputs[0].name or 'a new input'} has no answer"
            hint = "Add its answer file, or a reference in reference/."
            raise ProblemError(message, Location(str(self.problem.root)), hint)
        elif inputs:
            self._answer_with(self._reference(), inputs)

    def _answer_with(self, ref: ProgramRef, inputs: Sequence[Input]) -> None:
        runs = self._run(ref, [(one.data, one.settings) for one in inputs])
        for one, run in zip(inputs, runs, strict=True):
            if run.judgement.verdict is not Verdict.AC:
                raise reference_failed(self.problem, ref, run.judgement, run.stderr, one.data, one.name)
            one.answer = run.stdout

    def _broken_promise(self, one: Input) -> str:
        """How the answer falls outside `output`. An answer that cannot be read is a broken problem."""
        spec = self.problem.spec
        if not (spec and spec.output and makes_answers(self.problem)):
            return ""
        if self.harness.is_free_form(one.data, one.settings):
            return ""
        assert one.answer is not None
        try:
            # Reading a large input costs more than the reference did.
            parse_output(
                spec,
                self._values(one) if spec.output_reads_input else {},
                self.harness.printed(one.answer),
                packs=True,
            )
        except BrokenPromiseError as error:
            return error.message
        except UnreadableOutputError as error:
            hint = f"{error.hint}\nThe input:\n{excerpt(one.data)}\nThe answer:\n{excerpt(one.answer)}"
            where = Location(one.answer_path or str(self._reference().path))
            raise ProblemError(f"the answer cannot be read: {error.message}", where, hint) from None
        return ""

    def _reference(self) -> ProgramRef:
        return self.problem.references[0]

    def _own_job(self, ref: ProgramRef) -> Job:
        if ref not in self.problem.references:
            return tool_job(self.judge, ref)
        job = reference_job(self.judge, self.problem, ref)
        if job.rules and job.rules.interactor:
            return replace(job, rules=replace(job.rules, checkers=()), keeps_outputs=True)
        return replace(job, rules=None)

    def _run(self, ref: ProgramRef, inputs: Sequence[tuple[bytes, Settings]]) -> Iterator[ToolRun]:
        if not inputs:
            return
        for run in self._execute(ref, inputs):
            if run.judgement.verdict is Verdict.JE:  # a validator that was killed has rejected nothing
                raise JudgeFaultError(run.judgement.message, Location(str(ref.path)))
            yield run

    def _execute(self, ref: ProgramRef, inputs: Sequence[tuple[bytes, Settings]]) -> Iterator[ToolRun]:
        store = self.judge.store
        cases = tuple(Case(store.put(data), settings=settings) for data, settings in inputs)
        label = f"Running {ref.path.name} of {self.problem.name}"
        (task,) = self.judge.run([replace(self._own_job(ref), cases=cases)], label, len(cases))
        for outcome in outcomes_of(task, ref):
            stdout, stderr = store.get(outcome.output), store.get(outcome.stderr)
            yield ToolRun(outcome.judgement, outcome.exit_code, stdout, stderr)
