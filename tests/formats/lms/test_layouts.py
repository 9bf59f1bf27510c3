import stat
import zipfile

import pytest
from support.classes import LAYOUTS, TIME, laid_out, save, zipped

from judge.files.archives import MAX_SUBMISSION_BYTES
from judge.formats.lms.layouts import read_class
from judge.model.classroom import DownloadLayout
from judge.model.errors import SubmissionError, UsageError

CLASS = {
    ("3101", "Student 01"): {"main.py": "one"},
    ("3102", "Student 02"): {"my_2_3_lab.cpp": "two"},
    ("3103", "학생 셋"): {"Main.java": "three"},
}


@pytest.fixture
def read(tmp_path):
    def read(files, name="class.zip", **options):
        return read_class(save(tmp_path / name, files), **options)

    return read


def by_id(download):
    found = {sent.student.id: sent for sent in download.hand_ins}
    assert len(found) == len(download.hand_ins)
    return found


def contents(download):
    return {id: {f.name: f.data.decode() for f in sent.read()} for id, sent in by_id(download).items()}


@pytest.mark.parametrize("wrapper", ["", "hw1/", "2026/hw 1/"])
@pytest.mark.parametrize("name", ["class.zip", "class"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_detected_zipped_unpacked_and_wrapped(read, layout, name, wrapper):
    files = {wrapper + entry: text for entry, text in laid_out(layout, CLASS).items()}
    download = read(files | {".DS_Store": "", f"__MACOSX/._{wrapper}x": ""}, name)
    assert download.layout == layout.partition("-")[0]
    texts = {id: list(files.values()) for id, files in contents(download).items()}
    assert texts == {"3101": ["one"], "3102": ["two"], "3103": ["three"]}
    assert not any(sent.trouble for sent in download.hand_ins)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_of_one_is_not_mistaken_for_a_wrapping_folder(read, layout):
    assert list(by_id(read(laid_out(layout, {("3101", "Student 01"): {"main.py": "one"}})))) == ["3101"]


def test_the_roster_tells_a_wrapping_folder_from_a_lone_students(read):
    assert list(by_id(read({"all/s01.py": ""}, known_ids={"s01"}))) == ["s01"]
    assert list(by_id(read({"s01/a.py": "", "s01/b.py": ""}, known_ids={"s01"}))) == ["s01"]


def test_one_student_with_a_project_is_one_student(read):
    assert list(by_id(read({"s01/src/a.cpp": "", "s01/include/a.h": "", "s01/notes.txt": ""}))) == ["s01"]


def test_the_flag_overrides_detection(read):
    files = {"ann_101_5001_a.py": "", "bob_102_5002_a.py": ""}
    assert list(by_id(read(files, layout=DownloadLayout.FILES))) == ["ann_101_5001_a", "bob_102_5002_a"]
    with pytest.raises(UsageError, match="nothing here has a name in the moodle layout"):
        read(files, layout=DownloadLayout.MOODLE)


def test_numbered_files_are_not_taken_for_canvas(read):
    download = read({"s01_2026_1_lab.py": "", "s02_2026_2_lab.py": "", "s03_2026_3_lab.py": ""})
    assert (download.layout, len(download.hand_ins)) == (DownloadLayout.FILES, 3)


def test_a_folder_that_holds_only_the_download_is_the_download(read):
    assert len(read({"submissions.zip": zipped(laid_out("canvas", CLASS))}, "class").hand_ins) == 3


@pytest.mark.parametrize("name", ["class.zip", "class"])
def test_junk_is_ignored_but_a_student_with_only_junk_is_kept(read, name):
    files = {
        "s01/main.py": "one",
        "s01/.git/hooks/x.py": "",
        "s01/.idea/y.py": "",
        "s01/._main.py": "",
        "s02/.git/HEAD": "",
        "s03/": "",
    }
    download = read(files, name)
    assert contents(download) == {"s01": {"main.py": "one"}, "s02": {}, "s03": {}}
    assert [bool(sent.trouble) for sent in download.hand_ins] == [False, True, True]


def test_folders_files_and_zips_may_be_mixed(read):
    files = {
        "s01/a.py": "1",
        "s.02.cpp": "2",
        "s.02.h": "h",
        "s03.zip": zipped({"x/a.py": "3"}),
        "s04.py.txt": "",
    }
    assert contents(read(files, "class")) == {
        "s01": {"a.py": "1"},
        "s.02": {"s.02.cpp": "2", "s.02.h": "h"},
        "s03": {"s03/x/a.py": "3"},
        "s04": {"s04.py.txt": ""},
    }


@pytest.mark.parametrize("layout", ["canvas", "moodle-new", "blackboard"])
def test_a_file_that_matches_no_pattern_needs_attention(read, layout):
    download = read(laid_out(layout, CLASS) | {"emailed.py": "", "README.md": ""})
    assert "student is unknown" in by_id(download)["emailed.py"].trouble
    assert len(download.hand_ins) == 4
    assert download.notes == ('"README.md" is not a submission, and was left out',)


def test_the_output_folder_inside_the_class_is_no_student(read, tmp_path):
    files = {"s01/a.py": "", "s02/a.py": "", "out/students/s01.html": ""}
    assert list(by_id(read(files, "class", leave_out=[tmp_path / "class/out"]))) == ["s01", "s02"]


def test_bad_entries_refuse_their_own_submission_only(tmp_path):
    path = tmp_path / "class.zip"
    link = zipfile.ZipInfo("s03/main.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(
        save(path, {"s01/main.py": "one", "s02/../../x": "", "../y.py": ""}), "a"
    ) as archive:
        archive.writestr(link, "elsewhere.py")
        archive.writestr("s04/big.zip", zipped({"main.py": bytes(MAX_SUBMISSION_BYTES + 1)}))
        archive.writestr("s05/broken.zip", "not a zip")
        archive.writestr("s06/1.zip", zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({})})})}))
    sent = by_id(read_class(path))
    assert sent.pop("s01").read()[0].data == b"one"
    causes = ["outside the archive"] * 2 + ["is a link", "more than 64 MiB", "cannot open", "3 deep"]
    for id, cause in zip(["../y.py", "s02", "s03", "s04", "s05", "s06"], causes, strict=True):
        with pytest.raises(SubmissionError, match=cause):
            sent[id].read()


