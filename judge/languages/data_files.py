"""The files that travel with a program although they are not source: tables, word lists, settings."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from judge.files.archives import EXECUTABLE_STARTS
from judge.languages.file_names import copy_number, unnumbered
from judge.model.limits import MIB
from judge.model.program import SourceFile

MAX_UNNAMED_BYTES = 8 * MIB  # of the files that no source names; those that one names are always kept
_MAX_NAME_BYTES = 255
_USUAL_INPUT = re.compile(r"(in|input)(\.txt|\.in)?", re.IGNORECASE)
_REDIRECTS_INPUT = re.compile(rb"freopen|stdin\s*=|setIn\b")


def data_files(
    files: Sequence[SourceFile], sources: Sequence[SourceFile], places: Sequence[tuple[PurePosixPath, str]]
) -> list[SourceFile]:
    """Which of `files` go with `sources`, under the names that they have in the program.

    A place is a folder that the program may have been started in, and where that lies in the program. Files
    that no source names are kept for the first place only.
    """
    code = b"\n".join(source.data for source in sources)
    taken = {source.name for source in sources}
    folders = {str(folder) for name in taken for folder in PurePosixPath(name).parents}
    usable = _usable(files, code)
    kept, room = [], MAX_UNNAMED_BYTES
    for root, prefix in dict.fromkeys(places):
        for file in sorted(usable, key=lambda file: not PurePosixPath(file.name).is_relative_to(root)):
            # From outside `root`, it is named from the folder that holds both, as in an IDE.
            relative = re.sub(r"^(\.\./)+", "", posixpath.relpath(f"/{file.name}", f"/{root}"))
            path = PurePosixPath(prefix, relative)
            parents = set(map(str, path.parents))
            if str(path) in taken or str(path) in folders or parents & taken:
                continue
            binary = b"\0" in file.data or file.data.startswith(b"%PDF-")
            if _encoded(path.name) not in code:
                if binary or len(file.data) > room:
                    continue
                room -= len(file.data)
            taken.add(str(path))
            folders |= parents
            kept.append(SourceFile(str(path), file.data if binary else file.data.replace(b"\r\n", b"\n")))
        room = -1
    return kept


def _usable(files: Sequence[SourceFile], code: bytes) -> list[SourceFile]:
    redirections = b"\n".join(line for line in code.split(b"\n") if _REDIRECTS_INPUT.search(line))
    usable = []
    for file in sorted(files, key=lambda file: (copy_number(file.name), file.name)):
        path = PurePosixPath(file.name)
        if _encoded(path.name) not in code and _encoded(unnumbered(path.name)) in code:
            path = path.with_name(unnumbered(path.name))
        name = _encoded(path.name)
        # Many programs read input.txt where there is one, and else the standard input.
        replaces_input = _USUAL_INPUT.fullmatch(path.name) or name in redirections
        replaces_header = b"<%s>" % name in code  # as a file called "map" would
        too_long = any(len(_encoded(part)) > _MAX_NAME_BYTES for part in path.parts)
        if not (replaces_input or replaces_header or too_long or file.data.startswith(EXECUTABLE_STARTS)):
            usable.append(SourceFile(str(path), file.data))
    return usable


def _encoded(name: str) -> bytes:
    return name.encode(errors="replace")
