"""Dates and times, as teachers type them and as LMSs and spreadsheets write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from judge.model.errors import closest

# How each month starts in English, German, Dutch, French, Spanish, Portuguese and Italian.
_MONTHS = (
    "jan|ene|gen",
    "feb|fev",
    "mar|maa|mrz",
    "apr|avr|abr",
    "may|mai|mei|mag",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aou|ago",
    "sep|set",
    "oct|okt|out|ott",
    "nov",
    "dec|dez|dic",
)
_AFTERNOON, _MORNING = r"(?<![a-z])p\.? ?m\b\.?|오후|下午|午後", r"(?<![a-z])a\.? ?m\b\.?|오전|上午|午前"
_CLOCK = re.compile(r"(?<![0-9])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?(?![0-9])")
_ZONE_NAME = re.compile(r"[A-Za-z]+(?:/[A-Za-z_][\w+-]*)+")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])([01]?[0-9])(?::?([0-5][0-9]))?|utc|gmt|z")


def read_zone(text: str) -> tzinfo:
    """A name such as Europe/Berlin, or an offset such as +09:00. Raises ValueError."""
    from zoneinfo import ZoneInfo, available_timezones

    if found := _OFFSET.fullmatch(text.lower()):
        offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset) if offset else UTC
    # Without a region, a name such as EST knows no summer time, and CST is three different zones.
    names = {name.lower(): name for name in available_timezones() if "/" in name}
    if text.lower() not in names:
        meant = names.get(closest(text, names), "Europe/Berlin")
        raise ValueError(f'"{text}" is not a time zone such as {meant} or +01:00')
    return ZoneInfo(names[text.lower()])


def read_times(text: str, latest: bool = False) -> list[datetime]:
    """Each way to read it: 01/02/2027 has two. Raises ValueError if there is none.

    With `latest`, a missing part is as late as it can be: a day ends at 23:59:59.
    """
    error = ValueError(f'"{text}" is not a date and time')
    text = unicodedata.normalize("NFKC", text)
    zone = read_zone(name[0]) if (name := _ZONE_NAME.search(text)) else None
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", _ZONE_NAME.sub("", text).lower()))
    text = unicodedata.normalize("NFC", text)
    hour, minute, second = (23, 59, 59) if latest else (0, 0, 0)
    if clock := _CLOCK.search(text):
        hour, minute, second = int(clock[1]), int(clock[2]), int(clock[3] or second)
        if re.search(f"{_AFTERNOON}|{_MORNING}", text) and hour <= 12:
            hour = hour % 12 + (12 if re.search(_AFTERNOON, text) else 0)
        rest = re.sub(f"{_AFTERNOON}|{_MORNING}|uhr", "", text[clock.end() :]).strip(" ,()")
        if rest and not (zone and not _OFFSET.fullmatch(rest)):
            zone = read_zone(rest.upper())
        elif rest:
            raise error
        text = text[: clock.start()]
    elif not latest:
        raise error
    readings = set()
    for year, month, day in _dates(text):
        with suppress(ValueError, OverflowError):
            start = datetime(year, month, day, tzinfo=zone)
            if (hour, minute) == (24, 0):
                readings.add(start + timedelta(days=1))
            else:
                readings.add(start.replace(hour=hour, minute=minute, second=second))
    if not readings:
        raise error
    return sorted(readings)


def _dates(text: str) -> list[tuple[int, int, int]]:
    numbers = [int(number) for number in re.findall(r"[0-9]{1,9}", text)]
    # The last such word, since a weekday comes first, and "martes" starts as March does.
    named = [
        month
        for word in re.findall(r"[a-z]+", text)
        for month, starts in enumerate(_MONTHS, 1)
        if re.match(starts, word)
    ]
    if len(numbers) == 2 and named and max(numbers) >= 1000:
        return [(max(numbers), named[-1], min(numbers))]
    if len(numbers) != 3 or named:
        return []
    first, middle, last = numbers
    if first >= 1000:
        return [(first, middle, last)]
    if last >= 1000:
        return (
            [(last, middle, first)]
            if re.search(r"[0-9]\.[0-9]", text)
            else [(last, middle, first), (last, first, middle)]
        )
    return [(2000 + last, middle, first), (2000 + last, first, middle)]
