"""What a runtime's own report of a crash says about a driver, and about the functions that it calls."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from judge.engine.jobs import Code
from judge.model.checker import Judgement
from judge.model.verdict import Verdict

_PYTHON_FRAME = re.compile(r'(?m)^  File "(.+)", line (\d+)')
# Java's and Node's frames, a sanitizer's, and the first line of an error of Node's or of a sanitizer's.
# A name starts only after a separator, so a long line of debugging output is read once.
_OTHER_FRAME = re.compile(r"(?m)^(?:|[ \t]+(?:at|#\d+) .*?[/():]|\S*?[/():])([^/():\n]+\.\w+):(\d+)")
_MISSING = re.compile(
    r"(?m)^(?:AttributeError: module 'solution' has no attribute '(\w+)'"
    r"|ImportError: cannot import name '(\w+)' from 'solution'"
    r"|SyntaxError: .*(?:an export named|Named export) '([\w$]+)')"
)
_NOT_A_FUNCTION = re.compile(r"(?m)^TypeError: (?:[\w$]+\.)?([\w$]+) is not a (?:function|constructor)")
_WRONG_PARAMETERS = re.compile(r"(?m)^TypeError: [\w.]+\(\) (takes|missing|got) .*argument.*")
_IN_THE_DRIVER = (
    "The error arose in the exercise's driver, not in the program's own lines. "
    "Check that each function returns what the statement asks for."
)


def with_culprit(crash: Judgement, stderr: str, code: Code) -> Judgement:
    """For a program that a driver or a launcher started."""
    place = _innermost_place(stderr, code)
    in_driver = place is not None and place[0] == code.driver
    outside = place is None or in_driver
    if outside and (missing := _MISSING.search(stderr) or _NOT_A_FUNCTION.search(stderr)):
        name = next(filter(None, missing.groups()))
        return replace(crash, message=f'the program defines no function "{name}"', missing=name)
    if outside and (wrong := _WRONG_PARAMETERS.search(stderr)):
        hint = "Give the function the parameters that the statement lists."
        return replace(crash, message=wrong[0].removeprefix("TypeError: "), hint=hint)
    if place and in_driver:
        message = f"the driver failed at {place[0]}:{place[1]}: {crash.message}"
        return replace(crash, message=message, hint=_IN_THE_DRIVER, in_driver=True)
    return crash


def in_call(failure: Judgement, stderr: str, call: str) -> Judgement:
    """An exception in a function exercise, told as what the call did."""
    if failure.verdict is not Verdict.RTE or failure.hint or failure.missing:
        return failure
    _, found, trace = stderr.rpartition("Traceback (most recent call last):\n")
    if not (found and (raised := re.search(r"(?m)^\w.{0,200}", trace))):
        return failure
    if trace.partition("\n")[0].endswith("in <module>"):
        hint = "The lines outside the functions run first. Remove them, or mend them."
        return replace(failure, message=f"before any call, the file raised {raised[0]}", hint=hint)
    return replace(failure, message=f"{call} raised {raised[0]}")


def _innermost_place(stderr: str, code: Code) -> tuple[str, int] | None:
    """Among the program's and the driver's own files."""
    return innermost_place(
        stderr, [name for name, _ in code.files if name != code.start or name == code.driver]
    )


def innermost_place(stderr: str, files: Collection[str]) -> tuple[str, int] | None:
    """The file and line of a report's innermost frame that lies in one of `files`."""
    names = {PurePosixPath(name).name: name for name in files}
    frames = _PYTHON_FRAME.findall(stderr)[::-1] or _OTHER_FRAME.findall(stderr)
    for path, line in frames:
        for name in (PurePosixPath(path).name, path.rpartition(" ")[2]):
            if name in names:
                return names[name], int(line[:9])
    return None
