"""A problem folder as a Problem. Nothing is built or run here."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, Node
from judge.model.checker import Checker
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Errors, Location, ProblemError
from judge.model.exercise import NO_EXERCISE, ScoreRule, UnitTests
from judge.model.groups import Group
from judge.model.limits import MIB
from judge.model.problem import Problem, StoredTest
from judge.model.program import ProgramRef
from judge.problem.checker_tests import find_checker_tests
from judge.problem.document import parse_document
from judge.problem.exercise import read_exercise
from judge.problem.folder import ProgramKind, find_references, find_statements, misplaced, read_starter
from judge.problem.keys import FORMAT, LANGUAGE_RULE_KEYS, LANGUAGE_RULES_HINT, PROBLEM_KEYS
from judge.problem.options import (
    read_checker,
    read_generators,
    read_limits,
    read_max_timeouts,
    read_stream_files,
    read_validators,
)
from judge.problem.stored_tests import find_invalid_inputs, find_tests, folders_of_tests
from judge.problem.variants import find_variants

if TYPE_CHECKING:  # what reads a spec takes long to import, and a problem of stored tests has none
    from judge.fields.block import Spec


_PROGRAM_KINDS = {
    "unit_tests": ProgramKind.UNDER_UNIT_TESTS,
    "class": ProgramKind.CLASS,
    "function": ProgramKind.FUNCTION,
}


def load_problem(
    folder: Path, solutions: Path | None = None, encodings: Encodings = DEFAULT_ENCODINGS
) -> Problem:
    """`solutions` defaults to FOLDER/../../solutions/NAME, else to FOLDER/solutions."""
    path = folder / "problem.yaml"
    if not path.exists() and folder.is_dir():
        twins = [one.name for one in folder.glob("[Pp]roblem.y*ml*")]
        hint = f'Rename "{twins[0]}".' if twins else "Start a problem with `judge new NAME`."
        raise ProblemError("this folder has no problem.yaml", Location(str(folder)), hint)
    document = parse_document(decode(read_limited(path, MAX_BYTES, ProblemError), encodings)[0], str(path))
    _check_format(document)
    keys = {key: node for key, node in document.mapping().items() if node.value is not None}
    absolute = Path(os.path.normpath(folder.absolute()))
    solutions = solutions or _solutions_folder(folder, absolute)
    kind = next((kind for key, kind in _PROGRAM_KINDS.items() if key in keys), ProgramKind.WHOLE)
    with Errors() as errors:
        attempt = errors.attempt
        attempt(lambda: _check_keys(document), None)
        limits, allowances = attempt(lambda: read_limits(keys.get("limits")), read_limits(None))
        checker = attempt(lambda: read_checker(keys, folder), Checker())
        references = attempt(lambda: find_references(folder, kind), ())
        spec = attempt(lambda: _spec(keys, folder, encodings), None)
        is_spec_read = bool(spec) or not keys.keys() & {"input", "methods"}
        groups = attempt(lambda: _groups(keys, spec, folder, encodings), ()) if is_spec_read else ()
        names = [group.name for group in groups]
        known_names = names if groups or "groups" not in keys else None
        unit_tests = attempt(lambda: _unit_tests(keys, folder, references, encodings), None)
        unit_test_paths = (*unit_tests.public_paths, *unit_tests.hidden_paths) if unit_tests else ()
        needs_answers = not (references or checker.interactor or errors.found)
        tests: tuple[StoredTest, ...] = ()
        if unit_tests or "unit_tests" not in keys:
            skipped = {folder / name for name in unit_test_paths}
            tests = attempt(lambda: find_tests(folder, names, needs_answers, skipped, encodings), ())
        exercise = NO_EXERCISE
        if is_spec_read:
            exercise = attempt(
                lambda: read_exercise(keys, folder, spec, checker, tests, unit_tests, encodings), NO_EXERCISE
            )
        strays, odd_rules = _strays(folder, (*exercise.paths, *unit_test_paths)), _odd_rules(spec, groups)
        problem = Problem(
            name=absolute.name,
            title=attempt(keys["name"].text, "") if "name" in keys else absolute.name,
            root=folder,
            limits=limits,
            source=attempt(keys["source"].text, "") if "source" in keys else "",
            allowances=allowances,
            statements=attempt(lambda: find_statements(folder), {}),
            spec=spec,
            references=references,
            tests=tests,
            checker=checker,
            groups=groups,
            generators=attempt(lambda: read_generators(keys.get("generators"), folder), ()),
            generators_py=attempt(lambda: _generators_py(folder), None),
            validators=attempt(lambda: read_validators(keys.get("validators"), folder), ()),
            variants=attempt(
                lambda: find_variants(solutions, known_names, encodings, kind is not ProgramKind.WHOLE), ()
            ),
            invalid_inputs=attempt(lambda: find_invalid_inputs(folder), ()),
            checker_tests=attempt(lambda: find_checker_tests(folder, encodings), ()),
            stream_files=attempt(lambda: read_stream_files(keys.get("stream_files")), ()),
            notes=(*strays, *odd_rules),
            doubts=(*_lost_tests(folder, strays), *odd_rules),
            encodings=encodings,
            exercise=exercise,
            scoring=attempt(lambda: _score_rule(keys), ScoreRule.SHARE),
            max_timeouts=attempt(lambda: read_max_timeouts(keys.get("limits")), 0),
            starter=attempt(lambda: read_starter(folder, encodings), ()),
        )
    if problem.generators and needs_answers:
        raise keys["generators"].error("generated tests need a reference", "Add reference/main.py.")
    if problem.checker_tests and not problem.checker.judges_outputs:
        message = "an interactive or multi-pass problem has no one output to test its checker with"
        raise ProblemError(message, Location(str(problem.checker_tests[0].output)), "Remove this folder.")
    _check_has_tests(problem, needs_answers)
    return problem if kind is ProgramKind.WHOLE else _with_programs_called(problem)


def _check_has_tests(problem: Problem, needs_answers: bool) -> None:
    can_generate = (problem.generates or problem.generators) and not needs_answers
    has_only_unit_tests = (
        problem.exercise.unit_tests and not problem.has_inputs and not problem.exercise.function
    )
    if not (problem.tests or can_generate or has_only_unit_tests):
        hint = 'A problem needs "input" in problem.yaml with a solution in reference/, or tests with answers.'
        if problem.exercise.function and problem.exercise.function.class_name:
            hint = 'A class needs "methods" in problem.yaml with a solution in reference/, or stored tests.'
        lack = "reference solution" if problem.spec else "tests"
        raise ProblemError(
            f"the problem has no {lack}", Location(str(problem.root)), "\n".join([hint, *problem.notes])
        )


def _with_programs_called(problem: Problem) -> Problem:
    """A solution has no main program, so what the tests call tells which of its files count."""
    return replace(
        problem,
        references=tuple(replace(ref, exercise=problem.exercise) for ref in problem.references),
        variants=tuple(
            replace(each, program=replace(each.program, exercise=problem.exercise))
            for each in problem.variants
        ),
    )


def _check_format(document: Node) -> None:
    """Before any other key: a newer format may have keys that this one does not know."""
    node = document.mapping().get("format")
    if node and node.integer() > FORMAT:
        hint = f"This version reads format {FORMAT}. Upgrade gridjudge."
        raise node.error(f"format {node.integer()} needs a newer judge", hint)
    if node and node.integer() < 1:
        raise node.error(f"there is no format {node.integer()}", f"Write `format: {FORMAT}`.")


def _check_keys(document: Node) -> None:
    for key, node in document.mapping().items():
        if key in LANGUAGE_RULE_KEYS:
            raise ProblemError(f'"{key}" belongs to a language', node.key_location, LANGUAGE_RULES_HINT)
    document.mapping(PROBLEM_KEYS)


def _generators_py(folder: Path) -> bytes | None:
    path = folder / "generators.py"
    return read_limited(path, 4 * MIB, ProblemError) if path.is_file() else None


def _score_rule(keys: dict[str, Node]) -> ScoreRule:
    if "scoring" in keys:
        return ScoreRule(keys["scoring"].choice([rule.value for rule in ScoreRule], "scoring"))
    return ScoreRule.SHARE if "groups" in keys else ScoreRule.EARNED


def _strays(folder: Path, named_paths: Sequence[str]) -> dict[str, Path]:
    used = {PurePosixPath(name).parts[0] for name in named_paths}
    return {note: path for note, path in misplaced(folder).items() if path.name not in used}


def _lost_tests(folder: Path, strays: dict[str, Path]) -> list[str]:
    """Returns the notes on hidden tests that would not count. A lone `x.in` beside tests/ is only scrap."""
    return [
        note
        for note, path in strays.items()
        if note.endswith("tests/") and (path.is_dir() or not (folder / "tests").is_dir())
    ]


def _unit_tests(
    keys: dict[str, Node], folder: Path, references: Sequence[ProgramRef], encodings: Encodings
) -> UnitTests | None:
    if "unit_tests" not in keys:
        return None
    from judge.problem.unit_tests import read_unit_tests

    return read_unit_tests(keys["unit_tests"], folder, references, encodings)


def _spec(keys: dict[str, Node], folder: Path, encodings: Encodings) -> "Spec | None":
    for key, needed in (("methods", "class"), ("calls", "methods")):
        if key in keys and needed not in keys:
            raise ProblemError(
                f'"{key}" needs "{needed}"', keys[key].key_location, f'Add "{needed}", or remove this key.'
            )
    if "class" in keys and "input" in keys and "methods" not in keys:
        hint = "List the calls that generated tests make, as in `methods: {push(x): {x: 1..9}, pop(): {}}`."
        raise ProblemError('a class with "input" needs "methods"', keys["class"].key_location, hint)
    if "input" in keys or "methods" in keys:
        from judge.problem.blocks import read_spec, script_reader
        from judge.problem.class_input import read_class_spec
        from judge.problem.feasibility import check_spec

        read = partial(read_spec, read_script=script_reader(folder, encodings))
        spec = read_class_spec(keys, read) if "methods" in keys else read(keys)
        check_spec(spec)
        return spec
    for key in ("constants", "require", "output"):
        if key in keys:
            hint = 'Describe the input under "input", or remove this key.'
            raise ProblemError(f'"{key}" needs "input"', keys[key].key_location, hint)
    return None


def _groups(
    keys: dict[str, Node], spec: "Spec | None", folder: Path, encodings: Encodings
) -> tuple[Group, ...]:
    if "groups" not in keys:
        return ()
    from judge.problem.blocks import script_reader
    from judge.problem.subtasks import read_groups

    return read_groups(keys["groups"], spec, folders_of_tests(folder), script_reader(folder, encodings))


def _odd_rules(spec: "Spec | None", groups: tuple[Group, ...]) -> tuple[str, ...]:
    if spec is None:
        return ()
    from judge.problem.odd_rules import odd_rules

    specs = [spec, *(group.spec for group in groups if group.spec)]
    return tuple(dict.fromkeys(warning for each in specs for warning in odd_rules(each.input)))


def _solutions_folder(folder: Path, absolute: Path) -> Path:
    base = folder if len(folder.parts) > 1 and ".." not in folder.parts[-2:] else absolute
    beside = base.parent.parent / "solutions" / absolute.name
    return beside if beside.is_dir() and not beside.samefile(folder) else folder / "solutions"
