"""Comparing what functions return.

A result is text: for each call a line with a Python literal, and then `NAME = LITERAL` for each argument
that counts, and `prints LITERAL` if that does. Values are equal as by `==`, so a list is no tuple, and a
dict's order does not matter. Across languages, a difference that one of them cannot express does not count.
"""

import ast
import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from judge.checkers.compare import compare
from judge.files.python import parse_python
from judge.files.text import lossless
from judge.model.checker import Comparison, Judgement
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.verdict import Verdict

ROUNDING = 1e-9  # sums in another order differ by this little, so it is allowed where a float is expected
RAISES, PRINTS = "raises", "prints"
_MAX_SHOWN_CHARACTERS = 80
_MAX_PARSED_CHARACTERS = 200_000
_STRING_OR_PUNCTUATION = re.compile(r"""[][(){},]|'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+["]""")
_ARGUMENT = re.compile(r"(\w+) = (.*)|prints (.*)")
_ONLY_NUMBERS = re.compile(r"[\[\]0-9, .e+-]+")
_PRINTED = "<printed>"  # no argument has this name
_NAMES = {"inf": math.inf, "nan": math.nan}


@dataclass(frozen=True, slots=True)
class Object:
    """What has no literal, such as `Point(x=1, y=2)`."""

    kind: str
    parts: tuple[Any, ...]


def read_value(text: str) -> Any:
    """Raises ValueError."""
    try:
        if _ONLY_NUMBERS.fullmatch(text) and text.startswith("["):  # far quicker, for a long list
            return json.loads(text)
    except (ValueError, RecursionError):
        pass
    try:
        match parse_python(text).body:
            case [ast.Expr(term)]:
                return value_of(term, objects=True)
    except (SyntaxError, TypeError, RecursionError):
        pass
    raise ValueError(f"{brief(text)} is not a Python value")


def value_of(term: ast.expr, objects: bool = False) -> Any:
    """As `ast.literal_eval`, with infinity, frozen sets and, if asked for, other objects."""

    def each(terms: Sequence[ast.expr | None]) -> list[Any]:
        return [value_of(one or ast.Name("**"), objects) for one in terms]

    match term:
        case ast.List(items):
            return each(items)
        case ast.Tuple(items):
            return tuple(each(items))
        case ast.Set(items):
            return set(each(items))
        case ast.Dict(keys, values):
            return dict(zip(each(keys), each(values), strict=True))
        case ast.Name(name) if name in _NAMES:
            return _NAMES[name]
        case ast.UnaryOp(ast.USub(), ast.Name("inf")):
            return -math.inf
        case ast.Call(ast.Name("frozenset"), parts, []):
            return frozenset(*each(parts))
        case ast.Call(ast.Name(kind), parts, keywords) if objects and kind != "set":
            named = sorted(keywords, key=lambda keyword: keyword.arg or "")
            pairs = [(keyword.arg, value_of(keyword.value, objects)) for keyword in named]
            return Object(kind, (*each(parts), *pairs))
    return ast.literal_eval(term)


class Result(NamedTuple):
    """One line of an output or an answer."""

    call: int  # from 0
    argument: str  # the one that it is about; empty for the value that was returned
    text: str

    @property
    def is_print(self) -> bool:
        return self.argument == _PRINTED

    def __str__(self) -> str:
        if self.is_print:
            return f"{PRINTS} {self.text}"
        return f"{self.argument} = {self.text}" if self.argument else self.text


def results_in(data: bytes) -> Iterator[Result]:
    call = -1
    for line in re.finditer(r"\S[^\n]*", lossless(data)):
        if argument := _ARGUMENT.fullmatch(line[0]):
            yield Result(call, argument[1] or _PRINTED, (argument[2] or argument[3] or "").strip())
        else:
            call += 1
            yield Result(call, "", line[0].strip())


def compare_values(
    comparison: Comparison,
    output: bytes,
    answer: bytes,
    call_text: Callable[[int], str] = lambda number: "",
    printed: bool = False,
) -> Judgement:
    """`call_text` and whether the program `printed` anything only improve what is said of a difference."""
    for found, expected in zip_longest(_by_call(output), _by_call(answer)):
        if found == expected:
            continue
        number = (expected or found)[0]
        if not (found and expected):
            message = (
                "has more results than the answer" if found else "did not return: the program ended first"
            )
            return Judgement(Verdict.WA, f"{call_text(number)} {message}".lstrip())
        for argument in expected[1] | found[1]:
            texts = (results.get(argument) for _, results in (found, expected))
            if wrong := _difference(comparison, argument, *texts, printed=printed):
                return replace(wrong, message=f"{call_text(number)} {wrong.message}".lstrip())
    return Judgement(Verdict.AC)


