"""The tests that every problem gets: each bound at both ends, and the largest inputs in telling shapes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.generate.dice import Dice
from judge.generate.recipe import MOST_VALUES, Pattern, Recipe
from judge.generate.sketch import DENSITIES, sketch
from judge.generate.survey import Collection, Survey

FULL_SIZE_VALUES = 9_000_000  # in all the tests of the largest size together
REDUCED_VALUES = 40_000  # in each large test after those
_PROBE_SIZES = {"side": "~13", "length": "~41", "word": "~5", "nodes": "~21", "edges": "~40", "rounds": "~1"}

# Name, pattern and parameters of the large tests, most telling first. A and B are two of a few symbols.
# Without parameters or with "|", the reference's answers to small trials choose among the options.
_LARGE = {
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
        descent descent/steps/steps; checkerboard checkerboard/min/max; high-values noise/upper/upper;
        one-corner first/zero/max|last/zero/max; snake snake/max/min|snake/max/zero; gradient gradient;
        all-ones flat/one/one half; negative noise/negative/negative; bowl bowl; spiral spiral/min/max;
        hills hills/hundred/hundred; coil coil/steps/steps; random noise max; maze maze/min/any;
        stripes stripes/min/max; all-max flat/max/max min; symmetric symmetric/ends/ends
    """,
    "symbol-grid": """
        empty flat/A/A max; full flat/B/B max; snake snake/A/B; random trail/A/B/30|trail/B/A/30|noise/A/B/25;
        checkerboard checkerboard/A/B; snake snake/B/A; sparse noise/A/B/3; dense noise/B/A/3;
        one-corner first/A/B|last/A/B; one-hole last/B/A|middle/B/A; spiral spiral/A/B|spiral/B/A;
        random noise half; maze maze/A/B|maze/B/A; wall wall/A/B|wall/B/A|diagonal/A/B; empty flat/A/A half;
        blobs blobs/A/B/40|blobs/B/A/40; stripes stripes/A/B|columns/A/B; comb comb/A/B|comb/B/A;
        border border/A/B|border/B/A; upright-snake upright-snake/A/B|upright-snake/B/A;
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


@dataclass(frozen=True, slots=True)
class Slot:
    """One planned test, and the recipes that could fill it."""

    name: str
    options: tuple[Recipe, ...]
    trials: tuple[Recipe, ...] = ()  # each option at a small size, if the options are large
    essential: bool = False  # it reaches a bound, so no quota may drop it


def _uniform(survey: Survey, tone: str) -> dict[str, str]:
    shapes = {"graph": "scattered", "tree": "noise"}
    return {one.key: str(Pattern(shapes.get(one.kind, "noise"), tone, tone)) for one in survey.collections}


def _all(survey: Survey, size: str, parameter: str) -> dict[str, str]:
    return {one.key: size for one in survey.sizes} | {one.key: parameter for one in survey.parameters}


def small_slots(survey: Survey, dice: Dice) -> Iterator[Slot]:
    def slot(name: str, picks: dict[str, str], options: int = 1, essential: bool = False) -> Slot:
        bases = (
            sketch(survey, dice.choice((12, 20, 30)), 0, dice.choice(DENSITIES), dice.seed())
            for _ in range(options)
        )
        return Slot(name, tuple(base.but(picks) for base in bases), essential=essential)

    least = {size.key: "min" for size in survey.sizes}
    single = {size.key: "~1" for size in survey.sizes}
    yield slot("min-all-min", _all(survey, "min", "min") | _uniform(survey, "min"), essential=True)
    yield slot("min-all-max", _all(survey, "~1", "max") | _uniform(survey, "max"), essential=True)
    yield slot("min-random", single, 3, essential=True)
    for key in [one.key for one in survey.parameters] + survey.counts:
        for end in ("min", "max"):
            yield slot(f"{key}-{end}", {key: end}, 3, essential=True)
    for size in survey.sizes if len(survey.sizes) > 1 else ():
        yield slot(f"{size.key}-min", {size.key: "min"}, 4, essential=True)
    yield slot("min-all-min", _all(survey, "~1", "max") | _uniform(survey, "min"))
    yield slot("min-all-max", _all(survey, "~1", "min") | _uniform(survey, "max"))
    yield slot("min-all-zero", _all(survey, "~1", "~0") | _uniform(survey, "zero"))
    yield slot("min-random", least | _uniform(survey, "small"), 3)
    yield slot("pair", dict.fromkeys(least, "~2"), 4)
    sides = [size.key for size in survey.sizes if size.role == "side"]
    for side in sides if len(sides) > 1 else ():
        yield slot(f"{side}-min", {side: "min"} | {other: "~7:12" for other in sides if other != side}, 5)
        yield slot(f"{side}-two", {side: "~2"} | {other: "~5:9" for other in sides if other != side}, 4)
    if not survey.collections:
        for word in "max below-max above-min half prime square power".split():
            yield slot(word, _all(survey, word, word), essential=True)
        return
    tones = ["min", "max", *(survey.collections[0].symbols[2:] or ["same"])]
    tones += ["zero", "negative"] * any(one.signed for one in survey.collections)
    for tone in tones:
        yield slot(f"small-all-{tone}", _uniform(survey, tone), 2, essential=tone in ("min", "max"))
    yield slot("pair", dict.fromkeys(least, "~2"), 4)
    yield slot("triple", dict.fromkeys(least, "~3"), 4)


def largest_sizes(survey: Survey, most_values: int = MOST_VALUES) -> dict[str, str]:
    """One round of the largest sizes, with a grid as square as the rules let it be."""
    picks = {size.key: "~1" for size in survey.sizes if size.role == "rounds"}
    sides = [size for size in survey.sizes if size.role == "side"]
    rest = {
        size.key: "max"
        for size in sorted(survey.sizes, key=lambda size: size.role == "edges")
        if size.key not in picks
    }
    if len(sides) < 2:
        return picks | rest
    low, high = 1, max(size.high for size in sides)
    while low < high:
        middle = (low + high + 1) // 2
        wanted = {size.key: max(size.low, min(middle, size.high)) for size in sides}
        low, high = (middle, high) if survey.fits(wanted, most_values) else (low, middle - 1)
    return picks | rest | ({} if low >= max(size.high for size in sides) else {sides[0].key: f"~{low}"})


def _catalogue(collection: Collection) -> list[list[str]]:
    kind: str = collection.kind
    if collection.symbols and kind in ("grid", "list"):
        kind = "symbol-grid" if kind == "grid" else "text"
    entries = [entry.split() for entry in _LARGE[kind].split(";")]
    return [entry for entry in entries if collection.signed or entry[0] != "negative"]


def _dressed(collection: Collection, text: str, option: int) -> Pattern:
    """A catalogue's pattern in the collection's own symbols. Later options try other roles for them."""
    symbols = collection.symbols or ("min", "s1" if option % 2 else "max")
    extras = symbols[2:]
    roles = {"A": symbols[0], "B": symbols[1 % len(symbols)]}
    speck = extras[option // 2 % len(extras)] if extras else "any"
    if extras and option % 2:
        roles["B"], speck = speck, roles["B"]
    pattern = Pattern.parse("/".join(roles.get(part, part) for part in text.split("/")))
    if collection.kind in ("tree", "graph"):
        return pattern
    placing = "core" if pattern.shape == "spiral" else ("ends", "ends", "back", "any")[option % 4]
    if extras and collection.kind == "grid":
        return replace(pattern, placing="back" if placing == "ends" else placing, speck=speck, specks=1)
    return replace(pattern, placing=placing)


def _large_picks(survey: Survey, index: int, option: int) -> tuple[str, dict[str, str]]:
    """The catalogue's entry for the leading collection. The others take part in its extremes."""
    ranked = sorted(
        survey.collections, key=lambda one: (one.column, one.kind not in ("grid", "tree", "graph"))
    )
    ranked.sort(key=lambda one: one.column and bool(one.symbols))
    catalogue = _catalogue(ranked[0])
    name, texts, *parameters = catalogue[index % len(catalogue)]
    choices = texts.split("|")
    lead = _dressed(ranked[0], choices[option % len(choices)], option)
    picks = {ranked[0].key: str(lead)}
    for other in ranked[1:]:
        own = _catalogue(other)
        pattern = _dressed(other, own[index % len(own)][1].split("|")[0], option)
        if other.column and (other.symbols or not ranked[0].column):  # queries: wide ones cost the most
            tone = "any" if other.symbols or index % 3 == 0 else "low" if other.leads else "high"
            pattern = Pattern("noise", tone, tone)
        elif option % 2 and pattern.shape != "flat":
            pattern = _dressed(other, own[(index + option) % len(own)][1].split("|")[0], option)
        picks[other.key] = str(pattern)
    for turn, parameter in enumerate(survey.parameters):
        word = (
            parameters[0]
            if parameters and not option
            else _PARAMETERS[(index + 2 * option + turn * option) % 9]
        )
        picks[parameter.key] = word
    if lead.shape in _SPARSE_SHAPES and ranked[0].kind == "graph":
        nodes = max((size.high for size in survey.sizes if size.role == "nodes"), default=1)
        picks |= {
            size.key: f"~{nodes - (lead.shape != 'cycle')}" for size in survey.sizes if size.role == "edges"
        }
    picks |= {key: ("min", "any", "max")[index % 3] for key in survey.counts if index > 2 and option % 2}
    return name if index < len(catalogue) else "", picks


