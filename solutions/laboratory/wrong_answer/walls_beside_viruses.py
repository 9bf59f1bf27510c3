"""Only tries walls next to a virus, and misses a doorway further off."""

from itertools import combinations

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


beside = sorted({cell for virus in viruses for cell in around[virus]} & empty)
spare = sorted(empty - set(beside))[: max(0, 3 - len(beside))]
print(max(count_safe(walls) for walls in combinations(beside + spare, 3)))
