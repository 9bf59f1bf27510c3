r"""A teacher's own unit tests, run by their framework: many in one process, each with its own result.

A runner reads a request on its standard input. It has a line each for a token, and for the limits in ms
(CPU and wall for one test, and more for starting). Then come three lists, each after its length: the targets,
the tests to run (none: all), and files, each as its name, its size and its bytes.

It reports events on its standard output, between what the tests print. Each is a line of the token and
fields, parted by tabs, with `\\`, `\t` and `\n` escaped:

    start KEY NAME PARAMETERS FILE WEIGHT IS_HIDDEN
    end STATUS CPU_MS SCORE MESSAGE REPORT     the status is pass, fail, error, timeout or skip
    broken MESSAGE REPORT                      a file or a class of tests could not be set up, or torn down
    timeout cpu|wall                           the runner ends itself; so it does by SIGPROF or SIGALRM
    tampered                                   an assertion that must fail did not
    done

The token is new for each process, so a program that merely prints a report reports nothing.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from judge.files.text import lossless
from judge.languages.drivers import JoinedTests, without_provided
from judge.languages.homes import unit_testing_of
from judge.languages.language import Language
from judge.model.exercise import Exercise, ListedTest
from judge.model.limits import Limits
from judge.model.program import Program, SourceFile

START_MS = 5000  # for loading a framework and the program, on top of a test's limit
_ESCAPES = {b"\\": b"\\", b"t": b"\t", b"n": b"\n"}
_MAX_FIELD_BYTES = 16_000


def assemble(program: Program, language: Language, exercise: Exercise, suite: str) -> list[JoinedTests]:
    """Returns the program with all the tests of a suite, and then with each of its files if it has several.

    Hidden tests may use what the public files define, but not the other way round.
    """
    unit_tests, testing = exercise.unit_tests, unit_testing_of(language)
    assert unit_tests
    own = unit_tests.public if suite == "public" else unit_tests.hidden
    files = {file.name: file for file in (*exercise.provided, *unit_tests.public, *own)}
    tests = list(filter(testing.holds_tests, own))
    program = without_provided(program, exercise)

    def joined(chosen: Sequence[SourceFile]) -> JoinedTests:
        helpers = [file for file in files.values() if file not in chosen]
        return testing.join(program, chosen, helpers, language, exercise)

    if not tests:
        return []
    whole = joined(tests)
    is_divisible = len(tests) > 1 and not whole.sent_files
    return [whole, *(joined([test]) for test in tests if is_divisible)]


def request(
    token: str,
    limits: Limits,
    targets: Sequence[str],
    keys: Sequence[str],
    files: Iterable[SourceFile],
    wall_factor: float,
) -> bytes:
    def listed(items: Sequence[bytes]) -> bytes:
        return b"%d\n%s" % (len(items), b"".join(items))

    def line(text: str) -> bytes:
        return text.replace("\\", "\\\\").replace("\n", "\\n").encode(errors="replace") + b"\n"

    head = f"{token}\n{limits.cpu_ms:.0f}\n{limits.wall_ms * wall_factor:.0f}\n{START_MS}\n".encode()
    sent = [b"%s%d\n%s" % (line(file.name), len(file.data), file.data) for file in files]
    return head + listed(list(map(line, targets))) + listed(list(map(line, keys))) + listed(sent)


@dataclass(slots=True)
class ReportedTest:
    test: ListedTest
    status: str = ""  # empty if the process ended first
    cpu_ms: float = 0
    score: float | None = None
    message: str = ""
    report: str = ""
    printed: bytes = b""


@dataclass(slots=True)
class Report:
    """What one process said."""

    tests: list[ReportedTest] = field(default_factory=list)
    broken: ReportedTest | None = None  # the first
    tests_before_broken: int = 0
    timeout: str = ""
    is_tampered: bool = False
    is_done: bool = False
    printed_first: bytes = b""  # before any test


def read_report(output: bytes, token: str) -> Report:
    printed_first, *events = output.split(f"\n{token}\t".encode())
    report = Report(printed_first=printed_first)
    for event in events:
        line, has_end, printed = event.partition(b"\n")
        if has_end:
            _add_event(report, [_unescaped(each) for each in line.split(b"\t")])
        if report.tests and not report.tests[-1].status:
            report.tests[-1].printed += printed
    return report


def _add_event(report: Report, fields: list[str]) -> None:
    running = report.tests[-1] if report.tests and not report.tests[-1].status else None
    match fields:
        case ["start", key, name, parameters, file, weight, is_hidden]:
            test = ListedTest(key, name, parameters, file, _number(weight), bool(is_hidden))
            report.tests.append(ReportedTest(test))
        case ["end", status, cpu_ms, score, message, text] if running:
            running.status, running.cpu_ms, running.score = status, _number(cpu_ms) or 0, _number(score)
            running.message, running.report = message, text
        case ["broken", message, text] if not report.broken:
            report.tests_before_broken = len(report.tests)
            report.broken = ReportedTest(ListedTest("", ""), "error", message=message, report=text)
        case ["timeout", kind]:
            report.timeout = kind
        case ["tampered"]:
            report.is_tampered = True
        case ["done"]:
            report.is_done = True


def _unescaped(text: bytes) -> str:
    return lossless(
        re.sub(rb"\\(.)", lambda found: _ESCAPES.get(found[1], found[0]), text[:_MAX_FIELD_BYTES])
    )


def _number(text: str) -> float | None:
    return float(text) if re.fullmatch(r"\d{1,12}(\.\d*)?([eE]-?\d)?", text) else None
