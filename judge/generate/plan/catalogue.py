"""The shapes that large tests take, for each family of field, the most telling first."""

from typing import NamedTuple

from judge.generate.recipe import Pattern

# In a pattern, these stand for two of the field's own symbols.
A, B = "A", "B"


class LargeTest(NamedTuple):
    name: str  # of the test
    patterns: list[Pattern]  # the reference's answers to small trials choose among them
    singles: str = ""  # the pick to try first for the numbers that are not sizes
    has_options: bool = True  # False: only `singles` suits the patterns, so no other picks are tried


# Lists of numbers
LIST = [
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("all-max", [Pattern("flat", "max", "max")], singles="max"),
    LargeTest("sorted", [Pattern("sorted")], singles="half"),
    LargeTest("reversed", [Pattern("reversed")], singles="half"),
    LargeTest("all-min", [Pattern("flat", "min", "min")], singles="max"),
    LargeTest("high-values", [Pattern("noise", "upper", "upper")]),
    LargeTest("small-values", [Pattern("noise", "small", "small")]),
    LargeTest("alternating", [Pattern("alternating", "min", "max")]),
    LargeTest("all-max", [Pattern("flat", "max", "max")], singles="min"),
    LargeTest("consecutive", [Pattern("sorted", "steps", "steps")]),
    LargeTest("all-ones", [Pattern("flat", "one", "one")], singles="half"),
    LargeTest("distinct", [Pattern("noise", "steps", "steps")]),
    LargeTest("all-zero", [Pattern("flat", "zero", "zero")], singles="~0"),
    # No sum or step of these reaches an odd goal, so a search for it cannot stop early.
    LargeTest("even-values", [Pattern("noise", "even", "even")], singles="prime", has_options=False),
    LargeTest("descending", [Pattern("reversed", "steps", "steps")], singles="min"),
    LargeTest("organ-pipe", [Pattern("organ-pipe")]),
    LargeTest("negative", [Pattern("noise", "negative", "negative")]),
    LargeTest("random", [Pattern("noise")], singles="max"),
    LargeTest("halves", [Pattern("halves", "max", "min"), Pattern("halves", "min", "max")]),
    LargeTest("all-max", [Pattern("flat", "max", "max")], singles="half"),
    LargeTest("valley", [Pattern("valley")]),
    LargeTest("few-values", [Pattern("noise", "few", "few")]),
    LargeTest(
        "last-differs",
        [Pattern("last", "max", "min"), Pattern("last", "min", "max"), Pattern("last", "one", "max")],
    ),
    LargeTest("magnitudes", [Pattern("noise", "magnitudes", "magnitudes")]),
    LargeTest("primes", [Pattern("noise", "prime", "prime")]),
    LargeTest("zigzag", [Pattern("zigzag")]),
]

# Grids of numbers
GRID = [
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("all-max", [Pattern("flat", "max", "max")], singles="max"),
    LargeTest("all-min", [Pattern("flat", "min", "min")], singles="max"),
    LargeTest("ramp", [Pattern("ramp", "steps", "steps")]),
    LargeTest("snake", [Pattern("snake", "min", "max"), Pattern("snake", "one", "max")]),
    LargeTest("small-values", [Pattern("noise", "small", "small")]),
    LargeTest("sparse", [Pattern("noise", "zero", "any", density=2)]),
    LargeTest("falling-channel", [Pattern("falling-channel", "steps", "steps")]),
    LargeTest("checkerboard", [Pattern("checkerboard", "min", "max")]),
    LargeTest("high-values", [Pattern("noise", "upper", "upper")]),
    LargeTest("rising-channel", [Pattern("rising-channel", "steps", "steps")]),
    LargeTest("one-corner", [Pattern("first", "zero", "max"), Pattern("last", "zero", "max")]),
    LargeTest("snake", [Pattern("snake", "max", "min"), Pattern("snake", "max", "zero")]),
    LargeTest("gradient", [Pattern("gradient")]),
    LargeTest("all-ones", [Pattern("flat", "one", "one")], singles="half"),
    LargeTest("negative", [Pattern("noise", "negative", "negative")]),
    LargeTest("bowl", [Pattern("bowl")]),
    LargeTest("spiral", [Pattern("spiral", "min", "max")]),
    LargeTest("descent", [Pattern("descent", "steps", "steps")]),
    LargeTest("hills", [Pattern("hills", "hundred", "hundred")]),
    LargeTest("coil", [Pattern("coil", "steps", "steps")]),
    LargeTest("random", [Pattern("noise")], singles="max"),
    LargeTest("maze", [Pattern("maze", "min", "any")]),
    LargeTest("stripes", [Pattern("stripes", "min", "max")]),
    LargeTest("all-max", [Pattern("flat", "max", "max")], singles="min"),
    LargeTest("symmetric", [Pattern("symmetric", "ends", "ends")]),
]