@pytest.mark.parametrize(("encoding", "name"), [("cp949", "학생 하나"), ("gbk", "学生一")])
def test_legacy_entry_names_are_matched_by_id_and_shown_given_the_encoding(
    tmp_path, monkeypatch, encoding, name
):
    raw = name.encode(encoding)
    path = tmp_path / "class.zip"
    files = {f"{'X' * len(raw)}_77_assignsubmission_file/a.py": ""}
    path.write_bytes(zipped(files).replace(b"X" * len(raw), raw))
    assert list(by_id(read_class(path))) == ["77"]
    assert by_id(read_class(path, encodings=(encoding,)))["77"].student.name == name


@pytest.mark.parametrize(("name", "message"), [("absent", "no such file"), ("a.py", "cannot open this zip")])
def test_what_is_no_class_is_refused(tmp_path, name, message):
    (tmp_path / "a.py").write_text("print(1)")
    with pytest.raises(UsageError, match=message):
        read_class(tmp_path / name)


@pytest.mark.parametrize(
    ("entry", "id", "name", "file", "late"),
    [
        ("student09_LATE_3143_207797_Main.java", "3143", "student09", "Main.java", True),
        ("student09_late_3143_207797_Main.java", "3143", "student09", "Main.java", True),
        ("student_09_3143_207797_a.py", "3143", "student_09", "a.py", False),
        ("student_12_3143_207797_a.py", "3143", "student_12", "a.py", False),
        ("s_2026_3143_207797_a.py", "3143", "s_2026", "a.py", False),
        ("student09_3143_207797_14502_1_a.py", "3143", "student09", "14502_1_a.py", False),
        ("student09_3143_207797_a_late_1_2_b.py", "3143", "student09", "a_late_1_2_b.py", False),
        ("학생é_3143_207797_풀이.py", "3143", "학생é", "풀이.py", False),
        ("student09_3143_207797_boj-14502.py", "3143", "student09", "boj-14502.py", False),
        ("LATE_anon_aB3x9_207797_a.py", "aB3x9", "aB3x9", "a.py", True),
    ],
)
def test_canvas_names_are_split_rightly(read, entry, id, name, file, late):
    sent = by_id(read({"student01_3101_207001_a.py": "", entry: ""}))[id]
    assert (sent.student.name, [each.name for each in sent.read()], sent.late) == (name, [file], late)


def test_a_known_id_settles_a_canvas_name(read):
    assert list(by_id(read({"s_2026_3143_207797_a.py": ""}, known_ids={"3143"}))) == ["3143"]


