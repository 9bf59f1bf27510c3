"""Recurses through a map and a lambda for each country of a union, and passes the limit of CPython and of PyPy."""

n, low, high = map(int, input().split())
people = {(r, c): int(word) for r in range(n) for c, word in enumerate(input().split())}


def gather(here, union):
    seen.add(here)
    union.append(here)
    r, c = here
    near = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
    joined = [there for there in near if there in people and low <= abs(people[here] - people[there]) <= high]
    list(map(lambda there: there in seen or gather(there, union), joined))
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
