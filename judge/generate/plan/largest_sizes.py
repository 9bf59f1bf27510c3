"""How large an input can be, and how large a test can afford to be."""

from bisect import bisect_left
from collections.abc import Callable

from judge.generate.plan.parameters import InputParameters, Picks
from judge.generate.recipe import MAX_VALUES, Recipe

BUDGET = 7_000_000  # values in all of a problem's tests of the largest size
_REDUCED_VALUES = 120_000  # in each large test after those


def largest_sizes(parameters: InputParameters, most_values: int = MAX_VALUES) -> Picks:
    """One round of the largest sizes that make up to `most_values` values, as even as the rules allow."""
    sizes = sorted(parameters.sizes, key=lambda size: (size.role != "rounds", size.role == "edges"))
    sides = [size for size in sizes if size.role == "side"]
    highest = min(10 * MAX_VALUES, max((size.high for size in sizes), default=1))

    def square(side: int) -> dict[str, int]:
        return {size.key: max(size.low, min(side, size.high)) for size in sides}

    side = _greatest(highest, lambda side: parameters.fits(square(side), most_values))

    def capped(most: int) -> Picks:
        """A grid stays square, except that its last side takes whatever room is left."""
        tops = {size.key: min(most, side) if size in sides[:-1] else most for size in sizes}
        picks = {size.key: "max" if tops[size.key] >= size.high else f"~{tops[size.key]}" for size in sizes}
        return picks | dict.fromkeys(parameters.keys("rounds"), "~1")

    return capped(
        _greatest(highest, lambda most: parameters.values(capped(most), 10 * MAX_VALUES) <= most_values)
    )


def even_sizes(parameters: InputParameters) -> Picks:
    """One round of the largest sizes that are all equal, but for those whose own range ends lower."""
    sizes = [size for size in parameters.sizes if size.role != "rounds"]

    def equal(number: int) -> dict[str, int]:
        return {size.key: max(size.low, min(number, size.high)) for size in sizes}

    number = _greatest(MAX_VALUES, lambda number: parameters.fits(equal(number), MAX_VALUES))
    return dict.fromkeys(parameters.keys("rounds"), "~1") | {
        key: f"~{size}" for key, size in equal(number).items()
    }


def reduced_sizes(parameters: InputParameters, most_values: int = MAX_VALUES) -> Picks:
    """For the large tests that the budget does not cover."""
    return largest_sizes(parameters, min(most_values, _REDUCED_VALUES // _weight(parameters)))


def grown(parameters: InputParameters, trial: Recipe, sizes: Picks) -> Recipe:
    """Returns the trial's recipe at larger sizes.

    `~40` takes a draw from the dice and `max` takes none, so `max` in its place would change what the
    trial drew next, such as a common factor.
    """
    drawn = [size for size in parameters.sizes if trial.picks.get(size.key, "").startswith("~")]
    return trial.but(sizes | {size.key: f"~{size.high}" for size in drawn if sizes.get(size.key) == "max"})


def cost_of(parameters: InputParameters, sizes: Picks) -> int:
    """What a test of these sizes takes from the budget."""
    return _weight(parameters) * parameters.values(sizes, MAX_VALUES)


def _weight(parameters: InputParameters) -> int:
    """A line for each edge or query costs about twice as much to build and check as a list does."""
    return 2 if any(one.is_column or one.has_edges for one in parameters.collections) else 1


def _greatest(high: int, holds: Callable[[int], bool]) -> int:
    """The greatest number from 1 to `high` for which `holds`, or 1."""
    return 1 + bisect_left(range(2, high + 1), True, key=lambda number: not holds(number))
