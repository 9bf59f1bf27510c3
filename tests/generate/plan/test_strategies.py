from hypothesis import find, settings
from support import write
from support.specs import spec_of

from judge.generate.plan.parameters import InputParameters
from judge.generate.plan.seeded_hypothesis import examples
from judge.generate.plan.strategies import recipes, valid_inputs
from judge.problem.load import load_problem

LIST = "input: [{n: 1..10^5, k: 0..10^9}, {a: {list: n, of: 0..10^9}}]"
SEEDED = settings(derandomize=True, database=None, max_examples=500)


def test_each_choice_of_a_recipe_shrinks_by_itself():
    strategy = recipes(InputParameters(spec_of(LIST)), (4, 30, 900))
    found = find(strategy, lambda recipe: recipe.pattern("a").shape == "valley", settings=SEEDED)
    assert found.picks == {"n": "~2", "k": "~0:3", "a": "valley/tiny/tiny"}
    assert found.seed == 0


def test_valid_inputs_shrink_to_few_and_small_values(tmp_path):
    problem = load_problem(write(tmp_path, {"problem.yaml": LIST, "reference/main.py": ""}))
    n, *numbers = map(
        int, find(valid_inputs(problem), lambda text: len(text.split()) >= 7, settings=SEEDED).split()
    )
    assert n <= 6
    assert max(numbers) <= 3


def test_a_spec_with_hundreds_of_fields_still_gives_different_recipes():
    lines = ", ".join(f"{{a{number}: {{list: n, of: 0..999}}}}" for number in range(400))
    drawn = examples(recipes(InputParameters(spec_of(f"input: [n: 1..9, {lines}]")), (4, 30)), 10, seed=0)
    assert len({recipe.picks["a399"] for recipe in drawn}) > 3
