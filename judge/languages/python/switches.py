"""A Python program with a switch for each of its mutants."""

from collections.abc import Sequence

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from judge.languages.generic.edits import Edit
from judge.languages.generic.probes import Wrap, around, with_probes
from judge.languages.generic.switches import MARK, WANTED_FILE, edited_node
from judge.languages.generic.syntax import ancestors
from judge.languages.python.probes import changeable_code, is_docstring

MOST_STEPS = 20_000
START_US, FORK_US = 20_000, 3000
FLAGS = ()
# A launcher may have moved the output to another descriptor, so a child catches all that are open.
_PRELUDE = """
import atexit, posix, sys, _signal
def end():
    sys.stdout.flush()
    posix._exit(hasattr(sys, "last_value"))
def reach(mutant):
    if mutant not in reached:
        reached.add(mutant)
        posix.write(reports[1], bytes([mutant]))
def is_open(descriptor):
    try:
        return bool(posix.fstat(descriptor))
    except OSError:
        return False
with open("{wanted_file}", "rb") as file:
    wanted = file.read()
outputs = list(filter(is_open, range(1, 10)))
reached, reports = set(), posix.pipe()
start = posix.lseek(0, 0, 1)
sys.stdout.flush()
for mutant in range(-1, len(wanted)):
    if mutant >= 0 and not (wanted[mutant] and mutant in reached):
        continue
    reader, writer = posix.pipe()
    if not posix.fork():
        for descriptor in outputs:
            posix.dup2(writer, descriptor)
        _signal.setitimer(_signal.ITIMER_PROF, 2)
        atexit.register(end)
        program["_judge_is"] = reach if mutant < 0 else mutant.__eq__
        break
    posix.close(writer)
    with open(reader, "rb") as file:
        result = file.read(), posix.wait()[1]
    posix.lseek(0, start, 0)
    if mutant < 0:
        posix.close(reports[1])
        original, reached = result, b"" if result[1] else posix.read(reports[0], len(wanted))
    else:
        posix.write(2, b"{mark} %d %d\\n" % (mutant, result != original))
else:
    posix._exit(0)
"""
_BEFORE_CODE = ("comment", "future_import_statement", "import_statement", "import_from_statement")
_STATEMENTS = ("expression_statement", "break_statement", "continue_statement")
_NOT_VALUES = ("while_statement", "decorator", "assignment")
_NO_VALUES_WITHIN = ("case_pattern", "delete_statement", "type")


def with_switches(source: bytes, edits: Sequence[Edit], only_safe: bool) -> tuple[bytes, list[int]]:
    """Returns the source, and the numbers of the edits in it. With `only_safe`, all are statements."""
    root = Parser(Language(tree_sitter_python.language())).parse(source).root_node
    code, numbers, wraps = set(changeable_code(root)), [], []
    branches: dict[Node, list[str]] = {}  # for each statement: those of an `if` whose `else` it becomes
    for number, edit in enumerate(edits):
        node, text = edited_node(root, edit, "call")
        statement = node.parent if node.parent and node.parent.type == "expression_statement" else node
        if node not in code:
            continue
        if statement.type in _STATEMENTS and _has_its_own_line(statement, source):
            branches.setdefault(statement, []).append(f"if _judge_is({number}): {text}")
            numbers.append(number)
        elif not only_safe and statement.type not in _STATEMENTS and _is_value(node):
            wraps.append(around(node, f" (({text}) if _judge_is({number}) else (", "))"))
            numbers.append(number)
    for statement, lines in branches.items():
        indent = source[statement.start_byte - statement.start_point.column : statement.start_byte].decode()
        wraps.insert(0, around(statement, "".join(f"{line}\n{indent}el" for line in lines) + "se: ", ""))
    # After the imports, which every child would otherwise repeat.
    first = (node for node in root.named_children if node.type not in _BEFORE_CODE and not is_docstring(node))
    start = next((node.start_byte for node in first), 0)
    line = f"exec({_PRELUDE.format(wanted_file=WANTED_FILE, mark=MARK)!r}, dict(program=globals()))\n"
    return with_probes(source, [[wrap] for wrap in wraps], Wrap(start, start, line, "")), numbers


def _has_its_own_line(statement: Node, source: bytes) -> bool:
    before = source[statement.start_byte - statement.start_point.column : statement.start_byte]
    return not before.strip() and not source[statement.end_byte :].lstrip(b" \t").startswith(b";")


def _is_value(node: Node) -> bool:
    """Says no for the target of an assignment, and for whatever else is no expression."""
    if node.type in _NOT_VALUES or any(outer.type in _NO_VALUES_WITHIN for outer in ancestors(node)):
        return False
    while node.parent and node.parent.type in ("pattern_list", "tuple_pattern", "list_pattern"):
        node = node.parent
    parent = node.parent
    is_assignment = parent is not None and (
        parent.type.endswith("assignment") or parent.type.startswith("for_")
    )
    return not (parent and is_assignment and parent.child_by_field_name("left") == node)
