"""Raises KeyError when the grid is all zeros: no search ever reaches a cell."""

n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]
owner = {(r, c): (r, c) for r in range(n) for c in range(n) if grid[r][c]}
ring = dict(owner)
while ring:
    reached = {}
    for (r, c), source in ring.items():
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= y < n and 0 <= x < n and (y, x) not in owner and reached.setdefault((y, x), source) != source:
                reached[y, x] = None
    owner.update(reached)
    ring = reached
for r in range(n):
    sources = [owner[r, c] for c in range(n)]
    print(*[grid[source[0]][source[1]] if source else 0 for source in sources])
