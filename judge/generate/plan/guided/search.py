"""The guided search, and the tests that come of it."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, product, zip_longest
from typing import NamedTuple

from judge.fields.text import parse_input
from judge.generate.answers import Mutants
from judge.generate.dice import Dice
from judge.generate.plan.candidates import Candidate, Candidates
from judge.generate.plan.guided.cases import Cases, without_labels
from judge.generate.plan.guided.edits import Editor
from judge.generate.plan.guided.features import FeatureCensus
from judge.generate.plan.guided.killers import killers
from judge.generate.plan.guided.literals import Literals
from judge.generate.plan.guided.near_ties import MAGNIFIERS, magnified
from judge.generate.plan.guided.places import checked_text, places
from judge.generate.plan.guided.rule_edges import rule_edges
from judge.generate.plan.guided.steps import Step, find_steps
from judge.generate.plan.guided.sweeps import tiny_inputs
from judge.generate.plan.notable_numbers import NOTABLE, notable_number
from judge.generate.plan.random_recipes import random_recipe
from judge.model.trace import Measure

Named = tuple[str, Candidate]

MAX_BYTES = 1200  # of an input that is edited
_US_PER_TEST = 40_000  # of the reference's work. Twice that where there are no large tests to build
_MAX_RUNS_PER_BATCH = 100
_BATCHES = 8  # of edits, at least; each starts from what the earlier ones found
_MAX_RUNS_IN_VAIN = 150  # in a row, without a new feature
_FEW_STARTS = 24
_CASE_SCALES = (3, 4, 6, 9, 12, 16, 25)
_CASES_TRIED = 10
_SWEPT_CASES = 600
_MAX_JOINED_TESTS = 6
_MUTANTS_US_PER_TEST = 14_000
_MAX_MAGNIFIED = 20  # by each way
_FLOAT_BITS = 40  # numbers that share so many are equal under the usual tolerances


class Findings(NamedTuple):
    pool: Sequence[Candidate]  # what the search started from
    census: FeatureCensus
    tiny: list[Candidate]
    notable: list[Named]
    sides: list[Named]  # of steps in the answer
    powers: list[Named]  # answers beside a power of ten
    ties: list[Named]
    edges: list[Named]  # of rules


def _digits_of(candidate: Candidate) -> int:
    """How many the answer's first number has before its point. The count is negative if the number is."""
    number = re.search(rb"(-?)([0-9]+)", b" ".join(without_labels(candidate.answer[:100])))
    return (-1 if number[1] else 1) * len(number[2].lstrip(b"0")) if number else 0


def _shared_bits(candidate: Candidate) -> int:
    readings = candidate.trace.readings.items()
    return max((bits for gauge, bits in readings if gauge.measure is Measure.SHARED_BITS), default=0)


