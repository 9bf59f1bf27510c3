import pytest

from judge.files.times import read_times


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("2027-01-15 23:59", ["2027-01-15T23:59:00"]),
        ("2027-01-15T08:00:07.5-07:00", ["2027-01-15T08:00:07-07:00"]),
        ("2027-01-15 08:00:00 UTC", ["2027-01-15T08:00:00+00:00"]),
        ("2027-07-15 08:00 Europe/Berlin", ["2027-07-15T08:00:00+02:00"]),
        ("Friday, 15 January 2027, 11:59 PM", ["2027-01-15T23:59:00"]),
        ("Saturday, January 16, 2027, 12:05\u202fAM", ["2027-01-16T00:05:00"]),
        ("Montag, 1. März 2027, 09:30", ["2027-03-01T09:30:00"]),
        ("martes, 2 de febrero de 2027, 9:30 p. m.", ["2027-02-02T21:30:00"]),
        ("jeudi 1 juillet 2027, 09:30", ["2027-07-01T09:30:00"]),
        ("2027년 1월 15일 금요일 오후 11:59", ["2027-01-15T23:59:00"]),
        ("15.01.2027 23.30", ["2027-01-15T23:30:00"]),
        ("15 January 2027 5pm", ["2027-01-15T17:00:00"]),
        ("15 janvier 2027 23h59", ["2027-01-15T23:59:00"]),
        ("2027年1月15日 23時59分", ["2027-01-15T23:59:00"]),
        ("15 January 2027", ["2027-01-15T00:00:00", "2027-01-15T23:59:59"]),
        ("01.02.2027 10:00", ["2027-02-01T10:00:00"]),
        ("01/02/2027 10:00", ["2027-01-02T10:00:00", "2027-02-01T10:00:00"]),
    ],
)
def test_every_reading_of_a_time_is_given(text, readings):
    assert [time.isoformat() for time in read_times(text)] == readings


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Friday",
        "15 January 2027 midnight",
        "2027-02-30 10:00",
        "2027-01-15 25:00",
        "2027-01-15 10:00 CST",
        "2027-01-15 2359",
    ],
)
def test_what_is_no_time_is_refused(text):
    with pytest.raises(ValueError, match="is not a"):
        read_times(text, latest=True)
