"""Makes a checker, interactor or input validator speak the problem package format's protocol.

Usage: adapter.py ROLE PARTIAL COUNT COMMAND... ARGUMENTS...
COMMAND, which has COUNT words, starts the program. ARGUMENTS are what the judging system passes.
PARTIAL is "partial" where the package can score a share of a test.
"""

import re
import subprocess
import sys
from pathlib import Path

ACCEPT, REJECT, FAULT = 42, 43, 1
TESTLIB_WRONG = (1, 2, 4, 8)


def testlib(command: "list[str]", arguments: "list[str]", interactive: bool) -> int:
    feedback = Path(arguments[2])
    output = feedback / "output.txt"
    if not interactive:
        output.write_bytes(sys.stdin.buffer.read())
    argv = [*command, arguments[0], str(output), arguments[1]]
    done = subprocess.run(argv, stderr=subprocess.PIPE, check=False)
    output.unlink(missing_ok=True)
    (feedback / "judgemessage.txt").write_bytes(done.stderr)
    (feedback / "teammessage.txt").write_bytes(done.stderr)
    percent = re.match(rb"partially correct \((\d+)\)", done.stderr)
    points = re.match(rb"points (\S+)", done.stderr)
    share = int(percent[1]) / 100 if percent else float(points[1]) if points else None
    if share:
        (feedback / "score_multiplier.txt").write_text(str(share))
    if share is not None:
        return ACCEPT if share else REJECT
    if done.returncode in TESTLIB_WRONG and b"Traceback (most recent call last)" not in done.stderr:
        return REJECT
    return FAULT if done.returncode else ACCEPT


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
