"""What to run, and how it ended."""

import signal
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from judge.model.limits import Limits, Usage, WarmMode

Exceeded = Literal["cpu", "wall", "memory", "output"]
_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGKILL, signal.SIGTERM)


@dataclass(frozen=True, slots=True)
class Command:
    argv: tuple[str, ...]
    limits: Limits
    env: Mapping[str, str] = field(default_factory=dict)  # on top of PATH, HOME, TMPDIR and LANG
    cwd: str = ""  # scratch, unless given
    sanitized: bool = False  # built with -fsanitize, so it reads /proc/self
    warm: WarmMode | None = None  # its runtime is kept for the next command, which must be the same
    keeps_stderr: bool = False  # all of it, up to the output limit


@dataclass(frozen=True, slots=True)
class Outcome:
    """Exactly one of `exit_code` and `signal` is set. `exceeded` outranks both."""

    exit_code: int | None
    signal: int | None
    usage: Usage
    exceeded: Exceeded | None = None
    stdout: bytes = b""
    stderr: bytes = b""  # its head and its tail
    waited_ms: float = 0  # runnable, but kept off the CPU
    ended_ns: int = 0  # on the monotonic clock
    warm: bool = False
    whole_stderr: bytes = b""  # where the command keeps it, and `stderr` lacks its middle

    @property
    def perhaps_killed(self) -> bool:
        """Whether it may have been ended from outside. Where that is certain, there is no outcome.

        Shells and the JVM catch such a signal and exit with 128 plus its number, and Python sends it again.
        """
        number = self.signal or (self.exit_code or 0) - 128
        return not self.exceeded and number in _ENDING_SIGNALS
