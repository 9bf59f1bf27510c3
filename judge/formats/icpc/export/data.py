"""The tests, in folders whose settings give the problem's groups."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.files.text import clean_test_data
from judge.formats.icpc.export.draft import Draft, plain_number, portable_name
from judge.formats.icpc.export.validators import SPEC_VALIDATOR, comparison_flags
from judge.model.checker import Protocol
from judge.model.groups import Aggregation, Group
from judge.model.problem import Test

YamlKeys = dict[str, object]


@dataclass(frozen=True, slots=True)
class TestFolder:
    """One folder of tests. A test that is in several groups is copied to each."""

    folder: str
    tests: Sequence[Test]
    group: Group | None = None


def arrange(draft: Draft, tests: Sequence[Test]) -> list[TestFolder]:
    problem = draft.problem
    samples = [test for test in tests if test.sample or test.name.startswith("sample/")]
    others = [test for test in tests if test not in samples]
    test_folders = [TestFolder("sample", samples)] if samples else []
    if not problem.groups:
        return [
            *test_folders,
            TestFolder("secret", others or samples),
        ]  # the format wants at least one secret test
    for number, group in enumerate(problem.groups, 1):
        # Where the format has no dependencies, a group repeats the tests that it depends on.
        names = {group.name} | (_needed(draft, group) if _repeats_needed_tests(draft, group) else set())
        members = [test for test in tests if names.intersection(test.groups)]
        test_folders.append(
            TestFolder(f"secret/{_numbered(number, problem.groups, group.name)}", members, group)
        )
    if stray := [test for test in others if not test.groups]:
        name = _numbered(len(problem.groups) + 1, problem.groups, "unscored")
        test_folders.append(TestFolder(f"secret/{name}", stray, Group("", 0, Aggregation.MIN)))
    return test_folders


def _needed(draft: Draft, group: Group) -> set[str]:
    direct = [other for other in draft.problem.groups if other.name in group.needs]
    return set(group.needs).union(*(_needed(draft, other) for other in direct))


def _repeats_needed_tests(draft: Draft, group: Group) -> bool:
    kinds = {other.aggregation for other in draft.problem.groups if other.name in group.needs}
    repeats = bool(kinds) and (draft.format.legacy or kinds != {Aggregation.PASS_FAIL})
    if repeats and group.aggregation is Aggregation.SUM:
        hint = 'Use --format icpc, where a group can depend on "pass-fail" ones.'
        raise draft.refusal(f'the group "{group.name}" is scored by sum and needs other groups', hint)
    return repeats


def _numbered(number: int, among: Sequence[object], name: str) -> str:
    """Tools take tests in the order of their names."""
    prefix = f"{number:0{len(str(len(among) + 1))}}"
    return prefix if name == str(number) else f"{prefix}-{portable_name(name)}"


def add_tests(
    draft: Draft, test_folders: list[TestFolder], read: Callable[[str], bytes], custom: bool
) -> list[str]:
    """Returns the output validator's flags that belong in a legacy problem.yaml."""
    problem = draft.problem
    settings = {
        test.name: _test_settings(draft, test, custom)
        for test_folder in test_folders
        for test in test_folder.tests
    }
    common = next(iter(settings.values()))
    uniform = all(each == common for each in settings.values())
    if draft.format.legacy and (not uniform or common.keys() - {"output_validator_args"}):
        raise draft.refusal("its tests have arguments of their own", "Use --format icpc.")
    for test_folder in test_folders:
        for number, test in enumerate(test_folder.tests, 1):
            label = test.name.partition("/")[2] or test.name
            base = f"data/{test_folder.folder}/{_numbered(number, test_folder.tests, label)}"
            data, answer = read(test.input), read(test.answer)
            if not custom and not (test.settings.comparison or problem.checker.comparison).exact:
                answer = b"".join(b" ".join(line.split()) + b"\n" for line in answer.rstrip().splitlines())
            draft.add(f"{base}.in", data)
            draft.add(f"{base}.ans", answer)
            if not draft.format.legacy:
                own = {} if uniform else settings[test.name]
                draft.add_yaml(f"{base}.yaml", own | {"full_feedback": test.full_feedback})
                if test.shown_answer and test_folder.folder == "sample":
                    draft.add(f"{base}.out", _shown_answer(draft, test))
    if draft.format.legacy:
        _add_legacy_groups(draft, test_folders)
        return _output_args(draft, test_folders[0].tests[0], custom)
    for test_folder in test_folders:
        own = _group_settings(draft, test_folder.group, test_folders) if test_folder.group else {}
        draft.add_yaml(f"data/{test_folder.folder}/test_group.yaml", own | (common if uniform else {}))
    if problem.groups:
        draft.add_yaml("data/secret/test_group.yaml", {"max_score": _total(draft)})
    return []


