"""A download, a roster and a gradebook, joined into one record for each student."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.formats.lms.feedback import moodle_name
from judge.formats.lms.gradebook import Gradebook, read_gradebook
from judge.formats.lms.layouts import read_class
from judge.formats.lms.matching import Match, Matches, match
from judge.formats.lms.roster import ClassList, read_class_list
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


@dataclass(slots=True)
class _Record:
    """All that is known of one student."""

    person: Enrolled | None  # None: they sent work, but are on no list
    match: Match
    gradebook_row: int | None = None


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
    """Reads the three files and joins them. Without a roster, the gradebook is the roster."""
    book = gradebook_for(gradebook, column, assignment, encodings) if gradebook else None
    class_list = read_class_list(roster, encodings) if roster else None
    booked = _with_own_due_dates_marked(book.people if book else [])
    listed = _with_own_due_dates_marked(class_list.students if class_list else [])
    known_ids = {key for each in listed + booked for key in (each.student.id, *each.aliases, *each.teams)}
    inputs = [*leave_out, *filter(None, (roster, gradebook))]
    download = read_class(path, layout, known_ids, inputs, encodings)
    layout, sent, notes = download.layout, download.hand_ins, list(download.notes)
    if not (listed if class_list else booked):
        return _without_a_list(layout, sent, notes)

    is_same_lms = book is not None and book.lms is layout
    in_gradebook = matches = match(sent, booked, layout, is_same_lms)
    if class_list:
        records = _joined_with_gradebook(listed, booked)
        people = [record.person for record in records if record.person]
        matches = match(sent, people, layout, class_list.lms is layout)
    else:
        records = [_Record(person, Match(), row) for row, person in enumerate(booked)]
    for row, record in enumerate(records):
        record.match = matches.of_row(row)
    if class_list and is_same_lms:
        _prefer_the_gradebook(records, in_gradebook)
    records += _strangers(records, len(sent), matches)
    _find_rows_by_work(records, in_gradebook)

    senders = Counter(record.match.work for record in records)
    hand_ins = [_hand_in(record, sent, is_shared=senders[record.match.work] > 1) for record in records]
    hand_ins = _addressed_for_moodle(hand_ins, records, layout, book, class_list)
    hand_ins = _with_distinct_ids(hand_ins, sum(record.person is not None for record in records))
    return _without_bystanders(Course(layout, hand_ins, notes, book, {}), records)


def gradebook_for(path: Path, column: str | None, assignment: Assignment, encodings: Encodings) -> Gradebook:
    titles = [assignment.title]
    if len(assignment.problems) == 1:
        titles += [assignment.problems[0].problem.title, assignment.problems[0].problem.name]
    book = read_gradebook(path, column, titles, encodings)
    if not book.scale_is_known and any(each.points is None for each in assignment.problems):
        hint = (
            'Set its points in the LMS and export again, or give each problem "points" in an assignment file.'
        )
        raise book.table.sheet.error(f'"{book.heading}" has no maximum to scale the scores to', hint=hint)
    return book


def _with_own_due_dates_marked(people: Sequence[Enrolled]) -> list[Enrolled]:
    """Moodle lists a due date for everyone. Only one that few students have was set for them."""
    counts = Counter(text for person in people for text in set(person.arrival.own_due_dates))

    def marked(person: Enrolled) -> Enrolled:
        dates = person.arrival.own_due_dates
        differs = bool(dates) and all(2 * counts[text] < len(people) for text in dates)
        return replace(person, arrival=replace(person.arrival, differs_from_class=differs))

    return list(map(marked, people))


def _without_a_list(layout: DownloadLayout, sent: Sequence[HandIn], notes: list[str]) -> Course:
    hand_ins = [replace(each, matched_by="its name in the download") for each in sent]
    if layout is DownloadLayout.MOODLE:  # it would take a team's number for some student's
        hand_ins = [replace(each, feedback_name="") for each in hand_ins]
        notes.append("there is no feedback.zip: give --gradebook, which tells students from teams")
    return Course(layout, _with_distinct_ids(hand_ins, 0), notes, None, {})


def rows_in_gradebook(listed: Sequence[Enrolled], booked: Sequence[Enrolled]) -> dict[int, int]:
    """Returns each student's row, by their place in `listed`. Each list numbers people in its own way."""
    as_work = [
        HandIn(replace(each.student, name=each.student.name or each.student.id), aliases=each.aliases)
        for each in listed
    ]
    found = match(as_work, [replace(person, teams=()) for person in booked], DownloadLayout.CANVAS)
    return {place: row for row, place in found.hand_in_of.items()}


def _joined_with_gradebook(listed: Sequence[Enrolled], booked: Sequence[Enrolled]) -> list[_Record]:
    records = [_Record(person, Match()) for person in listed]
    for place, row in rows_in_gradebook(listed, booked).items():
        own, theirs = listed[place], booked[row]
        # The gradebook's first id is left out: the LMS's number may be another student's id on the roster.
        person = replace(
            own,
            aliases=(*own.aliases, *theirs.aliases),
            teams=theirs.teams or own.teams,
            arrival=theirs.arrival.joined(own.arrival),
        )
        records[place] = _Record(person, Match(), row)
    return records


