"""What the users of an open store still need, so that it can be trimmed while they work."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakSet

_REMEMBERED_USES = 4096  # beyond those that a hold covers, to tell which entries are used often


@dataclass(eq=False)
class Hold:
    """Keeps entries in the store, and files from programs, until it is released or no longer referred to."""

    names: frozenset[str] = frozenset()  # digests and keys
    since: float | None = None  # it also keeps every entry that is used from this time on
    hidden: list[Path] = field(default_factory=list)

    def release(self) -> None:
        self.names, self.since, self.hidden = frozenset(), None, []


class Holds:
    def __init__(self) -> None:
        self._holds: WeakSet[Hold] = WeakSet()
        self._last_used: OrderedDict[str, float] = OrderedDict()  # the oldest first
        self._lock = threading.RLock()

    def add(self, hold: Hold) -> Hold:
        with self._lock:
            self._holds.add(hold)
        return hold

    def hidden(self) -> list[Path]:
        with self._lock:
            return sorted({path for hold in self._holds for path in hold.hidden})

    def note_use(self, name: str) -> None:
        """Call it before reading the entry: from then on a hold on recent entries covers it."""
        with self._lock:
            self._last_used[name] = time.monotonic()
            self._last_used.move_to_end(name)

    def last_used(self, name: str) -> float:
        """Returns 0 for an entry that this process has not used lately."""
        return self._last_used.get(name, 0)

    def forget_old_uses(self) -> None:
        with self._lock:
            since = self._held_since()
            while len(self._last_used) > _REMEMBERED_USES and next(iter(self._last_used.values())) < since:
                self._last_used.popitem(last=False)

    def remove_unless_held(self, name: str, remove: Callable[[], None]) -> bool:
        """Returns whether `remove` was called. Nobody can begin to use the entry meanwhile."""
        with self._lock:
            if self.last_used(name) >= self._held_since() or any(name in hold.names for hold in self._holds):
                return False
            self._last_used.pop(name, None)
            remove()
            return True

    def _held_since(self) -> float:
        times: Iterable[float | None] = [hold.since for hold in self._holds]
        return min((since for since in times if since is not None), default=float("inf"))
