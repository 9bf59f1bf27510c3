"""Finding a language's toolchain, and running one of its commands in the sandbox."""

import errno
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.engine.worker.locks import Locks
from judge.engine.worker.warm_compiler import WarmCompilers
from judge.files.text import lossless
from judge.languages.commands import fill
from judge.languages.generic.diagnoses import mentions_a_kill, shortened
from judge.languages.homes import conventions_of, diagnose_build
from judge.languages.language import Language, Words
from judge.languages.programs import compiled_names
from judge.languages.toolchain import Stamps, Toolchain, Tools, find_tools, inspect, stamp
from judge.model.errors import JudgeFaultError
from judge.model.limits import GIB, MIB, Limits
from judge.model.program import BuildRules, SourceFile
from judge.sandbox import Command, KilledError, Mount, Outcome, Sandbox, View
from judge.store.store import Store

COMPILE_LIMITS = Limits(cpu_ms=30_000, memory_bytes=2 * GIB, output_bytes=512 * MIB, processes=32)
_MAX_MESSAGE_CHARACTERS = 16_000
_NAME_ERRORS = (errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ)
_WHOLE_PROGRAM = BuildRules()
_TOO_MUCH = {"cpu": "time", "memory": "memory", "output": "output"}


@dataclass(frozen=True, slots=True)
class Build:
    folder: Path | None  # None: it did not compile
    entry: str
    messages: str
    repeatable: bool = True
    note: str = ""


@dataclass(frozen=True, slots=True)
class Prebuilt:
    """A file or a folder that another build has made."""

    path: Path
    needed_to_run: bool


def _link_into(folder: Path, path: Path) -> None:
    """A precompiled header or a jar is large, and hundreds of builds share it."""

    def link(source: str | Path, target: str | Path) -> None:
        Path(target).unlink(missing_ok=True)  # two parts may bring the same file
        try:
            os.link(source, target)
        except OSError:  # the file system has no links, or this file has too many
            shutil.copy(source, target)

    if path.is_dir():
        shutil.copytree(path, folder / path.name, copy_function=link, dirs_exist_ok=True)
    else:
        link(path, folder / path.name)


def _inspected(language: Language, found: Tools, stamps: Stamps) -> tuple[Toolchain, Stamps]:
    """`stamps` is there for the cache's key. Those returned are of the real tools, behind any shim."""
    toolchain = inspect(language, found)
    return toolchain, stamp(toolchain.tools)


