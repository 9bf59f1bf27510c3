"""Installed Python packages that a problem allows: a program sees those, what they need, and no others."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from judge.languages.language import Language

# Each would start a thread for every core, and their time counts.
_ONE_THREAD = (("OPENBLAS_NUM_THREADS", "1"), ("OMP_NUM_THREADS", "1"), ("MKL_NUM_THREADS", "1"))


def with_packages(python: Language, names: Sequence[str]) -> Language:
    """Its example imports them, so a package that does not work is the judge's fault and not a student's."""
    example = "".join(f"import {name}\n" for name in names) + python.example
    return replace(python, packages=tuple(names), env=(*_ONE_THREAD, *python.env), example=example)


def find_packages(names: Sequence[str]) -> list[Path]:
    """Their top-level files and folders in the judge's own Python. Raises ModuleNotFoundError."""
    for name in names:
        if not _places(name):
            raise ModuleNotFoundError(name=name)
    providers = metadata.packages_distributions()
    needed = _with_requirements([each for name in names for each in providers.get(name, ())])
    modules = {*names, *(name for name, own in providers.items() if needed.keys() & map(_normal, own))}
    paths = {path for name in modules for path in _places(name)}
    for distribution in needed.values():  # a wheel keeps its shared libraries beside the package
        tops = {file.parts[0] for file in distribution.files or ()}
        paths |= {Path(str(distribution.locate_file(top))) for top in tops if top.endswith(".libs")}
    return sorted(path.resolve() for path in paths)


def pinned(names: Sequence[str]) -> list[str]:
    """As pip takes them, in the versions that are installed here."""
    providers = metadata.packages_distributions() if names else {}
    found = [f"{each}=={metadata.version(each)}" for name in names for each in providers.get(name, ())]
    return [*dict.fromkeys(found), *(name for name in names if name not in providers)]


def _places(name: str) -> list[Path]:
    is_package = name.isidentifier() and name not in sys.stdlib_module_names and not name.startswith("__")
    spec = find_spec(name) if is_package else None
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return [Path(place) for place in places if place]


def _normal(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()


def _with_requirements(names: list[str]) -> dict[str, metadata.Distribution]:
    found = {}
    waiting = list(names)
    while waiting:
        name = _normal(waiting.pop())
        if name in found:
            continue
        for distribution in metadata.distributions(name=name):  # none, if it is for another platform
            found[name] = distribution
            required = (line for line in distribution.requires or () if not re.search(r"extra\s*==", line))
            waiting += [re.split(r"[^\w.-]", line)[0] for line in required]
    return found
