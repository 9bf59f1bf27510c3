"""A javac that stays running. It runs no code of a submission, so one serves them all."""

import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge.languages.commands import fill
from judge.languages.language import Language, Words
from judge.languages.toolchain import Toolchain
from judge.model.errors import JudgeFaultError
from judge.model.limits import Limits, WarmMode
from judge.sandbox import Command, Mount, Outcome, Sandbox, View
from judge.store.holds import Hold
from judge.store.store import Store

# With these, or with a compiled class among its files, javac could load a plug-in or a processor.
_LOADING_OPTIONS = ("@", "-proc", "--proc", "-Xplugin")


@dataclass(frozen=True, slots=True)
class _Compiler:
    sandbox: Sandbox
    command: Command
    workspace: Path  # holds one submission at a time
    hold: Hold  # keeps its own classes in the cache


class WarmCompilers:
    """As many as there are builds at once."""

    def __init__(
        self,
        store: Store,
        open_sandbox: Callable[[View], Sandbox],
        server: Callable[[Language], Path | None],
        limits: Limits,
    ) -> None:
        self._store = store
        self._open_sandbox = open_sandbox
        self._server = server
        self._limits = limits
        self._idle: defaultdict[object, list[_Compiler]] = defaultdict(list)

    def compile(
        self, language: Language, toolchain: Toolchain, command: Words, sources: Sequence[str], folder: Path
    ) -> Outcome | None:
        """Does what `command` would do in a folder that holds only sources. None unless that succeeds."""
        values = {"sources": sources, "folder": ".", "boost": (), "version_flags": toolchain.flags(language)}
        argv = fill(command, toolchain, values)
        if not _is_safe(toolchain, argv):
            return None
        idle = self._idle[language, toolchain]
        try:
            compiler = idle.pop()
        except IndexError:
            if not (server := self._server(language)):
                return None
            compiler = self._start(language, toolchain, server)
        try:
            return _compile(compiler, argv, folder)
        finally:
            idle.append(compiler)

    def _start(self, language: Language, toolchain: Toolchain, server: Path) -> _Compiler:
        assert language.warm
        workspace = self._store.workspace()
        mounts = (Mount(workspace, "program", writable=True), Mount(server, "warm"))
        sandbox = self._open_sandbox(View(mounts, toolchain.folders))
        argv = fill(language.warm.compiler, toolchain, {"warm": sandbox.path("warm")})
        environment, inside = toolchain.environment(language), sandbox.path("program")
        command = Command(argv, self._limits, environment, inside, warm=WarmMode.REUSE)
        return _Compiler(sandbox, command, workspace, self._store.hold([server.parent.name]))

    def close(self) -> None:
        for idle in list(self._idle.values()):
            with suppress(IndexError):  # another thread may take the last
                while compiler := idle.pop():
                    compiler.sandbox.close()
                    shutil.rmtree(compiler.workspace, ignore_errors=True)


def _is_safe(toolchain: Toolchain, argv: Words) -> bool:
    java = Path(os.path.realpath(dict(toolchain.tools).get("java", "/java")))
    is_same_jdk = java.with_name("javac") == Path(os.path.realpath(argv[0]))
    return is_same_jdk and [word for word in argv if word.startswith(_LOADING_OPTIONS)] == ["-proc:none"]


def _compile(compiler: _Compiler, argv: Words, folder: Path) -> Outcome | None:
    arguments = ["-cp", ".", *(word for word in argv[1:] if not word.startswith("-J"))]
    _move_contents(folder, compiler.workspace)
    try:
        outcome = compiler.sandbox.run(compiler.command, os.fsencode("\0".join([*arguments, ""])))
    except JudgeFaultError:
        return None
    finally:
        _move_contents(compiler.workspace, folder)
    if outcome.exit_code not in (0, 1):  # javac itself failed
        compiler.sandbox.restart()
    return outcome if outcome.exit_code == 0 and not outcome.exceeded else None


def _move_contents(source: Path, target: Path) -> None:
    for path in source.iterdir():
        path.rename(target / path.name)
