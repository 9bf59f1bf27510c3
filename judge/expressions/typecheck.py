"""What kind of value each term has, so that `count(n, 2)` of an integer is refused when the spec loads."""

from dataclasses import dataclass, replace
from typing import Literal

from judge.expressions.evaluate import EvaluationError, evaluate, names
from judge.expressions.functions import ON_CELLS
from judge.expressions.terms import Call, Number, Term, Text

MAX_TERMS = 1000
MAX_DEPTH = 100
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
# How each function is written, and the fewest and most operands that it takes.
FUNCTIONS = {
    "count": ("count(a, 0) or count(a > 0)", 1, 2),
    "sum": ("sum(a)", 1, 1),
    "min": ("min(a) or min(n, m)", 1, 99),
    "max": ("max(a) or max(n, m)", 1, 99),
    "len": ("len(a)", 1, 1),
    "lengths": ("lengths(words)", 1, 1),
    "abs": ("abs(x)", 1, 1),
    "floor": ("floor(x)", 1, 1),
    "ceil": ("ceil(x)", 1, 1),
    "sqrt": ("sqrt(x)", 1, 1),
    "gcd": ("gcd(a) or gcd(n, m)", 1, 99),
    "lcm": ("lcm(a) or lcm(n, m)", 1, 99),
    "prime": ("prime(n)", 1, 1),
    "all": ("all(a > 0)", 1, 1),
    "any": ("any(a > 0)", 1, 1),
    "distinct": ("distinct(a) or distinct(x, y)", 1, 99),
    "sorted": ("sorted(a)", 1, 1),
    "column": ("column(grid, 0)", 2, 2),
    "diagonal": ("diagonal(grid)", 1, 1),
    "border": ("border(grid)", 1, 1),
    "symmetric": ("symmetric(grid)", 1, 1),
    "regions": ('regions(grid, ".")', 2, 99),
}

Base = Literal["condition", "integer", "fraction", "float", "text", "round"]
_NUMBERS: tuple[Base, ...] = ("condition", "integer", "fraction", "float")  # each fits in the next


@dataclass(frozen=True, slots=True)
class Kind:
    base: Base
    depth: int = 0  # 1 for a list, 2 for a grid
    options: tuple[str, ...] = ()  # every value that such a text can have, where they are few
    chars: str = ""  # what a string is made of

    def __str__(self) -> str:
        if self.depth:
            return f"a {'list' if self.depth == 1 else 'grid'} of {self.base}s"
        return {"integer": "an integer", "text": "text"}.get(self.base, f"a {self.base}")


@dataclass(frozen=True, slots=True)
class Typed:
    """A term while it is parsed."""

    term: Term
    kind: Kind
    offset: int  # in the expression's text
    size: int = 1
    depth: int = 1


class MistakeError(Exception):
    """A mistake at an offset in an expression's text."""

    def __init__(self, message: str, offset: int, hint: str = "") -> None:
        super().__init__(message)
        self.message, self.offset, self.hint = message, offset, hint


def call(function: str, operands: list[Typed], offset: int) -> Typed:
    """Checks one call or operator, and works it out at once if it reads no field."""
    if function in FUNCTIONS and not FUNCTIONS[function][1] <= len(operands) <= FUNCTIONS[function][2]:
        raise MistakeError(f"{function} has the wrong number of arguments", offset, _usage(function))
    if function in COMPARISONS:
        right = _matched(operands[0], operands[1], function in ("==", "!="))
        operands = [_matched(right, operands[0], function in ("==", "!=")), right]
    elif function in ("count", "regions") and len(operands) > 1:
        _need(function, operands[0], operands[0].kind.depth > 0 or operands[0].kind.base == "text", "a list")
        operands = [operands[0], *(_wanted(function, operands[0], one) for one in operands[1:])]
    kind = _cell_kind(function, operands) if function in ON_CELLS else _whole_kind(function, operands)
    size, depth = 1 + sum(one.size for one in operands), 1 + max(one.depth for one in operands)
    if size > MAX_TERMS or depth > MAX_DEPTH:
        raise MistakeError("this expression is too long", offset, "Split it into several rules.")
    term: Term = Call(function, tuple(one.term for one in operands))
    start = min(offset, operands[0].offset)
    if not names(term):
        try:
            value = evaluate(term, {})
        except EvaluationError as error:
            raise MistakeError(error.message, offset) from None
        if type(value) in (int, float):
            return Typed(Number(value), Kind("integer" if isinstance(value, int) else "fraction"), start)
    return Typed(term, kind, start, size, depth)


