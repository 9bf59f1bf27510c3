"""A package's files in memory, so that nothing is written until all of it is known to be possible."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import yaml

from judge.formats.icpc.export import Format
from judge.model.config import Config
from judge.model.errors import UsageError
from judge.model.problem import Problem


@dataclass(slots=True)
class Draft:
    problem: Problem
    format: Format
    config: Config
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what the package cannot keep

    def add(self, name: str, content: bytes | str) -> None:
        self.files[name] = content.encode() if isinstance(content, str) else content

    def add_yaml(self, name: str, settings: Mapping[str, object]) -> None:
        """Leaves out the keys that have no value."""
        given = {key: value for key, value in settings.items() if value not in (None, "", [], {})}
        if given:
            self.add(name, yaml.safe_dump(given, allow_unicode=True, sort_keys=False))

    def refusal(self, what: str, hint: str = "") -> UsageError:
        return UsageError(f"{self.problem.name} cannot be exported as {self.format}: {what}", hint=hint)


def portable_name(name: str, taken: Collection[str] = ()) -> str:
    """A name without a suffix that every tool accepts."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    base = re.sub(r"[^\w-]+", "-", letters).strip("-")[:100] or "unnamed"
    candidates = (base if number == 1 else f"{base}-{number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def ending_in_newline(data: bytes) -> bytes:
    return data if data.endswith(b"\n") or not data else data + b"\n"


def plain_number(value: float) -> float:
    return int(value) if value == int(value) else value
