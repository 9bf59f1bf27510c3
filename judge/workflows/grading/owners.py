"""Which problem of an assignment a student's file is named for."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from judge.languages.file_names import unnumbered

Patterns = Sequence[Sequence[str]]  # of each problem; none fits every file


def owners_of(names: Iterable[str], patterns: Patterns) -> dict[str, frozenset[int]]:
    """The problems that each file belongs to, by position.

    The match nearest to the file wins, then the longest pattern: `p10.py` is `p10*`, not `p1*`. A folder or
    zip that also holds all of another problem's files only wraps them, so its name counts for nothing.
    """
    found = {name: _best_fit(name, patterns) for name in names}
    owners = {}
    for name, (depth, problems) in found.items():
        folder = "/".join(name.split("/")[:depth]) + "/"
        inside = {theirs for other, (_, theirs) in found.items() if other.startswith(folder)}
        outside = {theirs for other, (_, theirs) in found.items() if not other.startswith(folder)}
        only_wraps = any(theirs and not theirs & problems for theirs in inside - outside)
        owners[name] = frozenset() if only_wraps else problems
    return owners


def may_be_for(name: str, patterns: Sequence[str]) -> bool:
    """Whether the file's own name fits, even if it fits another problem better."""
    return any(_fit(name.rpartition("/")[2], pattern)[0] for pattern in patterns)


def _best_fit(name: str, patterns: Patterns) -> tuple[int, frozenset[int]]:
    for spelling in (name, unnumbered(name)):
        fits = [max(_fit(spelling, pattern) for pattern in own or ("*",)) for own in patterns]
        if (best := max(fits))[0]:
            return best[0], frozenset(index for index, fit in enumerate(fits) if fit == best)
    return 0, frozenset()


def _fit(name: str, pattern: str) -> tuple[int, int]:
    """How deep in `name` the pattern matches (0 if nowhere), and how many plain characters it has."""
    parts, wanted = _loosely(name).split("/"), _loosely(pattern).strip("/").split("/")
    for end in range(len(parts), len(wanted) - 1, -1):
        if all(map(fnmatchcase, parts[end - len(wanted) : end], wanted)):
            return end, len(re.sub(r"[*?]", "", pattern))
    return 0, 0


def _loosely(name: str) -> str:
    """Students write `Nearest_Number` for `nearest-number`. A hyphen between digits, or in `[a-z]`, stays."""
    return re.sub(r"(?<![0-9])[-_ ](?![^\[]*\])|[-_ ](?![0-9]|[^\[]*\])", "", name.casefold())
