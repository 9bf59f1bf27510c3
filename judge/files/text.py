"""Text in whatever encoding it was saved, and text made safe to show."""

import codecs
import os
import re
from io import BufferedReader
from pathlib import Path

from judge.model.errors import Location, UsageError
from judge.model.units import show_bytes

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
DEFAULT_FALLBACK = "cp949,gbk,cp1252"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def fallback_encodings() -> list[str]:
    """What to try when text is not Unicode: $JUDGE_ENCODING, which `--encoding` sets."""
    names = [name.strip() for name in (os.environ.get("JUDGE_ENCODING") or DEFAULT_FALLBACK).split(",")]
    for name in names:
        try:
            "a".encode(name)
        except LookupError:
            raise UsageError(f'unknown encoding "{name}"', hint="Try cp949, gbk or cp1252.") from None
    return names


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: mostly-ASCII text has a zero in every other byte.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def _plausible(text: str, encoding: str) -> bool:
    """Western accents before a letter also pair up in CP949 and GBK, but into their rare extensions."""
    common = {"cp949": "euc-kr", "gbk": "gb2312"}.get(encoding)
    if common is None:
        return True
    wide = [char for char in text[:20_000] if char > "\x7f"]
    return 2 * sum(len(char.encode(common, "ignore")) == 2 for char in wide) > len(wide) or not wide


def decode(data: bytes) -> tuple[str, str]:
    """The text with LF line ends, and the encoding that read it. Never fails: Latin-1 comes last."""
    try:
        encoding = _unicode_encoding(data)
        text = data.decode(encoding)
    except UnicodeError:
        text, encoding = _decode_legacy(data.removeprefix(codecs.BOM_UTF8))  # the mark outlived an edit
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), encoding


def _decode_legacy(data: bytes) -> tuple[str, str]:
    encodings = fallback_encodings()
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if encoding == encodings[-1] or _plausible(text, encoding):
            return text, encoding
    return data.decode("latin-1"), "latin-1"


def clean_test_data(data: bytes) -> bytes:
    """What programs get: no byte order mark, LF line ends. Data that is not Unicode text stays as it is."""
    if data.isascii() and b"\r" not in data and b"\0" not in data:
        return data
    try:
        data.decode(_unicode_encoding(data))
    except UnicodeError:
        return data.replace(b"\r\n", b"\n")
    return decode(data)[0].encode()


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
