"""One engine with several callers. The programs that never end are cancelled, and have a time limit too."""

import gc
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import SUM_PY, sum_problem, with_locked_tests, write
from support.configured import Judge, Store, find_problem

from judge.engine.cancellation import CancelledError
from judge.engine.handle import Built, CaseJudged, Started
from judge.engine.scheduler import Priority
from judge.engine.service import Engine
from judge.judging.judge import Options
from judge.judging.probe import Probe
from judge.judging.submissions import Submission, judge_programs
from judge.judging.suite import prepare
from judge.model.program import Program, SourceFile
from judge.store import upkeep
from judge.workflows.counterexamples import with_counterexample

TESTS = [(1, 2), (3, 4), (5, 6)]
ENDLESS = "while True: pass"
PATIENT = "limits: {time: 60s}"
CHECKER = "def check(input, output, answer):\n    return output.split() == answer.split()\n"


def python(source):
    return Program("a.py", "python", (SourceFile("a.py", source.encode()),), "a.py")


def prepared(engine, folder):
    with Judge(engine=engine) as judge:
        return prepare(judge, find_problem(str(folder)))


def started(submission):
    assert next(submission.handle.events()) == Started()
    return submission


@pytest.fixture
def one_slot(own_cache):
    with Engine(Store(), slots=1) as engine:
        yield engine


@pytest.fixture
def suite(one_slot, tmp_path):
    return prepared(one_slot, sum_problem(tmp_path / "sum", PATIENT, TESTS))


def test_events_tell_of_the_start_the_build_and_each_case_even_from_the_cache(one_slot, suite):
    for _ in range(2):
        with Judge(engine=one_slot) as judge:
            submission = Submission(judge, suite, python("print(7)"))
            start, build, *cases = submission.handle.events()
            assert (start, build) == (Started(), Built(True))
            assert all(isinstance(case, CaseJudged) for case in cases)
            assert {case.index: case.outcome.judgement.verdict for case in cases} == {
                0: "WA",
                1: "AC",
                2: "WA",
            }
            assert submission.result().verdict == "WA"


def test_a_quick_program_after_a_slow_one_gets_its_result_first(one_slot, tmp_path):
    many = prepared(one_slot, sum_problem(tmp_path / "many", PATIENT, [(n, n) for n in range(200)]))
    few = prepared(one_slot, sum_problem(tmp_path / "few", PATIENT, TESTS))
    with Judge(engine=one_slot) as judge:
        slow = started(Submission(judge, many, python(f"import time\ntime.sleep(0.5)\n{SUM_PY}")))
        assert Submission(judge, few, python(SUM_PY)).result().verdict == "AC"
        assert not slow.handle.done


def test_cancelling_one_job_frees_its_slot_and_harms_no_other(one_slot, suite):
    with Judge(engine=one_slot) as judge:
        endless = started(Submission(judge, suite, python(ENDLESS)))
        queued, right = (Submission(judge, suite, python(source)) for source in ("print(3)", SUM_PY))
        queued.handle.cancel()
        endless.handle.cancel()
        for cancelled in (endless, queued):
            with pytest.raises(CancelledError):
                cancelled.result()
        assert right.result().verdict == "AC"
        assert list(queued.handle.events()) == []
        right.handle.cancel()
        assert right.result().verdict == "AC"


def test_an_interrupted_run_is_not_cached_as_a_verdict(one_slot, suite):
    sleepy = python(f"import time\ntime.sleep(0.3)\n{SUM_PY}")
    with Judge(engine=one_slot) as judge:
        threading.Timer(0.3, started(Submission(judge, suite, sleepy)).handle.cancel).run()
        assert Submission(judge, suite, sleepy).result().verdict == "AC"


def test_urgent_work_goes_first_and_owners_take_turns(one_slot, suite):
    queue = [("ann", "NORMAL")] * 3 + [("regrade", "BACKGROUND"), ("bo", "NORMAL"), ("cy", "INTERACTIVE")]
    order = []
    with Judge(engine=one_slot) as judge:
        blocking = started(Submission(judge, suite, python(ENDLESS)))
        handles = [
            one_slot.submit(
                judge.job(suite.problem, python(f"# {number}")),
                priority=Priority[priority],
                owner=owner,
                on_change=lambda handle: order.append(handle.owner),
            )
            for number, (owner, priority) in enumerate(queue)
        ]
        blocking.handle.cancel()
        assert all(handle.result().compiled for handle in handles)
    assert order == ["cy", "ann", "bo", "ann", "ann", "regrade"]


