"""Sources as people really hand them in. Each is built and run."""

import zipfile

import pytest
from support import SUM_C, SUM_PY, judge_cli, judge_file, judge_json, sum_problem, write
from support.configured import assemble

from judge.model.errors import SubmissionError
from judge.model.program import SourceFile

JAVA_MAIN = """public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(in.nextLong() + in.nextLong());
}"""
SUM_CPP = (
    "#include <cstdio>\nauto main() -> int { long a, b; "
    'std::scanf("%ld %ld", &a, &b); std::printf("%ld", a + b); }\n'
)

FILES = {
    "김 민수 (1).py": SUM_PY,
    "MAIN.CPP": SUM_CPP,
    "a.cc": SUM_CPP,
    "-x.c": SUM_C,
    "@{folder} $(x);.c": SUM_C,
    "main.cpp.txt": SUM_CPP,
    "random.py": "import random\nrandom.seed(1)\n" + SUM_PY,
    "pypy.py": "#!/usr/bin/env pypy3\nimport __pypy__\n" + SUM_PY,
    "a.js": "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' '); "
    "console.log(+a + +b);",
    "my answer.rs": "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();"
    ' println!("{}", s.split_whitespace().map(|x| x.parse::<i64>().unwrap()).sum::<i64>()); }',
    "hw1.java": f"package 과제.one;\n// public class Decoy {{\n"
    f"class Before {{ char c = '{{'; String s = \"}}\"; }}\n"
    f"public final class 풀이 {{ public static class Inner {{}} {JAVA_MAIN} }}",
    "Main-1.java": f"class Helper {{ long x = 1L << 40; double y = 1e100; }}\nclass Solver {{ {JAVA_MAIN} }}",
}


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return sum_problem(tmp_path_factory.mktemp("sum"))


@pytest.mark.parametrize("name", FILES)
def test_any_file_name_and_language_is_judged(judge, problem, tmp_path, name):
    result = judge_file(judge, problem, write(tmp_path, {name: FILES[name]}) / name)
    assert result.verdict == "AC", result


@pytest.mark.parametrize(
    ("name", "comment", "encoding"),
    [
        ("a.c", "// 안녕", "utf-8-sig"),
        ("a.c", "// 안녕", "utf-16"),
        ("a.c", "// 運行", "gbk"),  # its second byte is a backslash, which would swallow the next line
        ("a.py", "# -*- coding: cp949 -*-\n# 안녕", "cp949"),
        ("a.py", "# café", "latin-1"),
        ("a.java", "// 你好", "gbk"),
    ],
)
def test_other_encodings_build_from_a_copy_with_a_note(judge, problem, tmp_path, name, comment, encoding):
    body = {"a.c": SUM_C, "a.py": SUM_PY, "a.java": f"class A {{ {JAVA_MAIN} }}"}[name]
    data = f"{comment}\n{body}".replace("\n", "\r\n").encode(encoding)
    result = judge_file(judge, problem, write(tmp_path, {name: data}) / name)
    assert result.verdict == "AC", result
    assert "converted from" in result.notes[0]
    assert (tmp_path / name).read_bytes() == data


PROJECTS = {
    "c": {
        "src/main.c": '#include <stdio.h>\n#include "../lib/add.h"\n'
        'int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b)); }',
        "lib/add.h": "long add(long, long);",
        "lib/add.c": "// int main() {\nlong add(long a, long b) { return a + b; }",
        "a.out": b"\x7fELF\0\0\0\0",
        "notes.txt": "hello",
    },
    "cpp-including-a-source": {
        "main.cpp": '#include "part.cpp"\n' + SUM_CPP,
        "part.cpp": "int part() { return 1; }",
    },
    "python": {
        "solve.py": "from tools import add\nprint(add(*map(int, input().split())))",
        "tools.py": "def add(a, b):\n    return a + b\nif __name__ == '__main__':\n    print(add(1, 1))",
        "test_tools.py": "import tools\nprint(tools.add(1, 1))",
    },
    "java": {
        "src/app/App.java": f"package app; public class App {{ Util util; {JAVA_MAIN} }}",
        "src/app/Util.java": "package app; public class Util { public static void main(String[] a) {} }",
        "src/module-info.java": "module app {}",
    },
}


@pytest.mark.parametrize("name", PROJECTS)
def test_several_files_in_a_folder_or_zip_are_built_together(judge, problem, tmp_path, name):
    folder = write(tmp_path / "work", PROJECTS[name])
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for relative in PROJECTS[name]:
            archive.write(folder / relative, f"work/{relative}")
    assert judge_file(judge, problem, folder).verdict == "AC"
    assert judge_file(judge, problem, tmp_path / "work.zip").verdict == "AC"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.pdf": "%PDF-1.4"}, "no source code in a.pdf"),
        ({"a.py": "%PDF-1.4"}, "no source code"),
        ({"a.py": " \n"}, '"a.py" is empty'),
        ({"a.py": SUM_PY, "b.c": SUM_C}, "2 separate programs: a.py, b.c"),
        ({"a.c": SUM_C, "b.c": "int main() {}"}, "2 separate programs"),
        ({"main.py": SUM_PY, "other.py": "print(1)"}, "2 separate programs"),
        ({"a.py": "#" * (9 << 20)}, "larger than the limit of 8 MiB"),
    ],
)
def test_what_is_not_one_program_is_refused_with_the_reason(files, reason):
    with pytest.raises(SubmissionError, match=reason):
        assemble("x", [SourceFile(name, text.encode()) for name, text in files.items()])


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.c", "int main(void) {\n  return x;\n}", "a.c:2:10: error"),
        ("a.py", "x = 1\nprint(", 'File "a.py", line 2'),
        ("A.java", "class A {}", "No class has a method"),
    ],
)
def test_a_compile_error_is_a_zero_with_the_message(judge, problem, tmp_path, name, source, message):
    result = judge_file(judge, problem, write(tmp_path, {name: source}) / name)
    assert (result.verdict, result.score) == ("CE", 0)
    assert message in result.compiler_output


