"""The colours of grid cells, and tiny PNG files for grids too large for a table."""

import base64
import math
import struct
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

# Red, green, blue and alpha. They are translucent, so one picture suits the light and the dark page.
_KINDS = (
    (128, 136, 150, 26),
    (100, 112, 135, 150),
    (240, 160, 20, 122),
    (50, 130, 240, 130),
    (30, 170, 110, 130),
    (160, 100, 230, 130),
    (20, 185, 205, 115),
    (170, 120, 70, 135),
)
_SHADES = tuple((50, 130, 240, alpha) for alpha in range(22, 170, 21))
COLOURS = (*_KINDS, *_SHADES, (0, 0, 0, 0), (225, 45, 60, 255))
BLANK, DIFFERENT = len(COLOURS) - 2, len(COLOURS) - 1
SHADES = range(len(_KINDS), BLANK)
_USUAL_FIRST = {".": 0, "0": 0, "#": 1}


@dataclass(frozen=True, slots=True)
class Palette:
    """A colour for each of a few kinds of cell, or shades that deepen as numbers grow."""

    colours: dict[str, int]
    legend: tuple[tuple[int, str, str], ...] = ()  # colour, cell text and meaning
    extremes: tuple[str, str] | None = None  # of the shades
    shades = SHADES

    def colour(self, cell: str) -> int:
        return self.colours.get(cell, BLANK)


def choose(cells: set[str], meanings: dict[str, str], numeric: bool) -> Palette:
    numbers = {cell: value for cell in cells if (value := _number(cell)) is not None} if numeric else {}
    if numbers and not cells <= meanings.keys():
        # By rank, not by value: one outlier would leave every other cell the same shade.
        ranks = sorted(set(numbers.values()))
        step = (len(SHADES) - 1) / max(1, len(ranks) - 1)
        colours = {cell: SHADES[round(bisect_left(ranks, value) * step)] for cell, value in numbers.items()}
        named = {cell: 1 + index % (len(_KINDS) - 1) for index, cell in enumerate(meanings)}
        return Palette(
            colours | named,
            tuple((colour, cell, meanings[cell]) for cell, colour in named.items()),
            (min(numbers, key=numbers.__getitem__), max(numbers, key=numbers.__getitem__)),
        )
    kinds = [*meanings, *sorted(cells - meanings.keys(), key=lambda cell: (_USUAL_FIRST.get(cell, 2), cell))]
    colours = {cell: index % len(_KINDS) for index, cell in enumerate(kinds)}
    listed = kinds if len(kinds) <= len(_KINDS) else meanings
    return Palette(colours, tuple((colours[cell], cell, meanings.get(cell, "")) for cell in listed))


def _number(cell: str) -> float | None:
    try:
        return value if math.isfinite(value := float(cell)) else None
    except ValueError:
        return None


def png_url(rows: Sequence[bytes]) -> str:
    """A data: URL of a picture with one pixel for each byte, an index into COLOURS."""
    chunks = (
        (b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0)),
        (b"PLTE", bytes(part for colour in COLOURS for part in colour[:3])),
        (b"tRNS", bytes(colour[3] for colour in COLOURS)),
        (b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))),
        (b"IEND", b""),
    )
    data = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks
    )
    return "data:image/png;base64," + base64.b64encode(data).decode()
