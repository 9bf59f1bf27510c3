"""A problem's generated tests: from its lock file, or chosen afresh."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from judge.fields.block import Spec
from judge.generate import lock
from judge.generate.answers import AnswerInputs, Mutants
from judge.generate.dice import Dice
from judge.generate.plan.guided.literals import Literals, literals_of
from judge.generate.plan.largest_sizes import BUDGET
from judge.generate.plan.obstacles import scripts_timed, unsatisfiable
from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.selection import Chosen, Progress, TestSelection
from judge.generate.recipe import Generated
from judge.generate.user_generators import Generator, load_generators
from judge.model.errors import Location, ProblemError
from judge.model.problem import Problem

__all__ = ["AnswerInputs", "Generated", "Listener", "generate_tests", "is_locked"]

DEFAULT_SEED = 0
TESTS = 95  # with its samples, a problem has about 100
MIN_FROM_SPEC = 45  # however many generators.py makes
MIN_FOR_GROUP = 12


class Listener(NamedTuple):
    progress: Progress = lambda stage, built: None
    note: Callable[[str], None] = lambda message: None  # of what the tests lack
    chosen: Chosen = lambda data, answer: None


_NOBODY = Listener()


def is_locked(problem: Problem, seed: int | None) -> bool:
    return seed is None and (problem.root / lock.FILE).exists()


def generate_tests(
    problem: Problem,
    oracle: AnswerInputs,
    seed: int | None = None,
    ignore_lock: bool = False,
    listener: Listener = _NOBODY,
    mutants: Mutants | None = None,
    cores: int = 1,
) -> list[Generated]:
    """Returns small tests first, and no input twice. With a seed, the lock file is not read."""
    generators = load_generators(problem)
    if not ignore_lock and is_locked(problem, seed):
        return lock.replay(problem, generators)
    seed = DEFAULT_SEED if seed is None else seed
    tests = [test for one in generators.values() for test in _own_tests(problem, one, oracle, seed)]
    if problem.spec:
        spec_tests = partial(_spec_tests, problem, oracle, seed, listener, mutants, cores)
        quota = max(MIN_FROM_SPEC, TESTS - len(tests))
        groups = {
            group.name: group.spec for group in problem.groups if group.spec and group.spec != problem.spec
        }
        # A group's tests are tests of the whole problem too, so the groups take half of the quota.
        for name, spec in groups.items():
            share = max(MIN_FOR_GROUP, quota // 2 // len(groups))
            tests += spec_tests(spec, name, share, BUDGET // 3 // len(groups))
        share, budget = (quota // 2, BUDGET * 2 // 3) if groups else (quota, BUDGET)
        try:
            tests += spec_tests(problem.spec, "", share, budget)
        except _NoInputError:
            if not generators:
                raise
    return _named(tests)


class _NoInputError(ProblemError):
    """The spec alone leads to no valid input."""


def _own_tests(problem: Problem, generator: Generator, oracle: AnswerInputs, seed: int) -> list[Generated]:
    calls = generator.calls(Dice(seed, generator.name))
    tests = [Generated(generator.name, generator.make(call, problem.spec), call) for call in calls]
    for call, answer in zip(calls, oracle([test.data for test in tests]), strict=True):
        if answer is None:
            raise ProblemError(
                f"{generator.name} makes an input that a validator rejects, "
                "or whose answer is outside what `output` promises",
                generator.location,
                f"Its arguments were {str(dict(call.arguments))[:200]}.",
            )
    return tests


def _spec_tests(
    problem: Problem, oracle: AnswerInputs, seed: int, listener: Listener, mutants: Mutants | None,
    cores: int, spec: Spec, group: str, quota: int, budget: int,
) -> list[Generated]:  # fmt: skip
    parameters, whose = InputParameters(spec), f'group "{group}": ' if group else ""
    here = Location(str(problem.root / "problem.yaml"))
    selection = TestSelection(parameters, oracle, Dice(seed, group), listener.progress, listener.chosen)
    literals = literals_of(problem.references[0]) if problem.references else Literals()
    with scripts_timed(parameters):
        if error := unsatisfiable(parameters):
            raise _NoInputError(whose + error.message, error.location or here, error.hint)
        chosen = selection.choose(quota, budget, literals, mutants, cores)
    if not chosen:
        hint = "Check the ranges under `output` against what the reference prints."
        hint = f"Check the validators against `input`. {hint}" if problem.validators else hint
        raise _NoInputError(f"{whose}every generated input {_rejection(problem)}", here, hint)
    # A setter who writes generators knows which inputs the spec alone does not give.
    if selection.shortfall and not (problem.generators or problem.generators_py):
        listener.note(f"{whose}{selection.shortfall.message(_rejection(problem))}")
    return [Generated(f"{group} {name}", one.data, replace(one.recipe, group=group)) for name, one in chosen]


def _rejection(problem: Problem) -> str:
    causes = ["is rejected by a validator"] if problem.validators else []
    if not causes or (problem.spec and problem.spec.output):
        causes.append("has an answer that `output` rules out")
    return ", or ".join(causes)


def _named(tests: list[Generated]) -> list[Generated]:
    """Sorts by size, drops repeated inputs, and gives each test its own name, fit for a file."""
    first = {test.data: test for test in reversed(tests)}
    named: dict[str, Generated] = {}
    uses: Counter[str] = Counter()
    for test in sorted(first.values(), key=lambda test: (len(test.data), test.data)):
        name = stem = "-".join(re.findall(r"[^\W_]+", test.name.lower()))[:80] or "test"
        while name in named:
            uses[stem] += 1
            name = f"{stem}-{uses[stem] + 1}"
        named[name] = replace(test, name=f"generated/{name}")
    return list(named.values())
