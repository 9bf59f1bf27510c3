"""The problem's checker and validators, in the one protocol that packages know."""

import shlex
from dataclasses import replace
from pathlib import Path

from judge.checkers import testlib_protocol
from judge.checkers.protocols import with_python_driver
from judge.fields.standalone import answer_validator_source, has_one_spelling, validator_source
from judge.formats.icpc.export.draft import Draft, ending_in_newline, portable_name
from judge.languages.homes import conventions_of
from judge.languages.language import language_named
from judge.languages.programs import load_program
from judge.model.checker import Comparison, OutsideProgram, Protocol
from judge.model.groups import Aggregation
from judge.model.program import Program, SourceFile

SPEC_VALIDATOR = "from_spec"
# For the comparisons that the format's default validator lacks. One of the functions below comes first.
_CHECK = """

def check(input, output, answer):
    if {compared}(pieces(output)) == {compared}(pieces(answer)):
        return True
    return False, "the output differs from the answer"
"""
_WORDS_OF_LINES = """def pieces(text):
    return [line.split() for line in text.encode(){fold}.split(b"\\n") if line.split()]
"""
_LINES = """def pieces(text):
    return [line.rstrip() for line in text.encode(){fold}.rstrip().split(b"\\n")]
"""
_MATCHES = """import re


def pieces(text):
    found = re.finditer({pattern!a}, text.replace("\\r\\n", "\\n"), {flags})
    texts = [" ".join(filter(None, match.groups() or [match[0]])) for match in found if match[0]]
    return [each.encode(){fold}{split} for each in texts]
"""


def add_input_validators(draft: Draft) -> None:
    problem = draft.problem
    names = [SPEC_VALIDATOR]
    if problem.spec:
        draft.add(f"input_validators/{SPEC_VALIDATOR}.py", validator_source(problem.spec, problem.groups))
    elif not problem.validators:
        draft.notes.append('there is no input validator, which the format requires: describe the "input"')
    for validator in problem.validators:
        names.append(portable_name(validator.program.path.stem, names))
        role = "" if validator.protocol is Protocol.ICPC else "input"
        program = load_program(validator.program, draft.config)
        _add_program(draft, f"input_validators/{names[-1]}", program, validator.program.args, role)


def add_answer_validator(draft: Draft) -> None:
    """BAPCtools wants one beside the default validator, and tests that it refuses "+1" and "01" for "1"."""
    spec, exact = draft.problem.spec, draft.problem.checker.comparison.exact
    if spec and spec.output and not exact and has_one_spelling(spec.output):
        draft.add(f"answer_validators/{SPEC_VALIDATOR}.py", answer_validator_source(spec))


def add_output_validator(draft: Draft) -> bool:
    """False where the format's default validator does the job."""
    checker = draft.problem.checker
    deciders = [*checker.programs, *filter(None, [checker.interactor])]
    folder = "output_validators/validator" if draft.format.legacy else "output_validator"
    if len(deciders) > 1:
        names = " and ".join(decider.program.path.name for decider in deciders)
        raise draft.refusal(
            f"a package has one output validator, but this problem has {names}", "Merge them."
        )
    if checker.passes > 1 and draft.format.value == "icpc-legacy":
        raise draft.refusal("that version has no multi-pass problems", "Use --format icpc or domjudge.")
    if deciders:
        _add_checker(draft, folder, deciders[0])
    elif _needs_a_program(checker.comparison):
        _add_program(draft, folder, with_python_driver(_comparing_program(draft)), (), "output")
    return bool(deciders) or _needs_a_program(checker.comparison)


def comparison_flags(comparison: Comparison) -> list[str]:
    flags = [] if comparison.ignore_case else ["case_sensitive"]
    if comparison.exact:
        flags.append("space_change_sensitive")
    for name, tolerance in (("absolute", comparison.absolute), ("relative", comparison.relative)):
        if tolerance is not None:
            flags += [f"float_{name}_tolerance", repr(tolerance)]
    return flags


