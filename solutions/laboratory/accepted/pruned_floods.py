"""Flood the floor for every three walls, and give up on a flood once it is no better than the best."""

from itertools import combinations


def main():
    n, m = map(int, input().split())
    width = m + 1  # a spare column keeps shifts from wrapping round
    cells = {1 << (r * width + c): word for r in range(n) for c, word in enumerate(input().split())}
    empty = [bit for bit in cells if cells[bit] == "0"]
    viruses = sum(bit for bit in cells if cells[bit] == "2")
    floor = sum(empty)
    best = 0
    for a, b, c in combinations(empty, 3):
        clean = floor - a - b - c
        front = viruses
        while front and bin(clean).count("1") > best:
            front = (front << 1 | front >> 1 | front << width | front >> width) & clean
            clean -= front
        if not front:
            best = bin(clean).count("1")
    print(best)


main()