def test_a_stream_of_new_programs_does_not_hold_up_an_earlier_one(own_cache, tmp_path):
    read = []
    with Judge(Options(jobs=2)) as judge:
        suite = prepare(judge, find_problem(str(sum_problem(tmp_path / "sum", PATIENT, TESTS))))
        programs = (read.append(number) or python(f"{SUM_PY}# {number}") for number in range(200))
        assert next(judge_programs(judge, suite, programs)).verdict == "AC"
    assert len(read) < 100


def test_a_search_holds_a_slot_but_gives_way_and_can_be_cancelled(one_slot, suite):
    searching = threading.Event()

    def search(judge):
        with Probe(judge, suite.problem, suite.settings) as probe:
            while probe.compare(python(SUM_PY), b"1 2\n", b"3\n").verdict == "AC":
                searching.set()

    with ThreadPoolExecutor(1) as thread, Judge(engine=one_slot) as background:
        searched = thread.submit(search, background)
        assert searching.wait(60)
        with Judge(Options(priority=Priority.BACKGROUND), engine=one_slot) as judge:
            patient = Submission(judge, suite, python("print(3)"))
            with Judge(Options(owner="ann"), engine=one_slot) as other:
                assert Submission(other, suite, python("print(7)")).result().verdict == "WA"
            background.cancel()
            assert isinstance(searched.exception(60), CancelledError)
            assert patient.result().verdict == "WA"


def test_a_search_that_waits_for_a_job_lends_it_the_only_slot(one_slot, suite):
    with Judge(engine=one_slot) as judge, Probe(judge, suite.problem, suite.settings) as probe:
        assert probe.compare(python(SUM_PY), b"1 2\n", b"3\n").verdict == "AC"
        assert Submission(judge, suite, python("print(7)")).result().verdict == "WA"
        assert probe.compare(python(SUM_PY), b"1 2\n", b"4\n").verdict == "WA"
        assert Built(True) in Submission(judge, suite, python("print(8)")).handle.events()


def test_background_work_is_interrupted_for_other_work_and_then_done_again(one_slot, suite):
    with (
        Judge(Options(priority=Priority.BACKGROUND), engine=one_slot) as regrade,
        Judge(engine=one_slot) as judge,
    ):
        endless = started(Submission(regrade, suite, python(ENDLESS)))
        assert Submission(judge, suite, python(SUM_PY)).result().verdict == "AC"
        assert endless.handle.settled_cases == 0
        endless.handle.cancel()
        sleepy = started(Submission(regrade, suite, python(f"import time\ntime.sleep(0.3)\n{SUM_PY}")))
        assert Submission(judge, suite, python("print(3)")).result().verdict == "WA"
        assert [case.verdict for case in sleepy.result().cases] == ["AC"] * 3


