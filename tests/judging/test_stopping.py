"""A cap on timeouts, and stopping at the first failure."""

import pytest
from support import SUM_C, judge_cli, judge_file, judge_json, sum_problem, write
from support.configured import Judge, find_problem

from judge.judging.judge import Options
from judge.model.errors import ProblemError

TESTS = [(a, 0) for a in range(1, 11)]
LOOPS_ON_EVEN = SUM_C.replace("printf", "for (volatile int on = a % 2 == 0; on;); printf")
WRONG_ON_TWO = SUM_C.replace("a + b", "a + b + (a == 2)")


def verdicts(submission):
    return " ".join(case["verdict"] for case in submission["cases"])


def grade(tmp_path, yaml, source, *words):
    problem = sum_problem(tmp_path / "sum", yaml, TESTS)
    students = write(tmp_path / "class", {"s01.c": source})
    done, results = judge_json(
        tmp_path, "grade", problem, students, "--out", tmp_path / "out", "--no-shrink", *words
    )
    return done, results["submissions"][0], results["classroom"]


def test_the_same_tests_are_skipped_whatever_the_jobs_and_the_cache(tmp_path):
    problem = sum_problem(tmp_path / "sum", "limits: {time: 50ms, timeouts: 2}\nscoring: share", TESTS)
    path = write(tmp_path, {"a.c": LOOPS_ON_EVEN}) / "a.c"
    runs = [
        (Options(jobs=1, rerun=True), 4),
        (Options(jobs=5, rerun=True), 4),
        (Options(max_timeouts=9), 10),
        (Options(), 4),  # every test is cached by now
        (Options(max_timeouts=1), 2),
    ]
    for options, ran in runs:
        with Judge(options) as judge:
            result = judge_file(judge, problem, path)
        assert [case.verdict for case in result.cases] == ["AC", "TLE"] * (ran // 2) + ["SKIP"] * (10 - ran)
        assert (result.score, result.stopped_early) == (5 * ran, False)


def test_a_capped_run_shows_its_score_and_why(tmp_path):
    problem = sum_problem(tmp_path / "sum", "limits: {time: 50ms}", TESTS)
    path = write(tmp_path, {"a.c": LOOPS_ON_EVEN}) / "a.c"
    said = judge_cli("run", problem, path, "--max-timeouts", 2, "--no-shrink").stdout
    assert "score 11.11/100" in said
    assert "stopped after 2 timeouts, so 6 tests did not run" in said


def test_the_teacher_hears_what_timeouts_cost_until_there_is_a_cap(tmp_path):
    done, submission, _ = grade(tmp_path, "limits: {time: 50ms}", LOOPS_ON_EVEN)
    assert submission["score"] == pytest.approx(400 / 9)
    assert "on 5 tests, which costs 250 ms. With --max-timeouts 3" in done.stderr
    _, submission, classroom = grade(tmp_path, "limits: {time: 50ms}", LOOPS_ON_EVEN, "--max-timeouts", 3)
    assert verdicts(submission) == "AC TLE AC TLE AC TLE SKIP SKIP SKIP SKIP"
    assert (classroom["roll"][0]["score"], classroom["notes"]) == (pytest.approx(200 / 9), [])


@pytest.mark.parametrize(
    ("yaml", "words", "score"), [("scoring: pass-fail", [], 0), ("scoring: share", ["--fail-fast"], 10)]
)
def test_grading_stops_at_the_first_failure(tmp_path, yaml, words, score):
    done, submission, classroom = grade(tmp_path, yaml, WRONG_ON_TWO, *words)
    assert verdicts(submission) == "AC WA" + " SKIP" * 8
    assert classroom["roll"][0]["score"] == score
    assert ("Grade without it" in done.stderr) == bool(words)
    (page,) = (tmp_path / "out" / "students").rglob("*.html")
    assert "stopped after the first failure" in page.read_text()


@pytest.mark.parametrize("value", ["0", "-1", "few", "2.5"])
def test_a_cap_is_a_whole_number_above_zero(tmp_path, value):
    with pytest.raises(ProblemError) as raised:
        find_problem(str(sum_problem(tmp_path, f"limits: {{timeouts: {value}}}")))
    assert raised.value.location.line == 2
