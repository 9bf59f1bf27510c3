"""The `judge` command. It imports only the command that is asked for, since start-up counts."""

import os
import sys

COMMANDS = {
    "run": "Judge files, folders or zips on every test.",
    "check": "Check that problems are sound and that each variant gets its folder's verdict.",
    "gen": "Write a problem's tests as NAME.in and NAME.ans.",
    "validate": "Say whether inputs are valid; if not, the line and the rule.",
    "stress": "Search for an input on which a submission fails, and shrink it.",
    "audit": "Measure how strong a problem's tests are, and close the holes.",
    "grade": "Grade a class, from the LMS download to the gradebook.",
    "serve": "Put problems online: students submit, and you watch the class and take the grades.",
    "token": "Print a new API token for someone on the site.",
    "backup": "Copy a site's database to one file, while the site runs.",
    "login": "Save a site's address and your token, for `judge submit`.",
    "submit": "Send a program to a site, and wait for its verdict.",
    "new": "Start a new problem.",
    "report": "Render saved results again.",
    "export": "Write a problem in another tool's format.",
    "doctor": "Show the toolchains, the isolation and the cache.",
    "cache": "Show or clear the cache.",
    "schema": "Print the JSON Schema of problem.yaml or of the results.",
}

_HELP = """usage: judge COMMAND [ARGUMENTS]

Judges programs on tests that it derives from a short description of the input.

commands:
{commands}

Try it:
  judge run laboratory my_solution.cpp --html report

PROBLEM is a folder, a name under problems/, an ICPC or Polygon package, or a bundled
problem: laboratory, nearest-number or population-movement.

Exit status: 0 all accepted, valid or as expected; 1 something was not;
2 wrong usage or a broken problem; 3 the judge itself failed.

`judge COMMAND --help` describes a command. `judge --version` prints the version."""


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0] in ("-h", "--help"):
        commands = "\n".join(f"  {name:<9} {job}" for name, job in COMMANDS.items())
        print(_HELP.format(commands=commands), file=sys.stdout if words else sys.stderr)
        return 0 if words else 2
    if words[0] == "--version":
        from judge.model.version import VERSION

        print(f"gridjudge {VERSION}")
        return 0
    from judge.cli.dispatch import dispatch

    try:
        status = dispatch(words[0], words[1:], COMMANDS)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `judge run ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
