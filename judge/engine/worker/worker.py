"""What runs jobs on one machine, with its own store, toolchains and sandboxes."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from judge.engine.cancellation import Cancellation
from judge.engine.jobs import CaseOutcome, CheckerCode, Job, JobResult
from judge.engine.worker.building import ProgramBuilder
from judge.engine.worker.case_runner import CaseRun, CaseRunner
from judge.engine.worker.checker_process import CHECKER_LIMITS, CheckerFiles, CheckerProcess
from judge.engine.worker.compiler import Build
from judge.engine.worker.proof import ToolchainProver
from judge.engine.worker.runner_pool import RunnerPool
from judge.engine.worker.running import Runner, TimingLock, program_mount
from judge.engine.worker.unit_tests import UnitTestRunner
from judge.engine.worker.warm import warm_mount
from judge.engine.worker.working_folder import WorkingFolder
from judge.files.pieces import first_differing_line, line_start
from judge.languages.language import Language
from judge.model.errors import JudgeFaultError
from judge.model.limits import KIB, MIB, Isolation, Usage
from judge.model.results import Machine
from judge.model.verdict import Verdict
from judge.sandbox import Launcher, Sandbox, View
from judge.store.keys import PACKAGE
from judge.store.store import Store

_KEPT_OUTPUT_BYTES = 4 * MIB
_KEPT_EXCERPT_BYTES = 4 * KIB
_REUSED_SLICES = 5  # each job starts its JVM anew, so it goes on for longer


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    def __init__(self, store: Store, isolation: Isolation | None, name: str = "local") -> None:
        self.store = store
        self.name = name
        self.launcher = Launcher.find(store.root / "launcher", isolation)
        self.builder = ProgramBuilder(store, self._open_sandbox, self.launcher.isolation)
        self._prover = ToolchainProver(store, self.builder, self._open_sandbox)
        self._timing = TimingLock()
        self._closing = Cancellation()
        self._runners = RunnerPool(store, self.launcher, self.builder, self._open_sandbox)
        self._unit_tests = UnitTestRunner(store, self.builder, self._runners, self._timing, self._prover)

    def cancel(self) -> None:
        """Ends the runs in progress, and refuses new ones."""
        self._closing.cancel()
        self.builder.compiler.warm.close()
        self._runners.close()

    def _open_sandbox(self, view: View) -> Sandbox:
        self._closing.check()
        sandbox = self.launcher.open(replace(view, hidden=self.hidden))
        return self._closing.watch(sandbox, Sandbox.interrupt)

    @property
    def hidden(self) -> tuple[Path, ...]:
        """What programs may not read, even where it lies in a folder that they may, such as /usr."""
        return (self.store.root, PACKAGE, *self.store.holds.hidden())

    @cached_property
    def processor(self) -> str:
        with suppress(OSError), Path("/proc/cpuinfo").open() as lines:
            for line in lines:
                if line.startswith(("model name", "CPU part")):
                    return line.partition(":")[2].strip()
        return os.uname().machine

    def machine(self, language: Language) -> Machine:
        return Machine(self.name, self.builder.compiler.toolchain(language).version, self.launcher.isolation)

    @contextmanager
    def case_runner(self, job: Job, build: Build, cancellation: Cancellation) -> Iterator[CaseRunner]:
        """Opens sandboxes for the job's program, checkers and interactor. Its cases are not looked at."""

        def open_sandbox(view: View) -> Sandbox:
            return cancellation.watch(self._open_sandbox(view), Sandbox.interrupt)

        with ExitStack() as stack:
            warm = warm_mount(self.launcher, self.builder, job, build)
            folder = None
            if job.harness.uses_files and build.folder:
                program = program_mount(job.code, build.folder)
                folder = WorkingFolder(self.store, program, job.code.provided, job.harness.writes)
                stack.callback(folder.close)
            mounts = [folder.mount] if folder else []
            runner = Runner(
                self.builder,
                open_sandbox,
                job.code,
                build,
                job.limits,
                mounts,
                job.stream_files,
                warm,
                job.in_full,
            )
            stack.enter_context(runner)
            if not (job.rules and job.rules.programs):
                yield CaseRunner(job, runner, self._timing, self._prover, folder=folder)
                return
            files = CheckerFiles(self.store)
            stack.callback(files.close)

            # An interactor must outwait the program, so that a deadlock is the program's timeout.
            limits = replace(CHECKER_LIMITS, cpu_ms=job.rules.cpu_ms, idle_ms=5 * job.limits.wall_ms)

            def start_checker(checker: CheckerCode) -> CheckerProcess:
                built = self.builder.build(checker.code)
                if built.folder is None:
                    raise JudgeFaultError(
                        f"the checker {checker.code.entry} does not compile:\n{built.messages}"
                    )
                its_runner = Runner(self.builder, open_sandbox, checker.code, built, limits, files.mounts)
                stack.enter_context(its_runner)
                return CheckerProcess(checker, its_runner, files)

            checkers = [start_checker(checker) for checker in job.rules.checkers]
            interactor = start_checker(job.rules.interactor) if job.rules.interactor else None
            yield CaseRunner(job, runner, self._timing, self._prover, files, checkers, interactor, folder)

    def run(self, job: Job, cancellation: Cancellation) -> JobResult:
        """Never raises a JudgeFaultError: the result carries it, with the outcomes so far.

        A cancellation lets the build finish, since other jobs may be waiting for it.
        """
        outcomes: list[CaseOutcome] = []
        result = JobResult()
        try:
            with self._timing.shared():
                build = self.builder.build(job.code, warm=not job.fresh)
                if build.folder is None:
                    self._prover.prove(job.code, job.limits)
            machine = self.machine(job.code.language)
            result = JobResult(
                (), machine, build.folder is not None, build.messages, build.repeatable, note=build.note
            )
            if result.compiled and job.cases:
                for outcome in self._outcomes(job, build, cancellation):
                    outcomes.append(outcome)
        except JudgeFaultError as fault:
            result = replace(result, fault=str(fault))
        return replace(result, outcomes=tuple(outcomes))

    def _outcomes(self, job: Job, build: Build, cancellation: Cancellation) -> Iterator[CaseOutcome]:
        """Runs the first cases that run in the same way. The job comes back for the others."""
        suite = job.cases[0].settings.unit_suite
        job = replace(job, cases=tuple(takewhile(lambda case: case.settings.unit_suite == suite, job.cases)))
        if suite:
            for case_run in self._unit_tests.run(job, cancellation):
                yield self._keep(case_run, b"", job.rules is None, job.in_full)
            return
        with self.case_runner(job, build, cancellation) as case_runner:
            yield from self._input_outcomes(job, case_runner)

    def _input_outcomes(self, job: Job, case_runner: CaseRunner) -> Iterator[CaseOutcome]:
        slice_ms = job.slice_ms * (_REUSED_SLICES if case_runner.reuses_runtime else 1)
        deadline = time.monotonic() + slice_ms / 1000
        failed, timeouts = False, 0
        for case in job.cases:
            answer = self.store.get(case.answer) if case.answer else b""
            case_run = case_runner.run(self.store.get(case.input), answer, case.settings, not failed)
            yield self._keep(case_run, answer, job.rules is None or job.keeps_outputs, job.in_full)
            failed |= case_run.judgement.verdict.failed
            timeouts += case_run.judgement.verdict is Verdict.TLE
            if case_runner.stuck:
                raise JudgeFaultError(case_run.judgement.message)
            if (failed and job.fail_fast) or 0 < job.max_timeouts <= timeouts or time.monotonic() >= deadline:
                return

    def _keep(self, case_run: CaseRun, answer: bytes, everything: bool, in_full: bool) -> CaseOutcome:
        judgement, outcome = case_run.judgement, case_run.outcome
        output = stderr = dialogue = ""
        most_bytes = len(outcome.stdout)
        if everything or in_full or judgement.verdict.failed:
            if judgement.verdict.failed and not in_full:
                most_bytes = _KEPT_OUTPUT_BYTES if judgement.verdict is Verdict.WA else _KEPT_EXCERPT_BYTES
            if judgement.verdict is Verdict.WA and len(outcome.stdout) > most_bytes:  # up to the mistake, too
                most_bytes += line_start(outcome.stdout, first_differing_line(answer, outcome.stdout))
            kept = (outcome.stdout[:most_bytes], outcome.whole_stderr or outcome.stderr, case_run.dialogue)
            output, stderr, dialogue = (self.store.put(data) for data in kept)
        usage = outcome.usage
        return CaseOutcome(
            judgement,
            Usage(round(usage.cpu_ms, 2), round(usage.wall_ms, 2), usage.peak_bytes),
            exit_code=outcome.exit_code,
            borderline=case_run.borderline,
            warm=outcome.warm,
            output=output,
            stderr=stderr,
            dialogue=dialogue,
            parts=case_run.parts,
            output_cut=len(outcome.stdout) > most_bytes,
            repeatable=judgement.verdict is not Verdict.JE
            and case_run.is_repeatable
            and not case_run.perhaps_killed,
        )
