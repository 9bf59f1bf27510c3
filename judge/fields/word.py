"""Strings of allowed characters, and choices among a few words."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from judge.expressions.evaluate import evaluate
from judge.expressions.interval_rules import Interval
from judge.expressions.matcher import Matcher
from judge.expressions.terms import ONE, ZERO, Expression, Number, Range, Values, shown
from judge.expressions.typecheck import ValueType
from judge.fields.base import Family, Field, FreeExtent, Narrow, Scalar
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.fields.domain import Domain, outside
from judge.files.schema import TEXTS, Keys, described
from judge.model.errors import ProblemError
from judge.model.packed import chunks_of, like

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

LETTERS = "abcdefghijklmnopqrstuvwxyz"
CHARS = described('The allowed characters, such as ".#" or a-z0-9.', TEXTS)
PATTERN = described("A regular expression that the whole text matches. It gives the characters.")


@dataclass(frozen=True)
class String(Scalar):
    """Its value is a str: one token."""

    length: Range
    chars: str  # empty in an output that may hold any character
    pattern: str = ""  # a regular expression that the whole of it matches
    matcher: Matcher | None = None  # of the pattern

    key = "string"
    options: ClassVar[Keys] = {
        "string": described("One word, with a length in this range."),
        "chars": CHARS,
        "pattern": PATTERN,
    }
    usual_chars: ClassVar[str] = LETTERS
    has_spaces: ClassVar[bool] = False

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        length = declaration.range(cls.key, "the length")
        if length.low.term == Number(-math.inf):
            length = Range(Expression("1", ONE), length.high)
        chars = read_chars(declaration["chars"], cls.has_spaces) if declaration.get("chars") else ""
        if not (pattern := declaration.get("pattern")):
            return cls(declaration.name, length, chars or ("" if declaration.is_output else cls.usual_chars))
        from judge.expressions.patterns import alphabet, automaton  # an exported validator does without it

        chars = pattern.parsed(lambda text: alphabet(text, chars, cls.has_spaces))
        return cls(declaration.name, length, chars, pattern.text(), automaton(pattern.text(), chars).matcher)

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        keys = bound.mapping((self.key, "chars")) if isinstance(bound.value, dict) else {self.key: bound}
        chars = fewer_chars(keys["chars"], self.chars) if "chars" in keys else self.chars
        length = narrow(self.length, keys[self.key], False) if self.key in keys else self.length
        return replace(self, length=length, chars=chars)

    def check(self, reach: Callable[[Expression], Interval]) -> None:
        if not (self.pattern and self.chars):
            return
        from judge.expressions.patterns import automaton

        low, high = max(0, reach(self.length.low).low), reach(self.length.high).high
        if automaton(self.pattern, self.chars).nearest_length(int(low), low, high) is None:
            message = f"no text of length {self.length} matches the pattern of {self.name}"
            raise ProblemError(message, self.length.low.location, "The pattern must match the whole text.")

    def value_type(self) -> ValueType:
        return ValueType("text", chars=self.chars)

    def free_extent(self) -> FreeExtent:
        return FreeExtent(self.length, "length", f"the length of {self.name}")

    def domain(self) -> Domain:
        return Domain(f"a character of {self.name}", symbols=self.chars, pattern=self.pattern)

    def family(self) -> Family:
        return "text"

    def may_be_absent(self) -> bool:
        return self.length.low.term == ZERO

    def read(self, cursor: Cursor, scope: Values) -> Any:
        if not cursor.has_token() and evaluate(self.length.low, scope) <= 0:
            return ""
        return super().read(cursor, scope)

    def read_many(self, cursor: Cursor, count: int, what: str) -> list[Any]:
        return cursor.converted(count, what, _word)

    def write_many(self, values: Iterable[str]) -> Iterable[str]:
        return filter(None, map(str, values))

    def misfit(self, values: list[str], scope: Values) -> tuple[int, str] | None:
        if self.chars and not all(set("".join(chunk)) <= set(self.chars) for chunk in chunks_of(values)):
            for index, value in enumerate(values):
                if found := self.domain().misfit(value, scope, "holds"):
                    return index, found[1]
        if self.matcher:
            for index, value in enumerate(values):
                if not self.matcher.matches(value):
                    return index, f"is {shown(value)}, which does not match {self.pattern}"
        return outside(self.length, like(values, map(len, values)), scope, "has length")

    def build(self, builder: Builder) -> None:
        builder.add_text(self)

    def cells(self, value: str) -> list[Any]:
        return list(value)

    def with_cells(self, value: str, cells: list[Any]) -> str:
        return "".join(cells)

    def sequences(self, value: str) -> Sequence[Any]:
        return [value]

    def with_sequences(self, sequences: list[Any]) -> Any:
        return sequences[0]

    def cut_many(self, values: list[str], cut: Cut, scope: Values) -> list[Any]:
        return [cut.kept(value, evaluate(self.length.high, scope)) for value in values]


@dataclass(frozen=True)
class Choice(Scalar):
    """Its value is a str: one of a few words, such as YES and NO."""

    words: tuple[str, ...]

    key = "choice"
    options: ClassVar[Keys] = {"choice": described("One of these words.", TEXTS)}

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        return cls(declaration.name, read_words(declaration["choice"]))

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        return replace(self, words=fewer_words(bound, self.words))

    def value_type(self) -> ValueType:
        return ValueType("text", options=self.words)

    def domain(self) -> Domain:
        return Domain(self.name, symbols=self.words)

    def read_many(self, cursor: Cursor, count: int, what: str) -> list[Any]:
        return cursor.converted(count, what, _word)


def _word(token: bytes) -> str:
    try:
        return token.decode()
    except UnicodeError:
        raise ValueError("is not UTF-8 text") from None


def read_chars(node: Node, has_spaces: bool = False) -> str:
    """The characters as they are listed, where `a-z`, `A-F` and `0-9` are ranges."""

    def spelt_out(match: re.Match[str]) -> str:
        first, last = ord(match[0][0]), ord(match[0][-1])
        return "".join(map(chr, range(first, last + 1))) if first < last else match[0]

    text = "".join(node.texts()) if isinstance(node.value, list) else node.text()
    if not text or any(char.isspace() and not (has_spaces and char in " \t") for char in text):
        hint = (
            'List the characters with nothing between them, as in ".#" or a-z0-9. Only a `line` has spaces.'
        )
        raise node.error("the characters must not be empty or hold a space", hint)
    ranges = "|".join(rf"[{span}](?:-|\.\.)[{span}]" for span in ("a-z", "A-Z", "0-9"))
    return "".join(dict.fromkeys(re.sub(ranges, spelt_out, text)))


def read_words(node: Node) -> tuple[str, ...]:
    for word in node.items() or [node]:
        if word.text().split() != [word.text()]:
            raise word.error("a choice must be one word, without spaces", "Write {choice: [YES, NO]}.")
    return tuple(dict.fromkeys(node.texts()))


def fewer_chars(bound: Node, chars: str) -> str:
    wanted = read_chars(bound, " " in chars)
    _check_subset(bound, wanted, tuple(chars))
    return wanted


def fewer_words(bound: Node, words: tuple[str, ...]) -> tuple[str, ...]:
    _check_subset(bound, read_words(bound), words)
    return read_words(bound)


def _check_subset(bound: Node, wanted: Iterable[str], allowed: tuple[str, ...]) -> None:
    for value in wanted:
        if value not in allowed:
            hint = f"It allows: {' '.join(allowed)}"
            raise bound.error(f'the problem itself does not allow "{value}"', hint)
