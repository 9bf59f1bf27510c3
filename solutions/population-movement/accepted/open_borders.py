"""Keep the list of open borders, and test again only those of countries that took part in a union."""


def unions_of(borders):
    union = {}
    for a, b in borders:
        larger, smaller = union.setdefault(a, [a]), union.setdefault(b, [b])
        if larger is smaller:
            continue
        if len(larger) < len(smaller):
            larger, smaller = smaller, larger
        larger += smaller
        for country in smaller:
            union[country] = larger
    return [members for country, members in union.items() if members[0] == country]


def main():
    n, low, high = map(int, input().split())
    people = {(r, c): int(word) for r in range(n) for c, word in enumerate(input().split())}
    days, touched = 0, list(people)
    while True:
        borders = [
            ((r, c), other)
            for r, c in touched
            for other in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if other in people and low <= abs(people[r, c] - people[other]) <= high
        ]
        if not borders:
            break
        days, touched = days + 1, []
        for members in unions_of(borders):
            people.update(dict.fromkeys(members, sum(people[country] for country in members) // len(members)))
            touched += members
    print(days)


main()