def _usage(function: str) -> str:
    return f"Write {FUNCTIONS[function][0]}." if function in FUNCTIONS else ""


def _need(function: str, operand: Typed, holds: bool, what: str) -> None:
    if not holds:
        label = {"neg": '"-"', "[]": "an index"}.get(function, f'"{function}"')
        label = function if function in FUNCTIONS else label
        hint = _usage(function) or ("Compare it, as in n > 0." if what == "a condition" else "")
        raise MistakeError(f"{label} needs {what}, but this is {operand.kind}", operand.offset, hint)


def _matched(subject: Typed, other: Typed, must_occur: bool) -> Typed:
    """`other`, ready to compare with `subject`. A digit may be written with or without quotes."""
    kind, term = subject.kind, other.term
    if kind.base == "text" and isinstance(term, Number) and names(subject.term):
        term = Text(str(term.value))
        other = Typed(term, Kind("text"), other.offset)
    elif kind.base == "integer" and isinstance(term, Text) and term.value.isdecimal():
        other = Typed(Number(int(term.value)), Kind("integer"), other.offset)
    if must_occur and isinstance(term, Text) and kind.options and term.value not in kind.options:
        hint = f"The values are: {' '.join(kind.options)}"
        raise MistakeError(f'"{term.value}" never occurs here', other.offset, hint)
    return other


def _wanted(function: str, subject: Typed, wanted: Typed) -> Typed:
    wanted = _matched(subject, wanted, True)
    is_text = subject.kind.base == "text"
    fits = not wanted.kind.depth and (wanted.kind.base == "text") == is_text
    _need(
        function, wanted, fits, "one character or word to look for" if is_text else "one number to look for"
    )
    return wanted


def _widest(function: str, operands: list[Typed], least: Base = "integer") -> Base:
    for one in operands:
        _need(function, one, one.kind.base in _NUMBERS, "a number")
    # `0.5 * n` is no more a float than `n / 2` is: as a bound, it does not make its field one.
    bases = (
        "fraction" if one.kind.base == "float" and not names(one.term) else one.kind.base for one in operands
    )
    return max([least, *bases], key=_NUMBERS.index)


def _integers(function: str, operands: list[Typed]) -> None:
    for one in operands:
        _need(function, one, one.kind.base in ("condition", "integer"), "an integer")


def _cell_kind(function: str, operands: list[Typed]) -> Kind:
    depth = max(one.kind.depth for one in operands)
    if function in ("and", "or", "not"):
        for one in operands:
            _need(function, one, one.kind.base == "condition", "a condition")
    elif function in COMPARISONS:
        if any(one.kind.base != "text" for one in operands):
            _widest(function, operands)
    elif function == "prime":
        _integers(function, operands)
    else:
        base = _widest(function, operands, "fraction" if function in ("/", "sqrt") else "integer")
        return Kind("integer" if function in ("floor", "ceil") else base, depth)
    return Kind("condition", depth)


def _whole_kind(function: str, operands: list[Typed]) -> Kind:
    first, kind = operands[0], operands[0].kind
    if function in ("gcd", "lcm"):
        _integers(function, operands)
    if function in ("min", "max", "gcd", "lcm", "distinct") and len(operands) > 1:
        if function != "distinct":
            return Kind(_widest(function, operands), max(one.kind.depth for one in operands))
        for one in operands:
            _need(function, one, one.kind.base != "round", "numbers or texts")
        return Kind("condition")
    if function in ("all", "any") or (function == "count" and len(operands) == 1):
        _need(function, first, kind.base == "condition", "a condition")
        return Kind("integer" if function == "count" else "condition")
    _need(function, first, kind.depth > 0 or kind.base == "text", "a list, a grid or a string")
    if function == "len":
        return Kind("integer")
    _need(function, first, kind.base != "round", "a field from inside the repeat")
    if function in ("column", "diagonal", "border", "symmetric", "regions"):
        _need(function, first, kind.depth == 2, "a grid")
    if function in ("[]", "column"):
        position = operands[1]
        _need(function, position, position.kind == Kind("integer"), "an integer")
        return replace(kind, depth=kind.depth - 1) if kind.depth else Kind("text", 0, tuple(kind.chars))
    if function == "lengths":
        _need(function, first, kind.depth > 1 or (kind.depth, kind.base) == (1, "text"), "lists or strings")
        return Kind("integer", 1)
    if function == "sum":
        return Kind(_widest(function, operands))
    if function in ("min", "max", "diagonal", "border"):
        return Kind(kind.base, int(function in ("diagonal", "border")), kind.options)
    return Kind("condition" if function in ("distinct", "sorted", "symmetric") else "integer")
