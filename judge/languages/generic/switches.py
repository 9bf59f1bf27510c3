"""What all languages share of a program that holds many mutants, and tries each on its own input.

It starts by forking: once unchanged, to learn which mutants the input reaches, and then once for each of
those. A mutant is killed if it prints something else, or ends in another way.
"""

import re

from tree_sitter import Node

from judge.languages.generic.edits import Edit, splice

WANTED_FILE = (
    "judge-mutants"  # in the working folder: a byte for each mutant, which is 1 if it is to be tried
)
MARK = "judge-mutant"  # starts a line of standard error: a mutant's number, and 1 if it is killed, else 0


def read_fates(stderr: bytes) -> dict[int, bool]:
    """Says of each mutant that was tried whether it is killed."""
    lines = re.findall(rb"(?m)^%s ([0-9]+) ([01])$" % MARK.encode(), stderr)
    return {int(number): fate == b"1" for number, fate in lines}


def edited_node(root: Node, edit: Edit, calls: str) -> tuple[Node, str]:
    """Returns the node that an edit replaces, and its new text. A function's name stands for its call.

    `calls` is the type of a call's node.
    """
    node = root.named_descendant_for_byte_range(edit.start, edit.end) or root
    outer = node
    while outer.parent and outer.parent.end_byte == node.end_byte and outer.parent.type != calls:
        outer = outer.parent
    call = outer.parent
    if node.type.endswith("identifier") and call and call.type == calls and call.children[0] == outer:
        return call, splice(call, node, edit.text)
    return node, edit.text
