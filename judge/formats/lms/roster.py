"""A class list: a sheet of ids and names under whatever headings, or an LMS export."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from judge.formats.lms.moodle import arrival_of
from judge.formats.lms.sheet import Sheet, SheetRow, read_sheet
from judge.model.classroom import DownloadLayout, Enrolled
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.deadline import Arrival
from judge.model.results import Student

# Headings without case, accents, spaces or punctuation. The first kind of id that a sheet has is the id.
_HEADINGS = {
    "id": r"(student|user|canvas|learner|candidate)?id(number|no)?|student(number|no|nr|num)|s?uid|sid"
    r"|(roster)?identifi\w+|(roll|matric\w*|registration|reg)(number|no)|matrikel(nummer|nr)"
    r"|matric[ou]l[ae]|(numero|no|n|code)d?etudiant|(id|student)nummer|nia|legajo"
    r"|학번|아이디|식별자|学号|學號|学籍番号|学生番号",
    "login": r"sis(user|login)id|(github)?(user(name)?|login(id)?)|github|netid"
    r"|(benutzer|anmelde)name|usuario",
    "email": r"e?mail(address|adresse)?|(adressede)?courriel|(direccionde)?correo(electronico)?"
    r"|이메일(주소)?|邮箱",
    "family": r"(last|family|sur)name|last|nachname|familienname|nom(defamille)?|apellidos?|sobrenome"
    r"|cognome|achternaam|фамилия|성|姓",
    "given": r"(first|given|fore)name|first|vorname|prenom|voornaam",
    "name": r"(student|full|display)?s?name|students?|vollstandigername|nomcomplet|nom(br)?e(completo)?|naam"
    r"|etudiant|estudiante|alumno|aluno|фио|имя|이름|성명|학생명?|姓名|氏名|名前|名",
    "status": r"status",
    "time": r"lastmodifiedsubmission|(date|time)submitted|submitted(at|on)|submission(time(stamp)?|date)"
    r"|timestamp|submitted",
    "due": r"due(date|at)?|deadline|extended(to|until)",
    "team": r"(group|team)(name)?|grupo|groupe?s?|gruppe|gruppo|groep|grupa|grupp|equipo|equipe|группа"
    r"|모둠|그룹|팀|小组|小組|組",
}
_PARTICIPANT = re.compile(r"(\D+?) ?([0-9]+)")
_NOT_STUDENTS = re.compile(r"points possible|muted|manual posting", re.IGNORECASE)
_CANVAS_COLUMNS = frozenset({"id", "section"})
_FOOTER = re.compile(r"(grand |sub)?total\b.*|(count|sum|average|합계)[\W\d]*|.*: .*", re.IGNORECASE)
_DATE = re.compile(r"(?=.*\d{4}).*\d:\d\d")
_DIGEST = re.compile(r"[0-9a-f]{40}")
_TITLE_ROWS = 30


@dataclass(frozen=True, slots=True)
class ClassList:
    sheet: Sheet
    header: SheetRow | None
    people: dict[SheetRow, Enrolled]
    worksheet: bool  # Moodle's, where the id is "Participant 123" in the teacher's language

    @property
    def lms(self) -> DownloadLayout | None:
        """Whose export this is."""
        if self.worksheet:
            return DownloadLayout.MOODLE
        return DownloadLayout.CANVAS if self.header and _is_canvas(self.header) else None

    @property
    def students(self) -> list[Enrolled]:
        """Each once, although a sheet may list them once for each section or group."""
        found: dict[object, Enrolled] = {}
        for row, person in self.people.items():
            earlier = found.get(key := person.student.id or row, person)
            teams = tuple(dict.fromkeys(earlier.teams + person.teams))
            found[key] = replace(person, teams=teams, arrival=earlier.arrival.joined(person.arrival))
        return list(found.values())


def read_class_list(path: Path, encodings: Encodings = DEFAULT_ENCODINGS) -> ClassList:
    sheet = read_sheet(path, encodings)
    header = max(sheet.rows[:_TITLE_ROWS], key=lambda row: (len(_columns(row)), _filled(row)))
    columns = _columns(header)
    rows = [row for row in sheet.rows if row.line > header.line and row.cells != header.cells]
    rows = [row for row in rows if not _is_no_ones(row, _is_canvas(header))]
    participants = _participant_column(header, rows)
    worksheet = participants is not None
    if participants is not None:
        columns["id"] = [participants]
        rows = _without_footers(sheet, rows, lambda row: not _PARTICIPANT.fullmatch(row[participants]))
        if not columns.keys() & {"name", "family"}:
            columns["name"] = [1]
        columns.setdefault("time", dated_columns(header)[-2:-1])
        is_english = "lastmodifiedsubmission" in map(fold, header.cells)
        others = [index for index in range(len(header.cells)) if index not in dated_columns(header)[-2:]]
        columns["may be due"] = [] if is_english else others[: max(columns["time"], default=0)]
    else:
        if not columns.keys() - {"status", "time", "due", "team"}:
            columns, rows = _guess_columns(sheet)
        rows = _without_footers(sheet, rows, lambda row: _looks_like_a_footer(row, columns))
    people = {row: _person(row, columns, worksheet, _is_canvas(header)) for row in rows}
    if not people:
        raise sheet.error(
            "no students are listed", hint="A roster has the headings id and name, then a row each."
        )
    _check_ids(sheet, people)
    if _is_canvas(header):
        people = _with_translated_test_student(people)
    return ClassList(sheet, None if header in people else header, people, worksheet)


def fold(text: str) -> str:
    """Letters and digits only, without case or accents."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if char.isalnum())
    return unicodedata.normalize("NFC", bare)


