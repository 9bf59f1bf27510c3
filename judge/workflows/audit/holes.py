"""Looking for an input on which each survivor fails, and making those inputs few and small."""

import time
from collections.abc import Sequence
from dataclasses import replace

from judge.judging.evidence import evidence_of
from judge.judging.probe import Attempt, Probe
from judge.model.cases import Evidence
from judge.model.limits import KIB
from judge.model.problem import Test
from judge.model.verdict import Verdict
from judge.workflows.audit.screen import screen
from judge.workflows.audit.trial import Failure, Trial, WrongProgram
from judge.workflows.counterexamples import SHRINK_RUNS, SHRINK_SECONDS, shrink

_SMALL_BYTES = KIB
_SMALL_ROUND, _LARGE_ROUND = 80, 12  # inputs
_MAX_DIFFERING = 5
_ALL_SHRINKING_SECONDS = 30
_EVIDENCE_BYTES = 8 * KIB
# These faults show only on a large input, and a larger one shows more of their kind.
_GROWING_KINDS = ("loop cap", "width", "slow")


def search(
    trial: Trial, survivors: Sequence[WrongProgram], pool: Sequence[Test], budget_ms: float
) -> dict[WrongProgram, Failure]:
    """Each survivor has half of its CPU time for small inputs, and half for large ones."""
    small = [test for test in pool if test.input_bytes <= _SMALL_BYTES]
    large = [test for test in pool if test.input_bytes > _SMALL_BYTES]
    small_ms = budget_ms / 2 if large else budget_ms
    found: dict[WrongProgram, Failure] = {}
    screened = set()
    for suspect, marks in screen(trial, survivors, small, small_ms).items():
        differing = [test for test, same in zip(small, marks, strict=False) if not same]
        suspect.searched += sum(marks)
        found |= _rounds(trial, [suspect], differing[:_MAX_DIFFERING], _MAX_DIFFERING, small_ms)
        if marks and len(differing) <= _MAX_DIFFERING:  # else the screen may mislead, as under a checker
            screened.add(suspect)
    others = [each for each in survivors if each not in screened and each not in found]
    found |= _rounds(trial, others, small, _SMALL_ROUND, small_ms)
    others = [each for each in survivors if each not in found]
    return found | _rounds(trial, others, large, _LARGE_ROUND, budget_ms / 2)


def _rounds(
    trial: Trial, suspects: Sequence[WrongProgram], tests: Sequence[Test], step: int, budget_ms: float
) -> dict[WrongProgram, Failure]:
    """Each goes on until it fails or has used its time. Cached runs count, so a second audit agrees."""
    found: dict[WrongProgram, Failure] = {}
    spent = dict.fromkeys(suspects, 0.0)
    for start in range(0, len(tests), step):
        if not (running := [each for each in suspects if each not in found and spent[each] < budget_ms]):
            break
        trial.judge.progress("Searching for inputs that fail the survivors", start, len(tests))
        doubtful = []
        for suspect, showing in zip(running, trial.attack(running, tests[start : start + step]), strict=True):
            spent[suspect] += showing.cpu_ms
            suspect.searched += showing.runs
            doubtful += [(suspect, failure.test) for failure in showing.failures]
        # Only a failure under the true limits is one.
        jobs = [replace(trial.job(each.program, [test]), rerun_borderline=False) for each, test in doubtful]
        for (suspect, test), task in zip(doubtful, trial.run(jobs), strict=True):
            (outcome,) = task.outcomes
            spent[suspect] += outcome.cpu_ms
            if outcome.verdict.failed and not outcome.borderline:
                found[suspect] = Failure(test, outcome.verdict)
    return found


def counterexamples(trial: Trial, holes: Sequence[WrongProgram]) -> dict[WrongProgram, Evidence]:
    """Shrinks the input of one hole after another. Every other hole that fails on the result shares it."""
    evidence: dict[WrongProgram, Evidence] = {}
    store, deadline = trial.judge.store, time.monotonic() + _ALL_SHRINKING_SECONDS
    with Probe(trial.judge, trial.problem) as probe:
        for leader in holes:
            trial.judge.progress("Shrinking the inputs found", len(evidence), len(holes))
            if leader in evidence:
                continue
            assert leader.found
            test = leader.found.test
            data, answer = store.get(test.input), store.get(test.answer)
            if leader.found.verdict is Verdict.TLE:  # not worth waiting for again
                texts = data, answer, b""
                evidence[leader] = evidence_of(
                    trial.problem, Verdict.TLE, "", texts, most_bytes=_EVIDENCE_BYTES
                )
                continue
            attempt = _shrunk(trial, probe, leader, probe.compare(leader.program, data, answer), deadline)
            attempt = probe.confirm(leader.program, attempt)
            if not attempt.verdict.failed:  # chance decides, as with memory that was never set
                leader.found = None
                continue
            digests = store.put(attempt.input), store.put(attempt.expected)
            test = Test(test.name, *digests, len(attempt.input), settings=test.settings)
            leader.found = Failure(test, attempt.verdict)
            evidence[leader] = probe.evidence(attempt, _EVIDENCE_BYTES)
            others = [hole for hole in holes if hole.found and hole not in evidence]
            for other, showing in zip(others, trial.attack(others, [test]), strict=True):
                if showing.failures and showing.failures[0].verdict is not Verdict.TLE:
                    again = probe.compare(other.program, attempt.input, attempt.expected)
                    if again.verdict.failed:
                        other.found = Failure(test, again.verdict)
                        evidence[other] = probe.evidence(again, _EVIDENCE_BYTES)
    return evidence


def _shrunk(trial: Trial, probe: Probe, suspect: WrongProgram, start: Attempt, deadline: float) -> Attempt:
    growing = suspect.mutant and suspect.mutant.edit.kind in _GROWING_KINDS and len(start.input) > KIB
    if trial.problem.spec is None or growing or start.verdict not in (Verdict.WA, Verdict.RTE):
        return start
    deadline, last_run = min(deadline, time.monotonic() + SHRINK_SECONDS), probe.runs + SHRINK_RUNS

    def keep_going() -> bool:
        return probe.runs < last_run and time.monotonic() < deadline

    return shrink(probe, trial.problem, suspect.program, start, keep_going, thorough=False)
