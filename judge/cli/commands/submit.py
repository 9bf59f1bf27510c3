"""judge submit"""

import argparse
import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.cli import terminal
from judge.cli.site_client import SiteClient
from judge.cli.verdicts import show_details, show_headline
from judge.files.archives import read_files
from judge.model.codec import from_data
from judge.model.config import Encodings
from judge.model.program import SourceFile
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict

_SEARCH_SECONDS = 30  # in a rush, verdicts go first and the searches wait


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="its name on the site, or ASSIGNMENT/NAME")
    add("files", type=Path, metavar="FILE", nargs="+", help="the files of one program, or its folder or zip")
    add("--language", metavar="ID", default="", help="such as pypy; by default the extension decides")
    parser.epilog = "It uses JUDGE_SERVER and JUDGE_TOKEN, or what `judge login` saved."


def run(args: argparse.Namespace) -> int:
    server, token = (os.environ.get(name, "").strip() for name in ("JUDGE_SERVER", "JUDGE_TOKEN"))
    client = SiteClient.saved(args.config, server, token)
    receipt = client.submit(args.problem, args.language, _read(args.files, args.config.encodings))
    terminal.say(terminal.styled(f"Submission {receipt['id']}: {receipt['url']}", "faint"))
    try:
        result = _shown(client, int(receipt["id"]), " ".join(map(str, args.files)))
    except KeyboardInterrupt:
        terminal.error("interrupted. The submission is still judged, and its page will have the result.")
        return 130
    return {Verdict.AC: 0, Verdict.JE: 3}.get(result.verdict, 1)


def _read(paths: list[Path], encodings: Encodings) -> list[SourceFile]:
    """The files keep their places below the folder that they all share."""
    folders = [path.absolute() if path.is_dir() else path.absolute().parent for path in paths]
    folders = [Path(os.path.normpath(folder)) for folder in folders]
    root = os.path.commonpath(folders)
    files = (
        SourceFile((folder.relative_to(root) / file.name).as_posix(), file.data)
        for path, folder in zip(paths, folders, strict=True)
        for file in read_files(path, encodings)
    )
    return list(dict.fromkeys(files))


def _shown(client: SiteClient, number: int, label: str) -> SubmissionResult:
    """The verdict is shown as soon as it is known, and the rest with the small failing input."""
    reply = _wait(client, number, lambda reply: reply["status"] == "done")
    show_headline(replace(from_data(SubmissionResult, reply["result"]), path=label))
    deadline = time.monotonic() + _SEARCH_SECONDS
    if reply["searching"]:
        reply = _wait(client, number, lambda reply: not reply["searching"] or time.monotonic() > deadline)
    show_details(result := from_data(SubmissionResult, reply["result"]))
    if reply["searching"]:
        terminal.say("The site is still looking for a small failing input. Its page will have it.")
    return result


def _wait(client: SiteClient, number: int, is_enough: Callable[[Any], bool]) -> Any:
    pause = 0.05
    while not is_enough(reply := client.get(f"/api/submissions/{number}", is_patient=True)):
        if reply["place"]:
            terminal.progress("Place in the queue:", reply["place"], 0)
        elif reply["searching"]:
            terminal.progress("Looking for a small failing input", 0, 0)
        else:
            terminal.progress("Judging", sum(map(bool, reply["tests"])), len(reply["tests"]))
        time.sleep(pause)
        pause = min(1.5 * pause, 2.0 if reply["place"] or reply["searching"] else 0.5)
    return reply
