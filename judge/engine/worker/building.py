"""Compiling programs, in the sandbox, once each."""

import errno
import re
import shutil
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.jobs import Code
from judge.engine.worker.warm_compiler import WarmCompilers
from judge.files.text import lossless
from judge.languages import java
from judge.languages.commands import fill
from judge.languages.language import Language, Words
from judge.languages.programs import compiled_names
from judge.languages.toolchain import (
    MissingToolchainError,
    Stamps,
    Toolchain,
    Tools,
    find_tools,
    inspect,
    stamp,
)
from judge.model.errors import JudgeFaultError
from judge.model.limits import GIB, MIB, Isolation, Limits
from judge.model.program import SourceFile
from judge.sandbox import Command, KilledError, Mount, Outcome, Sandbox, View
from judge.store.keys import code_digest, key_of
from judge.store.store import Store

COMPILE_LIMITS = Limits(cpu_ms=30_000, memory_bytes=2 * GIB, output_bytes=512 * MIB, processes=32)
_MAX_MESSAGE_CHARACTERS = 16_000
_NAME_ERRORS = (errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ)
_TOO_MUCH = {"cpu": "time", "memory": "memory", "output": "output"}
# How GCC's driver ends when one of its parts is killed. Held to the very end, where no source can write.
_PART_KILLED = re.compile(
    r"^[\w+.-]+: fatal error: "
    r"((?:Killed|Terminated|Interrupt|Quit) signal terminated program \S+"
    r"|ld terminated with signal (?:[1239]|15) .*)"
    r"\ncompilation terminated\.\s*\Z",
    re.MULTILINE,
)
_PERHAPS_KILLED = re.compile(r"\b(Killed|Terminated|Hangup|SIGKILL|SIGTERM)\b")  # other compilers' words


@dataclass(frozen=True, slots=True)
class Build:
    folder: Path | None  # None: it did not compile
    entry: str
    messages: str
    repeatable: bool = True
    note: str = ""


def broken_toolchain(language: Language, step: str, detail: str) -> MissingToolchainError:
    message = f"the {language.name} toolchain cannot {step} even a trivial program: {detail[:1000].strip()}"
    hints = (
        language.install if step == "build" else "Check that the problem's limits leave the runtime room.",
        "Check the commands and the `example` in your languages file. `judge doctor` tries each language.",
    )
    return MissingToolchainError(message, hint="\n".join(filter(None, hints)))


def _inspected(language: Language, found: Tools, stamps: Stamps) -> tuple[Toolchain, Stamps]:
    """`stamps` is there for the cache's key. Those returned are of the real tools, behind any shim."""
    toolchain = inspect(language, found)
    return toolchain, stamp(toolchain.tools)


