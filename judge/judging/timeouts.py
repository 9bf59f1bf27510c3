"""Telling a program that does not end from one that is only slow."""

import re
from collections.abc import Sequence

from judge.engine.jobs import CaseOutcome
from judge.judging.judge import Judge
from judge.languages.homes import conventions_of
from judge.languages.language import language_named
from judge.languages.toolchain import faster_language
from judge.model.config import Config
from judge.model.diagnosis import Mistake
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite
from judge.model.program import Program
from judge.model.verdict import Verdict

FINISHED = (Verdict.AC, Verdict.WA)
SHORT_BYTES = 2 * KIB
_TINY = 10  # up to this size, even trying every order of the values ends in time
_SMALL = 1000  # above this, an ordinary method that is too slow explains a timeout
_FAR_LONGER = 20


def size_of(data: bytes) -> int:
    """Returns about how much work a short input can ask for: its count of values, or the largest of them."""
    words = re.findall(rb"[^\s,()\[\]{}'\"]+", re.sub(rb"\w+\(", b"(", data))  # a function's name is no value
    numbers = (re.fullmatch(rb"[-+]?([1-9]\d{0,18}|0)(\.\d*)?", word) for word in words)
    sizes = [int(number[1]) if number else len(word) for word, number in zip(words, numbers, strict=True)]
    return max([len(words), *sizes])


def timeout_cause(data: bytes, longest_finished_bytes: int | None) -> Mistake:
    """Returns what a timeout on this input means. The second value is None if no run of the program ended."""
    if len(data) > SHORT_BYTES:
        return Mistake.SLOW
    size = size_of(data)
    if size <= _TINY or (longest_finished_bytes or 0) > max(SHORT_BYTES, _FAR_LONGER * len(data)):
        return Mistake.ENDLESS
    return Mistake.SLOW if size > _SMALL and longest_finished_bytes is not None else Mistake.ENDLESS_OR_SLOW


def cause_of_timeouts(
    judge: Judge, suite: Suite, program: Program, outcomes: Sequence[CaseOutcome]
) -> Mistake | None:
    """Returns one cause for all of a program's timeouts, which its shortest tests decide."""
    runs = [(test, each.judgement) for test, each in zip(suite.tests, outcomes, strict=True)]
    # Arguments and files are input too, and nothing here says how much.
    runs = [(test, run) for test, run in runs if not (test.is_unit_test or test.settings.files)]
    timed_out = [test for test, run in runs if run.verdict is Verdict.TLE and not run.diagnosis.mistake]
    if not timed_out:
        return None
    longest = max((test.input_bytes for test, run in runs if run.verdict in FINISHED), default=None)
    causes = {
        timeout_cause(
            " ".join(test.settings.program_args).encode() + b" " + judge.store.get(test.input), longest
        )
        for test in timed_out
        if test.input_bytes <= SHORT_BYTES
    }
    cause = next(
        (each for each in (Mistake.ENDLESS, Mistake.ENDLESS_OR_SLOW) if each in causes), Mistake.SLOW
    )
    return with_faster_language(cause, suite.problem, program, judge.config)


def with_faster_language(cause: Mistake, problem: Problem, program: Program, config: Config) -> Mistake:
    """Only a program that is slow on large inputs hears of PyPy."""
    language = language_named(program.language, config)
    if problem.exercise.packages:
        language = conventions_of(language).with_packages(language, problem.exercise.packages)
    if cause is Mistake.SLOW and not language.packages and faster_language(language, config):
        return Mistake.TRY_PYPY
    return cause
