"""Running wrong programs on tests until enough of the tests have rejected them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from judge.engine.jobs import CaseOutcome, Job
from judge.engine.task import Task
from judge.judging.judge import Judge
from judge.judging.suite import cases_of
from judge.languages.mutants import Mutant
from judge.model.audit import MutantStatus
from judge.model.errors import JudgeFaultError, Location
from judge.model.limits import KIB
from judge.model.problem import Problem, Test
from judge.model.program import Program
from judge.model.verdict import Verdict

# A mutant is stopped after this many times its original's time: waiting out every endless loop takes hours.
MAX_SLOWDOWN = 8
_MIN_MS = 160
_BUSY_MS = 5000
_BYTES_PER_START = 8 * KIB  # an input of this size costs about as much as starting a program


@dataclass(frozen=True, slots=True)
class Kill:
    test: Test
    verdict: Verdict


@dataclass(eq=False, slots=True)
class WrongProgram:
    """A program that should be rejected: a mutant, or one of the problem's wrong variants."""

    program: Program
    mutant: Mutant | None = None
    built: bool = True
    kills: list[Kill] = field(default_factory=list)
    searched: int = 0
    found: Kill | None = None  # by search
    sampled: bool = False  # only its time can be wrong, so it runs only on the heaviest inputs

    @staticmethod
    def of(mutant: Mutant) -> WrongProgram:
        return WrongProgram(mutant.program, mutant, sampled=mutant.edit.kind == "slow")

    @property
    def survives(self) -> bool:
        return self.built and not self.kills

    @property
    def status(self) -> MutantStatus:
        if not self.built:
            return MutantStatus.UNBUILT
        if self.kills:
            return MutantStatus.KILLED
        return MutantStatus.HOLE if self.found else MutantStatus.SURVIVED

    @property
    def description(self) -> str:
        mutant = self.mutant
        return f"{mutant.path}:{mutant.line}: {mutant.edit.change}" if mutant else self.program.path

    @property
    def stopped_early(self) -> bool:
        """Only the true time limit can judge a variant, or a mutant that is slow on purpose."""
        return self.mutant is not None and self.mutant.edit.kind != "slow"


@dataclass(slots=True)
class Tally:
    """How one program did on some tests."""

    failures: list[Kill] = field(default_factory=list)
    runs: int = 0
    cpu_ms: float = 0


def cost_of(input_bytes: int) -> float:
    """In program starts. Unlike a measured time, it is the same on every machine."""
    return 1 + input_bytes / _BYTES_PER_START


def _heaviest(tests: Sequence[Test], outcomes: Sequence[CaseOutcome]) -> list[int]:
    """The positions of the two slowest tests and the two largest."""
    slowest = sorted(range(len(tests)), key=lambda index: -outcomes[index].usage.cpu_ms)
    largest = sorted(slowest, key=lambda index: -tests[index].input_bytes)
    return sorted({*slowest[:2], *largest[:2]})


