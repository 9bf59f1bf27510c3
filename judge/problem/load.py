"""A problem folder as a Problem. Nothing is built or run here, and no test is read."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, Node
from judge.model.checker import Checker
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Errors, Location, ProblemError
from judge.model.exercise import NO_EXERCISE, Exercise, ScoreRule
from judge.model.groups import Group
from judge.model.limits import MIB
from judge.model.problem import Problem
from judge.problem.document import parse_document
from judge.problem.exercise import read_exercise
from judge.problem.folder import (
    find_invalid_inputs,
    find_references,
    find_statements,
    find_tests,
    folders_of_tests,
    misplaced,
    read_starter,
)
from judge.problem.keys import FORMAT, LANGUAGE_RULE_KEYS, LANGUAGE_RULES_HINT, PROBLEM_KEYS
from judge.problem.options import (
    read_checker,
    read_generators,
    read_limits,
    read_max_timeouts,
    read_validators,
)
from judge.problem.variants import find_variants

if TYPE_CHECKING:  # what reads a spec takes long to import, and a problem of stored tests has none
    from judge.fields.block import Spec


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
    with Errors() as errors:
        attempt = errors.attempt
        attempt(lambda: _check_keys(document), None)
        limits, allowances = attempt(lambda: read_limits(keys.get("limits")), read_limits(None))
        checker = attempt(lambda: read_checker(keys, folder), Checker())
        references = attempt(lambda: find_references(folder), ())
        spec = attempt(lambda: _spec(keys, folder, encodings), None)
        groups: tuple[Group, ...] = ()
        exercise = NO_EXERCISE
        if spec or "input" not in keys:
            groups = attempt(lambda: _groups(keys, spec, folder, encodings), ())
            exercise = attempt(lambda: read_exercise(keys, folder, spec, checker, encodings), NO_EXERCISE)
        names = [group.name for group in groups]
        known_names = names if groups or "groups" not in keys else None
        needs_answers = not (references or checker.interactor or errors.found)
        strays, odd_rules = misplaced(folder), _odd_rules(spec, groups)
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
            tests=attempt(lambda: find_tests(folder, names, needs_answers), ()),
            checker=checker,
            groups=groups,
            generators=attempt(lambda: read_generators(keys.get("generators"), folder), ()),
            generators_py=attempt(lambda: _generators_py(folder), None),
            validators=attempt(lambda: read_validators(keys.get("validators"), folder), ()),
            variants=attempt(lambda: find_variants(solutions, known_names, encodings), ()),
            invalid_inputs=attempt(lambda: find_invalid_inputs(folder), ()),
            notes=(*strays, *odd_rules),
            doubts=(*_lost_tests(folder, strays, exercise), *odd_rules),
            encodings=encodings,
            exercise=exercise,
            scoring=attempt(lambda: _score_rule(keys), ScoreRule.SHARE),
            max_timeouts=attempt(lambda: read_max_timeouts(keys.get("limits")), 0),
            starter=attempt(lambda: read_starter(folder, encodings), ()),
        )
    if problem.generators and needs_answers:
        raise keys["generators"].error("generated tests need a reference", "Add reference/main.py.")
    if not problem.tests and (needs_answers or not (problem.generates or problem.generators)):
        hint = 'A problem needs "input" in problem.yaml with a solution in reference/, or tests with answers.'
        lack = "reference solution" if spec else "tests"
        raise ProblemError(
            f"the problem has no {lack}", Location(str(folder)), "\n".join([hint, *problem.notes])
        )
    return problem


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


def _lost_tests(folder: Path, strays: dict[str, Path], exercise: Exercise) -> list[str]:
    """Returns the notes on hidden tests that would not count. A lone `x.in` beside tests/ is only scrap."""
    return [
        note
        for note, path in strays.items()
        if note.endswith("tests/")
        and path.name not in exercise.paths
        and (path.is_dir() or not (folder / "tests").is_dir())
    ]


def _spec(keys: dict[str, Node], folder: Path, encodings: Encodings) -> "Spec | None":
    if "input" in keys:
        from judge.problem.blocks import read_spec, script_reader
        from judge.problem.feasibility import check_spec

        spec = read_spec(keys, script_reader(folder, encodings))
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
