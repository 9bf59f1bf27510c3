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


def compiled(name: str, statement: Any = None) -> Any:
    """The file, or one statement of it."""
    if statement is None:
        return compile(source_of(name), name, "exec", dont_inherit=True)
    import ast

    return compile(ast.Module([statement], []), name, "exec", dont_inherit=True)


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


def refuse_input(prompt: object = "") -> str:
    """`input` while a file loads. A loop that asks again after a bare `except:` must end too."""

    def stop(frame: Any, event: str, argument: object) -> Any:
        if event == "line":
            raise OSError(errno.EBADF, "there is no input")
        return stop

    if input is not refuse_input:  # the file kept this function, and has loaded since
        return input(prompt)
    sys.settrace(lambda *_: None)
    frame: Any = sys._getframe(1)
    while frame.f_globals is not globals():
        frame.f_trace, frame = stop, frame.f_back
    raise OSError(errno.EBADF, "there is no input")


def load(name: str) -> Any:
    """The file as the module `solution`. Its own main program and its own tests do not count."""
    module = new_module("solution", name)
    arguments, sys.argv = sys.argv, NoArguments([module.__file__])
    read, builtins.input = input, refuse_input
    code = compiled(name)
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as stop:
        sys.settrace(None)
        run_the_rest(name, module, stop)
    functions = {getattr(each, "co_name", "") for each in code.co_consts} | {*vars(builtins)}
    variables = {key for key, value in vars(module).items() if not callable(value) and key[:2] != "__"}
    if hidden := functions & variables:
        restore_functions(name, module, hidden)
    sys.argv, builtins.input = arguments, read
    sys.stdout.flush()
    return module


def run_the_rest(name: str, module: Any, stop: BaseException) -> None:
    """Goes on after the statement that raised `stop`, unless that is an import or a definition."""
    import ast

    trace = stop.__traceback__
    while trace and trace.tb_frame.f_globals is not vars(module):
        trace = trace.tb_next
    if trace is None:
        raise stop
    statements = ast.parse(source_of(name)).body
    failed = next(each for each in statements if (each.end_lineno or 0) >= trace.tb_lineno)
    if is_error(stop):
        if isinstance(failed, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)):
            raise stop
        print(f"{name}, line {trace.tb_lineno} was skipped: {type(stop).__name__}: {stop}", file=sys.stderr)
    for statement in statements[statements.index(failed) + 1 :]:
        if isinstance(statement, ast.While):  # it may wait for what was to be read
            continue
        try:
            exec(compiled(name, statement), vars(module))
        except (Exception, SystemExit):
            sys.settrace(None)


def restore_functions(name: str, module: Any, hidden: set[str]) -> None:
    """Undoes `area = area(3, 4)` or `max = best(a)` in the file's own main, unless a function reads that."""
    import ast

    tree = ast.parse(source_of(name))
    called: set[str] = set()
    for function in (node for node in ast.walk(tree) if isinstance(node, (ast.FunctionDef, ast.Lambda))):
        nodes = list(ast.walk(function))
        callees = {node.func for node in nodes if isinstance(node, ast.Call)}
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        local -= {each for node in nodes if isinstance(node, ast.Global) for each in node.names}
        called |= {node.id for node in names if node in callees}
        hidden -= {node.id for node in names if node not in callees} - local
    for each in hidden & called & {*vars(builtins)}:
        delattr(module, each)
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef) and statement.name in hidden:
            exec(compiled(name, statement), vars(module))


def is_error(stop: BaseException) -> bool:
    """To exit or to read input is none."""
    return not isinstance(stop, SystemExit) and getattr(stop, "errno", None) != errno.EBADF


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
    exec(compiled(driver or name), vars(module))
