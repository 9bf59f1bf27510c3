"""What the languages share in having their functions and classes called. See `Calls` in `homes.py`.

A launcher answers each statement with a line: a value as Python writes it, or one of these.

    raises NAME...    the listed exceptions that the one raised is, its own class first
    missing NAME      the program has nothing of that name
    unfit NAME        it has, but that cannot take the arguments
    outside           the reference failed an `assert`
    <'TYPE'>          the value cannot be read

A line `LABEL = VALUE` follows for each argument that counts. Where prints count, they go to the same
stream, and each statement's lines stand between two RECORD_SEPARATORs.
"""

from collections.abc import Collection, Iterable
from typing import Any

from judge.model.calls import Call, Statement, Variable, spellings
from judge.model.exercise import Function

RECORD_SEPARATOR = b"\x1e"
_BRACKETS: dict[type, str] = {list: "L", tuple: "U", set: "E", frozenset: "E"}
_PYTHON_FORMS = {"__str__": "str({})", "__len__": "len({})", "__eq__": "{} == {}"}


def encode(statements: Iterable[Statement], function: Function) -> bytes:
    """Returns the statements as words, in prefix order, which the launchers of C, Java and JavaScript read.

    A statement is its target's number or -1, a value, and the labels of the arguments that count. A value is
    `N`, `T`, `F`, `I 5`, `D 0.5`, `S BYTES TEXT`, `V NUMBER`, a container (`L`ist, t`U`ple, s`E`t or `M`ap)
    with its count and items, or a call: `C NAME COUNT ...` of a function, `O NAME COUNT ...` of a method, or
    `A NAME 1 ...` for an attribute. The object is the first argument of the last two.
    """
    numbers: dict[str, int] = {}

    def words(value: Any) -> str:
        kind = type(value)
        if kind is int:
            return f"I {value}"
        if kind is Call:
            arguments = (value.receiver, *value.arguments) if value.receiver else value.arguments
            letter = "A" if value.is_attribute else "O" if value.receiver else "C"
            return " ".join((f"{letter} {value.name} {len(arguments)}", *map(words, arguments)))
        if kind is Variable:
            return f"V {numbers[value.name]}"
        if kind in _BRACKETS:
            items = sorted(map(words, value)) if _BRACKETS[kind] == "E" else map(words, value)
            return " ".join((f"{_BRACKETS[kind]} {len(value)}", *items))
        if kind is dict:
            return " ".join((f"M {len(value)}", *(words(one) for pair in value.items() for one in pair)))
        if kind is float:
            return "D " + repr(value).replace("inf", "Infinity").replace("nan", "NaN")
        if value is None or kind is bool:
            return str(value)[0]
        text = value.decode("latin-1") if kind is bytes else str(value)
        return f"S {len(text.encode(errors='replace'))} {text}"

    lines = bytearray()
    for statement in statements:
        value = words(statement.value)
        target = numbers.setdefault(statement.target, len(numbers)) if statement.target else -1
        labels = counted_labels(statement, function)
        lines += f"{' '.join((str(target), value, str(len(labels)), *labels))}\n".encode(errors="replace")
    return bytes(lines)


def counted_labels(statement: Statement, function: Function) -> tuple[str, ...]:
    counts = function.compare_arguments and isinstance(statement.value, Call)
    return statement.value.labels if counts else ()


def spellings_by_name(function: Function) -> dict[str, tuple[str, ...]]:
    return {name: spellings(name) for name in (*function.names, *function.methods)}


class CallWriter:
    """Writes statements in Python's syntax. Each other language has a subclass."""

    def __init__(self, declared: Collection[str] = ()) -> None:
        self.declared = declared

    def statement(self, statement: Statement) -> str:
        return f"{statement.target} = " * bool(statement.target) + self.value(statement.value)

    def spelling(self, name: str) -> str:
        """Returns the name as the program has it."""
        return next((each for each in spellings(name) if each in self.declared), self.usual_spelling(name))

    def usual_spelling(self, name: str) -> str:
        return name

    def value(self, value: Any) -> str:
        if isinstance(value, Variable):
            return value.name
        return self.call(value) if isinstance(value, Call) else self.literal(value)

    def call(self, call: Call) -> str:
        arguments = list(map(self.value, call.arguments))
        if call.receiver and call.name in _PYTHON_FORMS:
            return _PYTHON_FORMS[call.name].format(self.value(call.receiver), *arguments)
        for place, keyword in enumerate(call.keywords, len(arguments) - len(call.keywords)):
            arguments[place] = f"{keyword}={arguments[place]}"
        return self.member(call) + ("" if call.is_attribute else f"({', '.join(arguments)})")

    def member(self, call: Call) -> str:
        """Returns what stands before the arguments."""
        name = self.spelling(call.name)
        return f"{self.value(call.receiver)}.{name}" if call.receiver else name

    def items(self, values: Iterable[Any]) -> str:
        texts = map(self.value, values)
        # A set of strings would come in another order in each process.
        return ", ".join(sorted(texts) if isinstance(values, set | frozenset) else texts)

    def literal(self, value: Any) -> str:
        if isinstance(value, dict):
            return (
                "{" + ", ".join(f"{self.value(key)}: {self.value(one)}" for key, one in value.items()) + "}"
            )
        if isinstance(value, list):
            return f"[{self.items(value)}]"
        if isinstance(value, tuple):
            return f"({self.items(value)}{',' * (len(value) == 1)})"
        return "{" + self.items(value) + "}" if isinstance(value, set) and value else repr(value)


def as_python(statement: Statement) -> str:
    return CallWriter().statement(statement)
