"""judge new"""

import argparse
import json
import os
import re
import shlex
from pathlib import Path

from judge.cli import options, terminal
from judge.cli.terminal import say
from judge.files.archives import list_folder
from judge.files.text import one_line
from judge.model.errors import Location, UsageError
from judge.model.units import counted

_STARTER = Path(__file__).with_name("starter")
_KINDS = {
    "function": "students write a function, not a program",
    "class": "students write a class, which generated calls test",
    "unit-tests": "your own unit tests judge what students write",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="writes problems/NAME and solutions/NAME; or give a path"
    )
    kinds = parser.add_mutually_exclusive_group()
    for kind, meaning in _KINDS.items():
        kinds.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=meaning)
    kinds.add_argument(
        "--from",
        dest="package",
        metavar="PACKAGE",
        help="start from an ICPC or Polygon package, a folder or a zip",
    )
    options.add_judging(parser, rerun=False, fresh=False)
    parser.epilog = "example: judge new maze && judge check maze"


def _folders(name: str) -> tuple[Path, Path]:
    """The problem's folder, and the place where the loader will look for its solutions."""
    if not name.strip() or not name.isprintable():
        raise UsageError(f'"{one_line(name)}" cannot be the name of a problem', hint="Try: judge new maze")
    is_path = "/" in name.rstrip("/") or name.rstrip("/") in (".", "..")
    folder = Path(name) if is_path else Path("problems", name)
    absolute = Path(os.path.normpath(folder.absolute()))
    beside = Path(os.path.normpath(folder / "../../solutions" / absolute.name))
    return folder, beside if absolute.parent.name == "problems" or beside.is_dir() else folder / "solutions"


def run(args: argparse.Namespace) -> int:
    folder, solutions = _folders(args.name)
    for target in (folder, solutions):
        if os.path.lexists(target) and (not target.is_dir() or list_folder(target)):
            hint = "Choose another name, or remove it first. Nothing was written."
            raise UsageError("this already exists", Location(str(target)), hint)
    if args.package is not None:
        return _from_package(args, folder, solutions)
    title = folder.resolve().name.replace("-", " ").replace("_", " ")
    name_line = f"name: {json.dumps(title[:1].upper() + title[1:], ensure_ascii=False)}"
    starter = _STARTER / (args.kind or "program")
    written = []
    for part, target in (("problem", folder), ("solutions", solutions)):
        target.mkdir(parents=True, exist_ok=True)
        written += [(target / entry.name, entry.read()) for entry in list_folder(starter / part, True)]
    for path, data in written:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(re.sub(rb"(?m)^name: .*", lambda _: name_line.encode(), data))
        say(f"Wrote {path}")
    say("\nThis is a small working example. Make it your problem, and test it with:")
    say(f"  {_check_command(folder)}")
    return 0


def _check_command(folder: Path) -> str:
    return shlex.join(["judge", "check", *["--"] * str(folder).startswith("-"), str(folder)])


def _from_package(args: argparse.Namespace, folder: Path, solutions: Path) -> int:
    from judge.formats.packages import is_package
    from judge.problem.find import find_problem, locate_problem
    from judge.workflows.importing.draft import KEPT
    from judge.workflows.importing.run import import_package

    package = find_problem(args.package, args.config)
    if not is_package(locate_problem(args.package)):
        hint = "It is a folder of the judge's own already, so copy it."
        raise UsageError("this is no ICPC or Polygon package", Location(str(package.root)), hint)
    with options.open_judge(args) as judge:
        notes = import_package(judge, package, folder, solutions)
    for note in notes:
        terminal.warn(note)
    say(f"Wrote {folder}, with {counted(len(package.tests), 'test')}")
    if (folder / KEPT).is_dir():
        say(f"Kept the package's other files in {folder / KEPT}")
    if solutions.is_dir():
        say(f"Wrote {solutions}")
    say(
        f"\nDescribe its `input` in problem.yaml. Before and after, test it with:\n  {_check_command(folder)}"
    )
    return 0
