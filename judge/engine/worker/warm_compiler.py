"""A javac that stays running. It runs no code of a submission, so one serves them all."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.languages.commands import fill
from judge.languages.language import Language, Words
from judge.languages.toolchain import Toolchain
from judge.model.errors import JudgeFaultError
from judge.model.limits import Limits, WarmMode
from judge.sandbox import Command, Mount, Outcome, Sandbox, View

# With these, or with a compiled class among the files, javac could load a plug-in or a processor.
_LOADING_OPTIONS = ("@", "-proc", "--proc", "-Xplugin")


def is_safe_when_warm(toolchain: Toolchain, argv: Words, names: Sequence[str]) -> bool:
    tools = {name: os.path.realpath(path) for name, path in toolchain.tools}
    is_own_jdk = Path(tools.get("java", "")).with_name("javac") == Path(os.path.realpath(argv[0]))
    options = [word for word in argv if word.startswith(_LOADING_OPTIONS)]
    return is_own_jdk and options == ["-proc:none"] and all(name.endswith(".java") for name in names)


class CompilerFolders(NamedTuple):
    server: Path
    boost: Path
    workspace: Path  # holds one submission at a time


class WarmCompiler:
    def __init__(
        self,
        open_sandbox: Callable[[View], Sandbox],
        language: Language,
        toolchain: Toolchain,
        limits: Limits,
        folders: CompilerFolders,
    ) -> None:
        assert language.warm and language.boost
        server, boost, workspace = folders
        self._workspace = workspace
        mounts = (Mount(workspace, "program", writable=True), Mount(server, "warm"), Mount(boost, "boost"))
        self._sandbox = sandbox = open_sandbox(View(mounts, toolchain.folders))
        boost_flags = [flag.replace("{boost}", sandbox.path("boost")) for flag in language.boost.run]
        argv = fill(language.warm.compiler, toolchain, {"warm": sandbox.path("warm"), "boost": boost_flags})
        environment = toolchain.environment(language)
        self._command = Command(argv, limits, environment, sandbox.path("program"), warm=WarmMode.REUSE)

    def compile(self, folder: Path, argv: Words) -> Outcome | None:
        """Does what the command `argv` would do in `folder`. None unless that succeeds."""
        arguments = ["-cp", ".", *(word for word in argv[1:] if not word.startswith("-J"))]
        _move_contents(folder, self._workspace)
        try:
            outcome = self._sandbox.run(
                self._command, os.fsencode("".join(f"{word}\0" for word in arguments))
            )
        except JudgeFaultError:
            return None
        finally:
            _move_contents(self._workspace, folder)
        if outcome.exit_code not in (0, 1):  # javac itself failed
            self._sandbox.restart()
        return outcome if outcome.exit_code == 0 and not outcome.exceeded else None

    def close(self) -> None:
        self._sandbox.close()
        shutil.rmtree(self._workspace, ignore_errors=True)


def _move_contents(source: Path, target: Path) -> None:
    for path in source.iterdir():
        path.rename(target / path.name)
