"""Values as the text that a program reads: single spaces, and a line feed after every line."""

from typing import Any

from judge.model.fields import Block, Field, Float, Graph, Grid, List, Repeat, Values


def render(block: Block, values: Values) -> bytes:
    lines: list[str] = []
    _add_lines(block, values, lines)
    return "\n".join([*lines, ""]).encode()


def _add_lines(block: Block, values: Values, lines: list[str]) -> None:
    for item in block.items:
        first = item[0]
        if isinstance(first, Repeat):
            for one in values[first.name]:
                _add_lines(first.block, one, lines)
        elif isinstance(first, Grid) and not first.range:
            lines += map("".join, values[first.name])
        elif isinstance(first, Grid | Graph):
            lines += (" ".join(map(str, row)) for row in values[first.name])
        else:
            lines.append(" ".join(filter(None, [_text(member, values[member.name]) for member in item])))


def _text(member: Field, value: Any) -> str:
    if isinstance(member, Float):
        return f"{value:z.{member.decimals}f}"
    if not isinstance(member, List):
        return str(value)
    if isinstance(member.element, Float):
        return " ".join(_text(member.element, one) for one in value)
    return " ".join(map(str, value))
