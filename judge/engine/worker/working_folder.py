"""A working folder that the judge fills before a run, and reads after it."""

import shutil
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from judge.model.program import SourceFile
from judge.sandbox import Mount
from judge.store.store import Store


class WorkingFolder:
    """It stands in for the sandbox's scratch folder, which the judge cannot see into."""

    def __init__(
        self, store: Store, program: Mount, provided: Collection[str], writes: Sequence[str]
    ) -> None:
        self._store, self._program, self._writes = store, program, writes
        # A student may hand in the output of their last run, which must not pass for this one's.
        outputs = {path for pattern in writes for path in program.host.glob(pattern)}
        self._copied = [
            name for name in program.copied if name in provided or program.host / name not in outputs
        ]
        self._path = store.workspace()
        self.mount = Mount(self._path, "work", writable=True)

    def close(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)

    def fill(self, stored: Iterable[tuple[str, str]], generated: Iterable[SourceFile]) -> None:
        """Leaves only the program's own data files and the test's, which replace any of their names."""
        for path in self._path.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        files = {name: (self._program.host / name).read_bytes() for name in self._copied}
        files |= {name: self._store.get(digest) for name, digest in stored}
        files |= {file.name: file.data for file in generated}
        with self._store.writing():
            for name, data in files.items():
                (self._path / name).parent.mkdir(parents=True, exist_ok=True)
                (self._path / name).write_bytes(data)
            for path in self._path.rglob("*"):
                path.chmod(0o755)

    def written(self, most_bytes: int) -> list[SourceFile] | None:
        """Returns the files that match, or None if together they are larger than `most_bytes`."""
        found = (path for pattern in self._writes for path in sorted(self._path.glob(pattern)))
        paths = list(filter(self._is_plain_file, dict.fromkeys(found)))
        if sum(path.stat().st_size for path in paths) > most_bytes:
            return None
        return [SourceFile(path.relative_to(self._path).as_posix(), path.read_bytes()) for path in paths]

    def _is_plain_file(self, path: Path) -> bool:
        """A link could lead the judge to a file that the program may not read."""
        return path.is_file() and path.resolve() == self._path.resolve() / path.relative_to(self._path)
