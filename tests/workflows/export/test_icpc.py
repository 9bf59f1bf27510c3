"""Exported problems, read back and judged."""

import subprocess
import sys

import pytest
import yaml
from support import SUM_C, judge_cli, sum_problem, write, write_files
from support.configured import find_problem, load_program
from support.packages import MODERN, RIGHT, WRONG, package_files

from judge.formats.icpc.export import Format
from judge.formats.icpc.export.destination import write_package
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.model.errors import UsageError
from judge.workflows.check import check_variants
from judge.workflows.export.icpc import draft_package

SPEC = "input:\n  - n: 1..9\noutput:\n  - twice: 2..18\n"
GROUPS = """groups:
  - {name: tiny, points: 20, bounds: {n: 1..2}}
  - {name: most, points: 30, bounds: {n: 1..5}, needs: tiny}
  - {name: large, points: 50, bounds: {n: 8..9}}
"""
TESTLIB_CHECKER = """#include <stdio.h>
int main(int count, char **files) {
    int got = 0, want = 0;
    fscanf(fopen(files[2], "r"), "%d", &got);
    fscanf(fopen(files[3], "r"), "%d", &want);
    fprintf(stderr, "got %d", got);
    return got != want;
}
"""
TESTLIB_INTERACTOR = """import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
sys.exit(input() != str(2 * n))
"""


@pytest.fixture
def native(tmp_path):
    def build(settings="", files=None):
        """It has no reference, so no tests are generated."""
        own = {f"tests/{n}.{end}": f"{k * n}\n" for n in (3, 7, 9) for end, k in (("in", 1), ("ans", 2))}
        own |= {
            "problem.yaml": "name: Twice & more\nlimits: {time: 4s, memory: 64MiB}\n" + settings,
            "statement.en.md": "# Twice\n\nPrint $2n$.\n",
            "samples/1.in": "2\n",
            "samples/1.ans": "4  \r\n\r\n",
            "solutions/accepted/right.py": RIGHT,
            "solutions/wrong_answer/wrong.py": WRONG,
        }
        return write_files(tmp_path / "twice", own | (files or {}))

    return build


def exported(judge, folder, format):
    draft = draft_package(judge, prepare(judge, find_problem(str(folder))), Format(format))
    write_package(folder.parent / "out", draft.files)
    return folder.parent / "out", draft.notes


def read_back(judge, package):
    """Each submission's verdict, which must be the one that the package expects."""
    problem = find_problem(str(package))
    results = list(check_variants(judge, prepare(judge, problem), problem.variants))
    assert [result.mismatch for result in results if result.mismatch] == []
    return {result.path.partition("submissions/")[2]: result.verdict for result in results}


@pytest.mark.parametrize("format", list(Format))
def test_variants_read_back_with_their_verdicts(judge, native, format):
    files = {
        "solutions/memory_limit_exceeded/hog.py": "x = b'1' * 2**29",
        "solutions/rejected/늦게 (1).py": "assert input() == '2'",
    }
    package, _ = exported(judge, native(SPEC, files), format)
    assert read_back(judge, package / "twice.zip" if format == "domjudge" else package) == {
        "accepted/right.py": "AC",
        "run_time_error/hog.py": "MLE",
        "wrong_answer/1.py": "WA",
        "wrong_answer/wrong.py": "WA",
    }
    problem = find_problem(str(package))
    assert (problem.title, problem.limits.cpu_ms) == ("Twice & more", 4000)
    assert not problem.tests[0].settings.comparison.ignore_case
    assert problem.tests[0].answer.read_text() == "4\n"


def test_a_variants_data_file_is_exported_byte_for_byte(judge, native):
    program = "print(int(input()) * open('factor.bin', 'rb').read()[-1])"
    files = {"solutions/accepted/table/go.py": program, "solutions/accepted/table/factor.bin": b"\xff\x02"}
    package, _ = exported(judge, native(SPEC, files), "icpc")
    assert (package / "submissions/accepted/table/factor.bin").read_bytes() == b"\xff\x02"
    assert read_back(judge, package)["accepted/table"] == "AC"


