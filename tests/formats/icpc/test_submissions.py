import pytest
from support.packages import MODERN, RIGHT

from judge.judging.expectations import mismatch
from judge.model.cases import CaseResult
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict


def meets(problem, verdicts):
    """Whether the submission a.py would be as expected, given its verdicts on a sample and a secret test."""
    (variant,) = [each for each in problem.variants if each.program.path.name == "a.py"]
    cases = tuple(map(CaseResult, ("sample/2", "secret/5"), map(Verdict, verdicts.split())))
    verdict = next((case.verdict for case in cases if case.verdict.failed), Verdict.AC)
    return mismatch(variant, SubmissionResult("p", "a.py", "python", verdict, 0, 100, cases)) is None


@pytest.mark.parametrize(
    ("folder", "verdicts", "legacy", "modern"),
    [
        ("accepted", "AC AC", True, True),
        ("accepted", "AC WA", False, False),
        ("wrong_answer", "AC WA", True, True),
        ("wrong_answer", "WA TLE", True, False),
        ("wrong_answer", "TLE WA", False, False),
        ("time_limit_exceeded", "WA TLE", True, False),
        ("time_limit_exceeded", "RTE TLE", False, False),
        ("time_limit_exceeded", "AC AC", False, False),
        ("run_time_error", "AC MLE", True, True),
        ("run_time_error", "WA RTE", True, False),
        ("run_time_error", "CE CE", False, False),
        ("memory_limit_exceeded", "AC MLE", True, True),
        ("rejected", "AC OLE", True, True),
        ("rejected", "AC AC", False, False),
        ("brute_force", "RTE TLE", True, True),
        ("brute_force", "TLE WA", False, False),
    ],
)
def test_folder_means_what_its_version_says(load, folder, verdicts, legacy, modern):
    files = {f"submissions/{folder}/a.py": RIGHT}
    assert meets(load("", files), verdicts) is legacy
    assert meets(load(MODERN, files), verdicts) is modern


@pytest.mark.parametrize(("glob", "allowed"), [("wrong_answer", True), ("wrong_answer/*", False)])
def test_bare_folder_name_replaces_its_default_but_a_glob_adds_to_it(load, glob, allowed):
    rules = f"{glob}: {{permitted: [AC, WA, TLE]}}"
    problem = load(MODERN, {"submissions/wrong_answer/a.py": RIGHT, "submissions/submissions.yaml": rules})
    assert meets(problem, "WA TLE") is allowed
    assert not meets(problem, "AC TLE")


def test_rules_can_name_groups(load):
    rules = "'*/{a,b}.py': {sample: {permitted: [AC]}, secret/*: {use_for_time_limit: upper}}"
    problem = load(MODERN, {"submissions/slow/a.py": RIGHT, "submissions/submissions.yaml": rules})
    assert [meets(problem, each) for each in ("AC TLE", "TLE TLE", "AC WA")] == [True, False, False]


def test_tag_gives_the_verdicts_outside_the_standard_folders(load):
    source = "# @expected_results@: CORRECT, run-error\n" + RIGHT
    problem = load("", {"submissions/mixed/a.py": source})
    assert [meets(problem, each) for each in ("AC AC", "AC RTE", "AC WA")] == [True, True, False]


def test_tag_is_ignored_in_a_standard_folder(load):
    assert not meets(load("", {"submissions/accepted/a.py": "# @EXPECTED_RESULTS@: RUN-ERROR\n1"}), "AC RTE")


def test_language_and_entry_point_are_taken(load):
    rules = "accepted/two: {language: python3, entrypoint: b.py}"
    files = {"submissions/accepted/two/a.py": RIGHT, "submissions/accepted/two/b.py": RIGHT}
    program = load(MODERN, files | {"submissions/submissions.yaml": rules}).variants[1].program
    assert (program.language, program.entry) == ("python", "b.py")
