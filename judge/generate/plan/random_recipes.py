"""Random recipes: sizes near a scale, with a shape, a density and a palette that suit each field."""

from dataclasses import replace
from math import isqrt

from judge.generate.dice import Dice
from judge.generate.expand.cells import PLACINGS
from judge.generate.expand.shapes.graphs import GRAPHS, TREES
from judge.generate.expand.shapes.grids import MASKS
from judge.generate.expand.size_solver import TIES
from judge.generate.plan.parameters import Collection, InputParameters, Parameter, Size
from judge.generate.recipe import Pattern, Recipe

DENSITIES = (30, 50, 15, 70, 40, 5, 20, 85, 60, 95, 10)

_LINE = "sorted reversed nearly-sorted rotated organ-pipe valley zigzag sawtooth hills"
_ECHOES = "palindrome periodic doubled"
_LINE_MASKS = "runs runs halves alternating single first last corners"
SHAPES = {
    "grid": (
        "blobs trail maze boxes rooms snake spiral upright-snake symmetric hills checkerboard stripes "
        "columns border rings diagonal triangle cross wall upright-wall dots comb single first last middle "
        "corner corners gradient ramp descent coil peak bowl transposed periodic blobs trail boxes maze "
        "rooms walled walled walled-snake"
    ).split(),
    "list": f"{_LINE} {_ECHOES} {_LINE_MASKS}".split(),
    "text": f"{_ECHOES} balanced balanced fibonacci thue-morse sorted reversed {_LINE_MASKS}".split(),
    "tree": list(TREES),
    "graph": [*GRAPHS, *GRAPHS, *TREES],
}
_TONES = (
    "any any any small small small tiny tiny modest modest modest hundred hundred size few steps magnitudes "
    "low high ends tied under under positive upper powers multiples"
).split()
_LETTER_TONES = "low low low ends ends few few any any high small".split()
_GROUNDS = "zero zero zero min min max one same tiny".split()


