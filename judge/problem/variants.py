"""A problem's solution variants, and what their folders and expected.yaml ask of them."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from judge.files.yaml import Node, read_yaml
from judge.model.config import Encodings
from judge.model.errors import Errors, Location, ProblemError, suggestion
from judge.model.program import ProgramRef
from judge.model.variant import FOLDER_VERDICTS, PARTIAL, Rule, Variant
from judge.problem.folder import programs_in

EXPECTED_FILE = "expected.yaml"
_GROUP_VERDICTS = {name: verdicts for name, verdicts in FOLDER_VERDICTS.items() if name != PARTIAL}


def find_variants(
    solutions: Path, groups: Collection[str] | None, encodings: Encodings, with_headers: bool
) -> tuple[Variant, ...]:
    """`groups` is None if they could not be read."""
    variants = {
        f"{name}/{path.name}": Variant(ProgramRef(path), name, verdicts, partial=name == PARTIAL)
        for name, verdicts in FOLDER_VERDICTS.items()
        for path in programs_in(solutions / name, with_headers)
    }
    file = solutions / EXPECTED_FILE
    with Errors() as errors:
        for path in programs_in(solutions):
            if not path.is_dir():
                hint = f"Move it to the folder of its verdict: {', '.join(FOLDER_VERDICTS)}"
                errors.add(ProblemError("this solution has no expected verdict", Location(str(path)), hint))
            elif path.name not in FOLDER_VERDICTS:
                hint = suggestion(path.name, FOLDER_VERDICTS)
                message = f'unknown folder of solutions "{path.name}"'
                errors.add(ProblemError(message, Location(str(path)), hint))
        for name, node in (read_yaml(file, encodings).mapping() if file.is_file() else {}).items():
            with errors.noting():
                if name not in variants:
                    hint = suggestion(name, variants) if variants else "Name it as FOLDER/PROGRAM."
                    raise ProblemError(f'there is no solution "{name}"', node.key_location, hint)
                variants[name] = replace(_expecting(variants[name], node, groups), expected_in=file)
    return tuple(variants.values())


def _expecting(variant: Variant, node: Node, groups: Collection[str] | None) -> Variant:
    keys = node.mapping(("score", "groups"))
    if "score" in keys:
        variant = replace(variant, rules=(Rule(score=_score_range(keys["score"])),))
    expected = []
    for group, verdicts in (keys["groups"].mapping() if "groups" in keys else {}).items():
        if groups is not None and group not in groups:
            hint = suggestion(group, groups) if groups else "List the groups in problem.yaml."
            raise ProblemError(f'the problem has no group "{group}"', verdicts.key_location, hint)
        names = [one.choice(_GROUP_VERDICTS, "verdict") for one in verdicts.items() or [verdicts]]
        expected.append((group, frozenset().union(*(_GROUP_VERDICTS[name] for name in names))))
    return replace(variant, groups=tuple(expected))


def _score_range(node: Node) -> tuple[float, float]:
    ends = [replace(node, value=end).number() for end in node.text().split("..", 1)]
    if ends[0] > ends[-1]:
        raise node.error("this range is empty", "Write the lower end first.")
    return ends[0], ends[-1]
