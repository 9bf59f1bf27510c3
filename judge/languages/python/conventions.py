"""How Python programs are laid out: modules, packages, and the projects of IDEs."""

import posixpath
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages.generic import conventions as generic
from judge.languages.generic.conventions import Layout
from judge.languages.language import Language
from judge.languages.source_text import SourceText
from judge.model.config import Config
from judge.model.limits import MIB
from judge.model.program import Program, SourceFile

_CODING = re.compile(r"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")
_POOLS = re.compile(r"\b(multiprocessing|ProcessPoolExecutor)\b")
_LAUNCHER = "__launch__.py"
_ABSOLUTE = re.compile(r"(?m)^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w \t,.]+))")
_RELATIVE = re.compile(r"(?m)^[ \t]*from[ \t]+(\.+)[\w.]*[ \t]+import\b")
_LAUNCHER_TEXT = """# Added by the judge: starts the program as `python -m` or an IDE does.
import sys
sys.path[:1] = [sys.path[0] + folder for folder in {folders!r}]
__package__, __file__ = {package!r}, __file__.rpartition("/")[0] + "/" + {entry!r}
sys.argv[0] = __file__
with open(__file__, "rb") as __source__:
    __code__ = compile(__source__.read(), {entry!r}, "exec")
exec(__code__)
"""


class Conventions(generic.Conventions):
    package_main, package_file = "__main__", "__init__"
    least_address_space_bytes = 256 * MIB  # for PyPy, which other judges use

    def imported_modules(self, text: str) -> list[str]:
        return imported_modules(text)

    def before_build(self, files: list[SourceFile], entry: str) -> tuple[list[SourceFile], str]:
        """Adds the script that is run only after a crash, so that no start pays for it."""
        script = (Path(__file__).parent / "commands" / "values.py").read_bytes()
        return [*files, SourceFile(".values.py", script)], entry

    def as_utf8(self, text: str) -> str:
        return _CODING.sub(r"\1utf-8", text)

    def files_nearby(self, text: str, folder: Path, config: Config) -> Iterator[Path]:
        return filter(Path.is_file, (folder / f"{stem}.py" for stem in imported_modules(text)))

    def layout(self, start: SourceText, sources: Sequence[SourceText], own_name: str) -> Layout | None:
        return _layout(start, sources, own_name) if len(sources) > 1 else None

    def built_stem(self, source: SourceText, is_start: bool) -> str:
        stem = source.path.stem
        return (
            f"{stem}_main" if is_start and stem in sys.stdlib_module_names else stem
        )  # queue.py would import itself

    def starting(
        self, entry: str, sources: Sequence[SourceText], layout: Layout | None, root: PurePosixPath
    ) -> tuple[str, list[SourceFile]]:
        files = []
        if layout:
            files.append(SourceFile(_LAUNCHER, _launcher(layout, root, entry)))
            entry = _LAUNCHER
        if any(_POOLS.search(source.text) for source in sources):
            name = posixpath.join(posixpath.dirname(entry), "_multiprocessing.py")
            files.append(SourceFile(name, Path(__file__).with_name("semaphores.py").read_bytes()))
        return entry, files

    def with_packages(self, language: Language, packages: Sequence[str]) -> Language:
        if language.id != "python":  # they are installed for the judge's own Python alone
            return language
        from judge.languages.python.packages import with_packages

        return with_packages(language, packages)

    def screening_program(self, program: Program) -> Program | None:
        if program.language != "python" or len(program.files) != 1:
            return None
        driver = SourceFile("main.py", Path(__file__).with_name("screen_driver.py").read_bytes())
        files = driver, SourceFile("program.txt", program.files[0].data)
        return replace(program, files=files, entry=driver.name, trusted=True)

    def portable_commands(self, program: Program, language: Language) -> tuple[str, list[str]] | None:
        return "", ["python3", f'"$here"/{shlex.quote(program.entry)}']


def _launcher(layout: Layout, root: PurePosixPath, entry: str) -> bytes:
    inside = [posixpath.join("/", layout.outer_package, each.relative_to(root)) for each in layout.folders]
    folders = [posixpath.normpath(folder).rstrip("/") for folder in inside]
    folders += [""] if layout.outer_package else []
    return _LAUNCHER_TEXT.format(folders=folders, package=layout.package or None, entry=entry).encode()


def imported_modules(text: str) -> list[str]:
    """The first part of each absolute import that is not the standard library's."""
    listed = ",".join("".join(match) for match in _ABSOLUTE.findall(text))
    return sorted(set(re.findall(r"(?:^|,)\s*(\w+)", listed)) - sys.stdlib_module_names)


def _layout(start: SourceText, sources: Sequence[SourceText], own_name: str) -> Layout | None:
    """Returns None if the main file's own folder is enough for its imports."""
    home, ancestors = start.path.parent, list(start.path.parents)
    modules = {place for each in sources for place in (each.path.with_suffix(""), *each.path.parents)}
    folders, outer = [home], ""
    for name in imported_modules("\n".join(source.text for source in sources)):
        if found := [folder for folder in ancestors if folder / name in modules]:
            folders.append(found[0])
        elif name == own_name:
            outer = name
    package: tuple[str, ...] = ()
    if depth := max(map(len, _RELATIVE.findall(start.text)), default=0):
        while depth < len(ancestors) and ancestors[depth] / "__init__" in modules:
            depth += 1
        if depth >= len(ancestors):
            outer = outer or "submitted_package"
            package = (outer, *home.parts)
        else:
            folders.append(ancestors[depth])
            package = home.parts[-depth:]
    if outer:
        folders.append(ancestors[-1])
    elif set(folders) == {home}:
        return None
    return Layout(tuple(dict.fromkeys(folders)), ".".join(package), outer)
