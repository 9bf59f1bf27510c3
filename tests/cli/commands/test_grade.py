import csv
import json
import signal
import subprocess
import time

import pytest
from support import JUDGE, ROOT, SUM_C, SUM_PY, judge_cli, sum_problem, write
from support.classes import LAYOUTS, laid_out, save, zipped

TESTS = ((1, 2), (5, 5), (7, 0), (424242, 1))
WRONG = "a, b = map(int, input().split())\nprint(a + b if a < 7 else 0)\n"
CLASS = {
    ("3101", "Student 01"): {"sum.py": SUM_PY},
    ("3102", "Student 02"): {"sum.py": WRONG},
    ("3103", "Student 03"): {"sum.py": "def broken(:\n"},
    ("3104", "Student 04"): {"sum.pdf": "%PDF-1.4"},
}
SPEC = "name: Sum\ninput:\n  - {a: 0..9, b: 0..9}\n"


@pytest.fixture
def problem(tmp_path):
    return sum_problem(tmp_path / "sum", tests=TESTS)


def grade(problem, download, *words, **options):
    """The finished command, and the rows of grades.csv."""
    out = download.parent / "out"
    done = judge_cli("grade", problem, download, "--out", out, *words, **options)
    assert done.returncode in (0, 1), done.stderr
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return done, list(csv.DictReader(file))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_class_in_every_layout_gets_the_same_grades(tmp_path, problem, layout):
    write(tmp_path, {"roster.csv": "id,name\n" + "".join(f"310{n},Student 0{n}\n" for n in range(1, 6))})
    download = save(tmp_path / "class.zip", laid_out(layout, CLASS))
    done, rows = grade(problem, download, "--roster", tmp_path / "roster.csv")
    assert done.returncode == 1
    assert f"{layout.partition('-')[0]} layout" in done.stdout
    assert columns(rows, "id", "name", "score", "max_score", "verdict", "status") == [
        ("3101", "Student 01", "100", "100", "AC", "graded"),
        ("3102", "Student 02", "33.33", "100", "WA", "graded"),
        ("3103", "Student 03", "0", "100", "CE", "graded"),
        ("3104", "Student 04", "", "100", "", "attention"),
        ("3105", "Student 05", "", "100", "", "missing"),
    ]
    assert "SyntaxError" in (tmp_path / "out/students/3103.html").read_text()


def test_everyone_graded_is_status_0_and_a_missing_student_is_1(tmp_path, problem):
    download = save(tmp_path / "class", {"s01.py": SUM_PY, "s02.py": WRONG})
    assert grade(problem, download)[0].returncode == 0
    (first, _) = json.loads((tmp_path / "out/results.json").read_text())["submissions"]
    assert (first["student"], first["verdict"], first["score"]) == ({"id": "s01", "name": "s01"}, "AC", 100)
    write(download, {"roster.csv": "id\ns01\ns02\ns03\n"})
    assert grade(problem, download, "--roster", download / "roster.csv")[0].returncode == 1


def test_what_makes_no_program_needs_attention_and_the_rest_are_graded(tmp_path, problem):
    files = {
        "s1/a.pdf": "%PDF-1.4",
        "s2/a.py": "",
        "s3/a.py": SUM_PY,
        "s3/b.py": WRONG,
        "s4/../../x.py": SUM_PY,
        "s5/a.zip": "not a zip",
        "s6/hw.zip": zipped(
            {"hw/sum.py": SUM_PY, "hw/a.out": b"\x7fELF\0\0\0\0", "__MACOSX/hw/._sum.py": "x"}
        ),
    }
    done, rows = grade(problem, save(tmp_path / "class.zip", files))
    assert [row["score"] for row in rows] == [""] * 5 + ["100"]
    for row, cause in zip(
        rows, ["a.pdf", "empty", "2 separate programs", "outside", "cannot open"], strict=False
    ):
        assert cause in row["note"]
        assert cause in done.stdout


def test_a_canvas_resubmission_builds_with_its_renamed_header_and_fills_the_gradebook(tmp_path, problem):
    main = '#include "add.h"\n' + SUM_C.replace("a + b", "ADD")
    files = {
        "01student_LATE_11_901_sum.c": "old",
        "01student_LATE_11_902_sum-1.c": main,
        "01student_LATE_11_903_add-2.h": "#define ADD a + b\n",
        "01student_12_904_sum.py": WRONG,
        "visitor_99_905_sum.py": SUM_PY,
    }
    book = "Student,ID,Section,Sum (7)\nPoints Possible,,,10\n"
    book += '"01, Student",11,,{}\n"01, Student",12,,{}\nS,13,,3\n'
    write(tmp_path, {"book.csv": book.format("", "")})
    done, rows = grade(problem, save(tmp_path / "class.zip", files), "--gradebook", tmp_path / "book.csv")
    assert columns(rows, "id", "name", "score", "note") == [
        ("11", "01, Student", "100", "late"),
        ("12", "01, Student", "33.33", ""),
        ("13", "S", "", "missing: no submission"),
        ("99", "visitor", "100", "not matched to the roster"),
    ]
    assert (tmp_path / "out/gradebook.csv").read_text() == book.format("10.00", "3.33")
    assert "visitor (99) matches no row of the gradebook" in done.stderr
    assert 'the column "Sum (7)"' in done.stdout


