"""Smaller numbers to try where bisection stops, since a fault may hang on digits or divisors, not on size."""

from collections.abc import Iterator

_MAX_DIGITS = 40  # a longer number is left to bisection
_DIVISORS = (2, 3, 5, 7, 11, 13)


def lookalikes(number: int) -> Iterator[int]:
    """Numbers nearer to zero that keep some of its digits or factors, the shortest first."""
    size, sign = abs(number), -1 if number < 0 else 1
    if size >= 10**_MAX_DIGITS:
        return
    digits = str(size)
    places = range(len(digits))
    halves = [digits[: len(digits) // 2], digits[len(digits) // 2 :]]
    dropped = [digits[:place] + digits[place + 1 :] for place in places]
    lowered = [digits[:place] + digit + digits[place + 1 :] for place in places for digit in "01"]
    quotients = [size // divisor for divisor in _DIVISORS if size % divisor == 0]
    for smaller in dict.fromkeys([*(int(text) for text in halves + dropped if text), *quotients]):
        yield sign * smaller
    yield from (sign * int(text) for text in lowered if int(text) < size)


def ladder(low: int, high: int) -> Iterator[int]:
    """`low`, and then ever twice as far from it, while below `high`."""
    distance = 0
    while low + distance < high:
        yield low + distance
        distance = 2 * distance + 1
