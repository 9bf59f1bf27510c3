"""Whatever changes under a judge that is still open, it gives what a judge with an empty cache gives."""

import shutil
from contextlib import closing

import pytest
from support import SUM_C, write
from support.configured import Judge, Store, find_problem, load_program

from judge.engine.service import Engine
from judge.judging.fingerprint import cached, generators_read_outside
from judge.judging.judge import Options
from judge.judging.suite import prepare
from judge.languages.language import Language
from judge.model.problem import Problem
from judge.problem.find import bundled_problems, problems_under
from judge.workflows.counterexamples import judge_and_shrink
from judge.workflows.grading.hunt import _search

SPEC = "input: [{a: 0..999, b: 0..0}]\n"
NO_GENERATED_TESTS = {"p/tests.lock.yaml": "format: 1\ntests: {}\n"}
BELOW_100 = "a, b = map(int, input().split())\nprint(a + b if a < 100 else 0)\n"
SUM_SH = "read a b; echo $((a + b))"
AT_LEAST = "import sys\nsys.exit(int(input().split()[0]) < {})"
CHECKER = "def check(input, output, answer): return {}"


def generators(body, head=""):
    return {
        "p/generators.py": "import sys\nfrom pathlib import Path\nfrom judge.generate import generator\n"
        f"HERE = Path(__file__).parent\n{head}\n@generator\ndef made():\n    {body}\n"
    }


def stored(yaml):
    return {"p/problem.yaml": yaml, "p/tests/1.in": "900 0\n", **NO_GENERATED_TESTS}


CHANGES = {
    "a file that generators.py reads": (
        generators("return (HERE / 'case.txt').read_text()") | {"p/case.txt": "1 0"},
        {"p/case.txt": "500 0"},
    ),
    "a file outside the problem that another program reads for it": (
        generators("return subprocess.check_output(['cat', HERE / '../case.txt'])", "import subprocess")
        | {"case.txt": "1 0"},
        {"case.txt": "500 0"},
    ),
    "a folder that it lists": (
        generators("return max(path.name for path in (HERE / 'cases').iterdir()) + ' 0'") | {"p/cases/1": ""},
        {"p/cases/500": ""},
    ),
    "a module that it imports": (
        generators("return helper.CASE", "sys.path.append(str(HERE.parent))\nimport helper")
        | {"helper.py": "CASE = '099 0'"},
        {"helper.py": "CASE = '500 0'"},
    ),
    "a module of a package that a generator imports as it runs": (
        generators("from kit import case; return case.TEXT", "sys.path.insert(0, str(HERE))")
        | {"p/kit/case.py": "TEXT = '099 0'"},
        {"p/kit/case.py": "TEXT = '500 0'"},
    ),
    "the reference": (stored(SPEC), {"p/reference/main.py": BELOW_100}),
    "a module of the reference": (
        stored(SPEC) | {"p/reference/main.py": "import real", "p/reference/real.py": "print(input()[:-2])"},
        {"p/reference/real.py": BELOW_100},
    ),
    "a validator": (
        stored(SPEC + "validators: [{exit-code: valid.py}]") | {"p/valid.py": AT_LEAST.format(0)},
        {"p/valid.py": AT_LEAST.format(300)},
    ),
    "the checker": (
        stored(SPEC + "checker: {python: check.py}") | {"p/check.py": CHECKER.format("output == answer")},
        {"p/check.py": CHECKER.format("True")},
    ),
    "the spec": (stored(SPEC), {"p/problem.yaml": SPEC.replace("0..999", "200..999")}),
}


def outcome(judge, folder):
    suite = prepare(judge, find_problem(str(folder / "p")))
    (result,) = judge_and_shrink(judge, suite, [load_program(folder / "a.py")], for_student=False)
    tests = [(test.input, test.answer) for test in suite.tests]
    return tests, result.verdict, result.counterexample and result.counterexample.input


@pytest.fixture
def folder(tmp_path):
    reference = "print(sum(map(int, input().split())))"
    return write(tmp_path, {"p/problem.yaml": "name: P", "p/reference/main.py": reference, "a.py": BELOW_100})


