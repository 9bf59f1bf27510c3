"""Finding a language's real executables. Shims, proxies and links do not resolve inside the sandbox."""

import glob
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from judge.files.text import natural_key
from judge.languages.language import Language, languages
from judge.model.config import Config
from judge.model.errors import JudgeFaultError

OWN_PYTHON = "<own>"
_PACKAGE = "<package>"
_WRAPPERS = ("ccache", "sccache", "distcc")

Tools = tuple[tuple[str, str], ...]  # placeholder and path: the executables first, then parts and packages
Stamps = tuple[tuple[str, int, int], ...]


class MissingToolchainError(JudgeFaultError):
    """The language's compiler or interpreter is not installed, or does not work."""


@dataclass(frozen=True, slots=True)
class Toolchain:
    tools: Tools
    version: str

    @property
    def folders(self) -> tuple[Path, ...]:
        """What must be readable for the tools to run."""
        return tuple(dict.fromkeys(_prefix(Path(executable)) for _, executable in self.tools))

    def flags(self, language: Language) -> list[str]:
        """What this version needs to accept the same programs as the others."""
        wanted = (words for pattern, words in language.version_flags if re.search(pattern, self.version))
        return [word for words in wanted for word in words]

    def environment(self, language: Language) -> dict[str, str]:
        """The tools' own folders lead PATH, since a compiler finds its assembler and linker there."""
        folders = [str(Path(executable).parent) for _, executable in self.tools[: len(language.tools)]]
        path = dict.fromkeys([*folders, "/usr/local/bin", "/usr/bin", "/bin"])
        packages = ":".join(place for name, place in self.tools if name == _PACKAGE)
        allowed = {"ALLOWED_PACKAGES": packages} if packages else {}
        return {"PATH": ":".join(path), **allowed, **dict(language.env)}


def _prefix(executable: Path) -> Path:
    prefix, home = executable.parent.parent, Path(os.path.expanduser("~"))  # noqa: PTH111
    too_wide = home.is_relative_to(prefix) or prefix == home / ".local"
    return executable if too_wide or executable.parent.name != "bin" else prefix


def _on_path(name: str) -> Path | None:
    if name == OWN_PYTHON:
        return Path(getattr(sys, "_base_executable", sys.executable))
    for folder in ("",) if "/" in name else filter(None, os.get_exec_path()):
        path = Path(folder, name).absolute()
        if os.access(path, os.X_OK) and path.is_file() and path.resolve().name not in _WRAPPERS:
            return path
    return None


def find_tools(language: Language) -> Tools:
    """The tools as PATH has them. Runs nothing."""
    found = []
    for placeholder, names in language.tools:
        path = next(filter(None, map(_on_path, names)), None)
        if path is None:
            message = f"{language.name} needs {names[0]}, which is not installed"
            raise MissingToolchainError(message, hint=language.install or f"Put {names[0]} on PATH.")
        found.append((placeholder, str(path)))
    return (*found, *_packages(language))


def _packages(language: Language) -> Tools:
    if not language.packages:
        return ()
    from judge.languages.python.packages import find_packages

    try:
        return tuple((_PACKAGE, str(path)) for path in find_packages(language.packages))
    except ModuleNotFoundError as error:
        message = f'the problem allows the package "{error.name}", which is not installed'
        hint = f"Install it with `{sys.executable} -m pip install`. Name it as a program imports it."
        raise MissingToolchainError(message, hint=hint) from None


def _parts(language: Language, tools: Tools) -> Tools:
    """The first pattern that matches counts, and of its matches the newest version."""
    found: list[tuple[str, str]] = []
    for placeholder, patterns in language.parts:
        for pattern in patterns:
            for name, path in (*tools, *found):
                pattern = pattern.replace(f"{{{name}}}", glob.escape(path))
            if matches := glob.glob(os.path.normpath(pattern)):  # noqa: PTH207
                found.append((placeholder, max(matches, key=natural_key)))
                break
        else:
            message = (
                f"{language.name} needs {patterns[0].rpartition('../')[2]}, which this installation lacks"
            )
            raise MissingToolchainError(message, hint=language.install)
    return tuple(found)


def stamp(tools: Tools) -> Stamps:
    """Changes when any of the tools is replaced."""
    statuses = [(path, Path(path).stat()) for _, path in tools if Path(path).exists()]
    return tuple((path, status.st_size, status.st_mtime_ns) for path, status in statuses)


def _ask(language: Language, argv: list[str], must_succeed: bool) -> str:
    try:
        done = subprocess.run(
            argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as cause:
        raise MissingToolchainError(f"{argv[0]} does not run: {cause}", hint=language.install) from None
    if must_succeed and done.returncode:
        reason = done.stderr.strip()[:300]
        raise MissingToolchainError(f"{argv[0]} does not work: {reason}", hint=language.install)
    return (done.stdout.strip() or done.stderr.strip()).split("\nPicked up")[0]


def _real_executable(language: Language, found: Path) -> str:
    path = found
    if language.locate:
        path = Path(_ask(language, [word.replace("{tool}", str(found)) for word in language.locate], True))
        if path.is_dir():
            path = path / "bin" / found.name
    real = path.resolve()
    # A program such as clang++ is a link that acts on its own name.
    alias = real.with_name(path.name)
    return str(alias if alias.is_symlink() and alias.readlink() == Path(real.name) else real)


def inspect(language: Language, found: Tools) -> Toolchain:
    """Runs the tools to learn where they really are, and their version."""
    executables, packages = found[: len(language.tools)], found[len(language.tools) :]
    tools = tuple((name, _real_executable(language, Path(path))) for name, path in executables)
    tools += _parts(language, tools) + packages
    places = {f"{{{name}}}": path for name, path in tools}
    arguments = [places.get(word, word) for word in language.version]
    text = _ask(language, [tools[0][1], *arguments], False) if tools else ""
    lines = [line for line in text.splitlines() if not line.startswith("Picked up")]
    return Toolchain(tools, " ".join(lines[: 2 if "PyPy" in text else 1]).removeprefix("info: "))


def faster_language(language: Language, config: Config) -> str:
    """Returns the language that runs the same source sooner, if there is one and it is installed."""
    try:
        return (
            language.faster_with
            if language.faster_with and find_tools(languages(config)[language.faster_with])
            else ""
        )
    except (KeyError, MissingToolchainError):
        return ""
