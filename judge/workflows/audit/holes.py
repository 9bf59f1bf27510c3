"""Looking for an input on which each survivor fails, and making those inputs few and small."""

from collections.abc import Sequence
from dataclasses import replace

from judge.judging.evidence import Failure, RunTexts, evidence_of
from judge.judging.probe import Probe, ProbeRun
from judge.model.cases import Evidence
from judge.model.limits import KIB
from judge.model.problem import Settings, Test
from judge.model.verdict import Verdict
from judge.search.budget import Budget
from judge.search.minimise import QUICK_TO_SHRINK, SHRINK_RUNS, SHRINK_SECONDS, minimise
from judge.workflows.audit.runner import AuditRunner, Kill, WrongProgram
from judge.workflows.audit.screen import screen

_SMALL_BYTES = KIB
_SMALL_ROUND, _LARGE_ROUND = 80, 12  # inputs
_MAX_DIFFERING = 5
_ALL_SHRINKING_SECONDS = 30
_EVIDENCE_BYTES = 8 * KIB
# These faults show only on a large input, and a larger one shows more of their kind.
_GROWING_KINDS = ("loop cap", "width", "slow")


def search(
    runner: AuditRunner, survivors: Sequence[WrongProgram], pool: Sequence[Test], budget_ms: float
) -> dict[WrongProgram, Kill]:
    """Each survivor has half of its CPU time for small inputs, and half for large ones."""
    small = [test for test in pool if test.input_bytes <= _SMALL_BYTES]
    large = [test for test in pool if test.input_bytes > _SMALL_BYTES]
    small_ms = budget_ms / 2 if large else budget_ms
    found: dict[WrongProgram, Kill] = {}
    screened = set()
    for wrong, marks in screen(runner, survivors, small, small_ms).items():
        differing = [test for test, same in zip(small, marks, strict=False) if not same]
        wrong.searched += sum(marks)
        found |= _rounds(runner, [wrong], differing[:_MAX_DIFFERING], _MAX_DIFFERING, small_ms)
        if marks and len(differing) <= _MAX_DIFFERING:  # else the screen may mislead, as under a checker
            screened.add(wrong)
    others = [each for each in survivors if each not in screened and each not in found]
    found |= _rounds(runner, others, small, _SMALL_ROUND, small_ms)
    others = [each for each in survivors if each not in found]
    return found | _rounds(runner, others, large, _LARGE_ROUND, budget_ms / 2)


def _rounds(
    runner: AuditRunner,
    wrong_programs: Sequence[WrongProgram],
    tests: Sequence[Test],
    step: int,
    budget_ms: float,
) -> dict[WrongProgram, Kill]:
    """Each goes on until it fails or has used its time. Cached runs count, so a second audit agrees."""
    found: dict[WrongProgram, Kill] = {}
    spent = dict.fromkeys(wrong_programs, 0.0)
    for start in range(0, len(tests), step):
        running = [each for each in wrong_programs if each not in found and spent[each] < budget_ms]
        if not running:
            break
        runner.judge.progress("Searching for inputs that fail the survivors", start, len(tests))
        doubtful = []
        tallies = runner.find_kills(running, tests[start : start + step])
        for wrong, tally in zip(running, tallies, strict=True):
            spent[wrong] += tally.cpu_ms
            wrong.searched += tally.runs
            doubtful += [(wrong, failure.test) for failure in tally.failures]
        # Only a failure under the true limits is one.
        jobs = [replace(runner.job(each.program, [test]), rerun_borderline=False) for each, test in doubtful]
        for (wrong, test), task in zip(doubtful, runner.run(jobs), strict=True):
            (outcome,) = task.outcomes
            spent[wrong] += outcome.usage.cpu_ms
            if outcome.judgement.verdict.failed and not outcome.borderline:
                found[wrong] = Kill(test, outcome.judgement.verdict)
    return found


def counterexamples(
    runner: AuditRunner, holes: Sequence[WrongProgram], settings: Settings
) -> dict[WrongProgram, Evidence]:
    """Shrinks the input of one hole after another. Every other hole that fails on the result shares it."""
    evidence: dict[WrongProgram, Evidence] = {}
    store, budget = runner.judge.store, Budget(_ALL_SHRINKING_SECONDS)
    with Probe(runner.judge, runner.problem, settings) as probe:
        for hole in holes:
            runner.judge.progress("Shrinking the inputs found", len(evidence), len(holes))
            if hole in evidence:
                continue
            assert hole.found
            test = hole.found.test
            data, answer = store.get(test.input), store.get(test.answer)
            if hole.found.verdict is Verdict.TLE:  # not worth waiting for again
                failure = Failure(hole.program, test.settings, Verdict.TLE, "", RunTexts(data, answer))
                evidence[hole] = evidence_of(runner.judge, runner.problem, failure, _EVIDENCE_BYTES)
                continue
            start = probe.confirm(hole.program, probe.compare(hole.program, data, answer))
            budget.spend()
            run = _shrunk(probe, hole, start, budget)
            if not run.verdict.failed:  # chance decides, as with memory that was never set
                hole.found = None
                continue
            digests = store.put(run.input), store.put(run.expected)
            test = Test(test.name, *digests, len(run.input), settings=test.settings)
            hole.found = Kill(test, run.verdict)
            evidence[hole] = probe.evidence(run, _EVIDENCE_BYTES)
            others = [each for each in holes if each.found and each not in evidence]
            for other, tally in zip(others, runner.find_kills(others, [test]), strict=True):
                if tally.failures and tally.failures[0].verdict is not Verdict.TLE:
                    again = probe.compare(other.program, run.input, run.expected)
                    if again.verdict.failed:
                        other.found = Kill(test, again.verdict)
                        evidence[other] = probe.evidence(again, _EVIDENCE_BYTES)
    return evidence


def _shrunk(probe: Probe, wrong: WrongProgram, start: ProbeRun, shared: Budget) -> ProbeRun:
    growing = wrong.mutant and wrong.mutant.edit.kind in _GROWING_KINDS and len(start.input) > KIB
    if growing or start.verdict not in QUICK_TO_SHRINK:
        return start
    budget = Budget(min(SHRINK_SECONDS, shared.seconds_left), SHRINK_RUNS)
    return minimise(probe, wrong.program, start, budget)
