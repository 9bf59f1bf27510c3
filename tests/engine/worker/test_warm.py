"""Warm runtimes give the verdicts of fresh processes."""

from dataclasses import replace

import pytest
from support import ROOT, judge_cli, sum_problem, write
from support.configured import Judge, find_problem, load_program

from judge.engine.worker.warm_compiler import WarmCompilers
from judge.judging.judge import Options
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.model.limits import Isolation
from judge.sandbox import Launcher

LEVELS = [Isolation.NAMESPACES, Isolation.LANDLOCK]
TESTS = [(1, 2), (3, 4), (5, 6), (7, 8)]
READ = "a, b = map(int, input().split())\n"
# Each prints the right sum only if it finds nothing of an earlier test, and can reach no other process.
PYTHON = {
    "modules.py": "import math, sys\nprint(sum(map(int, input().split())) + hasattr(math, 'x'))\nmath.x = 1",
    "scratch.py": f"import os\n{READ}print(a + b + len(os.listdir()))\nopen('left', 'w').close()",
    "settings.py": f"import os, signal\n{READ}print(a + b + os.umask(0) - 0o22 + signal.alarm(9))",
    "stdin_is_a_file.py": "import os\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())))",
    "environment.py": f"import os\n{READ}print(a + b + ('LD_PRELOAD' in os.environ))",
    "own_module/main.py": f"import heapq\n{READ}print(a + b + heapq.ZERO)",
    "own_module/heapq.py": "ZERO = 0",
    "threads.py": f"import threading\n{READ}threading.Thread(target=print, args=[a + b]).start()",
    "at_exit.py": f"{READ}out = open(1, 'w')\nout.write(str(a + b))",
    "pypy.py": f"#!/usr/bin/pypy3\nimport math\n{READ}print(a + b + hasattr(math, 'x'))\nmath.x = 1",
    "reaches_out.py": f"""import os
{READ}
def works(step):
    try:
        step()
    except OSError:
        return False
    return True
near = [each for each in range(max(2, os.getpid() - 99), os.getpid()) if each != os.getppid()]
reached = [works(lambda: os.kill(each, 0)) for each in near]
for proc in ("/proc", "/proc/.all"):
    reached += [works(lambda: open(f"{{proc}}/{{each}}/mem")) for each in near]
print(a + b + any(reached) + works(lambda: os.fork() or os._exit(0)))
""",
}


def java(body, members=""):
    return f"""import java.io.*; import java.util.*;
public class Main {{ {members}
  public static void main(String[] args) throws Exception {{
    Scanner in = new Scanner(System.in); int sum = in.nextInt() + in.nextInt();
    {body}
  }}
}}"""


SHARING_A_JVM = {
    "statics": java("System.out.println(sum + runs++);", "static int runs;"),
    "closes": java("PrintWriter out = new PrintWriter(System.out); out.print(sum); out.close(); in.close();"),
    "exits": java("try { System.out.println(sum); System.exit(0); } finally { System.out.println(0); }"),
    "streams": java(
        "System.out.println(List.of(new P(sum)).stream().mapToInt(P::x).sum());", "record P(int x) {}"
    ),
    "hashes_numbers": java(
        "Map<Integer, int[]> all = new HashMap<>(); all.put(1, new int[] {sum});"
        "System.out.print(all.get(1)[0]);"
    ),
}
# Each would keep something in a JVM, or could tell that it is not alone there.
NEEDING_THEIR_OWN_JVM = {
    "property": java('System.out.println(sum + (System.setProperty("x", "1") == null ? 0 : 1));'),
    "locale": java('System.out.printf("%.0f", sum + 0.0); Locale.setDefault(new Locale("ar", "EG"));'),
    "intern": java('String s = "q" + args.length; System.out.println(sum + (s.intern() == s ? 0 : 1));'),
    "thread": java("new Thread(() -> System.out.println(sum)).start();"),
    "inherits": java(
        "new T(sum).start();", "static class T extends Thread { T(int n) { System.out.print(n); } }"
    ),
    "reflects": java("System.out.println(sum + Main.class.getDeclaredFields().length);"),
    "file": java('new PrintWriter("left").close(); System.out.println(sum);'),
    "hashes_an_enum": java("System.out.print(new HashMap<>(Map.of(E.A, sum)).get(E.A));", "enum E { A }"),
    "hashes_an_object": java("System.out.print(sum * new HashSet<>(List.of(new Main())).size());"),
    "hashes_an_array": java("Set<int[]> all = new HashSet<>(); all.add(new int[1]); System.out.print(sum);"),
    "finalizer": java("System.out.println(sum);", "protected void finalize() {}"),
}


def judged(problem, paths, **options):
    with Judge(Options(rerun=True, **options)) as judge:
        suite = prepare(judge, find_problem(str(problem)))
        if len(suite.tests) > 20:
            suite = replace(suite, tests=suite.tests[::12])
        return list(judge_programs(judge, suite, list(map(load_program, paths))))


def verdicts(result):
    return [case.verdict for case in result.cases]


def warmth(result):
    return [case.warm for case in result.cases]


def java_programs(folder, sources):
    return [write(folder / name, {"Main.java": text}) / "Main.java" for name, text in sources.items()]


@pytest.mark.parametrize("isolation", LEVELS)
def test_a_forked_python_finds_nothing_of_other_tests(tmp_path, isolation):
    problem, folder = sum_problem(tmp_path / "p", tests=TESTS), write(tmp_path / "s", PYTHON)
    for fresh in (False, True):
        for result in judged(problem, sorted(folder.iterdir()), isolation=isolation, fresh=fresh):
            assert (result.verdict, warmth(result)) == ("AC", [not fresh] * 4), result.path


