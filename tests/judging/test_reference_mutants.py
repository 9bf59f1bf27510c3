import pytest
from support import write

from judge.generate.plan.candidates import Candidate
from judge.generate.plan.guided.killers import killers
from judge.generate.recipe import Recipe
from judge.judging.reference_mutants import ReferenceMutants
from judge.model.trace import Trace
from judge.problem.load import load_problem

SPEC = "input: [{a: 1..10^6, b: 1..10^6}]\n"
C_BODY = """
    int a, b, halves = 0, seen[20] = {0};
    if (scanf("%d %d", &a, &b) != 2) return 1;
    while (a % 2 == 0) { a /= 2; seen[halves] = 1; halves += 1; }
    printf("%d\\n", b > 500 ? halves + seen[0] : -1);
    return 0;
"""
PYTHON_BODY = """
    halves = 0
    while a % 2 == 0:
        a //= 2
        halves += 1
    return halves if b > 500 else -1
"""
# In each, only b = 500 tells `>` from `>=`, and some mutants never end.
PROBLEMS = {
    "c": ("", "main.c", f"#include <stdio.h>\nint main(void) {{{C_BODY}}}"),
    "a class that lacks an operator": (
        "",
        "main.cpp",
        "#include <cstdio>\nstruct Box { int operator-(Box) { return 0; } } box;\n"
        f"int main() {{ if (box - box) return 2; {C_BODY}}}",
    ),
    "script": ("", "main.py", f"import sys\ndef f(a, b):{PYTHON_BODY}print(f(*map(int, input().split())))"),
    "function": ("function: f(a, b)", "main.py", f"def f(a, b):{PYTHON_BODY}"),
}


def mutants_for(judge, folder, keys, name, source):
    problem = load_problem(write(folder, {"problem.yaml": SPEC + keys, f"reference/{name}": source}))
    return ReferenceMutants.of(judge, problem)


def candidates(*texts):
    return [Candidate(Recipe(0), text.encode(), b"", Trace(steps=5)) for text in texts]


@pytest.mark.parametrize("kind", PROBLEMS)
def test_only_an_input_that_kills_a_subtle_mutant_is_chosen(judge, tmp_path, kind):
    mutants = mutants_for(judge, tmp_path, *PROBLEMS[kind])
    ordinary = candidates("24 900\n", "7 800\n", "6 30\n", "4096 501\n")
    chosen = killers(mutants, ordinary, candidates("24 901\n", "6 500\n", "6 31\n"), budget_us=10**6)
    assert [one.data for one in chosen] == [b"6 500\n"]


def test_a_reference_that_draws_random_numbers_has_no_mutants(judge, tmp_path):
    assert mutants_for(judge, tmp_path, "", "main.py", "import random\nprint(random.random() < 2)") is None
