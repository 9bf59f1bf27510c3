"""The shapes that large tests take, for each family of field, the most telling first."""

from typing import NamedTuple

from judge.generate.recipe import Pattern

# In a pattern, these stand for two of the field's own symbols.
A, B = "A", "B"


class Shape(NamedTuple):
    name: str  # of the test
    patterns: list[Pattern]  # the reference's answers to small trials choose among them
    singles: str = ""  # the pick to try first for the numbers that are not sizes


# Lists of numbers
LIST = [
    Shape("random", [Pattern("noise")], singles="half"),
    Shape("all-max", [Pattern("flat", "max", "max")], singles="max"),
    Shape("sorted", [Pattern("sorted")], singles="half"),
    Shape("reversed", [Pattern("reversed")], singles="half"),
    Shape("all-min", [Pattern("flat", "min", "min")], singles="max"),
    Shape("high-values", [Pattern("noise", "upper", "upper")]),
    Shape("small-values", [Pattern("noise", "small", "small")]),
    Shape("alternating", [Pattern("alternating", "min", "max")]),
    Shape("all-max", [Pattern("flat", "max", "max")], singles="min"),
    Shape("consecutive", [Pattern("sorted", "steps", "steps")]),
    Shape("all-ones", [Pattern("flat", "one", "one")], singles="half"),
    Shape("distinct", [Pattern("noise", "steps", "steps")]),
    Shape("all-zero", [Pattern("flat", "zero", "zero")], singles="~0"),
    Shape("descending", [Pattern("reversed", "steps", "steps")], singles="min"),
    Shape("organ-pipe", [Pattern("organ-pipe")]),
    Shape("negative", [Pattern("noise", "negative", "negative")]),
    Shape("random", [Pattern("noise")], singles="max"),
    Shape("halves", [Pattern("halves", "max", "min"), Pattern("halves", "min", "max")]),
    Shape("all-max", [Pattern("flat", "max", "max")], singles="half"),
    Shape("valley", [Pattern("valley")]),
    Shape("few-values", [Pattern("noise", "few", "few")]),
    Shape(
        "last-differs",
        [Pattern("last", "max", "min"), Pattern("last", "min", "max"), Pattern("last", "one", "max")],
    ),
    Shape("magnitudes", [Pattern("noise", "magnitudes", "magnitudes")]),
    Shape("primes", [Pattern("noise", "prime", "prime")]),
    Shape("zigzag", [Pattern("zigzag")]),
]

# Grids of numbers
GRID = [
    Shape("random", [Pattern("noise")], singles="half"),
    Shape("all-max", [Pattern("flat", "max", "max")], singles="max"),
    Shape("all-min", [Pattern("flat", "min", "min")], singles="max"),
    Shape("ramp", [Pattern("ramp", "steps", "steps")]),
    Shape("snake", [Pattern("snake", "min", "max"), Pattern("snake", "one", "max")]),
    Shape("small-values", [Pattern("noise", "small", "small")]),
    Shape("sparse", [Pattern("noise", "zero", "any", density=2)]),
    Shape("falling-channel", [Pattern("falling-channel", "steps", "steps")]),
    Shape("checkerboard", [Pattern("checkerboard", "min", "max")]),
    Shape("high-values", [Pattern("noise", "upper", "upper")]),
    Shape("rising-channel", [Pattern("rising-channel", "steps", "steps")]),
    Shape("one-corner", [Pattern("first", "zero", "max"), Pattern("last", "zero", "max")]),
    Shape("snake", [Pattern("snake", "max", "min"), Pattern("snake", "max", "zero")]),
    Shape("gradient", [Pattern("gradient")]),
    Shape("all-ones", [Pattern("flat", "one", "one")], singles="half"),
    Shape("negative", [Pattern("noise", "negative", "negative")]),
    Shape("bowl", [Pattern("bowl")]),
    Shape("spiral", [Pattern("spiral", "min", "max")]),
    Shape("descent", [Pattern("descent", "steps", "steps")]),
    Shape("hills", [Pattern("hills", "hundred", "hundred")]),
    Shape("coil", [Pattern("coil", "steps", "steps")]),
    Shape("random", [Pattern("noise")], singles="max"),
    Shape("maze", [Pattern("maze", "min", "any")]),
    Shape("stripes", [Pattern("stripes", "min", "max")]),
    Shape("all-max", [Pattern("flat", "max", "max")], singles="min"),
    Shape("symmetric", [Pattern("symmetric", "ends", "ends")]),
]

