import pytest

from judge.files.yaml import parse_yaml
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
