"""Right: joins each floor cell to the floor above it and to its left."""

n, m = map(int, input().split())
plan = "".join(input() for _ in range(n))
parent = list(range(n * m))


def root(cell: int) -> int:
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


floor = [cell for cell in range(n * m) if plan[cell] == "."]
for cell in floor:
    if cell >= m and plan[cell - m] == ".":
        parent[root(cell)] = root(cell - m)
    if cell % m and plan[cell - 1] == ".":
        parent[root(cell)] = root(cell - 1)
print(len({root(cell) for cell in floor}))