def fold_title(text: str) -> str:
    """As `fold`, but numbers stay apart: "Lab 1.1" is not "Lab 11"."""
    return ".".join(map(fold, re.split(r"(?<=[0-9])[\W_]+(?=[0-9])", text)))


def _is_canvas(header: SheetRow) -> bool:
    return _CANVAS_COLUMNS.issubset(map(fold, header.cells))


def _filled(row: SheetRow) -> int:
    return sum(map(bool, row.cells))


def _columns(row: SheetRow) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for index, cell in enumerate(row.cells):
        heading = fold(cell.replace("#", "no"))
        if kind := next((kind for kind, words in _HEADINGS.items() if re.fullmatch(words, heading)), None):
            columns.setdefault(kind, []).append(index)
    return columns


def _guess_columns(sheet: Sheet) -> tuple[dict[str, list[int]], list[SheetRow]]:
    """Without known headings, only an id beside a name, or a single column, is plain enough."""
    width = max(map(_filled, sheet.rows))
    rows = [row for row in sheet.rows if _filled(row) == width]
    used = [index for index, cell in enumerate(rows[-1].cells) if cell]
    numbered = [index for index in used if all(re.search("[0-9]", row[index]) for row in rows[1:] or rows)]
    ids = [index for index in numbered if not any(" " in row[index] for row in rows[1:])]
    if width > 2 or (width == 2 and len(ids) != 1):
        hint = 'Put the headings "id" and "name" above them.'
        raise sheet.error("cannot tell which columns hold the ids and the names", rows[0], hint)
    rows = [row for row in sheet.rows if row.line >= rows[0].line and not _is_no_ones(row, False)]
    if ids and not re.search("[0-9]", rows[0][ids[0]]):
        rows = rows[1:]  # headings in a language that is not known here
    return {"id": ids, "name": [index for index in used if index not in ids]}, rows


def _is_no_ones(row: SheetRow, is_canvas: bool) -> bool:
    """Says whether it is a row of Canvas's own, a ruled line, or a comment."""
    filled = [cell for cell in row.cells if cell]
    if is_canvas and any(map(_NOT_STUDENTS.fullmatch, filled)):
        return True
    return not fold("".join(filled)) or (len(filled) == 1 and filled[0].startswith("# "))


def _looks_like_a_footer(row: SheetRow, columns: dict[str, list[int]]) -> bool:
    """A row with an id and a name is a student's, whatever they are. One with neither is nobody's."""
    kinds = ("id", "login", "email", "name", "family", "given")
    own = [row[index] for kind in kinds for index in columns.get(kind, ()) if row[index]]
    first = next(cell for cell in row.cells if cell)
    is_named = any(re.match(r"[^\W\d]|[0-9]{4}", cell) for cell in own if cell != first)
    return not own or bool(_FOOTER.fullmatch(first) and not is_named)


