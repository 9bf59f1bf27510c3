"""Which files COURSE stands for, and whether they have changed."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge.files.archives import is_junk
from judge.files.text import natural_key
from judge.model.config import Config
from judge.model.errors import Location, UsageError
from judge.problem.assignment import FILE_NAME, assignment_text
from judge.problem.find import looks_like_problem, problems_under

_ASSIGNMENT_KEY = re.compile(r"""(?m)(^|[{,])\s*["']?(problems?|due|opens|closes)["']?\s*:""")
Stamp = tuple[tuple[str, int, int], ...]  # each file's path, time of change and size


@dataclass(frozen=True, slots=True)
class CourseFiles:
    assignments: dict[str, Path]  # by name
    problems: list[Path]  # each is served by itself, unless an assignment has it


def course_files(course: Path, config: Config) -> CourseFiles:
    if _is_yaml(course):
        return CourseFiles({course.stem: course}, [])
    if looks_like_problem(course):
        return CourseFiles({}, [course])
    candidates = [*course.glob("*"), *course.glob("assignments/*"), *course.glob(f"*/{FILE_NAME}")]
    assignments: dict[str, Path] = {}
    for path in sorted(set(candidates), key=lambda each: natural_key(str(each))):
        if (
            _is_yaml(path)
            and not is_junk(path.relative_to(course).as_posix())
            and _is_assignment(path, config)
        ):
            name = path.parent.name if path.name == FILE_NAME and path.parent != course else path.stem
            if assignments.setdefault(name, path) != path:
                message = f'this and {assignments[name]} would both be the assignment "{name}"'
                raise UsageError(message, Location(str(path)), "Rename one of them.")
    # Beside assignments, problems/ is their stock, and may hold next month's exam.
    folders = [course] if assignments else [course, course / "problems"]
    found = (path for folder in folders for path in problems_under(folder))
    return CourseFiles(assignments, [path for path in found if _is_problem(path)])


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and path.name != "problem.yaml" and path.is_file()


def _is_assignment(path: Path, config: Config) -> bool:
    """A course's repository also has YAML for other tools. An empty file may be one that is being saved."""
    try:
        text = assignment_text(path, config)
    except UsageError:
        return True  # reading it again will say why
    return not text.strip() or _ASSIGNMENT_KEY.search(text) is not None


def _is_problem(path: Path) -> bool:
    """A zip among a course's files is more likely a download than a package."""
    return looks_like_problem(path) and path.suffix.lower() != ".zip"


def files_under(path: Path, leave_out: Path) -> list[Path]:
    """Returns the file itself, or the folder's files but for junk and the folder `leave_out`."""
    found = [path] if path.is_file() else []
    for parent, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if not is_junk(name) and Path(parent, name) != leave_out]
        found += [Path(parent, name) for name in names if not is_junk(name) and not name.endswith("~")]
    return sorted(found)


def stamp_of(files: list[Path]) -> Stamp:
    found = []
    for path in files:
        with suppress(OSError):  # it has just been removed
            status = path.stat()
            found.append((str(path), status.st_ctime_ns, status.st_size))
    return tuple(found)
