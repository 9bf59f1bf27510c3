"""An ICPC package while it is being read: its metadata, and its other YAML files."""

import re
from collections.abc import Collection
from pathlib import Path

from judge.files.yaml import Node, parse_yaml
from judge.formats.packages.folder import PackageFolder
from judge.model.config import Config
from judge.model.errors import suggestion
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


class Package(PackageFolder):
    def __init__(self, root: Path, config: Config) -> None:
        super().__init__(root, config)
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
