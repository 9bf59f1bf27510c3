"""The `arguments`, `reads`, `writes` and `exit` of problem.yaml."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from judge.files.yaml import Node
from judge.model.errors import ProblemError, suggestion
from judge.model.exercise import CommandLine
from judge.problem.keys import COMMAND_LINE_KEYS, EXITS
from judge.problem.options import is_set_to, refuse_beside

if TYPE_CHECKING:
    from judge.fields.block import Spec


def read_command_line(keys: dict[str, Node], spec: "Spec | None") -> CommandLine | None:
    for other in ("interactor", "passes"):
        refuse_beside(
            keys, other, dict.fromkeys(COMMAND_LINE_KEYS, "There, a program has only its standard streams.")
        )
    for key in ("arguments", "reads"):
        if key in keys and spec is None:
            hint = (
                "Or remove this key: a stored test has its `args` in NAME.yaml, and its files in NAME.files/."
            )
            raise ProblemError(f'"{key}" names fields, so it needs "input"', keys[key].key_location, hint)
    fields = [member.name for member in spec.input.written] if spec else []
    placed: list[str] = []

    def fields_in(node: Node) -> tuple[str, ...]:
        for item in node.items():
            if item.text() in placed:
                raise item.error(f'the field "{item.text()}" already has a place', "List each field once.")
            if item.text() not in fields:
                raise item.error(f'unknown field "{item.text()}"', suggestion(item.text(), fields))
            placed.append(item.text())
        return node.texts()

    reads = keys.get("reads")
    if reads and not isinstance(reads.value, dict):
        raise reads.error("expected each file's name, and its fields", "Write `reads: {data.txt: [n, a]}`.")
    command_line = CommandLine(
        arguments=fields_in(keys["arguments"]) if "arguments" in keys else (),
        reads=tuple(
            (_file_name(Node(name, node.key_location or node.location)), fields_in(node))
            for name, node in (reads.mapping() if reads else {}).items()
        ),
        writes=tuple(map(_file_name, keys["writes"].items())) if "writes" in keys else (),
        compare_exit=is_set_to(keys, "exit", EXITS),
    )
    return command_line if command_line != CommandLine() else None


def _file_name(node: Node) -> str:
    path = PurePosixPath(node.text())
    if path.is_absolute() or ".." in path.parts or not path.parts:
        hint = "Name it as the program does, such as report.txt or out/report.txt."
        raise node.error(f'"{node.text()}" is not in the program\'s working folder', hint)
    return str(path)
