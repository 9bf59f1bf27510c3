"""Starts a Python program as an exercise asks: as it is, under a driver, or by calling its functions.

It runs in the sandbox, beside the program, also on PyPy. The judge adds the last lines, which say what to do.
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
_HEAP_TYPE = 1 << 9  # the flag of a class that was made at run time
_ABSENT = object()
STUDENTS_FILES: list[str] = []  # a crash report shows the values of their lines, and of no driver's
_PLAIN = {type(None), bool, int, float, complex, str, bytes}


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A traceback without the frames of this file."""
    frames = []
    while trace:
        if trace.tb_frame.f_globals is not globals() and "<frozen" not in trace.tb_frame.f_code.co_filename:
            frames.append(trace)
        trace = trace.tb_next
    for frame in reversed(frames):
        frame.tb_next, trace = trace, frame
    sys.stdout.flush()
    try:  # noqa: SIM105
        exec(source_of(".values.py"), {"error": error, "folder": FOLDER, "names": STUDENTS_FILES})
    except Exception:  # the traceback matters more
        pass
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
    unreadable = posix.open("/dev/null", posix.O_WRONLY)
    posix.dup2(unreadable, 0)
    posix.close(unreadable)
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


def load(name: str, module: Any, has_input: bool = False) -> None:
    """Runs the file in `module`. Its own main program and its own tests do not count.

    `has_input` says that a driver has made up an input for it to read.
    """
    arguments, read = sys.argv, input
    if len(arguments) == 1:
        sys.argv = NoArguments([module.__file__])
    if not has_input:
        builtins.input = refuse_input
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
    """Says whether a statement failed, and did not merely exit or try to read input."""
    return not isinstance(stop, SystemExit) and getattr(stop, "errno", None) != errno.EBADF


class UnreadableError(Exception):
    """Says that a value keeps its contents where Python code cannot see them."""


def literal(value: Any, outer: tuple[int, ...] = ()) -> str:
    """Returns Python text for the value. A subclass counts as its base, as it does for `==`."""
    if type(value) in _PLAIN or (type(value) in (list, tuple) and set(map(type, value)) <= _PLAIN):
        return repr(value)
    if id(value) in outer:
        return "..."

    def inner(item: Any) -> str:
        return literal(item, (*outer, id(value)))

    if (
        type(value).__module__ == "numpy"
        and getattr(value, "shape", None) == ()
        and value.dtype.kind in "biufc"
    ):
        return repr({"b": bool, "f": float, "c": complex}.get(value.dtype.kind, int)(value))
    for base in (int, float, complex, str, bytes):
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
    if kind.__name__ == "GenericAlias":  # as `list[0]` gives. It has itself as an item, without end
        raise UnreadableError(str(value))
    # A class that was written in C may keep its contents outside its attributes.
    native = next((base for base in kind.__mro__[:-1] if is_native(base)), None)
    if hasattr(value, "__iter__") and (
        native or hasattr(value, "__next__") or not hasattr(value, "__dict__")
    ):
        return f"{kind.__name__}({inner(list(value))})"
    if kind is object or (native and not isinstance(value, BaseException)):
        raise UnreadableError(kind.__name__)
    parts = list(map(inner, value.args)) if native else []
    parts += [f"{name}={inner(getattr(value, name, None))}" for name in attribute_names(value)]
    return f"{kind.__name__}({', '.join(parts) or repr('')})"


def is_native(kind: type) -> bool:
    if kind.__name__ in ("SimpleNamespace", "Generic"):  # all that these hold is in their attributes
        return False
    members = vars(kind)
    is_class_statement = kind.__flags__ & _HEAP_TYPE and "__module__" in members
    has_attributes = "__slots__" in members or any("__dict__" in vars(base) for base in kind.__mro__)
    return not (is_class_statement and has_attributes) or type(members.get("__new__")) is type(len)


def attribute_names(value: Any) -> list[str]:
    slots = [
        name
        for base in type(value).__mro__
        if "__slots__" in vars(base)
        for name, member in vars(base).items()
        if type(member).__name__ == "member_descriptor"
    ]
    names = [*getattr(value, "__dict__", ()), *slots]
    return [name for name in names if not (name[:2] == name[-2:] == "__")]


def result_line(value: Any) -> str:
    try:
        return literal(value)
    except UnreadableError as error:
        return f"<{str(error)!r}>"  # no literal starts so


class NoResultError(BaseException):
    """Its text is the line that stands for the result."""


class Caller:
    """Runs statements, as `calls.py` packs them, on a student's module."""

    def __init__(self, module: Any, spellings: dict[str, tuple[str, ...]]) -> None:
        self.module, self.spellings = module, spellings
        self.variables: dict[str, Any] = {}
        self.owner: Any = None  # this and the next are those of the last call
        self.arguments: Any = ()

    def value(self, packed: Any) -> Any:
        if type(packed) is dict:
            return {key: self.value(member) for key, member in packed.items()}
        if type(packed) not in (list, tuple):
            return packed
        if not packed or packed[0] is not ...:
            return type(packed)([self.value(item) for item in packed])
        if len(packed) > 2:
            return self.call(packed, is_plain=False)
        if packed[1] not in self.variables:  # the call that was to make it raised an exception
            raise NoResultError("None")
        return self.variables[packed[1]]

    def call(self, packed: Any, is_plain: bool) -> Any:
        _, name, receiver, arguments, keywords = packed
        owner = self.value(receiver) if receiver else self.module
        member = self.member(owner, name)
        if arguments is None:
            return member
        if not is_plain:
            arguments = [self.value(each) for each in arguments]
        count = len(arguments) - len(keywords)
        result = member(*arguments[:count], **dict(zip(keywords, arguments[count:])))  # noqa: B905
        self.owner, self.arguments = owner, arguments
        return result

    def member(self, owner: Any, name: str) -> Any:
        if name == "__eq__":
            return lambda other: owner == other
        for spelling in self.spellings[name]:
            first, _, second = spelling.partition(".")
            member = getattr(owner, first, _ABSENT)
            if (member := getattr(member, second, _ABSENT) if second else member) is not _ABSENT:
                return member
        raise NoResultError(f"missing {name}")

    def lines(self, target: str, packed: Any, is_plain: bool, labels: tuple[str, ...]) -> str:
        self.owner, self.arguments = None, ()
        result = self.call(packed, is_plain) if is_plain else self.value(packed)
        if target:
            self.variables[target] = result
        lines = ["None" if target or result is self.owner else result_line(result)]
        for label, value in zip(labels, self.arguments):  # noqa: B905
            if type(value) in (list, tuple, dict, set, frozenset):
                lines.append(f"{label} = {result_line(value)}")
        return "\n".join(lines)


