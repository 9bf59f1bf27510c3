import pytest

from judge.model.units import parse_bytes, parse_ms


@pytest.mark.parametrize("text", ["2", "2s", "2 s", "2.0", "2000ms", "2000MS", "2 seconds"])
def test_times(text):
    assert parse_ms(text) == 2000


@pytest.mark.parametrize("text", ["64", "64MB", "64 MiB", "65536K", "65536 kb", "0.0625G"])
def test_sizes_are_binary(text):
    assert parse_bytes(text) == 64 << 20


@pytest.mark.parametrize("text", ["", "fast", "-1", "1_0", "２", "2 parsecs", "nan"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="is not a time"):
        parse_ms(text)
