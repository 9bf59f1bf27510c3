"""Having a setter's rules.py repair an input that it rejects."""

import random
from dataclasses import replace

from judge.expressions.terms import Values
from judge.fields.base import Fault
from judge.fields.block import Block, violation
from judge.fields.cursor import Cursor
from judge.fields.rule_script import RuleScript
from judge.fields.text import render, render_fields
from judge.generate.dice import Dice
from judge.generate.recipe import DeadEndError
from judge.model.errors import InvalidInputError, ProblemError

_MAX_REPAIRS = 8  # one may only bring the input nearer to valid


def repaired_by_scripts(block: Block, values: Values, fault: Fault, dice: Dice) -> Values:
    """Raises DeadEndError if the input stays invalid."""
    for _ in range(_MAX_REPAIRS):
        location = fault.rule.location if fault.rule else None
        script = next((one for one in block.scripts if one.location == location), None)
        if script is None or not hasattr(script.module, "repair"):
            break
        before, values = values, _repaired(script, block, values, Dice(dice.seed()))
        if not (left := violation(block, values)):
            return values
        fault = left
        if values == before:
            break
    raise DeadEndError(fault.message, fault.rule)


def repaired_text(block: Block, values: Values, fault: Fault) -> bytes:
    """For an input that was edited or shrunk. Nothing if it stays invalid."""
    try:
        return render(block, repaired_by_scripts(block, values, fault, Dice("changed")))
    except DeadEndError:
        return b""


def _repaired(script: RuleScript, block: Block, values: Values, dice: Dice) -> Values:
    state = random.getstate()
    random.seed(dice.seed())  # for a script that uses `random` rather than its dice
    try:
        with script.running():
            fields = script.module.repair(block.plain(values), dice)
    finally:
        random.setstate(state)
    try:
        if not isinstance(fields, dict):
            raise TypeError(f"it returns {type(fields).__name__}, but must return the fields")
        # Through its text, the input gets back its counts, and a program's view of its numbers.
        cursor = Cursor(render_fields(block, fields), "input", defers=True)
        repaired = replace(block, scripts=()).read(cursor, {})
        cursor.end_file()
    except (InvalidInputError, TypeError, ValueError) as cause:
        reason = getattr(cause, "message", str(cause))
        raise ProblemError(f"repair makes no input of this form: {reason}", script.location) from None
    return repaired
