"""Building each program once, and what to try when it does not compile."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.engine.jobs import Code
from judge.engine.worker.boosts import Boosts
from judge.engine.worker.compiler import Build, Compiler, Prebuilt
from judge.engine.worker.locks import Locks
from judge.languages.homes import conventions_of
from judge.languages.language import Language, Words
from judge.languages.toolchain import MissingToolchainError, stamp
from judge.model.errors import JudgeFaultError
from judge.model.limits import Isolation
from judge.model.program import SourceFile
from judge.sandbox import Sandbox, View
from judge.store.keys import code_digest, key_of
from judge.store.store import Store


def broken_toolchain(language: Language, step: str, detail: str) -> MissingToolchainError:
    message = f"the {language.name} toolchain cannot {step} even a trivial program: {detail[:1000].strip()}"
    hints = (
        language.install if step == "build" else "Check that the problem's limits leave the runtime room.",
        "Check the commands and the `example` in your languages file. `judge doctor` tries each language.",
    )
    return MissingToolchainError(message, hint="\n".join(filter(None, hints)))


class _Inputs(NamedTuple):
    sources: list[SourceFile]
    prebuilt: list[Prebuilt]


class ProgramBuilder:
    def __init__(self, store: Store, open_sandbox: Callable[[View], Sandbox], isolation: str) -> None:
        self._store = store
        self._isolation = isolation
        self.compiler = Compiler(store, open_sandbox, self.warm_server)
        self.boosts = Boosts(store, self.compiler)
        self._working_commands: set[tuple[Language, Words]] = set()
        self._locks = Locks()

    def build(self, code: Code, warm: bool = False) -> Build:
        """With `warm`, a compiler that is already running may do it."""
        if code.refusal:
            return Build(None, "", code.refusal)
        # The isolation counts: a build made without it may have read what a contained one cannot.
        toolchain = self.compiler.toolchain(code.language)
        key = key_of("build", code, toolchain, stamp(toolchain.tools), self._isolation, code_digest())
        with self._locks[key]:
            if kept := self._store.folder(key):
                entry, messages, note = kept[1]
                return Build(kept[0], entry, messages, note=note)
            if (messages := self._store.recall(key)) is not None:
                return Build(None, "", messages)
            build = self._build_with_parts(code, warm)
            if code.rules.install_hint and not build.folder:
                message = f"what the exercise needs does not build here:\n{build.messages[:1000]}"
                raise MissingToolchainError(message, hint=code.rules.install_hint)
            if build.folder:
                folder, _ = self._store.keep_folder(
                    key, build.folder, [build.entry, build.messages, build.note]
                )
                return replace(build, folder=folder, repeatable=True)
            if build.repeatable:
                self._store.remember(key, build.messages)
            return build

    def _build_with_parts(self, code: Code, warm: bool) -> Build:
        if absent := [path for path in code.rules.needs if not Path(path).exists()]:
            return Build(None, "", f"there is no {absent[0]}")
        prebuilt, messages = [], []
        for part in code.parts:
            sanitize = code.sanitize and bool(part.language.sanitize)
            built = self.build(replace(part, sanitize=sanitize), warm)
            if built.folder is None:
                return built
            prebuilt += [
                Prebuilt(built.folder / name, part.rules.needed_to_run) for name in part.rules.outputs
            ]
            messages += [] if part.rules.install_hint else [built.messages]
        files = _Inputs([SourceFile(name, self._store.get(digest)) for name, digest in code.files], prebuilt)
        build = self._build_with_working_command(code, files, warm)
        if not build.folder and code.language.older_standards:
            build = self._in_an_older_standard(code, files, build)
        if not build.folder and code.spare:
            build = self._without_spare_sources(code, files, build)
        return replace(build, messages="\n".join(filter(None, dict.fromkeys([*messages, build.messages]))))

    def _in_an_older_standard(self, code: Code, files: _Inputs, failed: Build) -> Build:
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

    def _without_spare_sources(self, code: Code, files: _Inputs, failed: Build) -> Build:
        needed = [file for file in files.sources if file.name not in code.spare]
        build = self._build_with_working_command(code, files._replace(sources=needed))
        if not build.folder:
            return replace(failed, repeatable=failed.repeatable and build.repeatable)
        note = f"Built without {', '.join(code.spare)}: it compiles only without the files it does not use."
        return replace(build, messages=f"{note}\n{build.messages}".strip(), note=note)

    def _build_with_working_command(self, code: Code, files: _Inputs, warm: bool = False) -> Build:
        """A failure is the program's only if the same command builds the language's example."""
        language = code.language
        warm = warm and bool(language.warm and language.warm.compiler) and self._isolation != Isolation.NONE
        boost = None
        if not code.sanitize:
            boost = self.boosts.existing(language) if warm else self.boosts.count_use(language, files.sources)
        start = code.start or code.entry
        entry = code.entry if language.imports else start  # of a script, only the student's file is checked
        trouble = ""
        for command in (language.sanitize if code.sanitize else language.compile) or ((),):
            command = _with_flags(command, code.flags, language.warnings)
            build = self.compiler.compile(
                language, command, files.sources, entry, boost, code.rules, files.prebuilt, warm=warm
            )
            if build.folder and entry != start:
                return replace(build, entry=start)
            if build.folder or not language.example or (language, command) in self._working_commands:
                return build
            source = language.example_file
            example = self.compiler.compile(language, command, [source], source.name, boost)
            if example.folder:
                self._working_commands.add((language, command))
                return build
            trouble = example.messages
        if code.flags:
            message = f"with the flags {' '.join(code.flags)}, not even a trivial program compiles"
            hint = 'Check "languages" in problem.yaml. `judge doctor` tries the compiler without them.'
            raise JudgeFaultError(f"{message}: {trouble[:1000].strip()}", hint=hint)
        raise broken_toolchain(language, "build", trouble)

    def warm_server(self, language: Language) -> Path | None:
        """Returns the build that keeps a runtime running, or None if this toolchain cannot make it."""
        sources, entry = conventions_of(language).warm_server()
        files = tuple((file.name, self._store.put(file.data)) for file in sources)
        return self.build(Code(language, files, entry)).folder if files else None


def _with_flags(command: Words, flags: Words, warnings: Words) -> Words:
    """Last, since of two flags the later counts. A strict course gets no leniency for old code."""
    if not {"-Werror", "-pedantic-errors"}.isdisjoint(flags):
        command = tuple(word for word in command if word != "{version_flags}")
    if any(flag.startswith(("-W", "-w")) for flag in flags):  # the course has chosen its own
        warnings = ()
    return (*(each for word in command for each in (warnings if word == "{warnings}" else [word])), *flags)
