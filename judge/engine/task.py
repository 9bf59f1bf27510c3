"""One program's way through all its cases, with what earlier runs already know."""

import hashlib
from bisect import insort
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace

from judge.engine.executor import Executor
from judge.engine.jobs import Case, CaseOutcome, Job, JobResult
from judge.languages.toolchain import MissingToolchainError
from judge.model.checker import Judgement
from judge.model.codec import from_data
from judge.model.errors import JudgeFaultError
from judge.model.results import Machine
from judge.model.verdict import Verdict
from judge.store.keys import code_digest, key_of
from judge.store.store import Store

_SKIPPED = CaseOutcome(Judgement(Verdict.SKIP))
_NO_SETTINGS = Case("").settings
_DEFAULTS = {
    kind: [(field.name, field.default) for field in fields(kind)] for kind in (CaseOutcome, Judgement)
}
_UNSAVED_SHARE = 0.02  # of a ledger; rewriting all of it after every slice would take quadratic time


def _case_keys(cases: Sequence[Case]) -> list[str]:
    """Unit tests share a process, so each one's result also depends on those before it."""
    keys: list[str] = []
    for index, case in enumerate(cases):
        text = f"{case.input} {case.answer} {'' if case.settings == _NO_SETTINGS else case.settings}"
        text += keys[-1] if _shares_a_process(cases, index) else ""
        keys.append(hashlib.blake2b(text.encode(errors="backslashreplace"), digest_size=16).hexdigest())
    return keys


def _shares_a_process(cases: Sequence[Case], index: int) -> bool:
    """Says whether the case runs in one process with the one before it."""
    suite = cases[index].settings.unit_suite
    return bool(suite) and index > 0 and cases[index - 1].settings.unit_suite == suite


def _changed(record: CaseOutcome | Judgement) -> dict[str, object]:
    defaults = _DEFAULTS[type(record)]
    return {name: value for name, default in defaults if (value := getattr(record, name)) != default}


def _brief(outcome: CaseOutcome) -> dict[str, object]:
    return _changed(outcome) | {"judgement": _changed(outcome.judgement)}


class Task:
    """Its outcomes are cached in one record, a ledger: a file for each would cost as much as a run."""

    def __init__(self, job: Job, store: Store, executor: Executor, rerun: bool) -> None:
        self.job = job
        self.compiled: bool | None = None
        self.compiler_output = ""
        self.note = ""
        self.fault = ""
        self.toolchain_missing = False
        self.machines: dict[Machine, None] = {}
        self.running = 0
        self._store = store
        self.known: dict[int, CaseOutcome] = {}  # in the order that they became known
        self._waiting = list(range(len(job.cases)))
        self._end = len(job.cases)  # just past the earliest case so far that stops the program
        self._timeouts: list[int] = []  # the cases known to time out, in order
        self._ledger: dict[str, object] = {}
        self._keys = _case_keys(job.cases)
        self._unsaved = 0
        try:
            judge_code = code_digest()
            conditions = executor.conditions(job)
        except MissingToolchainError as fault:
            self.fault, self.toolchain_missing = str(fault), True
            return
        # All of the job counts, but for what only decides which cases run and when.
        settings = replace(job, cases=(), fail_fast=False, max_timeouts=0, slice_ms=0)
        self._key = key_of("ledger", settings, conditions, judge_code)
        if record := store.recall(self._key):
            self._ledger = record["cases"]
            if not rerun:
                self.compiled, self.compiler_output = record["compiled"], record["compiler_output"]
                self.note = record["note"]
                self.machines = dict.fromkeys(from_data(Machine, each) for each in record["machines"])
                self._reuse()

    def _reuse(self) -> None:
        for index, key in enumerate(self._keys):
            if entry := self._ledger.get(key):
                outcome = from_data(CaseOutcome, entry)
                if all(self._store.has(digest) for digest in outcome.digests()):
                    self._learn(index, outcome)
        waiting = {index for index in self._waiting if index < self._end and index not in self.known}
        for index in range(max(waiting, default=0), 0, -1):
            if index in waiting and _shares_a_process(self.job.cases, index):
                waiting.add(index - 1)
        self._waiting = sorted(waiting)

    def _learn(self, index: int, outcome: CaseOutcome) -> None:
        self.known[index] = outcome
        if self.job.fail_fast and outcome.judgement.verdict.failed:
            self._end = min(self._end, index + 1)
        if self.job.max_timeouts and outcome.judgement.verdict is Verdict.TLE and index not in self._timeouts:
            insort(self._timeouts, index)
            if len(self._timeouts) >= self.job.max_timeouts:
                self._end = min(self._end, self._timeouts[self.job.max_timeouts - 1] + 1)

    @property
    def waiting(self) -> int:
        """How many cases could start now. One job builds the program before others join in."""
        if self.fault or self.compiled is False:
            return 0
        if self.compiled is None:
            return 0 if self.running else max(1, len(self._waiting))
        return len(self._waiting)

    @property
    def finished(self) -> bool:
        return not self.running and not self.waiting

    @property
    def progress(self) -> int:
        return len(self.job.cases) if self.finished else len(self.known)

    @property
    def outcomes(self) -> list[CaseOutcome]:
        """All after the case that stops the program are SKIP, whatever else happened to run."""
        indexes = range(len(self.job.cases))
        return [self.known.get(index, _SKIPPED) if index < self._end else _SKIPPED for index in indexes]

    def take(self, count: int, slice_ms: float) -> tuple[Job, list[int]]:
        while count < len(self._waiting) and _shares_a_process(self.job.cases, self._waiting[count]):
            count += 1
        taken, self._waiting = self._waiting[:count], self._waiting[count:]
        self.running += 1
        return replace(
            self.job, cases=tuple(self.job.cases[index] for index in taken), slice_ms=slice_ms
        ), taken

    def settle(self, taken: list[int], result: JobResult) -> None:
        self.fault = self.fault or result.fault
        for index, outcome in zip(taken, result.outcomes, strict=False):
            self._learn(index, outcome)
            if outcome.repeatable:
                self._ledger[self._keys[index]] = _brief(outcome)
                self._unsaved += 1
        returned = taken[len(result.outcomes) :]
        self._waiting = sorted(index for index in self._waiting + returned if index < self._end)
        if result.machine is None:
            return
        self.compiled, self.compiler_output = result.compiled, result.compiler_output
        self.note = result.note
        self.machines[result.machine] = None
        if result.repeatable and (self.finished or self._unsaved >= _UNSAVED_SHARE * len(self._ledger)):
            self._unsaved = 0
            record = {
                "compiled": self.compiled,
                "compiler_output": self.compiler_output,
                "note": self.note,
                "cases": self._ledger,
            }
            with suppress(JudgeFaultError):  # a verdict that cannot be cached is still right
                self._store.remember(self._key, record | {"machines": list(self.machines)})
