"""Prints the manual's page of commands, from their argument parsers."""

import argparse
from collections import defaultdict
from importlib import import_module

from judge.cli.main import COMMANDS

_MIN_SHARING = 3  # a flag of so many commands is listed once
_START = """# Commands

<!-- ./scripts/write-reference writes this page. -->

PROBLEM is a folder, a name under `problems/`, a bundled name, or a [package](packages.md).
`run`, `grade` and `export` also take an [assignment](grading.md#assignments).

| Exit status | Meaning |
|---|---|
| 0 | Everything was accepted, valid or as expected |
| 1 | Something was not |
| 2 | Wrong usage, or a broken problem |
| 3 | The judge itself failed, or a submission got JE |
| 130 | Interrupted; the same command continues from the finished work |"""


def _actions(command: str) -> list[argparse.Action]:
    parser = argparse.ArgumentParser(add_help=False)
    import_module(f"judge.cli.commands.{command}").configure(parser)
    return [action for action in parser._actions if action.help != argparse.SUPPRESS]


def _value(action: argparse.Action) -> str:
    name = "/".join(action.choices) if action.choices else str(action.metavar or action.dest.upper())
    forms: dict[object, str] = {0: "", "?": f"[{name}]", "*": f"[{name}...]", "+": f"{name}..."}
    return forms.get(action.nargs, name)


def _row(action: argparse.Action) -> str:
    flag = f"{action.option_strings[-1]} {_value(action)}".strip()
    return f"| `{flag}` | {(action.help or '') % vars(action)} |"


def main() -> None:
    actions = {command: _actions(command) for command in COMMANDS}
    rows = {command: [_row(each) for each in own if each.option_strings] for command, own in actions.items()}
    users = defaultdict(list)
    for command in COMMANDS:
        for row in rows[command]:
            users[row].append(command)
    print(_START)
    for command, purpose in COMMANDS.items():
        words = [command, *(_value(each) for each in actions[command] if not each.option_strings)]
        print(f"\n## `judge {' '.join(words)}`\n\n{purpose}")
        if own := [row for row in rows[command] if len(users[row]) < _MIN_SHARING]:
            print("\n| Flag | Effect |", "|---|---|", *own, sep="\n")
    print("\n## Shared flags\n\n| Flag | Effect | Commands |\n|---|---|---|")
    for row, commands in users.items():
        if len(commands) >= _MIN_SHARING:
            print(row, ", ".join(commands), "|")


if __name__ == "__main__":
    main()