def _needs_a_program(comparison: Comparison) -> bool:
    return comparison.unordered_lines or comparison.lines or bool(comparison.extract)


def _comparing_program(draft: Draft) -> Program:
    comparison = draft.problem.checker.comparison
    kind = "extract" if comparison.extract else "lines" if comparison.lines else "unordered lines"
    if comparison.absolute is not None or comparison.relative is not None:
        hint = "Write the comparison as a Python checker."
        raise draft.refusal(f"no validator is made for {kind} with a tolerance", hint)
    template = _MATCHES if comparison.extract else _LINES if comparison.lines else _WORDS_OF_LINES
    source = (template + _CHECK).format(
        fold=".lower()" if comparison.ignore_case else "",
        compared="sorted" if comparison.unordered_lines else "list",
        pattern=comparison.extract,
        flags="re.MULTILINE | re.IGNORECASE" if comparison.ignore_case else "re.MULTILINE",
        split="" if comparison.exact else ".rstrip()" if comparison.lines else ".split()",
    )
    return Program("", "python", (SourceFile("lines.py", source.encode()),), "lines.py")


def _keeps_shares(draft: Draft) -> bool:
    """Only 2025-09 scores a share of a test, and there a share in a pass-fail group is a judge error."""
    aggregations = {group.aggregation for group in draft.problem.groups}
    return not draft.format.legacy and bool(aggregations) and Aggregation.PASS_FAIL not in aggregations


def _add_checker(draft: Draft, folder: str, decider: OutsideProgram) -> None:
    program, args = load_program(decider.program, draft.config), decider.program.args
    if decider.protocol is Protocol.TESTLIB:
        role = "testlib-interactor" if draft.problem.checker.interactor else "testlib-checker"
        _add_program(draft, folder, program, args, role)
    elif decider.protocol is Protocol.PYTHON:
        _add_program(draft, folder, with_python_driver(program), (), "output")
    else:
        _add_program(draft, folder, program, (), "")  # its arguments go with the tests
    if not _keeps_shares(draft) and (decider.protocol is not Protocol.ICPC or draft.problem.groups):
        draft.notes.append(
            f"if {decider.program.path.name} gives a share of a test, the package cannot score it"
        )


def _add_program(draft: Draft, folder: str, program: Program, args: tuple[str, ...], role: str) -> None:
    """`role` is the adapter's; without one, the program already speaks the protocol."""
    has_packages = conventions_of(language_named(program.language, draft.config)).package_main
    if role or args or (has_packages and len(program.files) > 1):  # tools disagree on where one starts
        program = replace(program, files=(*program.files, *_scripts(draft, program, args, role)))
    for file in program.files:
        as_it_is = file.name in program.data_names or b"\0" in file.data
        draft.add(f"{folder}/{file.name}", file.data if as_it_is else ending_in_newline(file.data))


def _scripts(draft: Draft, program: Program, args: tuple[str, ...], role: str) -> list[SourceFile]:
    """The format promises these scripts python3, cc and c++, and nothing else."""
    language = language_named(program.language, draft.config)
    commands = conventions_of(language).portable_commands(program, language)
    if commands is None:
        what = f"{Path(program.path).name} needs a wrapper, which is made for C, C++ and Python only"
        raise draft.refusal(what, "Make it follow the ICPC protocol.")
    build, command = commands
    scripts = {"build": f"#!/bin/sh\nexec {build}\n"} if build else {}
    command += map(shlex.quote, args)
    if role:
        for path in (Path(__file__).with_name("adapter.py"), Path(testlib_protocol.__file__)):
            scripts[path.name] = path.read_text(encoding="utf-8")
        partial = "partial" if _keeps_shares(draft) else "whole"
        command = ["python3", '"$here"/adapter.py', role, partial, str(len(command)), *command]
    scripts["run"] = f'#!/bin/sh\nhere=$(dirname "$0")\nexec {" ".join(command)} "$@"\n'
    return [SourceFile(name, text.encode()) for name, text in scripts.items()]
