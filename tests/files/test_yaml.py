import pytest

from judge.files.yaml import YamlSyntaxError, parse_yaml
from judge.model.errors import ProblemError


def test_scalars_stay_text():
    members = parse_yaml("a: NO\nb: 0110\nno: 1e9\n", "f").mapping()
    assert {key: node.text() for key, node in members.items()} == {"a": "NO", "b": "0110", "no": "1e9"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: 1\nb: 2\na: 3\n", 'f:3:1: the key "a" is repeated'),
        ("a:\n\tb: 1\n", "f:2:1: YAML does not allow a tab"),
        ("a: [1, 2\nb: 3\n", "starts on line 1"),
        ("a: 1\n---\nb: 2\n", "f:3:1: a second YAML document"),
        ("a: \x01\n", "f:1:4: YAML does not allow the character"),
        ("a: *x\n", 'unknown alias "x"'),
        ("[" * 50 + "]" * 50, "nested more than 40 deep"),
    ],
    ids=range(7),
)
def test_mistakes_name_their_place(text, expected):
    with pytest.raises(ProblemError) as raised:
        parse_yaml(text, "f")
    assert expected in str(raised.value)


def test_aliases_cannot_multiply_without_bound():
    lines = ["a0: &a0 [1]"] + [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    with pytest.raises(ProblemError, match="more than 200,000 values"):
        parse_yaml("\n".join(lines), "f")


@pytest.mark.parametrize("wrap", ["[[[[{}]]]]", "{{a: {{b: {}}}}}", "{{a: {{<<: {}}}}}"])
def test_aliases_cannot_nest_past_the_limit(wrap):
    lines = ["x0: &x0 {a: 1}"] + [f"x{n + 1}: &x{n + 1} {wrap.format(f'*x{n}')}" for n in range(50)]
    assert parse_yaml("\n".join(lines[:5]), "f").mapping()
    with pytest.raises(ProblemError, match="nested more than 40 deep"):
        parse_yaml("\n".join(lines), "f")


def test_aliases_cannot_multiply_a_long_text():
    with pytest.raises(ProblemError, match="characters of text"):
        parse_yaml(f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 100}]", "f")


def test_only_bad_syntax_is_a_syntax_error():
    with pytest.raises(YamlSyntaxError):
        parse_yaml("a: [1", "f")
    with pytest.raises(ProblemError) as raised:
        parse_yaml("a: 1\na: 2", "f")
    assert not isinstance(raised.value, YamlSyntaxError)
