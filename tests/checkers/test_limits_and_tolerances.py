"""The rule for integers under a tolerance, and the bound on a comparison's time."""

import pytest
from support import judge_file, write

from judge.checkers import extract
from judge.checkers.compare import compare
from judge.model.checker import Comparison

DIGITS = "".join(map(str, range(100_000))).encode()


@pytest.mark.parametrize(
    ("declared", "printed", "verdict"),
    [
        ("", "12000001 6000000", "WA"),
        ("", "11999999.9999999 6000000.000001", "AC"),
        ("", "12000000 6000001", "WA"),
        ("output: [{count: int, mean: float}]", "12000000 6000001", "AC"),
        ("output: [{count: int, mean: float}]", "12000001 6000000", "WA"),
    ],
)
def test_two_integers_must_be_equal_unless_a_float_is_declared(judge, tmp_path, declared, printed, verdict):
    files = {
        "p/problem.yaml": f"checker: floats\ninput: [n: 1..9]\n{declared}",
        "p/tests/1.in": "1\n",
        "p/tests/1.ans": "12000000 6000000\n",
        "a.py": f"print('{printed}')",
    }
    assert judge_file(judge, write(tmp_path, files) / "p", tmp_path / "a.py").verdict == verdict


def test_a_packages_tolerance_holds_for_integers_too():
    assert compare(Comparison(relative=1e-6), b"1000001", b"1000000").verdict == "AC"


@pytest.mark.parametrize(("last", "verdict"), [(b"3", "AC"), (b"4", "WA")])
def test_a_flood_of_digits_gets_its_verdict(last, verdict):
    assert compare(Comparison(extract=r"(-?\d+)\D*\Z"), DIGITS + b"\n" + last, b"3").verdict == verdict


def test_a_pattern_that_no_engine_can_finish_is_a_judge_error(monkeypatch):
    monkeypatch.setattr(extract, "MAX_SECONDS", 0.1)
    assert compare(Comparison(extract=r"(\d+)(?=\D*\Z)"), DIGITS + b"\n3", b"3").verdict == "JE"
