"""A download, a roster and a gradebook, joined into one list of students."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.formats.lms.feedback import moodle_name
from judge.formats.lms.gradebook import Gradebook, read_gradebook
from judge.formats.lms.layouts import read_class
from judge.formats.lms.matching import Matches, match
from judge.formats.lms.roster import read_class_list
from judge.model.classroom import Assignment, DownloadLayout, Enrolled, HandIn
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.results import Student
from judge.model.units import counted


@dataclass(frozen=True, slots=True)
class Course:
    layout: DownloadLayout
    hand_ins: list[HandIn]  # with an empty one for each student who sent nothing
    notes: list[str]
    gradebook: Gradebook | None
    gradebook_rows: Mapping[int, int]  # a hand-in's position: its row's


def read_course(
    path: Path,
    assignment: Assignment,
    layout: DownloadLayout | None = None,
    roster: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    leave_out: Collection[Path] = (),
    encodings: Encodings = DEFAULT_ENCODINGS,
) -> Course:
    """Without a roster, the gradebook is the roster."""
    problems = [each.problem for each in assignment.problems] if len(assignment.problems) == 1 else []
    titles = [assignment.title, *(title for problem in problems for title in (problem.title, problem.name))]
    book = read_gradebook(gradebook, column, titles, encodings) if gradebook else None
    if book and not book.scale_is_known and any(each.points is None for each in assignment.problems):
        hint = (
            'Set its points in the LMS and export again, or give each problem "points" in an assignment file.'
        )
        raise book.table.sheet.error(f'"{book.heading}" has no maximum to scale the scores to', hint=hint)
    booked = book.people if book else []
    listed = read_class_list(roster, encodings) if roster else None
    people = listed.students if listed else booked
    known_ids = {
        key for person in people + booked for key in (person.student.id, *person.aliases, *person.teams)
    }
    download = read_class(
        path, layout, known_ids, [*leave_out, *filter(None, (roster, gradebook))], encodings
    )
    sent, notes = download.hand_ins, list(download.notes)
    if not people:
        unlisted = [replace(each, matched_by="its name in the download") for each in sent]
        if download.layout is DownloadLayout.MOODLE:  # it would take a team's number for some student's
            unlisted = [replace(each, feedback_name="") for each in unlisted]
            notes.append("there is no feedback.zip: give --gradebook, which tells students from teams")
        return Course(download.layout, _with_distinct_ids(unlisted, 0), notes, None, {})

    from_same_lms = book is not None and book.lms is download.layout
    matches = in_book = match(sent, booked, download.layout, from_same_lms)
    rows = {row: row for row in range(len(booked))}
    if listed:
        rows = _rows_in_gradebook(people, booked)
        people = [
            _joined(person, booked[rows[row]]) if row in rows else person for row, person in enumerate(people)
        ]
        matches = match(sent, people, download.layout, listed.lms is download.layout)
        if from_same_lms:
            _take_from_gradebook(matches, in_book, rows)
    taken = set(matches.hand_in_of.values())
    strangers = [place for place in range(len(sent)) if place not in taken]
    everyone = [_enrolled(row, person, sent, matches) for row, person in enumerate(people)]
    everyone += [_stranger(sent[place], matches.doubtful_hand_ins.get(place, "")) for place in strangers]
    origins = {**matches.hand_in_of, **dict(enumerate(strangers, len(people)))}
    for place, origin in origins.items():  # those whom only their submission links to the gradebook
        theirs = [row for row, other in in_book.hand_in_of.items() if other == origin]
        if (
            place not in rows
            and len(theirs) == 1
            and theirs[0] not in {*rows.values(), *in_book.doubtful_rows}
        ):
            rows[place] = theirs[0]

    if book and book.lms is DownloadLayout.MOODLE:
        participants = {place: booked[row] for place, row in rows.items()}
    else:
        participants = dict(enumerate(people)) if listed and listed.worksheet else {}
    if participants or download.layout is DownloadLayout.MOODLE:
        own_numbers = set() if participants else matches.hand_in_of.keys() - matches.by_team
        everyone = [
            _addressed(each, participants.get(place), place in own_numbers)
            for place, each in enumerate(everyone)
        ]

    kept = []
    for place, each in enumerate(everyone):
        records = [*people[place : place + 1], *([booked[rows[place]]] if place in rows else [])]
        if any(record.is_test_student for record in records):
            notes += ["the submission of Canvas's Test Student was left out"] if each.read else []
        elif each.read or not any(record.exempt for record in records):
            kept.append(place)
    if names := [everyone[place].student.name for place in kept if place >= len(people)]:
        shown = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
        notes.append(f"{counted(len(names), 'submission')} not matched to the roster: {shown}")
    everyone = _with_distinct_ids(everyone, len(people))
    kept_rows = {position: rows[place] for position, place in enumerate(kept) if place in rows}
    return Course(download.layout, [everyone[place] for place in kept], notes, book, kept_rows)


def _rows_in_gradebook(people: Sequence[Enrolled], booked: Sequence[Enrolled]) -> dict[int, int]:
    """Two lists number people their own ways, as an LMS and a roster do."""
    listed = [
        HandIn(replace(each.student, name=each.student.name or each.student.id), aliases=each.aliases)
        for each in people
    ]
    found = match(listed, [replace(person, teams=()) for person in booked], DownloadLayout.CANVAS)
    return {place: row for row, place in found.hand_in_of.items()}


def _joined(person: Enrolled, booked: Enrolled) -> Enrolled:
    """The gradebook's first id is left out: the LMS's number may be another student's id on the roster."""
    aliases = (*person.aliases, *booked.aliases)
    return replace(
        person,
        aliases=aliases,
        teams=booked.teams or person.teams,
        arrival=booked.arrival.joined(person.arrival),
    )


