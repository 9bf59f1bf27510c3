"""An ICPC input validator in one file, for judges that do not have this package.

It is this package's own reader, bundled: there is no second implementation to keep in step. So the
modules below use only the standard library, share one namespace, and keep to Python 3.9.
"""

import ast
import re
from collections.abc import Iterable
from importlib import resources

from judge.model.fields import Spec
from judge.model.groups import Group

MODULES = (
    "model/errors",
    "model/fields",
    "spec/functions",
    "spec/expression",
    "spec/rules",
    "spec/cursor",
    "spec/reading",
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
