import pytest
from support import SUM_C, judge_cli, write
from support.configured import find_problem

from judge.judging.oracle import Oracle
from judge.judging.probe import Probe
from judge.judging.suite import prepare
from judge.model.errors import ProblemError
from judge.model.problem import Settings

SPEC = "input: [{a: 0..9, b: 0..9}]\n"
ORDERED = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); return a > b; }'
# As a testlib validator does: exit status 3 for an input that the named group does not allow.
EVEN_IN_SMALL = """
    #include <stdio.h>
    #include <string.h>
    int main(int count, char **words) {
        int a;
        scanf("%d", &a);
        return count == 3 && !strcmp(words[1], "--group") && !strcmp(words[2], "small") && a % 2 ? 3 : 0;
    }
"""


def problem_of(folder, yaml, **files):
    return find_problem(str(write(folder, {"problem.yaml": SPEC + yaml, "reference/main.c": SUM_C, **files})))


def pairs(judge, problem):
    return [tuple(map(int, judge.store.get(test.input).split())) for test in prepare(judge, problem).tests]


def test_a_batch_and_a_probe_agree_on_validators_and_promises(judge, tmp_path):
    yaml = "output: [{s: 0..10}]\nvalidators: [{exit-code: ordered.c}]"
    problem = problem_of(tmp_path, yaml, **{"ordered.c": ORDERED})
    inputs, answers = [b"1 2\n", b"2 1\n", b"5 6\n"], [b"3\n", None, None]
    assert [one and one.text for one in Oracle(judge, problem).answers(inputs)] == answers
    with Probe(judge, problem, Settings()) as probe:
        assert [pair and pair[1] for pair in map(probe.answered, inputs)] == answers


def test_validators_filter_generated_inputs(judge, tmp_path):
    made = pairs(
        judge, problem_of(tmp_path, "validators: [{exit-code: ordered.c}]", **{"ordered.c": ORDERED})
    )
    assert len(made) >= 10
    assert all(a <= b for a, b in made)


def test_a_testlib_validator_is_told_each_group_of_an_input(judge, tmp_path):
    yaml = "validators: [{testlib: even.c}]\n"
    yaml += "groups: [{name: all, points: 1}, {name: small, points: 1, bounds: {a: 0..4}}]"
    firsts = {a for a, _ in pairs(judge, problem_of(tmp_path, yaml, **{"even.c": EVEN_IN_SMALL}))}
    assert {0, 9} <= firsts
    assert not firsts & {1, 3}
    with pytest.raises(ProblemError, match=r"even\.c --group small rejects it"):
        prepare(judge, problem_of(tmp_path, yaml, **{"tests/odd.in": "3 3\n"}))
    assert judge_cli("validate", tmp_path, tmp_path / "tests/odd.in").returncode == 1
