"""Python programs whose imports need more than the main file's own folder: packages, and IDE projects."""

import posixpath
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from judge.languages.source_text import SourceText

LAUNCHER = "__launch__.py"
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


@dataclass(frozen=True, slots=True)
class ImportSetting:
    folders: tuple[PurePosixPath, ...]  # of the submission, to import from
    package: str  # that the main file is in
    outer_package: str  # a folder to put everything in, where the submission itself is the package

    def launcher(self, root: PurePosixPath, entry: str) -> bytes:
        inside = [posixpath.join("/", self.outer_package, each.relative_to(root)) for each in self.folders]
        folders = [posixpath.normpath(folder).rstrip("/") for folder in inside]
        folders += [""] if self.outer_package else []
        return _LAUNCHER_TEXT.format(folders=folders, package=self.package or None, entry=entry).encode()


def imported_modules(text: str) -> list[str]:
    """The first part of each absolute import that is not the standard library's."""
    listed = ",".join("".join(match) for match in _ABSOLUTE.findall(text))
    return sorted(set(re.findall(r"(?:^|,)\s*(\w+)", listed)) - sys.stdlib_module_names)


def import_setting(start: SourceText, sources: Sequence[SourceText], own_name: str) -> ImportSetting | None:
    """None if the file runs as it is. `own_name` is that of the folder or zip that holds the submission."""
    if start.path.suffix != ".py" or len(sources) == 1:
        return None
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
    return ImportSetting(tuple(dict.fromkeys(folders)), ".".join(package), outer)
