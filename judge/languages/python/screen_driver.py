"""Runs the Python program in program.txt on many inputs in one process. It runs in the sandbox, alone.

Standard input is JSON: seconds of CPU time, and pairs of input and answer. For each pair that there is time
for, it prints 1 if the program prints the answer's tokens, else 0.
"""

import json
import os
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path
from types import CodeType

_RUN_SECONDS = 0.5


def _give_up(*_: object) -> None:
    raise TimeoutError


def _tokens_printed(code: CodeType, data: bytes) -> list[bytes] | None:
    with tempfile.TemporaryFile(buffering=0) as given, tempfile.TemporaryFile(buffering=0) as printed:
        given.write(data)
        given.seek(0)
        os.dup2(given.fileno(), 0)
        os.dup2(printed.fileno(), 1)
        with open(0, closefd=False) as sys.stdin, open(1, "w", closefd=False) as sys.stdout:
            signal.setitimer(signal.ITIMER_PROF, _RUN_SECONDS)
            try:
                exec(code, {"__name__": "__main__"})
                for thread in set(threading.enumerate()) - {threading.current_thread()}:
                    thread.join()
            except SystemExit as stop:
                if stop.code:
                    return None
            except Exception:
                return None
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
                os.dup2(given.fileno(), 0)  # `open(0)` closes it, and the next file would take its number
        printed.seek(0)
        return printed.read().split()


def main() -> None:
    seconds, pairs = json.load(sys.stdin)
    code = compile(Path(__file__).with_name("program.txt").read_bytes(), "program", "exec")
    report = os.dup(1)
    signal.signal(signal.SIGPROF, _give_up)
    marks = bytearray()
    for data, answer in pairs:
        if time.process_time() > seconds:
            break
        marks += b"1" if _tokens_printed(code, data.encode()) == answer.encode().split() else b"0"
    os.write(report, marks)


if __name__ == "__main__":
    main()
