"""An assignment file: several problems, their points, and which of a student's files is for which."""

from pathlib import Path

from judge.files.yaml import Node, read_yaml
from judge.model.classroom import AssignedProblem, Assignment
from judge.model.config import Config
from judge.model.errors import ProblemError, UsageError
from judge.problem.find import find_problem


def find_assignment(name: str, config: Config) -> Assignment:
    """`name` is an assignment file, or anything that names one problem."""
    path = Path(name)
    if path.suffix.lower() in (".yaml", ".yml") and path.name.lower() != "problem.yaml":
        return _read(path, config)
    problem = find_problem(name, config)
    return Assignment(problem.title, (AssignedProblem(problem),))


def _read(path: Path, config: Config) -> Assignment:
    top = read_yaml(path, config.encodings).mapping(("name", "problems"), required=("problems",))
    items = top["problems"].items()
    if not items:
        raise top["problems"].error("no problems are listed")
    problems: list[AssignedProblem] = []
    for item in items:
        assigned = _assigned_problem(item, path.parent, config, alone=len(items) == 1)
        if any(assigned.problem.name == other.problem.name for other in problems):
            raise item.error(f'the problem "{assigned.problem.name}" is listed twice')
        problems.append(assigned)
    return Assignment(top["name"].text() if "name" in top else path.stem, tuple(problems))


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
