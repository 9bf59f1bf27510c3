"""Which row of a roster or gradebook is which submission. When in doubt, it matches nobody and says why."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from judge.formats.lms.identity import (
    MatchKeys,
    Mentions,
    id_and_name,
    ids,
    longest,
    names,
    names_agree,
    own_id,
    phrases,
)
from judge.formats.lms.roster import fold, fold_title
from judge.model.classroom import DownloadLayout, Enrolled, HandIn
from judge.model.errors import JudgeError

_PLAIN_LAYOUTS = (DownloadLayout.FOLDERS, DownloadLayout.FILES)
_MIN_TELLING_ID_CHARACTERS = 4  # shorter numbers are often equal by chance
_SEVERAL_WAYS = "the names fit in more than one way. Name the submission by its student's id alone"


@dataclass(frozen=True, slots=True)
class Match:
    """What was found for one row."""

    work: int | None = None  # the hand-in's position
    evidence: str = ""
    by_team: bool = False
    doubt: str = ""  # the reason and the remedy


@dataclass(slots=True)
class Matches:
    """Rows and hand-ins go by their positions."""

    hand_in_of: dict[int, int] = field(default_factory=dict)  # by row; a team's rows share one
    evidence: dict[int, str] = field(default_factory=dict)  # by row
    by_team: set[int] = field(default_factory=set)  # rows
    doubtful_rows: dict[int, str] = field(default_factory=dict)  # the reason and the remedy
    doubtful_hand_ins: dict[int, str] = field(default_factory=dict)

    def of_row(self, row: int) -> Match:
        evidence, doubt = self.evidence.get(row, ""), self.doubtful_rows.get(row, "")
        return Match(self.hand_in_of.get(row), evidence, row in self.by_team, doubt)


def match(
    hand_ins: Sequence[HandIn], people: Sequence[Enrolled], layout: DownloadLayout, same_ids: bool = False
) -> Matches:
    """Pairs them by the surest evidence first. `same_ids`: the rows come from the download's own LMS."""
    return _Matcher(hand_ins, people, layout, same_ids).run()


