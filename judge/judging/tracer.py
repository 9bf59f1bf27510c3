"""Answering small inputs with a copy of the reference that also reports its branches."""

from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import Case, Job
from judge.generate.answers import MAX_TRACED_BYTES, Answer
from judge.judging.judge import Judge
from judge.judging.own_programs import reference_job
from judge.languages.generic.probes import read_reports
from judge.languages.homes import probes_of
from judge.languages.language import language_named
from judge.languages.traced_copies import FULL_RUN_US, traced_copies
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.verdict import Verdict

_TRIAL_INPUTS = 3


def _start_us(judge: Judge, program: Program) -> int:
    return round(1000 * language_named(program.language, judge.config).start_ms)


class Tracer:
    def __init__(self, judge: Judge, problem: Problem) -> None:
        self._judge, self._problem = judge, problem
        self._program = judge.load(problem.references[0])
        self._job = replace(reference_job(judge, problem, problem.references[0]), rules=None, fail_fast=False)
        self._start_us = _start_us(judge, self._program)
        self._validators_us = sum(_start_us(judge, judge.load(one.program)) for one in problem.validators)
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
            code = self._judge.job(self._problem, program).with_sanitizers(False).code
            job = replace(self._job, code=code)
            traced = self._run(job, inputs)
            self._is_slow = traced == {}
            plain = self._run(self._job, list(traced)) if traced else None
            if traced and plain and all(traced[data].text == one.text for data, one in plain.items()):
                self._copy = job
                return

    def _run(self, job: Job, inputs: Sequence[bytes]) -> dict[bytes, Answer] | None:
        """None if the program cannot be built."""
        store, probes = self._judge.store, probes_of(self._program.language)
        assert probes
        cases = tuple(Case(store.put(data)) for data in inputs)
        label = f"Tracing the reference of {self._problem.name}"
        (task,) = self._judge.run([replace(job, cases=cases)], label, len(cases))
        if task.fault or not task.compiled:
            return None
        answers = {}
        for data, outcome in zip(inputs, task.outcomes, strict=True):
            if outcome.judgement.verdict is Verdict.AC:
                branches, steps = read_reports(store.get(outcome.stderr))
                cost_us = self._validators_us + self._start_us + FULL_RUN_US * steps // probes.MOST_STEPS
                answers[data] = Answer(store.get(outcome.output), branches, cost_us, steps)
        return answers
