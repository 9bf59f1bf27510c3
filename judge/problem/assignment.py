"""An assignment file: its problems, their points, which files are for which, and when it is due."""

import re
from collections.abc import Callable
from datetime import datetime, timezone
from pathlib import Path

from judge.files.text import decode, read_limited
from judge.files.times import read_times, read_zone
from judge.files.yaml import MAX_BYTES, Node, to_yaml
from judge.model.classroom import Admission, AssignedProblem, Assignment, Counted, HandMark
from judge.model.config import Config
from judge.model.deadline import Deadline
from judge.model.errors import ProblemError, UsageError
from judge.model.problem import Problem
from judge.problem.document import parse_document
from judge.problem.find import find_problem

FILE_NAME = "assignment.yaml"
_KEYS = ("name", "due", "timezone", "late", "problems", "marks", "opens", "closes", "attempts", "counts")
_TIME_KEYS: tuple[str, ...] = ("due", "opens", "closes")


def find_assignment(name: str, config: Config) -> Assignment:
    """`name` is an assignment file, a folder with an assignment.yaml, or anything that names one problem."""
    path = Path(name)
    if (path / FILE_NAME).is_file() and not (path / "problem.yaml").exists():
        return _read(path / FILE_NAME, config)
    if path.suffix.lower() in (".yaml", ".yml") and path.name.lower() != "problem.yaml":
        return _read(path, config)
    problem = find_problem(name, config)
    return Assignment(problem.title, (AssignedProblem(problem),))


def assignment_yaml(assignment: Assignment, folder: str = "") -> str:
    """For an export that has each problem under its name, in `folder`."""
    problems = []
    for assigned in assignment.problems:
        item: dict[str, object] = {"problem": folder + assigned.problem.name}
        item |= {} if assigned.points is None else {"points": f"{assigned.points:.15g}"}
        problems.append(item | {"files": list(assigned.patterns)} if assigned.patterns else item)
    keys: dict[str, object] = {"name": assignment.title}
    deadline = assignment.deadline
    if deadline.due:
        zone = deadline.due.tzinfo
        is_named = zone is not None and not isinstance(zone, timezone)
        keys["due"] = f"{deadline.due:%Y-%m-%d %H:%M:%S} {zone}" if is_named else deadline.due.isoformat(" ")
    if deadline.penalises:
        shares = {"per_day": deadline.per_day, "flat": deadline.flat}
        shares |= {} if deadline.per_day is None else {"max": deadline.most}
        keys["late"] = {key: f"{100 * share:.10g}%" for key, share in shares.items() if share is not None}
    keys["problems"] = problems
    if assignment.marks:
        keys["marks"] = [{"name": mark.name, "points": f"{mark.points:.15g}"} for mark in assignment.marks]
    return to_yaml(keys)


def _read(path: Path, config: Config) -> Assignment:
    return parse_assignment(assignment_text(path, config), path, lambda name: find_problem(name, config))


def assignment_text(path: Path, config: Config) -> str:
    return decode(read_limited(path, MAX_BYTES, ProblemError), config.encodings)[0]


def parse_assignment(text: str, path: Path, load: Callable[[str], Problem]) -> Assignment:
    """Reads the text of the file at `path`. `load` is given the path or the name of each problem."""
    top = parse_document(text, str(path)).mapping(_KEYS, required=("problems",))
    items = top["problems"].items()
    if not items:
        raise top["problems"].error("no problems are listed")
    problems: list[AssignedProblem] = []
    for item in items:
        assigned = _assigned_problem(item, path.parent, load, alone=len(items) == 1)
        if any(assigned.problem.name == other.problem.name for other in problems):
            raise item.error(f'the problem "{assigned.problem.name}" is listed twice')
        problems.append(assigned)
    title, times = top["name"].text() if "name" in top else path.stem, _times(top)
    marks = _hand_marks(top["marks"], problems) if "marks" in top else ()
    deadline = _deadline(top, times.get("due"))
    return Assignment(title, tuple(problems), deadline, path, marks, _admission(top, times))


