"""What the judge knows of each language: each folder's language.yaml, and the user's file on top."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from judge.files.yaml import Node, read_yaml
from judge.model.config import Config
from judge.model.errors import UsageError, suggestion
from judge.model.limits import Allowance, WarmMode
from judge.model.program import SourceFile
from judge.model.units import parse_bytes, parse_ms

Words = tuple[str, ...]
_HOMES = ("c", "java", "python", "javascript", "rust", "kotlin", "csharp", "go", "ruby", "generic")
# Users defined these before they were bundled. A whole definition of theirs must inherit nothing.
_LATER_IDS = ("kotlin", "csharp", "go", "ruby")


@dataclass(frozen=True, slots=True)
class ToolchainCache:
    """Something built once per toolchain that makes every later build or run quicker."""

    files: tuple[tuple[str, str], ...]
    make: tuple[Words, ...]
    compile: Words = ()
    run: Words = ()
    when: str = ""  # a pattern in the source
    after: int = 2  # uses. It costs about three builds, which a single submission should not wait for


@dataclass(frozen=True, slots=True)
class Warm:
    """How the runtime starts once for many tests. A `run` command without `instead_of` is never warm."""

    mode: WarmMode
    instead_of: str  # a word of `run`
    words: Words
    compiler: Words = ()  # starts a compiler that stays running


@dataclass(frozen=True, slots=True)
class Language:
    id: str
    name: str
    home: str = "generic"  # the folder whose code knows this language
    run: Words = ()
    extensions: Words = ()
    headers: Words = ()
    also_compiles: Words = ()  # another language's extensions, whose files may join its programs
    shebang: str = ""
    main: str = ""
    imports: str = ""
    tools: tuple[tuple[str, Words], ...] = ()
    parts: tuple[tuple[str, Words], ...] = ()  # other files of the toolchain, by patterns from its tools
    packages: Words = ()  # those of Python that a problem allows
    locate: Words = ()
    version: Words = ("--version",)
    version_flags: tuple[tuple[str, Words], ...] = ()  # by a pattern in the version
    compile: tuple[Words, ...] = ()
    sanitize: tuple[Words, ...] = ()
    warnings: Words = ()  # flags for `{warnings}`
    debug_flags: Words = ()  # for the build that repeats a crash to find its line
    older_standards: tuple[tuple[str, str], ...] = ()  # a flag, and the errors that it may cure
    adds: tuple[tuple[str, str], ...] = ()  # files to put beside the sources: name and text
    env: tuple[tuple[str, str], ...] = ()
    allowance: Allowance = Allowance()  # noqa: RUF009
    start_ms: float = 40  # about what a short run takes, with the judge's own work
    faster_with: str = ""  # the language that runs the same source sooner
    runtime_memory: int = 0
    out_of_memory: str = ""
    install: str = ""
    debian_tool: str = ""  # as Gradescope's setup.sh lists it: a command, a colon and its package
    example: str = ""
    boost: ToolchainCache | None = None
    warm: Warm | None = None

    @property
    def example_file(self) -> SourceFile:
        return SourceFile("Main" + "".join(self.extensions[:1]), self.example.encode())


def _words(node: Node) -> Words:
    is_plain = not re.search(r"""["'\\]""", node.text())  # shlex is slow enough to show in start-up
    return tuple(node.parsed(str.split if is_plain else shlex.split))


def _commands(node: Node) -> tuple[Words, ...]:
    return tuple(_words(item) for item in node.items())


def _extensions(node: Node) -> Words:
    return tuple("." + text.lower().lstrip(".") for text in node.texts())


def _lists_by_name(node: Node) -> tuple[tuple[str, Words], ...]:
    return tuple((name, value.texts()) for name, value in node.mapping().items())


def _texts_by_name(node: Node) -> tuple[tuple[str, str], ...]:
    return tuple((name, value.text()) for name, value in node.mapping().items())


def _pattern(node: Node) -> str:
    try:
        re.compile(node.text())
    except re.error as cause:
        raise node.error(f"bad regular expression: {cause}") from None
    return node.text()


def _version_flags(node: Node) -> tuple[tuple[str, Words], ...]:
    return tuple(
        (_pattern(Node(key, value.location)), _words(value)) for key, value in node.mapping().items()
    )


