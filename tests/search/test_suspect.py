import pytest
from support import write

from judge.judging.probe import Probe
from judge.languages.programs import load_program
from judge.model.problem import Settings
from judge.problem.load import load_problem
from judge.search.suspect import CopyRun, Suspect

HAS_PROBES = "'_judge' + '_branch' in globals()"


@pytest.mark.parametrize("fault", ["print(7)", "exit(3)"])
def test_a_copy_that_behaves_differently_is_given_up(judge, tmp_path, fault):
    files = {"p/problem.yaml": "input: [a: 1..9]", "p/reference/main.py": "print(0)"}
    write(tmp_path, files | {"a.py": f"if {HAS_PROBES}: {fault}\nprint(0)"})
    with Probe(judge, load_problem(tmp_path / "p"), Settings()) as probe:
        suspect = Suspect(probe, probe.problem.spec, load_program(tmp_path / "a.py", judge.config), seed=0)
        runs = [suspect.run_copy(b"1\n", b"0\n") for _ in range(41)]
    assert not any(run.passed for run in runs)
    assert runs[-1] == CopyRun()
    assert not suspect.is_untried
