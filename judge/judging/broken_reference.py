"""Shrinking and saving a made-up input that breaks a reference, so that the setter can run it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from judge.engine.session import working_seconds
from judge.harnesses import harness_of
from judge.judging.judge import Judge
from judge.judging.own_programs import BrokenReferenceError
from judge.model.errors import JudgeError
from judge.model.limits import MIB
from judge.model.problem import Problem, Settings
from judge.model.verdict import Verdict

_SHRINK_SECONDS = 4.0
_MAX_SHRUNK_BYTES = 8 * MIB


@contextmanager
def naming_the_input(judge: Judge, problem: Problem) -> Iterator[None]:
    """Replaces a BrokenReferenceError by the one for the smallest input found, and saves that input."""
    try:
        yield
    except BrokenReferenceError as found:
        raise _saved(judge, problem, _shrunk(judge, problem, found)) from None


def warn_of_broken_reference(judge: Judge, problem: Problem, error: BrokenReferenceError) -> None:
    """For an input that a search met outside the tests. Those were checked, so every verdict stands."""
    if error.location not in judge.warned_places:
        judge.warned_places.add(error.location)
        judge.warn(str(_saved(judge, problem, error)))


def _saved(judge: Judge, problem: Problem, error: BrokenReferenceError) -> BrokenReferenceError:
    path = judge.store.save_for_user(f"{problem.name}.in", harness_of(problem).as_stored(error.data))
    error.hint += f"\nThat input is saved as {path}"
    return error


def _shrunk(judge: Judge, problem: Problem, found: BrokenReferenceError) -> BrokenReferenceError:
    from judge.generate.shrink.reducer import reduce
    from judge.judging.probe import Probe

    is_quick = found.verdict in (Verdict.WA, Verdict.RTE) and len(found.data) <= _MAX_SHRUNK_BYTES
    fields = harness_of(problem).as_fields(found.data, Settings())
    if not (problem.spec and is_quick and fields):
        return found
    smallest, deadline = found, working_seconds() + _SHRINK_SECONDS

    def fails(data: bytes) -> bool:
        nonlocal smallest
        try:
            if answered := probe.answered(data):
                probe.check_answer(*answered, Settings(), only=found.ref)
        except BrokenReferenceError as error:
            if (error.ref, error.verdict) == (found.ref, found.verdict):
                smallest = error
                return True
        return False

    with suppress(JudgeError), Probe(judge, problem, Settings(), main_reference_only=True) as probe:
        reduce(problem.spec, fields, fails, lambda: working_seconds() < deadline, thorough=False)
    return smallest
