"""Choosing the strongest isolation that works on this machine."""

import sys
from dataclasses import dataclass
from pathlib import Path

from judge.model.errors import JudgeFaultError
from judge.model.limits import MIB, Isolation, Limits
from judge.sandbox.build import UnbuildableError, built_fork_server, built_launcher, source_digest
from judge.sandbox.command import Command
from judge.sandbox.session import Sandbox
from judge.sandbox.temp_folders import sweep
from judge.sandbox.view import Mount, View

_PROBE_LIMITS = Limits(cpu_ms=10_000, memory_bytes=256 * MIB)


@dataclass(frozen=True, slots=True)
class Launcher:
    isolation: Isolation
    folder: Path  # holds the executable, and scratch folders outside namespaces
    executable: Path | None  # None where only the Python fallback runs
    warnings: tuple[str, ...] = ()
    newest_landlock_abi: int = 6  # lower it to behave as on an older kernel

    @property
    def digest(self) -> str:
        """Changes whenever the launcher might measure or contain differently."""
        return source_digest()

    @classmethod
    def find(cls, cache_folder: Path, wanted: Isolation | None = None) -> "Launcher":
        """Builds the launcher on first use, and tries each level by running a program in it."""
        folder = _own_folder(cache_folder)
        sweep(folder)
        executable, unbuilt = _build(folder)
        reasons: dict[str, None] = {}
        for level in [wanted] if wanted else Isolation:
            reason = unbuilt or cls(level, folder, executable)._probe()
            if level is Isolation.NONE:
                warnings = () if wanted else (_uncontained(list(reasons)),)
                return cls(level, folder, None if reason else executable, warnings)
            if not reason:
                return cls(level, folder, executable)
            reasons[reason] = None
        raise JudgeFaultError(
            f'the isolation level "{wanted}" is not available here: {reason}',
            hint="`judge doctor` lists the levels that work.",
        )

    @classmethod
    def survey(cls, cache_folder: Path) -> dict[Isolation, str]:
        """For each level, "" if it works, else why not."""
        folder = _own_folder(cache_folder)
        executable, unbuilt = _build(folder)
        return {
            level: "" if level is Isolation.NONE else unbuilt or cls(level, folder, executable)._probe()
            for level in Isolation
        }

    def fork_server(self) -> Path | None:
        """The library to preload, built on first use. None if it cannot be."""
        try:
            return built_fork_server(self.folder)
        except UnbuildableError:
            return None

    def open(self, view: View) -> Sandbox:
        if self.executable:
            program = [str(self.executable)]
        else:
            program = [sys.executable, "-I", "-S", str(Path(__file__).with_name("fallback.py"))]
        return Sandbox(program, self.isolation, self.newest_landlock_abi, self.folder, view)

    def _probe(self) -> str:
        """Does the whole set-up, because a security module may refuse any single step of it."""
        assert self.executable
        try:
            with self.open(View((Mount(self.executable, "probe"),))) as sandbox:
                outcome = sandbox.run(Command((sandbox.path("probe"),), _PROBE_LIMITS))
        except JudgeFaultError as fault:
            return fault.message
        if outcome.exit_code == 0:
            return ""
        return f"a test program failed in it: {outcome.stderr.decode(errors='replace') or outcome.signal}"


def _own_folder(cache_folder: Path) -> Path:
    return cache_folder.resolve() / "sandbox"


def _build(folder: Path) -> tuple[Path | None, str]:
    try:
        return built_launcher(folder), ""
    except UnbuildableError as cause:
        return None, str(cause)


def _uncontained(reasons: list[str]) -> str:
    return (
        f"programs run without isolation, because {'; and '.join(reasons)}. "
        "They can read and change your files: judge only code that you trust."
    )