def test_a_forked_python_fails_as_a_fresh_one(tmp_path):
    program = f"""import os
{READ}
if a == 3: [][0]
if a == 5: os.kill(os.getpid(), 9)
for _ in range(10**9 if a == 7 else 0): pass
print(a + b)
"""
    limits = "limits: {time: 500ms, languages: {python: {time_factor: 1}}}"
    problem, path = sum_problem(tmp_path / "p", limits, TESTS), write(tmp_path, {"a.py": program}) / "a.py"
    (warm,), (fresh,) = (judged(problem, [path], fresh=fresh, jobs=1) for fresh in (False, True))
    assert verdicts(warm) == verdicts(fresh) == ["AC", "RTE", "RTE", "TLE"]
    assert warmth(warm)[:3] == [True, True, False]
    assert warm.cases[1].evidence.stderr == fresh.cases[1].evidence.stderr


def test_without_its_library_an_interpreter_runs_no_program(tmp_path, monkeypatch):
    monkeypatch.setattr(Launcher, "fork_server", lambda self: write(tmp_path, {"lib.so": ""}) / "lib.so")
    path = write(tmp_path, {"a.py": PYTHON["reaches_out.py"]}) / "a.py"
    (result,) = judged(sum_problem(tmp_path / "p", tests=TESTS), [path])
    assert (result.verdict, warmth(result)) == ("AC", [False] * 4)


@pytest.mark.parametrize("isolation", LEVELS)
def test_tests_share_a_jvm_and_nothing_in_it(tmp_path, isolation):
    problem = sum_problem(tmp_path / "p", "limits: {time: 10s}", TESTS)
    for result in judged(problem, java_programs(tmp_path, SHARING_A_JVM), isolation=isolation, jobs=1):
        assert (result.verdict, warmth(result)) == ("AC", [True] * 4), result.path


def test_a_program_that_could_leave_something_in_a_jvm_gets_its_own(tmp_path):
    problem = sum_problem(tmp_path / "p", tests=TESTS[:2])
    for result in judged(problem, java_programs(tmp_path, NEEDING_THEIR_OWN_JVM)):
        assert (result.verdict, warmth(result)) == ("AC", [False] * 2), result.path


def test_a_fresh_jvm_decides_each_kind_of_failure_and_whatever_nears_a_limit(tmp_path):
    body = """if (sum < 4) System.out.println(-1); else if (sum < 6) throw new IllegalStateException();
    else if (sum == 6) System.exit(3); else if (sum == 7) System.out.println(new int[1 << 30].length);
    else if (sum == 8) main(null, 0); else System.out.println(sum);"""
    program = java(body, "static void main(int[] a, int n) { throw new StackOverflowError(); }")
    tests = [(0, 9), (0, 1), (0, 2), (0, 4), (0, 5), (0, 6), (0, 7), (0, 8)]
    problem, paths = (
        sum_problem(tmp_path / "p", "limits: {time: 10s}", tests),
        java_programs(tmp_path, {"a": program}),
    )
    (warm,), (fresh,) = (judged(problem, paths, fresh=fresh, jobs=1) for fresh in (False, True))
    assert verdicts(warm) == verdicts(fresh) == ["AC", "WA", "WA", "RTE", "RTE", "RTE", "MLE", "RTE"]
    assert warmth(warm) == [True, False, True, False, True, False, False, False]
    assert (
        warm.cases[4].message
        == fresh.cases[4].message
        == "exited with code 1 (java.lang.IllegalStateException)"
    )


def test_a_running_javac_builds_each_program_alone_and_a_fresh_one_reports_errors(tmp_path, monkeypatch):
    built, compile = [], WarmCompilers.compile

    def recorded(*arguments):
        built.append(compile(*arguments))
        return built[-1]

    monkeypatch.setattr(WarmCompilers, "compile", recorded)
    unique = f"// {tmp_path}\n"
    helper = "class Helper { static int zero; }"
    sources = {
        str(number): java("System.out.print(sum);") + helper + unique + f"//{number}" for number in range(3)
    }
    sources["borrows"] = java("System.out.print(sum + Helper.zero);") + unique
    results = judged(sum_problem(tmp_path / "p"), java_programs(tmp_path, sources), jobs=1)
    assert [result.verdict for result in results] == ["AC", "AC", "AC", "CE"]
    assert "Helper" in results[-1].compiler_output
    assert [outcome is not None for outcome in built] == [True, True, True, False]


@pytest.mark.parametrize("isolation", LEVELS)
def test_bundled_variants_get_the_same_verdicts_warm_and_fresh(isolation):
    paths = [
        path for kind in ("py", "java") for path in sorted(ROOT.glob(f"solutions/laboratory/*/*.{kind}"))
    ]
    warm, fresh = (judged("laboratory", paths, isolation=isolation, fresh=fresh) for fresh in (False, True))
    assert list(map(verdicts, warm)) == list(map(verdicts, fresh))
    assert all(map(any, map(warmth, warm))) and not any(map(any, map(warmth, fresh)))


def test_the_command_says_which_runs_were_warm(tmp_path):
    write(sum_problem(tmp_path / "p", tests=TESTS).parent, {"a.py": f"{READ}print(a + b)"})
    assert "4 warm" in judge_cli("run", "p", "a.py", cwd=tmp_path).stdout
    assert "warm" not in judge_cli("run", "p", "a.py", "--fresh", cwd=tmp_path).stdout
