"""Names for content, and for the work that made it."""

import base64
import hashlib
import os
from functools import cache
from pathlib import Path

from judge.model.codec import to_json

PACKAGE = Path(__file__).resolve().parent.parent
_CODE_SUFFIXES = (".py", ".c", ".h", ".yaml")
_NOT_CODE = {"__pycache__", "bundled"}
_LITERAL = "="
_MAX_LITERAL_BYTES = 192


def digest_of(data: bytes) -> str:
    """Tiny data is its own digest: most answers and small inputs then cost no file at all."""
    if len(data) <= _MAX_LITERAL_BYTES:
        return _LITERAL + base64.b64encode(data).decode()
    return hashlib.sha256(data).hexdigest()


def literal(digest: str) -> bytes | None:
    return base64.b64decode(digest[1:]) if digest.startswith(_LITERAL) else None


def key_of(*parts: object) -> str:
    """A key for anything made of JSON values and model dataclasses."""
    return hashlib.sha256(to_json(parts).encode()).hexdigest()[:32]


@cache
def code_digest() -> str:
    """Changes with any file of the judge's own code, so that another version's results are never reused."""
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = sorted(set(subfolders) - _NOT_CODE)
        for name in sorted(names):
            if name.endswith(_CODE_SUFFIXES):
                digest.update(name.encode() + Path(folder, name).read_bytes())
    return digest.hexdigest()[:32]
