"""Recurses once for each country of a union, and passes Python's limit of 1,000 frames."""

n, low, high = map(int, input().split())
people = {(r, c): int(word) for r in range(n) for c, word in enumerate(input().split())}


def gather(here, union):
    seen.add(here)
    union.append(here)
    r, c = here
    for there in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
        if there in people and there not in seen and low <= abs(people[here] - people[there]) <= high:
            gather(there, union)
    return union


days, changed = 0, list(people)
while True:
    seen = set()
    unions = [gather(start, []) for start in changed if start not in seen]
    changed = [country for union in unions if len(union) > 1 for country in union]
    if not changed:
        break
    days += 1
    for union in unions:
        people.update(dict.fromkeys(union, sum(people[country] for country in union) // len(union)))
print(days)
