"""Kotlin, C#, Go and Ruby, with their real toolchains. Each has one program, since builds are slow."""

from pathlib import Path

import pytest
from support import judge_file, sum_problem, write
from support.configured import Judge, assemble, language_named

from judge.judging.judge import Options
from judge.languages.forbidden import forbidden_uses
from judge.model.errors import SubmissionError
from judge.model.limits import Isolation
from judge.model.program import SourceFile

PROGRAMS = Path(__file__).with_name("programs")
TASKS = {
    "deep 200000": 200000,
    "power 70": 2**70,
    "garbage 100": 100,
    "greet 0": "안녕",
    "crash 5": 0,
    "memory 400": 400,
}
EXCEPTIONS = {
    "kotlin": "java.lang.ArrayIndexOutOfBoundsException",
    "csharp": "System.IndexOutOfRangeException",
    "go": "index out of range",
    "ruby": "IndexError",
}


@pytest.mark.parametrize("isolation", [Isolation.NAMESPACES, Isolation.LANDLOCK])
@pytest.mark.parametrize("language", EXCEPTIONS)
def test_a_program_of_several_files_gets_each_verdict(tmp_path, language, isolation):
    files = {"problem.yaml": "limits: {time: 3s, memory: 128MiB}"}
    for number, (task, answer) in enumerate(TASKS.items()):
        files |= {f"tests/{number}.in": f"{task}\n", f"tests/{number}.ans": f"{answer}\n"}
    with Judge(Options(isolation=isolation)) as judge:
        result = judge_file(judge, write(tmp_path, files), PROGRAMS / language)
    assert (result.language, result.message, result.notes) == (language, "", ())
    assert [case.verdict for case in result.cases] == ["AC"] * 4 + ["RTE", "MLE"], result
    assert f"({EXCEPTIONS[language]})" in result.cases[4].message


@pytest.mark.parametrize(
    ("name", "source", "place"),
    [
        ("a.cs", "class A {\n  static void Main() { int a = b; } }", "a.cs(2,"),
        ("a.go", "package main\nfunc main() { a := 1 }", "a.go:2:"),
        ("a.rb", "puts 1\nputs )", "a.rb:2:"),
    ],
)
def test_an_error_names_its_line(tmp_path, judge, name, source, place):
    result = judge_file(judge, sum_problem(tmp_path / "sum"), write(tmp_path, {name: source}) / name)
    assert (result.verdict, place in result.compiler_output) == ("CE", True), result


@pytest.mark.parametrize("others", [{}, {"go.mod": "module sum\n"}])
def test_go_takes_an_exercises_flags(tmp_path, judge, others):
    problem = sum_problem(tmp_path / "sum", "languages: {go: {flags: [-ldflags, -X=main.sum=3]}}", [(1, 2)])
    source = 'package main\nimport "os"\nvar sum string\nfunc main() { os.Stdout.WriteString(sum) }'
    result = judge_file(judge, problem, write(tmp_path / "program", {"a.go": source, **others}))
    assert result.verdict == "AC", result


@pytest.mark.parametrize(
    ("language", "name", "lines"),
    [
        ("kotlin", "sorted", ["// sorted", 'val a = "sorted"', "val b = c.sorted()"]),
        ("kotlin", "sorted", ["/* sorted */", 'val a = """sorted"""', 'val b = "${c.sorted()}"']),
        ("csharp", "Array.Sort", ["// Array.Sort", 'var a = @"Array.Sort";', "System.Array.Sort(b);"]),
        ("csharp", "Max", ["// Max", 'var a = $"Max {b}";', 'var c = $"is {b.Max()}";']),
        ("go", "sort.Ints", ["// sort.Ints", "var a = `sort.Ints`", "func f() { sort.Ints(b) }"]),
        (
            "go",
            "container/heap",
            ["// container/heap", 'var a = "container/heap"', 'import "container/heap"'],
        ),
        ("go", "sort", ['var a = "sort"', "import (", 's "sort"', ")"]),
        ("ruby", "sort", ["# sort", 'a = "sort"', 'puts "#{b.sort}"']),
        ("ruby", "prime", ["# require 'prime'", "a = 'prime'", "require 'prime'"]),
    ],
)
def test_a_forbidden_name_counts_only_in_code(language, name, lines):
    known = language_named(language)
    files = (SourceFile("a" + known.extensions[0], "\n".join(lines).encode()),)
    assert [(use.line, use.is_certain) for use in forbidden_uses(files, known, (name,))] == [(3, True)]


def test_what_an_ide_generates_and_unit_tests_are_left_out():
    files = {
        "App/Program.cs": "Console.WriteLine(Console.ReadLine());",
        "App/Properties/AssemblyInfo.cs": '[assembly: AssemblyTitle("App")]',
        "App.Tests/Sums.cs": "using Xunit;\nclass Sums {}",
    }
    program = assemble("hw", [SourceFile(name, text.encode()) for name, text in files.items()])
    assert [file.name for file in program.sources] == ["Program.cs"]


def test_a_users_own_definition_of_such_a_language_inherits_nothing(tmp_path, monkeypatch):
    own = "go: {extensions: [.go], run: 'sh {folder}/{entry}'}\nruby: {name: MRI}"
    monkeypatch.setenv(
        "JUDGE_LANGUAGES", str(write(tmp_path, {"own.yaml": own, "a.go": "echo 3"}) / "own.yaml")
    )
    with Judge() as judge:
        assert judge_file(judge, sum_problem(tmp_path / "sum"), tmp_path / "a.go").verdict == "AC"
    assert language_named("ruby").compile


@pytest.mark.parametrize(
    ("names", "what", "remedy"),
    [
        (["run.sh", "main.swift"], "main.swift is Swift source", "languages file"),
        (["report.pdf", "hw.ipynb"], "hw.ipynb is a Jupyter notebook", "nbconvert"),
        (["HW.TAR.GZ"], "is a tar archive", "Unpack"),
        (["hw.7z"], "is an archive", "Unpack"),
    ],
)
def test_what_cannot_be_run_is_named_with_the_remedy(names, what, remedy):
    with pytest.raises(SubmissionError) as raised:
        assemble("hw", [SourceFile(name, b"text") for name in names])
    assert what in raised.value.message
    assert remedy in raised.value.hint
