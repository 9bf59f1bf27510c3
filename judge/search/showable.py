"""Two ways to a counterexample, each of which records where its input came from."""

from dataclasses import dataclass, replace
from itertools import islice

from judge.fields.text import parse_input, render
from judge.harnesses import harness_of
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import can_make_inputs
from judge.judging.probe import Probe, ProbeRun
from judge.judging.timeouts import timeout_cause
from judge.judging.visibility import little_is_left
from judge.model.cases import Evidence, FailureKind, Origin
from judge.model.diagnosis import Mistake
from judge.model.errors import JudgeError
from judge.model.limits import KIB, Allowance
from judge.model.problem import Problem, Settings, Test
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.search.budget import Budget
from judge.search.minimise import (
    QUICK_TO_SHRINK,
    SHRINK_RUNS,
    SHRINK_SECONDS,
    general_words,
    kind_of,
    minimise,
    seconds_to_shrink,
)

SMALL_BYTES = 4 * KIB
_SMALL_INPUTS = 200
_ANSWERING_SECONDS = 6.0  # once for each problem
_SHORT_LIMIT_MS = 500
_SEARCH_SECONDS = 2.0  # for each program


@dataclass(frozen=True, slots=True)
class FailedProgram:
    problem: Problem
    program: Program
    verdict: Verdict
    secrets: tuple[str, ...]  # the digests of inputs that must not be shown
    max_bytes: int  # of each text of the evidence
    kind: FailureKind | None = None  # a search takes only a failure of this kind; None: it takes any
    has_timeouts: bool = False  # on some test


def shrink_test(judge: Judge, failed: FailedProgram, test: Test) -> Evidence:
    problem, program, store = failed.problem, failed.program, judge.store
    with Probe(judge, problem, test.settings) as probe:
        start = smallest = probe.compare(program, store.get(test.input), store.get(test.answer))
        if start.verdict is not failed.verdict:
            raise JudgeError("it did not happen again")
        if can_make_inputs(problem) or (problem.exercise.function and problem.references):
            budget = Budget(seconds_to_shrink(start), SHRINK_RUNS)
            smallest = minimise(probe, program, start, budget, avoid=_secret_inputs(judge, failed))
    origin = Origin.PUBLIC if test.public else Origin.HIDDEN
    if smallest is start:
        shown = replace(start, expected=store.get(test.shown_answer or test.answer))
        return replace(_evidence(probe, shown, failed), test=test.name, origin=origin)
    # A program decides what is left of a test, so nothing that is left of the teacher's own is shown.
    if test.from_spec and problem.spec and little_is_left(problem.spec, start.input, smallest.input):
        origin = Origin.SHRUNK
    return replace(_evidence(probe, smallest, failed), origin=origin)


def search_small_inputs(judge: Judge, failed: FailedProgram, test: Test) -> Evidence | None:
    """Tries inputs from the spec alone, which a whole class shares. `test` gives the settings."""
    program, avoid, settings = failed.program, _secret_inputs(judge, failed), test.settings.for_new_inputs()
    # A program that also loops without end must not use up the search for another kind of failure.
    passes_over_timeouts = (
        failed.has_timeouts and failed.kind is not None and failed.verdict is not Verdict.TLE
    )
    problem = _with_short_limit(judge, failed) if passes_over_timeouts else failed.problem
    budget, found = Budget(_SEARCH_SECONDS * (3 if passes_over_timeouts else 1)), None
    with Probe(judge, problem, settings) as probe:
        for digests in cached(_answered_small_inputs, judge, failed.problem, settings):
            data, answer = map(judge.store.get, digests)
            if data in avoid:
                continue
            run = probe.compare(program, data, answer)
            budget.spend()
            is_wanted = failed.kind in (None, kind_of(run))
            if (
                is_wanted
                and run.verdict in QUICK_TO_SHRINK
                and (run := probe.confirm(program, run)).clearly_failed
            ):
                run = minimise(probe, program, run, Budget(SHRINK_SECONDS, SHRINK_RUNS), avoid=avoid)
            if is_wanted and run.clearly_failed:
                found = run
            if found or not budget.remains():
                break
        if found is None:
            return None
        evidence = _evidence(probe, found, failed)
    if found.verdict is Verdict.TLE and timeout_cause(found.input, None) is not Mistake.ENDLESS:
        evidence = _smaller_timeout(judge, failed, found, avoid) or evidence
    return replace(evidence, origin=Origin.SEARCH)


def _with_short_limit(judge: Judge, failed: FailedProgram) -> Problem:
    """Returns the problem with a time limit that is still ample for a small input."""
    limits = judge.job(failed.problem, failed.program).limits
    limits = replace(limits, cpu_ms=min(limits.cpu_ms, _SHORT_LIMIT_MS))
    return replace(failed.problem, limits=limits, allowances={"*": Allowance()})


def _smaller_timeout(
    judge: Judge, failed: FailedProgram, run: ProbeRun, avoid: set[bytes]
) -> Evidence | None:
    """Shrinks under a short limit, since each step waits for it, and confirms under the real one."""
    with Probe(judge, _with_short_limit(judge, failed), run.settings) as probe:
        smallest = minimise(probe, failed.program, run, Budget(SHRINK_SECONDS, SHRINK_RUNS), avoid=avoid)
    if smallest is run:
        return None
    with Probe(judge, failed.problem, run.settings) as probe:
        again = probe.confirm(failed.program, smallest)
        return (
            _evidence(probe, again, failed) if again.verdict is Verdict.TLE and again.clearly_failed else None
        )


def _evidence(probe: Probe, run: ProbeRun, failed: FailedProgram) -> Evidence:
    crash, hint = general_words(run)
    return replace(probe.evidence(run, failed.max_bytes), general_message=crash, general_hint=hint)


def _secret_inputs(judge: Judge, failed: FailedProgram) -> set[bytes]:
    """As a search would spell them: a teacher may write 1.5 for 1.500."""
    spec = failed.problem.spec
    if spec is None:
        return set()
    harness = harness_of(failed.problem)
    inputs = (harness.as_fields(judge.store.get(digest), Settings()) for digest in failed.secrets)
    return {render(spec.input, parse_input(spec, data)) for data in inputs if data is not None}


def _answered_small_inputs(judge: Judge, problem: Problem, settings: Settings) -> tuple[tuple[str, str], ...]:
    from judge.generate.plan.sources import small_inputs

    assert problem.spec
    budget, pairs = Budget(_ANSWERING_SECONDS), []
    with Probe(judge, problem, settings) as probe:
        for data in islice(small_inputs(problem.spec, SMALL_BYTES), _SMALL_INPUTS):
            if answered := probe.answered(data):
                pairs.append((judge.store.put(answered[0]), judge.store.put(answered[1])))
            budget.spend()
            if not budget.remains():
                break
    return tuple(pairs)
