from itertools import islice

import pytest
from support import write

from judge.fields.text import parse_input
from judge.generate.answers import MAX_TRACED_BYTES
from judge.generate.dice import Dice
from judge.generate.expand.blocks import build
from judge.generate.observers import observe_steps
from judge.generate.plan.parameters import InputParameters
from judge.problem.load import load_problem
from judge.search.slow_inputs import climbers

SPEC = """
input:
  - {n: 1..6000, m: 1..6000}
  - stock: {list: n, of: 1..10^6}
  - orders: {repeat: m, of: [{item: 1..10^6, amount: 1..10^6}]}
"""


def search_from_the_front(values):
    """Returns the steps of a program that stops at the first order which it cannot fill."""
    places = {item: place for place, item in enumerate(values["stock"])}
    steps = values["n"] + values["m"]
    for order in values["orders"]:
        if order["amount"] > 5 or order["item"] not in places:
            break
        steps += places[order["item"]]
    return steps


def grown_inputs(folder, steps_of, trials):
    spec = load_problem(write(folder, {"problem.yaml": SPEC, "reference/main.py": "print(0)"})).spec
    parameters = InputParameters(spec)
    (climber,) = climbers(parameters, Dice("test"))
    for recipe in filter(None, islice(climber.recipes(), trials)):
        values = parse_input(spec, build(parameters.constraints, recipe))
        climber.note(observe_steps(steps_of(values)))
        if max(values["n"], values["m"]) == 6000:
            yield values


def test_what_is_slow_in_a_small_trial_is_built_at_the_largest_size(tmp_path):
    grown = grown_inputs(tmp_path, search_from_the_front, 600)
    assert any(search_from_the_front(values) > 10**7 for values in grown)


def test_no_large_input_is_built_for_a_program_that_is_never_slow(tmp_path):
    assert not list(grown_inputs(tmp_path, lambda values: values["n"] + values["m"], 100))


@pytest.mark.parametrize("cells", ["-10^18..10^18", "1..10^400", "{float: -1..1, decimals: 12}"])
def test_trials_of_wide_numbers_are_small_enough_to_count_steps_on(tmp_path, cells):
    yaml = f"input: [n: 1..6000, a: {{list: n, of: {cells}}}]"
    problem = load_problem(write(tmp_path, {"problem.yaml": yaml, "reference/main.py": "print(0)"}))
    parameters = InputParameters(problem.spec)
    (climber,) = climbers(parameters, Dice("test"))
    sizes = [
        len(build(parameters.constraints, trial)) for trial in filter(None, islice(climber.recipes(), 20))
    ]
    assert MAX_TRACED_BYTES / 2 < max(sizes) <= MAX_TRACED_BYTES
