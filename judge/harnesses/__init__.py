"""The ways to run a test: one file for each."""

from judge.harnesses.streams import Harness
from judge.model.problem import Problem


def harness_of(problem: Problem) -> Harness:
    if problem.exercise.function:
        from judge.harnesses.calls import CallHarness

        return CallHarness(problem.spec, problem.exercise.function)
    # Only a tolerance needs the spec, and the results of a job that holds one change with it.
    spec = problem.spec if problem.checker.comparison.exact_integers else None
    if problem.exercise.drivers:
        from judge.harnesses.driver import DriverHarness

        return DriverHarness(spec)
    return Harness(spec)
