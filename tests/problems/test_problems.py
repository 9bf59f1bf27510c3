"""The bundled problems. `judge check` covers their variants."""

from itertools import combinations

import pytest
from support import ROOT
from support.configured import find_problem

from judge.judging.suite import prepare
from judge.workflows.audit.coverage import Coverage

NAMES = ["laboratory", "nearest-number", "population-movement"]


def suite_of(judge, name):
    return prepare(judge, find_problem(str(ROOT / "problems" / name)))


def numbers(data):
    return [list(map(int, line.split())) for line in data.splitlines()]


def neighbours(cell, grid):
    r, c = cell
    return [other for other in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if other in grid]


def spread(start, may_cross, grid):
    reached = list(start)
    for cell in reached:
        reached += [to for to in neighbours(cell, grid) if to not in reached and may_cross(cell, to)]
    return reached


def nearest_number(header, grid):
    def filled(r, c):
        found = sorted((abs(r - y) + abs(c - x), value) for (y, x), value in grid.items() if value)
        return found[0][1] if found and (len(found) == 1 or found[0][0] < found[1][0]) else 0

    return [[filled(r, c) for c in range(header[0])] for r in range(header[0])]


def laboratory(header, grid):
    empty, viruses = ([cell for cell in grid if grid[cell] == kind] for kind in (0, 2))

    def safe(walls):
        floor = set(empty) - set(walls)
        return len(floor.difference(spread(viruses, lambda _, to: to in floor, grid)))

    return [[max(map(safe, combinations(empty, 3)))]]


def population_movement(header, grid):
    def is_open(a, b):
        return header[1] <= abs(grid[a] - grid[b]) <= header[2]

    days = 0
    while any(is_open(cell, other) for cell in grid for other in neighbours(cell, grid)):
        unions = {cell: spread([cell], is_open, grid) for cell in grid}
        grid = {cell: sum(map(grid.get, union)) // len(union) for cell, union in unions.items()}
        days += 1
    return [[days]]


@pytest.mark.parametrize(
    ("name", "solve"), list(zip(NAMES, (laboratory, nearest_number, population_movement), strict=True))
)
def test_small_answers_follow_the_statement_word_for_word(judge, name, solve):
    small = [test for test in suite_of(judge, name).tests if len(judge.store.get(test.input).split()) < 40]
    assert len(small) >= 15
    for test in small:
        header, *rows = numbers(judge.store.get(test.input))
        grid = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
        assert numbers(judge.store.get(test.answer)) == solve(header, grid), test.name


@pytest.mark.parametrize("name", NAMES)
def test_about_a_hundred_tests_reach_every_bound_of_input_and_output(judge, name):
    suite = suite_of(judge, name)
    bounds = Coverage(judge.store, suite.problem, suite.tests).results([], {})
    assert {bound.side for bound in bounds} == {"input", "output"}
    assert [bound.bound for bound in bounds if not bound.reached_by] == []
    assert len(suite.tests) <= 110


def test_relays_last_exactly_as_many_days_as_planned(judge):
    tests = suite_of(judge, "population-movement").tests

    def days(stem):
        return sorted(int(judge.store.get(test.answer)) for test in tests if stem in test.name)

    assert days("two-thousand-days") == [2000, 2000]
    assert days("long-relay") == [256, 1001]
    assert days("relay-through-every-country") == [8, 15, 48, 143]
    assert set(days("huge-union-starts-a-relay")) == {40}
    assert days("most-unions-in-a-day") == [2, 2]
