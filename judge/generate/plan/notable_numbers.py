"""Integers on which programs go wrong for their digits or their factors."""

from collections.abc import Callable
from math import isqrt

from judge.expressions.functions import is_prime
from judge.generate.dice import Dice
from judge.generate.expand.distributions import prime_below

_MAX_FACTORED = 10**18  # above it, primes take long to find
_MAX_DIGITS = 200


def _digits(top: int, dice: Dice, alphabet: str) -> str:
    """As many as `top` has, or one fewer, of which the first is not 0."""
    first = dice.integer(1, 9)
    length = len(str(top)) - (first >= int(str(top)[0]))
    return "".join([str(first), *dice.choices(alphabet, max(0, length - 1))])


def _one_zero(top: int, dice: Dice) -> int:
    digits = _digits(top, dice, "123456789")
    place = dice.integer(1, max(1, len(digits) - 2))
    return int(digits[:place] + "0" + digits[place + 1 :])


def _ending_in(digit: str) -> Callable[[int, Dice], int]:
    def number(top: int, dice: Dice) -> int:
        digits = _digits(top, dice, "0123456789")
        return int(digits[: dice.integer(1, max(1, len(digits) - 1))].ljust(len(digits), digit))

    return number


def _palindrome(top: int, dice: Dice) -> int:
    digits = _digits(top, dice, "0123456789")
    return int(digits[: (len(digits) + 1) // 2] + digits[: len(digits) // 2][::-1])


def _repeated_digit(top: int, dice: Dice) -> int:
    digits = _digits(top, dice, "0")
    return int(digits[0] * len(digits))


def _root_prime(top: int) -> int:
    return prime_below(isqrt(min(top, _MAX_FACTORED)))


def _smooth(top: int, dice: Dice) -> int:
    """With many divisors."""
    number = 1
    for factor in (2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 3, 5, 17, 19, 2, 23, 29, 31, 2, 7, 37, 2, 3):
        number *= factor if number * factor <= top else 1
    return number


def _carmichael(top: int, dice: Dice) -> int:
    """It passes Fermat's test for primes. Above 561, these are Chernick's: (6k+1)(12k+1)(18k+1)."""
    triples = ((6 * k + 1, 12 * k + 1, 18 * k + 1) for k in range(1, 400))
    found = (a * b * c for a, b, c in triples if a * b * c <= top and all(map(is_prime, (a, b, c))))
    return max(found, default=561)


# Each gives a number of about the size of `top`. The most telling come first.
NOTABLE: dict[str, Callable[[int, Dice], int]] = {
    "inner-zero": _one_zero,
    "power-of-ten": lambda top, dice: 10 ** (len(str(top)) - 1),
    "nines": lambda top, dice: 10 ** (len(str(top)) - 1) - 1,
    "prime": lambda top, dice: prime_below(min(top, _MAX_FACTORED)),
    "prime-square": lambda top, dice: _root_prime(top) ** 2,
    "last-zeros": _ending_in("0"),
    "palindrome": _palindrome,
    "power-of-two": lambda top, dice: 1 << top.bit_length() - 1,
    "all-bits": lambda top, dice: (1 << top.bit_length() - 1) - 1,
    "many-zeros": lambda top, dice: int(_digits(top, dice, "00000123456789"[: dice.choice((6, 14))])),
    "repeated-digit": _repeated_digit,
    "last-nines": _ending_in("9"),
    "below-square": lambda top, dice: isqrt(top) ** 2 - 1,
    "two-primes": lambda top, dice: _root_prime(top) * prime_below(_root_prime(top) - 1),
    "many-divisors": _smooth,
    "ten-and-one": lambda top, dice: 10 ** (len(str(top)) - 1) + 1,
    "rising-digits": lambda top, dice: int("".join(sorted(_digits(top, dice, "123456789")))),
    "carmichael": _carmichael,
}


def notable_number(kind: str, low: int, high: int, dice: Dice, largest: bool = False) -> int | None:
    """One of any size, or else near the end of the range. None if the range does not hold the one drawn."""
    is_negative = high <= 0 or (low < 0 and dice.chance(0.3))
    least, most = (max(0, -high), -low) if is_negative else (max(0, low), high)
    most = min(most, 10**_MAX_DIGITS)
    if most <= max(9, least):
        return None
    size = NOTABLE[kind](most if largest else dice.magnitude(0, most - max(10, least)) + max(10, least), dice)
    return (-size if is_negative else size) if least <= size <= most else None
