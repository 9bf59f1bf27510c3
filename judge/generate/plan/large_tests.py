"""The planned large tests: the largest sizes in telling shapes, and sizes that are large in one way only."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from judge.generate.dice import Dice
from judge.generate.plan.boundary_tests import MAX_APART, PlannedTest
from judge.generate.plan.parameters import Collection, InputParameters
from judge.generate.recipe import MAX_VALUES, Pattern, Recipe

Picks = dict[str, str]

BUDGET = 7_000_000  # values in all of a problem's tests of the largest size
_REDUCED_VALUES = 120_000  # in each large test after those
_MIN_FULL = 3  # tests of the largest size, whatever they cost
_TRIAL_SIZES = {"side": "~13", "length": "~41", "word": "~5", "nodes": "~21", "edges": "~40", "rounds": "~1"}

# Name, pattern and pick for the parameters, most telling first. A and B are two of a few symbols.
# The reference's answers to small trials choose among patterns with "|", and among other parameters.
_CATALOGUES = {
    "list": """
        random noise half; all-max flat/max/max max; sorted sorted half; reversed reversed half;
        all-min flat/min/min max; high-values noise/upper/upper; small-values noise/small/small;
        alternating alternating/min/max; all-max flat/max/max min; consecutive sorted/steps/steps;
        all-ones flat/one/one half; distinct noise/steps/steps; all-zero flat/zero/zero ~0;
        descending reversed/steps/steps min; organ-pipe organ-pipe; negative noise/negative/negative;
        random noise max; halves halves/max/min|halves/min/max; all-max flat/max/max half;
        valley valley; few-values noise/few/few; last-differs last/max/min|last/min/max|last/one/max;
        magnitudes noise/magnitudes/magnitudes; primes noise/prime/prime; zigzag zigzag
    """,
    "grid": """
        random noise half; all-max flat/max/max max; all-min flat/min/min max; ramp ramp/steps/steps;
        snake snake/min/max|snake/one/max; small-values noise/small/small; sparse noise/zero/any/2;
        falling-channel falling-channel/steps/steps; checkerboard checkerboard/min/max;
        high-values noise/upper/upper; rising-channel rising-channel/steps/steps;
        one-corner first/zero/max|last/zero/max; snake snake/max/min|snake/max/zero; gradient gradient;
        all-ones flat/one/one half; negative noise/negative/negative; bowl bowl; spiral spiral/min/max;
        descent descent/steps/steps; hills hills/hundred/hundred; coil coil/steps/steps; random noise max;
        maze maze/min/any; stripes stripes/min/max; all-max flat/max/max min; symmetric symmetric/ends/ends
    """,
    "symbol-grid": """
        empty flat/A/A max; full flat/B/B max; snake snake/A/B;
        random trail/A/B/30|trail/B/A/30|noise/A/B/25;
        checkerboard checkerboard/A/B; snake snake/B/A; sparse noise/A/B/3; dense noise/B/A/3;
        walled-snake walled-snake/A/B|walled-snake/B/A; one-corner first/A/B|last/A/B;
        one-hole last/B/A|middle/B/A; spiral spiral/A/B|spiral/B/A;
        random noise half; maze maze/A/B|maze/B/A; wall wall/A/B|wall/B/A|diagonal/A/B;
        border border/A/B|border/B/A;
        blobs blobs/A/B/40|blobs/B/A/40; stripes stripes/A/B|columns/A/B; comb comb/A/B|comb/B/A;
        empty flat/A/A half; upright-snake upright-snake/A/B|upright-snake/B/A;
        triangle triangle/A/B|triangle/B/A; dots dots/A/B|dots/B/A; rings rings/A/B|rings/B/A;
        symmetric symmetric
    """,
    "text": """
        random noise half; one-symbol flat/A/A half; one-symbol flat/B/B max; alternating alternating/A/B;
        halves halves/A/B; last-differs last/A/B; two-symbols noise/A/B; palindrome palindrome;
        periodic periodic; balanced balanced/A/B; halves halves/B/A; sorted sorted; fibonacci fibonacci/A/B;
        middle-differs middle/A/B; first-differs first/A/B; thue-morse thue-morse/A/B; runs runs/A/B;
        reversed reversed; sparse noise/A/any/3; dense noise/B/any/3; doubled doubled; random noise max
    """,
    "tree": """
        random noise half; path path/max/max/50/ends max; star star; path path/any/any/50/any;
        path path/upper/upper/50/back half; caterpillar caterpillar; binary binary/max/max/50/ends;
        broom broom/min/min/50/ends; star star/max/max/50/ends max; deep deep/small/small/50/core;
        spider spider; fork fork/max/max/50/ends; bushy bushy/ends/ends; star star/min/min/50/back min
    """,
    "graph": """
        random scattered half; path path/max/max/50/ends max; band band/any/any/50/core; star star;
        cycle cycle/upper/upper/50/core; path path/any/any/50/back; lattice lattice/min/min/50/ends;
        split split; dag dag/any/any/50/ends; parallel parallel/any/any/50/core; clique clique/max/max;
        bipartite bipartite/small/small; band band/max/max/50/back max; broom broom/any/any/50/ends;
        binary binary/ends/ends; random scattered/max/max max
    """,
}
_SPARSE_SHAPES = ("path", "star", "cycle", "broom", "binary")  # more edges would hide these
_PARAMETERS = ("half", "any", "max", "min", "part", "magnitude", "~2", "pair", "below-max")


def _greatest(high: int, holds: Callable[[int], bool]) -> int:
    low = 1
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if holds(middle) else (low, middle - 1)
    return low


def largest_sizes(survey: InputParameters, most_values: int = MAX_VALUES) -> Picks:
    """One round of the largest sizes that make up to `most_values` values, as even as the rules allow."""
    sizes = sorted(survey.sizes, key=lambda size: (size.role != "rounds", size.role == "edges"))
    sides = [size for size in sizes if size.role == "side"]
    highest = max((size.high for size in sizes), default=1)

    def square(side: int) -> dict[str, int]:
        return {size.key: max(size.low, min(side, size.high)) for size in sides}

    side = _greatest(highest, lambda side: survey.fits(square(side), most_values))

    def capped(most: int) -> Picks:
        tops = {size.key: min(most, side) if size in sides[:-1] else most for size in sizes}
        picks = {size.key: "max" if tops[size.key] >= size.high else f"~{tops[size.key]}" for size in sizes}
        return picks | {size.key: "~1" for size in sizes if size.role == "rounds"}

    return capped(
        _greatest(highest, lambda most: survey.values(capped(most), 10 * MAX_VALUES) <= most_values)
    )


def affordable(survey: InputParameters, budget: int) -> tuple[Picks, int]:
    """The sizes of the next large test, and its cost: the largest if `budget` covers it, else reduced."""
    # A line for each edge or query costs about twice as much to build and check as a list does.
    weight = 2 if any(one.column or one.kind in ("tree", "graph") for one in survey.collections) else 1
    sizes = largest_sizes(survey)
    cost = weight * survey.values(sizes, MAX_VALUES)
    return (sizes if cost <= budget else largest_sizes(survey, _REDUCED_VALUES // weight)), cost


def _catalogue(collection: Collection) -> list[list[str]]:
    kind: str = collection.kind
    if collection.symbols and kind in ("grid", "list"):
        kind = "symbol-grid" if kind == "grid" else "text"
    entries = [entry.split() for entry in _CATALOGUES[kind].split(";")]
    return [entry for entry in entries if collection.signed or entry[0] != "negative"]


def _with_symbols(collection: Collection, index: int, option: int) -> Pattern:
    """A catalogue's pattern in the collection's own symbols. Later options try other roles for them."""
    catalogue = _catalogue(collection)
    choices = catalogue[index % len(catalogue)][1].split("|")
    symbols = collection.symbols or ("min", "s1" if option % 2 else "max")
    if collection.kind != "grid":  # a list's symbols are more often amounts than walls: take both ends
        symbols = (symbols[0], *reversed(symbols[1:]))
    roles, extras = {"A": symbols[0], "B": symbols[1 % len(symbols)]}, symbols[2:]
    speck = extras[(index + option // 2) % len(extras)] if extras else "any"
    if extras and option % 2:
        roles["B"], speck = speck, roles["B"]
    parts = choices[option // (2 if extras else 1) % len(choices)].split("/")
    pattern = Pattern.parse("/".join(roles.get(part, part) for part in parts))
    if collection.kind in ("tree", "graph"):
        return pattern
    placing = "core" if pattern.shape == "spiral" else ("ends", "ends", "back", "any")[option % 4]
    if extras and collection.kind == "grid" and option < 4:
        return replace(pattern, placing=placing, speck=speck, specks=1)
    return replace(pattern, placing=placing)


def _ranked(survey: InputParameters) -> list[Collection]:
    """The first is the one whose shape matters most."""
    return sorted(
        survey.collections,
        key=lambda one: (one.column and bool(one.symbols), one.column, one.kind in ("list", "text")),
    )


def _contents(survey: InputParameters, index: int, option: int) -> Picks:
    """The catalogue's entry for the leading collection. The others take part in its extremes."""
    lead, *others = _ranked(survey)
    picks = {lead.key: str(_with_symbols(lead, index, option))}
    for other in others:
        pattern = _with_symbols(other, index, option)
        if other.column and (other.symbols or not lead.column):  # queries: wide ones cost the most
            tone = "any" if other.symbols or index % 3 == 0 else "low" if other.leads else "high"
            pattern = Pattern("noise", tone, tone)
        elif index > 4 and (index + option) % 2:
            pattern = _with_symbols(other, index + 1 + option, option)
        picks[other.key] = str(pattern)
    catalogue = _catalogue(lead)
    stated = catalogue[index % len(catalogue)][2:]
    for turn, parameter in enumerate(survey.parameters):
        word = _PARAMETERS[(index + 2 * option + 4 * turn) % len(_PARAMETERS)]
        picks[parameter.key] = stated[0] if stated and not option else word
    return picks | {
        key: ("min", "any", "max")[index % 3] for key in survey.counts if index > 2 and option % 2
    }


