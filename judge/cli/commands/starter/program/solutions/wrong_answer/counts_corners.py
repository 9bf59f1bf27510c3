"""Wrong, although it passes the sample: a room can have more than one top left corner."""

n, m = map(int, input().split())
plan = ["#" * (m + 1)] + ["#" + input() for _ in range(n)]
cells = [(y, x) for y in range(1, n + 1) for x in range(1, m + 1)]
print(sum(plan[y][x] == "." and plan[y - 1][x] == plan[y][x - 1] == "#" for y, x in cells))
