"""The spellings by which a submission and a row of a roster can be seen to be the same person's."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import permutations

from judge.formats.lms.roster import fold
from judge.model.classroom import Enrolled, HandIn

Person = HandIn | Enrolled
MatchKeys = Callable[[Person], set[str]]
_DATE = re.compile(r"20\d\d([-_.])\d\d\1\d\d")
_TIME_AFTER_DATE = re.compile(
    r"(?<![0-9])(20\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?[0-3]\d)(?:[-_ t]|[-_ ]at[-_ ])"
    r"((?:[01]\d|2[0-3])(?:[-_.h]?[0-5]\d){1,2})(?![0-9])",
    re.IGNORECASE,
)
# A name may follow a long number directly. Latin letters before one may be a login's, as in `kim20240`.
_WORD_BREAK = re.compile(r"([-_ .,+()]+|(?<=[0-9]{5})(?=[^\W\d_])|(?<=[^\W\d_a-z])(?=[0-9]{5}))")
_MAX_WORDS = 12
_MIN_PHRASE_CHARACTERS = 3  # shorter ones are often part of a name by chance
_ZIP_ENCODINGS = "utf-8 cp437 cp850 cp866 cp1251 cp1252 cp932 cp949 gbk big5".split()


def own_id(person: Person) -> set[str]:
    return {person.student.id} - {""}


def ids(person: Person) -> set[str]:
    """Also as a spreadsheet mangles them, and an address also as a login."""
    found = {key.casefold() for key in (person.student.id, *person.aliases)}
    return {key.lstrip("0") for key in found | {key.partition("@")[0] for key in found}} - {""}


def names(person: Person) -> set[str]:
    """The name squashed as Canvas does it, with its words in any order."""
    words = [fold(word) for word in re.split(r"[\s,_.]+", person.student.name) if fold(word)][:_MAX_WORDS]
    turns = [words[index:] + words[:index] for index in range(len(words))]
    return {"".join(order) for order in (permutations(words) if len(words) < 4 else turns)} - {""}


def id_and_name(person: Person) -> set[str]:
    return {f"{key}/{name}" for key in ids(person) for name in names(person)}


def names_agree(sent: HandIn, person: Enrolled) -> bool:
    """Whether the name in the download is this person's, perhaps with something added, or garbled."""
    name, theirs = sent.student.name, person.student.name
    if any(each in fold(name) for each in names(person)) or names(sent) & names(person):
        return True
    if theirs.isascii():
        return False
    plain, their_plain = (sorted(re.findall("[a-z0-9]", each.lower())) for each in (name, theirs))
    if len(plain) >= _MIN_PHRASE_CHARACTERS:  # only the accented letters may be garbled, or lost
        return plain == their_plain
    return bool(_as_bytes(name) & _as_bytes(theirs))


def _as_bytes(name: str) -> set[bytes]:
    """A name that was read in the wrong encoding shares one of these with the true one."""
    found = set()
    for encoding in _ZIP_ENCODINGS:
        with suppress(UnicodeEncodeError):
            found.add(bytes(sorted(re.sub("[ ,]", "", name).encode(encoding))))
    return found


def phrases(text: str) -> set[str]:
    """Runs of its words: `hw1-jane-doe` may hold the login `jane-doe`."""
    pieces = _WORD_BREAK.split(_DATE.sub("", text.casefold()))[: 2 * _MAX_WORDS]
    runs = {
        "".join(pieces[start : end + 1])
        for start in range(0, len(pieces), 2)
        for end in range(start, len(pieces), 2)
    }
    return {run for run in runs if len(run) >= _MIN_PHRASE_CHARACTERS}


def longest(found: Iterable[str]) -> list[str]:
    """Without the phrases that are only part of another: `jane` beside `jane-doe`."""
    found = list(found)
    return [
        each
        for each in found
        if not any(each in phrases(other) and fold(each) != fold(other) for other in found)
    ]


class Mentions:
    """Finds the rows whose id, login or full name is part of a file's name."""

    def __init__(self, people: Sequence[Enrolled], hand_ins: Sequence[HandIn]) -> None:
        self._by_id, self._by_name = defaultdict[str, set[int]](set), defaultdict[str, set[int]](set)
        for row, person in enumerate(people):
            for key in ids(person):
                self._by_id[key].add(row)
            name = person.student.name
            if re.search(r"[\s,]", name) or not name.isascii():  # "Max" alone may be the exercise
                for key in names(person):
                    self._by_name[key].add(row)
        # `2027-01-15_1430` is a time of day, unless that is where the class writes its ids.
        after_dates = [found[2] for sent in hand_ins if (found := _TIME_AFTER_DATE.search(sent.student.id))]
        listed = sum(bool(self._with_id(number)) for number in set(after_dates))
        self._ids_follow_dates = listed > max(1, len(after_dates) / 2)
        counts = Counter(phrase for sent in hand_ins for phrase in phrases(sent.student.id))
        # Such as the course's number, which may also be a student's.
        self._common = {phrase for phrase, count in counts.items() if count > max(2, len(hand_ins) / 2)}

    def rows(self, text: str) -> set[int]:
        """An id tells namesakes apart. Beside another student's name, it counts with that name."""
        if not self._ids_follow_dates:
            text = _TIME_AFTER_DATE.sub(r"\1", text)
        parts = {text.casefold(), *phrases(text)}
        found = [each for each in parts if self._with_id(each) or self._with_name(each)]
        found = longest([each for each in found if each not in self._common] or found)
        by_id = {row for each in found for row in self._with_id(each)}
        namesakes = [rows for rows in map(self._with_name, found) if not rows & by_id]
        return by_id.union(*namesakes)

    def _with_id(self, phrase: str) -> set[int]:
        return self._by_id.get(phrase.lstrip("0"), set())

    def _with_name(self, phrase: str) -> set[int]:
        return self._by_name.get(fold(phrase), set())
