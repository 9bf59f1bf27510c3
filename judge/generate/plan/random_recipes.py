"""Random recipes: sizes near a scale, with a shape, a density and distributions that suit each field.

Every choice is a call to `dice`, with the simplest option first. So with the dice of `strategies`, Hypothesis
draws each of them, and can steer and shrink them one by one.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from judge.fields.base import Family
from judge.generate.dice import Dice
from judge.generate.expand.cells import PLACINGS
from judge.generate.expand.shapes.calls import CALL_ORDERS
from judge.generate.expand.shapes.graphs import GRAPHS, TREES
from judge.generate.expand.shapes.grids import MASKS
from judge.generate.expand.shapes.points import POINT_SHAPES
from judge.generate.expand.shapes.polygons import CONVEX_SHAPES, SIMPLE_SHAPES
from judge.generate.expand.size_solver import TIES
from judge.generate.plan.parameters import Collection, InputParameters, Picks, Single, Size
from judge.generate.recipe import Pattern, Recipe

# In all these lists, a word that stands several times is drawn that much more often.
_DENSITIES = (5, 10, 15, 20, 30, 40, 50, 60, 70, 85, 95)
_LINE_ORDERINGS = "sorted reversed nearly-sorted rotated organ-pipe valley zigzag sawtooth hills"
_LINE_SYMMETRIES = "palindrome periodic doubled pieces"
_LINE_MASKS = "runs runs halves alternating single first last corners"
_TEXT_SHAPES = "balanced balanced fibonacci thue-morse sorted reversed"
_SHAPES: dict[Family, list[str]] = {
    "grid": (
        "blobs blobs trail trail maze maze boxes boxes rooms rooms snake spiral upright-snake symmetric "
        "hills checkerboard stripes columns border rings diagonal triangle cross wall upright-wall dots comb "
        "single first last middle corner corners gradient ramp descent coil peak bowl transposed periodic "
        "walled walled walled-snake"
    ).split(),
    "list": f"{_LINE_ORDERINGS} {_LINE_SYMMETRIES} {_LINE_MASKS}".split(),
    "text": f"{_LINE_SYMMETRIES} {_TEXT_SHAPES} {_LINE_MASKS}".split(),
    "tree": list(TREES),
    "graph": [*GRAPHS, *GRAPHS, *TREES, *["composed"] * 10],
    "points": list(POINT_SHAPES),
    "polygon": [*CONVEX_SHAPES, *SIMPLE_SHAPES],
    "calls": list(CALL_ORDERS),
}
_DISTRIBUTIONS = (
    "tiny tiny small small small modest modest modest hundred hundred size steps under under tied low high "
    "ends few magnitudes powers multiples positive upper any any any"
).split()
_LETTER_DISTRIBUTIONS = "low low low small ends ends few few high any any".split()
_BACKGROUNDS = "zero zero zero min min one tiny max same".split()
_NARROW_PICKS = "min ~0:3 ~2:4 low low magnitude magnitude any any any any high max".split()
_LONE_PICKS = "~-3:3 ~0:10 ~0:30 ~0:100 ~0:1000 magnitude magnitude magnitude any".split()
_WIDE_PICKS = "~0:3 ~1:6 ~-3:10 ~2:10 ~5:30 ~10:100 magnitude magnitude any".split()
_EDGES_PER_TEN_NODES = (4, 7, 10, 10, 13, 16, 20, 30, 50)
_OTHER_ROUNDS = 4  # how many more sets of picks the rounds of a repeat choose among
_MAX_EDITS = 12


def random_recipe(
    parameters: InputParameters, scale: int, dice: Dice, rounds: str = "~4:12", shaped: float = 0.5
) -> Recipe:
    """Of up to about `scale` cells to a collection. `shaped` is the chance of a shape rather than noise."""
    picks = _picks(parameters, scale, dice, rounds, shaped)
    if parameters.sequences and dice.chance(0.3 * shaped):
        picks |= from_pieces(parameters, dice)
    if parameters.in_rounds and rounds != "~1":
        others = [_picks(parameters, dice.integer(1, scale), dice, rounds, 0.5) for _ in range(_OTHER_ROUNDS)]
        for key in picks.keys() & parameters.in_rounds:
            picks[key] = "|".join([picks[key], *(other[key] for other in others)])
    return Recipe(dice.seed(), picks)


def from_pieces(parameters: InputParameters, dice: Dice) -> Picks:
    """Fields that are made of pieces of each other, over two or three symbols. One of them is short."""
    symbols = dice.choice((("s0", "s1"), ("s0", "s1"), ("low", "low")))
    picks = {}
    for one in parameters.sequences:
        slips = dice.choice((0, 0, 1))
        picks[one.key] = str(
            Pattern("pieces", *symbols, dice.choice((25, 50)), outlier="low", outliers=slips)
        )
    sides = parameters.keys("side")
    choices = [[key] for key in parameters.keys("length") + parameters.keys("word")]
    choices += [sides[:2], sides[-2:]] if sides else []
    return picks | dict.fromkeys(dice.choice(choices or [[]]), "~2:9")


def each_distribution(parameters: InputParameters, dice: Dice) -> Iterator[Recipe]:
    """Yields noise from each distribution in turn, in all the fields that have a wide range."""
    wide = [one for one in parameters.collections if not (one.symbols or one.holds_positions)]
    for values in dict.fromkeys(_DISTRIBUTIONS if wide else ()):
        yield Recipe(dice.seed(), {one.key: str(Pattern(plain_shape(one), values, values)) for one in wide})


def held_still(parameters: InputParameters, recipe: Recipe, dice: Dice) -> Recipe:
    """Returns the recipe with about half of the columns of its tables holding one value, or nearly."""
    picks = dict(recipe.picks)
    for one in parameters.collections:
        if one.is_column and dice.chance(0.6):
            value = dice.choice(one.symbols or ("same", "same", "max", "max", "min"))
            picks[one.key] = str(
                Pattern("noise", value, "any", 3) if one.symbols else Pattern("flat", value, value)
            )
    return replace(recipe, picks=picks)


def mutate_recipe(parameters: InputParameters, recipe: Recipe, dice: Dice) -> Recipe:
    """A neighbour of the same size: a few cells changed, one pick changed, or a new seed."""
    move = dice.integer(0, 9)
    numbers = [single.key for single in parameters.singles] + parameters.counts
    if move < 4 and len(recipe.edits) < _MAX_EDITS:
        return replace(recipe, edits=(*recipe.edits, dice.seed()))
    if move < 6 and numbers:
        key, word = dice.choice(numbers), dice.choice(("min", "max", "any", "magnitude"))
    elif move < 8 and parameters.collections:
        collection = dice.choice(parameters.collections)
        old = recipe.pattern(collection.key)
        new = _pattern(collection, old.shape, dice)
        options = (new, replace(old, density=new.density), replace(old, placing=new.placing))
        key, word = collection.key, str(dice.choice(options))
    else:
        return replace(recipe, seed=dice.seed(), edits=())
    return replace(recipe, picks={**recipe.picks, key: word})


def plain_shape(collection: Collection) -> str:
    return "scattered" if collection.family == "graph" else "noise"


def _picks(parameters: InputParameters, scale: int, dice: Dice, rounds: str, shaped: float) -> Picks:
    picks = _size_picks(parameters, scale, dice) | dict.fromkeys(parameters.keys("rounds"), rounds)
    picks |= {single.key: _single_pick(parameters, single, dice) for single in parameters.singles}
    previous: Pattern | None = None
    for index, collection in enumerate(parameters.collections):
        is_shaped = dice.chance(_chance_of_a_shape(collection, index, shaped))
        shape = dice.choice(_SHAPES[collection.family]) if is_shaped else plain_shape(collection)
        pattern = _pattern(collection, shape, dice)
        if index > 0 and collection.is_column and dice.chance(0.4):
            pattern = Pattern()
        elif previous and not collection.symbols and dice.chance(0.6):  # so that values of both can be equal
            pattern = replace(pattern, background=previous.background, foreground=previous.foreground)
        previous = None if collection.symbols else pattern
        picks[collection.key] = str(pattern)
    nodes = next((picks[key] for key in parameters.keys("nodes")), None)
    if nodes and any(
        word.startswith("composed") for word in picks.values()
    ):  # more edges would hide the shape
        picks |= dict.fromkeys(parameters.keys("edges"), f"~{int(nodes[1:]) + dice.integer(-1, 2)}")
    return picks | {key: dice.choice(("min", "max", "any")) for key in parameters.counts if dice.chance(0.15)}


def _chance_of_a_shape(collection: Collection, index: int, for_the_first: float) -> float:
    if collection.family == "calls":  # a random mix of calls seldom fills an object
        return 0.85
    if index == 0:
        return for_the_first
    return 0.8 if collection.has_edges else 0.35


def _size_picks(parameters: InputParameters, scale: int, dice: Dice) -> Picks:
    side, picks = max(1, isqrt(scale)), {}
    nodes, sides = max(2, scale // 3), list[int]()
    for size in sorted(parameters.sizes, key=lambda size: size.role == "edges"):  # edges follow the nodes
        if size.role == "side":
            sides = sides or _sides(scale, len(parameters.keys("side")) == 1, dice)
            wanted = sides.pop()
        elif size.role == "nodes":
            wanted = dice.integer(max(2, scale // 4), max(3, scale // 2))
        elif size.role == "edges":
            wanted = nodes * dice.choice(_EDGES_PER_TEN_NODES) // 10
        elif size.role == "word":
            wanted = dice.integer(1, 2 + side)
        else:
            wanted = dice.integer((scale + 2) // 3, scale)
        wanted = _within_reach(size, wanted, dice)
        if size.role == "nodes":
            nodes = wanted
        picks[size.key] = f"~{wanted}"
    return picks


def _sides(scale: int, is_square: bool, dice: Dice) -> list[int]:
    side = max(1, isqrt(scale))
    if is_square:
        return [dice.integer(side - side // 3, side)]
    first = dice.integer(max(1, side // 2), side + side // 2)
    return dice.shuffled((first, dice.integer(max(1, scale // first * 2 // 3), max(1, scale // first))))


def _within_reach(size: Size, wanted: int, dice: Dice) -> int:
    """Stays off the top of a short range: there a reference may take exponential time."""
    top = size.low + (4 * (size.high - size.low) + 2) // 5
    return wanted if wanted <= top or top < size.low else dice.integer((size.low + top + 1) // 2, top)


def _single_pick(parameters: InputParameters, single: Single, dice: Dice) -> str:
    has_numbers = any(not one.symbols and one.family in ("list", "grid") for one in parameters.collections)
    if has_numbers and dice.chance(0.1 if single.narrow else 0.45):
        return dice.choice([*TIES, "part", "pair", "element", "subset"])
    if single.narrow:
        return dice.choice(_NARROW_PICKS)
    return dice.choice(_WIDE_PICKS if parameters.collections else _LONE_PICKS)


def _pattern(collection: Collection, shape: str, dice: Dice) -> Pattern:
    if collection.holds_parents and dice.chance(0.6):
        parents = f"{dice.choice(list(TREES))}-parents"
        return Pattern("noise", parents, parents)
    plain = Pattern(shape, density=dice.choice(_DENSITIES), placing=dice.choice(("any", "any", *PLACINGS)))
    if collection.family == "calls":
        return plain
    return (
        _of_symbols(collection, plain, dice) if collection.symbols else _of_numbers(collection, plain, dice)
    )


def _of_symbols(collection: Collection, plain: Pattern, dice: Dice) -> Pattern:
    """Two symbols draw the shape. The others are outliers, as walls, doors and keys are in a maze."""
    symbols = dice.shuffled(collection.symbols) if dice.chance(0.6) else list(collection.symbols)
    background, foreground, others = symbols[0], symbols[1 % len(symbols)], symbols[2:]
    if plain.shape == "noise" and dice.chance(min(0.6, 0.2 * len(symbols) - 0.25)):
        return replace(plain, background=dice.choice((background, "any")))
    outliers = dice.choice((0, 1, 1, 2, 2, 3, 5) if others else (0, 0, 0, 1, 2))
    outlier = dice.choice(others) if others and outliers else "any"
    if len(others) > 1 and dice.chance(0.5):
        outlier, outliers = "any", 2 * outliers
    return replace(plain, background=background, foreground=foreground, outlier=outlier, outliers=outliers)


def _of_numbers(collection: Collection, plain: Pattern, dice: Dice) -> Pattern:
    if collection.family == "text":
        values = dice.choice(_LETTER_DISTRIBUTIONS)
    else:
        values = dice.choice(
            [*_DISTRIBUTIONS, "negative", "negative"] if collection.signed else _DISTRIBUTIONS
        )
    # A mask shows only against a background of other values. Noise and orderings mostly do without one.
    wants_background = 0.3 if plain.shape == "noise" else 0.9 if plain.shape in MASKS else 0.15
    if collection.has_edges or not dice.chance(wants_background):
        return Pattern(plain.shape, values, values, placing=plain.placing)
    background = dice.choice(_BACKGROUNDS)
    if dice.chance(0.25):
        background, values = values, background
    return replace(plain, background=background, foreground=values)
