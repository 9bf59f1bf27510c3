from pathlib import Path

import pytest
from support import SUM_PY, sum_problem, write
from support.configured import find_problem
from support.variants import commit, git, repository

from judge.model.errors import UsageError
from judge.workflows.changed import changes_since

ALL_OF_ADD = ["capped.py", "main.py", "right.py"]


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return repository(tmp_path)


def touched(ref="HEAD", folders=("problems/add", "problems/sum")):
    changes = changes_since(ref, map(Path, folders))
    chosen = [changes.variants(Path(folder), find_problem(folder)) or [] for folder in folders]
    return sorted(variant.program.path.name for variants in chosen for variant in variants)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("README.md", []),
        ("problems/add/__pycache__/a.pyc", []),
        ("problems/add-two/notes.md", []),
        ("solutions/add/accepted/right.py", ["right.py"]),
        ('solutions/add/accepted/김 "민수".py', ['김 "민수".py']),
        ("solutions/sum/accepted/dist/helper.py", ["dist"]),
        ("solutions/sum/shared.h", ["dist", "plain.py"]),
        ("problems/add/reference/main.py", ALL_OF_ADD),
        ("problems/add/statement.md", ALL_OF_ADD),
    ],
)
def test_a_change_counts_unstaged_staged_and_committed(repo, name, expected):
    write(repo, {name: SUM_PY + "# changed\n"})
    assert touched() == expected
    git(repo, "add", "--all", "--force")
    assert touched() == expected
    commit(repo)
    assert (touched("HEAD~1"), touched()) == (expected, [])


def test_a_moved_variant_is_judged_in_its_new_folder(repo):
    git(repo, "mv", "solutions/add/wrong_answer/capped.py", "solutions/add/accepted")
    assert touched() == ["capped.py"]


def test_a_file_moved_out_of_a_problem_touches_it(repo):
    write(repo, {"problems/add/statement.md": "Add them."})
    commit(repo)
    git(repo, "mv", "problems/add/statement.md", ".")
    assert touched() == ALL_OF_ADD


def test_what_the_other_branch_did_since_is_not_the_change(repo):
    git(repo, "branch", "work")
    write(repo, {"solutions/add/accepted/right.py": SUM_PY + "# on main\n"})
    commit(repo)
    git(repo, "switch", "work")
    write(repo, {"solutions/sum/accepted/plain.py": SUM_PY + "# on work\n"})
    commit(repo)
    assert touched("main") == ["plain.py"]


def test_a_variant_inside_its_problem_touches_only_itself(repo, monkeypatch):
    folder = sum_problem(repo / "inner", **{"solutions/accepted/old.py": SUM_PY})
    commit(repo)
    write(folder, {"solutions/accepted/new.py": SUM_PY})
    monkeypatch.chdir(folder)
    assert touched(folders=["."]) == ["new.py"]


def test_a_linked_variant_changes_with_its_target(repo):
    (repo / "solutions/sum/accepted/link.py").symlink_to("../../add/accepted/right.py")
    commit(repo)
    write(repo, {"solutions/add/accepted/right.py": SUM_PY + "# changed\n"})
    assert touched() == ["link.py", "right.py"]


@pytest.mark.parametrize("ref", ["nowhere", "--output=x", "", "problems", "HEAD~9"])
def test_a_bad_ref_is_named(repo, ref):
    with pytest.raises(UsageError, match=f'git knows no commit "{ref}"'):
        touched(ref)


def test_a_problem_outside_git_is_an_error(tmp_path):
    with pytest.raises(UsageError, match="git repository"):
        changes_since("HEAD", [sum_problem(tmp_path)])