@pytest.mark.parametrize("changed", CHANGES)
def test_a_change_is_noticed(judge, folder, changed):
    first, change = CHANGES[changed]
    before = outcome(judge, write(folder, first))
    after = outcome(judge, write(folder, change))
    with closing(Store(folder / "empty")) as store:  # the launcher is slow to build, and holds no result
        shutil.copytree(judge.store.root / "launcher", store.root / "launcher")
    with Engine(Store(folder / "empty")) as engine, Judge(engine=engine) as fresh:
        assert before != after == outcome(fresh, folder)


def test_the_language_and_the_toolchain_of_a_reference_count(tmp_path, monkeypatch):
    write(tmp_path, {"p/problem.yaml": "name: P", "p/reference/main.own": SUM_SH, "p/tests/1.in": "1 2\n"})

    def answer(number, run, version):
        tool = write(
            tmp_path, {"bin/own": f'#!/bin/sh\n[ "$1" = --version ] && echo {version} && exit\n{run}\n'}
        )
        (tool / "bin/own").chmod(0o755)
        language = f"own: {{extensions: [own], tools: {{own: [{tool}/bin/own]}}, run: '{{own}} {number}'}}"
        monkeypatch.setenv(
            "JUDGE_LANGUAGES", str(write(tmp_path, {f"{number}.yaml": language}) / f"{number}.yaml")
        )
        with Judge() as judge:
            return judge.store.get(prepare(judge, find_problem(str(tmp_path / "p"))).tests[0].answer)

    assert answer(1, "echo $1", "v1") == b"1\n"
    assert answer(2, "echo $1", "v1") == b"2\n"
    assert answer(2, "echo $1$1", "v2") == b"22\n"


def test_a_rerun_shrinks_again(folder):
    write(folder, stored(SPEC))
    with Judge() as judge:
        assert outcome(judge, folder)[2] == "100 0\n"
    with Judge(Options(rerun=True)) as judge:
        runs = []
        case_runner = judge.engine.worker.case_runner
        judge.engine.worker.case_runner = lambda job, *rest: runs.append(job) or case_runner(job, *rest)
        assert outcome(judge, folder)[2] == "100 0\n"
    assert any(not job.cases for job in runs)  # a probe's jobs have no cases


def test_a_hunt_is_repeated_when_a_validator_changes(judge, folder):
    def hunted(least):
        yaml = SPEC + "validators: [{exit-code: valid.py}]"
        write(folder, stored(yaml) | {"p/valid.py": AT_LEAST.format(least)})
        suite = prepare(judge, find_problem(str(folder / "p")))
        findings, _ = _search(judge, suite, [load_program(folder / "a.py")], 60)
        return [finding.evidence.input for finding in findings.values()]

    assert (hunted(0), hunted(300)) == (["100 0\n"], ["300 0\n"])


def _made(judge: Judge, problem: Problem) -> str:
    return str(problem.root)


def test_a_copy_of_a_problem_has_the_same_fingerprint(judge, tmp_path):
    files = {"problem.yaml": "input: [{a: 3..77, b: 0..5}]", "reference/main.c": SUM_C}
    first, copy = (find_problem(str(write(tmp_path / name, files))) for name in ("first", "copy"))
    assert cached(_made, judge, first) == cached(_made, judge, copy)


def test_generators_that_only_compute_are_cached(judge):
    problems = [find_problem(str(path)) for path in problems_under(bundled_problems())]
    assert all((problem.root / "generators.py").is_file() for problem in problems)
    assert not any(generators_read_outside(judge, problem) for problem in problems)


def test_a_compiler_replaced_under_an_open_judge_is_noticed(judge, tmp_path):
    language = Language("own", "Own", tools=(("own", (str(tmp_path / "own"),)),))
    for version in ("v1", "v2.0"):
        (write(tmp_path, {"own": f"#!/bin/sh\necho {version}\n"}) / "own").chmod(0o755)
        assert judge.engine.worker.machine(language).toolchain == version
