"""The text of a bound, a size or a rule, as a checked Expression."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from judge.expressions.evaluate import EvaluationError, evaluate
from judge.expressions.functions import FUNCTIONS, MIRRORED, NAMED
from judge.expressions.terms import LEFT_OUT, Call, Expression, Name, Number, Range, Text, names
from judge.expressions.typecheck import INTEGER, Base, ExpressionError, Operands, Typed, ValueType
from judge.files.yaml import Node
from judge.model.errors import Location, ProblemError, closest, suggestion

T = TypeVar("T")

MAX_CHARACTERS = 1000
MAX_NESTING = 30
MAX_TERMS = 1000
MAX_DEPTH = 100
COMPARISONS = tuple(MIRRORED)
KEYWORDS = ("and", "or", "not", "in")
NAME = r"[^\W\d]\w*"
_NUMBER = r"[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(rf"""{_NUMBER}|{NAME}|"[^"]*"|'[^']*'|\.\.|\*\*|//|&&|\|\||[<>=!]=|\S""")
_SPELLINGS = {"**": "^", "=": "==", "&&": "and", "||": "or", "!": "not"}
_SPELLINGS |= {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "·": "*", "−": "-"}  # pasted from a statement
_LEVELS = (("or",), ("and",), ("not",), COMPARISONS, ("+", "-"), ("*", "/", "//", "%"))


@dataclass(frozen=True, slots=True)
class Symbols:
    """The fields that an expression may name, and those that it may not name yet."""

    known: Mapping[str, ValueType] = field(default_factory=dict)
    later: frozenset[str] = frozenset()
    constants: Mapping[str, Number | Text] = field(default_factory=dict)


def parse_constant(node: Node, symbols: Symbols, name: str) -> Number | Text:
    def constant(parser: _Parser) -> Number | Text:
        typed = parser.expression()
        if not isinstance(typed.term, Number | Text) or parser.token == "..":
            hint = "A constant is one number, such as 2*10^5, or text in quotes."
            raise ExpressionError(f"{name} is not a single value", 0, hint)
        return typed.term

    return _parse(node, symbols, f"the constant {name}", constant)


class UndefinedFieldError(ProblemError):
    """An expression reads a field that comes later."""

    def __init__(self, message: str, location: Location, hint: str, name: str = "") -> None:
        super().__init__(message, location, hint)
        self.name = name


def parse_rule(node: Node, symbols: Symbols) -> Expression:
    """A rule about lists or grids must hold in every cell."""

    def rule(parser: _Parser) -> Expression:
        typed = parser.expression()
        parser.expect("")
        if typed.type.base != "condition":
            hint = "A rule compares values, as in n * m <= 1000."
            raise ExpressionError(f"a rule must be true or false, but this is {typed.type}", 0, hint)
        return parser.finish(_checked_call("all", [typed], 0) if typed.type.depth else typed, 0)

    return _parse(node, symbols, "the rule", rule)


def parse_size(node: Node, symbols: Symbols, where: str) -> Expression:
    def size(parser: _Parser) -> Expression:
        typed = parser.number()
        if parser.token == "..":
            hint = "Give the range to a field on an earlier line, and name that field here."
            raise ExpressionError(f"{where} is one number, not a range", parser.offset, hint)
        return parser.finish(_rounded(typed, "floor"), 0)

    return _parse(node, symbols, where, size)


def parse_range(node: Node, symbols: Symbols, where: str, floats: bool | None = False) -> tuple[Range, bool]:
    """`low..high`, or one value for both, and whether it holds floats: with `floats` None, the ends decide.

    An end that is left out is infinite. The ends of an integer range are rounded inward.
    """

    def both_ends(parser: _Parser) -> tuple[Range, bool]:
        low = Typed(Number(-math.inf), INTEGER, 0) if parser.token == ".." else parser.number()
        high, high_start, low_end = low, 0, parser.offset
        if parser.accept(".."):
            high_start = parser.offset
            high = parser.number() if parser.token else Typed(Number(math.inf), INTEGER, 0)
        elif re.fullmatch(r"[0-9]+ *- *[0-9][0-9^e*]*", parser.text):
            hint = f"Write a range as {re.sub(' *- *', '..', parser.text)}."
            raise ExpressionError("this is a subtraction, not a range", parser.text.index("-"), hint)
        is_float = "float" in (low.type.base, high.type.base) if floats is None else floats
        if is_float:
            low, high = _as_float(low), _as_float(high)
        else:
            low, high = _rounded(low, "ceil"), _rounded(high, "floor")
        return Range(parser.finish(low, 0, low_end), parser.finish(high, high_start)), is_float

    return _parse(node, symbols, where, both_ends)


