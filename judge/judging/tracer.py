"""Answering small inputs with a copy of the reference that also reports its branches."""

from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import Case, Job
from judge.generate.answers import MAX_TRACED_BYTES, Answer
from judge.generate.coverage.copies import FULL_RUN_US, PROBERS, traced_copies
from judge.generate.coverage.probes import read_reports
from judge.judging.judge import Judge
from judge.judging.own_programs import reference_job
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.verdict import Verdict

_TRIAL_INPUTS = 3
# What a short run takes, with the judge's own work. A language that is not here has a runtime to start.
_START_US = {"c": 3000, "cpp": 3000, "rust": 6000, "python": 12_000}
_OTHER_START_US = 40_000


def _start_us(program: Program) -> int:
    return _START_US.get(program.language, _OTHER_START_US)


class Tracer:
    def __init__(self, judge: Judge, problem: Problem) -> None:
        self._judge, self._problem = judge, problem
        self._program = judge.load(problem.references[0])
        self._job = replace(reference_job(judge, problem, problem.references[0]), rules=None, fail_fast=False)
        self._start_us = _start_us(self._program)
        self._validators_us = sum(_start_us(judge.load(one.program)) for one in problem.validators)
        self._copy: Job | None = None
        self._has_chosen = False
        self._is_slow = False  # even on the smallest inputs, a copy gave up

    def answers(self, inputs: Sequence[bytes]) -> dict[bytes, Answer]:
        """For those inputs that a copy gets through. The reference itself must answer the others."""
        small = [data for data in inputs if len(data) <= MAX_TRACED_BYTES]
        if small and not self._has_chosen:
            self._choose_copy(sorted(small, key=len)[:_TRIAL_INPUTS])
        if not (small and self._copy):
            return {}
        return self._run(self._copy, small) or {}

    def untraced(self, text: bytes) -> Answer:
        """Where there is a copy, this input was too much for it, so the run was a long one."""
        is_long = self._copy is not None or self._is_slow
        return Answer(text, cost_us=self._validators_us + 2 * (FULL_RUN_US if is_long else self._start_us))

    def _choose_copy(self, inputs: Sequence[bytes]) -> None:
        """The first that builds, and that answers as the reference does."""
        self._has_chosen = True
        for program in traced_copies(self._program):
            code = replace(self._judge.job(self._problem, program).code, sanitize=False)
            job = replace(self._job, code=code)
            traced = self._run(job, inputs)
            self._is_slow = traced == {}
            plain = self._run(self._job, list(traced)) if traced else None
            if traced and plain and all(traced[data].text == one.text for data, one in plain.items()):
                self._copy = job
                return

    def _run(self, job: Job, inputs: Sequence[bytes]) -> dict[bytes, Answer] | None:
        """None if the program cannot be built."""
        store, most_steps = self._judge.store, PROBERS[self._program.language].most_steps
        cases = tuple(Case(store.put(data)) for data in inputs)
        label = f"Tracing the reference of {self._problem.name}"
        (task,) = self._judge.run([replace(job, cases=cases)], label, len(cases))
        if task.fault or not task.compiled:
            return None
        answers = {}
        for data, outcome in zip(inputs, task.outcomes, strict=True):
            if outcome.judgement.verdict is Verdict.AC:
                branches, steps = read_reports(store.get(outcome.stderr))
                cost_us = self._validators_us + self._start_us + FULL_RUN_US * steps // most_steps
                answers[data] = Answer(store.get(outcome.output), branches, cost_us, steps)
        return answers
