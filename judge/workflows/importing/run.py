"""Writing the whole folder, and making sure that it loads before anything is put in its place."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from judge.judging.generations import generated_inputs
from judge.judging.judge import Judge
from judge.judging.suite import prepare
from judge.judging.summary import statement_images
from judge.model.errors import ProblemError
from judge.model.limits import KIB, MIB
from judge.model.problem import Problem
from judge.problem.load import load_problem
from judge.workflows.importing.data import add_checker_tests, add_invalid_inputs, add_tests
from judge.workflows.importing.draft import KEPT, Draft
from judge.workflows.importing.groups import plan_groups
from judge.workflows.importing.programs import add_checker, add_graders, add_solutions, add_validators

_NEXT_STEP = """
# Describe the input here, and the judge generates more tests and shrinks failures. For example:
# input:
#   - n: 1..10^5
#   - a: {list: n, of: 1..10^9}
"""
_WITH_GROUPS = "# Give each group its `bounds` too, or no generated test counts in it.\n"
_WITHOUT_GROUPS = "# Then remove `scoring`, and a program that ignores its input scores 0.\n"


def import_package(judge: Judge, package: Problem, folder: Path, solutions: Path) -> list[str]:
    """Returns notes on what now works otherwise. If it raises ProblemError, nothing was written."""
    with tempfile.TemporaryDirectory() as scratch:
        draft = Draft(judge, package, Path(scratch, "problem"))
        _write(draft)
        _check(draft)
        if (draft.folder / "solutions").is_dir():
            _move_contents(draft.folder / "solutions", solutions)
        _move_contents(draft.folder, folder)
    return list(dict.fromkeys((*package.notes, *draft.notes)))


def _write(draft: Draft) -> None:
    package = draft.package
    if package.doubts:
        raise draft.refusal(package.doubts[0])
    plan = plan_groups(draft)
    draft.keys["name"] = package.title
    if package.source:
        draft.keys["source"] = package.source
    draft.keys["limits"] = {}  # it keeps this place, but may take long to find
    common = add_checker(draft)
    add_graders(draft)
    if package.stream_files:
        draft.keys["stream_files"] = {stream: name for name, stream in package.stream_files}
    has_generations = any(test.generation for test in package.tests)
    generated = generated_inputs(draft.judge, package.tests) if has_generations else {}
    add_invalid_inputs(draft, add_validators(draft))
    add_tests(draft, generated, plan, common)
    add_checker_tests(draft, common)
    add_solutions(draft, bool(plan))
    _add_statements(draft)
    draft.keys["limits"] = _limits(draft)
    text = yaml.safe_dump(draft.keys, default_flow_style=None, sort_keys=False, allow_unicode=True, width=110)
    draft.write("problem.yaml", (text + _NEXT_STEP + (_WITH_GROUPS if plan else _WITHOUT_GROUPS)).encode())
    _keep_the_rest(draft)


def _limits(draft: Draft) -> dict[str, Any]:
    package, limits = draft.package, draft.package.limits
    if package.timing:
        limits = prepare(draft.judge, package).problem.limits
        draft.notes.append("The package states no time limit, so its solutions were timed on this machine.")
    allowances = {
        language: {"extra_memory": _size(allowance.extra_bytes)}
        for language, allowance in package.allowances.items()
        if allowance.extra_bytes
    }
    return {
        "time": f"{limits.cpu_ms:g}ms" if limits.cpu_ms % 1000 else f"{limits.cpu_ms / 1000:g}s",
        "memory": _size(limits.memory_bytes),
        "output": _size(limits.output_bytes),
        "languages": {**allowances, "others": {}},
    }


def _size(count: int) -> str:
    return f"{count // MIB}MiB" if count % MIB == 0 else f"{-(-count // KIB)}K"


def _add_statements(draft: Draft) -> None:
    for language, path in draft.package.statements.items():
        draft.copy(f"statement.{language}{path.suffix}", path)
        for name, image in statement_images(path, replace(draft.package, root=path.parent)).items():
            place = os.path.normpath(name.replace("%20", " "))
            if not place.startswith(("..", "/")):
                draft.copy(place, image)


def _keep_the_rest(draft: Draft) -> None:
    """Credits, generators, attachments and whatever else the judge has no use for stay as they are."""
    root, used = draft.package.root, {path.absolute() for path in draft.used}
    for parent, folders, files in os.walk(root.absolute()):
        folders[:] = [name for name in folders if name != ".git" and Path(parent, name) not in used]
        for path in (Path(parent, name) for name in files):
            name = path.relative_to(root.absolute()).as_posix()
            if path in used:
                continue
            if path.is_file() and path.resolve().is_relative_to(root.resolve()):
                draft.copy(f"{KEPT}/{name}", path)
            else:
                draft.notes.append(f"{name} is left out: it is not a file inside the package.")


def _check(draft: Draft) -> None:
    try:
        problem = load_problem(draft.folder, draft.folder / "solutions", draft.package.encodings)
    except ProblemError as error:
        raise draft.refusal(error.message) from None
    if len(problem.tests) != len(draft.package.tests):
        raise draft.refusal("the names of some of its tests, such as readme.in, mean something else here")


def _move_contents(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for path in list(source.iterdir()):
        shutil.move(path, target / path.name)
    source.rmdir()
