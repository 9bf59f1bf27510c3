"""Makes a checker, interactor or input validator speak the problem package format's protocol.

Usage: adapter.py ROLE PARTIAL COUNT COMMAND... ARGUMENTS...
COMMAND, which has COUNT words, starts the program. ARGUMENTS are what the judging system passes.
PARTIAL is "partial" where the package can score a share of a test.
"""

import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.checkers import testlib_protocol
else:  # it lies beside this file in the package
    import testlib_protocol

ACCEPT, REJECT, FAULT = 42, 43, 1


def testlib(command: "list[str]", arguments: "list[str]", interactive: bool) -> int:
    given, answer, feedback = arguments[0], arguments[1], Path(arguments[2])
    output = feedback / "output.txt"

    def run(checked: str) -> "tuple[int, str]":
        done = subprocess.run([*command, given, checked, answer], stderr=subprocess.PIPE, check=False)
        return done.returncode, done.stderr.decode("utf-8", "backslashreplace")

    if not interactive:
        output.write_bytes(sys.stdin.buffer.read())
    exit_code, stderr = run(str(output))
    output.unlink(missing_ok=True)
    reading = testlib_protocol.read(exit_code, stderr, None if interactive else lambda: run(answer))
    (feedback / "judgemessage.txt").write_text(stderr + reading.fault, "utf-8")
    if reading.fault:
        return FAULT
    (feedback / "teammessage.txt").write_text(reading.message, "utf-8")
    if reading.share is not None:
        (feedback / "score_multiplier.txt").write_text(str(reading.share))
    return ACCEPT if reading.accepted else REJECT


def main() -> int:
    role, partial, count, *words = sys.argv[1:]
    command, arguments = words[: int(count)], words[int(count) :]
    if role == "input":
        return REJECT if subprocess.call(command) else ACCEPT
    if role == "output":
        status = subprocess.call(command + arguments)
    else:
        status = testlib(command, arguments, role == "testlib-interactor")
    if partial != "partial":
        Path(arguments[2], "score_multiplier.txt").unlink(missing_ok=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