class AuditRunner:
    def __init__(self, judge: Judge, problem: Problem) -> None:
        self.judge = judge
        self.problem = problem
        self.rerun = judge.options.rerun
        self.unsound: dict[str, Kill] = {}  # by path: right programs that failed after all
        self._kills: Counter[str] = Counter()
        self._baselines: dict[tuple[Program, tuple[Test, ...]], list[CaseOutcome]] = {}

    def job(self, program: Program, tests: Sequence[Test], cpu_ms: float = 0) -> Job:
        """Stops at the first failure. By default it has the problem's time limit."""
        job = self.judge.job(self.problem, program, cases_of(tests))
        if cpu_ms:
            # Only in a dialogue does a mutant wait. Elsewhere, the wall clock would time a busy machine.
            idle_ms = job.limits.idle_ms if self.problem.checker.interactor else _BUSY_MS + 10 * cpu_ms
            limits = replace(job.limits, cpu_ms=cpu_ms, idle_ms=idle_ms)
            job = replace(job, limits=limits, rerun_borderline=False)
        return replace(job, fail_fast=True)

    def run(self, jobs: Sequence[Job], label: str = "") -> list[Task]:
        tasks = list(self.judge.run(jobs, label, sum(len(job.cases) for job in jobs), self.rerun))
        for task in tasks:
            faults = [
                outcome.judgement.message
                for outcome in task.outcomes
                if outcome.judgement.verdict is Verdict.JE
            ]
            if faults or (task.fault and not task.toolchain_missing):
                raise JudgeFaultError(task.fault or faults[0], Location(str(self.problem.root)))
        return tasks

    def baselines(
        self, programs: Sequence[Program], tests: Sequence[Test], label: str = ""
    ) -> list[list[CaseOutcome]]:
        """How right programs do on every test."""
        keys = [(program, tuple(tests)) for program in programs]
        new = [key for key in dict.fromkeys(keys) if key not in self._baselines]
        jobs = [replace(self.job(*key), fail_fast=False) for key in new]
        for key, task in zip(new, self.run(jobs, label), strict=True):
            self._baselines[key] = task.outcomes
            for test, outcome in zip(tests, task.outcomes, strict=True):
                if outcome.judgement.verdict.failed:
                    self.unsound.setdefault(key[0].path, Kill(test, outcome.judgement.verdict))
        return [self._baselines[key] for key in keys]

    def find_kills(
        self, wrong_programs: Sequence[WrongProgram], tests: Sequence[Test], wanted: int = 1
    ) -> list[Tally]:
        """Finds the first `wanted` failures of each program. Cheap tests with many kills go first."""
        originals = list(dict.fromkeys(each.mutant.original for each in wrong_programs if each.mutant))
        baselines = dict(zip(originals, self.baselines(originals, tests), strict=True))
        tallies = {wrong: Tally() for wrong in wrong_programs}
        stages = {
            wrong: self._stages(wrong, tests, baselines[wrong.mutant.original] if wrong.mutant else None)
            for wrong in wrong_programs
        }
        while waiting := [
            each for each in wrong_programs if stages[each] and len(tallies[each].failures) < wanted
        ]:
            turns = [stages[wrong].pop(0) for wrong in waiting]
            jobs = [self.job(wrong.program, *turn) for wrong, turn in zip(waiting, turns, strict=True)]
            for wrong, (batch, cpu_ms), task in zip(waiting, turns, self.run(jobs), strict=True):
                tally = tallies[wrong]
                ran = [outcome for outcome in task.outcomes if outcome.judgement.verdict is not Verdict.SKIP]
                tally.runs += len(ran)
                tally.cpu_ms += sum(outcome.usage.cpu_ms for outcome in ran)
                if not task.compiled:
                    wrong.built, stages[wrong] = False, []
                elif ran[-1].judgement.verdict.failed:
                    tally.failures.append(Kill(batch[len(ran) - 1], ran[-1].judgement.verdict))
                    if rest := batch[len(ran) :]:
                        stages[wrong].insert(0, (rest, cpu_ms))
        self._kills.update(failure.test.input for each in tallies.values() for failure in each.failures)
        return list(tallies.values())

    def _stages(
        self, wrong: WrongProgram, tests: Sequence[Test], baseline: list[CaseOutcome] | None
    ) -> list[tuple[list[Test], float]]:
        """Batches of tests with their time limits, the shortest limit first."""
        true_ms = self.job(wrong.program, ()).limits.cpu_ms
        batches: dict[float, list[Test]] = {}
        indexes = _heaviest(tests, baseline) if wrong.sampled and baseline else range(len(tests))
        for index in indexes:
            if baseline and baseline[index].judgement.verdict is not Verdict.AC:
                continue  # no fault of the mutation
            cpu_ms = _MIN_MS if wrong.stopped_early else true_ms
            while baseline and cpu_ms < MAX_SLOWDOWN * baseline[index].usage.cpu_ms:
                cpu_ms *= 4  # coarse steps, so that noise seldom changes a cached job
            batches.setdefault(min(cpu_ms, true_ms), []).append(tests[index])
        return [
            (sorted(batches[cpu_ms], key=self._cost_per_kill), cpu_ms if cpu_ms < true_ms else 0)
            for cpu_ms in sorted(batches)
        ]

    def _cost_per_kill(self, test: Test) -> float:
        return cost_of(test.input_bytes) / (1 + self._kills[test.input])