# Grids of a few symbols
SYMBOL_GRID = [
    LargeTest("empty", [Pattern("flat", A, A)], singles="max"),
    LargeTest("full", [Pattern("flat", B, B)], singles="max"),
    LargeTest("snake", [Pattern("snake", A, B)]),
    LargeTest(
        "random",
        [
            Pattern("trail", A, B, density=30),
            Pattern("trail", B, A, density=30),
            Pattern("noise", A, B, density=25),
        ],
    ),
    LargeTest("checkerboard", [Pattern("checkerboard", A, B)]),
    LargeTest("snake", [Pattern("snake", B, A)]),
    LargeTest("sparse", [Pattern("noise", A, B, density=3)]),
    LargeTest("dense", [Pattern("noise", B, A, density=3)]),
    LargeTest("walled-snake", [Pattern("walled-snake", A, B), Pattern("walled-snake", B, A)]),
    LargeTest("one-corner", [Pattern("first", A, B), Pattern("last", A, B)]),
    LargeTest("one-hole", [Pattern("last", B, A), Pattern("middle", B, A)]),
    LargeTest("spiral", [Pattern("spiral", A, B), Pattern("spiral", B, A)]),
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("maze", [Pattern("maze", A, B), Pattern("maze", B, A)]),
    LargeTest("wall", [Pattern("wall", A, B), Pattern("wall", B, A), Pattern("diagonal", A, B)]),
    LargeTest("border", [Pattern("border", A, B), Pattern("border", B, A)]),
    LargeTest("blobs", [Pattern("blobs", A, B, density=40), Pattern("blobs", B, A, density=40)]),
    LargeTest("stripes", [Pattern("stripes", A, B), Pattern("columns", A, B)]),
    LargeTest("comb", [Pattern("comb", A, B), Pattern("comb", B, A)]),
    LargeTest("empty", [Pattern("flat", A, A)], singles="half"),
    LargeTest("upright-snake", [Pattern("upright-snake", A, B), Pattern("upright-snake", B, A)]),
    LargeTest("triangle", [Pattern("triangle", A, B), Pattern("triangle", B, A)]),
    LargeTest("dots", [Pattern("dots", A, B), Pattern("dots", B, A)]),
    LargeTest("rings", [Pattern("rings", A, B), Pattern("rings", B, A)]),
    LargeTest("symmetric", [Pattern("symmetric")]),
]

# Strings, and lists of a few symbols
TEXT = [
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("one-symbol", [Pattern("flat", A, A)], singles="half"),
    LargeTest("one-symbol", [Pattern("flat", B, B)], singles="max"),
    LargeTest("alternating", [Pattern("alternating", A, B)]),
    LargeTest("halves", [Pattern("halves", A, B)]),
    LargeTest("last-differs", [Pattern("last", A, B)]),
    LargeTest("two-symbols", [Pattern("noise", A, B)]),
    LargeTest("palindrome", [Pattern("palindrome")]),
    LargeTest("periodic", [Pattern("periodic")]),
    LargeTest("every-third", [Pattern("every-third", A, B)]),
    LargeTest("balanced", [Pattern("balanced", A, B)]),
    LargeTest("halves", [Pattern("halves", B, A)]),
    LargeTest("sorted", [Pattern("sorted")]),
    LargeTest("fibonacci", [Pattern("fibonacci", A, B)]),
    LargeTest("middle-differs", [Pattern("middle", A, B)]),
    LargeTest("first-differs", [Pattern("first", A, B)]),
    LargeTest("thue-morse", [Pattern("thue-morse", A, B)]),
    LargeTest("runs", [Pattern("runs", A, B)]),
    LargeTest("reversed", [Pattern("reversed")]),
    LargeTest("sparse", [Pattern("noise", A, "any", density=3)]),
    LargeTest("dense", [Pattern("noise", B, "any", density=3)]),
    LargeTest("doubled", [Pattern("doubled")]),
    LargeTest("random", [Pattern("noise")], singles="max"),
]

# The pattern's distributions are those of the weights
TREE = [
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("path", [Pattern("path", "max", "max", placing="ends")], singles="max"),
    LargeTest("star", [Pattern("star")]),
    LargeTest("path", [Pattern("path")]),
    LargeTest("path", [Pattern("path", "upper", "upper", placing="back")], singles="half"),
    LargeTest("caterpillar", [Pattern("caterpillar")]),
    LargeTest("binary", [Pattern("binary", "max", "max", placing="ends")]),
    LargeTest("broom", [Pattern("broom", "min", "min", placing="ends")]),
    LargeTest("star", [Pattern("star", "max", "max", placing="ends")], singles="max"),
    LargeTest("deep", [Pattern("deep", "small", "small", placing="core")]),
    LargeTest("spider", [Pattern("spider")]),
    LargeTest("fork", [Pattern("fork", "max", "max", placing="ends")]),
    LargeTest("bushy", [Pattern("bushy", "ends", "ends")]),
    LargeTest("star", [Pattern("star", "min", "min", placing="back")], singles="min"),
]