class ProgramBuilder:
    def __init__(self, store: Store, open_sandbox: Callable[[View], Sandbox], isolation: str) -> None:
        self._store = store
        self._open_sandbox = open_sandbox
        self._isolation = isolation
        self._toolchains: dict[Language, tuple[Toolchain, Stamps]] = {}
        self.warm_compilers = WarmCompilers(store, open_sandbox, self.warm_server, COMPILE_LIMITS)
        self._working_commands: set[tuple[Language, Words]] = set()
        self._locks: defaultdict[object, threading.Lock] = defaultdict(threading.Lock)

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

    def build(self, code: Code, warm: bool = False) -> Build:
        """With `warm`, a compiler that is already running may do it."""
        if code.refusal:
            return Build(None, "", code.refusal)
        # The isolation counts: a build made without it may have read what a contained one cannot.
        toolchain = self.toolchain(code.language)
        key = key_of("build", code, toolchain, stamp(toolchain.tools), self._isolation, code_digest())
        with self._locks[key]:
            if kept := self._store.folder(key):
                entry, messages, note = kept[1]
                return Build(kept[0], entry, messages, note=note)
            if (messages := self._store.recall(key)) is not None:
                return Build(None, "", messages)
            files = [SourceFile(name, self._store.get(digest)) for name, digest in code.files]
            build = self._build_with_working_command(code, files, warm)
            if not build.folder and code.language.older_standards:
                build = self._in_an_older_standard(code, files, build)
            if not build.folder and code.spare:
                build = self._without_spare_sources(code, files, build)
            if build.folder:
                folder, _ = self._store.keep_folder(
                    key, build.folder, [build.entry, build.messages, build.note]
                )
                return replace(build, folder=folder, repeatable=True)
            if build.repeatable:
                self._store.remember(key, build.messages)
            return build

    def _in_an_older_standard(self, code: Code, files: list[SourceFile], failed: Build) -> Build:
        """Only where the errors suggest it, so that most failures cost one build."""
        if any(flag.startswith(("-std=", "--std=", "-ansi")) for flag in code.flags):
            return failed
        build = failed
        for flag, errors in code.language.older_standards:
            if build.repeatable and re.search(errors, build.messages):
                build = self._build_with_working_command(replace(code, flags=(flag, *code.flags)), files)
                if build.folder:
                    note = f"Built with {flag}: it does not compile in a newer standard."
                    return replace(build, note=note)
        return replace(failed, repeatable=build.repeatable)

    def _without_spare_sources(self, code: Code, files: list[SourceFile], failed: Build) -> Build:
        build = self._build_with_working_command(
            code, [file for file in files if file.name not in code.spare]
        )
        if not build.folder:
            return replace(failed, repeatable=failed.repeatable and build.repeatable)
        note = f"Built without {', '.join(code.spare)}: it compiles only without the files it does not use."
        return replace(build, messages=f"{note}\n{build.messages}".strip(), note=note)

    def _build_with_working_command(self, code: Code, files: list[SourceFile], warm: bool = False) -> Build:
        """A failure is the program's only if the same command builds the language's example."""
        language = code.language
        warm = warm and bool(language.warm and language.warm.compiler) and self._isolation != Isolation.NONE
        boost = None
        if not code.sanitize:
            boost = self.boost(language) if warm else self.earned_boost(language, files)
        start = code.start or code.entry
        entry = code.entry if language.imports else start  # of a script, only the student's file is checked
        trouble = ""
        for command in (language.sanitize if code.sanitize else language.compile) or ((),):
            command = _with_flags(command, code.flags, language.warnings)
            build = self._compile(language, command, files, entry, boost, warm=warm)
            if build.folder and entry != start:
                return replace(build, entry=start)
            if build.folder or not language.example or (language, command) in self._working_commands:
                return build
            source = language.example_file
            example = self._compile(language, command, [source], source.name, boost)
            if example.folder:
                self._working_commands.add((language, command))
                return build
            trouble = example.messages
        if code.flags:
            message = f"with the flags {' '.join(code.flags)}, not even a trivial program compiles"
            hint = 'Check "languages" in problem.yaml. `judge doctor` tries the compiler without them.'
            raise JudgeFaultError(f"{message}: {trouble[:1000].strip()}", hint=hint)
        raise broken_toolchain(language, "build", trouble)

    def _compile(
        self,
        language: Language,
        command: Words,
        files: list[SourceFile],
        entry: str,
        boost: Path | None,
        retry: bool = True,
        warm: bool = False,
    ) -> Build:
        if language.id == "java":
            files, entry = java.with_compilable_names(files, entry)
        folder = self._write([*files, *(SourceFile(name, text.encode()) for name, text in language.adds)])
        if language.id == "java":
            (folder / ".classes").mkdir()  # JDK 8 does not make it
        if not command:
            return Build(folder, entry, "")
        # "./" keeps a name such as -x.c from being an option.
        sources = [f"./{name}" for name in compiled_names(files, language)]
        values: dict[str, str | list[str]] = {"sources": sources, "entry": f"./{entry}"}
        outcome = None
        if warm and all(file.name.endswith(language.extensions) for file in files):
            outcome = self.warm_compilers.compile(
                language, self.toolchain(language), command, sources, folder
            )
        outcome = outcome or self._run(language, command, folder, boost, values)
        messages = _tidy(lossless(outcome.stdout[:_MAX_MESSAGE_CHARACTERS] + outcome.stderr))
        if outcome.exceeded == "wall":
            raise JudgeFaultError("the compiler stalled, as on an overloaded machine", hint="Run again.")
        if not outcome.exceeded and (killed := _PART_KILLED.search(lossless(outcome.stderr))):
            raise KilledError.by(killed[1])
        start: str | None = entry
        if outcome.exceeded:
            start, messages = None, f"The compiler needed too much {_TOO_MUCH[outcome.exceeded]}.\n{messages}"
        elif outcome.exit_code != 0:
            start = None
        elif language.id in java.JVM_LANGUAGES:
            start = java.main_class(folder / ".classes", Path(entry).name.removesuffix(".java"))
            messages += "" if start else "No class has a method `public static void main(String[] args)`."
        if start:
            return Build(folder, start, messages)
        shutil.rmtree(folder, ignore_errors=True)
        doubtful = outcome.signal or outcome.perhaps_killed or _PERHAPS_KILLED.search(messages)
        if doubtful and not outcome.exceeded and retry:
            return self._compile(language, command, files, entry, boost, retry=False)
        if outcome.perhaps_killed:  # unlike a test run, a build runs no code of the student's
            raise KilledError.by(f"the {language.name} compiler, twice")
        return Build(None, "", messages, repeatable=not (doubtful or outcome.exceeded))

    def _write(self, files: list[SourceFile]) -> Path:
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

    def _run(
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

    def warm_server(self, language: Language) -> Path | None:
        """The built classes that keep a JVM running. None if this JDK cannot build them."""
        from judge.languages.warm_jvm import server_files

        files = tuple((file.name, self._store.put(file.data)) for file in server_files())
        return self.build(Code(language, files, "judge/WarmRuntime.java")).folder

    def _boost_key(self, language: Language) -> str:
        toolchain = self.toolchain(language)
        return key_of("boost", language, toolchain, stamp(toolchain.tools))

    def boost(self, language: Language) -> Path | None:
        """The language's boost, if it has been made."""
        kept = self._store.folder(self._boost_key(language)) if language.boost else None
        return kept[0] if kept and kept[1] else None

    def earned_boost(self, language: Language, files: Sequence[SourceFile] = ()) -> Path | None:
        """Counts one more use for the boost, and makes it once there have been enough."""
        boost = language.boost
        if not boost or (boost.when and not any(re.search(boost.when.encode(), file.data) for file in files)):
            return None
        key = self._boost_key(language)
        if self._store.folder(key) is None and self._locks[key].acquire(blocking=False):  # nobody waits
            try:
                uses = (self._store.recall(key) or 0) + 1
                self._store.remember(key, uses)
                if uses >= boost.after:
                    folder = self._write([SourceFile(name, text.encode()) for name, text in boost.files])
                    made = all(
                        self._run(language, step, folder, None, {}).exit_code == 0 for step in boost.make
                    )
                    self._store.keep_folder(key, folder if made else self._store.workspace(), made)
            finally:
                self._locks[key].release()
        return self.boost(language)


def _with_flags(command: Words, flags: Words, warnings: Words) -> Words:
    """Last, since of two flags the later counts. A strict course gets no leniency for old code."""
    if not {"-Werror", "-pedantic-errors"}.isdisjoint(flags):
        command = tuple(word for word in command if word != "{version_flags}")
    if any(flag.startswith(("-W", "-w")) for flag in flags):  # the course has chosen its own
        warnings = ()
    return (*(each for word in command for each in (warnings if word == "{warnings}" else [word])), *flags)


def _tidy(messages: str) -> str:
    text = re.sub(r"(?m)(^|from )\./", r"\1", messages).strip()
    return text if len(text) <= _MAX_MESSAGE_CHARACTERS else text[:_MAX_MESSAGE_CHARACTERS] + "\n..."
