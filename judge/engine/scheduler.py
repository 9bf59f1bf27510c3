"""Who gets the next free slot: the most urgent work first, and among equals each owner in turn."""

import threading
from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from itertools import chain
from typing import Protocol


class Priority(IntEnum):
    INTERACTIVE = 0  # someone is watching for the result
    NORMAL = 1
    BACKGROUND = 2  # it can wait, as a regrade can. Its runs are interrupted for other work


class Claim(Protocol):
    """Work that needs slots. The scheduler calls it under its lock, so no method may wait."""

    priority: Priority
    owner: str

    @property
    def wants_slot(self) -> bool: ...

    def start(self, free_share: float) -> None:
        """Takes one slot, until `Scheduler.release`. `free_share` is how many there are for each claim."""

    def preempt(self) -> bool:
        """Starts to give up one slot, at the cost of doing that work again. Returns whether it had one."""


class Scheduler:
    def __init__(self, slots: Callable[[], int]) -> None:
        self.lock = threading.RLock()
        self._slots = slots  # a cluster's number changes
        self._busy = 0
        self._claims = 0
        self._is_filling = False
        # Both owners and their claims stand in the order of their next turn.
        self._queues: defaultdict[Priority, dict[str, dict[Claim, None]]] = defaultdict(dict)

    def add(self, claim: Claim) -> None:
        with self.lock:
            self._queues[claim.priority].setdefault(claim.owner, {})[claim] = None
            self._claims += 1
            self._fill_slots()
            if claim.wants_slot and claim.priority < Priority.BACKGROUND and self._busy >= self._slots():
                self._preempt_one()

    def remove(self, claim: Claim) -> None:
        with self.lock:
            owners = self._queues[claim.priority]
            if claim in owners.get(claim.owner, ()):
                del owners[claim.owner][claim]
                self._claims -= 1
                if not owners[claim.owner]:
                    del owners[claim.owner]

    def release(self) -> None:
        """Gives back a slot that a claim took."""
        with self.lock:
            self._busy -= 1
            self._fill_slots()

    def end_turn(self, claim: Claim) -> None:
        """Puts its owner behind those who came during the turn, who would otherwise wait for a second one."""
        with self.lock:
            owners = self._queues[claim.priority]
            if claim.owner in owners:
                owners[claim.owner] = owners.pop(claim.owner)

    def next_claim(self) -> Claim | None:
        """Returns the claim that the next free slot would go to."""
        with self.lock:
            queues = (claims for priority in Priority for claims in self._queues[priority].values())
            return next((claim for claims in queues for claim in claims if claim.wants_slot), None)

    def _preempt_one(self) -> None:
        for claim in chain.from_iterable(self._queues[Priority.BACKGROUND].values()):
            if claim.preempt():
                return

    def _fill_slots(self) -> None:
        if self._is_filling:  # a claim gave its slot back as it started
            return
        self._is_filling = True
        try:
            while self._busy < self._slots() and (claim := self.next_claim()):
                owners = self._queues[claim.priority]
                claims = owners[claim.owner] = owners.pop(claim.owner)  # both go to the back
                claims[claim] = claims.pop(claim)
                self._busy += 1
                claim.start(self._slots() / self._claims)
        finally:
            self._is_filling = False
