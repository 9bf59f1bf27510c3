import pytest
from support import write

from judge.judging.probe import Probe
from judge.languages.programs import load_program
from judge.languages.traced_copies import runs_alike_everywhere
from judge.model.problem import Settings
from judge.model.program import Program, SourceFile
from judge.model.trace import Measure
from judge.model.verdict import Verdict
from judge.problem.load import load_problem
from judge.search.suspect import Suspect

# A probe in the wrong place would keep each of these from compiling, or change what it returns.
TRAPS = """
package traps;
import java.util.*;
public class Traps {
    interface Limits { int MOST = 3; }
    static class Math { }
    static class Long { }
    static final boolean RUNS = Limits.MOST > 2 && true;
    static int forever(int n) { while (true) if (n++ > 5) return 1; }
    static int byConstant(int n) { while (RUNS) { if (n++ > 5) return 1; } }
    static int noCondition(int n) { for (;;) if (++n > 5) return 1; }
    static int once(int n) { do { if (n++ > 5) return 1; } while (1 < Limits.MOST); }
    static int assigned(int n) {
        int x, y;
        if (n < 0 || (y = n) < 0) return 0;
        return n > 0 && (x = n) > 0 ? x / y : 0;
    }
    static int patterns(Object o) {
        if (!(o instanceof Integer i) || i < 0) return 0;
        return o instanceof Number n && /* a comment */ n.intValue() == i ? 1 : 0;
    }
    static int boxes() {
        Integer a = 1000, b = 1000, none = null;
        return a != b && a == 1000 && a <= b && none != a && none == null && "a" != new String("a") ? 1 : 0;
    }
    static int switches(int n) {
        final int two = Limits.MOST > 2 ? 2 : 4;
        byte narrow = two > 1 ? 1 : 2;
        char letter = 'a';
        switch (n) { case two: case 1 < 2 ? 3 : 4: int unused = 0; default: letter += 1; }
        switch (n) { case 1 -> n += 0; case 2 -> { n *= 1; } default -> n = n + 0; }
        int value = switch (n) { case -1 -> throw new Error(); case -2 -> n += 1; default -> (narrow); };
        String text = "" + java.lang.Math.max(letter, letter) + java.lang.Math.min(1f, n);
        return text.equals("981.0") ? value : 0;
    }
    static int lambdas(int n) {
        List<Integer> list = new ArrayList<>(List.of(n, -1));
        list.sort((x, y) -> x < y ? -1 : 1);
        list.removeIf(x -> x < 0);
        for (int x : list) ;
        return list.size();
    }
    public static int passed(int n) {
        return forever(n) + byConstant(n) + noCondition(n) + once(n) + assigned(n) + patterns(n) + boxes()
            + switches(n) + lambdas(n);
    }
} // no newline"""
MAIN = """
public class Main {
    public static void main(String[] args) { START }
    static void solve() {
        int a = new java.util.Scanner(System.in).nextInt();
        while (a == 99) { }
        System.out.println(traps.Traps.passed(a));
        if (a * 3 == 301) System.exit(0);
        if (a == 7) System.exit(0);
    }
}
"""
STARTS = {"warm": "solve();", "in a thread": 'new Thread(null, Main::solve, "", 1 << 26).start();'}


def suspect_of(probe, path):
    return Suspect(probe, probe.problem.spec, load_program(path, probe.judge.config), seed=0)


@pytest.mark.parametrize("start", STARTS)
def test_a_copy_does_what_the_program_does_and_reports_each_run_alone(judge, tmp_path, start):
    files = {"p/problem.yaml": "input: [a: 1..1000]", "p/reference/main.py": "print(9)"}
    files |= {"s/Main.java": MAIN.replace("START", STARTS[start]), "s/traps/Traps.java": TRAPS}
    write(tmp_path, files)
    with Probe(judge, load_problem(tmp_path / "p"), Settings()) as probe:
        suspect = suspect_of(probe, tmp_path / "s")
        first, exiting, endless, again = (suspect.run_copy(b"%d\n" % a, b"9\n") for a in (100, 7, 99, 100))
        run = probe.compare(suspect._copies[0], b"100\n", b"9\n")
    assert first == again
    assert (300, 301) in first.trace.near_misses
    assert {branch[0] for branch in exiting.trace.branches} == {0, 1}
    assert any(gauge.measure is Measure.MAGNITUDE for gauge in first.trace.readings)
    assert (first.passed, exiting.passed, endless.passed) == (True, True, False)
    assert (run.verdict, run.case_run.outcome.warm) == (Verdict.AC, start == "warm")


def test_a_function_without_a_main_reports_too(judge, tmp_path):
    """The probes have a method of the same name."""
    files = {
        "p/problem.yaml": "function: gap(a)\ninput: [a: 1..1000]",
        "p/reference/main.py": "def gap(a): return 2 * a",
        "Twice.java": "class Twice { static int gap(int a) { return a * 3 == 301 ? 0 : 2 * a; } }",
    }
    write(tmp_path, files)
    with Probe(judge, load_problem(tmp_path / "p"), Settings()) as probe:
        suspect, answered = suspect_of(probe, tmp_path / "Twice.java"), probe.answered(b"100\n")
        assert suspect.run_copy(*answered).trace.near_misses == ((300, 301),)
        assert probe.compare(suspect._copies[0], *answered).case_run.outcome.warm


@pytest.mark.parametrize(
    ("code", "is_alike"),
    [
        ("Map<String, Point> at = new HashMap<>(); at.get(name); // no Random here", True),
        ("TreeSet<Point> seen = new TreeSet<>(); for (Point one : seen) {}", True),
        ("Set<Point> seen = new HashSet<>(); first(seen);", False),
        ("Set<Integer> seen = new HashSet<>(); for (int one : seen) {}", False),
        ("Map<String, Point> at = new HashMap<>(); for (Point one : at.values()) {}", False),
        ("var seen = new HashSet<Integer>(); for (int one : seen) {}", False),
        ("Set<Integer> seen = new HashSet<>(); first(new ArrayList<>(seen));", False),
        ("var at = new ConcurrentHashMap<String, Long>(); for (long one : at.values()) {}", False),
        ("var at = new IdentityHashMap<String, Long>();", False),
        ("for (int one : Set.of(1, 2)) {}", False),
        ("new Random().nextInt();", False),
        ("Math.random();", False),
        ("System.nanoTime();", False),
        ("list.parallelStream();", False),
    ],
)
def test_a_reference_gets_probes_only_if_every_run_is_alike(code, is_alike):
    source = SourceFile("A.java", f"import java.util.Random; class A {{ void f() {{ {code} }} }}".encode())
    assert runs_alike_everywhere(Program("A.java", "java", (source,), "A.java")) == is_alike
