"""Undoes what YAML does to a comma inside braces: it cuts `{k: 1..min(n, 5)}` into two keys."""

from dataclasses import replace

from judge.files.yaml import Node


def _is_open(node: Node) -> bool:
    if not isinstance(node.value, str):
        return False
    parts = node.value.replace("'", '"').split('"')
    code = "".join(parts[::2])
    return code.count("(") > code.count(")")


def mended(node: Node) -> Node:
    """The same node, with expressions that were cut at a comma joined again."""
    if isinstance(node.value, list):
        items: list[Node] = []
        for item in map(mended, node.value):
            same_line = items and items[-1].location.line == item.location.line
            if same_line and _is_open(items[-1]) and isinstance(item.value, str):
                items[-1] = replace(items[-1], value=f"{items[-1].value}, {item.value}")
            else:
                items.append(item)
        return replace(node, value=items)
    if isinstance(node.value, dict):
        members: dict[str, Node] = {}
        last = ""
        for key, member in node.value.items():
            if members and member.value is None and _is_open(members[last]):
                members[last] = replace(members[last], value=f"{members[last].value}, {key}")
            else:
                members[key], last = mended(member), key
        return replace(node, value=members)
    return node
