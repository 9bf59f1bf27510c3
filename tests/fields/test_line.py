import pytest
from support.specs import inputs_of, spec_of, why_invalid

from judge.fields.text import parse_input, parse_output, tidy
from judge.model.errors import ProblemError

SPEC = "input: [{age: 1..99, name: {line: 0..12}}, {motto: {line: 0..12, chars: 'a-z '}}, {n: 1..9}]"


def test_spaces_in_a_line_are_kept_and_others_are_tidied():
    spec, data = spec_of(SPEC), b" 7  Ann  Lee \r\n  a b \n 3 \n\n"
    assert parse_input(spec, data) == {"age": 7, "name": " Ann  Lee ", "motto": "  a b ", "n": 3}
    assert tidy(spec, data) == b"7  Ann  Lee \n  a b \n3\n"
    assert parse_input(spec, tidy(spec, data), strict=True)
    assert parse_input(spec, b"7\n\n3\n", strict=True) == {"age": 7, "name": "", "motto": "", "n": 3}


def test_its_characters_and_its_length_are_checked():
    assert 'holds "A"' in why_invalid(spec_of(SPEC), "7\nA\n3\n")
    assert "has length 13" in why_invalid(spec_of(SPEC), "7 " + "a " * 6 + "a\n\n3\n")


def test_generated_lines_include_sentences_and_spaces_at_the_ends():
    lines = [data.decode()[:-1] for data in inputs_of(spec_of("input: [{s: {line: 0..79, chars: 'a-z '}}]"))]
    assert sum(len(line.split()) >= 3 for line in lines) > len(lines) / 5
    assert {0, 79} <= set(map(len, lines))
    assert any(line.startswith(" ") for line in lines) and any("a  " in line for line in lines)


def test_an_answer_may_have_an_empty_line():
    spec = spec_of("input: [n: 1..9]\noutput: [{s: {line: 0..}}, {a: {list: 0.., of: int}}, {k: int}]")
    assert parse_output(spec, {}, b"\n\n5\n") == {"s": "", "len(a)": 0, "a": [], "k": 5}
    assert parse_output(spec, {}, b"a b\n1 2\n5\n") == {"s": "a b", "len(a)": 2, "a": [1, 2], "k": 5}


def test_no_field_can_follow_it_on_its_line():
    with pytest.raises(ProblemError, match="s runs to the end of the line"):
        spec_of("input: [{s: {line: 1..9}, n: 1..9}]")
