#!/usr/bin/env python3
from itertools import combinations

STUDENT = 0
n, m = map(int, input().split())
width = m + 1
empty, viruses = [], 0
for y in range(n):
    for x, cell in enumerate(input().split()):
        if cell == "0":
            empty.append(1 << y * width + x)
        elif cell == "2":
            viruses |= 1 << y * width + x

floor, best = sum(empty), -1 - STUDENT
for a, b, c in combinations(empty, 3):
    clean, front = floor - a - b - c, viruses
    while front:
        front = (front << 1 | front >> 1 | front << width | front >> width) & clean
        clean ^= front
    best = max(best, bin(clean).count("1"))
print(best)