class Compiler:
    def __init__(
        self,
        store: Store,
        open_sandbox: Callable[[View], Sandbox],
        warm_server: Callable[[Language], Path | None],
    ) -> None:
        self._store = store
        self._open_sandbox = open_sandbox
        self._toolchains: dict[Language, tuple[Toolchain, Stamps]] = {}
        self._locks = Locks()
        self.warm = WarmCompilers(store, open_sandbox, warm_server, COMPILE_LIMITS)

    def toolchain(self, language: Language) -> Toolchain:
        """Raises MissingToolchainError."""
        with self._locks[language]:
            known = self._toolchains.get(language)
            if known is None or stamp(known[0].tools) != known[1]:
                found = find_tools(language)
                self._toolchains[language] = self._store.cached(
                    _inspected,
                    language,
                    found,
                    stamp(found),
                    reusable=lambda known: stamp(known[0].tools) == known[1],
                )
            return self._toolchains[language][0]

    def compile(
        self,
        language: Language,
        command: Words,
        files: list[SourceFile],
        entry: str,
        boost: Path | None,
        rules: BuildRules = _WHOLE_PROGRAM,
        prebuilt: Sequence[Prebuilt] = (),
        retry: bool = True,
        warm: bool = False,
    ) -> Build:
        """Runs one command in a new folder that holds the files."""
        conventions = conventions_of(language)
        files, entry = conventions.before_build(files, entry)
        folder = self.write([*files, *(SourceFile(name, text.encode()) for name, text in language.adds)])
        for name in conventions.build_folders(command):
            (folder / name).mkdir()
        if not command or not (files or rules.flags):
            return Build(folder, entry, "")
        with self._store.writing():
            for each in prebuilt:
                _link_into(folder, each.path)
        # "./" keeps a name such as -x.c from being an option.
        sources = [f"./{name}" for name in compiled_names(files, language)]
        values: dict[str, str | list[str]] = {"sources": sources, "entry": f"./{entry}"}
        if rules.outputs:
            values["binary"] = rules.outputs[0]
        whole_command = (*command, *rules.flags)
        outcome = None
        if warm and all(file.name.endswith(language.extensions) for file in files):
            outcome = self.warm.compile(language, self.toolchain(language), whole_command, sources, folder)
        outcome = outcome or self.run(language, whole_command, folder, boost, values)
        for each in prebuilt:
            if not each.needed_to_run:
                (folder / each.path.name).unlink(missing_ok=True)
        messages = shortened(
            lossless(outcome.stdout[:_MAX_MESSAGE_CHARACTERS] + outcome.stderr), _MAX_MESSAGE_CHARACTERS
        )
        if outcome.exceeded == "wall":
            raise JudgeFaultError("the compiler stalled, as on an overloaded machine", hint="Run again.")
        has_failed = outcome.exit_code != 0 and not outcome.exceeded
        if has_failed and (killed := diagnose_build(language, lossless(outcome.stderr[-2000:])).killed_part):
            raise KilledError.by(killed)
        start: str | None = entry
        if outcome.exceeded:
            start, messages = None, f"The compiler needed too much {_TOO_MUCH[outcome.exceeded]}.\n{messages}"
        elif outcome.exit_code != 0:
            start = None
        elif not rules.outputs:
            try:
                start = conventions.built_entry(folder, entry, command)
            except LookupError as error:
                start, messages = None, f"{messages}{error}"
        if start is not None:
            return Build(folder, start, messages)
        shutil.rmtree(folder, ignore_errors=True)
        doubtful = outcome.signal or outcome.perhaps_killed or mentions_a_kill(messages)
        if doubtful and not outcome.exceeded and retry:
            return self.compile(language, command, files, entry, boost, rules, prebuilt, retry=False)
        if outcome.perhaps_killed:  # unlike a test run, a build runs no code of the student's
            raise KilledError.by(f"the {language.name} compiler, twice")
        return Build(None, "", messages, repeatable=not (doubtful or outcome.exceeded))

    def write(self, files: list[SourceFile]) -> Path:
        folder = self._store.workspace()
        with self._store.writing():
            for file in files:
                path = folder / file.name
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(file.data)
                except OSError as cause:
                    if cause.errno not in _NAME_ERRORS:
                        raise
                    message = f'no file can be named "{file.name}" here: {cause.strerror}'
                    raise JudgeFaultError(message, hint="Rename it.") from None
            for path in folder.rglob("*"):  # whatever the umask: the sandbox may run as another user
                path.chmod(0o755)
        return folder

    def run(
        self,
        language: Language,
        command: Words,
        folder: Path,
        boost: Path | None,
        values: dict[str, str | list[str]],
    ) -> Outcome:
        toolchain = self.toolchain(language)
        mounts = (Mount(folder, "program", writable=True), *([Mount(boost, "boost")] if boost else []))
        with self._open_sandbox(View(mounts, toolchain.folders)) as sandbox:
            inside = sandbox.path("program")
            flags = language.boost.compile if boost and language.boost else ()
            flags = tuple(flag.replace("{boost}", sandbox.path("boost")) for flag in flags)
            argv = fill(
                command,
                toolchain,
                {**values, "folder": inside, "boost": flags, "version_flags": toolchain.flags(language)},
            )
            return sandbox.run(Command(argv, COMPILE_LIMITS, toolchain.environment(language), inside))
