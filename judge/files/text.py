"""Text in whatever encoding it was saved, and text made safe to show."""

import codecs
import os
import re
from io import BufferedReader
from pathlib import Path

from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Location, UsageError
from judge.model.units import show_bytes

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def _encoding_of(data: bytes, encodings: Encodings) -> str:
    """One of Unicode's or of `encodings`; the last of these if none fits."""
    # Plain UTF-8 needs no guess, and loading chardet would double the time of a cached run.
    if b"\0" not in data and data.decode("utf-8", "ignore").encode() == data:
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet
    from chardet.registry import lookup_encoding

    # chardet answers with a superset, which may differ: Shift JIS 2004 reads a backslash as a yen sign.
    names = {lookup_encoding(name): name for name in (*_UNICODE, *encodings)}
    sample = data.removeprefix(codecs.BOM_UTF8)  # the mark may have outlived an edit in another encoding
    if len(sample) < 10 and b"\0" in sample[:2]:
        sample *= 5  # chardet finds UTF-16 without a mark only in ten bytes or more
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample),
        include_encodings=["ascii", *filter(None, names)],
        no_match_encoding="ascii",
        prefer_superset=False,
        compat_names=False,
    )
    # A word or two of Korean is also plausible Chinese, so among close guesses the user's order decides.
    close = {guess["encoding"] for guess in guesses if 2 * guess["confidence"] >= guesses[0]["confidence"]}
    return next((name for known, name in names.items() if known in close), encodings[-1])


def decode(data: bytes, encodings: Encodings = DEFAULT_ENCODINGS) -> tuple[str, str]:
    """The text with LF line ends, and the encoding that read it. Never fails, and drops no byte."""
    encoding, data = _encoding_of(data, encodings), data.removeprefix(codecs.BOM_UTF8)
    try:
        text = data.decode(encoding)
    except UnicodeError:  # damaged, or in none of the encodings
        text, encoding = data.decode("latin-1"), "latin-1"
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), encoding


def clean_test_data(data: bytes) -> bytes:
    """What programs get: no byte order mark, LF line ends. Data that is not Unicode text stays as it is."""
    if data.isascii() and b"\0" not in data:
        if b"\r" not in data:
            return data
        return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text, encoding = decode(data, ("utf-8",))
    return data.replace(b"\r\n", b"\n") if encoding == "latin-1" else text.encode()


def read_limited(path: Path, most_bytes: int, error: type[UsageError] = UsageError) -> bytes:
    """A user's file, or `error` saying why not."""
    try:
        with path.open("rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe or a device claims to be empty.
            data = (
                b""
                if size > most_bytes
                else file.readall()
                if size
                else BufferedReader(file).read(most_bytes + 1)
            )
    except OSError as cause:
        raise error(f"cannot read this file: {cause.strerror}", Location(str(path))) from None
    if max(size, len(data)) > most_bytes:
        raise error(f"the file is larger than the limit of {show_bytes(most_bytes)}", Location(str(path)))
    return data


def lossless(data: bytes) -> str:
    """A program's output as text, with bytes that are not UTF-8 spelt `\\xff`."""
    return data.decode("utf-8", "backslashreplace")


def printable(text: str) -> str:
    """Spells out control characters, so that text cannot steer a terminal or break XML. Keeps LF and tab."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """`printable`, for a name or a message that must not start a line of its own."""
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def natural_key(name: str) -> list[str | int]:
    """Sorts 2 before 10."""
    parts = re.split(r"([0-9]{1,100})", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
