"""Problems' own checkers and interactors."""

from dataclasses import replace

import pytest
from support import SUM_PY, judge_file, sum_problem, write

ICPC = """import sys
given, answer, feedback = sys.argv[1:4]
if sys.stdin.read().split() == open(answer).read().split():
    sys.exit(42)
open(feedback + "teammessage.txt", "w").write("not the sum of " + open(given).read())
open(feedback + "judgemessage.txt", "w").write("wanted " + open(answer).read())
sys.exit(43)
"""
TESTLIB = """import sys
given, output, answer = (open(name).read().split() for name in sys.argv[1:4])
sys.exit(0 if output == answer else "wrong answer not the sum")
"""
FUNCTION = """def check(input, output, answer):
    assert int(output) == sum(map(int, input.split())), "not the sum"
    return True
"""


def judged(judge, folder, yaml, referee, program):
    problem = sum_problem(folder / "p", yaml, **{"referee.py": referee})
    return judge_file(judge, problem, write(folder, {"a.py": program}) / "a.py")


@pytest.mark.parametrize(
    ("kind", "checker"), [("icpc", ICPC), ("testlib", TESTLIB), ("python", FUNCTION)], ids=range(3)
)
def test_a_checker_decides_and_its_message_reaches_the_result(judge, tmp_path, kind, checker):
    yaml = f"checker: {{{kind}: referee.py}}"
    assert judged(judge, tmp_path, yaml, checker, SUM_PY).verdict == "AC"
    (case,) = judged(judge, tmp_path, yaml, checker, "print(4)").cases
    assert case.verdict == "WA"
    assert "not the sum" in case.message
    assert case.private_message == ("wanted 3" if kind == "icpc" else "")


@pytest.mark.parametrize(
    ("kind", "checker"),
    [
        ("python", "def check(input, output, answer): return 0.25, 'close'"),
        ("testlib", "import sys; sys.stderr.write('points 0.25 close'); sys.exit(7)"),
        ("testlib", "import sys; sys.stderr.write('partially correct (25) close'); sys.exit(25)"),
    ],
)
def test_a_checker_may_give_part_of_the_points(judge, tmp_path, kind, checker):
    assert (
        judged(judge, tmp_path, f"checker: {{{kind}: referee.py}}\nscoring: share", checker, SUM_PY).score
        == 25
    )


@pytest.mark.parametrize(
    ("kind", "checker"),
    [
        ("icpc", "pass"),
        ("icpc", "import os; os.abort()"),
        ("icpc", "import time\nwhile time.process_time() < 20: pass"),
        ("icpc", "def ("),
        ("icpc", "import sys; open(sys.argv[3] + 'score.txt', 'w').write('nan'); sys.exit(42)"),
        ("testlib", "1 / 0"),
        ("testlib", "import sys; sys.exit(3)"),
        ("python", "def check(input, output, answer): 1 / 0"),
        ("python", "def check(input, output, answer): pass"),
        ("python", "def check(input, output, answer): return 'wrong'"),
    ],
)
def test_a_failing_checker_is_je_and_never_a_score(judge, tmp_path, monkeypatch, kind, checker):
    rules = judge.rules
    monkeypatch.setattr(judge, "rules", lambda *args, **more: replace(rules(*args, **more), cpu_ms=1000))
    result = judged(judge, tmp_path, f"checker: {{{kind}: referee.py}}", checker, SUM_PY)
    assert (result.verdict, result.score) == ("JE", None)
    assert "process_time" not in checker or "CPU time" in result.message
    assert "checker" in result.message


def test_a_checker_cannot_read_outside_its_own_files(judge, tmp_path):
    checker = f"def check(input, output, answer): return bool(open({str(tmp_path / 'a.py')!r}).read())"
    assert judged(judge, tmp_path, "checker: {python: referee.py}", checker, SUM_PY).verdict == "JE"


INTERACTOR = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
if sys.stdin.readline().strip() != "3":
    sys.exit({wrong})