@pytest.mark.parametrize(
    "settings", ["c: {tools: {cc: no-such-compiler}}", "c: {compile: '{cc} --no-such-flag {sources}'}"]
)
def test_a_missing_or_broken_compiler_is_je_with_the_install_hint(problem, tmp_path, settings):
    write(tmp_path, {"languages.yaml": settings, "a.c": SUM_C, "a.py": SUM_PY})
    env = {"JUDGE_LANGUAGES": str(tmp_path / "languages.yaml")}
    done, results = judge_json(tmp_path, "run", problem, "a.c", "a.py", cwd=tmp_path, env=env)
    assert [(each["verdict"], each["score"]) for each in results["submissions"]] == [
        ("JE", None),
        ("AC", 100),
    ]
    assert done.returncode == 3
    assert "apt install gcc" in done.stdout


def test_a_compiler_that_is_killed_is_je_not_a_zero(problem, tmp_path):
    language = "shell:\n  extensions: [.sh]\n  compile: sh -c 'kill -9 $$'\n  run: sh {folder}/{entry}\n"
    write(tmp_path, {"languages.yaml": language, "a.sh": "echo 3"})
    env = {"JUDGE_LANGUAGES": str(tmp_path / "languages.yaml")}
    (result,) = judge_json(tmp_path, "run", problem, tmp_path / "a.sh", env=env)[1]["submissions"]
    assert (result["verdict"], result["score"]) == ("JE", None)


def test_a_user_adds_a_language_in_yaml(problem, tmp_path):
    language = "shell:\n  extensions: [.sh]\n  run: sh {folder}/{entry}\n"
    write(tmp_path, {"languages.yaml": language, "a.sh": "read a b; echo $((a + b))"})
    done = judge_cli(
        "run", problem, tmp_path / "a.sh", env={"JUDGE_LANGUAGES": str(tmp_path / "languages.yaml")}
    )
    assert done.returncode == 0, done.stdout + done.stderr


ADD_C = {
    "main.c": '#include "stdio.h"\n#include "add.h"\n'
    'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }\n',
    "add.c": "int add(int a, int b) { return a + b; }\n",
    "add.h": "int add(int, int);\n",
}
ADD_JAVA = {"Main.java": f"public class Main {{ Part part; {JAVA_MAIN} }}", "Part.java": "class Part {}"}


@pytest.mark.parametrize("files", [ADD_C, ADD_JAVA], ids=["c", "java"])
def test_a_project_handed_in_twice_is_built_once(judge, problem, tmp_path, files):
    write(tmp_path / "copy", files)
    result = judge_file(judge, problem, write(tmp_path, files))
    assert result.verdict == "AC", result.compiler_output


@pytest.mark.parametrize("header", ["include/add.h", "src/Add.h"])
def test_a_header_is_found_in_another_folder_or_case(judge, problem, tmp_path, header):
    files = {"src/main.c": ADD_C["main.c"], "src/add.c": ADD_C["add.c"], header: ADD_C["add.h"]}
    result = judge_file(judge, problem, write(tmp_path, {**files, "other/stdio.h": "#error unused\n"}))
    assert result.verdict == "AC", result.compiler_output
    assert result.notes == (f'src/main.c includes "add.h", which was found as "{header}".',)


IDE_PROJECTS = {
    "junit": {**ADD_JAVA, "PartTest.java": "import junit.framework.TestCase;\nclass PartTest {}"},
    "gtest": {"main.cpp": SUM_CPP, "tests/a.cpp": "#include <gtest/gtest.h>\nTEST(Sum, Works) {}\n"},
    "package": {"src/main.py": "from src.util import run\nrun()\n", "src/util.py": f"def run(): {SUM_PY}"},
}


@pytest.mark.parametrize("name", IDE_PROJECTS)
def test_a_project_that_runs_in_its_ide_is_accepted(judge, problem, tmp_path, name):
    result = judge_file(judge, problem, write(tmp_path, IDE_PROJECTS[name]))
    assert result.verdict == "AC", result


def test_a_python_checker_imports_modules_beside_it(judge, tmp_path):
    files = {
        "check.py": "import sys, same as s\ndef check(_, output, answer): return s.same(output, answer)\n",
        "same.py": "from words import words\ndef same(a, b): return words(a) == words(b)\n",
        "words.py": "words = str.split\n",
    }
    problem = sum_problem(tmp_path / "p", "checker: check.py", **files)
    assert judge_file(judge, problem, write(tmp_path, {"a.py": SUM_PY}) / "a.py").verdict == "AC"