@pytest.mark.parametrize(
    ("answer", "status"), [("4\n", 42), ("04\n", 43), ("4", 43), ("4\n\n", 43), ("20\n", 43)]
)
def test_answer_validator_holds_answers_to_the_spec(judge, native, answer, status):
    package, _ = exported(judge, native(SPEC), "icpc")
    command = [sys.executable, "-I", package / "answer_validators/from_spec.py", package / "data/sample/1.in"]
    assert subprocess.run(command, input=answer, text=True, capture_output=True).returncode == status


@pytest.mark.parametrize("format", ["icpc", "icpc-legacy"])
def test_groups_keep_their_scores(judge, native, format):
    folder = native(SPEC + GROUPS, {"late.py": "n = int(input())\nprint(2 * n * (n > 2))"})
    package, _ = exported(judge, folder, format)
    assert len(read_back(judge, package)) == 2
    programs = [load_program(folder / name) for name in ("solutions/wrong_answer/wrong.py", "late.py")]
    for path in (folder, package):
        results = judge_programs(judge, prepare(judge, find_problem(str(path))), programs)
        assert [(result.score, result.max_score) for result in results] == [(20, 100), (50, 100)]


@pytest.mark.parametrize(
    ("settings", "files", "format"),
    [
        (
            "checker: {absolute: 0.5}",
            {"solutions/accepted/right.py": "print(2.01 * int(input()))"},
            "icpc-legacy",
        ),
        ("checker: unordered-lines", {}, "icpc"),
        ("checker: lines", {"solutions/wrong_answer/wrong.py": "print('', 2 * int(input()))"}, "icpc"),
        (
            r"checker: {extract: '(\d+)\s*$'}",
            {"solutions/accepted/right.py": "print('{2} times it is', 2 * int(input()))"},
            "icpc-legacy",
        ),
        (
            "provide: two.py",
            {"two.py": "N = 2", "solutions/accepted/right.py": "import two\nprint(two.N * int(input()))"},
            "icpc",
        ),
        ("checker: c.py", {"c.py": "def check(i, o, a): return o.split() == a.split()"}, "icpc-legacy"),
        ("checker: {testlib: c.c}", {"c.c": TESTLIB_CHECKER}, "icpc"),
        ("interactor: {testlib: i.py}", {"i.py": TESTLIB_INTERACTOR}, "icpc"),
        (
            "validators: [{exit-code: v.py, args: 10}]",
            {"v.py": "import sys\nassert int(input()) < int(sys.argv[1])"},
            "icpc",
        ),
    ],
)
def test_checkers_and_validators_work_in_the_package(judge, native, settings, files, format):
    package, _ = exported(judge, native(settings, files), format)
    assert read_back(judge, package) == {"accepted/right.py": "AC", "wrong_answer/wrong.py": "WA"}


@pytest.mark.parametrize(
    ("settings", "files", "key"),
    [
        ("driver: {python: d.py}", {"d.py": "import solution"}, "driver"),
        ("provide: d.txt", {"d.txt": "1"}, "provide"),
    ],
)
def test_an_exercise_that_no_program_could_pass_there_is_refused(judge, native, settings, files, key):
    with pytest.raises(UsageError, match=f'cannot carry "{key}"'):
        exported(judge, native(settings, files), "domjudge")


@pytest.mark.parametrize(("format", "languages"), [("icpc", ["python3", "c"]), ("icpc-legacy", None)])
def test_each_rule_that_a_package_cannot_enforce_is_noted(judge, native, format, languages):
    rules = "languages: {python: {forbid: [eval]}, c: {flags: [-Wall]}}\nprompts: ignore"
    package, notes = exported(judge, native(rules), format)
    lost = [note.split('"')[1] for note in notes if "cannot enforce" in note]
    assert lost == [
        *([] if languages else ["languages"]),
        "flags",
        "forbid",
        "prompts: ignore",
    ]
    assert yaml.safe_load((package / "problem.yaml").read_text()).get("languages") == languages


def test_time_limit_grows_for_a_solution_that_lives_on_its_allowance(judge, native):
    files = {
        "problem.yaml": "limits: {time: 100ms}",
        "solutions/accepted/right.py": "import time\nwhile time.process_time() < 0.2: pass\n" + RIGHT,
        "solutions/time_limit_exceeded/near.c": "#include <stdio.h>\n#include <time.h>\n"
        'int main() { int n; scanf("%d", &n); while (n == 2 && clock() < 300000); printf("%d", 2 * n); }',
    }
    package, notes = exported(judge, native("", files), "icpc")
    assert yaml.safe_load((package / "problem.yaml").read_text())["limits"]["time_limit"] == 1
    assert any("near.c is left out: it is not TLE" in note for note in notes)
    assert not (package / "submissions/time_limit_exceeded").exists()


