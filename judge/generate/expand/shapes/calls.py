"""The order of a sequence of calls, and which earlier arguments they take again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from judge.expressions.terms import Values
from judge.fields.block import Block, violation
from judge.fields.call_sequence import METHOD
from judge.generate.dice import Dice
from judge.generate.recipe import Pattern, UnknownPickError

# Names only decide how often a method plays a role. In some tests any method plays any role.
_ADDING = re.compile(
    r"(?i)add|push|insert|put|enq|append|prepend|offer|set|deposit|union|write|inc|store|link"
)
_REMOVING = re.compile(
    r"(?i)pop|remove|deq|poll|delete|erase|take|extract|withdraw|discard|dec|undo|read|next"
)
_RESETTING = re.compile(r"(?i)clear|reset|flush")
_ANY_ROLE_CHANCE = 0.2


@dataclass(frozen=True, slots=True)
class _Roles:
    """Methods by their numbers."""

    adding: list[int]
    removing: list[int]
    asking: list[int]
    all: list[int]


def _roles(choices: Sequence[Block], dice: Dice, may_guess: bool) -> _Roles:
    names = [method_name(choice) for choice in choices]
    numbers = list(range(len(choices)))
    kept = [number for number in numbers if not _RESETTING.match(names[number])] or numbers
    with_arguments = [number for number in kept if len(choices[number].written) > 1]
    adding = [number for number in kept if _ADDING.match(names[number])] or with_arguments[:1] or kept[:1]
    others = [number for number in kept if number not in adding] or kept
    removing = [number for number in others if _REMOVING.match(names[number])] or [dice.choice(others)]
    if may_guess and dice.chance(_ANY_ROLE_CHANCE):
        adding, removing = [dice.choice(numbers)], [dice.choice(numbers)]
    asking = [number for number in kept if number not in (*adding, *removing)] or removing
    return _Roles(adding, removing, asking, numbers)


def method_name(choice: Block) -> str:
    domain = choice.written[0].domain()
    assert domain
    return domain.symbols[0]


# Each yields stretches of calls: the methods to draw from, and how many calls.
_Stretches = Iterator[tuple[list[int], int]]


def _noise(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    yield roles.all, count


def _few_methods(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    """A fault may need one method to stay away for long."""
    yield [*roles.adding, *dice.sample(roles.all, dice.integer(1, min(2, len(roles.all))))], count


def _fill_and_drain(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    yield roles.adding, count // 2
    yield roles.removing, count


def _refill(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    """Fills, drains a little past empty, and fills again."""
    while True:
        length = dice.integer(max(1, count // 10), max(1, count // 4))
        yield roles.adding, length
        yield roles.removing, length + dice.integer(0, 1)


def _waves(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    """Drains only in part, so that a ring buffer wraps round before it grows."""
    while True:
        length = dice.magnitude(1, max(2, count // 4))
        yield roles.adding, length
        yield roles.removing, dice.integer(length // 3, length)


def _fill_and_ask(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    yield roles.adding, (count + 1) // 2
    yield roles.asking, count


def _growing(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    yield [*roles.adding * 4, *roles.removing, *roles.asking], count


def _steady(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    """Stays at one size, where growing and shrinking an array may each be paid for again and again."""
    yield roles.adding, 1 << max(0, (count // 2).bit_length() - 1)
    yield from cycle(((roles.adding, 1), (roles.removing, 1)))


def _each_method(roles: _Roles, count: int, dice: Dice) -> _Stretches:
    """Every method comes right after a fill."""
    for method in cycle(dice.shuffled(roles.all)):
        yield roles.adding, dice.integer(1, max(1, count // 6))
        yield [method], 1
        yield roles.asking, dice.integer(1, 2)


CALL_ORDERS: dict[str, Callable[[_Roles, int, Dice], _Stretches]] = {
    "noise": _noise,
    "few-methods": _few_methods,
    "fill-and-drain": _fill_and_drain,
    "refill": _refill,
    "waves": _waves,
    "fill-and-ask": _fill_and_ask,
    "growing": _growing,
    "steady": _steady,
    "each-method": _each_method,
}


def call_order(choices: Sequence[Block], pattern: Pattern, count: int, dice: Dice) -> list[int]:
    """Returns each call's method.

    The pattern's density is the share of calls that ask, in thirds of a percent.
    Unless its placing is `ends`, the roles of the methods may be drawn at random.
    """
    if pattern.shape not in CALL_ORDERS:
        raise UnknownPickError(pattern.shape)
    roles = _roles(choices, dice, may_guess=pattern.placing != "ends")
    stretches = CALL_ORDERS[pattern.shape](roles, count, dice)
    drawn = (method for methods, length in stretches for method in dice.choices(methods, min(length, count)))
    order = list(islice(drawn, count))
    for place in dice.integers(0, count - 1, count * pattern.density // 300):
        order[place] = dice.choice(roles.asking)
    # What the last calls did to the object shows only if something is asked of it.
    ending = dice.shuffled(roles.asking)[: count // 4]
    return order[: count - len(ending)] + ending


def with_arguments_reused(
    choices: Sequence[Block], order: Sequence[int], calls: list[Values], scope: Values, dice: Dice
) -> list[Values]:
    """Lets calls take values that earlier calls took: a key that is drawn at random is seldom present."""
    adding = _roles(choices, dice, may_guess=False).adding
    chance_when_adding, chance = dice.choice((0, 0, 0.1, 0.3)), dice.choice((0.5, 0.8, 0.95))
    is_in_order = dice.chance(0.3)
    pools = _pools_by_field(choices)
    earlier: dict[object, list[object]] = {pool: [] for fields in pools for pool in fields.values()}
    taken = dict.fromkeys(earlier, 0)
    has_rules = [bool(choice.require or choice.reads() & choice.types().keys()) for choice in choices]
    result = []
    for method, call in zip(order, calls, strict=True):
        changed = dict(call)
        for name, pool in pools[method].items():
            if earlier[pool] and dice.chance(chance_when_adding if method in adding else chance):
                place = (
                    taken[pool] % len(earlier[pool])
                    if is_in_order
                    else dice.integer(0, len(earlier[pool]) - 1)
                )
                changed[name] = earlier[pool][place]
                taken[pool] += 1
        if has_rules[method] and violation(choices[method], changed, scope):
            changed = call
        for name, pool in pools[method].items():
            if method in adding or not earlier[pool]:
                earlier[pool].append(changed[name])
        result.append(changed)
    return result


def _pools_by_field(choices: Sequence[Block]) -> list[dict[str, object]]:
    """Fields that are declared alike share their values. Those of one call are kept apart, by their order."""
    pools = []
    for choice in choices:
        kinds: list[object] = []
        fields: dict[str, object] = {}
        for member in choice.written:
            domain, length = member.domain(), member.free_extent()
            if domain and member.name != METHOD and not member.axes() and member not in choice.sizes:
                kinds.append(
                    (str(domain.range), domain.symbols, domain.pattern, length and str(length.range))
                )
                fields[member.name] = (kinds[-1], kinds.count(kinds[-1]))
        pools.append(fields)
    return pools
