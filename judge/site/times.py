"""Times and lengths of time, as pages show them."""

from datetime import datetime, tzinfo

from judge.model.units import counted

_MINUTES_IN = {"day": 24 * 60, "hour": 60, "minute": 1}


def show_time(time: datetime | None, zone: tzinfo, with_seconds: bool = False) -> str:
    """The zone is always named, since a reader may be in another."""
    if time is None:
        return ""
    local = time.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}{f':{local:%S}' if with_seconds else ''} {zone}"


def show_days(days: float, parts: int = 3) -> str:
    """Returns a text such as "1 day 2 hours 30 minutes", or its first `parts`."""
    minutes, words = round(days * _MINUTES_IN["day"]), []
    for unit, size in _MINUTES_IN.items():
        count, minutes = divmod(minutes, size)
        words += [counted(count, unit)] if count else []
    return " ".join(words[:parts]) or "0 minutes"