def test_a_judge_error_is_an_empty_score(tmp_path, problem):
    write(tmp_path, {"languages.yaml": "c:\n  tools: {cc: [no-such-compiler]}\n"})
    download = save(tmp_path / "class", {"s01.c": SUM_C, "s02.py": SUM_PY})
    done, rows = grade(problem, download, env={"JUDGE_LANGUAGES": str(tmp_path / "languages.yaml")})
    assert done.returncode == 1
    assert columns(rows, "score", "verdict") == [("", "JE"), ("100", "AC")]


def test_an_assignment_maps_files_to_problems_and_scales_their_points(tmp_path, problem):
    sum_problem(tmp_path / "other", tests=TESTS)
    yaml = "problems:\n- {problem: sum, points: 6, files: q-1*}\n- {problem: other, points: 4, files: q-2*}\n"
    uses_helper = "import helper\n"
    students = {
        ("11", "A"): {"q-1.py": SUM_PY, "q-2.py": "old", "q-2-1.py": WRONG},
        ("12", "B"): {"Q_2.py": uses_helper, "helper.py": SUM_PY, "README.md": ""},
        ("13", "C"): {"q-1.py": SUM_PY, "second.py": SUM_PY},
    }
    write(tmp_path, {"hw.yaml": yaml})
    _, rows = grade(tmp_path / "hw.yaml", save(tmp_path / "class.zip", laid_out("canvas", students)))
    assert columns(rows, "score", "max_score", "sum", "other") == [
        ("7.33", "10", "6", "1.33"),
        ("4", "10", "", "4"),
        ("", "10", "6", ""),
    ]
    assert rows[1]["note"] == "nothing was sent for sum"
    assert "second.py" in rows[2]["note"]


def test_pages_leak_nothing_and_render_again_from_the_results(tmp_path, problem):
    echo = "import sys\nline = input()\nprint(line)\nprint(line, file=sys.stderr)\n"
    write(problem, {"samples/1.in": "31 32\n", "samples/1.ans": "63\n"})
    download = save(
        tmp_path / "class", {"s01.py": echo, "s02.py": SUM_PY.replace("print(", "print(1000 % 999 * ")}
    )
    download.joinpath("s03.py").write_text(
        "a, b = map(int, input().split())\nprint(a + b if a < 99 else a)\n"
    )
    grade(problem, download)
    pages = {path.name: path.read_text() for path in (tmp_path / "out/students").iterdir()}
    assert "31 32" in pages["s01.html"]
    assert not any(secret in "".join(pages.values()) for secret in ("424242", "424243", "tests/"))
    assert judge_cli("report", tmp_path / "out/results.json", "--html", tmp_path / "again").returncode == 0
    assert {path.name: path.read_text() for path in (tmp_path / "again/students").iterdir()} == pages
    grade(problem, download, "--show-hidden")
    assert "424243" in (tmp_path / "out/students/s03.html").read_text()


def timings(out):
    """A run that is repeated never takes quite the same time."""
    return {
        (each["student"]["id"], case["name"]): (case["cpu_ms"], case["wall_ms"], case["peak_bytes"])
        for each in json.loads((out / "results.json").read_text())["submissions"]
        for case in each["cases"]
    }


def test_a_regrade_runs_only_what_changed_and_says_whose_grade_did(tmp_path, problem):
    download = save(
        tmp_path / "class", {"s01.py": SUM_PY, "s02.py": WRONG, "s03.py": "print(3)", "s04.py": ""}
    )
    assert "Changed" not in grade(problem, download)[0].stdout
    before = timings(tmp_path / "out")
    write(problem, {"tests/4.in": "2 2\n", "tests/4.ans": "4\n"})
    write(download, {"s03.py": f"{SUM_PY}# mended\n"}).joinpath("s04.py").unlink()
    done, _ = grade(problem, download)
    assert (
        "Changed:\n  s02: 33.33 -> 66.67\n  s03: 0 -> 100\n  s04: needs attention -> not listed\n"
        in done.stdout
    )
    repeated = {key for key, timing in timings(tmp_path / "out").items() if timing != before[key]}
    assert repeated == {key for key in before if key[0] == "s03" or key[1] == "tests/4"}
    assert not (tmp_path / "out/students/s04.html").exists()


