"""The line of a crash is found in each runtime's report, whatever else the program printed."""

import pytest

from judge.engine.worker.traces import innermost_place
from judge.judging.causes import exit_code_hint


@pytest.mark.parametrize(
    "noise", ["", "01" * 100_000, "0.5 " * 50_000, "\n" * 200_000], ids=["none", "word", "line", "blank"]
)
@pytest.mark.parametrize(
    ("report", "file"),
    [
        ("\tat java.base/java.util.Scanner.next(Scanner.java:9)\n\tat Main.main(Main.java:7)", "Main.java"),
        ("    at Object.<anonymous> (/box/a.js:7:15)", "a.js"),
        ("    #1 0x55 in f(int, std::vector<int>&) /box/a.cpp:7", "a.cpp"),
        ("    #0 0x55 in main a.c:7", "a.c"),
        ("my sum.c:7:3: runtime error: signed integer overflow", "my sum.c"),
        ("main: a.c:7: main: Assertion `n' failed.", "a.c"),
    ],
)
def test_the_line_is_found_after_long_debugging_output(noise, report, file):
    assert innermost_place(f"{noise}\n{report}\n", [file]) == (file, 7)


@pytest.mark.parametrize(
    ("message", "is_hinted"), [("exited with code 3", True), ("killed by SIGTRAP", False)]
)
def test_only_an_exit_code_is_blamed_on_the_exit_code(message, is_hinted):
    assert bool(exit_code_hint(message, b"3\n", b"3\n", b"")) is is_hinted
