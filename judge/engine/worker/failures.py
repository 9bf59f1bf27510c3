"""Why a run failed, in words for the person who wrote the program."""

import re
import signal
from dataclasses import replace

from judge.engine.jobs import Code
from judge.files.text import lossless
from judge.languages.homes import diagnose
from judge.model.checker import Judgement
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.limits import Limits
from judge.model.units import show_bytes, show_ms
from judge.model.verdict import Verdict
from judge.sandbox import Outcome

_SIGNALS = {
    "SIGSEGV": "a bad memory access, such as an index out of range or recursion too deep",
    "SIGABRT": "the program aborted, as a failed assert or an uncaught exception does",
    "SIGFPE": "an arithmetic fault, such as division by zero",
    "SIGBUS": "a bad memory access",
    "SIGILL": "an illegal instruction, often from a function that ends without returning a value",
    "SIGTRAP": "a trap, often from a function that ends without returning a value",
}
# These are mistakes only where the exercise makes the call, and not the program itself.
_CALLING_MISTAKES = (Mistake.NO_FUNCTION, Mistake.WRONG_PARAMETERS)


def was_idle(outcome: Outcome, limits: Limits) -> bool:
    return outcome.exceeded == "wall" and outcome.usage.cpu_ms <= limits.cpu_ms


def failure_of(outcome: Outcome, limits: Limits, code: Code) -> Judgement | None:
    """Returns the verdict on a run that broke a limit or crashed, and None for any other."""
    usage = outcome.usage
    crashed = outcome.exit_code != 0 and not outcome.exceeded
    # Memory first: a program that is out of memory often also runs out of time.
    if usage.peak_bytes > limits.memory_bytes:
        peak, limit = show_bytes(usage.peak_bytes), show_bytes(limits.memory_bytes)
        return Judgement(Verdict.MLE, f"reached {peak}; the limit is {limit}")
    if outcome.exceeded == "memory" or (crashed and _was_refused_memory(outcome, code)):
        peak, limit = show_bytes(usage.peak_bytes), show_bytes(limits.memory_bytes)
        return Judgement(
            Verdict.MLE, f"asked for more memory than the limit of {limit} allows, at a peak of {peak}"
        )
    if outcome.exceeded == "output":
        return Judgement(Verdict.OLE, f"wrote more than {show_bytes(limits.output_bytes)}")
    if was_idle(outcome, limits):
        message = (
            f"idle: still waiting after {show_ms(usage.wall_ms)}, having used {show_ms(usage.cpu_ms)} of CPU"
        )
        return Judgement(Verdict.TLE, message, diagnosis=Diagnosis(Mistake.IDLE))
    if outcome.exceeded or usage.cpu_ms > limits.cpu_ms:
        return Judgement(Verdict.TLE, f"used more than {show_ms(limits.cpu_ms)} of CPU time")
    return _crash(outcome, code) if crashed else None


def with_dead_thread(judgement: Judgement, outcome: Outcome, limits: Limits, code: Code) -> Judgement:
    """An exception in a thread leaves the exit code at 0. If the output is then wrong, that is the cause."""
    if not outcome.stderr or not (diagnosis := _diagnosis(outcome, code)).in_thread:
        return judgement
    if _was_refused_memory(outcome, code):
        limit = show_bytes(limits.memory_bytes)
        return Judgement(Verdict.MLE, f"a thread asked for more memory than the limit of {limit} allows")
    message = f"a thread ended with an exception{_in_brackets(diagnosis)}, and the output is wrong"
    return Judgement(Verdict.RTE, message, diagnosis=diagnosis)


def _was_refused_memory(outcome: Outcome, code: Code) -> bool:
    pattern = code.language.out_of_memory
    return bool(pattern and re.search(pattern, lossless(outcome.stderr)))


def _diagnosis(outcome: Outcome, code: Code) -> Diagnosis:
    files = [name for name, _ in code.files if name != code.start or name == code.driver]
    diagnosis = diagnose(code.language, lossless(outcome.stderr), files)
    in_driver = bool(diagnosis.frames) and diagnosis.frames[0].file == code.driver
    is_exercises_call = in_driver or (bool(code.start or code.driver) and not diagnosis.frames)
    if diagnosis.mistake in _CALLING_MISTAKES:
        return diagnosis if is_exercises_call else replace(diagnosis, mistake=None)
    if in_driver:
        return replace(diagnosis, mistake=Mistake.IN_THE_DRIVER, in_driver=True)
    return diagnosis


def _in_brackets(diagnosis: Diagnosis) -> str:
    return f" ({diagnosis.said.exception})" if diagnosis.said.exception else ""


def _crash(outcome: Outcome, code: Code) -> Judgement:
    diagnosis = _diagnosis(outcome, code)
    said = diagnosis.said
    place = f"{diagnosis.frames[0].file}:{diagnosis.frames[0].line}: " if diagnosis.frames else ""
    if diagnosis.mistake is Mistake.NO_FUNCTION:
        message = f'the program defines no function "{said.missing_function}"'
    elif diagnosis.mistake is Mistake.WRONG_PARAMETERS:
        message = said.fault.removeprefix(f"{said.exception}: ")
    elif code.sanitize and said.sanitizer_report:
        message = place + said.sanitizer_report
    elif outcome.signal is None:
        message = f"exited with code {outcome.exit_code}{_in_brackets(diagnosis)}"
        if not outcome.stderr.strip():  # nothing went wrong but the code, if the output turns out right
            diagnosis = replace(diagnosis, is_bare_exit=True, said=replace(said, fault=message))
    else:
        names = {each.value: each.name for each in signal.Signals}
        name = names.get(outcome.signal, f"signal {outcome.signal}")
        meaning = f": {_SIGNALS[name]}" if name in _SIGNALS else ""
        message = f"killed by {name}{_in_brackets(diagnosis)}{meaning}"
        diagnosis = replace(diagnosis, signal=name)
    if diagnosis.in_driver:
        message = f"the driver failed at {place}{message}"
    return Judgement(Verdict.RTE, message, diagnosis=diagnosis)
