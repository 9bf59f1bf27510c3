"""Pass the nearest source along every row in both directions, then along every column."""

FAR, TIE = 1000, -1


def sweep(distance, owner, cells):
    for before, cell in zip(cells, cells[1:]):
        offered = distance[before] + 1
        if offered < distance[cell]:
            distance[cell] = offered
            owner[cell] = owner[before]
        elif offered == distance[cell] and owner[cell] != owner[before]:
            owner[cell] = TIE


def main():
    n = int(input())
    values = [int(word) for _ in range(n) for word in input().split()]
    distance = [0 if value else FAR for value in values]
    owner = list(range(n * n))
    rows = [range(r * n, r * n + n) for r in range(n)]
    columns = [range(c, n * n, n) for c in range(n)]
    for cells in rows + columns:
        sweep(distance, owner, cells)
        sweep(distance, owner, cells[::-1])
    for row in rows:
        print(" ".join(["0" if owner[cell] == TIE else str(values[owner[cell]]) for cell in row]))


main()
