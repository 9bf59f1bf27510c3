"""Spreads values instead of sources, so two nearest cells with one value look like a single cell."""

n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]
ring = {(r, c): grid[r][c] for r in range(n) for c in range(n) if grid[r][c]}
seen = set(ring)
while ring:
    reached = {}
    for (r, c), value in ring.items():
        grid[r][c] = value
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= y < n and 0 <= x < n and (y, x) not in seen and reached.setdefault((y, x), value) != value:
                reached[y, x] = 0
    seen.update(reached)
    ring = reached
for row in grid:
    print(*row)