def _addressed(sent: HandIn, participant: Enrolled | None, has_own_number: bool) -> HandIn:
    """For Moodle, which would take a team's number for that of some other participant."""
    if participant:
        return replace(sent, feedback_name=moodle_name(sent.student.name, participant.student.id))
    return sent if has_own_number else replace(sent, feedback_name="")


def _take_from_gradebook(matches: Matches, in_book: Matches, rows: Mapping[int, int]) -> None:
    """The gradebook has the download's own ids, so what it says stands. The roster may only add teams."""
    settled = {in_book.hand_in_of[row] for row in rows.values() if row in in_book.hand_in_of}
    for place in set(matches.hand_in_of) - matches.by_team:
        if place in rows or matches.hand_in_of[place] in settled:
            del matches.hand_in_of[place]
    for place, row in rows.items():
        if place not in matches.by_team and row in in_book.hand_in_of:
            matches.hand_in_of[place] = in_book.hand_in_of[row]
            matches.evidence[place] = f"{in_book.evidence[row]} in the gradebook"
            matches.doubtful_rows.pop(place, None)
        elif not matches.by_team and row in in_book.doubtful_rows:
            matches.doubtful_rows[place] = in_book.doubtful_rows[row]


def _enrolled(row: int, person: Enrolled, sent: Sequence[HandIn], matches: Matches) -> HandIn:
    """Under the roster's id and name."""
    identity, name, doubt = person.student.id, person.student.name, matches.doubtful_rows.get(row, "")
    if row not in matches.hand_in_of:
        student = Student(identity or name, name or identity)
        return HandIn(
            student,
            trouble=doubt,
            arrival=person.arrival,
            aliases=person.aliases,
            matched_by=None if doubt else "",
        )
    own = sent[matches.hand_in_of[row]]
    is_shared = list(matches.hand_in_of.values()).count(matches.hand_in_of[row]) > 1
    notes = [f"sent by {own.student.name}"] if is_shared else []
    return replace(
        own,
        student=Student(identity or (name if is_shared else own.student.id), name or own.student.name),
        trouble=doubt or own.trouble,
        arrival=own.arrival.joined(person.arrival),
        notes=tuple(notes),
        aliases=person.aliases,
        matched_by=None if doubt else matches.evidence[row],
        may_be_several=False,
    )


def _stranger(sent: HandIn, doubt: str) -> HandIn:
    matched_by = None if doubt else ""
    return replace(
        sent, trouble=doubt or sent.trouble, notes=("not matched to the roster",), matched_by=matched_by
    )


def _with_distinct_ids(everyone: Sequence[HandIn], enrolled_count: int) -> list[HandIn]:
    """The number of a team or a participant who is on no list may be the id of someone who is."""
    counts = Counter(each.student.id for each in everyone)
    distinct = list(everyone[:enrolled_count])
    for each in everyone[enrolled_count:]:
        identity, name = each.student.id, each.student.name
        distinct.append(
            each if counts[identity] == 1 else replace(each, student=Student(f"{name}_{identity}", name))
        )
    return distinct
