"""One built program in its sandbox, timed fairly."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from judge.engine.jobs import Code
from judge.engine.worker.building import ProgramBuilder
from judge.engine.worker.compiler import Build
from judge.engine.worker.failures import failure_of, was_idle
from judge.engine.worker.warm import WarmRuntime, warm_words
from judge.languages.commands import fill, memory_placeholders
from judge.languages.language import Words
from judge.model.checker import Judgement
from judge.model.limits import Limits
from judge.sandbox import Command, Mount, Outcome, Sandbox, View

BORDERLINE = 0.15  # of the time limit, on either side
_SANITIZER_ENV = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


class TimingLock:
    """Lets runs share the machine, or one run have it alone."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._entry = threading.Lock()
        self._sharing = 0

    @contextmanager
    def shared(self) -> Iterator[None]:
        with self._entry, self._changed:
            self._sharing += 1
        try:
            yield
        finally:
            with self._changed:
                self._sharing -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._entry:
            with self._changed:
                self._changed.wait_for(lambda: not self._sharing)
            yield


def program_mount(code: Code, folder: Path) -> Mount:
    """A program that has data files finds all its files, and what its build made, in the working folder."""
    names = tuple(name for name, _ in code.files)
    suffixes = code.language.extensions + code.language.headers
    if not code.provided and all(name.lower().endswith(suffixes) for name in names):
        return Mount(folder, "program")
    given = {name.partition("/")[0] for name in names}
    built = sorted(path.name for path in folder.glob("[!.]*") if path.name not in given)
    copied = tuple(name for name in names if (folder / name).is_file())  # a build script may remove some
    return Mount(folder, "program", copied=copied, linked=tuple(built))


def _with_launch_words(run: Words, launch: Words) -> Words:
    place = next((at for at, word in enumerate(run) if "{entry}" in word), len(run))
    return (*run[:place], *launch, *run[place:])


class Runner:
    def __init__(
        self,
        builder: ProgramBuilder,
        open_sandbox: Callable[[View], Sandbox],
        code: Code,
        build: Build,
        limits: Limits,
        mounts: Sequence[Mount] = (),
        stream_files: tuple[tuple[str, str], ...] = (),
        warm_mount: Path | None = None,
        keeps_stderr: bool = False,
    ) -> None:
        assert build.folder
        language, toolchain = code.language, builder.compiler.toolchain(code.language)
        flags = language.boost.run if language.boost else ()
        boost = builder.boosts.existing(language) if flags else None
        mounts = (program_mount(code, build.folder), *([Mount(boost, "boost")] if boost else []), *mounts)
        # A user's languages file, or an exercise, may put a sanitizer in the ordinary command.
        sanitized = code.sanitize or any(
            "-fsanitize=" in word for words in (*language.compile, code.flags) for word in words
        )
        has_working_folder = any(mount.name == "work" for mount in mounts)
        self.code = code
        self.limits = limits
        view = View(mounts, toolchain.folders, stream_files=stream_files)

        def command_in(sandbox: Sandbox, words: Words) -> Command:
            values = {
                "folder": sandbox.path("program"),
                "entry": build.entry,
                "boost": [flag.replace("{boost}", sandbox.path("boost")) for flag in flags] if boost else [],
                "warm": sandbox.path("warm") if sandbox is not self.sandbox else "",
            }
            return Command(
                fill(words, toolchain, {**values, **memory_placeholders(language, limits)}),
                # A little past the limit, to tell a near miss from a clear one.
                replace(
                    limits, cpu_ms=limits.cpu_ms * (1 + BORDERLINE), idle_ms=limits.wall_ms - limits.cpu_ms
                ),
                toolchain.environment(language)
                | (_SANITIZER_ENV if sanitized else {})
                | dict(code.rules.env),
                sandbox.path("work") if has_working_folder else "",
                sanitized=sanitized,
                keeps_stderr=keeps_stderr,
            )

        self.sandbox = open_sandbox(view)
        self._command = command_in(self.sandbox, _with_launch_words(language.run, code.rules.launch))
        self.warm: WarmRuntime | None = None
        if warm_mount and language.warm:
            sandbox = open_sandbox(replace(view, mounts=(*mounts, Mount(warm_mount, "warm"))))
            command = command_in(sandbox, warm_words(language.warm, language.run))
            self.warm = WarmRuntime(sandbox, command, limits, language.warm.mode)
        self._warm = self.warm  # also while runs are fresh

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.sandbox.close()
        if self.warm:
            self.warm.sandbox.close()

    def interrupt(self) -> None:
        """Ends the run in progress, from any thread."""
        self.sandbox.interrupt()
        if warm := self._warm:
            warm.sandbox.interrupt()

    @property
    def is_warm(self) -> bool:
        """Says whether its runtime still takes any input."""
        return self.warm is not None and self.warm.takes_any_input

    def command(self, args: Sequence[str]) -> Command:
        return replace(self._command, argv=(*self._command.argv, *args)) if args else self._command

    def run(self, stdin: bytes, args: Sequence[str] = ()) -> Outcome:
        if self.warm and not args and (outcome := self.warm.run(stdin)):
            return outcome
        return self.sandbox.run(self.command(args), stdin)

    @contextmanager
    def fresh(self) -> Iterator[None]:
        """Runs in this context start a process of their own."""
        warm, self.warm = self.warm, None
        try:
            yield
        finally:
            self.warm = warm

    def failure(self, outcome: Outcome) -> Judgement | None:
        return failure_of(outcome, self.limits, self.code)

    def borderline(self, outcome: Outcome) -> bool:
        near = abs(outcome.usage.cpu_ms - self.limits.cpu_ms) <= BORDERLINE * self.limits.cpu_ms
        return near and not outcome.exceeded

    def starved(self, outcome: Outcome) -> bool:
        """Whether a wall-clock timeout may be the machine's doing."""
        if not was_idle(outcome, self.limits):
            return False
        if outcome.waited_ms:
            return outcome.waited_ms > outcome.usage.wall_ms / 10
        return os.getloadavg()[0] > (os.cpu_count() or 1)
