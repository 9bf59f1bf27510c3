"""What PROBLEM may be: a path, a name under problems/, or a bundled name; ours, or a package."""

from pathlib import Path

from judge.formats import polygon
from judge.formats.packages import ARCHIVE_SUFFIXES, is_package, load_package
from judge.formats.packages.others import names_in, refuse_other_format
from judge.model.config import Config
from judge.model.errors import UsageError, suggestion
from judge.model.problem import Problem
from judge.problem.load import load_problem
from judge.store.keys import PACKAGE
from judge.store.upkeep import cache_root


def bundled_problems() -> Path:
    """Inside the package when it came from a wheel; beside it in a checkout."""
    inside = PACKAGE / "bundled" / "problems"
    return inside if inside.is_dir() else PACKAGE.parent / "problems"


def problems_under(folder: Path) -> list[Path]:
    """Every visible subfolder, so that one with a misnamed problem.yaml is an error and not an omission."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    visible = (path for path in paths if not path.name.startswith((".", "__")))
    return [path for path in visible if path.is_dir() or path.suffix in ARCHIVE_SUFFIXES]


def looks_like_problem(path: Path) -> bool:
    if path.is_file():
        return path.suffix.lower() in ARCHIVE_SUFFIXES
    return (path / "problem.yaml").exists() or polygon.is_package(path)


def locate_problem(name: str) -> Path:
    given = Path(name)
    if given.name in ("problem.yaml", *polygon.DESCRIPTORS) and given.is_file():
        return given.parent
    places = [given, Path("problems", name), bundled_problems() / name]
    # A folder of that name with no problem in it, such as the students' work, must not hide the problem.
    for exists in (looks_like_problem, Path.is_dir):
        if found := next(filter(exists, places), None):
            return found
    if given.is_file() and given.suffix.lower() in (".yaml", ".yml"):
        hint = "An assignment file serves run, grade and export. Here, name its problems."
        raise UsageError(f'"{name}" is a file, not a problem', hint=hint)
    if given.is_file():
        refuse_other_format([given.name], given)
        raise UsageError(
            f'"{name}" is a file, not a problem', hint="The problem comes first, then the files."
        )
    known = [
        path.name for folder in (Path("problems"), bundled_problems()) for path in problems_under(folder)
    ]
    raise UsageError(f'there is no problem "{name}"', hint=suggestion(given.name, dict.fromkeys(known)))


def find_problem(name: str, config: Config) -> Problem:
    path = locate_problem(name)
    if not looks_like_problem(path):
        refuse_other_format(names_in(path), path)
    if is_package(path):
        return load_package(path, cache_root(config) / "packages", config)
    return load_problem(path, encodings=config.encodings)
