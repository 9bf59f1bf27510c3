"""What a Gradescope export's run_autograder starts. Only the staff see what it prints."""

import argparse
import json
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from judge.cli import options, terminal
from judge.model.config import Config
from judge.model.errors import JudgeError
from judge.model.limits import Isolation
from judge.workflows.autograder import autograde


def main() -> int:
    parser = argparse.ArgumentParser("run_autograder")
    parser.add_argument("root", type=Path)
    parser.add_argument("--budget", type=options.seconds, required=True)
    parser.add_argument("--isolation", type=Isolation)
    args = parser.parse_args()
    # Opened now, since the judge may give up its rights. It holds run_autograder's notice of failure.
    with (
        (args.root / "results" / "results.json").open("r+") as file,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
    ):
        try:
            config = replace(Config.read(os.environ), cache=cache)
            results = autograde(args.root, config, args.isolation, args.budget, terminal.say)
        except JudgeError as error:
            terminal.error(str(error))
            return 3
        file.write(json.dumps(results, indent=1))
        file.truncate()
    return 0


if __name__ == "__main__":
    sys.exit(main())