class _Matcher:
    """A `place` is a position among the hand-ins, and a `row` one among the people."""

    def __init__(
        self, hand_ins: Sequence[HandIn], people: Sequence[Enrolled], layout: DownloadLayout, same_ids: bool
    ) -> None:
        self.hand_ins, self.people, self.layout, self.same_ids = hand_ins, people, layout, same_ids
        self.found = Matches()
        self.unmatched = set(range(len(hand_ins)))
        self.could_be: list[tuple[int, int, str]] = []  # a hand-in, a row, and why that is not certain
        self.by_name = self._options(names, names, range(len(people)))
        self.by_id = self._options(ids, ids, range(len(people)))
        self.most_ids_are_listed = 2 * sum(map(bool, self.by_id.values())) > len(hand_ins)
        self.mentions = Mentions(people, hand_ins)
        # Under blind marking, every name is the word "Participant".
        self.is_blind = len(hand_ins) > 1 and len({sent.student.name for sent in hand_ins}) == 1

    def run(self) -> Matches:
        teams = self._set_teams_aside()
        if self.same_ids:
            self._pair(own_id, own_id, "id", self._is_own_number)
            self._pair(ids, own_id, "id", self._is_own_number)
        elif self.layout in _PLAIN_LAYOUTS:
            self._pair(own_id, own_id, "id")
            self._pair(ids, ids, "id or login")
            self._pair_by_file_names()
        else:
            self._pair_across_systems()
        self._doubt_unknown_groups()
        self._give_to_teams(teams)
        for place, row, reason in self.could_be:
            if place in self.unmatched and row not in self.found.hand_in_of:
                self._doubt(place, row, reason)
        is_telling = len(self.hand_ins) > 1 or self.layout in _PLAIN_LAYOUTS  # a lone folder may wrap others
        if is_telling and 2 * len(self.unmatched) > len(self.hand_ins):
            self._doubt_the_rest(
                "most submissions fit no row. Give --roster with their ids, logins or groups"
            )
        return self.found

    def _pair_by_file_names(self) -> None:
        """Anyone may send twice here, so a name counts for every row that it fits, taken or not."""
        options = {
            place: self.by_id[place]
            or self.by_name[place]
            or self.mentions.rows(self.hand_ins[place].student.id)
            for place in sorted(self.unmatched)
        }
        claims = Counter(row for rows in options.values() for row in rows)
        for place, rows in options.items():
            for row in sorted(rows):
                if row in self.found.hand_in_of:
                    first = self.hand_ins[self.found.hand_in_of[row]].sent_as
                    self._doubt(place, row, f'so may "{first}". Keep one, or put both in one folder')
                elif len(rows) > 1:
                    self._doubt(place, row, _SEVERAL_WAYS)
                elif claims[row] > 1:
                    self._doubt(place, row, "so may another. Keep one, or put them in one folder")
                else:
                    self._give(place, row, "name" if self.by_name[place] else "a part of its name")

    def _pair_across_systems(self) -> None:
        """An LMS numbers people its own way. Unless names confirm its ids, equal numbers are chance."""
        count = len(self.unmatched)
        self._pair(id_and_name, id_and_name, "id and name")
        ids_agree = 2 * len(self.found.hand_in_of) > count
        if not ids_agree:
            self._pair(names, names, "name")
        if ids_agree or 2 * len(self.found.hand_in_of) <= count:
            self._pair(own_id, own_id, "id", self._is_own_number)
            self._pair(ids, ids, "id or login", self._is_own_number)
        # Where ids agree, a namesake with another id may be someone else. Moodle's agree only by chance.
        ids_agree &= self.layout is not DownloadLayout.MOODLE
        self._pair(names, names, "name", lambda _, row: not (ids_agree and self.people[row].student.id))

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
                self.could_be += [(place, row, _SEVERAL_WAYS) for place in places]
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
        """Whether an id that the hand-in and the row share is more than chance."""
        sent, person = self.hand_ins[place], self.people[row]
        if names_agree(sent, person):
            return True
        is_long = len(sent.student.id) >= _MIN_TELLING_ID_CHARACTERS
        if self.layout is DownloadLayout.MOODLE:  # it numbers participants and teams alike from 1
            return self.same_ids and (self.is_blind or not person.student.name)
        if self.same_ids or sent.student.name == sent.student.id:
            return True
        if self.by_name[place]:
            return False
        if self.layout is DownloadLayout.BLACKBOARD or not sent.student.id.isdigit():
            return True
        return self.most_ids_are_listed and (is_long or not person.student.name)

    def _set_teams_aside(self) -> dict[int, list[int]]:
        """The hand-ins that are named after a team, with its rows. A student's own id or name comes first."""
        members = defaultdict(list)
        for row, person in enumerate(self.people):
            for team in {fold(team) for team in person.teams} - {""}:
                members[team].append(row)
        sent_names = [sent.student.name for sent in self.hand_ins]
        named = {place: name for place, name in enumerate(sent_names) if fold(name) in members}
        if self.layout in _PLAIN_LAYOUTS:
            named |= self._teams_within_names(members, named)
        teams = {place: self._members(name, members[fold(name)]) for place, name in named.items()}
        if self.layout in (DownloadLayout.CANVAS, DownloadLayout.MOODLE):
            own = {place: self.by_name[place] for place in teams}  # a team's name has a number beside it
        else:
            own = {place: self.by_id[place] or self.by_name[place] for place in teams}
        personal = [place for place in teams if own[place]]
        # If the download as a whole looks like one of teams, a name that is also a student's reads both ways.
        every_team_sent = set(members) <= set(map(fold, sent_names))
        of_teams = len(teams) == len(sent_names) and (len(personal) < len(teams) or every_team_sent)
        for place in personal:
            rows = teams.pop(place)
            if of_teams and set(rows) != own[place]:
                reason = "it names both a student and a team. Rename the teams, or remove the group column"
                for row in {*rows, *own[place]}:
                    self._doubt(place, row, reason)
                self.unmatched.discard(place)
        self.unmatched -= teams.keys()
        return teams

    def _teams_within_names(
        self, members: Mapping[str, list[int]], named: Mapping[int, str]
    ) -> dict[int, str]:
        """`hw1-team-red`. Only where most hand-ins are teams': elsewhere a group may be a section."""
        found = {}
        for place, sent in enumerate(self.hand_ins):
            name = sent.student.name
            if not (place in named or self.by_id[place] or self.by_name[place] or self.mentions.rows(name)):
                teams = longest(phrase for phrase in phrases(name) if fold(phrase) in members)
                if len(set(map(fold, teams))) == 1:
                    found[place] = min(teams)
        return found if 2 * (len(found) + len(named)) > len(self.hand_ins) else {}

    def _members(self, team: str, rows: list[int]) -> list[int]:
        """`rows` are found without punctuation, as Canvas writes a team. Its numbers may tell more."""
        return [row for row in rows if fold_title(team) in map(fold_title, self.people[row].teams)] or rows

    def _give_to_teams(self, teams: Mapping[int, list[int]]) -> None:
        claims = Counter(row for rows in teams.values() for row in rows)
        are_sections = self.layout in _PLAIN_LAYOUTS and any(map(self._is_section, teams, teams.values()))
        for place, rows in teams.items():
            for row in rows:
                if claims[row] > 1:
                    self._doubt(place, row, "another team's submission may be too. Keep one of them")
                elif row in self.found.hand_in_of:
                    continue
                elif are_sections:
                    reason = "the groups' folders hold single students' files. Move those out of them"
                    self._doubt(place, row, reason)
                else:
                    self._give(place, row, f'team "{self.hand_ins[place].student.name}"')
                    self.found.by_team.add(row)

    def _is_section(self, place: int, members: Sequence[int]) -> bool:
        """Whether a group's folder holds its members' separate work: `Monday/s01.py`, `Monday/s02.py`."""
        read = self.hand_ins[place].read
        try:
            paths = [PurePosixPath(file.name) for file in read()] if read else []
        except JudgeError:
            return False  # its members will need attention for that
        parts = {part for path in paths for part in (*path.parent.parts, path.stem)}
        owners = {frozenset(self.mentions.rows(part).intersection(members)) for part in parts}
        return sum(len(rows) == 1 for rows in owners) > 1

    def _doubt_unknown_groups(self) -> None:
        """Canvas names a group's files after the group, with one member's id, and does not list the rest."""
        pairs = [(self.hand_ins[place], self.people[row]) for row, place in self.found.hand_in_of.items()]
        groups = sum(bool(person.student.name) and not names_agree(sent, person) for sent, person in pairs)
        # Canvas's own export spells each name as the download does. Another list may not.
        are_groups = groups > 0 if self.same_ids else groups > max(1, len(pairs) / 2)
        if self.layout is DownloadLayout.CANVAS and are_groups:
            self._doubt_the_rest(
                "files are named after groups of unknown members. Give --roster with a group column"
                " that spells them as Canvas does"
            )

    def _doubt_the_rest(self, reason: str) -> None:
        for row, person in enumerate(self.people):
            if row not in self.found.hand_in_of and not (person.exempt or person.is_test_student):
                self.found.doubtful_rows.setdefault(row, f"no submission was found, but {reason}")
