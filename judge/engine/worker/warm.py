"""Warm runtimes: which programs get one, and which of its runs can stand for a fresh process's."""

import math
from dataclasses import replace
from pathlib import Path

from judge.engine.jobs import Job
from judge.engine.worker.building import ProgramBuilder
from judge.engine.worker.compiler import Build
from judge.languages.homes import conventions_of
from judge.languages.language import Warm, Words
from judge.model.errors import JudgeFaultError
from judge.model.limits import MIB, Isolation, Limits, WarmMode
from judge.sandbox import Command, Launcher, Outcome, Sandbox

# How much more a fresh process may need than a forked one: the interpreter's start, and its shared pages.
_START_MS = 100
_START_BYTES = 64 * MIB
_COLD_SLOWDOWN = (
    8  # a JVM's own classes, such as Scanner, run up to this much slower before they are compiled
)
_RUNS_PER_JVM = 256  # each System.exit leaves a thread behind
_PROGRAM_EXIT_CODES = (0, 1)  # a reused JVM gives others of its own accord


def warm_mount(launcher: Launcher, builder: ProgramBuilder, job: Job, build: Build) -> Path | None:
    """The library or the classes that keep this program's runtime warm. None if it must start afresh."""
    code, warm = job.code, job.code.language.warm
    if (
        job.fresh
        or code.sanitize
        or code.rules.launch
        or not warm
        or warm.instead_of not in code.language.run
    ):
        return None
    if (
        launcher.isolation is Isolation.NONE
        or job.limits.processes > 1
        or (job.rules and job.rules.interactor)
    ):
        return None
    if warm.mode is WarmMode.FORK:
        return launcher.fork_server()
    assert build.folder
    if job.harness.uses_files:  # a reused runtime cannot change its working folder
        return None
    if conventions_of(code.language).may_reuse_runtime(build.folder):
        return builder.warm_server(code.language)
    builder.boosts.count_use(code.language)
    return None


def warm_words(warm: Warm, run: Words) -> Words:
    place = run.index(warm.instead_of)
    return (*run[:place], *warm.words, *run[place + 1 :])


class WarmRuntime:
    """In a sandbox of its own, which serves one program."""

    def __init__(self, sandbox: Sandbox, command: Command, limits: Limits, mode: WarmMode) -> None:
        self.sandbox = sandbox
        self._limits = limits
        self._command = replace(command, warm=mode)
        if mode is WarmMode.FORK:
            self._command = replace(self._command, env={**command.env, "LD_PRELOAD": sandbox.path("warm")})
        self._fresh_from_bytes = math.inf  # inputs this large would only be run twice
        self._runs = 0  # of the present JVM
        self._start_ms = 0.0  # at most what it took to start

    @property
    def is_reused(self) -> bool:
        return self._command.warm is WarmMode.REUSE

    @property
    def takes_any_input(self) -> bool:
        return self._fresh_from_bytes == math.inf

    def stop(self) -> None:
        self._fresh_from_bytes = 0
        self.sandbox.restart()

    def run(self, stdin: bytes) -> Outcome | None:
        """None where a fresh process must decide."""
        if len(stdin) >= self._fresh_from_bytes:
            return None
        try:
            outcome = self._run_reused(stdin) if self.is_reused else self._run_forked(stdin)
        except JudgeFaultError:  # if the fault is the machine's, the fresh run meets it too
            self.stop()
            return None
        if outcome is None:
            self._fresh_from_bytes = len(stdin)
        return outcome

    def _run_forked(self, stdin: bytes) -> Outcome | None:
        """It is a fresh process in all but its start, which matters only near a limit."""
        outcome = self.sandbox.run(self._command, stdin)
        limits, usage = self._limits, outcome.usage
        spare_bytes = min(_START_BYTES, limits.memory_bytes // 2)
        if outcome.exceeded == "wall" or outcome.perhaps_killed:  # its launcher cannot tell who sent a signal
            return None
        if usage.peak_bytes + spare_bytes > limits.memory_bytes:
            return None
        is_far_under = usage.cpu_ms + _START_MS < 0.8 * limits.cpu_ms
        return outcome if is_far_under or outcome.exceeded == "cpu" else None

    def _run_reused(self, stdin: bytes) -> Outcome | None:
        """It is stopped as soon as it is no longer far under the limits."""
        limits = self._limits
        cpu_ms = (limits.cpu_ms - self._start_ms) / _COLD_SLOWDOWN if self._runs else limits.cpu_ms / 2
        lower = replace(self._command.limits, cpu_ms=cpu_ms, memory_bytes=limits.memory_bytes // 2)
        outcome = self.sandbox.run(replace(self._command, limits=lower), stdin)
        if not self._runs:
            self._start_ms = outcome.usage.cpu_ms
        self._runs += 1
        is_trusted = not outcome.exceeded and outcome.exit_code in _PROGRAM_EXIT_CODES
        holds_garbage = outcome.usage.peak_bytes > limits.memory_bytes * 0.4
        if not is_trusted or holds_garbage or self._runs == _RUNS_PER_JVM:
            self.sandbox.restart()
            self._runs = 0
        return outcome if is_trusted else None
