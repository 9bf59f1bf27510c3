"""Filling in the placeholders of a language's commands."""

import re
from collections.abc import Mapping, Sequence

from judge.languages.language import Language, Words
from judge.languages.toolchain import Toolchain
from judge.model.limits import MIB, Limits

BINARY = ".main"  # no submitted file starts with a dot

_PYTHON_CHECK = """import sys
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1][2:], "exec")
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
"""
# -S skips site-packages and their start-up cost. This puts back exit() and quit(), and hides its own frame.
_PYTHON_START = """def start():
    import builtins, posix, sys
    del globals()["start"], sys.argv[0]
    builtins.exit = builtins.quit = lambda code=None: sys.exit(code)
    path = globals()["__file__"] = sys.argv[0]
    sys.path[0], _, name = path.rpartition("/")
    if allowed := posix.environ.get(b"ALLOWED_PACKAGES"):  # the folder that holds them cannot be listed
        import importlib.machinery, importlib.util, os
        places = {os.path.basename(each).partition(".")[0]: each
                  for each in os.fsdecode(allowed).split(":") if not each.endswith(".libs")}
        class AllowedPackages:
            def find_spec(module, path=None, target=None):
                if module not in places:
                    return None
                place = places[module]
                file = place + "/__init__.py" if os.path.isdir(place) else place
                if os.path.exists(file):
                    return importlib.util.spec_from_file_location(module, file)
                namespace = importlib.machinery.ModuleSpec(module, None)
                namespace.submodule_search_locations = [place]
                return namespace
        sys.meta_path.append(AllowedPackages)
    def report(kind, error, trace):
        sys.__excepthook__(kind, error.with_traceback(trace.tb_next), trace.tb_next)
    sys.excepthook = report
    with open(path, "rb") as file:
        return compile(file.read(), name, "exec")
exec(start())
"""
# A fork server imports those of these modules that the program would import before it does anything else.
# They keep no state. The last call returns in each forked child: see sandbox/native/library/fork_server.c.
_STATELESS_MODULES = """
    __future__ array bisect collections copy dataclasses decimal fractions functools heapq io itertools json
    math operator queue re string sys time typing
"""
_PYTHON_FORK = f"""def serve():
    import gc, posix, sys
    del globals()["serve"]
    stateless = {_STATELESS_MODULES.encode().split()!r}
    own = [name for name in posix.listdir(sys.argv[1].rpartition("/")[0]) if not name.startswith(".")]
    may_shadow = len(own) > 1 or own[0][:-3] in getattr(sys, "stdlib_module_names", [own[0][:-3]])
    with open(sys.argv[1], "rb") as file:
        for line in () if may_shadow else file:
            words = line.partition(b"#")[0].replace(b",", b" ").split()
            names = words[1:2] if line.startswith(b"from ") or b"as" in words else words[1:]
            if words and not (line.startswith((b"import ", b"from ")) and set(names) <= set(stateless)):
                break
            for name in names:
                __import__(name.decode())
    compile("", "", "exec")  # its first call builds every class of `ast`
    if hasattr(gc, "freeze"):
        gc.freeze()  # so that a child's collector copies none of these pages
    posix.getpgid(-7)
serve()
"""


def memory_placeholders(language: Language, limits: Limits) -> dict[str, str]:
    heap_mib = max(32, (limits.memory_bytes - language.runtime_memory) // MIB)
    stack_mib = min(256, heap_mib)  # more only makes endless recursion slow to fail
    return {
        "heap_mib": str(heap_mib),
        "heap_hex": hex(heap_mib * MIB),
        "stack_mib": str(stack_mib),
        "stack_kib": str(stack_mib * 1000),
    }


def fill(command: Words, toolchain: Toolchain, values: Mapping[str, str | Sequence[str]]) -> Words:
    """A value is put in once and never split, so a file's name cannot add words or placeholders."""
    tools = dict(toolchain.tools)
    known = {
        "binary": BINARY,
        "python_check": _PYTHON_CHECK,
        "python_start": _PYTHON_START,
        "python_fork": _PYTHON_FORK + _PYTHON_START,
        **tools,
        **values,
    }
    words: list[str] = []
    for word in (*(tools.get(program, program) for program in command[:1]), *command[1:]):
        value = known.get(word[1:-1]) if word.startswith("{") else None
        if value is None or isinstance(value, str):
            words.append(re.sub(r"\{(\w+)\}", lambda match: str(known.get(match[1], match[0])), word))
        else:
            words += value
    return tuple(words)
