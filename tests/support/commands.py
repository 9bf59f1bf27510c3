"""Running the real `judge` command, in a new interpreter or in a fork from fork_server.py."""

import atexit
import json
import os
import select
import signal
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

JUDGE = [sys.executable, "-m", "judge"]
_server_is_busy = threading.Lock()


def judge_cli(*words, cwd=None, env=None, timeout=900):
    """Runs the real command in a process of its own.

    With `env`, even an empty one, that is a new interpreter, with its own imports and hash seed.
    """
    words = list(map(str, words))
    if env is None and _what_python_reads_at_start() == _AT_START and _server_is_busy.acquire(blocking=False):
        try:
            return _run_in_a_fork(words, Path(cwd or ".").resolve(), timeout)
        finally:
            _server_is_busy.release()
    return subprocess.run(
        [*JUDGE, *words],
        cwd=cwd,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )


def _what_python_reads_at_start():
    prefixes = ("PYTHON", "LANG", "LC_", "TZ", "TMPDIR")
    return {name: value for name, value in os.environ.items() if name.startswith(prefixes)}


_AT_START = _what_python_reads_at_start()


@cache
def _server():
    command = [sys.executable, "-P", Path(__file__).with_name("fork_server.py")]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    atexit.register(server.communicate)  # it ends with its input
    return server


def _run_in_a_fork(words, cwd, timeout):
    server = _server()
    with tempfile.NamedTemporaryFile("r") as stdout, tempfile.NamedTemporaryFile("r") as stderr:
        request = {"words": words, "cwd": str(cwd), "env": dict(os.environ)}
        server.stdin.write(
            f"{json.dumps(request | {'stdout': stdout.name, 'stderr': stderr.name})}\n".encode()
        )
        child, has_ended = int(server.stdout.readline()), False
        try:
            has_ended = bool(select.select([server.stdout], [], [], timeout)[0])
        finally:
            if not has_ended:
                os.kill(child, signal.SIGKILL)
            status = int(server.stdout.readline())
        if not has_ended:
            raise subprocess.TimeoutExpired([*JUDGE, *words], timeout, stdout.read(), stderr.read())
        return subprocess.CompletedProcess([*JUDGE, *words], status, stdout.read(), stderr.read())
