"""Making text that matches a field's `pattern`. `matcher.py` checks it.

A pattern becomes an automaton with one state for each place in it that takes a character. A set of states
is an int, one bit to a state.
"""

import re
import string
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from judge.expressions.matcher import END, Matcher, members

_MAX_STATES = 2000
_CLASSES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
_CLASSES |= {f"NOT_{name}": escape.upper() for name, escape in _CLASSES.items()}

Parsed = Sequence[tuple[Any, Any]]  # as `re` parses a pattern: operations, each with its argument


def alphabet(pattern: str, chars: str, has_spaces: bool) -> str:
    """The characters that a match can hold: of `chars`, or else of those it names and printable ASCII.

    Raises ValueError for a pattern that cannot serve.
    """
    if not chars:
        named = sorted(set(_named_characters(_parsed(pattern))))
        candidates = dict.fromkeys([*string.ascii_letters, *string.digits, *string.punctuation, *named, " "])
        chars = "".join(one for one in candidates if not one.isspace() or (has_spaces and one in " \t"))
    if not has_spaces and re.search(r"(?<!\^) ", pattern):
        raise ValueError(
            "a string is one word, but this pattern has a space: use `line` for text with spaces"
        )
    used = frozenset[str]().union(*automaton(pattern, chars).takes)
    if not used:
        raise ValueError("this pattern takes no character that the field allows")
    return "".join(char for char in chars if char in used)


def _parsed(pattern: str) -> Parsed:
    try:
        parsed = _parser.parse(pattern, re.ASCII)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"this is not a regular expression: {error}") from None
    if parsed.state.flags != re.ASCII:
        raise ValueError("a pattern cannot have flags: for either case, write [a-zA-Z]")
    return list(parsed)


def _named_characters(part: Any) -> Iterator[str]:
    match part:
        case (_parser.LITERAL, int(code)):
            yield chr(code)
        case (_parser.RANGE, (int(first), int(last))):
            yield from filter(str.isprintable, map(chr, range(first, last + 1)))
        case list() | tuple() | _parser.SubPattern():
            for inner in part:
                yield from _named_characters(inner)


def _takes(operation: Any, argument: Any, char: str) -> bool:
    match operation.name:
        case "LITERAL":
            return bool(ord(char) == argument)
        case "NOT_LITERAL":
            return bool(ord(char) != argument)
        case "RANGE":
            return bool(argument[0] <= ord(char) <= argument[1])
        case "CATEGORY":
            return bool(re.match(_CLASSES[argument.name.removeprefix("CATEGORY_")], char, re.ASCII))
        case "IN":
            is_negated = argument[0][0].name == "NEGATE"
            is_member = any(_takes(inner, value, char) for inner, value in argument)
            return not is_member if is_negated else is_member
    return bool(operation.name == "ANY")


class Automaton:
    def __init__(self, pattern: str, chars: str) -> None:
        self.chars = chars
        self.takes: list[frozenset[str]] = [frozenset()]  # by state: its characters
        self._follows = [0]  # and the states that may come after it
        self._start = self._sequence(_parsed(pattern), END)
        takes = tuple("".join(sorted(taken)) for taken in self.takes)
        self.matcher = Matcher(self._start, takes, tuple(self._follows))
        self._steps: dict[tuple[int, str], tuple[str, int]] = {}
        # By length, the states from which that many characters can end a match. In time these repeat.
        self._enders, seen = [END], {END: 0}
        while (earlier := self._before(self._enders[-1])) not in seen:
            if len(seen) > 10 * _MAX_STATES:
                raise ValueError("this pattern is too intricate")
            seen[earlier] = len(self._enders)
            self._enders.append(earlier)
        self._cycle_start = seen[earlier]

    def _before(self, states: int) -> int:
        takers = (state for state, taken in enumerate(self.takes) if taken)
        return sum(1 << state for state in takers if self._follows[state] & states)

    def _new_state(self, takes: frozenset[str], then: int) -> int:
        if len(self.takes) > _MAX_STATES:
            raise ValueError("this pattern is too long: write + or *, and let the field give the length")
        self.takes.append(takes)
        self._follows.append(then)
        return 1 << len(self.takes) - 1

    def _sequence(self, parsed: Parsed, then: int) -> int:
        """The states that a part starts with, given those that come after it."""
        for operation, argument in reversed(list(parsed)):
            match operation.name:
                case "LITERAL" | "NOT_LITERAL" | "IN" | "ANY":
                    takes = frozenset(char for char in self.chars if _takes(operation, argument, char))
                    then = self._new_state(takes, then)
                case "SUBPATTERN" if not (argument[1] or argument[2]):
                    then = self._sequence(argument[3], then)
                case "BRANCH":
                    after, then = then, 0
                    for branch in argument[1]:
                        then |= self._sequence(branch, after)
                case "MAX_REPEAT" | "MIN_REPEAT":
                    then = self._repeated(argument[2], argument[0], argument[1], then)
                case "AT" if "BOUNDARY" not in argument.name:
                    pass
                case _:
                    raise ValueError(
                        "a pattern cannot look around, refer back or have flags: state that in rules.py"
                    )
        return then

    def _repeated(self, body: Parsed, least: int, most: int, then: int) -> int:
        start = then
        if most == _parser.MAXREPEAT:
            again = self._new_state(frozenset(), 0)  # stands for the loop's start until that is known
            start = self._sequence(body, again) & ~again | then
            self._follows = [one & ~again | start if one & again else one for one in self._follows]
        else:
            for _ in range(min(most - least, _MAX_STATES + 1)):
                start = self._sequence(body, start) | then
        for _ in range(min(least, _MAX_STATES + 1)):
            start = self._sequence(body, start)
        return start

    def _ending_in(self, length: int) -> int:
        if length >= len(self._enders):
            length = self._cycle_start + (length - self._cycle_start) % (
                len(self._enders) - self._cycle_start
            )
        return self._enders[length]

    def nearest_length(self, wanted: int, low: float, high: float) -> int | None:
        """Of a match, within the bounds."""
        near = (wanted + sign * step for step in range(len(self._enders) + 1) for sign in (-1, 1))
        within = (one for one in chain(near, range(len(self._enders), -1, -1)) if max(0, low) <= one <= high)
        return next((one for one in within if self._ending_in(one) & self._start), None)

    def nearest(self, text: str) -> str:
        """A match of the same length, which must be possible. It keeps each character that it can."""
        states, made = self._start, []
        for place, char in enumerate(text):
            key = states & self._ending_in(len(text) - place), char
            if key not in self._steps:
                self._steps[key] = self._step(*key)
            char, states = self._steps[key]
            made.append(char)
        return "".join(made)

    def _step(self, states: int, char: str) -> tuple[str, int]:
        """A character that no state takes gives way to the one with its rank among those that are taken."""
        active = members(states)
        if not any(char in self.takes[state] for state in active):
            allowed = [one for one in self.chars if any(one in self.takes[state] for state in active)]
            rank = self.chars.index(char) / max(1, len(self.chars) - 1)
            char = allowed[min(len(allowed) - 1, int(rank * len(allowed)))]
        return char, self.matcher.after(states, char)


@cache
def automaton(pattern: str, chars: str) -> Automaton:
    return Automaton(pattern, chars)
