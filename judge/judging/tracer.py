"""Answering small inputs with a copy of the reference that also reports its branches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.engine.jobs import Case, Job
from judge.engine.session import Session
from judge.generate.answers import MAX_TRACED_BYTES, Answer
from judge.judging.judge import Judge
from judge.judging.own_programs import reference_job
from judge.languages.generic.probes import read_reports
from judge.languages.homes import probes_of
from judge.languages.language import language_named
from judge.languages.traced_copies import FULL_RUN_US, runs_alike_everywhere, traced_copies
from judge.model.problem import Problem, Settings
from judge.model.program import Program
from judge.model.verdict import Verdict

_TRIAL_INPUTS = 3
_SHORT_BATCH_US = 200_000  # up to here, opening sandboxes and caching would cost more than the runs

_Printed = tuple[bytes, bytes] | None  # the output and the standard error of a run that ended well


def _start_us(judge: Judge, program: Program) -> int:
    return round(1000 * language_named(program.language, judge.config).start_ms)


def job_of_copy(judge: Judge, problem: Problem, job: Job, copy: Program) -> Job:
    """Returns the job with a changed copy of its program."""
    return replace(job, code=judge.job(problem, copy).with_sanitizers(False).code)


class Tracer:
    def __init__(self, judge: Judge, problem: Problem) -> None:
        self._judge, self._problem = judge, problem
        self._program = judge.load(problem.references[0])
        self._job = replace(reference_job(judge, problem, problem.references[0]), rules=None, fail_fast=False)
        copies = traced_copies(self._program) if runs_alike_everywhere(self._program) else ()
        self._copies = [job_of_copy(judge, problem, self._job, copy) for copy in copies]
        self._start_us = self._usual_us = _start_us(judge, self._program)
        self._validators_us = sum(_start_us(judge, judge.load(one.program)) for one in problem.validators)
        self._copy: Job | None = None
        self._session: Session | None = None
        self._has_chosen = False
        self._is_slow = False  # even on the smallest inputs, a copy gave up

    def start_builds(self) -> None:
        for job in (*self._copies[:1], self._job):
            self._judge.submit(job)

    def close(self) -> None:
        if self._session:
            self._session.__exit__()
            self._session = None

    def answers(self, inputs: Sequence[bytes]) -> dict[bytes, Answer]:
        """For those inputs that a copy gets through. The reference itself must answer the others."""
        small = [data for data in inputs if len(data) <= MAX_TRACED_BYTES]
        if small and not self._has_chosen:
            self._choose_copy(sorted(small, key=len)[:_TRIAL_INPUTS])
        if not (small and self._copy):
            return {}
        if len(small) * self._usual_us <= _SHORT_BATCH_US and not self._judge.options.cluster:
            answers = self._answered(small, list(self._run_in_session(self._copy, small)))
        else:
            answers = self._run(self._copy, small) or {}
        self._usual_us = sum((answers.get(data) or self.untraced(b"")).cost_us for data in small) // len(
            small
        )
        return answers

    def untraced(self, text: bytes) -> Answer:
        """Where there is a copy, this input was too much for it, so the run was a long one."""
        is_long = self._copy is not None or self._is_slow
        return Answer(text, cost_us=self._validators_us + 2 * (FULL_RUN_US if is_long else self._start_us))

    def _choose_copy(self, inputs: Sequence[bytes]) -> None:
        """The first that builds, and that answers as the reference does."""
        self._has_chosen = True
        for job in self._copies:
            traced = self._run(job, inputs)
            self._is_slow = traced == {}
            plain = self._run(self._job, list(traced)) if traced else None
            if traced and plain and all(traced[data].text == one.text for data, one in plain.items()):
                self._copy = job
                return

    def _run(self, job: Job, inputs: Sequence[bytes]) -> dict[bytes, Answer] | None:
        """None if the program cannot be built."""
        store = self._judge.store
        cases = tuple(Case(store.put(data)) for data in inputs)
        label = f"Tracing the reference of {self._problem.name}"
        (task,) = self._judge.run([replace(job, cases=cases)], label, len(cases))
        if task.fault or not task.compiled:
            return None
        printed = [
            (store.get(one.output), store.get(one.stderr)) if one.judgement.verdict is Verdict.AC else None
            for one in task.outcomes
        ]
        return self._answered(inputs, printed)

    def _run_in_session(self, job: Job, inputs: Sequence[bytes]) -> Iterator[_Printed]:
        self._session = self._session or self._judge.session()
        try:
            for data in inputs:
                run = self._session.runner("copy", lambda: job).run(data, b"", Settings())
                yield (
                    (run.outcome.stdout, run.outcome.stderr) if run.judgement.verdict is Verdict.AC else None
                )
        finally:
            self._session.give_up_slot()

    def _answered(self, inputs: Sequence[bytes], printed: Sequence[_Printed]) -> dict[bytes, Answer]:
        probes = probes_of(self._program.language)
        assert probes
        answers = {}
        for data, texts in zip(inputs, printed, strict=True):
            if texts:
                trace = read_reports(texts[1])
                work_us = FULL_RUN_US * trace.steps // probes.MOST_STEPS
                answers[data] = Answer(texts[0], trace, self._validators_us + self._start_us + work_us)
        return answers