def _lopsided(survey: Survey) -> Iterator[tuple[str, dict[str, str]]]:
    """Sizes that are largest in one way and small in the others."""
    for size in survey.sizes if len(survey.sizes) > 1 else ():
        others = [one for one in survey.sizes if one is not size]
        small = {one.key: "~1:6" if size.role == "rounds" else "~1" for one in others}
        yield f"{size.key}-max", {size.key: "max"} | small
    sides = [size for size in survey.sizes if size.role == "side"]
    for size in sides if len(sides) > 1 else ():
        yield f"{size.key}-max", {one.key: "~3:7" for one in sides if one is not size} | {size.key: "max"}
    for repeat in survey.repeats:
        many = {size.key: "max" for size in sorted(survey.sizes, key=lambda size: size.role != "rounds")}
        yield "max-rounds", many
        yield (
            "big-then-small",
            many
            | {size.key: "~2:4" for size in survey.sizes if size.role == "rounds"}
            | {repeat: "big-first"},
        )


def large_slots(survey: Survey, dice: Dice, quota: int, budget: int) -> Iterator[Slot]:
    """Of the largest size while `budget` values last, and then of a reduced size."""
    if not survey.collections:
        return
    full = largest_sizes(survey)
    trial = {size.key: _PROBE_SIZES[size.role] if size.high > 24 else "half" for size in survey.sizes}
    options = 4 if survey.collections[0].symbols else 3 if survey.parameters else 2

    def slot(
        name: str, sizes: dict[str, str], entries: list[tuple[int, int]], most: int, essential: bool
    ) -> Slot:
        recipes = [Recipe(dice.seed(), sizes, most_values=most) for _ in entries]
        recipes = [
            replace(
                recipe,
                picks={**sizes, **_large_picks(survey, *entry)[1], **(sizes if sizes is not base else {})},
            )
            for recipe, entry in zip(recipes, entries, strict=True)
        ]
        small = {
            key: "~1" if word.startswith("~1") and len(word) < 5 else trial[key]
            for key, word in sizes.items()
            if key in trial
        }
        return Slot(name, tuple(recipes), tuple(recipe.but(trial | small) for recipe in recipes), essential)

    base = full
    lopsided = list(_lopsided(survey))
    for number, (name, sizes) in enumerate(lopsided):
        entries = [(index, 0) for index in ((0, 1, 3) if number % 2 else (3, 0, 1))]
        most = MOST_VALUES if name.endswith("-max") else min(MOST_VALUES, budget // 8)
        budget -= survey.values(sizes, most)
        yield slot(name, sizes, entries, most, name.endswith("-max") and number < len(survey.sizes))
    cost = survey.values(full, MOST_VALUES)
    for index in range(max(3, quota - len(lopsided))):
        name = _large_picks(survey, index, 0)[0]
        is_full = index < 3 or budget >= cost
        budget -= cost
        most = MOST_VALUES if is_full else REDUCED_VALUES
        base = full if is_full else largest_sizes(survey, most)
        if name:
            entries = [(index, option) for option in range(options)]
            yield slot(f"{'max' if is_full else 'large'}-{name}", base, entries, most, index < 3)