def test_no_canvas_file_is_dropped_as_an_earlier_attempt(read):
    files = {"s_11_901_a.cpp": "1", "s_11_1002_a-10.cpp": "2", "s_11_904_u-1.h": "h"}
    assert contents(read(files)) == {"11": {"a.cpp": "1", "a-10.cpp": "2", "u-1.h": "h"}}


@pytest.mark.parametrize(
    ("names", "known_ids"),
    [
        (["lab_3_20240101_sum.py", "lab_3_20240102_sum.py"], ()),
        (["lab_3_101_a.py", "lab_3_102_b.py"], ("101", "102")),
        (["lab_3_101_a.py", "lab_3_102_b.py", "Lab_3_103_c.py"], ()),
        (["lab_3_101_a.py", "lab_3_102_b.py", "lab_4_103_c.py", "lab_4_104_d.py"], ()),
        (["hw/hw1.s01.py", "hw/hw1.s02.py"], ()),
    ],
)
def test_no_layout_is_chosen_that_merges_students(read, names, known_ids):
    download = read(dict.fromkeys(names, ""), known_ids=known_ids)
    assert (download.layout, len(download.hand_ins)) == (DownloadLayout.FILES, len(names))


def test_a_number_that_the_student_wrote_stays(read):
    files = {"s_11_901_a.cpp": '#include "part-1.h"', "s_11_902_part-1.h": ""}
    assert list(contents(read(files))["11"]) == ["a.cpp", "part-1.h"]


def test_text_and_link_entries_need_attention(read):
    canvas = by_id(read({"s01_11_text.html": "", "s02_LATE_12_link.html": "", "s03_13_901_a.py": ""}))
    assert [sent.trouble[:6] for sent in canvas.values()] == ["a text", "a link", ""]
    moodle = read(
        {
            "S 01_11_assignsubmission_onlinetext_/onlinetext.html": "",
            "S 02_12_assignsubmission_onlinetext/onlinetext.html": "",
            "S 02_12_assignsubmission_file/a.py": "",
        }
    )
    assert [sent.trouble[:11] for sent in moodle.hand_ins] == ["online text", ""]


@pytest.mark.parametrize("name", ["class.zip", "class"])
def test_moodle_keeps_namesakes_teams_and_a_name_that_starts_with_a_dot(read, name):
    stems = ["Student 01_11", "Student 01_12", ". Student_13", "Default group"]
    download = read({f"{stem}_assignsubmission_file/src/a.py": stem for stem in stems}, name)
    ids = ["11", "12", "13", "Default group"]
    assert contents(download) == {id: {"src/a.py": stem} for id, stem in zip(ids, stems, strict=True)}


def receipt(name, user, *pairs):
    files = "".join(
        f"\tOriginal filename: {original}\r\n\tFilename: {stored}\r\n\r\n" for original, stored in pairs
    )
    return f"Name: {name} ({user})\r\nAssignment: HW_1\r\n\r\nComments:\r\nNone.\r\n\r\nFiles:\r\n{files}"


def test_blackboard_grades_the_latest_attempt_under_the_receipts_names(read):
    first, second = f"HW_1_s_01_attempt_{TIME}", "HW_1_s_01_attempt_2026-03-04-23-59-00"
    download = read(
        {
            f"{first}.txt": receipt("Student 01", "s_01", ("a.py", f"{first}_a.py")),
            f"{first}_a.py": "old",
            f"{second}.txt": receipt(
                "Student 01", "s_01", ("풀이.py", f"{second}_ed92.py"), ("u.py", "cut.py")
            ),
            f"{second}_ed92.py": "new",
            "cut.py": "helper",
            f"HW_1_s_02_attempt_{TIME}.txt": receipt("Student 02", "s_02", ("a.py", f"{first}_a.py")),
            f"HW_1_s_03_attempt_{TIME}_a.py": "no receipt",
        }
    )
    assert contents(download) == {
        "s_01": {"풀이.py": "new", "u.py": "helper"},
        "s_02": {},
        "s_03": {"a.py": "no receipt"},
    }
    sent = by_id(download)
    assert (sent["s_01"].student.name, sent["s_01"].attempt) == (
        "Student 01",
        "2026-03-04 23:59:00, the latest of 2",
    )
    assert "not a file" in sent["s_02"].trouble


def test_without_receipts_the_roster_splits_title_from_username(read):
    files = {f"HW_1_s_{n}_attempt_{TIME}_a.py": "" for n in ("01", "02")}
    assert list(by_id(read(files, known_ids={"s_01", "s_02"}))) == ["s_01", "s_02"]