def _shown_answer(draft: Draft, test: Test) -> bytes:
    """From its file, since a Test holds only as much of it as a report shows."""
    (path,) = (each.shown_answer for each in draft.problem.tests if each.name == test.name)
    return clean_test_data(path.read_bytes()) if path else b""


def _output_args(draft: Draft, test: Test, custom: bool) -> list[str]:
    checker = draft.problem.checker
    if not custom:
        return comparison_flags(test.settings.comparison or checker.comparison)
    deciders = [decider for decider in (*checker.programs, checker.interactor) if decider]
    own = [arg for decider in deciders if decider.protocol is Protocol.ICPC for arg in decider.program.args]
    return [*own, *test.settings.checker_args]


def _test_settings(draft: Draft, test: Test, custom: bool) -> YamlKeys:
    stored = next((each.validator_args for each in draft.problem.tests if each.name == test.name), {})
    by_validator = {}
    for validator in draft.problem.validators:
        args = stored.get(validator.program.path.stem, stored.get("", ()))
        if args := args[: len(args) - len(test.settings.program_args)]:
            by_validator[portable_name(validator.program.path.stem)] = list(args)
    settings: YamlKeys = {
        "output_validator_args": _output_args(draft, test, custom),
        "input_validator_args": by_validator,
        "args": list(test.settings.program_args),
    }
    return {key: value for key, value in settings.items() if value}


def _total(draft: Draft) -> float:
    return plain_number(sum(group.points or 0 for group in draft.problem.groups))


def _group_settings(draft: Draft, group: Group, test_folders: list[TestFolder]) -> YamlKeys:
    points = plain_number(group.points or 0)
    if not isinstance(points, int):
        raise draft.refusal(
            f'the group "{group.name}" has {points:g} points', "That version needs whole points."
        )
    needs = () if _repeats_needed_tests(draft, group) else group.needs
    return {
        "max_score": points,
        "score_aggregation": group.aggregation.value,
        "require_pass": [
            test_folder.folder
            for test_folder in test_folders
            if test_folder.group and test_folder.group.name in needs
        ],
        "input_validator_args": {SPEC_VALIDATOR: ["--group", group.name]} if _narrows(draft, group) else None,
    }


def _narrows(draft: Draft, group: Group) -> bool:
    return group.spec is not None and not _repeats_needed_tests(draft, group)


def _add_legacy_groups(draft: Draft, test_folders: list[TestFolder]) -> None:
    if not draft.problem.groups:
        return
    whole = {"on_reject": "continue", "range": f"0 {_total(draft)}"}
    draft.add_yaml("data/testdata.yaml", whole | {"grader_flags": "ignore_sample"})
    draft.add_yaml(
        "data/secret/testdata.yaml", whole | {"grader_flags": "first_error accept_if_any_accepted"}
    )
    for test_folder in test_folders:
        group = test_folder.group or Group("", 0)
        points = plain_number(group.points or 0)
        summed = group.aggregation is Aggregation.SUM
        # The flags reach every validator, and are split at spaces.
        flagged = _narrows(draft, group) and not draft.problem.validators and " " not in group.name
        settings: YamlKeys = {
            "on_reject": "continue" if summed else "break",
            # Averaging whole points keeps the full score exact.
            "grader_flags": "avg first_error accept_if_any_accepted" if summed else "min",
            "accept_score": points,
            "range": f"0 {points}",
            "input_validator_flags": f"--group {group.name}" if flagged else None,
        }
        draft.add_yaml(f"data/{test_folder.folder}/testdata.yaml", settings)
