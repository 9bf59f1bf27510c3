"""Dates and times, as teachers type them and as LMSs and spreadsheets write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from judge.model.errors import closest

_ZONE_NAME = re.compile(r"[A-Za-z]+(?:/[A-Za-z_][\w+-]*)+")
_CLOCK = re.compile(r"(?<![0-9:+-])([0-9]{1,2}):[0-9]{2}(:[0-9]{2})?")
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2}.*)?")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])([01]?[0-9])(?::?([0-5][0-9]))?|utc|gmt|z")
_OFFSET_AT_END = re.compile(rf"(?i)(?<![a-z])(?:{_OFFSET.pattern})\)?$")
_LAST_SECOND = timedelta(days=1, seconds=-1)


def read_zone(text: str) -> tzinfo:
    """Reads a name such as Europe/Berlin, or an offset such as +09:00. Raises ValueError."""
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
    """Returns each reading, the earliest first: 01/02/2027 has two. Raises ValueError if there is none.

    A date alone is its first second and its last. With `latest`, a missing part is only as late as it can be.
    """
    plain = unicodedata.normalize("NFKC", text)
    zone = read_zone(name[0]) if (name := _ZONE_NAME.search(plain)) else None
    plain = _ZONE_NAME.sub("", plain).strip(" ,()")
    clock = _CLOCK.search(plain)
    is_end_of_day = clock is not None and clock[0] in ("24:00", "24:00:00")
    readings, has_time = _readings(plain.replace(clock[0], "00:00") if clock and is_end_of_day else plain)
    if is_end_of_day:
        added = [timedelta(days=1)]
    elif not has_time:
        added = [_LAST_SECOND] if latest else [timedelta(), _LAST_SECOND]
    elif not clock and any(each.time() == datetime.min.time() for each in readings):
        raise ValueError(f'"{text}" is not a clear time: write 00:00 or 23:59')
    else:
        has_seconds = bool(clock and clock[2]) or any(each.second for each in readings)
        added = [timedelta(seconds=59 if latest and not has_seconds else 0)]
    # An abbreviation such as CST stands for several zones.
    has_vague_zone = any(each.tzinfo for each in readings) and (zone or not _OFFSET_AT_END.search(plain))
    if not readings or has_vague_zone:
        raise ValueError(f'"{text}" is not a date and time')
    times = (each.replace(microsecond=0, tzinfo=zone or _fixed_zone(each)) for each in readings)
    return sorted({time + extra for time in times for extra in added})


def _fixed_zone(time: datetime) -> tzinfo | None:
    offset = time.utcoffset()
    return None if offset is None else timezone(offset)


@lru_cache(maxsize=4096)  # each problem of each student asks again
def _readings(text: str) -> tuple[frozenset[datetime], bool]:
    """Returns each reading, and whether the text has a time of day."""
    if iso := _ISO.fullmatch(text):  # it has one reading, and loading dateparser takes half a second
        with suppress(ValueError):
            return frozenset([datetime.fromisoformat(text)]), bool(iso[1])
    from dateparser import DateDataParser

    text = re.sub(r"(?i)\b([ap])\. ?m\.", r"\1m", text)
    is_day_first = re.search(r"(?<![0-9])[0-9]{1,2}\. ?[0-9]{1,2}\. ?[0-9]{4}", text)
    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "RETURN_TIME_AS_PERIOD": True}
    found = [
        DateDataParser(languages, settings=settings | {"DATE_ORDER": order}).get_date_data(text)
        for order in (["DMY"] if is_day_first else ["DMY", "MDY", "YMD"])
        for languages in (None, ["hr"])  # Croatian has the names of other Slavic languages for other months
    ]
    return frozenset(each.date_obj for each in found if each.date_obj), any(
        each.period == "time" for each in found
    )
