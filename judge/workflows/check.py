"""`judge check`: a problem is sound, and each of its variants gets the verdict of its folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from judge.judging.expectations import later_tests_may_help, mismatch, needs_every_test
from judge.judging.judge import Judge
from judge.judging.oracle import Oracle
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.model.config import Config
from judge.model.errors import Errors, UsageError
from judge.model.problem import Problem, Suite
from judge.model.results import SubmissionResult
from judge.model.units import counted
from judge.model.variant import FOLDER_VERDICTS, Variant
from judge.problem.find import (
    bundled_problems,
    find_problem,
    locate_problem,
    looks_like_problem,
    problems_under,
)
from judge.workflows.checker_tests import run_checker_tests
from judge.workflows.counterexamples import with_counterexample
from judge.workflows.validate import check_invalid_inputs

if TYPE_CHECKING:
    from judge.workflows.changed import Changes


def variants_of(problem: Problem) -> list[Variant]:
    """The references count too: they must keep to the limits."""
    paths = {variant.program.path for variant in problem.variants}
    references = [ref for ref in problem.references if ref.path not in paths]
    return [Variant(ref, "reference", FOLDER_VERDICTS["accepted"]) for ref in references] + list(
        problem.variants
    )


def every_problem() -> list[str]:
    paths = [Path()] if looks_like_problem(Path()) else problems_under(Path("problems"))
    if not paths:
        bundled = ", ".join(path.name for path in problems_under(bundled_problems()))
        hint = f"Name a problem, or start one with `judge new NAME`. Bundled: {bundled}."
        raise UsageError("there are no problems under problems/", hint=hint)
    return list(map(str, paths))


def select(name: str, changes: "Changes | None", config: Config) -> tuple[Problem, list[Variant]] | None:
    """The problem and the variants to check. None if the change does not touch it."""
    try:
        problem = find_problem(name, config)
    except UsageError:
        if changes is None or changes.near(locate_problem(name)):
            raise
        return None
    variants = variants_of(problem) if changes is None else changes.variants(locate_problem(name), problem)
    return None if variants is None else (problem, variants)


def sound_part(judge: Judge, problem: Problem, errors: Errors) -> Suite | None:
    """Notes the problem's errors. Returns it without its broken tests and references, if it can."""
    with errors.noting():
        check_invalid_inputs(Oracle(judge, problem))
    with errors.noting():
        run_checker_tests(judge, problem)
    rest = problem
    while rest.has_inputs or rest.exercise.unit_tests:
        with errors.noting():
            suite = prepare(judge, rest)
            if left_out := len(problem.tests) - len(rest.tests):
                note = f"The solutions are judged without {counted(left_out, 'broken test')}."
                suite = replace(suite, notes=(*suite.notes, note))
            return suite
        broken = {error.part for error in errors.found.values()}
        tests = tuple(test for test in rest.tests if test.name not in broken)
        others = tuple(ref for ref in rest.references[1:] if str(ref.path) not in broken)
        if (tests, others) == (rest.tests, rest.references[1:]):
            break
        rest = replace(rest, tests=tests, references=rest.references[:1] + others)
    return None


def readable(judge: Judge, variants: Sequence[Variant], errors: Errors) -> list[Variant]:
    """Notes each variant whose files make no program."""
    return [each for each in variants if errors.attempt(partial(judge.load, each.program), None)]


def check_and_explain(judge: Judge, suite: Suite, variants: Sequence[Variant]) -> Iterator[SubmissionResult]:
    """`check_variants`, with a counterexample for each variant that misses its expectation."""
    for variant, result in zip(variants, check_variants(judge, suite, variants), strict=True):
        if result.mismatch:
            result = with_counterexample(judge, suite, judge.load(variant.program), result, for_student=False)
        yield result


def check_variants(judge: Judge, suite: Suite, variants: Sequence[Variant]) -> Iterator[SubmissionResult]:
    """In order. A variant stops at its first failure, unless its expectation speaks of every test."""
    for every_test, run in groupby(variants, needs_every_test):
        batch = list(run)
        programs = [judge.load(variant.program) for variant in batch]
        results = judge_programs(judge, suite, programs, fail_fast=not every_test)
        for variant, program, result in zip(batch, programs, results, strict=True):
            if later_tests_may_help(variant, result):
                (result,) = judge_programs(judge, suite, [program], fail_fast=False)
            if variant.peer_language and mismatch(variant, result):
                note = f"It is as expected only with {variant.peer_language}, which other tools use."
                other = replace(program, language=variant.peer_language, notes=(*program.notes, note))
                (second,) = judge_programs(judge, suite, [other], fail_fast=not every_test)
                result = result if mismatch(variant, second) else second
            yield replace(result, expected=variant.folder, mismatch=mismatch(variant, result))
