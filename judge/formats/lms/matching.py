"""Which row of a roster or gradebook is which submission. When in doubt, it matches nobody."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from judge.formats.lms.roster import fold
from judge.model.classroom import Enrolled, HandIn
from judge.model.results import Student

Person = HandIn | Enrolled
Keys = Callable[[Person], set[str]]


@dataclass(frozen=True, slots=True)
class Matches:
    rows: dict[int, int]  # a hand-in's position: its row's
    doubts: dict[int, list[int]]  # a row's position: the hand-ins that could be theirs


def _own_id(person: Person) -> set[str]:
    return {person.student.id} - {""}


def _ids(person: Person) -> set[str]:
    """Also as a spreadsheet mangles them, and an address also as a login."""
    ids = {key.casefold() for key in (person.student.id, *person.aliases)}
    return {key.lstrip("0") for key in ids | {key.partition("@")[0] for key in ids}} - {""}


def _names(person: Person) -> set[str]:
    """The name squashed as Canvas does it, with its words in any order."""
    words = [fold(word) for word in re.split(r"[\s,_.]+", person.student.name) if fold(word)][:12]
    turns = [words[index:] + words[:index] for index in range(len(words))]
    return {"".join(order) for order in (permutations(words) if len(words) < 4 else turns)} - {""}


def _both(person: Person) -> set[str]:
    return {f"{key}/{name}" for key in _ids(person) for name in _names(person)}


def _parts(person: Person) -> set[str]:
    """Runs of the words in a folder's name: `hw1-jane-doe` may be the login `jane-doe`."""
    words = re.split(r"([-_ .()]+)", person.student.id.casefold())[:24]
    runs = {
        "".join(words[start : end + 1])
        for start in range(0, len(words), 2)
        for end in range(start, len(words), 2)
    }
    return {run.lstrip("0") for run in runs if len(run) > 2}


def match(
    hand_ins: Sequence[HandIn], people: Sequence[Enrolled], lms: bool, same_ids: bool = False
) -> Matches:
    """Pairs them one to one, by the surest evidence first.

    `lms`: the hand-ins' ids come from an LMS. `same_ids`: the rows come from that same LMS.
    """
    rows: dict[int, int] = {}
    doubts: dict[int, list[int]] = {}

    def pair(sent_keys: Keys, row_keys: Keys) -> None:
        taken = set(rows.values())
        index: dict[str, set[int]] = {}
        for row, person in enumerate(people):
            for key in () if row in taken else row_keys(person):
                index.setdefault(key, set()).add(row)
        options = {
            place: {row for key in sent_keys(sent) for row in index.get(key, ())}
            for place, sent in enumerate(hand_ins)
            if place not in rows
        }
        claims: dict[int, list[int]] = {}
        for place, found in options.items():
            for row in found:
                claims.setdefault(row, []).append(place)
        for row, places in claims.items():
            if len(places) == 1 and len(options[places[0]]) == 1:
                rows[places[0]] = row
            else:
                doubts[row] = places

    if same_ids:
        pair(_own_id, _own_id)
        pair(_ids, _own_id)
    else:
        pair(_both, _both)
        # An LMS numbers people its own way. Unless names confirm its ids, equal numbers are chance.
        ids_agree = not lms or 2 * len(rows) > len(hand_ins)
        if not ids_agree:
            pair(_names, _names)
        if ids_agree or 2 * len(rows) <= len(hand_ins):
            pair(_own_id, _own_id)
            pair(_ids, _ids)
        pair(_names, (lambda row: set() if row.student.id else _names(row)) if lms and ids_agree else _names)
        if not lms:
            pair(_parts, _ids)
    taken = set(rows.values())
    open_doubts = {row: [place for place in places if place not in rows] for row, places in doubts.items()}
    return Matches(rows, {row: places for row, places in open_doubts.items() if places and row not in taken})


def enrol(hand_ins: Sequence[HandIn], people: Sequence[Enrolled], matches: Matches) -> list[HandIn]:
    """Everyone: the roster's students under its ids and names, then those who are not on it."""
    places = {row: place for place, row in matches.rows.items()}
    everyone = []
    for row, person in enumerate(people):
        identity, name = person.student.id, person.student.name
        if row in places:
            sent = hand_ins[places[row]]
            student = Student(identity or sent.student.id, name or sent.student.name)
            aliases = (sent.student.id, *person.aliases)
            everyone.append(replace(sent, student=student, aliases=aliases, late=sent.late or person.late))
        else:
            trouble = (
                "a submission may be theirs, but its name fits more than one" if row in matches.doubts else ""
            )
            student = Student(identity or name, name or identity)
            everyone.append(HandIn(student, trouble=trouble, aliases=person.aliases))
    for place, sent in enumerate(hand_ins):
        if place not in matches.rows:
            everyone.append(replace(sent, notes=(*sent.notes, "not matched to the roster")))
    return everyone