# Grids of a few symbols
SYMBOL_GRID = [
    Shape("empty", [Pattern("flat", A, A)], singles="max"),
    Shape("full", [Pattern("flat", B, B)], singles="max"),
    Shape("snake", [Pattern("snake", A, B)]),
    Shape(
        "random",
        [
            Pattern("trail", A, B, density=30),
            Pattern("trail", B, A, density=30),
            Pattern("noise", A, B, density=25),
        ],
    ),
    Shape("checkerboard", [Pattern("checkerboard", A, B)]),
    Shape("snake", [Pattern("snake", B, A)]),
    Shape("sparse", [Pattern("noise", A, B, density=3)]),
    Shape("dense", [Pattern("noise", B, A, density=3)]),
    Shape("walled-snake", [Pattern("walled-snake", A, B), Pattern("walled-snake", B, A)]),
    Shape("one-corner", [Pattern("first", A, B), Pattern("last", A, B)]),
    Shape("one-hole", [Pattern("last", B, A), Pattern("middle", B, A)]),
    Shape("spiral", [Pattern("spiral", A, B), Pattern("spiral", B, A)]),
    Shape("random", [Pattern("noise")], singles="half"),
    Shape("maze", [Pattern("maze", A, B), Pattern("maze", B, A)]),
    Shape("wall", [Pattern("wall", A, B), Pattern("wall", B, A), Pattern("diagonal", A, B)]),
    Shape("border", [Pattern("border", A, B), Pattern("border", B, A)]),
    Shape("blobs", [Pattern("blobs", A, B, density=40), Pattern("blobs", B, A, density=40)]),
    Shape("stripes", [Pattern("stripes", A, B), Pattern("columns", A, B)]),
    Shape("comb", [Pattern("comb", A, B), Pattern("comb", B, A)]),
    Shape("empty", [Pattern("flat", A, A)], singles="half"),
    Shape("upright-snake", [Pattern("upright-snake", A, B), Pattern("upright-snake", B, A)]),
    Shape("triangle", [Pattern("triangle", A, B), Pattern("triangle", B, A)]),
    Shape("dots", [Pattern("dots", A, B), Pattern("dots", B, A)]),
    Shape("rings", [Pattern("rings", A, B), Pattern("rings", B, A)]),
    Shape("symmetric", [Pattern("symmetric")]),
]

# Strings, and lists of a few symbols
TEXT = [
    Shape("random", [Pattern("noise")], singles="half"),
    Shape("one-symbol", [Pattern("flat", A, A)], singles="half"),
    Shape("one-symbol", [Pattern("flat", B, B)], singles="max"),
    Shape("alternating", [Pattern("alternating", A, B)]),
    Shape("halves", [Pattern("halves", A, B)]),
    Shape("last-differs", [Pattern("last", A, B)]),
    Shape("two-symbols", [Pattern("noise", A, B)]),
    Shape("palindrome", [Pattern("palindrome")]),
    Shape("periodic", [Pattern("periodic")]),
    Shape("balanced", [Pattern("balanced", A, B)]),
    Shape("halves", [Pattern("halves", B, A)]),
    Shape("sorted", [Pattern("sorted")]),
    Shape("fibonacci", [Pattern("fibonacci", A, B)]),
    Shape("middle-differs", [Pattern("middle", A, B)]),
    Shape("first-differs", [Pattern("first", A, B)]),
    Shape("thue-morse", [Pattern("thue-morse", A, B)]),
    Shape("runs", [Pattern("runs", A, B)]),
    Shape("reversed", [Pattern("reversed")]),
    Shape("sparse", [Pattern("noise", A, "any", density=3)]),
    Shape("dense", [Pattern("noise", B, "any", density=3)]),
    Shape("doubled", [Pattern("doubled")]),
    Shape("random", [Pattern("noise")], singles="max"),
]

# The pattern's distributions are those of the weights
TREE = [
    Shape("random", [Pattern("noise")], singles="half"),
    Shape("path", [Pattern("path", "max", "max", placing="ends")], singles="max"),
    Shape("star", [Pattern("star")]),
    Shape("path", [Pattern("path")]),
    Shape("path", [Pattern("path", "upper", "upper", placing="back")], singles="half"),
    Shape("caterpillar", [Pattern("caterpillar")]),
    Shape("binary", [Pattern("binary", "max", "max", placing="ends")]),
    Shape("broom", [Pattern("broom", "min", "min", placing="ends")]),
    Shape("star", [Pattern("star", "max", "max", placing="ends")], singles="max"),
    Shape("deep", [Pattern("deep", "small", "small", placing="core")]),
    Shape("spider", [Pattern("spider")]),
    Shape("fork", [Pattern("fork", "max", "max", placing="ends")]),
    Shape("bushy", [Pattern("bushy", "ends", "ends")]),
    Shape("star", [Pattern("star", "min", "min", placing="back")], singles="min"),
]

GRAPH = [
    Shape("random", [Pattern("scattered")], singles="half"),
    Shape("path", [Pattern("path", "max", "max", placing="ends")], singles="max"),
    Shape("band", [Pattern("band", placing="core")]),
    Shape("star", [Pattern("star")]),
    Shape("cycle", [Pattern("cycle", "upper", "upper", placing="core")]),
    Shape("path", [Pattern("path", placing="back")]),
    Shape("lattice", [Pattern("lattice", "min", "min", placing="ends")]),
    Shape("split", [Pattern("split")]),
    Shape("dag", [Pattern("dag", placing="ends")]),
    Shape("parallel", [Pattern("parallel", placing="core")]),
    Shape("clique", [Pattern("clique", "max", "max")]),
    Shape("bipartite", [Pattern("bipartite", "small", "small")]),
    Shape("band", [Pattern("band", "max", "max", placing="back")], singles="max"),
    Shape("broom", [Pattern("broom", placing="ends")]),
    Shape("binary", [Pattern("binary", "ends", "ends")]),
    Shape("random", [Pattern("scattered", "max", "max")], singles="max"),
]


# The types of the queries, beside each shape of the field that leads. The extremes get a random mix.
MIXES = [
    Pattern("noise"),
    Pattern("noise"),
    Pattern("noise"),
    Pattern("halves", A, B),
    Pattern("alternating", A, B),
    Pattern("flat", B, B),
    Pattern("halves", B, A),
    Pattern("flat", A, A),
]
