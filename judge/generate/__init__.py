"""Building valid inputs from a spec, and reducing failing ones. A recipe names one input in a few words.

Entry points: `suite` (a problem's tests, pinned by `lock`), `search` (an endless stream of inputs),
    `strategies` (for Hypothesis) and `reducer` (shrinking).
Choosing recipes: `survey` finds what can vary; `small`, `large` and `sketch` propose; `candidates` selects.
Expanding a `recipe`: `expand` has `numbers` pick sizes within the constraints of `layout`, `field_builder`
    fill the `cells` (from `shapes`, `graph_shapes` and `tones`), and `repair` mend the broken rules.
A problem's generators.py, which `custom` loads, imports `generator` and `Dice` from here.
"""

from judge.generate.dice import Dice
from judge.generate.user_generators import generator

__all__ = ["Dice", "generator"]
