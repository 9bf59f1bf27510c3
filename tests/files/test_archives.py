import io
import stat
import zipfile

import pytest

from judge.files.archives import gather, list_zip
from judge.model.errors import SubmissionError


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def names_in(files):
    return [file.name for file in gather(list_zip(io.BytesIO(zipped(files)), "a.zip"))]


def test_junk_is_left_out_and_inner_zips_are_unwrapped():
    files = {"__MACOSX/._a.c": "", ".git/HEAD": "", "p/.DS_Store": "", "p\\in.zip": zipped({"./a.c": "x"})}
    assert names_in(files) == ["p/in/a.c"]


def link():
    info = zipfile.ZipInfo("a.c")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: {"../x.c": ""}, "points outside"),
        (lambda: {"/x.c": ""}, "points outside"),
        (lambda: {link(): "elsewhere"}, "is a link"),
        (lambda: {"a.c": bytes(65 << 20)}, "more than 64 MiB"),
        (lambda: {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({})})})})}, "3 deep"),
        (lambda: {"a.zip": "not a zip"}, "cannot open"),
        (lambda: {"a.c": "x", "./a.c": "y"}, "twice, with different contents"),
        (lambda: {"a/.": "x", "a/" * 2000 + "b.c": "x"}, "a name that no file can have"),
    ],
)
def test_unsafe_archives_are_refused_with_the_cause(files, cause):
    with pytest.raises(SubmissionError, match=cause):
        names_in(files())


@pytest.mark.parametrize("root", ["", "env/", "hw/My Env/"])
def test_a_virtual_environment_of_any_name_is_left_out(root):
    installed = ["Lib/site-packages/pip/__main__.py", "Scripts/activate_this.py", "bin/python"]
    files = {"library.py": "x", f"{root}pyvenv.cfg": "", **{root + name: "x" for name in installed}}
    assert set(names_in(files)) == {"library.py", f"{root}pyvenv.cfg"}
    assert set(names_in({"a.zip": zipped(files)})) == {"a/library.py", f"a/{root}pyvenv.cfg"}


@pytest.mark.parametrize(
    "compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
def test_damage_to_any_byte_is_a_refusal_or_leaves_the_file_whole(compression):
    text = b"print(sum(map(int, input().split())))\n" * 9
    whole = zipped({"main.py": text}, compression)
    assert [file.data for file in gather(list_zip(io.BytesIO(whole), "a.zip"))] == [text]
    refused = 0
    for position in range(len(whole)):
        for flipped in (0x01, 0x40, 0xFF):
            damaged = bytearray(whole)
            damaged[position] ^= flipped
            try:
                assert all(file.data == text for file in gather(list_zip(io.BytesIO(damaged), "a.zip")))
            except SubmissionError:
                refused += 1
    assert refused > len(whole)


def test_a_member_that_needs_a_password_is_refused():
    data = bytearray(zipped({"a.c": "x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(SubmissionError, match="needs a password"):
        gather(list_zip(io.BytesIO(data), "a.zip"))