print("bye", flush=True)
sys.exit({right})
"""
ASK = "total = sum(map(int, input().split()))\n"
QUICK = "limits: {time: 500ms, languages: {python: {}}}\n"


@pytest.mark.parametrize(("kind", "right", "wrong"), [("icpc", 42, 43), ("testlib", 0, 1)])
@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        (ASK + "print(total, flush=True)\ninput()", "AC"),
        (ASK + "print(total)", "AC"),
        (ASK + "print(4, flush=True)\ninput()", "WA"),
        (ASK + "print(4, flush=True)\nfor _ in range(10**9): pass", "WA"),
        ("pass", "WA"),
        ("1 / 0", "RTE"),
        (ASK + "print(total, flush=True)\ninput()\n1 / 0", "RTE"),
        (ASK + "import sys\nsys.stdout.write('3\\n')\nsys.stdin.readline()", "TLE"),
    ],
    ids=[
        "right",
        "leaves-early",
        "rejected-then-crashes",
        "rejected-then-spins",
        "exits",
        "crashes",
        "crashes-late",
        "no-flush",
    ],
)
def test_an_interactive_verdict_follows_who_ended_first(
    judge, tmp_path, kind, right, wrong, program, verdict
):
    interactor = INTERACTOR.format(right=right, wrong=wrong)
    (case,) = judged(
        judge, tmp_path, QUICK + f"interactor: {{{kind}: referee.py}}", interactor, program
    ).cases
    assert case.verdict == verdict, case
    assert ("Flush" in case.hint) == (verdict == "TLE")


def test_a_failed_dialogue_is_recorded(judge, tmp_path):
    interactor = INTERACTOR.format(right=42, wrong=43)
    result = judged(judge, tmp_path, "interactor: {icpc: referee.py}", interactor, ASK + "print(4)")
    assert result.cases[0].evidence.dialogue == "<1 2\n>4"


TWO_PASSES = """import sys
given, _, feedback = sys.argv[1:4]
words, output = open(given).read().split(), sys.stdin.read().strip()
if words[0] != "again":
    open(feedback + "nextpass.in", "w").write("again " + output + "\\n")
    sys.exit(42)
sys.exit(42 if output == "3" else 43)
"""


@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        ("a, b = input().split()\nprint(b if a == 'again' else int(a) + int(b))", "AC"),
        ("a, b = input().split()\nprint(0 if a == 'again' else 3)", "WA"),
        (
            "a, b = input().split()\n"
            "print(open('note').read() if a == 'again' else open('note', 'w').write('3'))",
            "RTE",
        ),
    ],
    ids=["right", "wrong-in-the-second", "keeps-a-note"],
)
def test_each_pass_starts_afresh_on_the_checkers_input(judge, tmp_path, program, verdict):
    assert (
        judged(judge, tmp_path, "checker: {icpc: referee.py}\npasses: 2", TWO_PASSES, program).verdict
        == verdict
    )


def test_asking_for_too_many_passes_is_je(judge, tmp_path):
    checker = "import sys; open(sys.argv[3] + 'nextpass.in', 'w').write('1 1'); sys.exit(42)"
    assert judged(judge, tmp_path, "checker: {icpc: referee.py}\npasses: 2", checker, SUM_PY).verdict == "JE"


def test_a_checker_has_the_minute_that_the_package_format_expects(judge, tmp_path):
    checker = "import resource; exit(42 if resource.getrlimit(resource.RLIMIT_CPU)[0] >= 60 else 43)"
    assert judged(judge, tmp_path, "checker: {icpc: referee.py}", checker, SUM_PY).verdict == "AC"


@pytest.mark.parametrize("closing", ["", "fclose(stdout); usleep(300000);"])
def test_a_crash_after_the_interactor_has_rejected_is_a_wrong_answer(judge, tmp_path, closing):
    interactor = (
        f"#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ getchar(); {closing} return 43; }}"
    )
    guess = "System.out.println(8); new java.util.Scanner(System.in).next();"
    files = {f"p/tests/{number}.in": f"{number}\n" for number in range(4)}
    files |= {"p/problem.yaml": "interactor: {icpc: ask.c}", "p/ask.c": interactor}
    write(tmp_path, files | {"A.java": f"class A {{ public static void main(String[] a) {{ {guess} }} }}"})
    assert {case.verdict for case in judge_file(judge, tmp_path / "p", tmp_path / "A.java").cases} == {"WA"}
