"""Building valid inputs from a spec, and reducing failing ones.

A problem's generators.py imports `generator` and `Dice` from here.
"""

from judge.generate.custom import generator
from judge.generate.dice import Dice

__all__ = ["Dice", "generator"]
