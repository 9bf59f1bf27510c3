"""Showing that a toolchain works, before a failure is blamed on a program."""

import re
import time
from collections.abc import Callable, Hashable
from dataclasses import replace

from judge.engine.jobs import Code
from judge.engine.worker.building import ProgramBuilder, broken_toolchain
from judge.engine.worker.locks import Locks
from judge.engine.worker.running import Runner
from judge.files.text import lossless
from judge.languages.language import Language
from judge.model.limits import MIB, Limits
from judge.model.units import show_bytes, show_ms
from judge.sandbox import Sandbox, View
from judge.store.store import Store

_VALID_SECONDS = 30  # a proof is not cached, and a long run repeats it: a machine can break at any time
_UNTIMED_MS = 20_000


def prints_as_written(language: Language, output: bytes) -> bool:
    """An example that says `ok` must print something, and only words of its own source."""
    if not re.search(r"\bok\b", language.example):
        return True
    words = lossless(output).split()
    return bool(words) and all(word in language.example for word in words)


class ToolchainProver:
    def __init__(
        self, store: Store, builder: ProgramBuilder, open_sandbox: Callable[[View], Sandbox]
    ) -> None:
        self._store = store
        self._builder = builder
        self._open_sandbox = open_sandbox
        self._valid_until: dict[Hashable, float] = {}
        self._locks = Locks()

    def prove(self, code: Code, limits: Limits, timed: bool = False) -> None:
        """Builds and runs the language's example as `code` is built and run. Raises MissingToolchainError.

        The time limit applies only if `timed`.
        """
        if not code.language.example:
            return
        limits = replace(limits, output_bytes=MIB)
        if not timed:
            limits = replace(limits, cpu_ms=_UNTIMED_MS, idle_ms=0)
        key = code.language, code.sanitize, code.flags, limits
        with self._locks[key]:
            if time.monotonic() >= self._valid_until.get(key, 0):
                self._run_example(code, limits)
                now = time.monotonic()
                valid = {other: end for other, end in self._valid_until.copy().items() if end > now}
                self._valid_until = valid | {key: now + _VALID_SECONDS}

    def _run_example(self, code: Code, limits: Limits) -> None:
        language, source = code.language, code.language.example_file
        files = ((source.name, self._store.put(source.data)),)
        example = Code(language, files, source.name, code.sanitize, code.flags)
        build = self._builder.build(example)
        if build.folder is None:
            raise broken_toolchain(language, "build", build.messages)
        runner = Runner(self._builder, self._open_sandbox, example, build, limits)
        with runner:
            outcome = runner.run(b"")
        if failure := runner.failure(outcome):
            said = lossless(outcome.stderr or outcome.stdout).strip()
            within = f"within {show_ms(limits.cpu_ms)} and {show_bytes(limits.memory_bytes)}"
            raise broken_toolchain(language, "run", f"{failure.verdict} {within}: {failure.message}\n{said}")
        if not prints_as_written(language, outcome.stdout):
            raise broken_toolchain(language, "run", f"it printed {lossless(outcome.stdout)!r}, not ok")