def test_a_run_killed_half_way_continues_to_the_same_grades(tmp_path, problem, own_cache):
    slow = "import time\ntime.sleep(0.1)\n"
    download = save(tmp_path / "class", {f"s{n}.py": f"{slow}{(SUM_PY, WRONG)[n % 2]}#{n}" for n in range(8)})
    words = ["grade", problem, download, "--out", tmp_path / "out", "--jobs", "1", "--no-shrink"]

    def finished():
        """Each program's record of its runs, once that holds them all."""
        records = {path: path.read_bytes() for path in own_cache.glob("*/records/*/[!.]*")}
        return {path: data for path, data in records.items() if data.count(b'"verdict"') == len(TESTS)}

    with subprocess.Popen([*JUDGE, *map(str, words)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and len(finished()) < 2:
            time.sleep(0.02)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    kept = finished()
    _, rows = grade(problem, download)
    assert [row["score"] for row in rows] == ["100", "33.33"] * 4
    assert kept.items() < finished().items()


def test_without_isolation_nothing_runs_unless_trusted(tmp_path, problem):
    trace = tmp_path / "ran"
    download = save(tmp_path / "class", {"s01.py": f"open({str(trace)!r}, 'w')\n{SUM_PY}"})
    refused = judge_cli("grade", problem, download, "--out", tmp_path / "out", "--isolation", "none")
    assert (refused.returncode, "--trust" in refused.stderr, trace.exists()) == (2, True, False)
    assert grade(problem, download, "--isolation", "none", "--trust")[0].returncode == 0
    assert trace.exists()


def test_the_teachers_files_are_never_written_over(tmp_path, problem):
    write(tmp_path, {"gradebook.csv": "mine", "class/s01.py": SUM_PY})
    done = judge_cli("grade", problem, "class", "--gradebook", "gradebook.csv", "--out", ".", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "gradebook.csv").read_text()) == (2, "mine")
    assert "written over" in done.stderr


def test_a_hunt_reports_a_wrong_accepted_program_and_keeping_its_input_changes_the_grade(tmp_path):
    problem = write(tmp_path / "sum", {"problem.yaml": SPEC, "reference/main.c": SUM_C})
    assert judge_cli("gen", problem, "--out", tmp_path / "tests").returncode == 0
    tested = {tuple(map(int, path.read_text().split())) for path in (tmp_path / "tests").rglob("*.in")}
    known = " || ".join(f"(a == {a} && b == {b})" for a, b in sorted(tested))
    download = save(
        tmp_path / "class", {"s01.c": SUM_C, "s02.c": SUM_C.replace("a + b", f"{known} ? a + b : -1")}
    )
    done, rows = grade(problem, download, "--hunt", "--budget", "5")
    assert (done.returncode, columns(rows, "score", "verdict")) == (0, [("100", "AC")] * 2)
    (found,) = (tmp_path / "out/hunt/sum").iterdir()
    assert f"wrong after all:\n  s02: WA on {found}\nThese" in done.stdout
    assert 'id="hunted"' in (tmp_path / "out/index.html").read_text()
    write(problem, {f"tests/{found.name}": found.read_bytes()})
    done, rows = grade(problem, download)
    assert [row["verdict"] for row in rows] == ["AC", "WA"]
    assert "s02: 100 -> " in done.stdout


def test_the_example_class_is_graded_as_the_guide_says(tmp_path):
    folder = ROOT / "examples/class"
    words = ["--gradebook", folder / "gradebook.csv", "--out", tmp_path]
    done = judge_cli("grade", "nearest-number", folder / "submissions", *words)
    assert "4 graded (2 WA, 1 AC, 1 CE), 1 needing attention, 1 missing" in done.stdout
    assert (
        '<table class="grid' in (tmp_path / "students/3102.html").read_text().partition("Counterexample")[2]
    )


def test_the_week_in_the_teachers_guide_gives_the_grades_that_it_shows(tmp_path):
    sheets = "--gradebook", "worksheet.csv", "--adjust", "adjustments.csv"
    words = "grade", "week3.yaml", "submissions", *sheets, "--out", tmp_path, "--no-shrink"
    done = judge_cli(*words, cwd=ROOT / "examples/first-course")
    assert (done.returncode, done.stderr) == (0, "")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert [rows[id]["score"] for id in ("11", "13", "15")] == ["10", "9", "7"]
    assert (rows["12"]["prime"], rows["14"]["second-largest"]) == ("0", "4")


@pytest.mark.parametrize("option", [("--json", "out/results.json"), ("--html", "out")])
def test_another_command_does_not_replace_a_classs_results(tmp_path, problem, option):
    grade(problem, save(tmp_path / "class", {"s01.py": SUM_PY}))
    done = judge_cli("run", problem, "class/s01.py", *option, cwd=tmp_path)
    assert (done.returncode, "would replace a class's results" in done.stderr) == (2, True)


def test_a_column_of_numbers_headed_note_may_be_scores(tmp_path, problem):
    write(tmp_path, {"class/s01.py": SUM_PY, "a.csv": "id,Note\ns01,5\n"})
    done = judge_cli("grade", problem, "class", "--out", "out", "--adjust", "a.csv", cwd=tmp_path)
    assert (done.returncode, 'unknown column "Note"' in done.stderr) == (2, True)