def _allowance(node: Node) -> Allowance:
    keys = node.mapping(("time_factor", "extra_time", "extra_memory"))
    return Allowance(
        keys["time_factor"].number() if "time_factor" in keys else 1,
        keys["extra_time"].parsed(parse_ms) if "extra_time" in keys else 0,
        keys["extra_memory"].parsed(parse_bytes) if "extra_memory" in keys else 0,
    )


def _read_keys(node: Node, readers: Mapping[str, Any], required: Words) -> dict[str, Any]:
    return {key: readers[key](value) for key, value in node.mapping(readers, required).items()}


_BOOST_KEYS = {
    "files": _texts_by_name,
    "make": _commands,
    "compile": _words,
    "run": _words,
    "when": _pattern,
    "after": Node.integer,
}
_WARM_KEYS = {
    "mode": lambda node: WarmMode(node.choice(list(WarmMode), "mode")),
    "instead_of": Node.text,
    "words": _words,
    "compiler": _words,
}
_KEYS = {
    "name": Node.text,
    "extensions": _extensions,
    "headers": _extensions,
    "also_compiles": _extensions,
    "shebang": Node.text,
    "start_ms": Node.number,
    "faster_with": Node.text,
    "main": _pattern,
    "imports": _pattern,
    "tools": _lists_by_name,
    "parts": _lists_by_name,
    "locate": _words,
    "version": _words,
    "version_flags": _version_flags,
    "compile": _commands,
    "sanitize": _commands,
    "warnings": _words,
    "debug_flags": _words,
    "older_standards": lambda node: tuple((flag, _pattern(value)) for flag, value in node.mapping().items()),
    "adds": _texts_by_name,
    "run": _words,
    "env": _texts_by_name,
    "allowance": _allowance,
    "runtime_memory": lambda node: node.parsed(parse_bytes),
    "out_of_memory": _pattern,
    "install": Node.text,
    "debian_tool": Node.text,
    "example": Node.text,
    "boost": lambda node: node.value and ToolchainCache(**_read_keys(node, _BOOST_KEYS, ("files", "make"))),
    "warm": lambda node: node.value and Warm(**_read_keys(node, _WARM_KEYS, ("mode", "instead_of", "words"))),
}


def user_file(config: Config) -> Path:
    home = os.path.expanduser(config.config_home)  # noqa: PTH111
    return config.languages_file or Path(home, "gridjudge", "languages.yaml")


@cache
def bundled_languages() -> Mapping[str, Language]:
    return {
        name: _defined(name, node, home)
        for home in _HOMES
        for name, node in read_yaml(Path(__file__).parent / home / "language.yaml").mapping().items()
    }


@lru_cache(maxsize=8)  # a Config equals only itself, so each reads the files once, and a new one sees edits
def languages(config: Config) -> Mapping[str, Language]:
    """By id. Where two claim an extension, the first has it: a user's new language, then the bundled ones."""
    known = dict(bundled_languages())
    if not (config.languages_file or os.access(user_file(config), os.F_OK)):
        return known
    homes = {extension: each.home for each in known.values() for extension in each.extensions}
    added = {}
    for name, node in read_yaml(user_file(config), config.encodings).mapping().items():
        if name in known and not (name in _LATER_IDS and {"run", "extensions"} <= node.mapping().keys()):
            known[name] = _changed(known[name], _read_keys(node, _KEYS, ()))
        else:
            known.pop(name, None)
            language = _defined(name, node, "generic")
            home = next(filter(None, map(homes.get, language.extensions)), language.home)
            added[name] = replace(language, home=home)
    return added | known


def _defined(name: str, node: Node, home: str) -> Language:
    return _with_tools(replace(Language(name, name, home), **_read_keys(node, _KEYS, ("run",))))


def _changed(language: Language, keys: dict[str, Any]) -> Language:
    """Whoever gives the command has chosen the standard."""
    return replace(
        replace(language, older_standards=(), debug_flags=()) if "compile" in keys else language, **keys
    )


def _with_tools(language: Language) -> Language:
    """A command that starts with a plain program name needs no `tools` key."""
    commands = (*language.compile, language.run)
    named = dict.fromkeys(command[0] for command in commands if command and "{" not in command[0])
    return replace(language, tools=language.tools + tuple((name, (name,)) for name in named))


def language_named(name: str, config: Config) -> Language:
    if name not in (known := languages(config)):
        raise UsageError(f'unknown language "{name}"', hint=suggestion(name, known))
    return known[name]
