"""Taking rules apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.expressions.functions import MIRRORED
from judge.expressions.terms import Call, Expression, Name, Number, Term, Text, names


def conjuncts(rule: Expression) -> Iterator[Expression]:
    """The parts of a rule that must each hold. They keep its text and place."""
    if isinstance(rule.term, Call) and rule.term.function == "and":
        for part in rule.term.operands:
            yield from conjuncts(replace(rule, term=part))
    else:
        yield rule


def sides(term: Term) -> Iterator[tuple[Term, str, Term]]:
    """A comparison, read from either side."""
    if isinstance(term, Call) and term.function in MIRRORED:
        left, right = term.operands
        yield left, term.function, right
        yield right, MIRRORED[term.function], left


def counted(rules: Sequence[Expression]) -> Iterator[tuple[str, Term, str, Term]]:
    """Each `count(name, symbol) <= bound` and the like, as name, symbol, comparison and bound."""
    for rule in rules:
        for left, comparison, bound in sides(rule.term):
            match left:
                case Call("count", (Name(name), symbol)) | Call("count", (Call("==", (Name(name), symbol)),)):
                    if name not in names(symbol) and comparison != "!=":
                        yield name, symbol, comparison, bound


def count_key(name: str, symbol: Term) -> str:
    """The pick for how often a counted symbol occurs: `lab.2`, or `g.35` for "#"."""
    if isinstance(symbol, Text):
        return f"{name}.{'.'.join(str(ord(char)) for char in symbol.value)}"
    return f"{name}.{symbol.value if isinstance(symbol, Number) else 'count'}"


def count_keys(rules: Sequence[Expression]) -> list[str]:
    return list(dict.fromkeys(count_key(name, symbol) for name, symbol, *_ in counted(rules)))
