import pytest
from support import judge_cli, judge_json, sum_problem, write

from judge.model.audit import Audit, MutantStatus
from judge.model.codec import from_data

YAML = """
    name: Largest <b>value</b>
    limits: {time: 200ms}
    input:
      - n: 1..3
      - a: {list: n, of: 0..2}
    output:
      - largest: 0..5
"""
LARGEST = """
    #include <stdio.h>
    int main(void) {
        int n, value, best = 0;
        scanf("%d", &n);
        while (n--) {
            scanf("%d", &value);
            if (value > best) best = value;
        }
        printf("%d\\n", best);
    }
"""
FIRST = "input()\nprint(input().split()[0])\n"
SAMPLE = {"samples/1.in": "3\n2 1 1\n", "samples/1.ans": "2\n"}
NO_GENERATED_TESTS = {"tests.lock.yaml": "format: 1\ntests: {}\n"}


def audited(folder, *words):
    done, document = judge_json(folder, "audit", folder, "--budget", "0.3", *words)
    return done, from_data(Audit, document)


def weak_problem(folder):
    files = {"problem.yaml": YAML, "reference/main.c": LARGEST, "solutions/wrong_answer/first.py": FIRST}
    return write(folder, files | SAMPLE | NO_GENERATED_TESTS)


@pytest.fixture(scope="module")
def weak(tmp_path_factory):
    folder = weak_problem(tmp_path_factory.mktemp("weak"))
    return folder, *audited(folder, "--html", folder / "report")


def mutant(audit, change):
    (found,) = [each for each in audit.mutants if each.change == change]
    return found


def test_a_problem_with_only_its_sample_has_holes(weak):
    folder, done, audit = weak
    assert done.returncode == 1
    assert f"{audit.holes} holes." in done.stdout
    assert not (folder / "tests").exists()


def test_a_survivor_is_a_hole_only_if_an_input_fails_it(weak):
    audit = weak[2]
    hole = mutant(audit, "`0` becomes `1`")
    assert (hole.fate, hole.line) == (MutantStatus.HOLE, 4)
    assert (hole.counterexample.input, hole.counterexample.output) == ("1\n0\n", "1\n")
    equivalent = mutant(audit, "`value > best` becomes `value >= best`")
    assert equivalent.fate is MutantStatus.SURVIVED
    assert equivalent.searched > 20
    assert mutant(audit, "`best = value;` is left out").killed_by == ("sample/1",)


def test_a_wrong_variant_that_passes_is_a_hole(weak):
    (variant,) = [each for each in weak[2].mutants if each.kind == "variant"]
    assert (variant.fate, variant.counterexample.input) == (MutantStatus.HOLE, "2\n0 1\n")


def test_an_unreached_bound_is_a_hole_only_if_search_reaches_it(weak):
    missed = {bound.bound: (bound.hole, bound.nearest) for bound in weak[2].bounds if not bound.reached_by}
    assert missed == {
        "n = 1": (True, "3"),
        "a value of a = 0": (True, "1"),
        "largest = 0": (True, "2"),
        "largest = 5": (False, "2"),
    }


def test_the_page_shows_the_holes_and_keeps_text_as_text(weak):
    page = (weak[0] / "report" / "index.html").read_text()
    assert "Largest &lt;b&gt;value&lt;/b&gt;" in page
    assert "<code>value &gt; best</code>" in page
    assert page.count('<span class="badge error">hole</span>') == weak[2].holes


def test_fix_closes_every_hole_and_leaves_other_tests_alone(tmp_path):
    write(weak_problem(tmp_path), {"tests/audit.in": "3\r\n2 2 2\r\n"})
    done, audit = audited(tmp_path, "--fix")
    assert (done.returncode, audit.holes) == (0, 0)
    assert (tmp_path / "tests/audit.in").read_bytes() == b"3\r\n2 2 2\r\n"
    assert {kept.path for kept in audit.kept} == set(map(str, tmp_path.glob("tests/audit-*.in")))
    assert judge_cli("check", tmp_path).returncode == 0
    again, after = audited(tmp_path)
    assert (again.returncode, len(after.tests)) == (0, 2 + len(audit.kept))
    assert not next(catch for catch in after.tests if catch.test == "tests/audit").needed


def test_without_a_spec_search_rearranges_the_tests_and_fix_keeps_nothing(tmp_path):
    files = {"problem.yaml": "name: Largest\n", "solutions/accepted/main.c": LARGEST}
    write(tmp_path, files | SAMPLE | {"solutions/wrong_answer/first.py": FIRST})
    done, audit = audited(tmp_path, "--fix", "--mutants", "1")
    assert done.returncode == 1
    assert audit.mutants[0].counterexample.input in ("3\n1 2 1\n", "3\n1 1 2\n")
    assert "Nothing checks that they are valid" in done.stdout
    assert not (tmp_path / "tests").exists()


def test_the_checker_decides_whether_a_mutant_is_wrong(tmp_path):
    checker = """
        def check(input, output, answer):
            values = input.split()[1:]
            return output.strip() in ("0", "1") and values[int(output)] == max(values)
    """
    files = {
        "problem.yaml": "input:\n  - n: 2..2\n  - a: {list: n, of: 0..1}\nchecker: check.py\n",
        "check.py": checker,
        "reference/main.py": "a, b = open(0).read().split()[1:]\nprint(int(a < b))\n",
    }
    done, audit = audited(write(tmp_path, files))
    assert done.returncode == 0
    assert mutant(audit, "`a < b` becomes `a <= b`").fate is MutantStatus.SURVIVED


def test_limits_say_how_near_solutions_come_and_suggest_one_between_them(tmp_path):
    spin = "int main(void) { for (volatile int i = 0;;) i = i; }\n"
    files = {"problem.yaml": "limits: {time: 200ms}\n", "solutions/time_limit_exceeded/spin.c": spin}
    done, audit = audited(write(tmp_path, files | SAMPLE | {"reference/main.c": LARGEST}), "--mutants", "1")
    right, slow = audit.margins
    assert (right.slow, right.stopped, slow.slow, slow.stopped) == (False, False, True, True)
    assert right.cpu_ms < audit.suggested_time_limit_ms < slow.cpu_ms
    assert "of 200 ms on sample/1" in done.stdout


def test_a_margin_is_that_of_a_fresh_process(tmp_path):
    # A forked interpreter has called getpgid in its start-up code. Only a fresh one takes the memory.
    hungry = 'import sys\nheld = b"x" * (0 if "getpgid" in str(sys.orig_argv) else 60 << 20)\nprint(2)\n'
    files = {"problem.yaml": "limits: {time: 2s}\n", "reference/main.py": hungry}
    _, audit = audited(write(tmp_path, files | SAMPLE), "--mutants", "1")
    assert audit.margins[0].peak_bytes > 60 << 20


def test_a_problem_with_only_answers_cannot_be_audited(tmp_path):
    done = judge_cli("audit", write(tmp_path, {"problem.yaml": "name: Largest\n"} | SAMPLE))
    assert done.returncode == 2
    assert "nothing to measure the tests with" in done.stderr


def test_an_audit_that_could_not_search_is_undecided(tmp_path):
    reference = "a, b = map(int, input().split())\nif a > 100: print(a + b)\nelse: print(b + a)\n"
    sum_problem(tmp_path / "p", **{"reference/main.py": reference})
    done = judge_cli("audit", "p", "--mutants", "20", "--budget", "0.2", "--html", "out", cwd=tmp_path)
    page = (tmp_path / "out/index.html").read_text()
    assert done.returncode == 1
    assert all("Undecided" in text and "No hole" not in text for text in (done.stdout, page))
