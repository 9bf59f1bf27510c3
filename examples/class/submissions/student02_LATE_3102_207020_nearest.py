n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]
values = {(r, c): {grid[r][c]} for r in range(n) for c in range(n) if grid[r][c]}
edge = dict(values)
while edge:
    new = {}
    for (r, c), found in edge.items():
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < n and 0 <= x < n and (y, x) not in values:
                new[y, x] = set(list(new.get((y, x), set()) | found)[:2])
    values.update(new)
    edge = new
for r in range(n):
    row = [values.get((r, c), ()) for c in range(n)]
    print(*[min(found) if len(found) == 1 else 0 for found in row])
