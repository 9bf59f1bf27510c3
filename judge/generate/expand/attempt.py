"""One try at expanding a recipe, and how far it may stray from it."""

from dataclasses import dataclass

from judge.generate.dice import Dice
from judge.generate.expand.effort import Effort
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import Recipe

_RANDOM_NUMBERS_FROM = 5  # from this attempt on, numbers that are not sizes are picked at random
_RANDOM_CELLS_FROM = 8  # and from this one, only the picks for sizes are kept


@dataclass(slots=True)
class ExpansionAttempt:
    """Each failure gives up a little more of the recipe: small sizes grow, and then picks turn random."""

    recipe: Recipe
    effort: Effort
    is_only_written: bool = False  # nothing changes the values afterwards, so long tables may stay in columns
    number: int = 0
    work: int = 0

    def add_work(self, values: int) -> None:
        self.work += values
        self.add_cells(values)

    def add_cells(self, cells: int) -> None:
        self.effort.cells += cells if self.number == 0 else 0
        self.effort.spend(cells)

    def picks(self, constraints: SizeConstraints, dice: Dice, is_first: bool) -> dict[str, str]:
        """A pick may list several choices, `a|b`: the first round of a repeat takes the first."""
        picks = {key: word.split("|") for key, word in self.recipe.picks.items()}
        chosen = {key: words[0] if is_first else dice.choice(words) for key, words in picks.items()}
        if self.number >= _RANDOM_CELLS_FROM:
            chosen = {key: word for key, word in chosen.items() if key in constraints.sizes}
        if self.number >= _RANDOM_NUMBERS_FROM:
            others = dice.shuffled(key for key in constraints.numbers if key not in constraints.sizes)
            chosen |= {key: dice.choice(("any", "magnitude", "min")) for key in others}
        return chosen

    def growth(self, constraints: SizeConstraints, dice: Dice) -> dict[str, int]:
        """What to add to each size: 1 to each in turn, and then ever more to all."""
        if self.number <= len(constraints.sizes):
            return {constraints.sizes[-self.number]: 1} if self.number else {}
        return {key: dice.integer(0, 1 << max(0, self.number // 2 - 1)) for key in constraints.sizes}
