"""Simulate, but start each day's search only from countries whose population has just changed.

Every open border has such a country on one side: were both sides unchanged, it would have been
open the day before too, and left them equal.
"""


def count_days(n, low, high, people):
    neighbours = [
        [y * n + x for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if 0 <= y < n and 0 <= x < n]
        for r in range(n)
        for c in range(n)
    ]
    changed = range(n * n)
    days = 0
    while True:
        seen = set()
        unions = []
        for start in changed:
            if start in seen:
                continue
            seen.add(start)
            union = [start]
            for here in union:
                for there in neighbours[here]:
                    if there not in seen and low <= abs(people[here] - people[there]) <= high:
                        seen.add(there)
                        union.append(there)
            if len(union) > 1:
                unions.append(union)
        if not unions:
            return days

        days += 1
        changed = []
        for union in unions:
            mean = sum(people[country] for country in union) // len(union)
            for country in union:
                people[country] = mean
            changed += union


def main():
    n, low, high = map(int, input().split())
    people = [int(word) for _ in range(n) for word in input().split()]
    print(count_days(n, low, high, people))


main()
