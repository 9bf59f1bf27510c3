"""Runs a teacher's pytest or unittest files in the sandbox. See `harnesses/unit_tests.py` for the protocol.

It imports the framework first, and only then reads a request. So one fork server does for a whole class.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import os
import pdb  # noqa: F401  # pytest would import it in every run
import random
import re
import signal
import sys
import traceback
import unittest
import unittest.mock
from collections.abc import Generator
from pathlib import Path
from time import process_time  # a test may mock the module's
from typing import Any

import _pytest.config
import pytest

PLANTED_FILE = "gj_planted_test.py"
PLANTED = """
import unittest

def test_assert():
    assert False

class Planted(unittest.TestCase):
    def test_assert(self):
        self.assertEqual(0, 1)
"""
OPTIONS = "-s -qq --no-header --no-summary --tb=native --continue-on-collection-errors --rootdir=.".split()
UNUSED_PLUGINS = "cacheprovider stepwise junitxml pastebin doctest faulthandler setuponly setupplan".split()
MAX_FRAMES = 20


def read_line() -> str:
    text = sys.stdin.buffer.readline().decode().removesuffix("\n")
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] == "n" else found[1], text)


def read_list() -> list[str]:
    return [read_line() for _ in range(int(read_line()))]


def framework_parts() -> list[tuple[Any, dict[str, Any]]]:
    """Returns what decides whether a test passes, with all that each can be asked to do."""
    case, runner = sys.modules["unittest.case"], sys.modules["_pytest.runner"]
    holders = [unittest, case, unittest.TestCase, unittest.mock.NonCallableMock, case._Outcome]
    holders += [
        case._AssertRaisesContext,
        pytest,
        runner,
        pytest.CallInfo,
        pytest.TestReport,
        pytest.Function,
    ]
    holders += [
        sys.modules["_pytest.unittest"].TestCaseFunction,
        type(pytest.approx(0)),
        type(pytest.raises(OSError)),
    ]
    return [
        (
            holder,
            {
                name: one
                for name, one in vars(holder).items()
                if callable(one) or isinstance(one, classmethod)
            },
        )
        for holder in holders
    ]


def planted_assertions_fail() -> bool:
    case = unittest.TestCase()
    for name, arguments in (("assertEqual", (0, 1)), ("assertTrue", (False,)), ("assertIn", (0, []))):
        with contextlib.suppress(AssertionError):
            getattr(case, name)(*arguments)
            return False
    return True


def described(error: BaseException) -> tuple[str, str]:
    """Returns its message, and a traceback of the frames that are the teacher's or the student's."""
    if isinstance(error, pytest.Collector.CollectError) and error.__cause__:
        error = error.__cause__
    folder = f"{Path.cwd()}/"
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(folder)
    ]
    del frames[MAX_FRAMES // 2 : -MAX_FRAMES // 2]
    last = "".join(traceback.format_exception_only(error))
    text = f"Traceback (most recent call last):\n{''.join(traceback.format_list(frames))}{last}"
    message = last.strip()
    if isinstance(error, SyntaxError):
        message = message.rpartition("\n")[2]
    elif is_failure(error) and str(error):
        message = str(error)
    if is_failure(error) and frames:
        message = f"{frames[-1].filename}:{frames[-1].lineno}: {message}"
    return message.replace(folder, ""), text.replace(folder, "")


def is_failure(error: BaseException) -> bool:
    return isinstance(error, (AssertionError, pytest.fail.Exception))


class Reporter:
    """A plugin of pytest."""

    def __init__(self) -> None:
        self.token = read_line()
        self.cpu_ms, self.wall_ms, self.start_ms = (int(read_line()) for _ in range(3))
        self.targets, self.wanted = read_list(), set(read_list())
        self.events = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
        self.parts = framework_parts()
        self.status, self.texts = "", ("", "")

    def send(self, *fields: object) -> None:
        for stream in (sys.stdout, sys.__stdout__):
            with contextlib.suppress(Exception):  # a test may have closed it, or put anything in its place
                stream.flush()  # type: ignore[union-attr]
        escaped = (
            str(each).replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n") for each in fields
        )
        self.events.write("\n" + "\t".join((self.token, *escaped)) + "\n")
        self.events.flush()

    def set_timers(self, more_ms: int) -> None:
        """Either ends the process, so no `except` can stop it."""
        for timer, number, limit_ms in (
            (signal.ITIMER_PROF, signal.SIGPROF, self.cpu_ms),
            (signal.ITIMER_REAL, signal.SIGALRM, self.wall_ms),
        ):
            signal.signal(number, signal.SIG_DFL)
            signal.setitimer(timer, (limit_ms + more_ms) / 1000)

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            self.send("broken", *described(call.excinfo.value))

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> bool:
        self.send("broken", *described(excinfo.value))
        return True

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        planted = [item for item in items if item.nodeid.startswith(PLANTED_FILE)]
        others = [item for item in items if item not in planted]
        items[:] = planted + [item for item in others if not self.wanted or item.nodeid in self.wanted]

    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        return "", "", ""  # a letter would be taken for what a test printed

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        if self.status in ("", "pass"):
            if report.failed:
                error = call.excinfo.value if call.excinfo else AssertionError(report.longreprtext)
                self.status, self.texts = "fail" if is_failure(error) else "error", described(error)
            elif report.skipped:
                self.status = "skip"
            elif call.when == "call":
                self.status = "pass"
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        is_planted, function = item.nodeid.startswith(PLANTED_FILE), getattr(item, "function", None)
        self.status, self.texts = "", ("", "")
        if not is_planted:
            file, _, name = item.nodeid.partition("::")
            name, bracket, parameters = name.partition("[")
            is_hidden = getattr(function, "__visibility__", "visible") != "visible" or hasattr(
                function, "__hide_errors__"
            )
            weight = getattr(function, "__weight__", "")
            self.send(
                "start",
                item.nodeid,
                name.replace("::", "."),
                bracket + parameters,
                file,
                weight,
                "1" * is_hidden,
            )
        self.set_timers(0)
        started = process_time()
        result = yield
        cpu_ms = 1000 * (process_time() - started)
        self.set_timers(self.start_ms)
        if not is_planted:
            score = vars(function).pop("__score__", "") if function else ""
            self.send("end", self.status or "error", f"{cpu_ms:.2f}", score, *self.texts)
        if (is_planted and self.status != "fail") or self.is_changed():
            self.send("tampered")
            os._exit(0)
        return result

    def is_changed(self) -> bool:
        same = (
            vars(holder).get(name) is member
            for holder, members in self.parts
            for name, member in members.items()
        )
        return not (all(same) and planted_assertions_fail())


def write_files() -> None:
    for _ in range(int(read_line())):
        path = Path(read_line())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(sys.stdin.buffer.read(int(read_line())))
        if path.suffix == ".py" and str(path.with_suffix("")) in sys.stdlib_module_names:
            sys.modules.pop(path.stem, None)  # as a student's queue.py would be found without pytest
    Path(PLANTED_FILE).write_text(PLANTED)


def main() -> None:
    for name in _pytest.config.default_plugins:
        importlib.import_module(f"_pytest.{name}")
    gc.freeze()
    with contextlib.suppress(OSError):
        os.getpgid(-7)  # a fork server returns from this in each child: see fork_server.c
    reporter = Reporter()
    write_files()
    random.seed(0)  # tests that draw numbers draw the same for everyone
    sys.path.insert(0, str(Path.cwd()))
    sys.stderr = sys.stdout
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    reporter.set_timers(reporter.start_ms)
    plugins = [f"-pno:{name}" for name in UNUSED_PLUGINS] + [
        f"-p{name}" for name in os.environ["GJ_PLUGINS"].split()
    ]
    status = pytest.main([*OPTIONS, *plugins, *reporter.targets, PLANTED_FILE], plugins=[reporter])
    if status in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        reporter.send("done")
    os._exit(int(status == pytest.ExitCode.USAGE_ERROR))


if __name__ == "__main__":
    main()
