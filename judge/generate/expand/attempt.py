"""One try at expanding a recipe, and how far it may stray from it."""

from dataclasses import dataclass

from judge.generate.dice import Dice
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import Recipe


@dataclass(slots=True)
class ExpansionAttempt:
    """Each failure gives up a little more of the recipe: small sizes grow, and then picks turn random."""

    recipe: Recipe
    number: int = 0
    work: int = 0

    def picks(self, layout: SizeConstraints, dice: Dice, first: bool) -> dict[str, str]:
        """A pick may list several choices, `a|b`: the first round of a repeat takes the first."""
        picks = {key: word.split("|") for key, word in self.recipe.picks.items()}
        chosen = {key: words[0] if first else dice.choice(words) for key, words in picks.items()}
        if self.number >= 5:
            loose = dice.shuffled(key for key in layout.numbers if key not in layout.sizes)
            chosen = {key: word for key, word in chosen.items() if key in layout.sizes or self.number < 8}
            chosen |= {key: dice.choice(("any", "magnitude", "min")) for key in loose}
        return chosen

    def grow(self, layout: SizeConstraints, dice: Dice) -> dict[str, int]:
        if self.number <= len(layout.sizes):
            return {layout.sizes[-self.number]: 1} if self.number else {}
        return {key: dice.integer(0, 1 << max(0, self.number // 2 - 1)) for key in layout.sizes}
