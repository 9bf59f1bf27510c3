"""Times and sizes, as people write and read them."""

import re

from judge.model.limits import GIB, KIB, MIB

_QUANTITY = re.compile(r"\s*([0-9]{1,15}(?:\.[0-9]+)?|\.[0-9]+)\s*([A-Za-z]*)\s*")
_MILLISECONDS = {"ms": 1, "min": 60_000} | dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1000)
# Judges mean binary units, whichever way they spell them.
_BYTES = {"": MIB, "b": 1} | {
    prefix + suffix: size
    for prefix, size in (("k", KIB), ("m", MIB), ("g", GIB))
    for suffix in ("", "b", "ib")
}


def _quantity(text: str, units: dict[str, int], expected: str) -> float:
    match = _QUANTITY.fullmatch(text)
    if not match or match[2].lower() not in units:
        raise ValueError(f'"{text}" is not {expected}')
    return float(match[1]) * units[match[2].lower()]


def parse_ms(text: str) -> float:
    """A bare number is seconds. Raises ValueError."""
    return _quantity(text, _MILLISECONDS, "a time such as 2s or 500ms")


def parse_bytes(text: str) -> int:
    """A bare number is MiB. Raises ValueError."""
    return round(_quantity(text, _BYTES, "a size such as 256MiB or 65536K"))


def show_ms(ms: float) -> str:
    if ms >= 1000:
        return f"{round(ms / 1000, 2):g} s"
    return f"{ms:.0f} ms" if ms >= 10 else f"{ms:.1f} ms"


def show_bytes(count: int) -> str:
    for name, size in (("GiB", GIB), ("MiB", MIB), ("KiB", KIB)):
        if count >= size:
            return f"{round(count / size, 1):g} {name}"
    return f"{count} B"


def show_score(score: float | None, out_of: float | None = None) -> str:
    """Two decimals at most. No score is no text."""
    text = "" if score is None else f"{score:.2f}".rstrip("0").rstrip(".")
    return text if out_of is None else f"{text}/{show_score(out_of)}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
