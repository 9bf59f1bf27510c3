import re
from itertools import product

import pytest
from support.specs import inputs_of, spec_of, why_invalid

from judge.expressions.patterns import automaton
from judge.model.errors import ProblemError

CLOCK = 'input: [{clock: {string: 5, pattern: "([01][0-9]|2[0-3]):[0-5][0-9]"}}]'


def test_the_whole_word_must_match():
    assert why_invalid(spec_of(CLOCK), "23:59\n") is None
    assert "does not match" in why_invalid(spec_of(CLOCK), "24:00\n")
    assert "does not match" in why_invalid(spec_of("input: [s: {string: 1..9, pattern: 'ab?'}]"), "aba\n")


def test_a_near_match_of_an_ambiguous_pattern_is_refused():
    spec = spec_of("input: [s: {line: 1..999, pattern: '([a-z]+ ?)+'}]")
    assert "does not match" in why_invalid(spec, "a" * 500 + "  a\n")


def test_generated_words_are_varied_and_reach_both_ends():
    words = set(inputs_of(spec_of(CLOCK)))
    assert {b"00:00\n", b"23:59\n"} <= words and len(words) > 15


@pytest.mark.parametrize(
    "pattern",
    ["(ab|c)*", "a+b?c{2,3}", "(a|bb)+c", "[^a]{2}.", "(aa)*|b(cc)*", "^(a*b*)*c$", "(a?){2}(b|)", r"\w\D?"],
)
def test_the_nearest_match_keeps_every_match_and_mends_all_else(pattern):
    matcher = automaton(pattern, "abc")
    for length in range(6):
        texts = ["".join(chars) for chars in product("abc", repeat=length)]
        matches = {text for text in texts if re.fullmatch(pattern, text)}
        assert matcher.nearest_length(length, length, length) == (length if matches else None)
        assert set(filter(matcher.matcher.matches, texts)) == matches
        if matches:
            assert all(matcher.nearest(text) == text for text in matches)
            assert set(map(matcher.nearest, texts)) == matches


def test_a_long_word_gets_the_nearest_length_that_can_match():
    spec = spec_of("input: [s: {string: 1..20001, pattern: '([가-깋][0-9])+'}]")
    assert max(len(data.decode()) - 1 for data in inputs_of(spec)) == 20000


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("{string: 3, pattern: '[a-'}", "not a regular expression"),
        ("{string: 3, pattern: '(aa)+'}", "no text of length 3..3 matches"),
        (r"{string: 2, pattern: '(a)\1'}", "rules.py"),
        ("{string: 3, pattern: 'a b'}", "use `line`"),
        ("{string: 1..9, pattern: 'a{1,100000}'}", "let the field give the length"),
        ("{string: 3, pattern: [a-z]+}", "single quotes"),
        (r'{string: 3, pattern: "\d+"}', "single quotes"),
    ],
)
def test_a_pattern_that_cannot_serve_is_refused(declaration, message):
    with pytest.raises(ProblemError) as caught:
        spec_of(f"input:\n  - s: {declaration}")
    assert message in caught.value.message + caught.value.hint and caught.value.location.line == 2
