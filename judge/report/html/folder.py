"""Safe names for a report's pages."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

_DEVICES = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")  # Windows opens these whatever the suffix
_MAX_NAME_LETTERS = 50  # of up to four bytes each
# Cyrillic and Greek letters that look like Latin ones, in either case.
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


def page_names(labels: Iterable[str]) -> list[str]:
    """A file name for each label, distinct even where the file system ignores case."""
    names: dict[str, None] = {}
    for label in labels:
        words = re.findall(r"\w+", unicodedata.normalize("NFKC", label.casefold()))
        stem = "-".join(words)[-_MAX_NAME_LETTERS:].strip("-") or "page"
        name, count = f"{stem}.html", 1
        while name in names or (count == 1 and _DEVICES.fullmatch(stem)):
            count += 1
            name = f"{stem}-{count}.html"
        names[name] = None
    return list(names)


def student_page_names(ids: Sequence[str]) -> list[str]:
    """`ID.html` where that is a safe name that no other can be taken for; else it ends in a digest of the id.

    A name never depends on the order of the ids, so that no rerun gives one student's name to another.
    """
    stems = [each if _is_safe(each) else page_names([each])[0].removesuffix(".html") for each in ids]
    counts = Counter(map(_appearance, stems))
    exact = Counter(_appearance(stem) for stem, each in zip(stems, ids, strict=True) if stem == each)
    seen: Counter[str] = Counter()
    names = []
    for each, stem in zip(ids, stems, strict=True):
        if (exact if stem == each else counts)[_appearance(stem)] > 1:
            stem += "~" + hashlib.sha256(f"{each}/{seen[each]}".encode(errors="replace")).hexdigest()[:8]
        seen[each] += 1
        names.append(f"{stem}.html")
    return names


def _is_safe(stem: str) -> bool:
    is_device = _DEVICES.fullmatch(stem.partition(".")[0].lower())
    return bool(re.fullmatch(r"\w[\w.@+-]*", stem)) and len(stem) <= _MAX_NAME_LETTERS and not is_device


def _appearance(stem: str) -> str:
    """The same for names that a file system or a reader could confuse."""
    return unicodedata.normalize("NFKC", stem).casefold().translate(_LOOK_ALIKES)
