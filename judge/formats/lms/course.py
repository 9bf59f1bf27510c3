"""A download, a roster and a gradebook, joined into one list of students."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.formats.lms.gradebook import Gradebook, read_gradebook
from judge.formats.lms.layouts import read_class
from judge.formats.lms.matching import enrol, match
from judge.formats.lms.roster import fold, read_roster
from judge.model.classroom import Assignment, Enrolled, HandIn, Layout
from judge.model.units import counted


@dataclass(frozen=True, slots=True)
class Course:
    layout: Layout
    hand_ins: list[HandIn]  # with an empty one for each student who sent nothing
    notes: list[str]
    gradebook: Gradebook | None
    gradebook_rows: Mapping[int, int]  # a hand-in's position: its row's


def read_course(
    path: Path,
    assignment: Assignment,
    layout: Layout | None = None,
    roster: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    leave_out: Collection[Path] = (),
) -> Course:
    """Without a roster, the gradebook is the roster."""
    problems = [task.problem for task in assignment.tasks] if len(assignment.tasks) == 1 else []
    titles = [assignment.title, *(title for problem in problems for title in (problem.title, problem.name))]
    book = read_gradebook(gradebook, column, titles) if gradebook else None
    booked = book.people if book else []
    people = read_roster(roster) if roster else booked
    known_ids = {key for person in people + booked for key in (person.student.id, *person.aliases)}
    leave_out = [*leave_out, *filter(None, (roster, gradebook))]
    download = read_class(path, layout, known_ids, assignment.owners, leave_out)
    sent = _for_each_member(download.hand_ins, booked if any(row.team for row in booked) else people)
    notes = list(download.notes)
    if not people:
        return Course(download.layout, list(sent), notes, None, {})

    lms = download.layout not in (Layout.FOLDERS, Layout.FILES)
    in_book = match(sent, booked, lms, same_ids=book is not None and book.lms is download.layout)
    on_roster = match(sent, people, lms) if roster else in_book
    everyone = enrol(sent, people, on_roster)
    if strangers := [each.student.name for place, each in enumerate(sent) if place not in on_roster.rows]:
        names = ", ".join(strangers[:10]) + ", ..." * (len(strangers) > 10)
        notes.append(f"{counted(len(strangers), 'submission')} not matched to the roster: {names}")
    rows = {}
    if book:
        # By the download's own id where that works, and otherwise by what the roster adds.
        places = {row: place for place, row in on_roster.rows.items()}
        origins = [
            *map(places.get, range(len(people))),
            *(p for p in range(len(sent)) if p not in on_roster.rows),
        ]
        rows = {place: in_book.rows[origin] for place, origin in enumerate(origins) if origin in in_book.rows}
        if roster and book.lms is not download.layout:
            more = match(everyone, booked, lms).rows.items()
            rows = {place: row for place, row in more if row not in in_book.rows.values()} | rows
    return Course(download.layout, everyone, notes, book, rows)


def _for_each_member(hand_ins: Sequence[HandIn], people: Sequence[Enrolled]) -> list[HandIn]:
    """A team's submission is each member's. In Moodle its number is the team's, and may equal a student's."""
    teams: dict[str, list[Enrolled]] = {}
    for person in people:
        teams.setdefault(fold(person.team), []).append(person)
    teams.pop("", None)
    shared = []
    for sent in hand_ins:
        notes = (*sent.notes, f"sent by {sent.student.name}")
        members = teams.get(fold(sent.student.name), [])
        shared += [replace(sent, student=member.student, notes=notes) for member in members] or [sent]
    return shared
