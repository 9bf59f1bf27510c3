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


@pytest.mark.parametrize(
    "text",
    [
        'printf("Sí, año %d");',
        "id,name\n1,Hélène",
        'print("£5")',
        "// résumé des données",
        "// Größe ändern",
        "# año",
    ],
)
def test_western_accents_are_not_taken_for_korean(text):
    assert decode(text.encode("latin-1"))[0] == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("你好", "gbk"), ("홍길동", "cp949"), ('puts("こんにちは\\n");', "shift_jis"), ("да", "cp1251")],
)
def test_the_encoding_can_be_named(text, encoding):
    assert decode(text.encode(encoding), (encoding,))[0] == text


@pytest.mark.parametrize("text", ['print("홍길동")\n', "이름,학번\n김민준,1001\n"])
def test_a_line_of_korean_is_korean(text):
    assert decode(text.encode("cp949"))[0] == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("Łukasz Żółć", "cp1250"), ("Иван", "cp1251"), ("田中 さとう", "cp932"), ("Şükrü Yılmaz", "cp1254")],
)
def test_a_short_roster_is_read_in_its_own_encoding(names, encoding):
    assert decode(f"id,name\n1,{names}\n".encode(encoding))[0] == f"id,name\n1,{names}\n"


def test_chinese_is_told_from_korean():
    text = "// 使用广度优先搜索求最短距离\n"
    assert decode(text.encode("gbk"))[0] == text


@pytest.mark.parametrize("text", ["", "é", "김", "BM = 1 # é", "# coding: cp949\n'안'", "~{a~}+AGE-\x1b$B"])
def test_short_utf8_is_never_misread(text):
    assert decode(text.encode()) == (text, "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["1 2\r\n", "1 2\r\n" * 9])
def test_short_test_data_in_unicode_becomes_utf8(text, encoding):
    assert clean_test_data(text.encode(encoding)) == text.replace("\r", "").encode()


@pytest.mark.parametrize(
    "data", [b"\0", b"1\0002\0003 and more", b"\xbe\xc8\xb3\xe7\n", bytes(range(14, 256))]
)
def test_other_test_data_keeps_its_bytes(data):
    assert clean_test_data(data) == data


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
    assert decode(b"\xef\xbb\xbf// caf\xe9\n")[0] == "// café\n"