def _checked_call(name: str, typed: list[Typed], offset: int) -> Typed:
    """Checks one call or operator, and works it out at once if it reads no field."""
    function = FUNCTIONS[name]
    label = (
        name if function.usage else {"neg": '"-"', "[]": "an index", "[:]": "a slice"}.get(name, f'"{name}"')
    )
    operands = Operands(label, f"Write {function.usage}." if function.usage else "", typed)
    if function.usage and not function.arity[0] <= len(typed) <= function.arity[1]:
        raise ExpressionError(f"{name} has the wrong number of arguments", offset, operands.hint)
    result = function.type(operands)
    size, depth = 1 + sum(one.size for one in typed), 1 + max(one.depth for one in typed)
    if size > MAX_TERMS or depth > MAX_DEPTH:
        raise ExpressionError("this expression is too long", offset, "Split it into several rules.")
    term = Call(name, tuple(one.term for one in operands.typed))
    start = min(offset, typed[0].offset)
    if not names(term):
        try:
            value = evaluate(term, {})
        except EvaluationError as error:
            raise ExpressionError(error.message, offset) from None
        if type(value) in (int, float):
            return Typed(Number(value), ValueType("integer" if isinstance(value, int) else "fraction"), start)
    return Typed(term, result, start, size, depth)


def _rounded(typed: Typed, function: str) -> Typed:
    return typed if typed.type.base == "integer" else _checked_call(function, [typed], typed.offset)


def _as_float(typed: Typed) -> Typed:
    is_exact = typed.type.base == "fraction" or isinstance(typed.term, Number)
    one = Typed(Number(1.0), ValueType("float"), typed.offset)
    return _checked_call("*", [typed, one], typed.offset) if is_exact else typed


def _parse(node: Node, symbols: Symbols, where: str, read: Callable[["_Parser"], T]) -> T:
    try:
        parser = _Parser(node, symbols, where)
        result = read(parser)
        parser.expect("")
    except ExpressionError as error:
        raise ProblemError(error.message, node.at(error.offset), error.hint) from None
    return result