def test_java_file_is_named_after_the_class_that_other_tools_must_start(judge, native):
    source = """package a.b;
class Helper { char c = '{'; }
class Start { static class Inner {} public static void main(String[] args) {} }"""
    package, _ = exported(judge, native("", {"solutions/wrong_answer/mine.java": source}), "icpc")
    assert "package" not in (package / "submissions/wrong_answer/mine/Start.java").read_text()


def test_pictures_are_copied_and_what_is_missing_is_named(judge, native):
    files = {"statement.en.md": "![a](<img/a b.png>) ![gone](../outside.png)", "img/a b.png": "picture"}
    package, notes = exported(judge, native("", files), "icpc")
    assert (package / "statement/img-a-b.png").read_text() == "picture"
    assert "{img-a-b.png} gone" in (package / "statement/problem.en.tex").read_text()
    assert "../outside.png is left out" in notes[0]
    assert "no input validator" in notes[1]


@pytest.mark.parametrize(
    ("settings", "format", "message"),
    [
        ("checker: [unordered-lines, floats]", "icpc", "unordered lines with a tolerance"),
        ("checker: {icpc: solutions/accepted/right.py}\npasses: 2", "icpc-legacy", "no multi-pass"),
        (SPEC + "groups: [{points: 0.5, bounds: {n: 1..5}}]", "icpc", "has 0.5 points"),
    ],
)
def test_what_the_format_cannot_hold_is_refused_by_name(judge, native, settings, format, message):
    with pytest.raises(UsageError, match=message):
        exported(judge, native(settings), format)


def test_command_replaces_only_a_package_and_only_when_forced(native, tmp_path):
    folder, out = native(), tmp_path / "out"
    write_files(tmp_path / "mine", {"data/thesis.txt": "mine"})

    def export(problem, target, *more):
        return judge_cli("export", problem, "--format", "icpc", "--out", target, *more)

    assert "neither an empty folder nor a package" in export(folder, tmp_path / "mine", "--force").stderr
    assert export(folder, out).returncode == 0
    write_files(out, {"data/secret/stale.in": "1", "NOTES.md": "mine"})
    refused = export(folder, out)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert "the problem itself" in export(out, out, "--force").stderr
    assert export(folder, out, "--force").returncode == 0
    assert not (out / "data/secret/stale.in").exists()
    assert (out / "NOTES.md").exists()


def test_variant_that_fails_only_with_cpython_is_left_out(judge, native):
    files = {"solutions/run_time_error/a.py": "import __pypy__\n" + RIGHT}
    package, notes = exported(judge, native(SPEC, files), "icpc")
    assert any("a.py is left out: other tools use PyPy, where it is AC" in note for note in notes)
    assert not (package / "submissions/run_time_error").exists()


def test_shown_answer_and_full_feedback_are_kept(judge, tmp_path):
    files = {"data/sample/2.out": "04\n", "data/secret/5.yaml": "full_feedback: true\n"}
    files |= {"data/secret/5.in": "5\n", "data/secret/5.ans": "10\n"}
    source = write_files(tmp_path / "twice", package_files(MODERN + "limits: {time_limit: 5}\n", files))
    sample, secret = find_problem(str(exported(judge, source, "icpc")[0])).tests
    assert sample.shown_answer.read_text() == "04\n"
    assert (sample.full_feedback, secret.full_feedback) == (None, True)


def test_an_assignment_becomes_a_package_for_each_problem_and_says_what_is_lost(tmp_path):
    for name in ("q-1", "q-2"):
        sum_problem(tmp_path / name, **{"reference/main.c": SUM_C})
    write(tmp_path, {"hw.yaml": "problems: [q-1, q-2]"})
    done = judge_cli("export", "hw.yaml", "--format", "icpc", "--out", "out", cwd=tmp_path)
    assert "without the assignment's points" in done.stderr
    assert sorted(path.parent.name for path in tmp_path.glob("out/*/problem.yaml")) == ["q1", "q2"]
