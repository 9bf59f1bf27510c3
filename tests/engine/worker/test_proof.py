"""A failure is a program's only once its toolchain has been shown to work."""

import pytest
from support import SUM_C, SUM_PY, judge_file, sum_problem, write
from support.configured import Judge, language_named

from judge.engine.jobs import Code
from judge.engine.worker.proof import ToolchainProver
from judge.judging.judge import Options
from judge.judging.own_programs import TOOL_LIMITS
from judge.languages.toolchain import Toolchain
from judge.model.limits import Isolation

SUM_SH = "read a b; echo $((a + b))"
CLEAN_C = """#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\\n", a + b); return 0; }
"""
STRICT = "-Wall -Wextra -Werror -pedantic-errors -Wshadow -Wconversion -Wmissing-declarations"


@pytest.fixture
def judged(tmp_path, monkeypatch):
    def judged(languages, name, source, yaml="", isolation=None, **files):
        monkeypatch.setenv("JUDGE_LANGUAGES", str(write(tmp_path, {"l.yaml": languages}) / "l.yaml"))
        with Judge(Options(isolation=isolation)) as judge:
            problem = sum_problem(tmp_path / "p", yaml, **files)
            return judge_file(judge, problem, write(tmp_path, {name: source}) / name)

    return judged


@pytest.mark.parametrize(
    ("run", "said"),
    [
        ("sh --no-such-option {folder}/{entry}", "RTE"),
        ("sh -c 'sleep 5'", "TLE"),
        ("sh -c 'echo out of heap >&2; exit 1'", "MLE"),
        ("sh -c :", "printed ''"),
        ("sh -c 'echo warning; . $0' {folder}/{entry}", "printed 'warning"),
    ],
)
def test_a_runtime_that_fails_its_own_example_fails_no_student(judged, run, said):
    languages = f'shell: {{extensions: .sh, run: "{run}", example: echo ok, out_of_memory: heap}}'
    result = judged(languages, "a.sh", SUM_SH, "limits: {time: 100ms, processes: 4}")
    assert (result.verdict, result.score) == ("JE", None)
    assert said in result.message
    assert "judge doctor" in result.message


def test_a_compile_error_needs_a_toolchain_that_also_runs(judged):
    assert judged("c: {run: '{folder}/missing'}", "a.c", "int main(").verdict == "JE"


def test_a_checkers_broken_runtime_is_no_wrong_answer(judged):
    languages = "shell: {extensions: .sh, run: sh -c 'exit 1', example: echo ok}"
    result = judged(languages, "a.py", SUM_PY, "checker: {testlib: check.sh}", **{"check.sh": "exit 0"})
    assert result.verdict == "JE"


def test_a_limit_that_no_program_can_keep_is_the_problems_fault(judged):
    result = judged("", "a.py", SUM_PY, "limits: {memory: 1MiB, languages: {python: {}}}")
    assert (result.verdict, "1 MiB" in result.message) == ("JE", True)


def test_an_accepted_program_waits_for_no_proof(judged, monkeypatch):
    proved = []
    monkeypatch.setattr(ToolchainProver, "prove", lambda self, code, *_: proved.append(code.entry))
    assert judged("", "right.py", SUM_PY).verdict == "AC"
    assert judged("", "wrong.py", "print('proof')").verdict == "WA"
    assert proved == ["wrong.py"]


def test_strict_flags_fail_only_the_program_that_breaks_them(judged):
    languages = f'c: {{compile: "{{cc}} -ansi {STRICT} -o {{binary}} {{sources}}"}}'
    assert judged(languages, "a.c", CLEAN_C).score == 100
    assert judged(languages, "a.c", CLEAN_C.replace("a, b;", "a, b, spare;")).verdict == "CE"


@pytest.mark.parametrize(
    ("language", "command"),
    [
        (
            "c",
            f"{{cc}} -std=c90 {STRICT} -Wstrict-prototypes -Wold-style-definition -o {{binary}} {{sources}}",
        ),
        ("cpp", f"{{cxx}} -std=c++98 {STRICT} -Weffc++ -o {{binary}} {{sources}}"),
        ("java", "{javac} -Xlint:all -Xdoclint:all -Werror -d .classes {sources}"),
    ],
)
def test_the_examples_are_clean_under_strict_flags(tmp_path, monkeypatch, judge, language, command):
    write(tmp_path, {"l.yaml": f'{language}: {{compile: "{command}"}}'})
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "l.yaml"))
    source = language_named(language).example_file
    code = Code(language_named(language), ((source.name, judge.store.put(source.data)),), source.name)
    assert judge.engine.worker.builder.build(code).messages == ""
    judge.engine.worker._prover.prove(code, TOOL_LIMITS)


def test_a_sanitizer_in_the_ordinary_command_works(judged):
    languages = 'c: {compile: "{cc} -fsanitize=address -o {binary} {sources}"}'
    assert judged(languages, "a.c", SUM_C, isolation=Isolation.LANDLOCK).verdict == "AC"


@pytest.mark.parametrize(
    ("version", "permissive"),
    [
        ("gcc (Debian 12.2.0-14+deb12u1) 12.2.0", False),
        ("gcc (Ubuntu 9.4.0-1ubuntu1~20.04.2) 9.4.0", False),
        ("gcc (GCC) 14.2.1 20250110 (Red Hat 14.2.1-7)", True),
        ("gcc (conda-forge gcc 15.2.0-7) 15.2.0", True),
    ],
)
def test_a_newer_gcc_is_told_to_accept_what_older_ones_do(version, permissive):
    assert Toolchain((), version).flags(language_named("c")) == (["-fpermissive"] if permissive else [])


def test_a_versions_flags_reach_the_compiler(judged):
    languages = "c: {version_flags: {'.': -DEXTRA=0, no such version: -DEXTRA=1}}"
    assert judged(languages, "a.c", SUM_C.replace("a + b", "a + b + EXTRA")).verdict == "AC"


def test_java_runs_although_it_does_not_know_one_of_the_flags(judged):
    """As JDK 8 does not know -Xlog."""
    run = " ".join(language_named("java").run).replace("-Xlog:disable", "-Xnewer:flag")
    source = "class A { public static void main(String[] words) { System.out.println(3); } }"
    assert judged(f'java: {{run: "{run}"}}', "A.java", source).verdict == "AC"
