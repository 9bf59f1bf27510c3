"""Which problems and variants a git change touches."""

import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from judge.files.archives import is_junk
from judge.model.errors import Location, UsageError
from judge.model.problem import Problem
from judge.model.variant import Variant
from judge.workflows.check import variants_of

_VARIANT_FOLDERS = ("solutions", "submissions")
_HEADERS = (".h", ".hpp")


@dataclass(frozen=True, slots=True)
class Changes:
    paths: frozenset[Path]  # absolute, with the links to their repository resolved

    def touches(self, path: Path) -> bool:
        """A change to it or inside it, to a submodule that holds it, or to a header that it may include."""
        places = {path.resolve(), path.absolute().parent.resolve() / path.name}  # a link, and its target
        return any(
            (changed.is_relative_to(place) and not is_junk(changed.relative_to(place).as_posix()))
            or place.is_relative_to(changed.parent if changed.suffix in _HEADERS else changed)
            for changed in self.paths
            for place in places
        )

    def near(self, location: Path) -> bool:
        """For a problem that does not load: whether its folder or its solutions changed."""
        folder = location.resolve()
        return self.touches(location) or self.touches(folder.parent.parent / "solutions" / folder.name)

    def variants(self, location: Path, problem: Problem) -> list[Variant] | None:
        """Every variant if the problem itself changed, else those that did. None if nothing did."""
        homes = [location.resolve() / name for name in _VARIANT_FOLDERS]
        beside = {path for path in self.paths if not any(home in path.parents[1:] for home in homes)}
        itself = Changes(frozenset(beside)).touches(location)
        if itself or any(self.touches(reference.path) for reference in problem.references):
            return variants_of(problem)
        return list(filter(self._touches_variant, problem.variants)) or None

    def _touches_variant(self, variant: Variant) -> bool:
        return any(map(self.touches, filter(None, (variant.program.path, variant.expected_in))))


def changes_since(ref: str, locations: Iterable[Path]) -> Changes:
    """What differs from where HEAD and `ref` parted: committed, staged, unstaged and untracked files."""
    here = _repository(Path())
    repositories = set()
    for location in locations:
        inside = here is not None and location.resolve().is_relative_to(here)
        if not (repository := here if inside else _repository(location)):
            raise UsageError("--changed needs the problem to be in a git repository", Location(str(location)))
        repositories.add(repository)
    return Changes(frozenset(top / name for top in repositories for name in _changed_names(top, ref)))


def _repository(path: Path) -> Path | None:
    path = path.resolve()
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)


def _changed_names(top: Path, ref: str) -> list[str]:
    if not (commit := _git(top, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")):
        hint = "Name a branch, tag or commit. A shallow clone may lack it: fetch the whole history."
        raise UsageError(f'git knows no commit "{ref}"', Location(str(top)), hint)
    # A shallow clone may have no merge base. Comparing with `ref` itself judges more, never less.
    base = (_git(top, "merge-base", commit.strip(), "HEAD") or commit).strip()
    diff = ("diff", "--name-only", "-z", "--no-renames")
    names = _git(top, *diff, base, "--") + _git(top, *diff, "--cached", base, "--")
    return (names + _git(top, "ls-files", "-z", "--others", "--exclude-standard")).split("\0")[:-1]


def _git(folder: Path, *words: str) -> str:
    """Its output. Status 1 is git's "there is none"."""
    try:
        done = subprocess.run(["git", "--no-optional-locks", *words], cwd=folder, capture_output=True)
    except FileNotFoundError:
        raise UsageError("--changed needs git, which is not installed") from None
    if done.returncode not in (0, 1):
        raise UsageError(f"git {words[0]} failed: {os.fsdecode(done.stderr).strip()}", Location(str(folder)))
    return os.fsdecode(done.stdout)
