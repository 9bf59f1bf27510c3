"""The least and the most that a term can be, from the bounds alone.

Estimates only err outward, so whatever they rule out is truly impossible.
"""

from judge.expressions.functions import FUNCTIONS, MIRRORED
from judge.expressions.interval_rules import Interval
from judge.expressions.terms import Call, Name, Number, Term, Text

Known = dict[Term, Interval]


def estimate(term: Term, known: Known) -> Interval:
    if isinstance(term, Number):
        return Interval(term.value, term.value)
    if term in known or not isinstance(term, Call):
        return known.get(term, Interval())
    function = FUNCTIONS[term.function]
    operands = [estimate(operand, known) for operand in term.operands]
    try:
        interval = Interval(*function.interval(*operands))
    except OverflowError:
        return Interval()
    if function.cellwise or (function.combines and len(operands) > 1):
        return interval._replace(sizes=max((one.sizes for one in operands), key=len))
    return interval


def assume(rule: Term, known: Known) -> bool:
    """Narrows `known` to where a rule holds. False if it holds nowhere."""
    if isinstance(rule, Call) and rule.function == "and":
        return all(assume(part, known) for part in rule.operands)
    if estimate(rule, known).high <= 0:
        return False
    if isinstance(rule, Call) and rule.function in MIRRORED and rule.function != "!=":
        left, right = rule.operands
        _narrow(left, rule.function, right, known)
        _narrow(right, MIRRORED[rule.function], left, known)
    return _counts_fit(known)


def _narrow(term: Term, comparison: str, other: Term, known: Known) -> None:
    if isinstance(term, Number | Text):
        return
    own, limit = estimate(term, known), estimate(other, known)
    low = max(own.low, limit.low) if comparison[0] in ">=" else own.low
    high = min(own.high, limit.high) if comparison[0] in "<=" else own.high
    known[term] = own._replace(low=low, high=high)


def _counts_fit(known: Known) -> bool:
    """Counts of different values share the same cells."""
    needed: dict[Term, float] = {}
    for term, interval in known.items():
        match term:
            case Call("count", (Name() as subject, Number() | Text())):
                needed[subject] = needed.get(subject, 0) + interval.low
    return all(count <= estimate(subject, known).cells.high for subject, count in needed.items())
