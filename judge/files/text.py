"""Text in whatever encoding it was saved, and text made safe to show."""

import codecs
import os
import re
from io import BufferedReader
from pathlib import Path

from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Location, UsageError
from judge.model.units import show_bytes

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A word or two fit several encodings about equally well. These win such a tie.
_ODDS: dict[str | None, float] = {"Windows-1252": 2, "CP949": 2}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def decode(data: bytes, encodings: Encodings = DEFAULT_ENCODINGS) -> tuple[str, str]:
    """Returns the text with LF line ends, and the encoding that read it. It never fails or drops a byte."""
    # Plain UTF-8 needs no guess, and loading chardet would double the time of a cached run.
    if b"\0" not in data and data.decode("utf-8", "ignore").encode() == data:
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    else:
        import chardet

        data = data.removeprefix(codecs.BOM_UTF8)  # an editor kept it, and saved in another encoding
        guesses = chardet.detect_all(
            data,
            ignore_threshold=True,
            encoding_era=chardet.EncodingEra.ALL if encodings else chardet.EncodingEra.MODERN_WEB,
            include_encodings=[*_UNICODE, *encodings] if encodings else None,
            no_match_encoding=encodings[0] if encodings else "cp1252",
            max_bytes=len(data),
            prefer_superset=True,
        )
        best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"], 1))
        encoding = best["encoding"] or "latin-1"
    try:
        text = data.decode(encoding)
    except UnicodeError:  # it is damaged
        text, encoding = data.decode("latin-1"), "latin-1"
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text, encoding.lower()


def clean_test_data(data: bytes) -> bytes:
    """What programs get: no byte order mark, LF line ends. Data that is not Unicode text stays as it is."""
    if data.isascii() and b"\0" not in data:
        if b"\r" not in data:
            return data
        return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text, encoding = decode(data, ("utf-8",))
    return data.replace(b"\r\n", b"\n") if encoding == "latin-1" else text.encode()


def clean_if_text(data: bytes) -> bytes:
    """Text is cleaned as a test is. Other data must keep every byte."""
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return clean_test_data(data) if is_utf16 or not re.search(rb"[\0-\x08\x0e-\x1a]", data) else data


def read_limited(path: Path, most_bytes: int, error: type[UsageError] = UsageError) -> bytes:
    """A user's file, or `error` saying why not."""
    try:
        with path.open("rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            if size > most_bytes:
                data = b""
            elif size:
                data = file.readall()
            else:  # a pipe or a device claims to be empty
                data = BufferedReader(file).read(most_bytes + 1)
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