def _one_size_large(survey: InputParameters) -> Iterator[tuple[str, Picks]]:
    """Each size at its largest with the others small. Earlier picks win where sizes share a limit."""
    sides = [size for size in survey.sizes if size.role == "side"]
    rounds = [size.key for size in survey.sizes if size.role == "rounds"]
    for size in survey.sizes[:MAX_APART] if len(survey.sizes) > 1 else ():
        small = "~1:6" if size.role == "rounds" else "~1"
        yield (
            f"{size.key}-max",
            {size.key: "max"} | {one.key: small for one in survey.sizes if one is not size},
        )
    for size in sides if len(sides) > 1 else ():
        yield f"{size.key}-long", {one.key: "~3:7" for one in sides if one is not size} | {size.key: "max"}
    for repeat in survey.repeats:
        many = dict.fromkeys([*rounds, *(size.key for size in survey.sizes)], "max")
        yield "max-rounds", many
        yield "big-then-small", many | {repeat: "big-first"}


def large_tests(survey: InputParameters, dice: Dice, quota: int, budget: int) -> Iterator[PlannedTest]:
    """Of the largest size while `budget` values last, and then of a reduced size."""
    if not survey.collections:
        return
    lead = _ranked(survey)[0]
    trial = {size.key: _TRIAL_SIZES[size.role] if size.high > 24 else "half" for size in survey.sizes}

    def slot(
        name: str, sizes: Picks, entries: list[tuple[int, int]], most: int, essential: bool
    ) -> PlannedTest:
        options = [
            Recipe(dice.seed(), sizes | _contents(survey, *entry), most_values=most) for entry in entries
        ]
        small = trial | {key: word for key, word in sizes.items() if word == "~1"}
        return PlannedTest(name, tuple(options), tuple(option.but(small) for option in options), essential)

    lopsided = list(_one_size_large(survey))
    (full, cost), reduced = affordable(survey, 10 * MAX_VALUES), affordable(survey, 0)[0]
    for number, (name, sizes) in enumerate(lopsided):
        essential = name.endswith("-max")
        most = MAX_VALUES if essential else max(cost, budget // 4)
        budget -= survey.values(sizes, most)
        entries = [(index, 0) for index in ((0, 1, 3) if number % 2 else (3, 0, 1))]
        if essential or number < quota // 2:
            yield slot(name, sizes, entries, min(most, MAX_VALUES), essential)
    options = 6 if len(lead.symbols) > 2 else 4 if lead.symbols else 3 if survey.parameters else 2
    for index, (name, *_) in enumerate(_catalogue(lead)[: max(_MIN_FULL, quota - len(lopsided))]):
        sizes = full if index < _MIN_FULL or budget >= cost else reduced
        name, budget = f"{'max' if sizes == full else 'large'}-{name}", budget - cost
        if lead.kind == "graph" and (shape := _with_symbols(lead, index, 0).shape) in _SPARSE_SHAPES:
            nodes = survey.number(sizes, "nodes") - (shape != "cycle")
            sizes = sizes | {size.key: f"~{nodes}" for size in survey.sizes if size.role == "edges"}
        yield slot(name, sizes, [(index, option) for option in range(options)], MAX_VALUES, index < _MIN_FULL)
