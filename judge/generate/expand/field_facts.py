"""What generation asks of a field, whatever its kind."""

from judge.expressions.evaluate import names
from judge.expressions.terms import Range
from judge.fields.block import Choice, Field, Graph, Grid, List, Repeat, String


def length_key(name: str) -> str:
    """The number that is a string's length, or the greatest length in a list of strings."""
    return f"{name}.length"


def value_range(member: Field) -> Range | None:
    """The range of a number, or of a collection's numbers."""
    if isinstance(member, List):
        return value_range(member.element)
    if isinstance(member, Graph):
        return member.weight
    return None if isinstance(member, String | Choice | Repeat) else member.range


def string_of(member: Field) -> String | None:
    element = member.element if isinstance(member, List) else member
    return element if isinstance(element, String) else None


def is_table(repeat: Repeat) -> bool:
    """Rounds of single values, such as queries: these are built a column at a time."""
    own = {member.name for member in repeat.block.fields}
    return not any(
        isinstance(member, List | Grid | Graph | Repeat)
        or (isinstance(member, String) and own & (names(member.length.low) | names(member.length.high)))
        for member in repeat.block.fields
    )
