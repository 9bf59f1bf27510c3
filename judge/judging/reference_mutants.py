"""The reference's mutants, all in one build, for choosing tests by what they tell apart."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from judge.engine.jobs import Case, Job
from judge.generate.answers import Kills
from judge.judging.judge import Judge, sanitized
from judge.judging.own_programs import makes_answers, reference_job
from judge.judging.reference_checks import SANITIZER_FLAGS
from judge.judging.tracer import job_of_copy
from judge.languages.generic.switches import WANTED_FILE, read_fates
from judge.languages.homes import probes_of, switches_of
from judge.languages.mutants import mutants_of
from judge.languages.traced_copies import runs_alike_everywhere
from judge.model.problem import Problem, Settings

_MAX_MUTANTS = 64
_PROCESSES = 8
_REFERENCES_SHARE = 6  # a mutant may take so many times the steps that the reference may


class _Build(NamedTuple):
    job: Job
    numbers: list[int]  # of the mutants that it holds


class ReferenceMutants:
    """Those of the main reference's largest file.

    Counted steps end one that loops. Only one that is stuck in a library's call is ended by its CPU time.
    """

    def __init__(self, judge: Judge, problem: Problem) -> None:
        self._judge, self._problem = judge, problem
        self._program = judge.load(problem.references[0])
        switches, probes = switches_of(self._program.language), probes_of(self._program.language)
        assert switches and probes
        self._switches, self._probes = switches, probes
        self.most_steps = switches.MOST_STEPS // _REFERENCES_SHARE
        self._file = max(self._program.sources, key=lambda file: len(file.data))
        self._edits = [mutant.edit for mutant in mutants_of(self._program) if mutant.file is self._file]

    @classmethod
    def of(cls, judge: Judge, problem: Problem) -> "ReferenceMutants | None":
        if not (problem.references and makes_answers(problem)):
            return None
        program = judge.load(problem.references[0])
        return (
            cls(judge, problem) if switches_of(program.language) and runs_alike_everywhere(program) else None
        )

    def prepare(self) -> None:
        if build := self._with_switches(only_safe=False):
            self._judge.submit(build.job)

    def numbers(self) -> list[int]:
        return self._build.numbers if self._build else []

    def kills(self, inputs: Sequence[bytes], numbers: Collection[int]) -> list[Kills]:
        assert self._build
        store = self._judge.store
        wanted = bytes(number in numbers for number in range(_MAX_MUTANTS))
        settings = Settings(files=((WANTED_FILE, store.put(wanted)),))
        cases = tuple(Case(store.put(data), settings=settings) for data in inputs)
        (task,) = self._judge.run([replace(self._build.job, cases=cases)])
        found = []
        for outcome in task.outcomes:
            fates = read_fates(store.get(outcome.stderr)) if outcome.stderr else {}
            killed = frozenset(number for number, is_killed in fates.items() if is_killed)
            found.append(Kills(killed, self._switches.START_US + len(fates) * self._switches.FORK_US))
        return found

    @cached_property
    def _build(self) -> _Build | None:
        """Where some mutant does not compile, a second build holds only those that surely do."""
        for only_safe in (False, True):
            if build := self._with_switches(only_safe):
                (task,) = self._judge.run([build.job])
                if task.compiled and not task.fault:
                    return build
        return None

    def _with_switches(self, only_safe: bool) -> _Build | None:
        problem, program, file = self._problem, self._program, self._file
        _, possible = self._switches.with_switches(file.data, self._edits, only_safe)
        sample = [self._edits[number] for number in possible[:_MAX_MUTANTS]]
        source, numbers = self._switches.with_switches(file.data, sample, only_safe)
        if not numbers:
            return None
        counted = self._probes.instrument(source, 0, self._switches.MOST_STEPS, False)
        files = tuple(replace(file, data=counted, digest="") if one is file else one for one in program.files)
        job = reference_job(self._judge, problem, problem.references[0])
        job = sanitized(job_of_copy(self._judge, problem, job, replace(program, files=files)))
        flags = (*SANITIZER_FLAGS, *self._switches.FLAGS) if job.code.sanitize else ()
        job = replace(
            job,
            code=replace(job.code, flags=(*job.code.flags, *flags)),
            limits=replace(job.limits, processes=_PROCESSES),
            harness=replace(job.harness, uses_files=True),
            rules=None,
            fail_fast=False,
        )
        return _Build(job, numbers)
