"""Packages through the real judge."""

from support.packages import MODERN, RIGHT, WRONG, cases

from judge.judging.suite import prepare
from judge.judging.time_limit import FALLBACK_MS, limit_for
from judge.model.problem import Timing
from judge.workflows.check import check_variants

STATED = MODERN + "limits: {time_limit: 5}\n"


def checked(judge, problem):
    results = check_variants(judge, prepare(judge, problem), problem.variants)
    return {result.path.partition("submissions/")[2]: result for result in results}


def busy(seconds):
    return f"import time\nwhile time.process_time() < {seconds}: pass\n"


def test_limit_is_the_next_multiple_of_the_resolution():
    assert [limit_for(ms, Timing(5)) for ms in (0, 200, 201)] == [1000, 1000, 2000]
    assert limit_for(120, Timing(2.5, 100)) == 300


def test_time_limit_is_derived_from_submissions_that_must_not_be_slow(judge, load):
    metadata = MODERN + "limits: {time_multipliers: {ac_to_time_limit: 10}}"
    files = {"submissions/wrong_answer/a.py": busy(0.41) + WRONG}
    derived = prepare(judge, load(metadata, files)).problem
    assert derived.timing is None
    assert 5000 <= derived.limits.cpu_ms < 30_000
    opt_out = {"submissions/submissions.yaml": "wrong_answer: {use_for_time_limit: false}"}
    assert prepare(judge, load(metadata, files | opt_out)).problem.limits.cpu_ms < derived.limits.cpu_ms


def test_package_with_nothing_to_time_says_which_limit_it_gets(judge, load):
    suite = prepare(judge, load("", {"submissions/accepted/right.py": "not python!"}))
    assert suite.problem.limits.cpu_ms == FALLBACK_MS
    assert "no submission could be timed" in suite.notes[0]


def test_reference_is_the_first_accepted_that_builds_but_answers_are_the_packages(judge, load):
    files = {"submissions/accepted/a.py": "not python!", "data/sample/2.ans": "four\n"}
    suite = prepare(judge, load(STATED, files))
    assert [ref.path.name for ref in suite.problem.references] == ["right.py"]
    assert judge.store.get(suite.tests[0].answer) == b"four\n"


def test_legacy_crash_may_come_after_a_wrong_answer(judge, load):
    files = {".timelimit": "5", "submissions/run_time_error/a.py": "assert input() == '2'"}
    result = checked(judge, load("", files))["run_time_error/a.py"]
    assert ([case.verdict for case in result.cases], result.mismatch) == (["WA", "RTE"], None)


def test_legacy_partial_solution_is_scored_by_the_graders(judge, load):
    files = cases("secret/a", 2) | cases("secret/b", 2, 3)
    files |= {
        ".timelimit": "5",
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\naccept_score: 50",
        "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "grader_flags: min",
        "data/secret/b/testdata.yaml": "grader_flags: min",
        "submissions/partially_accepted/half.py": WRONG,
        "submissions/partially_accepted/none.py": "print(0)",
        "submissions/partially_accepted/whole.py": RIGHT,
    }
    results = checked(judge, load("type: scoring", files)).values()
    assert [(each.score, each.as_expected) for each in results] == [
        (100, True),
        (50, True),
        (0, False),
        (100, False),
    ]


def test_included_driver_starts_the_program_with_constants_filled_in(judge, load):
    files = {
        "include/python3/__main__.py": "from right import times\nprint(times(int(input())))",
        "submissions/accepted/right.py": "def times(n): return {{factor}} * n",
    }
    assert checked(judge, load(STATED + "constants: {factor: 2}", files))["accepted/right.py"].verdict == "AC"


def test_folder_with_two_possible_starts_runs_main(judge, load):
    files = {"submissions/accepted/two/a.py": WRONG, "submissions/accepted/two/main.py": RIGHT}
    assert checked(judge, load(STATED, files))["accepted/two"].verdict == "AC"


def test_python_gets_a_second_chance_with_pypy(judge, load):
    files = {"submissions/accepted/a.py": "import __pypy__\n" + RIGHT}
    results = checked(judge, load(STATED, files)).values()
    assert [(each.verdict, each.language) for each in results] == [("AC", "pypy"), ("AC", "python")]


def test_interactor_can_end_the_input_by_closing_its_output(judge, load):
    interactor = """import os, sys
os.write(1, open(sys.argv[1], "rb").read())
os.close(1)
sys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)
"""
    files = {
        "output_validator/interactor.py": interactor,
        "submissions/accepted/right.py": "print(2 * int(open(0).read()))",
    }
    assert checked(judge, load(STATED + "type: interactive", files))["accepted/right.py"].verdict == "AC"


def test_waiting_for_a_slow_interactor_is_not_the_programs_fault(judge, load):
    files = {
        "output_validator/interactor.py": busy(1.8) + "print(2, flush=True)\ninput()\nexit(42)",
        "data/sample/2.in": "5\n",  # the same as the secret test
        "data/sample/2.ans": "10\n",
    }
    problem = load(MODERN + "type: interactive\nlimits: {time_limit: 0.5}", files)
    assert checked(judge, problem)["accepted/right.py"].verdict == "AC"


def test_program_that_closes_its_output_and_then_crashes_is_rte(judge, load):
    files = {
        "output_validator/interactor.py": "exit(42 if open(0).read() else 43)",
        "submissions/accepted/right.py": "print(1)",
        "submissions/run_time_error/a.py": "import os, time\nos.close(1)\ntime.sleep(0.5)\nos._exit(1)",
    }
    assert checked(judge, load(STATED + "type: interactive", files))["run_time_error/a.py"].verdict == "RTE"


def test_output_validator_is_held_to_the_validation_time(judge, load):
    files = {"output_validator/slow.py": busy(1.5) + "raise SystemExit(42)\n"}
    problem = load(MODERN + "limits: {time_limit: 5, validation_time: 0.2}\n", files)
    assert problem.notes == ()
    assert checked(judge, problem)["accepted/right.py"].verdict == "JE"
