"""What a file's name says of its part in a submission. Names only rank files: they never overrule a run."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import PurePosixPath

# Canvas turns a repeated `util.h` into `util-1.h`, and a browser into `util (1).h`.
_COPY_NUMBER = re.compile(r"(?<=[^/.])(?:-[1-9][0-9]?| ?\([1-9][0-9]?\))+(?=\.[^/]*$)")
_MAIN = frozenset("main solution submission answer final".split())
_STALE = frozenset(
    "old older backup backups bak copy orig original prev previous draft unused archive kopie copia copie"
    " 복사본 副本".split()
)
_AUXILIARY = frozenset(
    "gen generate generator brute bruteforce naive slow stress bench benchmark debug demo example examples"
    " sample samples scratch tmp temp template starter skeleton reference setup check checker verify".split()
)
_TEST = re.compile(r"(my|run|unit|conf|self)?test(s|er|ing|cases?)?|spec")
_PACKED = re.compile(r"(?i)\.(rar|7z|tar|t?gz|t?bz2|t?xz|zst|zipx|ipynb)$")
_NO_ANSWER = re.compile(r"(?i)(.*/)?(readme|licen[cs]e|makefile|cmakelists)[^/]*")
_NO_PROGRAM = re.compile(
    r"(?i)(^|/)(__init__\.py|(in|out)(put)?\d*\.txt)$|\.(md|in|out|ans|csv|dat|log|json|xml|ya?ml|toml|ini"
    r"|o|class|exe|iml|sln|vcxproj|filters|user|cbp|depend|layout|properties)$"
)


@lru_cache(maxsize=4096)
def unnumbered(name: str) -> str:
    return _COPY_NUMBER.sub("", name)


def copy_number(name: str) -> list[int]:
    """Sorts a later copy after an earlier one."""
    return [int(number) for number in re.findall("[0-9]+", "".join(_COPY_NUMBER.findall(name)))]


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\.\w+$", "", name))
    return re.findall(r"[^\W\d_]+", spaced.casefold())


def looks_stale(name: str) -> bool:
    return not _STALE.isdisjoint(_words(name))


def looks_auxiliary(name: str) -> bool:
    return not _AUXILIARY.isdisjoint(_words(name))


def looks_like_test(name: str) -> bool:
    return any(map(_TEST.fullmatch, _words(name)))


def is_packed(name: str) -> bool:
    """An archive or a notebook that the judge does not open."""
    return _PACKED.search(name) is not None


def is_never_an_answer(name: str) -> bool:
    return _NO_ANSWER.fullmatch(name) is not None


def may_hold_a_program(name: str) -> bool:
    """Anything but a README, test data, and what compilers and IDEs write."""
    return not (is_never_an_answer(name) or _NO_PROGRAM.search(name))


def looks_like_main(name: str, main_names: Collection[str]) -> bool:
    words = _words(PurePosixPath(name).name)
    return not _MAIN.isdisjoint(words) or any(words == _words(other) for other in main_names if words)


def same_but_for_marks(first: str, second: str) -> bool:
    """Whether one is named as a copy of the other: `util_old.c`, `old/util.c` or `util-1.c` of `util.c`."""
    if unnumbered(first) == unnumbered(second):
        return True
    plain = [
        [word for word in _words(PurePosixPath(name).name) if word not in _STALE] for name in (first, second)
    ]
    return plain[0] == plain[1] and (looks_stale(first) or looks_stale(second))
