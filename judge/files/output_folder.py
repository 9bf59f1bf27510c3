"""Writing into a user's folder without replacing or deleting anything of theirs.

The folder holds a list of what the judge wrote there, with digests. A file is the judge's only while it
still has its digest.
"""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from judge.files.atomic import write_atomic
from judge.model.errors import Location, UsageError

LIST_NAME = ".gridjudge-files.json"
_MAX_NAMED = 5


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_unchanged_page(name: str, path: Path) -> bool:
    """Version 0.1.0 kept no list, but ended each page with a digest of its name and text."""
    if not name.endswith(".html"):
        return False
    body, _, seal = path.read_bytes().rpartition(b"\n<!-- gridjudge page ")
    digest = hashlib.sha256(name.encode(errors="replace") + body).hexdigest()[:16]
    return seal == f"{digest} -->\n".encode()


class Draft:
    """Files that wait to go into a folder. Their names are relative to it, with forward slashes."""

    def __init__(self, folder: Path) -> None:
        self.names: dict[str, None] = {}
        self._folder = folder

    def path(self, name: str) -> Path:
        return self._folder / name

    def open(self, name: str) -> BinaryIO:
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        file = self.path(name).open("wb")
        self.names[name] = None
        return file

    def write(self, name: str, data: bytes | str) -> None:
        with self.open(name) as file:
            file.write(data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data)


class OutputFolder:
    def __init__(
        self,
        path: Path,
        force: bool = False,
        is_unlisted_own: Callable[[str, Path], bool] = is_unchanged_page,
    ) -> None:
        """With `force`, any file may be replaced. `is_unlisted_own` knows what an older version wrote."""
        self.path = path
        self._force = force
        self._is_unlisted_own = is_unlisted_own

    def check(self, names: Iterable[str]) -> None:
        """Raises UsageError if writing these would replace something that is not the judge's."""
        listed = self._listed()
        in_the_way = [name for name in names if self._is_in_the_way(name, listed)]
        if not in_the_way:
            return
        first, *others = in_the_way
        why = "has changed since the judge wrote it" if first in listed else "is not one that the judge wrote"
        more = ", ".join(others[:_MAX_NAMED]) + (", ..." if others[_MAX_NAMED:] else "")
        hint = "Nothing was written. Move it, choose another folder, or give --force to replace it."
        raise UsageError(
            f"this file {why}, and would be replaced" + (f"; so would {more}" if more else ""),
            Location(str(self.path / first)),
            hint,
        )

    @contextmanager
    def writing(self, swept: Iterable[str] = ()) -> Iterator[Draft]:
        """Moves the draft's files into the folder at the end, unless any is refused.

        The judge's own older files that match a pattern in `swept`, and are not in the draft, are removed.
        """
        self.check([LIST_NAME] if self.path.is_file() else [])
        self.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=self.path) as scratch:
            draft = Draft(Path(scratch))
            yield draft
            digests = {name: _digest(draft.path(name)) for name in draft.names}
            self.check(name for name, digest in digests.items() if not self._holds(name, [digest]))
            listed = self._listed()
            found = {
                path.relative_to(self.path).as_posix() for each in swept for path in self.path.glob(each)
            }
            stale = [name for name in found - digests.keys() if self._is_own(name, listed)]
            # Should the judge be stopped half-way, the old files and the new ones are all still its own.
            self._save(listed | {name: [*listed.get(name, ()), digest] for name, digest in digests.items()})
            for name in stale:
                self._remove(name)
            for name in digests:
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                draft.path(name).replace(self.path / name)
            kept = {name: each for name, each in listed.items() if (self.path / name).exists()}
            self._save(kept | {name: [digest] for name, digest in digests.items()})

    def _listed(self) -> dict[str, list[str]]:
        try:
            return dict(json.loads((self.path / LIST_NAME).read_bytes()))
        except (OSError, ValueError, TypeError):  # then nothing is known to be the judge's
            return {}

    def _save(self, listed: dict[str, list[str]]) -> None:
        write_atomic(self.path / LIST_NAME, json.dumps(listed, indent=0, sort_keys=True))

    def _holds(self, name: str, digests: list[str]) -> bool:
        path = self.path / name
        return path.is_file() and not path.is_symlink() and _digest(path) in digests

    def _is_own(self, name: str, listed: dict[str, list[str]]) -> bool:
        path = self.path / name
        if not path.is_file() or path.is_symlink():
            return False
        return self._holds(name, listed.get(name, [])) or self._is_unlisted_own(name, path)

    def _is_in_the_way(self, name: str, listed: dict[str, list[str]]) -> bool:
        path = self.path / name
        folders = (self.path / folder for folder in PurePosixPath(name).parents)
        if obstacle := path if path.is_dir() else next(filter(Path.is_file, folders), None):
            found = "a folder" if obstacle == path else "a file"
            raise UsageError(f"cannot write here: this is {found}", Location(str(obstacle)), "Move it.")
        return (path.exists() or path.is_symlink()) and not (self._force or self._is_own(name, listed))

    def _remove(self, name: str) -> None:
        (self.path / name).unlink()
        for folder in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (self.path / folder).rmdir()
