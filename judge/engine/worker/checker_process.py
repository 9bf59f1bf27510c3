"""Calling a problem's own checkers and interactor, contained and limited like any program."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from judge.checkers.protocols import FEEDBACK_FILES, MAX_MESSAGE_CHARACTERS, read_icpc, read_testlib
from judge.engine.jobs import CheckerCode
from judge.engine.worker.running import Runner
from judge.files.text import lossless
from judge.model.checker import Judgement, Protocol
from judge.model.limits import GIB, MIB, Limits
from judge.model.problem import Settings
from judge.model.verdict import Verdict
from judge.sandbox import Mount, Outcome
from judge.store.store import Store

# The time is what the problem package format calls typical.
CHECKER_LIMITS = Limits(cpu_ms=60_000, memory_bytes=2 * GIB, output_bytes=64 * MIB, processes=32)


class CheckerFiles:
    """The files that checkers and the interactor read and write. The submission never sees them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._case, self._feedback = store.workspace(), store.workspace()
        self.mounts = (Mount(self._case, "case"), Mount(self._feedback, "feedback", writable=True))

    def close(self) -> None:
        for folder in (self._case, self._feedback):
            shutil.rmtree(folder, ignore_errors=True)

    def clear(self) -> None:
        for path in self._feedback.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def lay_out(self, **files: bytes) -> None:
        with self._store.writing():
            for name, data in files.items():
                (self._case / name).write_bytes(data)
                (self._case / name).chmod(0o644)

    def _open(self, name: str, read: Callable[[Path], bytes]) -> bytes | None:
        path = self._feedback / name
        return read(path) if path.is_file() and not path.is_symlink() else None

    def take(self, name: str) -> bytes | None:
        data = self._open(name, Path.read_bytes)
        (self._feedback / name).unlink(missing_ok=True)
        return data

    def feedback(self) -> dict[str, str]:
        found = {name: self._open(name, Path.read_bytes) for name in FEEDBACK_FILES}
        return {name: _message(data) for name, data in found.items() if data is not None}


def _message(data: bytes) -> str:
    return lossless(data[:MAX_MESSAGE_CHARACTERS]).strip()


class CheckerProcess:
    """A checker or interactor that is built and ready to be called."""

    def __init__(self, checker: CheckerCode, runner: Runner, files: CheckerFiles) -> None:
        self.runner = runner
        self.timed_out = False
        self._checker = checker
        self._files = files

    def arguments(self, extra: Sequence[str], interactive: bool) -> list[str]:
        case, feedback = self.runner.sandbox.path("case"), self.runner.sandbox.path("feedback")
        if self._checker.protocol is Protocol.TESTLIB:
            if interactive:
                return [*self._checker.args, f"{case}/input", f"{feedback}/output", f"{case}/answer"]
            return [*self._checker.args, *extra, f"{case}/input", f"{case}/output", f"{case}/answer"]
        return [f"{case}/input", f"{case}/answer", f"{feedback}/", *self._checker.args, *extra]

    def check(self, output: bytes, answer: bytes, settings: Settings) -> Judgement:
        def on_answer() -> tuple[int, str]:
            outcome = self._run(answer, settings.checker_args)
            return outcome.exit_code or 0, lossless(outcome.stderr)

        return self.judgement(self._run(output, settings.checker_args), on_answer, settings.full_points)

    def _run(self, output: bytes, extra: Sequence[str]) -> Outcome:
        if self._checker.protocol is Protocol.TESTLIB:
            self._files.lay_out(output=output)
        return self.runner.run(output, self.arguments(extra, interactive=False))

    def judgement(
        self,
        outcome: Outcome,
        on_answer: Callable[[], tuple[int, str]] | None = None,
        full_points: float | None = None,
    ) -> Judgement:
        stderr = _message(outcome.stderr)
        if (outcome.exceeded or outcome.exit_code is None) and (failure := self.runner.failure(outcome)):
            self.timed_out |= failure.verdict is Verdict.TLE
            return Judgement(Verdict.JE, f"the checker failed: {failure.message}", private_message=stderr)
        assert outcome.exit_code is not None
        if self._checker.protocol is Protocol.TESTLIB:
            return read_testlib(outcome.exit_code, lossless(outcome.stderr), on_answer, full_points)
        return read_icpc(outcome.exit_code, self._files.feedback(), stderr)
