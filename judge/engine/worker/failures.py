"""Why a run failed, in words for the person who wrote the program."""

import re
import signal

from judge.engine.jobs import Code
from judge.engine.worker.traces import with_culprit
from judge.files.text import lossless
from judge.model.checker import Judgement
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
_EXCEPTION = re.compile(
    r'(?m)^(?:Exception in thread "[^"\n]*" |terminate called .* of \'|Unhandled exception\. )?'
    r"([\w.:]*(?:Error|Exception)\b|std::\w+|Stack overflow(?=\.))"
    r"|^(?:panic|fatal error): (?:runtime error: )?(index out of range|slice bounds out of range"  # Go
    r"|integer divide by zero|assignment to entry in nil map|all goroutines are asleep|stack overflow)"
    r"|^(panic): "
    r"|^\S.*\.rb:\d+:in .* \(([A-Z][\w:]*)\)$"
)
# How Python, the JVM, Ruby and Rust report it. In other languages it ends the program.
_THREAD_DIED = re.compile(
    r"(?m)^(Exception in thread |Exception ignored in thread |#<Thread:.* terminated with exception"
    r"|thread '.*'.* panicked at)"
)
_UNDEFINED = re.compile(r"(?m)^(?:\./)?(.+?):(\d+):\d+: runtime error: (.*)")
_ADDRESS = re.compile(r"ERROR: AddressSanitizer: ([\w-]+)")


def was_idle(outcome: Outcome, limits: Limits) -> bool:
    return outcome.exceeded == "wall" and outcome.usage.cpu_ms <= limits.cpu_ms


def failure_of(outcome: Outcome, limits: Limits, code: Code) -> Judgement | None:
    usage = outcome.usage
    crashed = outcome.exit_code != 0 and not outcome.exceeded
    stderr = lossless(outcome.stderr) if crashed else ""
    # Memory first: a program that is out of memory often also runs out of time.
    if usage.peak_bytes > limits.memory_bytes:
        peak, limit = show_bytes(usage.peak_bytes), show_bytes(limits.memory_bytes)
        return Judgement(Verdict.MLE, f"reached {peak}; the limit is {limit}")
    refused = crashed and code.language.out_of_memory and re.search(code.language.out_of_memory, stderr)
    if outcome.exceeded == "memory" or refused:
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
        return Judgement(
            Verdict.TLE, message, hint="The program sleeps, or waits for input that never comes."
        )
    if outcome.exceeded or usage.cpu_ms > limits.cpu_ms:
        return Judgement(Verdict.TLE, f"used more than {show_ms(limits.cpu_ms)} of CPU time")
    if crashed:
        crash = Judgement(Verdict.RTE, (code.sanitize and _finding(stderr, code)) or _crash(outcome, stderr))
        return with_culprit(crash, stderr, code) if code.start or code.driver else crash
    return None


def with_dead_thread(judgement: Judgement, outcome: Outcome, limits: Limits, code: Code) -> Judgement:
    """An exception in a thread leaves the exit code at 0. If the output is then wrong, that is the cause."""
    stderr = lossless(outcome.stderr) if judgement.verdict is Verdict.WA else ""
    if not (died := _THREAD_DIED.search(stderr)):
        return judgement
    if code.language.out_of_memory and re.search(code.language.out_of_memory, stderr):
        limit = show_bytes(limits.memory_bytes)
        return Judgement(Verdict.MLE, f"a thread asked for more memory than the limit of {limit} allows")
    cause = _exception(stderr[died.start() :])
    return Judgement(Verdict.RTE, f"a thread ended with an exception{cause}, and the output is wrong")


def _exception(stderr: str) -> str:
    """The last one's name, in brackets."""
    names = ["".join(groups) for groups in _EXCEPTION.findall(stderr)]
    return f" ({names[-1]})" if names else ""


def _crash(outcome: Outcome, stderr: str) -> str:
    cause = _exception(stderr)
    if outcome.signal is None:
        return f"exited with code {outcome.exit_code}{cause}"
    name = next((each.name for each in signal.Signals if each == outcome.signal), f"signal {outcome.signal}")
    return f"killed by {name}{cause}" + (f": {_SIGNALS[name]}" if name in _SIGNALS else "")


def _finding(stderr: str, code: Code) -> str:
    """A sanitizer's report as `file:line: what`, at the first line of the program's own."""
    undefined, address = _UNDEFINED.search(stderr), _ADDRESS.search(stderr)
    if not (undefined or address):
        return ""
    assertion = re.search(r"Assertion .* failed", stderr)
    what = undefined[3] if undefined else assertion[0] if assertion else address[1] if address else ""
    names = "|".join(re.escape(name) for name, _ in code.files)
    place = re.search(rf"(?m)(?:^|[ /])((?:{names}):\d+)", stderr)
    return f"{place[1]}: {what}" if place else what
