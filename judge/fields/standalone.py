"""ICPC validators in one file each, for judges that do not have this package.

They carry this package's own reader, so there is no second implementation to keep in step. Every module that
the reader imports at its top must therefore use only the standard library, and keep to Python 3.9.
"""

import re
from collections.abc import Iterable
from importlib import resources

from judge.fields.block import Block, Spec
from judge.model.groups import Group

_READER = ("judge.fields.kinds", "judge.fields.text")
_OWN_IMPORT = re.compile(r"^from (judge\.[\w.]+) import", re.MULTILINE)

_INPUT_USAGE = """Input validator, written by gridjudge from problem.yaml.

It needs Python 3.9 or later, and nothing else.
Usage: validator.py [--group NAME] < INPUT. The exit status is 42 for a valid input, and 43 for any other.
"""
_INPUT_CHECK = """
def check():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--group", action="append", default=[], choices=list(GROUPS))
    groups = parser.parse_known_args()[0].group
    data = sys.stdin.buffer.read()
    for spec in [GROUPS[name] for name in groups] or [SPEC]:
        parse_input(spec, data, strict=True)
"""

_ANSWER_USAGE = """Answer validator for BAPCtools, written by gridjudge from problem.yaml.

It needs Python 3.9 or later, and nothing else.
Usage: validator.py INPUT < ANSWER. The exit status is 42 for a valid answer, and 43 for any other.
"""
_ANSWER_CHECK = """
def check():
    answer = sys.stdin.buffer.read()
    with open(sys.argv[1], "rb") as file:
        parse_output(SPEC, parse_input(SPEC, file.read()), answer)
    Cursor(answer, "answer", is_answer=True).check_spacing(len(answer.rstrip().splitlines()), answer)
    if odd := re.search(rb"(?<![^ \\n])(?:[+]|-?0)[0-9]+", answer):
        raise UsageError(f"{odd[0].decode()} has a plus sign or a leading zero")
"""

_VALIDATOR = '''#!/usr/bin/env python3
"""{usage}"""

import argparse
import re
import sys
import types
from math import inf

MODULES = {{
{modules}}}

for name, source in MODULES.items():
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name, "exec"), vars(module))
    for key, value in vars(module).items():
        if getattr(value, "__module__", "") == name:
            globals().setdefault(key, value)

{specs}
{check}

try:
    check()
except UsageError as error:
    print(error, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
'''


def validator_source(spec: Spec, groups: Iterable[Group] = ()) -> str:
    """Strict about whitespace: `text.tidy` makes a valid input pass."""
    by_group = "".join(f"    {group.name!a}: {Spec((group.spec or spec).input)!a},\n" for group in groups)
    return _source(_INPUT_USAGE, f"SPEC = {Spec(spec.input)!a}\nGROUPS = {{\n{by_group}}}\n", _INPUT_CHECK)


def answer_validator_source(spec: Spec) -> str:
    """Checks an answer file against an `output` that `has_one_spelling`, and demands that spelling."""
    return _source(_ANSWER_USAGE, f"SPEC = {spec!a}\n", _ANSWER_CHECK)


def has_one_spelling(block: Block) -> bool:
    """Whether the block holds only integers and fixed words."""
    domains = filter(None, (member.domain() for member in block.all_fields()))
    return all(one.decimals is None if one.range else isinstance(one.symbols, tuple) for one in domains)


def bundled_modules() -> dict[str, str]:
    """The reader's sources by module name, each after those that it imports."""
    found: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in found:
            path = name.removeprefix("judge.").replace(".", "/")
            source = resources.files("judge").joinpath(f"{path}.py").read_text(encoding="utf-8")
            for imported in _OWN_IMPORT.findall(source):
                add(imported)
            found[name] = source

    for name in _READER:
        add(name)
    return found


def _source(usage: str, specs: str, check: str) -> str:
    modules = "".join(f"{name!r}: r'''\n{source}''',\n" for name, source in bundled_modules().items())
    return _VALIDATOR.format(usage=usage, modules=modules, specs=specs, check=check)
