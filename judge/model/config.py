"""What the user set for this run, apart from a command's own options."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from judge.model.errors import UsageError

Encodings = tuple[str, ...]  # those that text may be in, besides Unicode
DEFAULT_ENCODINGS: Encodings = ()  # any


@dataclass(frozen=True, slots=True, eq=False)
class Config:
    """Read once where the judge is entered, and passed down. Nothing below looks at the environment."""

    cache: str = ""  # "": the platform's folder for caches
    cache_size: str = ""
    languages_file: Path | None = None
    config_home: str = "~/.config"  # has the languages file, unless one is named
    include: Path | None = None
    encodings: Encodings = DEFAULT_ENCODINGS

    @classmethod
    def read(cls, environment: Mapping[str, str], encodings: str | None = None) -> Self:
        """`encodings` is --encoding, which overrides the variable."""
        given = {name: value for name, value in environment.items() if value}
        encodings = encodings or given.get("JUDGE_ENCODING")
        return cls(
            given.get("JUDGE_CACHE", ""),
            given.get("JUDGE_CACHE_SIZE", ""),
            Path(given["JUDGE_LANGUAGES"]) if "JUDGE_LANGUAGES" in given else None,
            given.get("XDG_CONFIG_HOME", "~/.config"),
            Path(given["JUDGE_INCLUDE"]) if "JUDGE_INCLUDE" in given else None,
            tuple(map(_known_encoding, encodings.split(","))) if encodings else DEFAULT_ENCODINGS,
        )


def _known_encoding(name: str) -> str:
    try:
        "a".encode(name := name.strip())
    except LookupError:
        raise UsageError(f'unknown encoding "{name}"', hint="Try cp949, gbk or cp1252.") from None
    return name
