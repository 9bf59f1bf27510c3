"""A package's tests, its invalid inputs and its tests of the checker, as files of our own."""

from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from judge.model.problem import Settings, StoredTest
from judge.problem.checker_tests import FOLDERS
from judge.workflows.importing.draft import KEPT, Draft
from judge.workflows.importing.groups import PlannedGroup, group_keys

_BESIDE_A_TEST = (".desc", ".hint", ".interaction", ".png", ".jpg", ".svg")


def add_tests(
    draft: Draft, generated: Mapping[str, str], plan: Sequence[PlannedGroup], common: Settings
) -> None:
    """`generated` has the digests of inputs that are not on disk. The checker itself has `common`."""
    folders = {name: each.group.name for each in plan if each.has_folder for name in each.members}
    names = {}
    for test in draft.package.tests:
        place = _place(test, folders.get(test.name, ""))
        names[test.name] = place.replace("samples/", "sample/", 1) if test.sample else place
        if test.generation:
            draft.write(f"{place}.in", draft.judge.store.get(generated[test.name]))
        else:
            draft.copy(f"{place}.in", test.input)
        if test.answer:
            draft.copy(f"{place}.ans", test.answer)
        for suffix in _BESIDE_A_TEST:
            if test.input.with_suffix(suffix).is_file():
                draft.copy(place + suffix, test.input.with_suffix(suffix))
        _add_settings(draft, place, test.settings, common)
    if plan:
        draft.keys["groups"] = [group_keys(each, [names[name] for name in each.members]) for each in plan]
    else:
        draft.keys["scoring"] = "share"
    if any(test.shown_answer for test in draft.package.tests):
        draft.notes.append(
            f"Students see each sample's .ans. What the package shows in its place is in {KEPT}/."
        )
    if any(test.full_feedback not in (None, test.sample) for test in draft.package.tests):
        draft.notes.append("full_feedback no longer applies: students see the samples, and no other test.")


def _place(test: StoredTest, group: str) -> str:
    """Returns its files' path, without a suffix."""
    top, _, name = test.name.partition("/")
    if top == "sample" and not test.sample:  # solvers are not to see its input
        name = test.name
    if group and not name.startswith(f"{group}/"):
        name = f"{group}/{name}"
    return f"samples/{name}" if test.sample else f"tests/{name}"


def _add_settings(draft: Draft, place: str, settings: Settings, common: Settings) -> None:
    keys: dict[str, Any] = {}
    if settings.program_args:
        keys["args"] = list(settings.program_args)
    if settings.checker_args != common.checker_args:
        keys["checker_args"] = list(settings.checker_args)
    if settings.full_points:
        keys["checker_points"] = settings.full_points
    if keys:
        draft.write(f"{place}.yaml", yaml.safe_dump(keys, default_flow_style=None).encode())


def add_checker_tests(draft: Draft, common: Settings) -> None:
    folders = {verdict: folder for folder, verdict in FOLDERS.items()}
    for test in draft.package.checker_tests:
        has_other_flags = common.checker_args and test.settings.checker_args != common.checker_args
        if has_other_flags or test.settings.comparison != common.comparison:
            draft.notes.append(
                f"Tests of the checker that have flags of their own are in {KEPT}/, and are not run."
            )
            continue
        place = f"{folders[test.expected]}/{test.name}"
        for suffix, path in ((".in", test.input), (".ans", test.answer), (".out", test.output)):
            draft.copy(place + suffix, path)
        _add_settings(draft, place, test.settings, common)


def add_invalid_inputs(draft: Draft, validator_args: Sequence[Mapping[str, tuple[str, ...]]]) -> None:
    """Takes those that are invalid under any of `validator_args`, and for more than their spacing."""
    for invalid in draft.package.invalid_inputs:
        data = invalid.data or b""
        tidied = b"".join(b" ".join(line.split()) + b"\n" for line in data.rstrip().splitlines())
        is_plain = data == tidied and data.isascii()
        if is_plain and invalid.validator_args in validator_args:
            name = invalid.path.name.removesuffix(".in")
            while (draft.folder / f"invalid/{name}.in").exists():
                name += "-2"
            draft.write(f"invalid/{name}.in", data)
            draft.used.add(invalid.path)
        else:
            draft.notes.append(
                f"Inputs that may be invalid only by their spacing, or in one group, are in {KEPT}/, untried."
            )
