import pytest
from support import SUM_C, SUM_PY, judge_cli, judge_json, sum_problem, write


@pytest.fixture
def week(tmp_path):
    sum_problem(tmp_path / "add", tests=((1, 2), (3, 4))), sum_problem(tmp_path / "plus")
    files = {"a/add.py": "print(3)", "a/plus.c": SUM_C, "b/add.py": SUM_PY, "b/plus.py": SUM_PY}
    return write(
        tmp_path, {"hw.yaml": "problems: [{problem: add, points: 4}, {problem: plus, points: 6}]", **files}
    )


def test_an_assignments_loose_files_are_one_submission_and_each_folder_is_one(week):
    done, results = judge_json(week, "run", "hw.yaml", "a/add.py", "a/plus.c", "b", cwd=week)
    found = {(each["problem"], each["path"], each["verdict"]) for each in results["submissions"]}
    assert found == {
        ("add", "a/add.py", "WA"),
        ("plus", "a/plus.c", "AC"),
        ("add", "b/add.py", "AC"),
        ("plus", "b/plus.py", "AC"),
    }
    assert (done.returncode, "Total for a: 6/10" in done.stdout, "Total for b: 10/10" in done.stdout) == (
        1,
        True,
        True,
    )


def test_a_problem_without_a_file_fails_the_run(week):
    assert judge_cli("run", "hw.yaml", "b", cwd=week).returncode == 0
    done = judge_cli("run", "hw.yaml", "b/add.py", cwd=week)
    assert (done.returncode, "plus: no file is named *plus*" in done.stdout) == (1, True)
