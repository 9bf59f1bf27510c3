"""What travels with a program besides its sources."""

from support import SUM_C, judge_file, sum_problem, write
from support.configured import assemble, language_named, load_program

from judge.languages.programs import compiled_names
from judge.model.program import ProgramRef, SourceFile


def data_of(files):
    program = assemble("x", [SourceFile(name, data) for name, data in files.items()])
    assert len(program.sources) + len(program.data_names) == len(program.files)
    return {file.name: file.data for file in program.files if file.name in program.data_names}


def test_text_files_and_the_binary_files_that_a_source_names_are_kept():
    files = {
        "hw/main.py": b'print(open("table.bin", "rb").read(), "a.out")',
        "hw/lists/words.txt": b"a\r\nb\r\n",
        "hw/table.bin": b"\0\r\n",
        "hw/photo.png": b"\x89PNG\0",
        "hw/report.pdf": b"%PDF-1.4",
        "hw/a.out": b"\x7fELF\0",
        "hw/huge.log": b"x" * (9 << 20),
    }
    assert data_of(files) == {"lists/words.txt": b"a\nb\n", "table.bin": b"\0\r\n"}


def test_a_file_that_would_replace_the_standard_input_or_a_header_is_left_out():
    source = b'#include <map>\nint main() { if (fopen("t.txt", "r")) freopen("t.txt", "r", stdin); }'
    assert data_of({"a.cpp": source, "t.txt": b"1", "input.txt": b"1", "map": b"#."}) == {}


def test_data_is_not_compiled(tmp_path):
    program = load_program(ProgramRef(write(tmp_path, {"check.c": SUM_C, "a.txt": '#include "check.c"'})))
    assert [file.name for file in program.files] == ["check.c", "a.txt"]
    assert compiled_names(program.files, language_named("c")) == ["check.c"]


def test_a_checker_finds_the_files_that_it_names_and_is_told_how_to_get_others(judge, tmp_path):
    check = "def check(input, output, answer):\n    return output.strip() == open(%s).read()\n"
    files = {"data/right.txt": "3", "a.py": "print(3)"}
    problem = sum_problem(tmp_path, "checker: c.py", **files, **{"c.py": check % "'data/right.txt'"})
    assert judge_file(judge, problem, problem / "a.py").verdict == "AC"
    write(problem, {"c.py": check % "'data/%s.txt' % 'right'"})
    result = judge_file(judge, problem, problem / "a.py")
    assert (result.verdict, "put the checker in a folder" in result.message) == ("JE", True)
