"""An input that is read in chunks gives the same values, and the same errors, as one that is read whole."""

import random
import re
import tracemalloc

import pytest
from support.chunks import tiny_chunks
from support.specs import EVERY_KIND, EVERY_KIND_INPUT, spec_of

from judge.fields.block import violation
from judge.fields.text import parse_input, parse_output, tidy
from judge.model.errors import InvalidInputError
from judge.model.packed import Packed

LIST = "input: [n: 0..9, a: {list: n, of: 0..9}]\nrequire: ['%s']"
GRID = "input: [g: {grid: [3, 3], of: 0..9}]\nrequire: ['%s']"
ROUNDS = "input: [q: 1..9, r: {repeat: q, of: [{x: 0..9, y: x..9}]}]\nrequire: ['%s']"
GRAPH = "input: [{n: 1..9, m: 0..9}, e: {graph: [n, m], %s}]"
EDGES = "6 5\n1 2\n2 3\n2 4\n4 5\n1 6\n"
CASES = [
    (EVERY_KIND, EVERY_KIND_INPUT.decode()),
    *(
        (LIST % rule, "7\n0 1 2 4 5 7 8\n")
        for rule in (
            "sorted(a)",
            "distinct(a)",
            "all(a[1:] > a[:-1])",
            "count(a, 4) == 1 and a[-1] == max(a)",
            "sum(a[::-2]) == 15",
        )
    ),
    *(
        (GRID % rule, "1 2 3\n2 0 4\n3 4 5\n")
        for rule in ("symmetric(g)", "all(border(g) > 0)", "regions(g, 0) == 1", "sorted(column(g, 0))")
    ),
    *((ROUNDS % rule, "5\n1 2\n2 3\n2 4\n4 5\n6 6\n") for rule in ("sorted(x)", "distinct(x, y)")),
    *(
        (GRAPH % options, EDGES)
        for options in ("simple: true", "connected: true", "acyclic: true", "acyclic: true, directed: true")
    ),
    ("input: [p: {points: 4, of: 0..3, polygon: convex}]", "0 0\n2 0\n2 2\n0 2\n"),
    ("input: [w: {list: 1..9, of: {string: 1..3, chars: '0-3'}}]", "01 2 33 123 0 1\n"),
    ("input: [a: {list: 0..9, of: 1..9, until: 0}, t: {line: 0..20}]", "1 2 3 4 5 0\nsome  more text\n"),
    ("input: [r: {repeat: 1..9, until: eof, of: [a: {list: 3, of: 0..5}]}]", "1 2 3\n4 5 0\n1 1 1\n"),
]


def outcome(spec, data):
    try:
        values = parse_input(spec, data, packs=True)
    except InvalidInputError as error:
        return error.message, error.location
    return spec.input.plain(values), violation(spec.input, values), tidy(spec, data)


def edited(text, dice):
    for _ in range(dice.randint(1, 2)):
        place = dice.choice(list(re.finditer(r"\d", text)))
        text = text[: place.start()] + dice.choice("0123456") + text[place.end() :]
    return text


@pytest.mark.parametrize(("yaml", "valid"), CASES)
def test_chunks_change_nothing(yaml, valid):
    spec, dice = spec_of(yaml), random.Random(1)
    spaced = [valid.replace(" ", "   "), valid.replace("\n", " \n"), valid[:-1], valid + "\n\n", valid[:-3]]
    texts = [text.encode() for text in (valid, *spaced, *(edited(valid, dice) for _ in range(80)))]
    whole = [outcome(spec, data) for data in texts]
    assert {len(each) for each in whole} == {2, 3} or "line" in yaml
    with tiny_chunks():
        assert any(isinstance(value, Packed) for value in parse_input(spec, texts[0], packs=True).values())
        assert [outcome(spec, data) for data in texts] == whole


def test_an_answer_may_wrap_across_chunks():
    spec = spec_of("input: [n: 1..9]\noutput: [a: {list: n, of: 0..9}]")
    with tiny_chunks():
        assert list(parse_output(spec, {"n": 7}, b"1 2 3\n\n4\n5   6 7\n", packs=True)["a"]) == [*range(1, 8)]


def test_a_large_list_takes_less_than_three_times_its_text():
    spec = spec_of("input: [a: {list: 200000, of: 0..10^9}]")
    data = " ".join(map(str, range(10**8, 10**8 + 200_000))).encode() + b"\n"
    tracemalloc.start()
    try:
        assert tidy(spec, data) is data
        assert tracemalloc.get_traced_memory()[1] < 3 * len(data)
    finally:
        tracemalloc.stop()
