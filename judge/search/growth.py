"""Timing a slow program and the reference on inputs that grow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.engine.jobs import Case
from judge.fields.block import Spec
from judge.fields.text import parse_input
from judge.generate.expand.blocks import build
from judge.generate.expand.effort import USUAL_PATIENCE, Effort
from judge.generate.plan.parameters import InputParameters
from judge.generate.recipe import Recipe
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import can_make_inputs, reference_job
from judge.judging.probe import Probe
from judge.judging.timeouts import FINISHED
from judge.languages.language import language_named
from judge.model.cases import Origin
from judge.model.growth import Growth, GrowthPoint
from judge.model.problem import Problem, Settings, Suite
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.search.budget import Budget

_MAX_RUN_MS = 2000
_MAX_VALUES = 500_000  # in one input
_BUILDING_SECONDS = 6.0  # once for each problem
_SEED = 20_011  # any that no test's recipe is likely to have
_SMALL_TOP = 128  # up to here sizes rise evenly, since a method that tries everything soon runs out of time
_EVEN_STEPS = 16
_MAX_OWN_POINTS = 8
_MIN_OWN_POINTS = 3
_CLEARLY_SLOWER_MS = 100


@dataclass(frozen=True, slots=True)
class Ladder:
    """Inputs of rising sizes."""

    size_name: str
    steps: tuple[tuple[int, Case], ...]
    origin: Origin
    unit: str = ""


def measure_growth(judge: Judge, suite: Suite, program: Program, for_student: bool) -> Growth | None:
    """Returns None if no inputs at hand show the program slowing down."""
    if not suite.problem.references or suite.problem.checker.interactor:
        return None
    measured = (_timed(judge, suite.problem, program, each) for each in _ladders(judge, suite, for_student))
    return next(filter(None, measured), None)


def _ladders(judge: Judge, suite: Suite, for_student: bool) -> Iterator[Ladder]:
    """New inputs owe nothing to the hidden tests, so whatever a program does on them may be shown."""
    if suite.problem.spec and can_make_inputs(suite.problem):
        name, steps = cached(_new_inputs, judge, suite.problem, suite.settings)
        cases = tuple((size, Case(digest, settings=suite.settings)) for size, digest in steps)
        yield Ladder(name, cases, Origin.SEARCH)
    tests = [test for test in suite.input_tests if test.input_bytes and (test.public or not for_student)]
    # One test stands for each doubling of the size.
    chosen = {
        test.input_bytes.bit_length(): test for test in sorted(tests, key=lambda test: test.input_bytes)
    }
    cases = tuple((test.input_bytes, Case(test.input, settings=test.settings)) for test in chosen.values())
    origin = Origin.PUBLIC if all(test.public for test in chosen.values()) else Origin.HIDDEN
    yield Ladder("the input", cases, origin, "bytes")


def _new_inputs(
    judge: Judge, problem: Problem, settings: Settings
) -> tuple[str, tuple[tuple[int, str], ...]]:
    """Returns the name of what grows, and each size with the digest of its input."""
    assert problem.spec
    parameters = InputParameters(problem.spec)
    tops = _what_grows(problem.spec, parameters)
    others = {size.key: "~1" if size.role == "rounds" else "max" for size in parameters.sizes}
    budget, steps = Budget(_BUILDING_SECONDS), []
    with Probe(judge, problem, settings) as probe:
        for size in _sizes_up_to(min(tops.values(), default=0)):
            sizes = dict.fromkeys(tops, size)
            if sizes.keys() <= others.keys() and not parameters.fits(sizes, _MAX_VALUES):
                continue
            recipe = Recipe(_SEED, others, most_values=_MAX_VALUES).but(dict.fromkeys(tops, f"~{size}"))
            data = build(parameters.constraints, recipe, Effort(USUAL_PATIENCE))
            if data and (answered := probe.answered(data)):
                steps.append((size, judge.store.put(answered[0])))
            budget.spend()
            if not budget.remains():
                break
    return " = ".join(tops), tuple(steps)


def _what_grows(spec: Spec, parameters: InputParameters) -> dict[str, int]:
    """Returns the fields that grow together, with their largest values: the sizes, or else the numbers."""
    tops = {size.key: size.high for size in parameters.sizes if size.role != "rounds"}
    if not tops:
        recipe = Recipe(_SEED, {single.key: "max" for single in parameters.singles}, most_values=_MAX_VALUES)
        data = build(parameters.constraints, recipe, Effort(USUAL_PATIENCE))
        values = parse_input(spec, data) if data else {}
        tops = {key: value for key in recipe.picks if isinstance(value := values.get(key), int)}
    tops = tops or {size.key: size.high for size in parameters.sizes}
    # One with a far lower bound, such as the number of colours, is not what makes an input large.
    return {key: top for key, top in tops.items() if 10 * top >= max(tops.values())}


def _sizes_up_to(top: int) -> list[int]:
    if top <= _SMALL_TOP:
        return (
            sorted({max(1, top * step // _EVEN_STEPS) for step in range(1, _EVEN_STEPS + 1)}) if top else []
        )
    return [top >> halvings for halvings in reversed(range(top.bit_length() - 2))]


def _timed(judge: Judge, problem: Problem, program: Program, ladder: Ladder) -> Growth | None:
    if len(ladder.steps) < _MIN_OWN_POINTS:
        return None
    cases = tuple(case for _, case in ladder.steps)
    job = judge.job(problem, program, cases).with_sanitizers(False)
    limits = replace(job.limits, cpu_ms=min(job.limits.cpu_ms, _MAX_RUN_MS))
    job = replace(job, limits=limits, rules=None, fail_fast=True, rerun_borderline=False)
    alike = (each for each in problem.references if judge.load(each).language == program.language)
    reference = next(alike, problem.references[0])
    own, theirs = judge.run([job, replace(reference_job(judge, problem, reference, cases), rules=None)])
    points = []
    for (size, _), mine, other in zip(ladder.steps, own.outcomes, theirs.outcomes, strict=True):
        if other.judgement.verdict is not Verdict.AC:
            break
        point = GrowthPoint(size, other.usage.cpu_ms)
        if mine.judgement.verdict is Verdict.TLE:
            point = replace(point, cpu_ms=limits.cpu_ms, stopped=True)
        elif mine.judgement.verdict in FINISHED:
            point = replace(point, cpu_ms=mine.usage.cpu_ms)
        points.append(point)
    times = [point.cpu_ms for point in points if point.cpu_ms is not None]
    if len(times) < _MIN_OWN_POINTS or times[-1] < min(times) + _CLEARLY_SLOWER_MS:
        return None
    language = judge.load(reference).language
    name = "" if language == program.language else language_named(language, judge.config).name
    shown = points[max(0, len(times) - _MAX_OWN_POINTS) :]
    return Growth(ladder.size_name, tuple(shown), ladder.origin, name, ladder.unit)