def size_picks(survey: InputParameters, scale: int, dice: Dice, rounds: str = "~4:12") -> dict[str, str]:
    """Sizes that give each collection up to about `scale` cells."""
    side = max(1, isqrt(scale))
    nodes = dice.integer(max(2, scale // 4), max(3, scale // 2))
    tall = dice.integer(max(1, side // 2), side + side // 2)
    sides = dice.shuffled((tall, dice.integer(max(1, scale // tall * 2 // 3), max(1, scale // tall))))
    square = sum(size.role == "side" for size in survey.sizes) == 1
    picks = {}
    for size in sorted(survey.sizes, key=lambda size: size.role == "edges"):
        if size.role == "side":
            wanted = dice.integer(side - side // 3, side) if square else sides[0]
            sides.reverse()
        elif size.role == "edges":
            wanted = nodes * dice.choice((4, 7, 10, 10, 13, 16, 20, 30, 50)) // 10
        else:
            lengths = dice.integer((scale + 2) // 3, scale)
            wanted = {"nodes": nodes, "word": dice.integer(1, 2 + side)}.get(size.role, lengths)
        wanted = _within_reach(size, wanted, dice)
        nodes = wanted if size.role == "nodes" else nodes
        picks[size.key] = rounds if size.role == "rounds" else f"~{wanted}"
    return picks


def _within_reach(size: Size, wanted: int, dice: Dice) -> int:
    """Stays off the top of a short range: there a reference may take exponential time."""
    top = size.low + (4 * (size.high - size.low) + 2) // 5
    return wanted if wanted <= top else dice.integer((size.low + top + 1) // 2, top)


def parameter_pick(survey: InputParameters, parameter: Parameter, dice: Dice) -> str:
    tied = any(not one.symbols and one.kind in ("list", "grid") for one in survey.collections)
    if tied and dice.chance(0.1 if parameter.narrow else 0.45):
        return dice.choice([*TIES, "part", "pair", "element", "subset"])
    if parameter.narrow:
        return dice.choice("any any any any low low high magnitude magnitude ~0:3 ~2:4 min max".split())
    if not survey.collections:
        return dice.choice("magnitude magnitude magnitude ~-3:3 ~0:10 ~0:30 ~0:100 ~0:1000 any".split())
    return dice.choice("~0:3 ~1:6 ~-3:10 ~2:10 ~5:30 ~10:100 magnitude magnitude any".split())


def pattern(collection: Collection, shape: str, density: int, dice: Dice) -> Pattern:
    """The shape in a random palette."""
    placing, symbols = dice.choice(("any", "any", *PLACINGS)), collection.symbols
    if symbols:
        roles = list(symbols) if dice.chance(0.4) else dice.shuffled(symbols)
        ground, figure = roles[0], roles[1 % len(roles)]
        if shape == "noise" and dice.chance(min(0.6, 0.2 * len(symbols) - 0.25)):
            return Pattern(shape, dice.choice(("any", ground)), "any", density, placing)
        specks = dice.choice((0, 1, 1, 2, 2, 3, 5) if len(symbols) > 2 else (0, 0, 0, 1, 2))
        speck = dice.choice(roles[2:]) if len(symbols) > 2 else "any"
        if len(symbols) > 3 and dice.chance(0.5):
            speck, specks = "any", 2 * specks
        return Pattern(shape, ground, figure, density, placing, speck if specks else "any", specks)
    tones = _LETTER_TONES if collection.kind == "text" else _TONES + ["negative"] * 2 * collection.signed
    tone = dice.choice(tones)
    masked = shape in MASKS
    if collection.kind in ("tree", "graph") or dice.chance(
        0.7 if shape == "noise" else 0.1 if masked else 0.85
    ):
        return Pattern(shape, tone, tone, placing=placing)
    ground = dice.choice(_GROUNDS)
    ground, tone = (tone, ground) if dice.chance(0.25) else (ground, tone)
    return Pattern(shape, ground, tone, density, placing)


def _picks(
    survey: InputParameters, scale: int, shape: int, density: int, dice: Dice, rounds: str
) -> dict[str, str]:
    picks = size_picks(survey, scale, dice, rounds)
    picks |= {one.key: parameter_pick(survey, one, dice) for one in survey.parameters}
    previous: Pattern | None = None
    for index, collection in enumerate(survey.collections):
        shapes = SHAPES[collection.kind]
        name = (
            shapes[(shape - 1) % len(shapes)]
            if shape
            else "scattered"
            if collection.kind == "graph"
            else "noise"
        )
        if index and dice.chance(0.7):
            name = (
                dice.choice(shapes) if dice.chance(0.3) or collection.kind in ("tree", "graph") else "noise"
            )
        chosen = pattern(collection, name, density, dice)
        if collection.column and collection is not survey.collections[0] and dice.chance(0.4):
            chosen = Pattern()
        elif previous and not collection.symbols and dice.chance(0.6):  # values that meet need one palette
            chosen = replace(chosen, ground=previous.ground, figure=previous.figure)
        previous = None if collection.symbols else chosen
        picks[collection.key] = str(chosen)
    return picks | {key: dice.choice(("min", "max", "any")) for key in survey.counts if dice.chance(0.15)}


def random_recipe(
    survey: InputParameters, scale: int, shape: int, density: int, seed: int, rounds: str = "~4:12"
) -> Recipe:
    """`shape` counts through the shapes of the first collection; 0 is plain noise."""
    dice = Dice("sketch", shape, density, seed)
    picks = _picks(survey, scale, shape, density, dice, rounds)
    if survey.repeats and rounds != "~1":
        inner = {key for layout in survey.layout.rounds.values() for key in layout.stand_ins}
        inner |= {one.key for one in survey.collections if one.key not in survey.layout.stand_ins}
        others = [
            _picks(
                survey,
                dice.integer(1, scale),
                dice.choice((0, dice.integer(1, 99))),
                dice.choice(DENSITIES),
                dice,
                rounds,
            )
            for _ in range(4)
        ]
        for key in picks.keys() & inner - survey.layout.numbers.keys():
            picks[key] = "|".join([picks[key], *(other[key] for other in others)])
    return Recipe(dice.seed(), picks)


def mutate_recipe(survey: InputParameters, recipe: Recipe, dice: Dice) -> Recipe:
    """A neighbour of the same size: a few cells changed, one pick changed, or new dice."""
    move = dice.integer(0, 9)
    if move < 4 and len(recipe.edits) < 12:
        return replace(recipe, edits=(*recipe.edits, dice.seed()))
    picks = dict(recipe.picks)
    if move < 6 and (survey.parameters or survey.counts):
        key = dice.choice([one.key for one in survey.parameters] + survey.counts)
        picks[key] = dice.choice(("min", "max", "any", "magnitude"))
    elif move < 8 and survey.collections:
        collection = dice.choice(survey.collections)
        old = Pattern.parse(picks.get(collection.key, "noise").split("|")[0])
        new = pattern(collection, old.shape, dice.choice(DENSITIES), dice)
        options = (new, replace(old, density=new.density), replace(old, placing=new.placing))
        picks[collection.key] = str(dice.choice(options))
    else:
        return replace(recipe, seed=dice.seed(), edits=())
    return replace(recipe, picks=picks)