class GuidedSearch:
    """Searches near the random candidates of `pool`. Its effort follows the quota, and no clock."""

    def __init__(
        self, candidates: Candidates, literals: Literals, mutants: Mutants | None, dice: Dice, quota: int
    ) -> None:
        self.mutants, self.mutants_budget_us = mutants, quota * _MUTANTS_US_PER_TEST
        self.candidates, self.parameters, self.dice = candidates, candidates.parameters, dice
        self.spec = self.parameters.spec
        self.editor = Editor(self.spec, literals, dice)
        self.cases = Cases.of(self.spec)
        self.only_numbers = not self.parameters.collections
        self.budget_us = quota * _US_PER_TEST * (2 if self.only_numbers else 1)
        self.found: list[Candidate] = []

    def explore(self, pool: Sequence[Candidate]) -> Findings | None:
        """Returns None if no input is small enough to start from."""
        if self.cases and not self._are_separate(self.cases):
            self.cases = None
        if self.cases:
            self.found += self._single_cases(max(_FEW_STARTS, self._runs(20)))
        starts = list(self.found) or [one for one in pool if len(one.data) <= MAX_BYTES]
        if not starts:
            return None
        census = FeatureCensus(starts, self.editor.literals.words)
        tiny = self._keep(census, tiny_inputs(self.candidates, self._fixed, self._runs(12)))
        notable = self._notable(census, starts)
        steps = find_steps(self.candidates, starts, census.kind, self.budget_us * 2 // 10, self.dice)
        sides, powers = self._sides(census, steps), self._beside_powers_of_ten(starts)
        self._keep(census, [one.data for _, one in sides + powers])
        ties, edges = self._near_ties(census, starts), self._at_rule_edges(census, starts)
        self._breed(census, self.budget_us * 4 // 10)
        return Findings(pool, census, tiny, notable, sides, powers, ties, edges)

    def tests(self, findings: Findings, chosen: Collection[Candidate], room: int) -> list[Named]:
        """Returns up to `room` tests to go with those that are chosen."""
        if room <= 0:
            return []
        pool, census, tiny, notable, sides, powers, ties, edges = findings
        if self.only_numbers:
            tests = sides[: room // 8 * 2] + notable[: room * 3 // 10]
            tests += [("tiny", one) for one in tiny[: room // 5]]
            tests += powers[: room // 12 * 2]
        else:
            tests = sides[: room // 10 * 2] + notable[: room // 15] + powers[: room // 16 * 2]
        tests += ties[: room // 5] + edges[: room // 6]
        if self.cases:
            best = [one for _, one in sides + notable + powers + ties + edges] + list(census.cover(()))
            tests = self._joined(best + self.found)[:room] + tests[: room // 6]
        killing = self._killers(census, pool, [*chosen, *(one for _, one in tests)])
        tests += [("subtle-fault", one) for one in islice(killing, room // 3)]
        covering = census.cover([*chosen, *(one for _, one in tests)])
        return tests + [("rare-path", one) for one in islice(covering, max(0, room - len(tests)))]

    @property
    def _fixed(self) -> dict[str, str]:
        return self.cases.just_one if self.cases else {}

    def _runs(self, percent: int) -> int:
        """How many this share of the budget pays for."""
        return self.budget_us * percent // 100 // self.candidates.usual_cost_us

    def _keep(self, census: FeatureCensus, inputs: Sequence[bytes]) -> list[Candidate]:
        answered = list(filter(None, self.candidates.of_texts(inputs)))
        census.add(answered)
        self.found += answered
        return answered

    def _single_cases(self, count: int) -> list[Candidate]:
        """With one case to an input, the branches and the answer are that case's own."""
        scales = self.dice.choices(_CASE_SCALES, count)
        recipes = (random_recipe(self.parameters, one, self.dice, "~1").but(self._fixed) for one in scales)
        return [one for one in self.candidates.of_recipes(recipes) if one and len(one.data) <= MAX_BYTES]

    def _are_separate(self, cases: Cases) -> bool:
        """Whether the reference answers each round as it would alone. They might be rows of one table."""
        singles = self._single_cases(_CASES_TRIED)
        data, taken = cases.joined([one.data for one in singles])
        (whole,) = self.candidates.of_texts([data])
        apart = b"\n".join(one.answer for one in singles[:taken])
        return taken > 1 and whole is not None and without_labels(whole.answer) == without_labels(apart)

    def _notable(self, census: FeatureCensus, starts: Sequence[Candidate]) -> list[Named]:
        """Each kind of notable number in a single value, or else throughout a collection: large, then any."""
        names: dict[bytes, str] = {}
        for largest, kind in product((True, False, False, False), NOTABLE):
            start = self.dice.choice(starts)
            integers = [
                one for one in places(self.spec, parse_input(self.spec, start.data)) if one.integer_ends
            ]
            if integers and len(names) < self._runs(15 if self.only_numbers else 4):
                place = self.dice.choice([one for one in integers if one.is_single] or integers)
                assert place.integer_ends
                drawn = [
                    notable_number(kind, *place.integer_ends, self.dice, largest and not at)
                    for at in range(4)
                ]
                if numbers := [number for number in drawn if number is not None]:
                    cells = [numbers[0], *self.dice.choices(numbers, len(place.cells) - 1)]
                    names.setdefault(checked_text(self.spec, partial(place.with_cells, cells)), kind)
        return [(names[one.data], one) for one in self._keep(census, list(names))]

    def _sides(self, census: FeatureCensus, steps: Sequence[Step]) -> list[Named]:
        """Both sides of each step: first one of each field and kind of change, the larger numbers first."""
        seen: Counter[Hashable] = Counter()
        ranked: list[tuple[int, int, Step]] = []
        different = {(step.below.data, step.above.data): step for step in steps}.values()
        for step in sorted(different, key=lambda step: -abs(step.number)):
            change = step.field, census.kind(step.below), census.kind(step.above)
            size = change, abs(step.number).bit_length() // 4
            ranked.append((seen[change] + 3 * seen[size], len(ranked), step))
            seen.update((change, size))
        return [
            side
            for _, _, step in sorted(ranked)
            for side in ((f"{step.field}-below-step", step.below), (f"{step.field}-above-step", step.above))
        ]

    def _beside_powers_of_ten(self, starts: Sequence[Candidate]) -> list[Named]:
        """Both sides of each step at which the answer gains a digit, those with the most digits first."""
        if len(set(map(_digits_of, starts))) < 2:
            return []
        steps = find_steps(self.candidates, starts, _digits_of, self.budget_us // 16, self.dice)
        crossing = [step for step in steps if _digits_of(step.below) != _digits_of(step.above)]
        crossing.sort(key=lambda step: -abs(_digits_of(step.below)))
        return [("answer-near-power", side) for step in crossing for side in (step.below, step.above)]

    def _near_ties(self, census: FeatureCensus, starts: Sequence[Candidate]) -> list[Named]:
        """The closest from each magnifier, as the reference's comparisons see it, and then others."""
        rankings = []
        for magnifier in MAGNIFIERS:
            parents = self.dice.choices(starts, max(2, min(_MAX_MAGNIFIED, self._runs(3))))
            made = self._keep(
                census, [magnified(self.spec, one.data, magnifier, self.dice) for one in parents]
            )
            rankings.append(sorted(made, key=lambda one: (-_shared_bits(one), -len(one.data))))
        best = [ranking[0] for ranking in rankings if ranking]
        others = sorted((one for ranking in rankings for one in ranking[1:]), key=_shared_bits, reverse=True)
        return [
            ("near-tie", one) for one in best + [one for one in others if _shared_bits(one) >= _FLOAT_BITS]
        ]

    def _at_rule_edges(self, census: FeatureCensus, starts: Sequence[Candidate]) -> list[Named]:
        """For each rule in turn, one input for each kind of answer."""
        by_rule = []
        for inputs in rule_edges(self.spec, [one.data for one in starts], self.dice):
            by_rule.append({census.kind(one): one for one in self._keep(census, inputs)}.values())
        return [("rule-edge", one) for one in chain.from_iterable(zip_longest(*by_rule)) if one]

    def _killers(
        self, census: FeatureCensus, pool: Sequence[Candidate], chosen: Sequence[Candidate]
    ) -> Iterator[Candidate]:
        """Tries inputs with rare features and random ones in turn."""
        if self.mutants is None:
            return iter(())
        taken = {one.data for one in chosen}
        small = [one for one in chosen if len(one.data) <= MAX_BYTES]
        ordinary = sorted(small, key=lambda one: -len(set(one.trace.branches)))
        random = (one for one in self.dice.shuffled(pool) if one.data not in taken)
        in_turn = filter(None, chain.from_iterable(zip_longest(census.cover(chosen), random)))
        return killers(self.mutants, [*ordinary[:3], *small[:1]], in_turn, self.mutants_budget_us)

    def _breed(self, census: FeatureCensus, budget_us: int) -> None:
        """Edits the candidates that have rare features."""
        limit = self.candidates.spent_us + budget_us
        width = max(2, min(_MAX_RUNS_PER_BATCH, budget_us // _BATCHES // self.candidates.usual_cost_us))
        in_vain = 0
        while self.candidates.spent_us < limit and in_vain < _MAX_RUNS_IN_VAIN:
            known = len(census)
            edited = (self.editor.edited(census.parent(self.dice)) for _ in range(2 * width))
            new = list(islice((data for data in edited if data and data not in self.candidates), width))
            self._keep(census, new)
            in_vain = in_vain + len(new) if len(census) == known else 0
            if 2 * len(new) < width:  # the problem has few inputs
                return

    def _joined(self, best_first: Sequence[Candidate]) -> list[Named]:
        """Tests of many cases: the tiny ones, which need no run of their own, and those that were found."""
        assert self.cases
        tiny = tiny_inputs(self.candidates, self._fixed, _SWEPT_CASES)
        found = list(dict.fromkeys(one.data for one in best_first))
        names = dict.fromkeys(islice(self._in_tests(tiny), 2), "tiny-cases")
        names |= dict.fromkeys(islice(self._in_tests(found), _MAX_JOINED_TESTS), "rare-cases")
        return [(names[one.data], one) for one in self.candidates.of_texts(names) if one]

    def _in_tests(self, inputs: list[bytes]) -> Iterator[bytes]:
        assert self.cases
        while inputs:
            data, taken = self.cases.joined(inputs)
            inputs = inputs[max(1, taken) :]
            yield data