def _prefer_the_gradebook(records: Sequence[_Record], in_gradebook: Matches) -> None:
    """The gradebook has the download's own ids, so what it says stands. The roster may only add teams."""
    rows = [record.gradebook_row for record in records if record.gradebook_row is not None]
    settled_work = {in_gradebook.hand_in_of[row] for row in rows if row in in_gradebook.hand_in_of}
    has_teams = any(record.match.by_team for record in records)
    for record in (record for record in records if not record.match.by_team):
        if record.gradebook_row is None:
            if record.match.work in settled_work:
                record.match = Match(doubt=record.match.doubt)
            continue
        theirs = in_gradebook.of_row(record.gradebook_row)
        if theirs.work is not None:
            record.match = Match(theirs.work, f"{theirs.evidence} in the gradebook")
        else:
            record.match = Match(doubt=theirs.doubt if theirs.doubt and not has_teams else record.match.doubt)


def _strangers(records: Sequence[_Record], work_count: int, matches: Matches) -> list[_Record]:
    """Returns a record for each submission that is no listed student's."""
    taken = {record.match.work for record in records}
    return [
        _Record(None, Match(work, doubt=matches.doubtful_hand_ins.get(work, "")))
        for work in range(work_count)
        if work not in taken
    ]


def _find_rows_by_work(records: Sequence[_Record], in_gradebook: Matches) -> None:
    """Gives a gradebook row to each student whom only their submission links to one."""
    unavailable = {record.gradebook_row for record in records} | in_gradebook.doubtful_rows.keys()
    for record in (record for record in records if record.gradebook_row is None):
        rows = [row for row, work in in_gradebook.hand_in_of.items() if work == record.match.work]
        if len(rows) == 1 and rows[0] not in unavailable:
            record.gradebook_row = rows[0]
            unavailable.add(rows[0])


def _hand_in(record: _Record, sent: Sequence[HandIn], is_shared: bool) -> HandIn:
    """Returns the student's work, or the lack of it, under the list's id and name."""
    person, doubt = record.person, record.match.doubt
    work = None if record.match.work is None else sent[record.match.work]
    matched_by = None if doubt else record.match.evidence
    if person is None:
        assert work
        notes = ("not matched to the roster",)
        return replace(work, trouble=doubt or work.trouble, notes=notes, matched_by=matched_by)
    identity, name = person.student.id, person.student.name
    if work is None:
        student = Student(identity or name, name or identity)
        return HandIn(
            student, trouble=doubt, arrival=person.arrival, aliases=person.aliases, matched_by=matched_by
        )
    return replace(
        work,
        student=Student(identity or (name if is_shared else work.student.id), name or work.student.name),
        trouble=doubt or work.trouble,
        arrival=work.arrival.joined(person.arrival),
        notes=(f"sent by {work.student.name}",) if is_shared else (),
        aliases=person.aliases,
        matched_by=matched_by,
        may_be_several=False,
    )


def _addressed_for_moodle(
    hand_ins: list[HandIn],
    records: Sequence[_Record],
    layout: DownloadLayout,
    book: Gradebook | None,
    class_list: ClassList | None,
) -> list[HandIn]:
    """Moodle hands feedback out by a participant's number, and would take a team's number for one."""

    def participant(record: _Record) -> Enrolled | None:
        if book and book.lms is DownloadLayout.MOODLE:
            return None if record.gradebook_row is None else book.people[record.gradebook_row]
        return record.person if class_list and class_list.worksheet else None

    def addressed(hand_in: HandIn, record: _Record) -> HandIn:
        if known := participant(record):
            return replace(hand_in, feedback_name=moodle_name(hand_in.student.name, known.student.id))
        has_own_number = record.person and not record.match.by_team and not has_worksheet
        return hand_in if has_own_number else replace(hand_in, feedback_name="")

    has_worksheet = any(map(participant, records))
    is_moodle = has_worksheet or layout is DownloadLayout.MOODLE
    return list(map(addressed, hand_ins, records)) if is_moodle else hand_ins


def _without_bystanders(course: Course, records: Sequence[_Record]) -> Course:
    """Leaves out Canvas's Test Student, and those who sent nothing and were not meant to."""
    hand_ins, rows, notes, strangers = list[HandIn](), {}, list(course.notes), []
    for hand_in, record in zip(course.hand_ins, records, strict=True):
        entries = [record.person] if record.person else []
        if course.gradebook and record.gradebook_row is not None:
            entries.append(course.gradebook.people[record.gradebook_row])
        if any(entry.is_test_student for entry in entries):
            notes += ["the submission of Canvas's Test Student was left out"] if hand_in.read else []
        elif hand_in.read or not any(entry.exempt for entry in entries):
            if record.gradebook_row is not None:
                rows[len(hand_ins)] = record.gradebook_row
            strangers += [] if record.person else [hand_in.student.name]
            hand_ins.append(hand_in)
    if strangers:
        shown = ", ".join(strangers[:10]) + (", ..." if strangers[10:] else "")
        notes.append(f"{counted(len(strangers), 'submission')} not matched to the roster: {shown}")
    return replace(course, hand_ins=hand_ins, notes=notes, gradebook_rows=rows)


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