def _by_call(data: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    for number, results in groupby(results_in(data), key=lambda result: result.call):
        yield number, {result.argument: result.text for result in results}


def _difference(
    comparison: Comparison, argument: str, found: str | None, expected: str | None, *, printed: bool
) -> Judgement | None:
    def wrong(message: str, mistake: Mistake | None, hint: str = "") -> Judgement:
        return Judgement(Verdict.WA, message, diagnosis=Diagnosis(mistake), hint=hint)

    if argument == _PRINTED:
        found, expected = found or "''", expected or "''"
        is_same = _prints_the_same(comparison, found, expected)
        return (
            None
            if is_same
            else wrong(
                "printed {}, expected {}".format(*_around_difference(found, expected)), Mistake.PRINTS_COUNT
            )
        )
    if found is None or expected is None:
        return wrong(f"{'changed' if found else 'did not change'} {argument}", Mistake.ARGUMENTS_COUNT)
    if found.startswith(f"{RAISES} ") or expected.startswith(f"{RAISES} "):
        message = _wrong_exception(comparison, found, expected)
        return wrong(message, Mistake.WRONG_EXCEPTION) if message else None
    hint = None if found == expected else _mismatch(comparison, found, expected)
    if hint is None:
        return None
    shown = "{}, expected {}".format(*_around_difference(found, expected))
    if argument:
        return wrong(f"left {argument} as {shown}", Mistake.ARGUMENTS_COUNT)
    if found == "None":
        return wrong(f"returned {shown}", Mistake.PRINTS_RESULT if printed else Mistake.NO_RETURN)
    return wrong(f"returned {shown}", Mistake.WRONG_TYPE if hint else None, hint)


def _prints_the_same(comparison: Comparison, found: str, expected: str) -> bool:
    try:
        texts = [str(read_value(text)).encode(errors="replace") for text in (found, expected)]
    except ValueError:
        return False
    return compare(replace(comparison, values=False), *texts).verdict is Verdict.AC


def _wrong_exception(comparison: Comparison, found: str, expected: str) -> str:
    """Returns what is wrong, if anything. A result lists each of the exercise's exceptions that it is."""
    raised, wanted = (text.split()[1:] if text.startswith(f"{RAISES} ") else [] for text in (found, expected))
    if not wanted:
        return f"raised {brief(raised[0])}, expected {brief(expected)}"
    if not raised:
        exception = "an exception" if comparison.across_languages else wanted[0]
        return f"returned {brief(found)}, but must raise {exception}"
    is_right = comparison.across_languages or wanted[0] in raised
    return "" if is_right else f"raised {brief(raised[0])}, expected {wanted[0]}"


def _mismatch(comparison: Comparison, found_text: str, expected_text: str) -> str | None:
    """Returns None if the values are equal. Otherwise it returns a hint if their types differ, or nothing."""
    if len(found_text) > 20 * len(expected_text) + 10_000:  # a flood must not cost the judge's memory
        return ""
    is_long = max(len(found_text), len(expected_text)) > _MAX_PARSED_CHARACTERS
    brackets = {text[:1] + text[-1:] for text in (found_text, expected_text)}
    are_sequences = brackets <= {"[]", "()"} and (len(brackets) == 1 or comparison.across_languages)
    if is_long and are_sequences and not comparison.unordered_lines:
        return _mismatch_by_items(comparison, found_text, expected_text)
    try:
        found, expected = read_value(found_text), read_value(expected_text)
    except ValueError:
        return ""
    if comparison.across_languages:
        found, expected = _in_any_language(found, expected), _in_any_language(expected, found)
    if comparison.unordered_lines and type(found) is type(expected) and isinstance(found, list | tuple):
        found, expected = sorted(found, key=_order), sorted(expected, key=_order)
    if _equal(comparison, found, expected):
        return None
    while type(found) is type(expected) and isinstance(found, list | tuple) and found and expected:
        found, expected = found[0], expected[0]
    numbers = {type(found), type(expected)} == {int, float} and not comparison.exact
    if _kind(found) == _kind(expected) or numbers or expected is None:
        return ""
    return f"The result has the type {_kind(found)} where {_kind(expected)} is expected."


def _in_any_language(value: Any, other: Any) -> Any:
    """Returns the value without what tells it from `other` only because the languages differ.

    Not every language has tuples, a type for characters, keys that are numbers, or integers.
    """
    if isinstance(value, list | tuple):
        if isinstance(other, str) and all(isinstance(item, str) and len(item) == 1 for item in value):
            return "".join(value)
        others = other if isinstance(other, list | tuple) and len(other) == len(value) else value
        return list(map(_in_any_language, value, others))
    if isinstance(value, dict) and isinstance(other, dict):
        as_text = {str(key): member for key, member in other.items()}
        keys = (
            list(value)
            if value.keys() == other.keys() or len(set(map(str, value))) < len(value)
            else map(str, value)
        )
        return {
            key: _in_any_language(one, as_text.get(str(key)))
            for key, one in zip(keys, value.values(), strict=True)
        }
    if isinstance(value, Object) and isinstance(other, Object):
        return Object(value.kind, tuple(_in_any_language(_parts_by_name(value), _parts_by_name(other))))
    is_whole_float = isinstance(value, int) and isinstance(other, float) and value == other
    return other if is_whole_float else value


def _parts_by_name(value: Object) -> list[Any]:
    """`first_name`, `_first_name` and `firstName` are one attribute."""
    named = [
        part
        for part in value.parts
        if isinstance(part, tuple) and len(part) == 2 and isinstance(part[0], str)
    ]
    plain = sorted(((name.replace("_", "").lower(), one) for name, one in named), key=lambda pair: pair[0])
    return plain if len(named) == len(value.parts) else list(value.parts)


def _mismatch_by_items(comparison: Comparison, found_text: str, expected_text: str) -> str | None:
    """Parsing a long list whole would take a hundred times its size."""
    for found, expected in zip_longest(_items(found_text), _items(expected_text), fillvalue=""):
        if found != expected and (hint := _mismatch(comparison, found, expected)) is not None:
            return hint
    return None


def _items(text: str) -> Iterator[str]:
    """The literals in a list or a tuple."""
    depth, start = 0, 1
    for mark in _STRING_OR_PUNCTUATION.finditer(text):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth == 0 or (depth == 1 and mark[0] == ","):
            yield text[start : mark.start()].strip()
            start = mark.end()


def _kind(value: Any) -> str:
    return value.kind if isinstance(value, Object) else type(value).__name__


def _order(value: Any) -> tuple[int, Any]:
    if isinstance(value, int | float):
        return 0, value
    if isinstance(value, list | tuple):
        return 1, list(map(_order, value))
    if isinstance(value, set | frozenset | dict):
        return 2, sorted(map(_order, value.items() if isinstance(value, dict) else value))
    return 3, repr(value)


def _equal(comparison: Comparison, found: Any, expected: Any) -> bool:
    if comparison.exact and type(found) is not type(expected):
        return False
    if not comparison.exact and found == expected:
        return True
    if isinstance(expected, float) and isinstance(found, int | float):
        return _is_close(comparison, found, expected)
    if type(found) is not type(expected):
        return False
    match expected:
        case list() | tuple():
            pairs = zip(found, expected, strict=False)
            return len(found) == len(expected) and all(_equal(comparison, *pair) for pair in pairs)
        case dict():
            same_keys = found.keys() == expected.keys()
            return same_keys and all(_equal(comparison, found[key], expected[key]) for key in expected)
        case Object():
            return found.kind == expected.kind and _equal(comparison, found.parts, expected.parts)
        case str() if comparison.ignore_case:
            return bool(found.casefold() == expected.casefold())
    return bool(found == expected)


def _is_close(comparison: Comparison, found: float, expected: float) -> bool:
    if comparison.exact or not math.isfinite(expected):
        return found == expected or (found != found and expected != expected)
    if comparison.absolute is None and comparison.relative is None:
        comparison = replace(comparison, absolute=ROUNDING / 1000, relative=ROUNDING)
    allowed = max(comparison.absolute or 0, (comparison.relative or 0) * abs(expected))
    return expected - allowed <= found <= expected + allowed


def brief(text: str) -> str:
    return (
        text if len(text) <= _MAX_SHOWN_CHARACTERS else f"{text[: _MAX_SHOWN_CHARACTERS - 15]}...{text[-12:]}"
    )


def _around_difference(found: str, expected: str) -> list[str]:
    """Long values often start alike."""
    same = next((at for at, pair in enumerate(zip(found, expected, strict=False)) if pair[0] != pair[1]), 0)
    start = same - 20 if same > _MAX_SHOWN_CHARACTERS - 30 else 0
    if max(len(found), len(expected)) <= _MAX_SHOWN_CHARACTERS or not start:
        return [brief(found), brief(expected)]
    return [brief("..." + text[start:]) for text in (found, expected)]
