"""Outputs are compared and excerpted a piece at a time, with the same result."""

import random
import tracemalloc

import pytest
from support import judge_file, write
from support.chunks import tiny_chunks

from judge.checkers.compare import compare
from judge.files.pieces import line_start, lines_of, single_spaced, tokens_of
from judge.model.checker import Comparison

COMPARISONS = [
    Comparison(),
    Comparison(exact=True),
    Comparison(lines=True),
    Comparison(absolute=0.1),
    Comparison(unordered_lines=True),
    Comparison(unordered_lines=True, absolute=0.1),
    Comparison(extract=r"\d+"),
    Comparison(extract=r"\d+", unordered_lines=True),
]
PARTS = [b"1", b"2", b"1.05", b"longer", b" ", b" ", b"\n", b"\n", b"\r\n", b"     "]


def pairs():
    dice = random.Random(1)
    for _ in range(300):
        answer = dice.choices(PARTS, k=dice.randrange(30))
        output = list(answer)
        place = dice.randrange(len(output) + 1)
        output[place : place + dice.randrange(2)] = dice.choices(PARTS, k=dice.randrange(3))
        yield b"".join(output), b"".join(answer)


def test_pieces_add_up_to_the_whole():
    with tiny_chunks():
        for data, _ in pairs():
            assert (list(tokens_of(data)), list(lines_of(data))) == (data.split(), data.split(b"\n"))
            assert single_spaced(data) == b" ".join(data.split())
            for line in range(8):
                assert data[line_start(data, line) :] == b"".join(data.split(b"\n", line)[line:])


@pytest.mark.parametrize("comparison", COMPARISONS)
def test_the_size_of_a_piece_changes_no_judgement(comparison):
    whole = [compare(comparison, *pair) for pair in pairs()]
    assert {judgement.verdict for judgement in whole} == {"AC", "WA"}
    with tiny_chunks():
        assert [compare(comparison, *pair) for pair in pairs()] == whole


@pytest.mark.parametrize("comparison", COMPARISONS[:3])
def test_no_list_holds_every_token(comparison):
    answer = b"1234567\n" * 200_000
    output = answer[:-2] + b"9\n"
    tracemalloc.start()
    try:
        assert compare(comparison, output, answer).message.startswith("line 200000: expected")
        assert tracemalloc.get_traced_memory()[1] < 4 * len(answer)
    finally:
        tracemalloc.stop()


def test_the_excerpt_shows_a_mistake_at_the_end_of_a_long_output(tmp_path, judge):
    line = "a" * 99 + "\n"
    files = {"p/problem.yaml": "name: Long", "p/samples/1.in": "", "p/samples/1.ans": line * 60_000}
    write(tmp_path, files | {"a.py": f"print({line!r} * 59_999 + 'b')"})
    evidence = judge_file(judge, tmp_path / "p", tmp_path / "a.py").cases[0].evidence
    assert (evidence.skipped_lines, evidence.expected, evidence.output) == (
        59_996,
        line * 4,
        line * 3 + "b\n",
    )


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        ("(1.0, 'a], \"b')", "AC"),
        ("(2, 'a], \"b')", "WA"),
        ("[1, 'a], \"b']", "WA"),
        ("(1, 'a], \"b'), 3", "WA"),
    ],
)
def test_a_long_returned_list_is_compared_item_by_item(last, verdict):
    start = "[" + "(1, 'some, (text'), " * 11_000
    output, answer = f"{start}{last}]".encode(), f"{start}(1, 'a], \"b')]".encode()
    tracemalloc.start()
    try:
        assert compare(Comparison(values=True), output, answer).verdict == verdict
        assert tracemalloc.get_traced_memory()[1] < 20 * len(answer)
    finally:
        tracemalloc.stop()
