"""Which row of a roster or gradebook is which submission. When in doubt, it matches nobody and says why."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from judge.formats.lms.roster import fold
from judge.model.classroom import DownloadLayout, Enrolled, HandIn

Person = HandIn | Enrolled
MatchKeys = Callable[[Person], set[str]]
_PLAIN_LAYOUTS = (DownloadLayout.FOLDERS, DownloadLayout.FILES)
_MIN_TELLING_ID_CHARACTERS = 4  # shorter numbers are often equal by chance


@dataclass(slots=True)
class Matches:
    """Rows and hand-ins go by their positions."""

    hand_in_of: dict[int, int] = field(default_factory=dict)  # by row; a team's rows share one
    evidence: dict[int, str] = field(default_factory=dict)  # by row
    by_team: set[int] = field(default_factory=set)  # rows
    doubtful_rows: dict[int, str] = field(default_factory=dict)  # the reason and the remedy
    doubtful_hand_ins: dict[int, str] = field(default_factory=dict)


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
    words = re.split(r"([-_ .()]+)", re.sub(r"20\d\d([-_.])\d\d\1\d\d", "", person.student.id.casefold()))[
        :24
    ]
    runs = {
        "".join(words[start : end + 1])
        for start in range(0, len(words), 2)
        for end in range(start, len(words), 2)
    }
    return {run.lstrip("0") for run in runs if len(run) > 2}


def _names_agree(sent: HandIn, person: Enrolled) -> bool:
    """Whether the name in the download may be this person's: with something added, garbled, or left out."""
    name, theirs = sent.student.name, person.student.name
    if not theirs or name == sent.student.id or any(each in fold(name) for each in _names(person)):
        return True
    in_ascii = [sorted(re.findall("[a-z0-9]", each.lower())) for each in (name, theirs)]
    may_be_garbled = not name.isascii() and not theirs.isascii() and in_ascii[0] == in_ascii[1]
    return may_be_garbled or not _names(sent).isdisjoint(_names(person))


def match(
    hand_ins: Sequence[HandIn], people: Sequence[Enrolled], layout: DownloadLayout, same_ids: bool = False
) -> Matches:
    """Pairs them by the surest evidence first. `same_ids`: the rows come from the download's own LMS."""
    return _Matcher(hand_ins, people, layout).run(same_ids)


