"""Choosing limits under which every variant keeps its verdict in tools that give no language an allowance."""

import math
from dataclasses import dataclass, replace

from judge.formats.icpc.export.draft import Draft
from judge.formats.icpc.export.submissions import Example
from judge.formats.packages.programs import peer_language
from judge.judging.judge import Judge
from judge.judging.submissions import judge_programs
from judge.judging.time_limit import limit_for
from judge.languages.homes import conventions_of
from judge.languages.language import language_named
from judge.model.config import Config
from judge.model.limits import MIB, Allowance, Limits
from judge.model.problem import Suite, Timing
from judge.model.units import show_bytes, show_ms
from judge.model.verdict import Verdict
from judge.workflows.check import check_variants, variants_of

AC_TO_TIME_LIMIT = 2.0
TIME_LIMIT_TO_TLE = 1.5
_USUAL_LEGACY_MULTIPLIER = 5
_MIN_LEGACY_LIMIT_MS = 1000
_TESTS_TIMED_AGAIN = 5


@dataclass(frozen=True, slots=True)
class PackageLimits:
    limits: Limits
    multiplier: float  # from the slowest accepted submission to the time limit
    margin: float  # every slow variant is known to be too slow for this many times the limit
    examples: list[Example]


def choose_limits(draft: Draft, judge: Judge, suite: Suite) -> PackageLimits:
    examples, peers = [], []
    for example in _examples(draft, judge, suite):
        peer = _as_others_run_it(judge, suite, example)
        if peer.result.verdict is example.result.verdict:
            examples.append(example)
            peers.append(peer)
        else:
            verdict = peer.result.verdict
            draft.notes.append(
                f"{example.program.path} is left out: other tools use PyPy, where it is {verdict}"
            )
    if not any(example.result.verdict is Verdict.AC for example in examples):
        draft.notes.append("there is no accepted submission, which the format requires")
    stated, limits = suite.problem.limits, _limits(suite.problem.limits, examples, judge.config)
    if (limits.cpu_ms, limits.memory_bytes) != (stated.cpu_ms, stated.memory_bytes):
        draft.notes.append(
            f"the limits become {show_ms(limits.cpu_ms)} and {show_bytes(limits.memory_bytes)}, "
            "since other tools give no language an allowance"
        )
    over = [peer for peer in peers if peer.result.verdict in (Verdict.TLE, Verdict.MLE)]
    doubtful = _changed(judge, suite, over, replace(limits, cpu_ms=limits.cpu_ms * TIME_LIMIT_TO_TLE))
    lost = _changed(judge, suite, doubtful, limits)
    for example in lost:
        draft.notes.append(
            f"{example.program.path} is left out: it is not {example.result.verdict} under those limits"
        )
    margin = TIME_LIMIT_TO_TLE if doubtful == lost else 1.0
    multiplier = _legacy_multiplier(peers, limits) if draft.format.legacy else AC_TO_TIME_LIMIT
    kept = [example for example, peer in zip(examples, peers, strict=True) if peer not in lost]
    return PackageLimits(limits, multiplier, margin, kept)


def _examples(draft: Draft, judge: Judge, suite: Suite) -> list[Example]:
    variants = variants_of(suite.problem)
    examples = []
    for variant, result in zip(variants, check_variants(judge, suite, variants), strict=True):
        program = judge.load(variant.program)
        if result.mismatch or result.verdict in (Verdict.CE, Verdict.JE, Verdict.OLE):
            reason = result.message or result.mismatch or f"the format has no folder for {result.verdict}"
            draft.notes.append(f"{program.path} is left out: {reason}")
            continue
        if suite.problem.groups and draft.format.legacy:  # there, the folder depends on the score
            (result,) = judge_programs(judge, suite, [program], fail_fast=False, fresh=True)
        examples.append(Example(variant, program, result))
    return examples


def _limits(stated: Limits, examples: list[Example], config: Config) -> Limits:
    # Filling the memory takes time too, and running out of that first would change the verdict.
    finished = [example for example in examples if example.result.verdict is not Verdict.TLE]
    needed_ms = max((example.slowest_ms for example in finished), default=0) * AC_TO_TIME_LIMIT
    cpu_ms = stated.cpu_ms if needed_ms <= stated.cpu_ms else limit_for(needed_ms, Timing(1))
    sizes = [stated.memory_bytes]
    for example in (each for each in finished if each.result.verdict is not Verdict.MLE):
        sizes.append(
            conventions_of(language_named(example.program.language, config)).least_address_space_bytes
        )
        if example.result.limits and 2 * max(case.peak_bytes for case in example.result.cases) > sizes[0]:
            sizes.append(example.result.limits.memory_bytes)  # it may be living on its allowance
    return replace(stated, cpu_ms=cpu_ms, memory_bytes=math.ceil(max(sizes) / MIB) * MIB)


def _changed(judge: Judge, suite: Suite, examples: list[Example], limits: Limits) -> list[Example]:
    """Those that get another verdict under `limits`."""
    strict = replace(suite, problem=replace(suite.problem, limits=limits, allowances={"*": Allowance()}))
    results = judge_programs(
        judge, strict, [example.program for example in examples], fail_fast=True, fresh=True
    )
    return [
        each
        for each, result in zip(examples, results, strict=True)
        if result.verdict is not each.result.verdict
    ]


def _legacy_multiplier(examples: list[Example], limits: Limits) -> float:
    """Legacy tools derive the limit from the accepted submissions. It must leave room for the wrong ones."""
    right = [each for each in examples if each.result.verdict is Verdict.AC]
    wrong = [each for each in examples if each.result.verdict not in (Verdict.AC, Verdict.TLE)]
    if not (accepted_ms := max((each.slowest_ms for each in right), default=0)):
        return _USUAL_LEGACY_MULTIPLIER
    room_ms = AC_TO_TIME_LIMIT * max((each.slowest_ms for each in wrong), default=0)
    needed = math.ceil(room_ms / accepted_ms) if room_ms > _MIN_LEGACY_LIMIT_MS else 0
    return max(needed, min(_USUAL_LEGACY_MULTIPLIER, limits.cpu_ms // accepted_ms), AC_TO_TIME_LIMIT)


def _as_others_run_it(judge: Judge, suite: Suite, example: Example) -> Example:
    """Python with PyPy, on its first failing test and its slowest ones."""
    if not (language := peer_language(example.variant.program, judge.config)):
        return example
    program, result = replace(example.program, language=language), example.result
    if result.verdict not in (Verdict.TLE, Verdict.MLE):  # those are tried under the package's limits
        cases = sorted(result.cases, key=lambda case: (case is result.first_failure, case.cpu_ms))
        names = {case.name for case in cases[-_TESTS_TIMED_AGAIN:] if case.verdict is not Verdict.SKIP}
        chosen = replace(suite, tests=tuple(test for test in suite.tests if test.name in names))
        (result,) = judge_programs(judge, chosen, [program], fail_fast=True, fresh=True)
    return replace(example, program=program, result=result)
