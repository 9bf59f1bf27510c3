"""The guided search, and the tests that come of it."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import partial
from itertools import islice, product

from judge.fields.text import parse_input
from judge.generate.dice import Dice
from judge.generate.plan.candidates import Candidate, Candidates
from judge.generate.plan.guided.cases import Cases, without_labels
from judge.generate.plan.guided.edits import Editor
from judge.generate.plan.guided.features import FeatureCensus
from judge.generate.plan.guided.literals import Literals
from judge.generate.plan.guided.places import checked_text, places
from judge.generate.plan.guided.steps import Step, find_steps
from judge.generate.plan.guided.sweeps import tiny_inputs
from judge.generate.plan.notable_numbers import NOTABLE, notable_number
from judge.generate.plan.random_recipes import random_recipe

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


class GuidedSearch:
    """Searches near the random candidates of `pool`. Its effort follows the quota, and no clock."""

    def __init__(self, candidates: Candidates, literals: Literals, dice: Dice, quota: int) -> None:
        self.candidates, self.parameters, self.dice = candidates, candidates.parameters, dice
        self.spec = self.parameters.spec
        self.editor = Editor(self.spec, literals, dice)
        self.cases = Cases.of(self.spec)
        self.only_numbers = not self.parameters.collections
        self.budget_us = quota * _US_PER_TEST * (2 if self.only_numbers else 1)
        self.found: list[Candidate] = []

    def tests(self, pool: Sequence[Candidate], chosen: Collection[Candidate], room: int) -> list[Named]:
        """Up to `room` tests to go with those that are chosen."""
        if room <= 0:
            return []
        if self.cases and not self._are_separate(self.cases):
            self.cases = None
        if self.cases:
            self.found += self._single_cases(max(_FEW_STARTS, self._runs(20)))
        starts = list(self.found) or [one for one in pool if len(one.data) <= MAX_BYTES]
        if not starts:
            return []
        census = FeatureCensus(starts, self.editor.literals.words)
        tiny = self._keep(census, tiny_inputs(self.candidates, self._fixed, self._runs(12)))
        notable = self._notable(census, starts)
        steps = find_steps(self.candidates, starts, census.kind, self.budget_us * 3 // 10, self.dice)
        sides = self._sides(census, steps)
        self._keep(census, [one.data for _, one in sides])
        self._breed(census, self.budget_us * 5 // 10)

        if self.only_numbers:
            tests = sides[: room // 8 * 2] + notable[: room * 3 // 10]
            tests += [("tiny", one) for one in tiny[: room // 5]]
        else:
            tests = sides[: room // 10 * 2] + notable[: room // 15]
        if self.cases:
            best = [one for _, one in sides + notable] + list(census.cover(()))
            tests = self._joined(best + self.found)[:room] + tests[: room // 6]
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
