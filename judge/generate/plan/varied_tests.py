"""The tests that fill a quota: the small candidates that are least like the tests so far."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from judge.generate.plan.candidates import Candidate
from judge.generate.plan.parameters import FEW_SYMBOLS, InputParameters
from judge.generate.recipe import Pattern

_MAX_SMALL_BYTES = 150  # a test is named `small-` up to here, then `medium-`
# What each earlier test with the same trait costs a candidate, where one with the same answer costs 0.5.
_TRAIT_COSTS = {
    "size": 0.25,
    "length": 1.0,
    "shape": 1.5,
    "noise": 0.05,
    "distributions": 0.3,
    "density": 0.1,
}
_SYMBOL_GAIN = 2  # for each different character: walls, doors and keys show more faults together than apart
_NOT_SYMBOLS = b"0123456789- \n"


def varied_tests(
    parameters: InputParameters,
    pool: Mapping[bytes, Candidate],
    chosen: Collection[bytes],
    redundancy: Callable[[bytes], int],
) -> Iterator[tuple[str, Candidate]]:
    """Yields the best first, with its name. `redundancy` says how little an answer adds by then."""
    traits = {data: _traits(parameters, candidate) for data, candidate in pool.items() if data not in chosen}
    symbols = {data: min(FEW_SYMBOLS, len(set(data.translate(None, _NOT_SYMBOLS)))) for data in traits}
    seen: Counter[tuple[str, object]] = Counter(("length", len(data)) for data in chosen)

    def cost(data: bytes) -> float:
        likeness = sum(seen[name, value] * _TRAIT_COSTS[name] for name, value in traits[data].items())
        return redundancy(pool[data].answer) / 2 + likeness - _SYMBOL_GAIN * symbols[data]

    while traits:
        data = min(traits, key=cost)
        taken = traits.pop(data)
        seen.update(taken.items())
        size = "small" if len(data) < _MAX_SMALL_BYTES else "medium"
        yield f"{size}-{taken.get('shape', 'random')}", pool[data]


def _traits(parameters: InputParameters, candidate: Candidate) -> dict[str, object]:
    collections = parameters.collections
    pattern = candidate.recipe.pattern(collections[0].key) if collections else Pattern()
    return {
        "size": len(candidate.data).bit_length(),
        "length": len(candidate.data) if candidate.recipe.text else candidate.data,  # tells near copies
        "noise" if pattern.shape in ("noise", "scattered") else "shape": pattern.shape,
        "distributions": (pattern.background, pattern.foreground),
        "density": pattern.density,
    }
