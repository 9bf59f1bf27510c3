"""Who is in the course: the roster, and invitations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet

from judge.formats.lms.roster import ClassList, fold, read_class_list
from judge.model.config import Encodings
from judge.model.units import counted
from judge.site.database import writing
from judge.site.models import Person, Role
from judge.site.tokens import LINK_DAYS, new_link

FIRST_TEACHER = "teacher"
_ROLES = {fold(role): role for role in Role} | {
    "instructor": Role.TEACHER,
    "ta": Role.ASSISTANT,
    "teachingassistant": Role.ASSISTANT,
    "noneditingteacher": Role.ASSISTANT,
}
_MAX_ID_CHARACTERS = 200
_INVITATION = """Hello {name},

Choose your password here. The link works once, within {days} days:

{link}

Your id is {login}.
"""


@dataclass(frozen=True, slots=True)
class RosterOutcome:
    added: int
    updated: int
    unlisted: int  # students who are not in this roster
    removed: bool
    new_roles: Sequence[Person]
    unlisted_staff: Sequence[Person]

    def __str__(self) -> str:
        text = f"Roster: {self.added} added, {self.updated} updated"
        if self.unlisted:
            fate = "removed" if self.removed else "kept"
            text += f", {counted(self.unlisted, 'student')} not listed and {fate}"
        sentences = [text, *(f"{each.name} now has the role {each.role}" for each in self.new_roles)]
        if self.unlisted_staff:
            names = ", ".join(f"{each.name} ({each.role})" for each in self.unlisted_staff)
            sentences.append(f"Not listed, and still on the staff: {names}")
        return ". ".join(sentences) + "."


def students() -> QuerySet[Person]:
    """In the order that they were enrolled, which is the roster's."""
    return Person.objects.filter(role=Role.STUDENT, is_active=True).order_by("id")


def anyone_is_enrolled() -> bool:
    return Person.objects.exists()


def first_teacher() -> Person:
    defaults = {"name": "Teacher", "role": Role.TEACHER, "password": make_password(None)}
    return Person.objects.get_or_create(login=FIRST_TEACHER, defaults=defaults)[0]


def find_person(text: str) -> Person | None:
    """Finds the one person with this id; or else with this id in another case, or with this address."""
    enrolled = Person.objects.filter(is_active=True)
    for lookup in ("login", "login__iexact", "email__iexact") if text else ():
        if found := list(enrolled.filter(**{lookup: text})[:2]):
            return found[0] if len(found) == 1 else None
    return None


def import_roster(
    path: Path, encodings: Encodings, author: Person | None = None, remove_unlisted: bool = False
) -> RosterOutcome:
    """Adds and updates everyone listed, or raises UsageError and changes nothing.

    The roster of the command line, which has no `author`, does not bring back someone who was removed.
    """
    roster = read_class_list(path, encodings)
    stay_teachers = {FIRST_TEACHER, author.login if author else FIRST_TEACHER}
    roles = _roles(roster, stay_teachers)
    with writing():
        known = {person.login: person for person in Person.objects.all()}
        respelt = {(_loosely(login), person.name): person for login, person in known.items()}
        added = updated = 0
        listed, new_roles = set(), []
        for entry in (each for each in roster.students if not each.is_test_student):
            login, name = entry.student.id, entry.student.name or entry.student.id
            person = known.get(login) or respelt.get((_loosely(login), name))
            person = person or Person(login=login, password=make_password(None))
            role = Role.TEACHER if person.login in stay_teachers else roles.get(login, person.role)
            # A new student is no news, but someone who joins or leaves the staff is.
            if role != person.role:
                new_roles.append(person)
            fields = {
                "name": entry.student.name or person.name or name,
                "email": next((each for each in (*entry.aliases, login) if "@" in each), person.email),
                "aliases": list(entry.aliases) or person.aliases,
                "role": role,
                "is_active": person.is_active or author is not None,
            }
            if person.pk is None or any(getattr(person, key) != value for key, value in fields.items()):
                added, updated = added + (person.pk is None), updated + (person.pk is not None)
                vars(person).update(fields)
                person.save()
            listed.add(person.pk)
        unlisted = [pk for pk in students().values_list("pk", flat=True) if pk not in listed]
        if remove_unlisted:
            Person.objects.filter(pk__in=unlisted).update(is_active=False)
        staff = Person.objects.filter(is_active=True).exclude(role=Role.STUDENT).order_by("id")
        unlisted_staff = [each for each in staff.exclude(login__in=stay_teachers) if each.pk not in listed]
    return RosterOutcome(added, updated, len(unlisted), remove_unlisted, new_roles, unlisted_staff)


def _loosely(login: str) -> str:
    """A spreadsheet saves 00123 as 123."""
    return login.casefold().lstrip("0")


def _roles(roster: ClassList, stay_teachers: set[str]) -> dict[str, Role]:
    """Returns the roles that the roster states, by id. Raises UsageError for a row that is not usable."""
    headings = [fold(cell) for cell in roster.header.cells] if roster.header else []
    column = next((index for index, text in enumerate(headings) if text in ("role", "roles")), None)
    roles: dict[str, Role] = {}
    for row, entry in roster.people.items():
        login, text = entry.student.id, "" if column is None else row[column]
        if not login or len(login) > _MAX_ID_CHARACTERS:
            hint = f"People sign in with their id, which has 1 to {_MAX_ID_CHARACTERS} characters."
            raise roster.sheet.error(f"{entry.student.name} has no usable id", row, hint)
        if not fold(text):
            continue
        if fold(text) not in _ROLES:
            raise roster.sheet.error(f'unknown role "{text}"', row, "Write student, assistant or teacher.")
        if roles.setdefault(login, _ROLES[fold(text)]) != _ROLES[fold(text)]:
            raise roster.sheet.error(f'"{login}" is listed with two roles', row, "Keep one of them.")
        if login in stay_teachers and roles[login] != Role.TEACHER:
            raise roster.sheet.error(f'"{login}" must stay a teacher', row, "Remove this row.")
    if column is None:
        return roles
    # An empty cell means a student, unless another row of the same person says more.
    return {entry.student.id: Role.STUDENT for entry in roster.people.values()} | roles


def uninvited() -> QuerySet[Person]:
    """Returns those who have yet to choose a password."""
    return Person.objects.filter(is_active=True, password__startswith="!").order_by("id")


def can_mail() -> bool:
    return bool(settings.EMAIL_HOST)


def new_links(people: Iterable[Person], url: str) -> list[tuple[Person, str]]:
    with writing():
        return [(person, new_link(person, url)) for person in people]


def mail_links(links: Sequence[tuple[Person, str]]) -> list[tuple[Person, str]]:
    """Returns the links that were not sent. Raises OSError if the mail server cannot be used at all."""
    unsent = []
    with get_connection() as server:
        for person, link in links:
            body = _INVITATION.format(name=person.name, days=LINK_DAYS, link=link, login=person.login)
            try:
                is_sent = EmailMessage("Your sign-in link", body, to=[person.email], connection=server).send()
            except (OSError, ValueError):  # the address was refused, or is not one
                is_sent = False
            if not is_sent:
                unsent.append((person, link))
    return unsent
