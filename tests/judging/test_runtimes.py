"""Ordinary programs that lean on a habit of their runtime, or of other judges."""

import pytest
from support import SUM_PY, judge_file, sum_problem, write
from support.configured import Judge, find_problem

from judge.engine.worker.compiler import Compiler
from judge.judging.judge import Options
from judge.model.errors import ProblemError
from judge.model.limits import Isolation

CONTAINED = [Isolation.NAMESPACES, Isolation.LANDLOCK]
IN_A_THREAD = "import threading\nthreading.Thread(target=lambda: {}).start()\n"
OLDER_CPP = {
    "gnu++17": "#include <iostream>\nchar a[9]; int main() { std::cin >> a + 1; std::cout << 3; }",
    "gnu++14": "#include <iostream>\nusing namespace std;\nint data = 3; int main() { cout << data; }",
    "gnu++11": '#include <cstdio>\nint main() { char s[99]; gets(s); puts("3"); }',
}


def judged(judge, folder, name, source, yaml=""):
    return judge_file(judge, sum_problem(folder / "sum", yaml), write(folder, {name: source}) / name)


def test_node_loses_no_output_when_it_exits_at_once(tmp_path, judge):
    answer = "".join(f"{n}\n" for n in range(300_000))
    problem = write(
        tmp_path / "count", {"problem.yaml": "name: Count", "tests/1.in": "", "tests/1.ans": answer}
    )
    source = 'console.log(Array.from({length: 300000}, (_, n) => n).join("\\n")); process.exit();'
    assert judge_file(judge, problem, write(tmp_path, {"a.js": source}) / "a.js").verdict == "AC"


@pytest.mark.parametrize("isolation", list(Isolation))
def test_dev_stdin_may_be_named_from_the_working_folder(tmp_path, isolation):
    source = 'const [a, b] = `${require("fs").readFileSync("./dev/stdin")}`.split(" "); console.log(+a + +b);'
    with Judge(Options(isolation=isolation)) as judge:
        problem = sum_problem(tmp_path / "sum", tests=[(1, 2), (3, 4), (5, 6)])
        assert judge_file(judge, problem, write(tmp_path, {"a.js": source}) / "a.js").verdict == "AC"


@pytest.mark.parametrize("first_line", ["", "#!/usr/bin/env pypy3"])
def test_python_turns_long_integers_into_text(tmp_path, judge, first_line):
    assert judged(judge, tmp_path, "a.py", f"{first_line}\nprint(len(str(10**5000)) - 4998)").verdict == "AC"


@pytest.mark.parametrize(
    ("name", "source", "verdict", "said"),
    [
        ("a.py", IN_A_THREAD.format("[][1]"), "RTE", "(IndexError)"),
        ("a.py", IN_A_THREAD.format("[][1]") + SUM_PY, "AC", ""),
        ("a.py", IN_A_THREAD.format("[0] * 2**62"), "MLE", "a thread"),
        ("a.py", "import traceback\ntry: [][1]\nexcept IndexError: traceback.print_exc()", "WA", "nothing"),
        ("a.rb", "Thread.new { 1 / 0 }.join rescue nil", "RTE", "(ZeroDivisionError)"),
        (
            "A.java",
            "class A { public static void main(String[] a) { new Thread(() -> a[1] = null).start(); } }",
            "RTE",
            "(java.lang.ArrayIndexOutOfBoundsException)",
        ),
    ],
)
def test_an_exception_in_a_thread_explains_a_wrong_output(tmp_path, judge, name, source, verdict, said):
    (case,) = judged(judge, tmp_path, name, source).cases
    assert (case.verdict, said in case.message) == (verdict, True), case


@pytest.mark.parametrize("standard", OLDER_CPP)
def test_cpp_of_an_older_standard_builds_with_a_note(tmp_path, judge, standard):
    result = judged(judge, tmp_path, "a.cpp", OLDER_CPP[standard])
    assert result.verdict == "AC", result
    assert f"-std={standard}" in result.notes[0]


def test_a_courses_own_standard_is_kept(tmp_path, judge):
    yaml = "languages: {cpp: {flags: [-std=c++17]}}"
    assert judged(judge, tmp_path, "a.cpp", OLDER_CPP["gnu++11"], yaml).verdict == "CE"


def test_an_ordinary_error_is_not_built_again(tmp_path, judge, monkeypatch):
    commands, compile_once = [], Compiler.compile

    def noting(self, language, command, *arguments, **options):
        commands.append(command)
        return compile_once(self, language, command, *arguments, **options)

    monkeypatch.setattr(Compiler, "compile", noting)
    assert judged(judge, tmp_path, "a.cpp", "int main() { return size + data }").verdict == "CE"
    assert {word for command in commands for word in command if word.startswith("-std=")} == {"-std=gnu++20"}


COUNTS_UP = "a, b = map(int, input().split())\nfor _ in range(b): a += 1\nprint(a)"


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (COUNTS_UP, "PyPy is installed"),
        (f"#!/usr/bin/pypy3\n{COUNTS_UP}", "too slow on large inputs"),
        ("while True: pass", "does not end even on a tiny input"),
    ],
)
def test_only_a_python_program_that_is_slow_on_large_inputs_hears_of_pypy(tmp_path, judge, source, hint):
    limits = "limits: {time: 500ms, languages: {others: {}}}"
    problem = sum_problem(tmp_path / "sum", limits, [(1, 2), (1, 10**15)])
    result = judge_file(judge, problem, write(tmp_path, {"a.py": source}) / "a.py")
    assert hint in result.cases[1].general_hint


@pytest.mark.parametrize("isolation", CONTAINED)
def test_a_program_may_import_the_allowed_packages_and_no_others(tmp_path, isolation):
    uses_numpy = "import numpy as np\nprint(int(np.linalg.norm([sum(map(int, input().split()))])))"
    with Judge(Options(isolation=isolation)) as judge:
        assert judged(judge, tmp_path, "a.py", uses_numpy, "packages: [numpy]").verdict == "AC"
        (other,) = judged(judge, tmp_path, "a.py", "import yaml", "packages: [numpy]").cases
        assert (other.verdict, other.hint) == ("RTE", "Only the standard library is available, and numpy.")
        assert judged(judge, tmp_path, "a.py", uses_numpy).verdict == "RTE"


def test_a_package_brings_what_it_needs(tmp_path, judge):
    source = "import jinja2\nprint(jinja2.Template('{{ 1 + 2 }}').render())"
    assert judged(judge, tmp_path, "a.py", source, "packages: jinja2").verdict == "AC"


def test_a_package_that_is_not_installed_is_never_a_zero(tmp_path, judge):
    result = judged(judge, tmp_path, "a.py", SUM_PY, "packages: [not_installed]")
    assert (result.verdict, result.score) == ("JE", None)
    assert '"not_installed", which is not installed' in result.message
    with pytest.raises(ProblemError, match="cannot be imported"):
        find_problem(str(sum_problem(tmp_path / "sum", "packages: [numpy==2]")))
