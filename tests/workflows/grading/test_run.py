"""A class is graded whatever one submission does to the judge, and a common failure is said first."""

import io
import zipfile

import pytest
from support import SUM_PY, judge_cli, write_files
from support.graded_classes import adding_problem, graded

from judge.judging import feedback, submissions
from judge.model.errors import JudgeFaultError, UsageError
from judge.workflows import counterexamples
from judge.workflows.grading import choice

CLASS = {"s01.py": SUM_PY, "s02.py": "print(3)  # poison", "s03.py": f"{SUM_PY}#"}


@pytest.fixture
def problem(tmp_path):
    return adding_problem(tmp_path / "sum")


@pytest.mark.parametrize(
    ("module", "function", "score"),
    [
        (choice, "possible_programs", ""),
        (submissions, "sources_of", ""),
        (counterexamples, "with_counterexample", "50"),
        (feedback, "student_view", "50"),
    ],
)
def test_what_one_submission_raises_stops_nobody_else(
    problem, tmp_path, monkeypatch, module, function, score
):
    real = getattr(module, function)

    def failing(*args, **options):
        if "poison" in repr(args):
            raise RecursionError("too deep")
        return real(*args, **options)

    monkeypatch.setattr(module, function, failing)
    rows = graded(problem, write_files(tmp_path / "class", CLASS), shrink=True)
    assert [row["score"] for row in rows.values()] == ["100", score, "100"]
    assert "RecursionError" in (tmp_path / "out/index.html").read_text()
    assert len(list((tmp_path / "out/students").iterdir())) == 3


def test_a_fault_that_meets_every_program_stops_the_run(problem, tmp_path, monkeypatch):
    def failing(program):
        raise JudgeFaultError("the disk is full")

    monkeypatch.setattr(submissions, "sources_of", failing)
    with pytest.raises(JudgeFaultError, match="disk is full"):
        graded(problem, write_files(tmp_path / "class", CLASS))


def test_a_damaged_lzma_zip_needs_attention(problem, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a.py", "".join(f"x{i} = {i * i}\n" for i in range(300)))
    damaged = packed.getvalue()[:60] + b"\xff" * 10 + packed.getvalue()[70:]
    rows = graded(problem, write_files(tmp_path / "class", {"s01.zip": damaged, "s02.py": SUM_PY}))
    assert [(row["status"], row["score"]) for row in rows.values()] == [("attention", ""), ("graded", "100")]


@pytest.mark.parametrize("obstacle", ["out", "out/students", "out/grades.csv/", "out/index.html"])
def test_an_out_that_cannot_be_written_is_found_before_judging(problem, tmp_path, empty_cache, obstacle):
    write_files(tmp_path, {obstacle: "mine"})
    with pytest.raises(UsageError, match=r"cannot write here|not one that the judge wrote"):
        graded(problem, write_files(tmp_path / "class", CLASS))
    assert not empty_cache.exists()


def test_a_failure_of_nearly_everyone_is_said_first(problem, tmp_path):
    files = {f"s{n}.py": f"import course_library\n#{n}" for n in range(4)} | {"s4.py": SUM_PY, "s5.py": ""}
    write_files(tmp_path / "class", files | {f"s{n}.py": f"1 / 0  # {n}" for n in range(6, 10)})
    done = judge_cli("grade", problem, tmp_path / "class", "--out", tmp_path / "out", "--no-shrink")
    assert done.stdout.index("8 of 10 submissions are RTE") < done.stdout.index("Needs attention")
    page = (tmp_path / "out/index.html").read_text()
    assert page.index("8 of 10 submissions are RTE") < page.index('aria-label="Summary"')
    graded(problem, write_files(tmp_path / "other", CLASS))
    assert "Check this" not in (tmp_path / "out/index.html").read_text()


def test_the_teacher_sees_how_each_submission_was_matched_and_students_see_no_classmate(problem, tmp_path):
    write_files(tmp_path, {"roster.csv": "id,name\ns01,Student 01\ns02,Student 02\ns03,Student 03\n"})
    files = {"hw-s01.py": SUM_PY, "s02-s03.py": SUM_PY}
    graded(problem, write_files(tmp_path / "class", files), roster=tmp_path / "roster.csv")
    page = (tmp_path / "out/index.html").read_text()
    assert '<p>hw-s01.py</p><p class="quiet">Matched by a part of its name' in page
    assert "s03" not in (tmp_path / "out/students/s02.html").read_text()


def test_a_regrade_warns_that_moodle_skips_rows_of_an_old_worksheet(problem, tmp_path):
    write_files(
        tmp_path, {"sheet.csv": "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Student A,,10\n"}
    )
    for source, is_warned in (("print(3)", False), ("print(3)", False), (SUM_PY, True)):
        download = write_files(tmp_path / "class", {"Student A_1_assignsubmission_file/a.py": source})
        graded(problem, download, gradebook=tmp_path / "sheet.csv")
        assert ("Moodle will skip" in (tmp_path / "out/index.html").read_text()) == is_warned