def _times(top: dict[str, Node]) -> dict[str, datetime]:
    """Returns those of `due`, `opens` and `closes` that are given. One without a zone takes the others'."""
    times = {key: _time(top[key], latest=key != "opens") for key in _TIME_KEYS if key in top}
    zone = next((time.tzinfo for time in times.values() if time.tzinfo), None)
    if node := top.get("timezone"):
        if zone or not times:
            hint = 'Give the zone once: here, or at the end of "due".'
            raise node.error('"timezone" needs a "due" without a zone', hint)
        zone = node.parsed(read_zone)
    times = {key: time.replace(tzinfo=time.tzinfo or zone) for key, time in times.items()}
    for first, second in (("opens", "due"), ("due", "closes"), ("opens", "closes")):
        if first in times and second in times and times[second] < times[first]:
            raise top[second].error(f'"{second}" is before "{first}"', "The order is opens, due, closes.")
    return times


def _admission(top: dict[str, Node], times: dict[str, datetime]) -> Admission:
    attempts = None
    if node := top.get("attempts"):
        if not re.fullmatch("[1-9][0-9]{0,8}", node.text()):
            raise node.error(f'"{node.text()}" is not a whole number above 0', "For no limit, leave it out.")
        attempts = int(node.text())
    counts = Counted(top["counts"].choice(list(Counted), "rule")) if "counts" in top else Counted.BEST
    return Admission(times.get("opens"), times.get("closes"), attempts, counts)


def _hand_marks(node: Node, problems: list[AssignedProblem]) -> tuple[HandMark, ...]:
    taken = {name.casefold() for each in problems for name in (each.problem.name, each.problem.title)}
    marks = []
    for item in node.items():
        if not isinstance(item.value, dict):
            raise item.error("a mark needs a name and points", "Write {name: style, points: 2}.")
        members = item.mapping(("name", "points"), required=("name", "points"))
        name, points = " ".join(members["name"].text().split()), members["points"].number()
        if not name or name.casefold() in taken:
            hint = "Adjustments find a mark by its name, so give it one that no problem or other mark has."
            raise members["name"].error(f'a mark cannot be called "{name}"', hint)
        if points < 0:
            raise members["points"].error(
                "points cannot be negative", 'To take points, adjust with "change".'
            )
        taken.add(name.casefold())
        marks.append(HandMark(name, points))
    return tuple(marks)


def _deadline(top: dict[str, Node], due: datetime | None) -> Deadline:
    if not (late := top.get("late")):
        return Deadline(due)
    hint = "Write {per_day: 10%, max: 50%}, or {flat: 20%}."
    if not isinstance(late.value, dict):
        raise late.error("this does not say how the penalty applies", hint)
    keys = dict(late.mapping(("per_day", "max", "flat", "lms_policy")))
    if policy := keys.pop("lms_policy", None):
        policy.choice(["none"], "policy")
    shares = {key: _share(node) for key, node in keys.items()}
    if "per_day" not in shares and shares.keys() != {"flat"}:
        raise late.error('"late" needs "per_day", or "flat" alone', hint)
    return Deadline(due, shares.get("per_day"), shares.get("max", 1), shares.get("flat"), policy is None)


def _time(node: Node, latest: bool) -> datetime:
    """Without `latest`, a date alone is its first second."""
    hint = "Write 2027-01-15 23:59, and a zone such as Europe/Berlin or +01:00 after it if you need one."
    try:
        time, *others = read_times(node.text(), latest=True)
    except ValueError as cause:
        raise node.error(str(cause), hint) from None
    if others or not re.search("[0-9]{4}", node.text()):
        raise node.error(f'the date "{node.text()}" can be read in more than one way', hint)
    return time if latest else read_times(node.text())[0]


def _share(node: Node) -> float:
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]+)?)\s*[%％]|0", node.text())
    percent = float((found[1] or "0").replace(",", ".")) if found else None
    if percent is None or percent > 100:
        hint = "Write a share of the student's score, from 0% to 100%, with its sign."
        raise node.error(f'"{node.text()}" is not a percentage', hint)
    return percent / 100


def _assigned_problem(
    item: Node, folder: Path, load: Callable[[str], Problem], alone: bool
) -> AssignedProblem:
    if isinstance(item.value, str):
        members = {"problem": item}
    else:
        members = item.mapping(("problem", "points", "files"), required=("problem",))
    name = members["problem"].text()
    nearby = (path for path in (folder / name, folder / "problems" / name) if path.exists())
    try:
        problem = load(str(next(nearby, name)))
    except ProblemError:
        raise
    except UsageError as error:
        raise members["problem"].error(error.message, error.hint) from None
    points = members["points"].number() if "points" in members else None
    if points is not None and points < 0:
        raise members["points"].error("points cannot be negative")
    patterns = members["files"].texts() if "files" in members else ()
    return AssignedProblem(problem, points, patterns or (() if alone else (f"*{problem.name}*",)))
