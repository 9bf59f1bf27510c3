"""Starts a Python program as an exercise asks: as it is, under a driver, or by calling its functions.

It runs in the sandbox, beside the program, also on PyPy. The judge adds a last line that calls `main`.
It imports next to nothing, since it starts once for every test.
"""

from __future__ import annotations

import builtins
import errno
import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any

FOLDER = __file__.rpartition("/")[0]
_PLAIN = {type(None), bool, int, float, complex, str, bytes}


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A traceback without the frames of this file."""
    frames = []
    while trace:
        if trace.tb_frame.f_globals is not globals():
            frames.append(trace)
        trace = trace.tb_next
    for frame in reversed(frames):
        frame.tb_next, trace = trace, frame
    sys.stdout.flush()
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def source_of(name: str) -> bytes:
    with open(f"{FOLDER}/{name}", "rb") as file:  # noqa: PTH123
        return file.read()


def new_module(module_name: str, name: str) -> Any:
    module = sys.modules[module_name] = type(sys)(module_name)
    module.__file__ = f"{FOLDER}/{name}"
    return module


def run(name: str, module: Any) -> None:
    exec(compile(source_of(name), name, "exec", dont_inherit=True), vars(module))


def set_streams_aside() -> tuple[int, int]:
    """Printing now goes to standard error, and any way of reading fails. Returns the real streams."""
    real = posix.dup(0), posix.dup(1)
    posix.dup2(posix.pipe()[1], 0)
    posix.dup2(2, 1)
    return real


class NoArguments(list):  # type: ignore[type-arg]
    """`sys.argv` while a file loads: to ask for an argument is to read input."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index > 0:
            raise OSError(errno.EBADF, "there are no arguments")
        return super().__getitem__(index)


def load(name: str) -> Any:
    """The file as the module `solution`. Where it reads input or exits, its own main program has begun."""
    module = new_module("solution", name)
    arguments, sys.argv = sys.argv, NoArguments([module.__file__])
    try:
        run(name, module)
    except (OSError, SystemExit) as stop:
        if isinstance(stop, OSError) and stop.errno != errno.EBADF:
            raise
        trace = stop.__traceback__
        while trace:
            if trace.tb_frame.f_globals is vars(module) and trace.tb_frame.f_code.co_name == "<module>":
                name, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
            trace = trace.tb_next
        define_the_rest(name, line, module)
    sys.argv = arguments
    sys.stdout.flush()
    return module


def define_the_rest(name: str, line: int, module: Any) -> None:
    import ast
    from contextlib import suppress

    kinds = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
    for statement in ast.parse(source_of(name)).body:
        if statement.lineno > line and isinstance(statement, kinds):
            with suppress(Exception, SystemExit):  # it may need what was to be read
                exec(compile(ast.Module([statement], []), name, "exec", dont_inherit=True), vars(module))


def literal(value: Any, outer: tuple[int, ...] = ()) -> str:
    """Python text for the value. A subclass counts as its base, as it does for `==`."""
    if type(value) in _PLAIN or (type(value) in (list, tuple) and set(map(type, value)) <= _PLAIN):
        return repr(value)
    if id(value) in outer:
        return "..."

    def inner(item: Any) -> str:
        return literal(item, (*outer, id(value)))

    for base in (int, float, str, bytes):
        if isinstance(value, base):
            return base.__repr__(value)
    if isinstance(value, list):
        return f"[{', '.join(map(inner, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(inner, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inner(key)}: {inner(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (set, frozenset)):
        text = "{" + ", ".join(sorted(map(inner, value))) + "}" if value else "set()"
        return text if isinstance(value, set) else f"frozenset({text})"
    kind = type(value)
    if kind.__module__ in ("decimal", "fractions", "datetime"):
        return f"{kind.__name__}({str(value)!r})"
    if hasattr(value, "__iter__") and (hasattr(value, "__next__") or not hasattr(value, "__dict__")):
        return f"{kind.__name__}({inner(list(value))})"
    names = [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]
    parts = [f"{name}={inner(getattr(value, name, None))}" for name in names if name[:2] != "__"]
    return f"{kind.__name__}({', '.join(parts) or repr(getattr(value, '__name__', ''))})"


def call_functions(name: str) -> None:
    """Standard input holds the calls. Standard output gets the results, as `checkers.values` reads them."""
    calls = marshal.loads(sys.stdin.buffer.read())
    _, results = set_streams_aside()
    module = load(name)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    with open(results, "w", encoding="utf-8") as out:  # noqa: PTH123
        for function, arguments, keywords, labels in calls:
            lines = [literal(getattr(module, function)(*arguments, **keywords))]
            for label, value in zip(labels, (*arguments, *keywords.values())):  # noqa: B905
                if type(value) not in _PLAIN:
                    lines.append(f"{label} = {literal(value)}")
            out.write("\n".join(lines) + "\n")
            out.flush()


def main(name: str, driver: str, has_function: bool, ignore_prompts: bool) -> None:
    sys.excepthook = report
    if ignore_prompts:
        read = input
        builtins.input = lambda prompt="", /: read()
    if has_function:
        call_functions(name)
        return
    if driver:
        given, printed = set_streams_aside()
        load(name)
        posix.dup2(given, 0)
        posix.dup2(printed, 1)
    module = new_module("__main__", driver or name)
    sys.argv[0] = module.__file__
    run(driver or name, module)
