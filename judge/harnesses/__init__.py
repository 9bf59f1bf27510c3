"""The ways to run a test: one file for each."""

from judge.harnesses.streams import Harness
from judge.model.problem import Problem


def harness_of(problem: Problem) -> Harness:
    """Returns the way to run the problem's tests that have an input. For the others, see `unit_tests`."""
    exercise = problem.exercise
    if exercise.function:
        from judge.harnesses.calls import CallHarness

        return CallHarness(problem.spec, exercise.has_test_files, exercise.function)
    if command_line := exercise.command_line:
        from judge.harnesses.command_line import CommandLineHarness

        uses_files = bool(exercise.has_test_files or command_line.reads or command_line.writes)
        return CommandLineHarness(problem.spec, uses_files, command_line)
    # Only a tolerance needs the spec, and the results of a job that holds one change with it.
    spec = problem.spec if problem.checker.comparison.exact_integers else None
    if exercise.drivers:
        from judge.harnesses.driver import DriverHarness

        return DriverHarness(spec, exercise.has_test_files)
    return Harness(spec, exercise.has_test_files)
