"""An assignment file: its problems, their points, which files are for which, and when it is due."""

import re
from datetime import datetime, timezone
from pathlib import Path

from judge.files.text import decode, read_limited
from judge.files.times import read_times, read_zone
from judge.files.yaml import MAX_BYTES, Node, to_yaml
from judge.model.classroom import AssignedProblem, Assignment
from judge.model.config import Config
from judge.model.deadline import Deadline
from judge.model.errors import ProblemError, UsageError
from judge.problem.document import parse_document
from judge.problem.find import find_problem

FILE_NAME = "assignment.yaml"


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
    return to_yaml(keys | {"problems": problems})


def _read(path: Path, config: Config) -> Assignment:
    text = decode(read_limited(path, MAX_BYTES, ProblemError), config.encodings)[0]
    top = parse_document(text, str(path)).mapping(
        ("name", "due", "timezone", "late", "problems"), required=("problems",)
    )
    items = top["problems"].items()
    if not items:
        raise top["problems"].error("no problems are listed")
    problems: list[AssignedProblem] = []
    for item in items:
        assigned = _assigned_problem(item, path.parent, config, alone=len(items) == 1)
        if any(assigned.problem.name == other.problem.name for other in problems):
            raise item.error(f'the problem "{assigned.problem.name}" is listed twice')
        problems.append(assigned)
    return Assignment(
        top["name"].text() if "name" in top else path.stem, tuple(problems), _deadline(top), path
    )


def _deadline(top: dict[str, Node]) -> Deadline:
    due = _due(top["due"]) if "due" in top else None
    if node := top.get("timezone"):
        if not due or due.tzinfo:
            hint = 'Give the zone once: here, or at the end of "due".'
            raise node.error('"timezone" needs a "due" without a zone', hint)
        due = due.replace(tzinfo=node.parsed(read_zone))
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


def _due(node: Node) -> datetime:
    hint = "Write 2027-01-15 23:59, and a zone such as Europe/Berlin or +01:00 after it if you need one."
    try:
        due, *others = read_times(node.text(), latest=True)
    except ValueError as cause:
        raise node.error(str(cause), hint) from None
    if others or not re.search("[0-9]{4}", node.text()):
        raise node.error(f'the date "{node.text()}" can be read in more than one way', hint)
    return due


def _share(node: Node) -> float:
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]+)?)\s*[%％]|0", node.text())
    percent = float((found[1] or "0").replace(",", ".")) if found else None
    if percent is None or percent > 100:
        hint = "Write a share of the student's score, from 0% to 100%, with its sign."
        raise node.error(f'"{node.text()}" is not a percentage', hint)
    return percent / 100


def _assigned_problem(item: Node, folder: Path, config: Config, alone: bool) -> AssignedProblem:
    if isinstance(item.value, str):
        members = {"problem": item}
    else:
        members = item.mapping(("problem", "points", "files"), required=("problem",))
    name = members["problem"].text()
    nearby = (path for path in (folder / name, folder / "problems" / name) if path.exists())
    try:
        problem = find_problem(str(next(nearby, name)), config)
    except ProblemError:
        raise
    except UsageError as error:
        raise members["problem"].error(error.message, error.hint) from None
    points = members["points"].number() if "points" in members else None
    if points is not None and points < 0:
        raise members["points"].error("points cannot be negative")
    patterns = members["files"].texts() if "files" in members else ()
    return AssignedProblem(problem, points, patterns or (() if alone else (f"*{problem.name}*",)))
