"""Inputs that the spec cannot think of: far sources, wide ties, and the worst case of each slow method."""

from hypothesis import strategies as st

from judge.generate import generator

N = 200
LAST = N - 1
TOP = 10**6


def with_sources(n, values):
    return {"n": n, "grid": [[values.get((r, c), 0) for c in range(n)] for r in range(n)]}


def with_random_values(dice, n, cells):
    return with_sources(n, {cell: dice.integer(1, TOP) for cell in cells})


def diamond(radius, row, column):
    """The cells of the largest grid at exactly this distance from one cell."""
    return [(r, c) for r in range(N) for c in range(N) if abs(r - row) + abs(c - column) == radius]


@generator(n=[1, 2, N])
def all_zero(n):
    """Nothing to find: a search from each cell covers the whole grid."""
    return with_sources(n, {})


@generator(n=[3, N], corner=[(0, 0, 1), (0, 1, TOP), (1, 0, TOP - 1), (1, 1, 65536)])
def one_corner(n, corner):
    """The opposite corner is 2N - 2 away. The values defeat a sentinel of 1 or 10^6, and 16 bits."""
    bottom, right, value = corner
    return with_sources(n, {(bottom * (n - 1), right * (n - 1)): value})


@generator(n=[2, N], second=[7, TOP])
def opposite_corners(n, second):
    """A whole diagonal is tied, with equal values and with different ones."""
    return with_sources(n, {(0, 0): 7, (n - 1, n - 1): second})


@generator(pair=[(0, 1, 1, 0), (LAST, 1, LAST - 1, 0), (0, LAST, 1, LAST), (99, 0, 99, 2)])
def close_pair(pair):
    """Two sources side by side: the tie, or the win by one step, must carry to the far edge."""
    r, c, other_r, other_c = pair
    return with_sources(N, {(r, c): 5, (other_r, other_c): 5 if other_c == 0 else 9})


@generator(sources=[3, 128, 256, 257, 396])
def ring_of_ties(dice, sources):
    """Many sources at one distance from the centre. A one-byte count takes 257 for 1."""
    return with_random_values(dice, N, dice.sample(diamond(99, 100, 100), sources))


@generator(corner=[(0, 0), (0, LAST), (LAST, 0), (LAST, LAST)], tests=2, radius=st.integers(6, 60))
def countless_paths(dice, corner, radius):
    """Sources across a corner tie over most of the grid, by so many paths that any counter wraps."""
    line = diamond(radius, *corner)
    return with_random_values(dice, N, dice.sample(line, dice.integer(3, len(line))))


@generator(rows=[100, N - 1])
def full_rows(dice, rows):
    """Half full is the worst case for comparing all pairs; nearly full, for a pass from every source."""
    return with_random_values(dice, N, [(r, c) for r in range(rows) for c in range(N)])


@generator
def longest_output():
    return with_sources(N, {(r, c): TOP for r in range(N) for c in range(N)})


@generator(sources=[4, 60, 2000, 20000], top=[2, TOP])
def scattered(dice, sources, top):
    """With few distinct values, many ties are between equal ones."""
    cells = dice.sample(range(N * N), sources)
    return with_sources(N, {divmod(cell, N): dice.integer(1, top) for cell in cells})


@generator(tests=5, n=st.integers(4, 12), sources=st.integers(2, 6), top=st.sampled_from([1, 3, TOP]))
def few_sources(dice, n, sources, top):
    cells = dice.sample(range(n * n), sources)
    return with_sources(n, {divmod(cell, n): dice.integer(1, top) for cell in cells})
