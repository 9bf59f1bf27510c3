"""A package on disk while it is being read: its metadata, its files, and notes on what is left out."""

import re
from collections.abc import Collection
from pathlib import Path

from judge.files.archives import is_junk
from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, Node, parse_yaml
from judge.model.config import Config
from judge.model.errors import Location, ProblemError, suggestion
from judge.model.program import substitute

LEGACY_VERSIONS = ("legacy", "legacy-icpc")
DRAFT_VERSIONS = ("2023-07", "2023-07-draft", "draft")
VERSIONS = (*LEGACY_VERSIONS, *DRAFT_VERSIONS, "2025-09", "2025-09-draft")

_KINDS = ("pass-fail", "scoring", "interactive", "multi-pass", "submit-answer")
_KEYS = """
    problem_format_version type name uuid version credits author source source_url license rights_owner
    embargo_until limits keywords languages allow_file_writing constants validation validator_flags grading
    scoring
""".split()
_MAX_LISTED = 20


class Package:
    def __init__(self, root: Path, config: Config) -> None:
        self.root = root
        self.config = config
        self._notes: dict[str, list[str]] = {}
        self.constants: tuple[tuple[str, str], ...] = ()
        self.metadata = self.settings(root / "problem.yaml", _KEYS)
        version = self.metadata.get("problem_format_version")
        self.version = version.choice(VERSIONS, "format version") if version else "legacy"
        self.legacy = self.version in LEGACY_VERSIONS
        self.validation = words(self.metadata.get("validation"))
        self.kinds = self._read_kinds()
        self.constants = self._read_constants()

    def _read_kinds(self) -> frozenset[str]:
        for key, known in (("type", _KINDS), ("validation", ("default", "custom", "score", *_KINDS))):
            for word in words(self.metadata.get(key)):
                if word not in known:
                    raise self.metadata[key].error(f'unknown {key} "{word}"', suggestion(word, known))
        return frozenset(words(self.metadata.get("type")) + self.validation)

    def _read_constants(self) -> tuple[tuple[str, str], ...]:
        constants = {}
        for name, node in mapping(self.metadata.get("constants")).items():
            forms = node.mapping(required=["value"]) if isinstance(node.value, dict) else {"value": node}
            constants[name] = forms["value"].text()
            constants |= {f"{name}.{form}": value.text() for form, value in forms.items()}
        return tuple(constants.items())

    def note(self, text: str, subject: Path | str = "") -> None:
        """Names something that is left out. Subjects that share a text share a note."""
        subjects = self._notes.setdefault(text, [])
        name = self.name_of(subject) if isinstance(subject, Path) else subject
        if name and name not in subjects:
            subjects.append(name)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"{text}: {_listed(names)}" if names else text for text, names in self._notes.items())

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def text(self, path: Path) -> str:
        return decode(read_limited(path, MAX_BYTES, ProblemError), self.config.encodings)[0]

    def yaml(self, path: Path) -> Node | None:
        if not path.is_file():
            return None
        return parse_yaml(substitute(self.text(path).encode(), self.constants).decode(), str(path))

    def settings(self, path: Path, known: Collection[str]) -> dict[str, Node]:
        return self.known(self.yaml(path), known)

    def known(self, node: Node | None, keys: Collection[str]) -> dict[str, Node]:
        """The members that have a value. Tools add keys of their own, so an unknown one is only noted."""
        members = mapping(node)
        for key in (key for key in members if key not in keys):
            where = self.name_of(Path(members[key].location.path))
            self.note("unknown keys are ignored", f"{key} in {where}")
        return {key: member for key, member in members.items() if key in keys and member.value is not None}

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


def mapping(node: Node | None) -> dict[str, Node]:
    return node.mapping() if node else {}


def words(node: Node | None) -> tuple[str, ...]:
    """Arguments, which the legacy format writes as one string and later versions as a list."""
    if node is None or node.value is None:
        return ()
    return node.texts() if isinstance(node.value, list) else tuple(node.text().split())


def positive(node: Node | None, default: float) -> float:
    if node and node.number() <= 0:
        raise node.error("this must be more than 0")
    return node.number() if node else default


def glob_pattern(glob: str) -> str:
    """The regular expression for a glob of submissions.yaml: `*` stays within a name, and braces expand."""
    pattern, depth = "", 0
    for part in re.split(r"\s*([{},*])\s*", glob.removesuffix("/")):
        if part == "{":
            pattern, depth = pattern + "(?:", depth + 1
        elif part == "}" and depth:
            pattern, depth = pattern + ")", depth - 1
        elif part == "," and depth:
            pattern += "|"
        else:
            pattern += "[^/]*" if part == "*" else re.escape(part)
    if depth or "**" in glob or "[" in glob:
        raise ValueError(f'"{glob}" is not a glob: only * and {{a,b}} are allowed')
    return pattern


def _listed(names: list[str]) -> str:
    more = len(names) - _MAX_LISTED
    return ", ".join(names[:_MAX_LISTED]) + (f" and {more} more" if more > 0 else "")
