"""Inputs with an exact number of days, huge unions, and chains in which any slip changes the count."""

from hypothesis import strategies as st

from judge.generate import generator

N = 50
POPULATIONS = range(101)


def continent(low, high, rows):
    return {"n": len(rows), "l": low, "r": high, "people": [list(row) for row in rows]}


def turned(rows, turn):
    """One of the eight rotations and reflections."""
    rows = rows[::-1] if turn & 1 else rows
    rows = [row[::-1] for row in rows] if turn & 2 else rows
    return list(zip(*rows, strict=True)) if turn & 4 else rows


def snake(n):
    return [(r, c if r % 2 == 0 else n - 1 - c) for r in range(n) for c in range(n)]


def relay(dice, n, gap, days, head):
    """A grid for L = R = `gap` in which one union a day travels along the snake, for exactly `days` days.

    The first union is the populations of `head`, which must differ by `gap` in turn. On each later day the
    union's last country joins the next one. A depth-first search picks each next population, a gap above
    or below, so that no border with the row above ever opens.
    """
    path = snake(n)
    place = {cell: index for index, cell in enumerate(path)}
    first = list(head)
    means = [sum(head) // len(head)] * len(head)  # of each country, after the day on which it joins

    def history(index):
        """All that a country's population will be, in order."""
        later = means[index + 1 : index + 2] if index >= len(head) - 1 else []
        return [first[index], *means[index : index + 1], *later]

    def above(index):
        r, c = path[index]
        return history(place[r - 1, c]) if r and place[r - 1, c] != index - 1 else []

    def choices():
        index = len(first)
        for value in dice.shuffled((means[-1] - gap, means[-1] + gap)):
            mean = (value + means[-1]) // 2
            clashes = [abs(value - other) for other in [first[-1], *above(index)]]
            clashes += [abs(mean - other) for other in above(index)[-1:] + above(index - 1)[-1:]]
            if value in POPULATIONS and gap not in clashes:
                yield value

    untried = [list(choices())]
    while len(untried) < days:
        if untried[-1]:
            first.append(untried[-1].pop())
            means.append((first[-1] + means[-1]) // 2)
            untried.append(list(choices()) if len(first) < n * n else [])
        else:
            del untried[-1], first[-1], means[-1]
    while len(first) < n * n:
        others = history(len(first) - 1) + above(len(first))
        value = dice.choice(POPULATIONS)
        if all(abs(value - other) != gap for other in others):
            first.append(value)
    return [[first[place[r, c]] for c in range(n)] for r in range(n)]


@generator(turn=[0, 7])
def two_thousand_days(dice, turn):
    """The longest run that the statement allows: the worst case of every method that scans the grid daily."""
    return continent(13, 13, turned(relay(dice, N, 13, 2000, [40, 53]), turn))


@generator(days=[256, 1001])
def long_relay(dice, days):
    return continent(9, 9, turned(relay(dice, N, 9, days, [60, 51]), dice.integer(0, 7)))


@generator(n=[3, 4, 7, 12])
def relay_through_every_country(dice, n):
    return continent(11, 11, turned(relay(dice, n, 11, n * n - 1, [50, 61]), dice.integer(0, 7)))


@generator(rows=[6, 14, 28, 48], turn=[0, 3])
def huge_union_starts_a_relay(dice, rows, turn):
    """The relay starts only if the mean of hundreds of countries is exact. Their total passes 16 bits."""
    head = [(76, 89)[index % 2] for index in range(rows * N)]
    return continent(13, 13, turned(relay(dice, N, 13, 40, head), turn))


@generator(case=[(100, 100, 0, 100), (1, 100, 99, 100), (1, 99, 0, 100), (2, 100, 0, 1)])
def checkerboard(case):
    """One union of all 2,500 countries, 2,500 calls deep; or a gap just outside L..R, and no union."""
    low, high, *values = case
    return continent(low, high, [[values[(r + c) % 2] for c in range(N)] for r in range(N)])


@generator(turn=[0, 3])
def most_unions_in_a_day(turn):
    """1,250 pairs on the first day. Only the last pair's mean opens another border."""
    rows = [[(0, 7, 20, 27)[(c + 2 * r) % 4] for c in range(N)] for r in range(N)]
    rows[-1][-4:] = [7, 0, 14, 7]
    return continent(7, 7, turned(rows, turn))


@generator(corner=[0, 1, 2, 3, 7])
def one_border_in_a_corner(corner):
    rows = [[50] * N for _ in range(N)]
    rows[0][:2] = [0, 100]
    return continent(100, 100, turned(rows, corner))


@generator(case=[(1, 1, 0), (1, 100, 100), (100, 100, 50)])
def single_country(case):
    low, high, population = case
    return continent(low, high, [[population]])


@generator(bounds=[(1, 12), (1, 25), (1, 38), (2, 20), (5, 30), (10, 45)], n=[N, 17])
def slow_to_settle(dice, n, bounds):
    """Unions keep merging for dozens of days, so a small slip grows into another count."""
    return continent(*bounds, [dice.integers(0, 100, n) for _ in range(n)])


@generator(
    tests=5, n=st.integers(3, 9), low=st.integers(1, 4), width=st.integers(0, 6), top=st.integers(5, 25)
)
def small_populations(dice, n, low, width, top):
    """Zeros, gaps of exactly L and R, and means with a remainder are all common."""
    return continent(low, low + width, [dice.integers(0, top, n) for _ in range(n)])
