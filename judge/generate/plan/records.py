"""Recipes on which a branch is taken more often, or a variable grows larger, than on any planned test."""

from collections.abc import Iterable, Iterator, Sequence

from judge.generate.dice import Dice
from judge.generate.plan.candidates import Candidate, Candidates
from judge.generate.plan.large_tests import trial_sizes
from judge.generate.plan.random_recipes import each_distribution, held_still, mutate_recipe, random_recipe
from judge.generate.recipe import Recipe
from judge.model.trace import Gauge, Measure

_ROUNDS, _PARENTS = 3, 3
_MAX_WIDTH = 24  # runs in one round
_BY_CHANCE = 1  # so much above a record says nothing


class Records:
    """The highest reading of each gauge so far."""

    def __init__(self, trials: Iterable[Candidate]) -> None:
        self._highest: dict[Gauge, int] = {}
        for trial in trials:
            self.add(trial)

    def add(self, trial: Candidate) -> None:
        for gauge, reading in trial.trace.readings.items():
            self._highest[gauge] = max(reading, self._highest.get(gauge, 0))

    def gain(self, trial: Candidate, measure: Measure) -> int:
        """Returns by how much the trial beats the records of this measure, added up."""
        readings = trial.trace.readings.items()
        beaten = (
            reading - self._highest.get(gauge, 0) for gauge, reading in readings if gauge.measure is measure
        )
        return sum(excess for excess in beaten if excess > _BY_CHANCE)


def record_trials(
    candidates: Candidates,
    planned: Sequence[Candidate],
    others: Sequence[Candidate],
    budget_us: int,
    dice: Dice,
) -> Iterator[tuple[Measure, Candidate]]:
    """Hill-climbs at the size of the trials, and yields what beats the `planned` ones, the best first."""
    parameters, records = candidates.parameters, Records(planned)
    if not any(trial.trace.readings for trial in planned):
        return
    sizes = trial_sizes(parameters)
    width = min(_MAX_WIDTH, budget_us // (_ROUNDS + 2) // candidates.usual_cost_us)

    def plain(count: int) -> list[Recipe]:
        return [one.but(sizes) for one in dice.shuffled(each_distribution(parameters, dice))[:count]]

    recipes = plain(width) + [random_recipe(parameters, 40, dice, "~1").but(sizes) for _ in range(width)]
    trials = [*others, *filter(None, candidates.of_recipes(recipes))]

    def best(measure: Measure) -> list[Candidate]:
        gaining = (trial for trial in trials if records.gain(trial, measure))
        return sorted(gaining, key=lambda trial: -records.gain(trial, measure))

    for _ in range(_ROUNDS):
        parents = best(Measure.COUNT)[:_PARENTS] + best(Measure.MAGNITUDE)[:_PARENTS]
        changes = dice.choices((mutate_recipe, mutate_recipe, held_still), width if parents else 0)
        recipes = [change(parameters, dice.choice(parents).recipe, dice) for change in changes]
        # Edits do not scale. Their runs go to new draws from the plain distributions.
        recipes = [one for one in recipes if not one.edits] + plain((width + 1) // 2 if parents else width)
        trials += filter(None, candidates.of_recipes(recipes))
    for measure in (Measure.COUNT, Measure.MAGNITUDE, Measure.COUNT):
        for trial in best(measure)[:1]:
            records.add(trial)
            yield measure, trial