class _Parser:
    """Recursive descent, with Python's precedence. The token after the last is ""."""

    def __init__(self, node: Node, symbols: Symbols, where: str) -> None:
        self.node, self.text, self.symbols, self.where = node, node.text().rstrip(), symbols, where
        if len(self.text) > MAX_CHARACTERS:
            raise ExpressionError(f"{where} is longer than {MAX_CHARACTERS:,} characters", 0)
        found = [(_SPELLINGS.get(one[0], one[0]), one.start()) for one in _TOKEN.finditer(self.text)]
        self.tokens = iter(found)
        self.token, self.offset, self.nesting = "", 0, 0
        self.advance()

    def advance(self) -> tuple[str, int]:
        passed = self.token, self.offset
        self.token, self.offset = next(self.tokens, ("", len(self.text)))
        return passed

    def accept(self, token: str) -> bool:
        return self.token == token and bool(self.advance())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected(f'"{token}"' if token else "an operator")

    def unexpected(self, wanted: str) -> ExpressionError:
        hint = "Bounds look like 1..2*10^5, and rules like count(g, 0) >= 3."
        if not self.token:
            hint = (
                'YAML ends a line at " #". A character goes in quotes: "#".'
                if " #" in self.node.location.text
                else hint
            )
            return ExpressionError(f"{self.where} ends where {wanted} is due", self.offset, hint)
        if self.token == ",":
            hint = "Write a large number as 1000000, 1_000_000 or 10^6. Give each rule its own item."
        elif self.token == "|":
            hint = "Write abs(x) for an absolute value, and len(s) for a length."
        elif self.token in "\"'":
            hint = "The quote is not closed."
        elif self.token in ".#*@":
            hint = f'A range has two dots, as in 1..9. A character goes in quotes: "{self.token}".'
        elif re.fullmatch(rf"{NAME}|\(", self.token):
            hint = 'Multiplication needs its "*", as in 2*n.'
        return ExpressionError(f'expected {wanted} in {self.where}, found "{self.token}"', self.offset, hint)

    def finish(self, typed: Typed, start: int, end: int | None = None) -> Expression:
        return Expression(" ".join(self.text[start:end].split()), typed.term, self.node.at(start))

    def number(self) -> Typed:
        typed = self.expression()
        if typed.type.depth or typed.type.base not in ("integer", "fraction", "float"):
            hint = "Use one value of it, such as max(a), a[0] or len(a)."
            if typed.type.base == "condition":
                hint = 'Write a range as 1..100, and put rules under "require".'
            raise ExpressionError(
                f"{self.where} needs one number, but this is {typed.type}", typed.offset, hint
            )
        return typed

    def expression(self, level: int = 0) -> Typed:
        if level == len(_LEVELS):
            return self.signed()
        if _LEVELS[level] == COMPARISONS:
            return self.comparison(level + 1)
        if _LEVELS[level] == ("not",):
            offsets = []
            while self.token == "not":
                offsets.append(self.advance()[1])
            typed = self.expression(level + 1)
            for offset in reversed(offsets):
                typed = _checked_call("not", [typed], offset)
            return typed
        typed = self.expression(level + 1)
        while self.token in _LEVELS[level]:
            operator, offset = self.advance()
            typed = _checked_call(operator, [typed, self.expression(level + 1)], offset)
        return typed

    def comparison(self, level: int) -> Typed:
        left = self.expression(level)
        if self.token in ("in", "not"):
            return self.membership(left, level)
        chain: Typed | None = None
        while self.token in COMPARISONS:
            operator, offset = self.advance()
            right = self.expression(level)
            link = _checked_call(operator, [left, right], offset)
            chain, left = _checked_call("and", [chain, link], offset) if chain else link, right
        return chain or left

    def membership(self, subject: Typed, level: int) -> Typed:
        offset, negated = self.offset, self.accept("not")
        self.expect("in")
        if self.token in ("[", "("):
            choices = self.arguments("]" if self.advance()[0] == "[" else ")")
            found, *others = (_checked_call("==", [subject, choice], offset) for choice in choices)
            for other in others:
                found = _checked_call("or", [found, other], offset)
        else:
            count = _checked_call("count", [self.expression(level), subject], offset)
            found = _checked_call(">", [count, Typed(Number(0), INTEGER, offset)], offset)
        return _checked_call("not", [found], offset) if negated else found

    def signed(self) -> Typed:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise ExpressionError(f"{self.where} is nested more than {MAX_NESTING} deep", self.offset)
        if self.token in ("-", "+"):
            sign, offset = self.advance()
            typed = self.signed()
            if sign == "-":
                negative = _checked_call("neg", [typed], offset)
                is_float = typed.type == ValueType("float")
                typed = Typed(negative.term, typed.type, offset, typed.size) if is_float else negative
        else:
            typed = self.indexed()
            if self.token == "^":
                offset = self.advance()[1]
                typed = _checked_call("^", [typed, self.signed()], offset)
        self.nesting -= 1
        return typed

    def indexed(self) -> Typed:
        typed = self.atom()
        while self.token == "[":
            offset = self.advance()[1]
            typed = self.subscript(typed, offset)
            while self.accept(","):
                typed = self.subscript(typed, offset)
            self.expect("]")
        return typed

    def subscript(self, subject: Typed, offset: int) -> Typed:
        """An index, or a slice of up to three parts."""
        left_out = Typed(LEFT_OUT, ValueType("text"), offset)
        parts = [left_out if self.token == ":" else self.expression()]
        while len(parts) < 3 and self.accept(":"):
            parts.append(left_out if self.token in (":", "]") else self.expression())
        if len(parts) == 1:
            return _checked_call("[]", [subject, *parts], offset)
        return _checked_call("[:]", [subject, *parts, left_out][:4], offset)

    def arguments(self, closing: str) -> list[Typed]:
        found = [self.expression()]
        while self.accept(","):
            found.append(self.expression())
        self.expect(closing)
        return found

    def atom(self) -> Typed:
        if self.accept("("):
            typed = self.expression()
            self.expect(")")
            return typed
        if re.fullmatch(_NUMBER, self.token):
            return _literal(*self.advance())
        if len(self.token) > 1 and self.token[0] in "\"'":
            text, offset = self.advance()
            return Typed(Text(text[1:-1]), ValueType("text"), offset)
        if self.token in KEYWORDS or not re.fullmatch(NAME, self.token):
            raise self.unexpected("a value")
        name, offset = self.advance()
        if self.token == "(" and (name in NAMED or name not in self.symbols.known):
            if name not in NAMED:
                raise ExpressionError(f'unknown function "{name}"', offset, suggestion(name, NAMED))
            self.advance()
            return _checked_call(name, self.arguments(")"), offset)
        if name in self.symbols.constants:
            constant = self.symbols.constants[name]
            base: Base = "text" if isinstance(constant, Text) else "integer"
            return Typed(constant, ValueType("float" if isinstance(constant.value, float) else base), offset)
        if name not in self.symbols.known:
            raise self.unknown_field(name, offset)
        found = self.symbols.known[name]
        return Typed(Name(name, found.within), found, offset)

    def unknown_field(self, name: str, offset: int) -> Exception:
        known = self.symbols.known
        hint = f"Fields so far: {', '.join(known)}" if known else "No field comes before this one."
        others = [*known, *self.symbols.constants]
        if name in self.symbols.later:
            message = f'"{name}" is used in {self.where} before it is defined'
            return UndefinedFieldError(message, self.node.at(offset), hint, name)
        if " for " in self.text:
            hint = "There are no loops. Operators work cell by cell, as in all(a > 0) or sum(a * a)."
        elif any(name in one.options for one in known.values()):
            hint = f'For the text, write "{name}" in quotes. {hint}'
        elif twins := [other for other in others if other.casefold() == name.casefold()]:
            hint = f'Did you mean "{twins[0]}"? {hint}'
        elif close := closest(name, others):
            hint = f'Did you mean "{close}"? {hint}'
        return ExpressionError(f'unknown field "{name}" in {self.where}', offset, hint)


def _literal(text: str, offset: int) -> Typed:
    """`1e9` and `1.5e3` are exact integers; `1.0` and `1e-9` are floats."""
    digits, _, exponent = text.lower().replace("_", "").partition("e")
    whole, _, places = digits.partition(".")
    shift = int(exponent or 0) - len(places)
    if shift > 1000 or (shift < 0 and math.isinf(float(text))):
        raise ExpressionError("this number is too large", offset)
    if shift < 0:
        return Typed(Number(float(text)), ValueType("float"), offset)
    return Typed(Number(int(whole + places) * 10**shift), INTEGER, offset)
