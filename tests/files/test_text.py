import pytest

from judge.files.text import clean_test_data, decode, natural_key, one_line, printable, read_limited
from judge.model.errors import UsageError


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp949"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, newline):
    text = "int main() {} // 안녕\nreturn\n"
    assert decode(text.replace("\n", newline).encode(encoding))[0] == text


@pytest.mark.parametrize("text", ["// résumé des données", "// Größe ändern", "# año"])
def test_western_accents_are_not_taken_for_korean(text):
    assert decode(text.encode("latin-1"))[0] == text


def test_the_fallback_encoding_can_be_set(monkeypatch):
    monkeypatch.setenv("JUDGE_ENCODING", "gbk")
    assert decode("你好".encode("gbk")) == ("你好", "gbk")


def test_an_unknown_fallback_encoding_is_named(monkeypatch):
    monkeypatch.setenv("JUDGE_ENCODING", "klingon")
    with pytest.raises(UsageError, match="klingon"):
        decode(b"\xff\x80")


def test_binary_test_data_is_not_recoded():
    assert clean_test_data(b"\xff\x80 1\r\n") == b"\xff\x80 1\n"


def test_control_characters_are_spelt_out():
    assert printable("a\x1b[2J\x00\r\u202e\n") == "a\\x1b[2J\\x00\\r\\u202e\n"
    assert one_line("a\nb") == "a\\nb"


def test_numbers_in_names_sort_by_value():
    assert sorted(["t10", "t2", "1", "T3"], key=natural_key) == ["1", "t2", "T3", "t10"]


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 2049)
    with pytest.raises(UsageError, match="larger than the limit of 2 KiB"):
        read_limited(tmp_path / "big", 2048)


def test_a_byte_order_mark_before_legacy_text_is_dropped():
    assert decode(b"\xef\xbb\xbf// caf\xe9\n") == ("// café\n", "cp1252")
