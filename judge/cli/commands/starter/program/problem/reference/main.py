"""Makes the answers: floods each room in turn."""

n, m = map(int, input().split())
plan = [input() for _ in range(n)]
unseen = {(y, x) for y in range(n) for x in range(m) if plan[y][x] == "."}
rooms = 0
while unseen:
    rooms += 1
    stack = [unseen.pop()]
    while stack:
        y, x = stack.pop()
        for cell in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if cell in unseen:
                unseen.remove(cell)
                stack.append(cell)
print(rooms)
