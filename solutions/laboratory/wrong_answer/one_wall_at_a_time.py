"""Builds the best single wall three times, and misses walls that only help together."""

n, m = map(int, input().split())
lab = {(r, c): int(word) for r in range(n) for c, word in enumerate(input().split())}
around = {(r, c): [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] for r, c in lab}
empty = {cell for cell in lab if lab[cell] == 0}
viruses = [cell for cell in lab if lab[cell] == 2]


def count_safe(walls):
    clean = empty - set(walls)
    infected = list(viruses)
    for cell in infected:
        for neighbour in around[cell]:
            if neighbour in clean:
                clean.remove(neighbour)
                infected.append(neighbour)
    return len(clean)


built = []
for _ in range(3):
    built.append(max(sorted(empty - set(built)), key=lambda cell: count_safe(built + [cell])))
print(count_safe(built))