# Trees that are written as a list of each node's parent
PARENTS = [
    LargeTest(name, [Pattern("noise", f"{tree}-parents", f"{tree}-parents")], singles)
    for name, tree, singles in (
        ("random", "noise", "half"),
        ("path", "path", "max"),
        ("fork", "fork", ""),
        ("star", "star", ""),
        ("caterpillar", "caterpillar", ""),
        ("binary", "binary", "max"),
        ("path", "path", "half"),
        ("broom", "broom", ""),
        ("deep", "deep", ""),
        ("spider", "spider", ""),
        ("bushy", "bushy", "min"),
    )
]

GRAPH = [
    LargeTest("random", [Pattern("scattered")], singles="half"),
    LargeTest("path", [Pattern("path", "max", "max", placing="ends")], singles="max"),
    LargeTest("band", [Pattern("band", placing="core")]),
    LargeTest("star", [Pattern("star")]),
    LargeTest("cycle", [Pattern("cycle", "upper", "upper", placing="core")]),
    LargeTest("path", [Pattern("path", placing="back")]),
    LargeTest("lattice", [Pattern("lattice", "min", "min", placing="ends")]),
    LargeTest("split", [Pattern("split")]),
    LargeTest("dag", [Pattern("dag", placing="ends")]),
    LargeTest("parallel", [Pattern("parallel", placing="core")]),
    LargeTest("clique", [Pattern("clique", "max", "max")]),
    LargeTest("bipartite", [Pattern("bipartite", "small", "small")]),
    LargeTest("band", [Pattern("band", "max", "max", placing="back")], singles="max"),
    LargeTest("broom", [Pattern("broom", placing="ends")]),
    LargeTest("binary", [Pattern("binary", "ends", "ends")]),
    LargeTest("random", [Pattern("scattered", "max", "max")], singles="max"),
]

POINTS = [
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("corners", [Pattern("noise", "ends", "ends")], singles="max"),
    LargeTest("circle", [Pattern("circle")]),
    LargeTest("upright", [Pattern("upright")]),
    LargeTest("lattice", [Pattern("lattice")]),
    LargeTest("diagonal", [Pattern("diagonal", placing="ends")]),
    LargeTest("level", [Pattern("level")]),
    LargeTest("clusters", [Pattern("clusters")]),
    LargeTest("crowded", [Pattern("noise", "hundred", "hundred")]),
    LargeTest("parabola", [Pattern("parabola")]),
    LargeTest("border", [Pattern("border")]),
    LargeTest("cross", [Pattern("cross")]),
    LargeTest("diagonal", [Pattern("diagonal", placing="back")], singles="min"),
]

POLYGON = [
    LargeTest("random", [Pattern("noise")], singles="half"),
    LargeTest("round", [Pattern("round", placing="ends")], singles="max"),
    LargeTest("round", [Pattern("round", placing="back")]),
    LargeTest("box", [Pattern("box")]),
    LargeTest("zigzag", [Pattern("zigzag")]),
    LargeTest("thin", [Pattern("thin")]),
    LargeTest("far", [Pattern("noise", "high", "high")]),
    LargeTest("fan", [Pattern("fan")]),
    LargeTest("parabola", [Pattern("parabola")]),
    LargeTest("crowded", [Pattern("round", "small", "small")], singles="min"),
]

# Sequences of calls. Their arguments take the shapes of a list in turn: random, all alike, sorted, reversed.
CALLS = [
    LargeTest(shape, [Pattern(shape, density=density)], singles)
    for shape, density, singles in (
        ("fill-and-drain", 5, "max"),
        ("refill", 20, "max"),
        ("fill-and-ask", 0, "max"),
        ("fill-and-drain", 0, "max"),
        ("steady", 0, "max"),
        ("growing", 0, "max"),
        ("waves", 20, "half"),
        ("noise", 0, ""),
        ("refill", 50, "min"),
        ("fill-and-ask", 0, "max"),
        ("each-method", 20, ""),
        ("fill-and-drain", 50, "half"),
        ("few-methods", 0, "max"),
        ("waves", 50, "max"),
        ("growing", 20, "half"),
    )
]

# The types of the queries, beside each shape of the field that leads. The extremes get a random mix.
MIXES = [
    Pattern("noise"),
    Pattern("noise"),
    Pattern("halves", A, B),
    Pattern("alternating", A, B),
    Pattern("flat", B, B),
    Pattern("flat", A, A),
    Pattern("halves", B, A),
    Pattern("noise"),
]

# Queries of one position each, beside each shape of the field that leads. A sweep defeats what is quick
# only on average.
POSITIONS = [
    Pattern("noise"),
    Pattern("sorted", "steps", "steps"),
    Pattern("noise", "high", "high"),
    Pattern("noise"),
    Pattern("reversed"),
    Pattern("noise", "low", "low"),
    Pattern("noise", "high", "high"),
]
