"""Building valid inputs from a spec, and shrinking failing ones. A recipe names one input in a few words.

`plan` chooses recipes, `expand` turns one into an input, `lock` keeps the chosen ones, and `suite` joins the
three. A problem's generators.py imports `generator` and `Dice` from here.
"""

from judge.generate.dice import Dice
from judge.generate.user_generators import generator

__all__ = ["Dice", "generator"]
