"""An ICPC input validator in one file, for judges that do not have this package.

It is this package's own reader, bundled: there is no second implementation to keep in step. So the
modules below use only the standard library, share one namespace, and keep to Python 3.9.
"""

import ast
import re
from collections.abc import Iterable
from importlib import resources

from judge.fields.block import Block, Field, Float, Grid, List, Repeat, Spec, String
from judge.model.groups import Group

MODULES = (
    "model/errors",
    "expressions/terms",
    "expressions/functions",
    "expressions/evaluate",
    "fields/block",
    "fields/cursor",
    "fields/text",
)

_HEAD = '''#!/usr/bin/env python3
"""Input validator, written by gridjudge from problem.yaml. It needs Python 3.9 or later, and nothing else.

Usage: validator.py [--group NAME] < INPUT. The exit status is 42 for a valid input, and 43 for any other.
"""

from __future__ import annotations

import argparse
import sys
from math import inf
'''

_MAIN = """
def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--group", action="append", default=[], choices=list(GROUPS))
    groups = parser.parse_known_args()[0].group
    data = sys.stdin.buffer.read()
    try:
        for spec in [GROUPS[name] for name in groups] or [SPEC]:
            parse_input(spec, data, strict=True)
    except InvalidInputError as error:
        print(error, file=sys.stderr)
        return 43
    return 42


if __name__ == "__main__":
    sys.exit(main())
"""

_ANSWER_HEAD = '''#!/usr/bin/env python3
"""Answer validator for BAPCtools, written by gridjudge from problem.yaml. It needs Python 3.9 or later.

Usage: validator.py INPUT < ANSWER. The exit status is 42 for a valid answer, and 43 for any other.
"""

from __future__ import annotations

import sys
from math import inf
'''

_ANSWER_MAIN = """
if __name__ == "__main__":
    answer = sys.stdin.buffer.read()
    try:
        with open(sys.argv[1], "rb") as file:
            parse_output(SPEC, parse_input(SPEC, file.read()), answer)
        Cursor(answer, "answer", wraps=True).check_spacing(len(answer.rstrip().splitlines()), answer)
        if odd := re.search(rb"(?<![^ \\n])(?:[+]|-?0)[0-9]+", answer):
            raise UsageError(f"{odd[0].decode()} has a plus sign or a leading zero")
    except UsageError as error:
        print(error, file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
"""


def answer_validator_source(spec: Spec) -> str:
    """Checks an answer file against an `output` of integers and words, and is strict about their spelling."""
    return "\n\n".join([_ANSWER_HEAD, *map(_portable, MODULES), f"SPEC = {spec!a}\n", _ANSWER_MAIN])


def validator_source(spec: Spec, groups: Iterable[Group] = ()) -> str:
    """Strict about whitespace: `reading.tidy` makes a valid input pass."""
    specs = "".join(f"    {group.name!a}: {Spec((group.spec or spec).input)!a},\n" for group in groups)
    data = f"SPEC = {Spec(spec.input)!a}\nGROUPS = {{\n{specs}}}\n"
    return "\n\n".join([_HEAD, *map(_portable, MODULES), data, _MAIN])


def _portable(module: str) -> str:
    source = resources.files("judge").joinpath(f"{module}.py").read_text(encoding="utf-8")
    lines = source.split("\n")
    for statement in reversed(ast.parse(source).body):
        if _is_dropped(statement):
            del lines[statement.lineno - 1 : statement.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines).replace(", slots=True", "")).strip() + "\n"


def _is_dropped(statement: ast.stmt) -> bool:
    """Imports of the other bundled modules, and aliases such as `Term = Number | Text`."""
    match statement:
        case ast.ImportFrom(module=str(module)):
            return module.partition(".")[0] in ("judge", "__future__")
        case ast.Assign(value=ast.BinOp(op=ast.BitOr())):
            return True
    return False


def _has_one_spelling(field: Field) -> bool:
    if isinstance(field, Repeat):
        return all(map(_has_one_spelling, field.block.fields))
    if isinstance(field, Grid):
        return not field.chars
    return not isinstance(field.element if isinstance(field, List) else field, (Float, String))


def has_one_spelling(block: Block) -> bool:
    """Whether the block holds only integers and fixed words, whose spelling a validator can demand."""
    return all(map(_has_one_spelling, block.fields))