class _Matcher:
    def __init__(
        self, hand_ins: Sequence[HandIn], people: Sequence[Enrolled], layout: DownloadLayout
    ) -> None:
        self.hand_ins, self.people, self.layout = hand_ins, people, layout
        self.found = Matches()
        self.unmatched = set(range(len(hand_ins)))
        self.could_be: list[tuple[int, int, str]] = []  # a hand-in, a row, and why that is not certain
        self.named = self._options(_names, _names, range(len(people)))
        # Under blind marking, every name is the word "Participant".
        self.is_blind = len(hand_ins) > 1 and len({sent.student.name for sent in hand_ins}) == 1

    def run(self, same_ids: bool) -> Matches:
        teams = self._set_teams_aside()
        if same_ids:
            is_certain = self._is_own_number if self.layout is DownloadLayout.MOODLE else lambda *_: True
            self._pair(_own_id, _own_id, "id", is_certain)
            self._pair(_ids, _own_id, "id", is_certain)
        elif self.layout in _PLAIN_LAYOUTS:
            self._pair(_own_id, _own_id, "id")
            self._pair(_ids, _ids, "id or login")
            self._pair(_names, _names, "name")
            self._pair(_parts, _ids, "an id or login within its name")
            self._doubt_second_submissions()
        else:
            self._pair_across_systems()
        self._doubt_unknown_groups(same_ids)
        for place, rows in teams.items():
            self._give_to_team(place, rows, teams)
        for place, row, reason in self.could_be:
            if place in self.unmatched and row not in self.found.hand_in_of:
                self._doubt(place, row, reason)
        is_telling = len(self.hand_ins) > 1 or self.layout in _PLAIN_LAYOUTS  # a lone folder may wrap others
        if is_telling and 2 * len(self.unmatched) > len(self.hand_ins):
            self._doubt_the_rest(
                "most submissions fit no row. Give --roster with their ids, logins or groups"
            )
        return self.found

    def _pair_across_systems(self) -> None:
        """An LMS numbers people its own way. Unless names confirm its ids, equal numbers are chance."""
        count = len(self.unmatched)
        self._pair(_both, _both, "id and name")
        ids_agree = 2 * len(self.found.hand_in_of) > count
        if not ids_agree:
            self._pair(_names, _names, "name")
        if ids_agree or 2 * len(self.found.hand_in_of) <= count:
            self._pair(_own_id, _own_id, "id", self._is_own_number)
            self._pair(_ids, _ids, "id or login", self._is_own_number)
        # Where ids agree, a namesake with another id may be someone else. Moodle's agree only by chance.
        ids_agree &= self.layout is not DownloadLayout.MOODLE
        self._pair(_names, _names, "name", lambda _, row: not (ids_agree and self.people[row].student.id))

    def _options(self, sent_keys: MatchKeys, row_keys: MatchKeys, rows: Sequence[int]) -> dict[int, set[int]]:
        index = defaultdict(set)
        for row in rows:
            for key in row_keys(self.people[row]):
                index[key].add(row)
        return {
            place: {row for key in sent_keys(self.hand_ins[place]) for row in index.get(key, ())}
            for place in sorted(self.unmatched)
        }

    def _pair(
        self,
        sent_keys: MatchKeys,
        row_keys: MatchKeys,
        evidence: str,
        is_certain: Callable[[int, int], bool] = lambda place, row: True,
    ) -> None:
        free = [row for row in range(len(self.people)) if row not in self.found.hand_in_of]
        options = self._options(sent_keys, row_keys, free)
        claims = defaultdict(list)
        for place, rows in options.items():
            for row in rows:
                claims[row].append(place)
        for row, places in claims.items():
            if len(places) > 1 or len(options[places[0]]) > 1:
                reason = "the names fit in more than one way. Name the submission by its student's id alone"
                self.could_be += [(place, row, reason) for place in places]
            elif is_certain(places[0], row):
                self._give(places[0], row, evidence)
            else:
                reason = "its number and name do not both fit. Rename it, or give teams in a group column"
                self.could_be.append((places[0], row, reason))

    def _give(self, place: int, row: int, evidence: str) -> None:
        self.found.hand_in_of[row], self.found.evidence[row] = place, evidence
        self.unmatched.discard(place)

    def _doubt(self, place: int, row: int, reason: str) -> None:
        sent, person = self.hand_ins[place], self.people[row].student
        self.found.doubtful_rows.setdefault(row, f'"{sent.sent_as}" may be theirs, but {reason}')
        if place in self.unmatched:
            who = f"{person.name} ({person.id})"
            self.found.doubtful_hand_ins.setdefault(place, f"this may be the work of {who}, but {reason}")

    def _is_own_number(self, place: int, row: int) -> bool:
        """Moodle numbers participants and teams alike from 1, so its number needs the name beside it."""
        sent = self.hand_ins[place]
        if _names_agree(sent, self.people[row]) or self.is_blind:
            return True
        if self.layout is DownloadLayout.MOODLE or self.named[place]:
            return False
        return self.layout is DownloadLayout.BLACKBOARD or len(sent.student.id) >= _MIN_TELLING_ID_CHARACTERS

    def _set_teams_aside(self) -> dict[int, list[int]]:
        """The hand-ins that are named after a team, with its rows. A student's own id or name comes first."""
        members = defaultdict(list)
        for row, person in enumerate(self.people):
            for team in {fold(team) for team in person.teams} - {""}:
                members[team].append(row)
        names = [fold(sent.student.name) for sent in self.hand_ins]
        teams = {place: members[name] for place, name in enumerate(names) if name in members}
        by_id = self._options(_ids, _ids, range(len(self.people)))
        if self.layout in (
            DownloadLayout.CANVAS,
            DownloadLayout.MOODLE,
        ):  # a team's name has a number beside it
            own = {place: self.named[place] for place in teams}
        else:
            own = {place: by_id[place] or self.named[place] for place in teams}
        personal = [place for place in teams if own[place]]
        # If the download as a whole looks like one of teams, a name that is also a student's reads both ways.
        of_teams = len(teams) == len(names) and (len(personal) < len(teams) or set(members) <= set(names))
        for place in personal:
            rows = teams.pop(place)
            if of_teams and set(rows) != own[place]:
                reason = "it names both a student and a team. Rename the teams, or remove the group column"
                for row in {*rows, *own[place]}:
                    self._doubt(place, row, reason)
                self.unmatched.discard(place)
        self.unmatched -= teams.keys()
        return teams

    def _give_to_team(self, place: int, rows: list[int], teams: dict[int, list[int]]) -> None:
        name = self.hand_ins[place].student.name
        for row in rows:
            if sum(row in members for members in teams.values()) > 1:
                self._doubt(place, row, "another team's submission may be too. Keep one of them")
            elif row not in self.found.hand_in_of:
                self._give(place, row, f'team "{name}"')
                self.found.by_team.add(row)

    def _doubt_second_submissions(self) -> None:
        """`s01.py` beside `s01_v2.py`: either may be the one to grade."""
        taken = list(self.found.hand_in_of)
        for keys in (_ids, _parts):
            for place, rows in self._options(keys, _ids, taken).items():
                for row in rows:
                    first = self.hand_ins[self.found.hand_in_of[row]].sent_as
                    self._doubt(place, row, f'so may "{first}". Keep one, or put both in one folder')

    def _doubt_unknown_groups(self, same_ids: bool) -> None:
        """Canvas names a group's files after the group, with one member's id, and does not list the rest."""
        pairs = [(self.hand_ins[place], self.people[row]) for row, place in self.found.hand_in_of.items()]
        groups = sum(
            bool(person.student.name) and (sent.student.name.isdigit() or not _names_agree(sent, person))
            for sent, person in pairs
        )
        # Canvas's own export spells each name as the download does. Another list may not.
        are_groups = groups > 0 if same_ids else groups > max(1, len(pairs) / 2)
        knows_teams = any(person.teams for person in self.people)
        if self.layout is DownloadLayout.CANVAS and are_groups and not knows_teams:
            self._doubt_the_rest(
                "files are named after groups of unknown members. Give --roster with a group column"
            )

    def _doubt_the_rest(self, reason: str) -> None:
        for row, person in enumerate(self.people):
            if row not in self.found.hand_in_of and not (person.exempt or person.is_test_student):
                self.found.doubtful_rows.setdefault(row, f"no submission was found, but {reason}")