def exception_line(error: Exception, raises: tuple[str, ...], is_reference: bool) -> str:
    """Returns the line for an exception that is a result, and nothing for any other."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if isinstance(error, TypeError) and trace and trace.tb_frame.f_globals is globals():  # it does not fit
        return ""
    if listed := [kind.__name__ for kind in type(error).__mro__ if kind.__name__ in raises]:
        return f"raises {' '.join(listed)}"
    return "outside" if is_reference and isinstance(error, AssertionError) else ""


def call_functions(
    name: str,
    spellings: dict[str, tuple[str, ...]],
    raises: tuple[str, ...],
    prints: bool,
    is_reference: bool,
) -> None:
    """Standard input holds the statements. Standard output gets the results: see `generic/calls.py`."""
    batches = marshal.loads(sys.stdin.buffer.read())
    _, results = set_streams_aside()
    caller = Caller(new_module("solution", name), spellings)
    load(name, caller.module)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    if prints:
        posix.dup2(results, 1)
    separator = "\x1e" if prints else ""
    with open(results, "w", encoding="utf-8", errors="backslashreplace") as out:  # noqa: PTH123
        for statement in (each for batch in batches for each in marshal.loads(batch)):
            try:
                text = caller.lines(*statement)
            except NoResultError as error:
                text = str(error)
            except Exception as error:
                if not (text := exception_line(error, raises, is_reference)):
                    raise
            if prints:
                sys.stdout.flush()
            out.write(f"{separator}{text}\n{separator}")
            out.flush()
            if text.startswith("missing "):
                break


class HeldInput:
    """Stands for the standard input while a file loads, when it has nothing to give, and is real afterwards.

    The driver may have part of its input in the stream's buffer already.
    """

    is_held = True

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        member = getattr(self.stream, name)
        return HeldInput(member) if name in ("buffer", "read", "readline", "readlines") else member

    def __call__(self, *arguments: Any) -> Any:
        return self.released()(*arguments)

    def __iter__(self) -> Any:
        return iter(self.released())

    def __next__(self) -> Any:
        return next(self.released())

    def released(self) -> Any:
        if HeldInput.is_held:
            raise OSError(errno.EBADF, "there is no input")
        return self.stream


class SolutionImporter:
    """Runs the student's file when the driver imports `solution`, as Python would, and not before."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.own_input = input

    def find_spec(self, module_name: str, path: Any = None, target: Any = None) -> Any:
        if module_name != "solution":
            return None
        return sys.modules["_frozen_importlib"].ModuleSpec(module_name, self)

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__file__ = f"{FOLDER}/{self.name}"
        stdin = sys.stdin
        has_input = stdin is not sys.__stdin__ or input is not self.own_input
        sys.stdout.flush()
        given, printed = set_streams_aside()
        sys.stdin, HeldInput.is_held = stdin if has_input else HeldInput(stdin), True
        try:
            load(self.name, module, has_input)
        finally:
            sys.stdin, HeldInput.is_held = stdin, False
            posix.dup2(given, 0)
            posix.dup2(printed, 1)
            posix.close(given)
            posix.close(printed)


def run_driver(name: str, driver: str, students_files: list[str], end_mark: str) -> None:
    """Writes the mark as the program ends, unless a student's line ended it."""
    import atexit

    def is_students(frame: Any) -> bool:
        return frame.f_code.co_filename.replace(f"{FOLDER}/", "", 1) in students_files

    def mark() -> None:
        posix.write(2, end_mark.encode())

    def exit_at_once(status: int, real_exit: Any = posix._exit) -> None:
        if not is_students(sys._getframe(1)):
            mark()
        real_exit(status)

    posix._exit = sys.modules.get("os", posix)._exit = exit_at_once  # type: ignore[assignment,attr-defined]
    sys.meta_path.insert(0, SolutionImporter(name))
    try:
        run_as_main(driver)
    except SystemExit as stop:
        trace = stop.__traceback__
        while trace and not is_students(trace.tb_frame):
            trace = trace.tb_next
        if trace is None:
            atexit.register(mark)
        raise
    atexit.register(mark)  # which comes after the driver's threads


def run_as_main(name: str) -> None:
    module = new_module("__main__", name)
    sys.argv[0] = module.__file__
    exec(compiled(name), vars(module))


def set_up(ignore_prompts: bool, entry: str) -> None:
    STUDENTS_FILES.append(entry)
    sys.excepthook = report
    if ignore_prompts:
        read = input
        builtins.input = lambda prompt="", /: read()