def test_a_listener_that_raises_fails_its_own_job_only(one_slot, suite):
    with Judge(engine=one_slot) as judge:
        failing = judge.submit(judge.job(suite.problem, python("pass")), on_change=lambda handle: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            failing.result()
        assert Submission(judge, suite, python(SUM_PY)).result().verdict == "AC"


def test_closing_the_engine_ends_what_waits_for_it(own_cache, tmp_path):
    with Engine(Store(), slots=1) as engine:
        suite = prepared(engine, sum_problem(tmp_path / "sum", PATIENT))
        judge = Judge(engine=engine)
        submissions = [Submission(judge, suite, python(f"{ENDLESS} # {n}")) for n in range(2)]
    for submission in submissions:
        with pytest.raises(CancelledError):
            submission.result()
    with pytest.raises(CancelledError):
        Submission(judge, suite, python(SUM_PY))


def test_editing_a_problem_changes_no_suite_that_is_in_use(one_slot, tmp_path):
    yaml = "input:\n  - {a: 0..4, b: 0..4}\nchecker: check.py"
    generators = "from judge.generate import generator\n@generator\ndef one():\n    return '4 4'\n"
    files = {"check.py": CHECKER, "reference/main.py": SUM_PY, "generators.py": generators}
    folder = with_locked_tests(sum_problem(tmp_path / "sum", yaml, **files), "0 3\n", "4 4\n")
    before = prepared(one_slot, folder)
    write(
        folder,
        {"check.py": CHECKER.replace("== answer", "in ([], answer").replace("split()\n", "split())\n")},
    )
    after = prepared(one_slot, folder)
    shutil.rmtree(folder)
    with Judge(engine=one_slot) as judge:
        silent = python("pass")
        assert Submission(judge, after, silent).result().verdict == "AC"
        result = with_counterexample(judge, before, silent, Submission(judge, before, silent).result())
    assert (result.verdict, result.counterexample.input, result.notes) == ("WA", "0 0\n", ())


def test_an_open_store_keeps_to_its_cap_but_spares_what_is_held(own_cache, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_SIZE", "1MiB")
    store = Store()
    named, dropped = store.put(b"a" * 100_000), store.put(b"b" * 100_000)
    hold, request = store.hold([named]), store.hold_recent()
    recent = [store.put(bytes([number]) * 300_000) for number in range(5)]
    store.trim()
    assert not store.has(dropped) and all(map(store.has, [named, *recent]))
    request.release()
    for _ in range(600):  # it looks again after a pause
        store.trim()
        if upkeep.used_bytes(store.root) <= 1 << 20:
            break
        time.sleep(0.05)
    assert upkeep.used_bytes(store.root) <= 1 << 20 and store.has(named)
    other = Store()  # another process may need anything
    del hold
    store.put(b"d" * 2_000_000)
    store.trim()
    assert store.has(named)
    other.close()
    store.close()


def in_use(store):
    gc.collect()
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "objects": len(gc.get_objects()),
        "resident_mib": resident_pages * os.sysconf("SC_PAGE_SIZE") >> 20,
        "descriptors": len(list(Path("/proc/self/fd").iterdir())),
        "threads": threading.active_count(),
        "workspaces": len(list(store.root.glob("work/*/*"))),
        "hidden": len(store.holds.hidden()),
    }


def test_an_engine_stays_level_through_600_submissions_with_edits_and_cancellations(
    own_cache, tmp_path, monkeypatch
):
    monkeypatch.setenv("JUDGE_CACHE_SIZE", "2MiB")
    kinds = [(SUM_PY, "AC"), ("print('x' * 9000)", "WA"), ("1 / 0", "RTE"), ("def", "CE"), (ENDLESS, None)]
    current = {}

    def edit(number):
        tests = [(str(number) * 30 + "1", "1" * 70)]  # too long to be held in its digest
        files = {"tests/1.in": " ".join(tests[0]), "tests/1.ans": str(sum(map(int, tests[0])))}
        folder = write(tmp_path / "sum", {"problem.yaml": PATIENT, **files})
        current["suite"] = prepared(engine, folder)

    def submit(number):
        if number % 100 == 0:
            edit(number)
        (source, verdict), suite = kinds[number % len(kinds)], current["suite"]
        with Judge(Options(owner=f"s{number}", priority=Priority(number % 3)), engine=engine) as judge:
            judge.hide(tmp_path / f"upload-{number}")
            submission = Submission(judge, suite, python(f"{source}\n# {number:0200}"))
            if verdict:
                assert submission.result().verdict == verdict
            else:
                (started(submission) if number % 2 else submission).handle.cancel()
                with pytest.raises(CancelledError):
                    submission.result()

    levels = []
    with Engine(Store(), slots=2) as engine, ThreadPoolExecutor(4) as callers:
        edit(1)
        for first in range(0, 600, 200):
            list(callers.map(submit, range(first, first + 200)))
            list(callers.map(submit, (first + 201, first + 202)))  # the cancelled runs have ended by now
            levels.append(in_use(engine.store))
            assert upkeep.used_bytes(engine.store.root) < 1.25 * (2 << 20)
    allowed = {
        "objects": 500,
        "resident_mib": 12,
        "descriptors": 8,
        "threads": 0,
        "workspaces": 2,
        "hidden": 0,
    }
    growth = {name: levels[-1][name] - levels[0][name] for name in allowed}
    assert all(growth[name] <= allowed[name] for name in allowed), levels
