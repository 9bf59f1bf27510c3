"""Search outward from all non-zero cells at once; each cell learns which of them reaches it first."""

TIE = (-1, -1)


def fill(n, grid):
    nearest = {(r, c): (r, c) for r in range(n) for c in range(n) if grid[r][c]}
    ring = dict(nearest)
    while ring:
        reached = {}
        for (r, c), source in ring.items():
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if cell not in nearest and 0 <= cell[0] < n and 0 <= cell[1] < n:
                    if reached.setdefault(cell, source) != source:
                        reached[cell] = TIE
        nearest.update(reached)
        ring = reached

    filled = [[0] * n for _ in range(n)]
    for (r, c), source in nearest.items():
        if source != TIE:
            filled[r][c] = grid[source[0]][source[1]]
    return filled


def main():
    n = int(input())
    grid = [list(map(int, input().split())) for _ in range(n)]
    print("\n".join(" ".join(map(str, row)) for row in fill(n, grid)))


main()
