"""Try every plan of three walls at once: bit i of each integer below stands for plan i."""

from itertools import combinations

EMPTY, VIRUS = 0, 2


def plans_leaving_open(empty):
    """For each empty cell, the set of plans that build no wall on it; and the set of all plans."""
    plans = list(combinations(range(len(empty)), 3))
    digits = [bytearray(b"1" * len(plans)) for _ in empty]
    closed = ord("0")
    for plan, (a, b, c) in enumerate(plans):
        digits[a][plan] = digits[b][plan] = digits[c][plan] = closed
    return {cell: int(row, 2) for cell, row in zip(empty, digits)}, (1 << len(plans)) - 1


def most_safe(lab):
    empty = [cell for cell in lab if lab[cell] == EMPTY]
    left_open, every_plan = plans_leaving_open(empty)

    infected = {cell: every_plan for cell in lab if lab[cell] == VIRUS}
    spreading = list(infected)
    for r, c in spreading:
        for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            before = infected.get(cell, 0)
            after = before | (infected[r, c] & left_open.get(cell, 0))
            if after != before:
                infected[cell] = after
                spreading.append(cell)

    at_least = [every_plan]  # at_least[k]: the plans that save k or more of the cells seen so far
    for cell in empty:
        safe = left_open[cell] & ~infected.get(cell, 0)
        at_least = [same | (fewer & safe) for same, fewer in zip(at_least + [0], [0] + at_least)]
    return max(k for k, plans in enumerate(at_least) if plans)


def main():
    n, m = map(int, input().split())
    rows = [list(map(int, input().split())) for _ in range(n)]
    print(most_safe({(r, c): rows[r][c] for r in range(n) for c in range(m)}))


main()
