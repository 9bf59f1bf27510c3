"""Writing results to the files that were asked for, and the exit status that they mean."""

import argparse
import os
import re
from pathlib import Path

from judge.cli.terminal import say, warn
from judge.files.atomic import replacing, write_atomic
from judge.files.output_folder import OutputFolder
from judge.formats.results import write_results
from judge.model.errors import Location, UsageError
from judge.model.results import Results
from judge.model.verdict import Verdict

# How the judge's own documents start.
_OUR_FILES = {
    "json": re.compile(rb'\{"(schema":\d+,"isolation|problem":.*"title|version)":'),
    "junit": re.compile(rb'(?s).*<testsuites name="judge '),
}


def add_outputs(parser: argparse.ArgumentParser, junit: bool = True) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--json", type=Path, metavar="FILE", help="write the results as JSON")
    if junit:
        group.add_argument("--junit", type=Path, metavar="FILE", help="write the results as JUnit XML")
    group.add_argument(
        "--html",
        type=Path,
        metavar="DIR",
        nargs="?",
        const=Path("reports"),
        help="write a report (default: reports)",
    )
    add_force(group)


def add_force(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace files that the judge did not write, or that were edited"
    )


def check_outputs(args: argparse.Namespace) -> None:
    """Refuses an impossible destination before the work, not after it."""
    for name, is_folder in (("json", False), ("junit", False), ("html", True)):
        if path := getattr(args, name, None):
            existing = next(each for each in (path, *path.absolute().parents) if each.exists())
            if existing.is_dir() != (is_folder or existing != path):
                found = "a folder" if existing.is_dir() else "a file"
                raise UsageError(f"--{name} cannot write here: this is {found}", Location(str(existing)))
            if name != "junit" and not args.force and args.command not in ("grade", "report"):
                _check_holds_no_grades(name, path / "results.json" if is_folder else path)
            if is_folder:
                OutputFolder(path, args.force).check(["index.html"])
            elif path.is_file() and not args.force:
                _check_is_ours(name, path)


def _check_holds_no_grades(option: str, results: Path) -> None:
    if results.with_name("grades.csv").is_file() and results.name == "results.json" and results.is_file():
        hint = "Name another place, or give --force."
        raise UsageError(f"--{option} would replace a class's results", Location(str(results.parent)), hint)


def _check_is_ours(option: str, path: Path) -> None:
    """A slip such as `--json main.py` must not cost the user that file."""
    with path.open("rb") as file:
        start = file.read(200)
    if (
        start.strip()
        and not _OUR_FILES[option].match(start)
        and not str(path).startswith(("/dev/", "/proc/"))
    ):
        hint = "Name another file, or give --force to replace it."
        raise UsageError(
            f"--{option} would replace this file, which the judge did not write", Location(str(path)), hint
        )


def publish(results: Results, args: argparse.Namespace) -> None:
    if args.json:
        with replacing(args.json) as file:
            write_results(results, file)
    if args.junit:
        from judge.formats.ci.junit import junit_xml

        write_atomic(args.junit, junit_xml(results))
    if os.environ.get("GITHUB_ACTIONS") == "true" or os.environ.get("GITHUB_STEP_SUMMARY"):
        _tell_github(results)
    if args.html:
        from judge.report.html.pages import write_report

        say(f"Report: {write_report(results, args.html, args.force)}")


def _tell_github(results: Results) -> None:
    from judge.formats.ci.github import annotations, step_summary

    for line in annotations(results, Path(os.environ.get("GITHUB_WORKSPACE") or ".")):
        print(line)  # `say` would guard it
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(summary).open("a", encoding="utf-8") as file:
                file.write(step_summary(results))
        except OSError as cause:  # as in a container that does not mount it; the verdicts still stand
            warn(f"cannot write the step summary {summary}: {cause.strerror}")


def exit_status(results: Results) -> int:
    if results.errors:
        return 2
    if any(submission.verdict is Verdict.JE or submission.message for submission in results.submissions):
        return 3
    return 0 if all(submission.as_expected for submission in results.submissions) else 1
