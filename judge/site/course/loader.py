"""Reading the course's files. What is broken now goes on being served as it last was."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from django import db
from tzlocal import get_localzone

from judge.engine.service import Engine
from judge.files.atomic import write_atomic
from judge.model.classroom import AssignedProblem, Assignment
from judge.model.config import Config
from judge.model.errors import JudgeError, Location, UsageError
from judge.model.problem import Problem
from judge.problem.assignment import assignment_text, parse_assignment
from judge.problem.find import locate_problem
from judge.site.course.layout import CourseFiles, course_files, stamp_of
from judge.site.course.problems import Problems, is_judges_fault
from judge.site.course.served import Course, ServedAssignment, ServedProblem
from judge.site.data_folder import DataFolder
from judge.site.database import writing
from judge.site.models import AssignedName
from judge.workflows.grading.grade import blank_mark

OnNewRules = Callable[[ServedAssignment, ServedAssignment, str], None]  # gets the old, the new, and why
_FILE_CHANGED = "The assignment's file changed"
_POINTS_CHANGED = "A problem's points changed"


class CourseLoader:
    """One thread uses it, and hands each `Course` to the others."""

    def __init__(
        self, path: Path, config: Config, engine: Engine, data: DataFolder, on_new_rules: OnNewRules
    ) -> None:
        self._path, self._config, self._data, self._on_new_rules = path, config, data, on_new_rules
        self._problems = Problems(config, engine, data)
        self._course = Course()
        self._used: set[Path] = set()  # the problems that the latest `load` asked for
        self._assigned: set[str] = set()
        self._errors: list[JudgeError] = []

    @property
    def may_mend_itself(self) -> bool:
        return any(map(is_judges_fault, self._errors))

    def stamp(self) -> object:
        """Returns what differs whenever the files have changed."""
        try:
            files = course_files(self._path, self._config)
        except UsageError as error:
            return str(error)
        problems = {path: self._problems.stamp(path) for path in self._used}
        # A problem that an assignment names, and that was missing, may have come.
        stock = [*self._folder.glob("*/problem.yaml"), *self._folder.glob("*/*/problem.yaml")]
        return stamp_of(list(files.assignments.values())), sorted(stock), files.problems, problems

    @property
    def _folder(self) -> Path:
        return self._path if self._path.is_dir() else self._path.parent

    def load(self) -> Course:
        """Raises JudgeError only if there is nothing at all to serve."""
        self._errors = []
        try:
            files = course_files(self._path, self._config)
        except UsageError as error:
            self._errors.append(error)
            served = {}
        else:
            served = self._load(files)
        if not served and not self._errors:
            hint = "COURSE is a problem, an assignment file, or a folder of them."
            self._errors.append(UsageError("there is nothing to serve here", Location(str(self._path)), hint))
        if not served and not self._course.assignments:
            raise self._errors[0]
        errors = tuple(dict.fromkeys(map(str, self._errors)))
        self._course = Course(served or self._course.assignments, errors)
        return self._course

    def _load(self, files: CourseFiles) -> dict[str, ServedAssignment]:
        self._used, served, broken_texts = set(), {}, []
        for name, path in files.assignments.items():
            text = ""
            try:
                text = assignment_text(path, self._config)
                served[name] = self._parsed(name, path, text)
            except JudgeError as error:
                self._errors.append(error)
                broken_texts.append(text)
                if earlier := self._last_served(name, path):
                    served[name] = earlier
                    self._remember_points(earlier)
            else:
                self._remember(served[name], path, text)
        assigned = self._ever_assigned()
        for path in files.problems:
            # Breaking or removing an assignment must not open its problems, or the stock, to everyone.
            is_stock = assigned and path.parent == self._path / "problems"
            is_named = path.name in assigned or any(path.name in text for text in broken_texts)
            if path == self._path or not (is_stock or is_named or path.resolve() in self._used):
                self._serve_alone(path, served)
        for path in self._problems.loaded.keys() - self._used:
            del self._problems.loaded[path]
        return served

    def _ever_assigned(self) -> set[str]:
        """Returns the names of the problems that assignments have now, or had on this site before."""
        stored = set(AssignedName.objects.values_list("name", flat=True))
        self._assigned |= stored | {path.name for path in self._used}
        if new := self._assigned - stored:
            with suppress(db.Error), writing():  # on a full disk, the next load stores them
                AssignedName.objects.bulk_create([AssignedName(name) for name in new], ignore_conflicts=True)
        return self._assigned

    def _serve_alone(self, path: Path, served: dict[str, ServedAssignment]) -> None:
        try:
            problem = self._problem(str(path))
            if problem.name in served:
                hint = "Rename the problem's folder, or list it in an assignment."
                raise UsageError("an assignment has this name too", Location(str(path)), hint)
            alone = Assignment(problem.title, (AssignedProblem(problem.suite.problem),))
            served[problem.name] = _served(problem.name, alone, [problem])
            self._remember_points(served[problem.name])
        except JudgeError as error:
            self._errors.append(error)

    def _problem(self, name: str) -> ServedProblem:
        # One that was served, and whose folder has gone, is broken like any other.
        known = [path for path in self._problems.loaded if path.name == Path(name).name]
        try:
            path = locate_problem(name).resolve()
        except UsageError:
            if len(known) != 1:
                raise
            path = known[0]
        self._used.add(path)
        loaded = self._problems.load(path)
        if loaded.error:
            self._errors.append(loaded.error)
        if not loaded.served:
            assert loaded.error
            raise loaded.error
        return loaded.served

    def _parsed(self, name: str, path: Path, text: str) -> ServedAssignment:
        problems = []

        def load(problem: str) -> Problem:
            problems.append(self._problem(problem))
            return problems[-1].suite.problem

        rules = parse_assignment(text, path, load)
        return _served(name, replace(rules, title=name) if rules.title == path.stem else rules, problems)

    def _copy_of(self, name: str) -> Path:
        return self._data.course_copies / f"{name}.yaml"

    def _last_served(self, name: str, path: Path) -> ServedAssignment | None:
        with suppress(OSError, JudgeError):
            return self._parsed(name, path, self._copy_of(name).read_text("utf-8"))
        return self._course.assignments.get(name)

    def _remember(self, assignment: ServedAssignment, path: Path, text: str) -> None:
        """Keeps the text, and tells of rules that differ from those last served, also before a restart."""
        copy = self._copy_of(assignment.name)
        with suppress(OSError):
            if copy.exists() and copy.read_text("utf-8") == text:
                self._remember_points(assignment)
                return
            errors, used = list(self._errors), set(self._used)
            earlier = self._last_served(assignment.name, path)
            self._errors, self._used = errors, used  # what is wrong with the old rules no longer matters
            if earlier:
                self._on_new_rules(self._with_last_points(earlier), assignment, _FILE_CHANGED)
            write_atomic(copy, text)
            write_atomic(self._points_file(assignment), json.dumps(assignment.maxima))

    def _remember_points(self, assignment: ServedAssignment) -> None:
        """Keeps the problems' points, and tells of any that a problem's own files have changed."""
        earlier, file = self._with_last_points(assignment), self._points_file(assignment)
        has_changed = earlier.maxima != assignment.maxima
        if has_changed:
            self._on_new_rules(earlier, assignment, _POINTS_CHANGED)
        if has_changed or not file.exists():
            with suppress(OSError):
                write_atomic(file, json.dumps(assignment.maxima))

    def _points_file(self, assignment: ServedAssignment) -> Path:
        return self._data.course_copies / f"{assignment.name}.points.json"

    def _with_last_points(self, assignment: ServedAssignment) -> ServedAssignment:
        """Returns the assignment with the points that its problems had when it was last served."""
        try:
            points = json.loads(self._points_file(assignment).read_bytes())
        except (OSError, ValueError):  # it is served for the first time
            return assignment
        blanks = {
            name: replace(blank, max_points=points.get(name, blank.max_points))
            for name, blank in assignment.blank_marks.items()
        }
        return replace(assignment, blank_marks=blanks)


def _served(name: str, rules: Assignment, problems: Iterable[ServedProblem]) -> ServedAssignment:
    """A time without a zone is in this machine's, which every page then names."""
    due, admission = rules.deadline.due, rules.admission
    times = filter(None, (due, admission.closes, admission.opens))
    zone = next((time.tzinfo for time in times if time.tzinfo), get_localzone())

    def zoned(time: datetime | None) -> datetime | None:
        return time and time.replace(tzinfo=time.tzinfo or zone)

    admission = replace(admission, opens=zoned(admission.opens), closes=zoned(admission.closes))
    if rules.deadline.penalises and not due:
        hint = 'Give it a "due". On the site, no LMS says which work is late.'
        raise UsageError('this has "late", but no due date', Location(str(rules.path)), hint)
    rules = replace(rules, deadline=replace(rules.deadline, due=zoned(due)), admission=admission)
    by_name = {problem.name: problem for problem in problems}
    blanks = {
        each.problem.name: blank_mark(each, by_name[each.problem.name].suite) for each in rules.problems
    }
    return ServedAssignment(name, rules, zone, by_name, blanks)
