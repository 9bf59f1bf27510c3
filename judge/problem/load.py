"""A problem folder as a Problem. Nothing is built or run here, and no test is read."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, Node
from judge.model.config import DEFAULT_ENCODINGS, Encodings
from judge.model.errors import Location, ProblemError
from judge.model.exercise import ScoreRule
from judge.model.groups import Group
from judge.model.problem import Problem
from judge.problem.document import parse_document
from judge.problem.exercise import read_exercise
from judge.problem.folder import (
    find_references,
    find_statements,
    find_tests,
    find_variants,
    folders_of_tests,
    misplaced,
)
from judge.problem.keys import FORMAT, PROBLEM_KEYS
from judge.problem.options import read_checker, read_generators, read_limits, read_validators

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
    keys = {key: node for key, node in document.mapping(PROBLEM_KEYS).items() if node.value is not None}
    absolute = Path(os.path.normpath(folder.absolute()))
    limits, allowances = read_limits(keys.get("limits"))
    spec = _spec(keys, folder, encodings)
    groups: tuple[Group, ...] = ()
    if "groups" in keys:
        from judge.problem.blocks import script_reader
        from judge.problem.subtasks import read_groups

        groups = read_groups(keys["groups"], spec, folders_of_tests(folder), script_reader(folder, encodings))
    checker = read_checker(keys, folder)
    references = find_references(folder)
    needs_answers = not references and not checker.interactor
    problem = Problem(
        name=absolute.name,
        title=keys["name"].text() if "name" in keys else absolute.name,
        root=folder,
        limits=limits,
        source=keys["source"].text() if "source" in keys else "",
        allowances=allowances,
        statements=find_statements(folder),
        spec=spec,
        references=references,
        tests=find_tests(folder, [group.name for group in groups], needs_answers),
        checker=checker,
        groups=groups,
        generators=read_generators(keys.get("generators"), folder),
        validators=read_validators(keys.get("validators"), folder),
        variants=find_variants(solutions or _solutions_folder(folder, absolute)),
        notes=misplaced(folder),
        encodings=encodings,
        exercise=read_exercise(keys, folder, spec, checker, encodings),
        score_rule=_score_rule(keys.get("scoring")),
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


def _score_rule(node: Node | None) -> ScoreRule:
    return ScoreRule(node.choice([rule.value for rule in ScoreRule], "scoring")) if node else ScoreRule.SHARE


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


def _solutions_folder(folder: Path, absolute: Path) -> Path:
    base = folder if len(folder.parts) > 1 and ".." not in folder.parts[-2:] else absolute
    beside = base.parent.parent / "solutions" / absolute.name
    return beside if beside.is_dir() and not beside.samefile(folder) else folder / "solutions"
