"""The files that travel with a program although they are not source: tables, word lists, settings."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from judge.model.limits import MIB
from judge.model.program import SourceFile

MAX_UNNAMED_BYTES = 8 * MIB  # of the files that no source names; those that one names are always kept
_MAX_NAME_BYTES = 255
_EXECUTABLE = (b"\x7fELF", b"MZ\x90", b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe")
_USUAL_INPUT = re.compile(r"(in|input)(\.txt|\.in)?", re.IGNORECASE)
_REDIRECTS_INPUT = re.compile(rb"freopen|stdin\s*=|setIn\b")


def data_files(
    files: Sequence[SourceFile], sources: Sequence[SourceFile], root: PurePosixPath
) -> list[SourceFile]:
    """Which of `files` go with `sources`, under the names that they have for a program in `root`."""
    code = b"\n".join(source.data for source in sources)
    redirections = b"\n".join(line for line in code.split(b"\n") if _REDIRECTS_INPUT.search(line))
    taken = {source.name for source in sources}
    folders = {str(folder) for name in taken for folder in PurePosixPath(name).parents}
    kept, room = [], MAX_UNNAMED_BYTES
    for file in sorted(
        files, key=lambda file: (not PurePosixPath(file.name).is_relative_to(root), file.name)
    ):
        # From outside `root` it has its name in the folder that holds both, where an IDE starts a program.
        path = PurePosixPath(re.sub(r"^(\.\./)+", "", posixpath.relpath(f"/{file.name}", f"/{root}")))
        name, parents = path.name.encode(errors="replace"), set(map(str, path.parents))
        too_long = any(len(part.encode(errors="replace")) > _MAX_NAME_BYTES for part in path.parts)
        if too_long or str(path) in taken or str(path) in folders or parents & taken:
            continue
        # Many programs read input.txt where there is one, and else the standard input.
        if _USUAL_INPUT.fullmatch(path.name) or name in redirections:
            continue
        # A file called "map" would stand in for the header <map>.
        if file.data.startswith(_EXECUTABLE) or b"<%s>" % name in code:
            continue
        binary = b"\0" in file.data or file.data.startswith(b"%PDF-")
        if name not in code:
            if binary or len(file.data) > room:
                continue
            room -= len(file.data)
        taken.add(str(path))
        folders |= parents
        kept.append(SourceFile(str(path), file.data if binary else file.data.replace(b"\r\n", b"\n")))
    return kept
