"""A package on disk while it is being read: its files, and notes on what is left out."""

from pathlib import Path

from judge.files.archives import is_junk
from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES
from judge.model.config import Config
from judge.model.errors import Location, ProblemError

_MAX_LISTED = 20


class PackageFolder:
    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.config = config
        self.constants: tuple[tuple[str, str], ...] = ()  # to substitute in its programs
        self.doubts: tuple[str, ...] = ()
        self._notes: dict[str, list[str]] = {}

    @property
    def name(self) -> str:
        return self.root.absolute().name if self.root.name != ".." else self.root.resolve().name

    def note(self, text: str, subject: Path | str = "") -> None:
        """Names something that is left out. Subjects that share a text share a note."""
        subjects = self._notes.setdefault(text, [])
        name = self.name_of(subject) if isinstance(subject, Path) else subject
        if name and name not in subjects:
            subjects.append(name)

    def doubt(self, text: str, subject: Path | str = "") -> None:
        """Names something that is left out, and without which a grade could be wrong."""
        self.note(text, subject)
        self.doubts += (text,)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"{text}: {_listed(names)}" if names else text for text, names in self._notes.items())

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def text(self, path: Path) -> str:
        return decode(read_limited(path, MAX_BYTES, ProblemError), self.config.encodings)[0]

    def children(self, folder: Path) -> list[Path]:
        """A folder's files and folders in the format's order, without those that it says to ignore."""
        try:
            paths = sorted(folder.iterdir()) if folder.is_dir() else []
        except OSError as cause:
            raise ProblemError(f"cannot read this folder: {cause.strerror}", Location(str(folder))) from None
        paths = [path for path in paths if not is_junk(path.name)]
        for link in filter(Path.is_symlink, paths):
            self._vet_link(link)
        return paths

    def _vet_link(self, link: Path) -> None:
        if not link.exists():
            raise ProblemError(
                f'this link points to "{link.readlink()}", which is missing', Location(str(link))
            )
        target = link.resolve()
        if any(parent.resolve().is_relative_to(target) for parent in link.parents):
            raise ProblemError("this link points to a folder that holds it", Location(str(link)))
        if not target.is_relative_to(self.root.resolve()):
            self.note("links that leave the package are followed, but would be refused in an archive", link)


def _listed(names: list[str]) -> str:
    more = len(names) - _MAX_LISTED
    return ", ".join(names[:_MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
