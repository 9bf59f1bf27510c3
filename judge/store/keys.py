"""Names for content, and for the work that made it."""

import base64
import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent
_CODE_SUFFIXES = (".py", ".c", ".h", ".cpp", ".hpp", ".yaml", ".cjs", ".java")
_NOT_CODE = {"__pycache__", "bundled", "site"}
_LITERAL = "="
_MAX_LITERAL_BYTES = 192


def digest_of(data: bytes) -> str:
    """Tiny data is its own digest: most answers and small inputs then cost no file at all."""
    if len(data) <= _MAX_LITERAL_BYTES:
        return as_literal(data)
    return hashlib.sha256(data).hexdigest()


def as_literal(data: bytes) -> str:
    """A digest that holds its data, so that any store can `get` it."""
    return _LITERAL + base64.b64encode(data).decode()


def is_literal(digest: str) -> bool:
    return digest.startswith(_LITERAL)


def literal(digest: str) -> bytes | None:
    return base64.b64decode(digest[1:]) if is_literal(digest) else None


@cache
def _compared_fields(kind: type) -> list[str] | None:
    return [field.name for field in fields(kind) if field.compare] if is_dataclass(kind) else None


def key_of(*parts: object, describe: Callable[[Any], object] = lambda value: value) -> str:
    """Raises TypeError for a part that it cannot see into, rather than leave it out.

    A part that is not plain data counts as its `fingerprint` attribute, or as what `describe` returns for it.
    """

    def as_data(value: Any) -> object:
        if isinstance(value, Path):
            return str(value)
        if (described := describe(value)) is not value:
            return described
        if hasattr(value, "fingerprint"):
            return value.fingerprint
        kind: type = type(value)
        if (names := _compared_fields(kind)) is not None:
            return [kind.__name__, *map(value.__getattribute__, names)]
        if isinstance(value, bytes):
            return digest_of(value)
        if isinstance(value, set | frozenset):
            return sorted(value)
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, FunctionType) and not value.__closure__:
            return [value.__module__, value.__qualname__, value.__code__.co_firstlineno]
        raise TypeError(f"{value!r} cannot be part of a cache key")

    return hashlib.sha256(json.dumps(parts, default=as_data, check_circular=False).encode()).hexdigest()[:32]


@cache
def code_digest() -> str:
    """Changes with any file of the judge's own code, so that another version's results are never reused."""
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = sorted(set(subfolders) - _NOT_CODE)
        for name in sorted(names):
            if name.endswith(_CODE_SUFFIXES):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (twice as quick)
                    digest.update(name.encode() + file.readall())
    return digest.hexdigest()[:32]