def _without_footers(
    sheet: Sheet, rows: list[SheetRow], is_footer: Callable[[SheetRow], bool]
) -> list[SheetRow]:
    """Only a row that gives the number of students is surely no student's."""
    students = [row for row in rows if not is_footer(row)]
    for row in filter(is_footer, rows):
        if row != rows[-1] or re.findall("[0-9]+", " ".join(row.cells)) != [str(len(students))]:
            hint = "If it is a student, give it both an id and a name. If not, remove the row."
            text = ", ".join(filter(None, row.cells))[:80]
            raise sheet.error(f'cannot tell whether "{text}" is a student, or a total or a note', row, hint)
    return students


def dated_columns(header: SheetRow) -> list[int]:
    """In any language, a worksheet's last two are "Last modified (submission)" and "... (grade)"."""
    return [index for index, cell in enumerate(header.cells) if re.search(r"\D[)）]$", cell)]


def _participant_column(header: SheetRow, rows: Sequence[SheetRow]) -> int | None:
    """Moodle's ids are one word and a number, and it has two headings like "Last modified (grade)"."""
    dated = len(dated_columns(header)) >= 2
    for index in (*_columns(header).get("id", ()), 0):
        words = [match[1] for row in rows if (match := _PARTICIPANT.fullmatch(row[index]))]
        uniform = len(set(words)) == 1 and 2 * len(words) > len(rows)
        if uniform and (words[0] == "Participant" or (dated and len(words[0].encode()) > 5)):
            return index
    return None


def _person(row: SheetRow, columns: dict[str, list[int]], worksheet: bool, canvas: bool) -> Enrolled:
    def values(*kinds: str) -> list[str]:
        return [row[index] for kind in kinds for index in columns.get(kind, ()) if row[index]]

    ids = [re.sub(r"^([0-9]+)[.,]0+$", r"\1", value) for value in values("id", "login", "email")]
    if worksheet:
        ids[0] = _PARTICIPANT.sub(r"\2", ids[0])
    given, family, whole = values("given")[:1], values("family")[:1], values("name")[:1]
    # Beside a family name, "Nombre" is the given name; beside a given name, "Name" is the family name.
    parts = (given or whole) + (family or (whole if given else []))
    name = (
        whole[0]
        if whole and (given + family) and (given + family)[0] in whole[0].split()
        else " ".join(parts)
    )
    times, due_dates = (tuple(each for each in values(kind) if each != "-") for kind in ("time", "due"))
    arrival = Arrival(times, None, due_dates, any(map(_DATE.match, values("may be due"))))
    if worksheet:
        arrival = arrival.joined(arrival_of(" ".join(values("status"))))
    # A worksheet of a team assignment always names the team, under a heading in any language.
    teams = row.cells if worksheet and "team" not in columns else values("team")
    student = Student(ids[0] if ids else "", name)
    is_test_student = name.casefold() == "student, test" or (canvas and fold(name) == "teststudent")
    others = tuple(team for team in teams if team and team != name)
    return Enrolled(
        student,
        tuple(ids[1:]),
        arrival,
        others,
        is_test_student=is_test_student,
    )


def _with_translated_test_student(people: dict[SheetRow, Enrolled]) -> dict[SheetRow, Enrolled]:
    """In any language, Canvas gives its Test Student a digest as login. Some schools give everyone one."""
    rows = [row for row, person in people.items() if any(map(_DIGEST.fullmatch, person.aliases))]
    if len(rows) != 1 or len(people) == 1:
        return people
    return people | {rows[0]: replace(people[rows[0]], is_test_student=True)}


def _check_ids(sheet: Sheet, people: dict[SheetRow, Enrolled]) -> None:
    seen: dict[str, tuple[SheetRow, str]] = {}
    for row, person in people.items():
        identity, name = person.student.id, person.student.name
        if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", identity, re.IGNORECASE):
            hint = "Export the list again, or format that column as text before saving."
            raise sheet.error(f'a spreadsheet has rounded the id "{identity}"', row, hint)
        first, first_name = seen.setdefault(identity, (row, name))
        if identity and first_name != name:
            raise sheet.error(f'the id "{identity}" is also that of {first_name}, on line {first.line}', row)
