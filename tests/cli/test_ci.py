"""`--changed`, `--junit`, GitHub Actions, and the example pipelines."""

import os
import re
import shlex
import subprocess
from xml.etree import ElementTree

import pytest
import yaml
from support import JUDGE, ROOT, judge_cli, write
from support.variants import WRONG_ABOVE_NINE, commit, repository

NOISY = r"""import sys
sys.stdout.buffer.write(b"::error::forged\n##[error]forged\n\0\x1b[31m\xff]]></failure>\n")
"""


@pytest.fixture
def repo(tmp_path):
    return repository(tmp_path)


def test_a_wrong_variant_under_accepted_fails_the_changed_check(repo):
    assert judge_cli("check", "--changed", "HEAD", cwd=repo).returncode == 0
    write(repo, {"solutions/add/accepted/new.py": WRONG_ABOVE_NINE})
    done = judge_cli("check", "--changed", "HEAD", "--junit", "out/junit.xml", cwd=repo)
    assert done.returncode == 1
    (case,) = ElementTree.parse(repo / "out/junit.xml").iter("testcase")
    assert case.get("file") == "solutions/add/accepted/new.py"
    assert "Counterexample\nInput:\n    10 0\n" in case.findtext("failure")


def test_a_broken_problem_counts_only_when_it_is_touched(repo):
    write(repo, {"problems/sum/problem.yaml": "nmae: Sum\n"})
    assert judge_cli("check", "--changed", "HEAD", cwd=repo).returncode == 2
    commit(repo)
    assert judge_cli("check", "--changed", "HEAD", cwd=repo).returncode == 0


def test_a_bad_ref_is_wrong_usage(repo):
    done = judge_cli("check", "--changed", "origin/main", cwd=repo)
    assert done.returncode == 2
    assert 'git knows no commit "origin/main"' in done.stderr


def test_on_github_only_the_judges_own_commands_are_obeyed(repo):
    write(repo, {"solutions/sum/accepted/noisy.py": NOISY, "summary.md": "earlier\n"})
    env = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.md", "GITHUB_WORKSPACE": str(repo)}
    done = judge_cli("check", "sum", "--junit", "junit.xml", cwd=repo, env=env)
    obeyed = re.sub(r"(?ms)^::stop-commands::(\w+)$.*?^::\1::$", "", done.stdout)
    (command,) = [line for line in obeyed.splitlines() if "::" in line or "##[" in line]
    assert command.startswith("::error file=solutions/sum/accepted/noisy.py,title=expected AC")
    assert "##[error]forged" in done.stdout.replace(command, "")
    assert (repo / "summary.md").read_text().startswith("earlier\n### judge check: 2 of 3 as expected")
    assert r"\x00\x1b[31m\xff]]></failure>" in ElementTree.parse(repo / "junit.xml").findtext(".//failure")


def pipeline_script(name):
    pipeline = yaml.safe_load((ROOT / "examples/ci" / name).read_text())
    if "jobs" in pipeline:
        return next(
            step["run"] for step in pipeline["jobs"]["check"]["steps"] if "judge" in step.get("run", "")
        )
    return "\n".join(pipeline["judge"]["script"])


@pytest.mark.parametrize(
    ("name", "variable"),
    [("github-actions.yml", "BASE"), ("gitlab-ci.yml", "CI_MERGE_REQUEST_DIFF_BASE_SHA")],
)
def test_an_example_checks_the_change_or_else_everything(repo, name, variable):
    write(repo, {"solutions/sum/accepted/new.py": "print(3)\n"})
    script = f'judge() {{ {shlex.join(JUDGE)} "$@"; }}\n{pipeline_script(name)}'
    for base, count in (("HEAD", "1"), ("", "6")):
        subprocess.run(["sh", "-ec", script], cwd=repo, env=os.environ | {variable: base}, check=True)
        assert ElementTree.parse(repo / "reports/junit.xml").getroot().get("tests") == count
