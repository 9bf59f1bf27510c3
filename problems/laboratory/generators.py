"""Floors on which only one choice of walls is best, and floors with extreme answers."""

from hypothesis import strategies as st

from judge.generate import generator

EMPTY, WALL, VIRUS = 0, 1, 2


def floor_of(rows):
    return {"n": len(rows), "m": len(rows[0]), "lab": [list(row) for row in rows]}


def drawn(picture, turn=0):
    """A picture has a word for each row: "." is empty, "#" a wall, "V" a virus.

    `turn` picks one of its eight rotations and reflections.
    """
    rows = [[".#V".index(mark) for mark in row] for row in picture.split()]
    rows = rows[::-1] if turn & 1 else rows
    rows = [row[::-1] for row in rows] if turn & 2 else rows
    return floor_of(list(zip(*rows, strict=True)) if turn & 4 else rows)


def around(cell, n, m):
    r, c = cell
    return [(y, x) for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if 0 <= y < n and 0 <= x < m]


def sealed_but_for(dice, n, m, doors):
    """The viruses touch no empty cell but the three doors, so no other plan saves as much."""
    viruses = {dice.choice([cell for cell in around(door, n, m) if cell not in doors]) for door in doors}
    walls = {cell for virus in viruses for cell in around(virus, n, m)} - viruses - set(doors)
    if len(viruses) < 2:
        return sealed_but_for(dice, n, m, doors)
    kinds = dict.fromkeys(viruses, VIRUS) | dict.fromkeys(walls, WALL)
    return floor_of([[kinds.get((r, c), EMPTY) for c in range(m)] for r in range(n)])


@generator(turn=[0, 3, 5])
def largest_answer(turn):
    """59 cells, saved by the first plans or by the last of 37,820."""
    return drawn("VV...... " + "........ " * 7, turn)


@generator(turn=[0, 4])
def slowest_floods(turn):
    """The most plans, and the virus fills the floor in nearly all of them."""
    return drawn("........ ........ ..V..... ........ ........ ......V. ........ ........", turn)


@generator(
    picture=[
        "V.V ... V.V",
        ".V. V.V .V.",
        "V..V...V ........ ...V.... V......V ........ ....V... ........ V..V...V",
    ]
)
def little_to_save(picture):
    return drawn(picture)


@generator(
    picture=[
        "VV# ### ...",
        ".VV V.V VV.",
        ".V###### " + "######## " * 2 + "###.#### " + "######## " * 3 + "######V.",
    ]
)
def three_empty_cells(picture):
    return drawn(picture)


@generator(
    picture=[
        "V#...... ##...... " + "........ " * 4 + "......## ......#V",
        "VV.... ###... ......",
        "VV.# ##.# ....",
    ]
)
def walls_to_spare(picture):
    """Fewer than three walls would do, and the rest must stand somewhere."""
    return drawn(picture)


@generator(doors=["first", "last"], size=[(8, 8), (3, 5)])
def doors_at_the_end(dice, doors, size):
    n, m = size
    cells = range(3) if doors == "first" else range(n * m - 3, n * m)
    return sealed_but_for(dice, n, m, [divmod(cell, m) for cell in cells])


@generator(
    doors=[
        ((0, 7), (1, 7), (2, 7)),
        ((0, 7), (4, 3), (7, 0)),
        ((0, 0), (3, 7), (7, 7)),
        ((4, 1), (4, 4), (4, 6)),
    ]
)
def doors_in_line(dice, doors):
    """In one column or row, or each further left than the last: careless nested loops miss these."""
    return sealed_but_for(dice, 8, 8, [tuple(door) for door in doors])


@generator(tests=3, n=st.integers(4, 8), m=st.integers(4, 8))
def doors_anywhere(dice, n, m):
    corners = {(0, 0), (0, m - 1), (n - 1, 0), (n - 1, m - 1)}
    cells = [(r, c) for r in range(n) for c in range(m) if (r, c) not in corners]
    return sealed_but_for(dice, n, m, dice.sample(cells, 3))


@generator(
    turn=[0, 7],
    picture=[
        "V.V.V.V. .V.V.V.V ........ ........ ###...## ........ ........ ........",
        "..#..#.. ..#..#.. .##.###. ........ ........ .V..V..V V..V..V. ........",
        "V.V..... .V.V.... V.V..... ........ ........ #######. ........ ........",
    ],
)
def doors_far_from_the_virus(picture, turn):
    """The best walls touch no virus, and some touch no wall either."""
    return drawn(picture, turn)


@generator(turn=[0, 6])
def wall_across_a_corridor(turn):
    """Three walls that save nothing until all of them stand."""
    return drawn(".V...... V.V..... .V......", turn)


@generator(
    picture=[
        "#....... #.###.#. #...#.V. V.#...## ...#..#. ..##..#. ......#. ........",
        "......## ....#... ..#V##.. ...V.... ..###.#. .##...#. ....###. .#.#VV.V",
        "#....... ..###### V..##V.. ....##.V #...##V# ..##...V #...V##. .##V....",
        ".....##. ##.#.##V #.....## #....... ........ ..#...VV #..##VV# #...V#.V",
    ]
)
def long_way_round(picture):
    """Found by hill climbing: right answers need 22 steps of spread, 14 sweeps, or a wall 9 steps away."""
    return drawn(picture)


@generator(turn=[0, 3])
def tenth_virus(turn):
    """The last virus, or the first, is the only one that matters."""
    return drawn("VVVVVVVV V####### #....... ........ ........ ........ .....V.. ........", turn)


@generator(turn=[0, 2, 4, 5])
def edges_do_not_wrap(turn):
    return drawn("V..#.... ...#.... V..#.... ..#..... V.#..... ...#.... V..#.... ...#....", turn)


@generator(
    tests=8, n=st.integers(5, 8), m=st.integers(5, 8), viruses=st.integers(2, 10), walls=st.integers(10, 45)
)
def random_floor(dice, n, m, viruses, walls):
    """`walls` is a percentage."""
    cells = [VIRUS] * viruses + [WALL] * (n * m * walls // 100)
    cells = dice.shuffled(cells + [EMPTY] * (n * m - len(cells)))
    return floor_of([cells[r * m : r * m + m] for r in range(n)])
