"""Inputs that might become tests, with the reference's answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from judge.generate.answers import MAX_TRACED_BYTES, Answer, AnswerInputs, Branch
from judge.generate.corpus import Score, answer_objective
from judge.generate.expand.blocks import build
from judge.generate.plan.parameters import InputParameters
from judge.generate.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Candidate:
    recipe: Recipe
    data: bytes
    answer: bytes
    branches: tuple[Branch, ...] = ()

    def extremes(self) -> Mapping[str, Score]:
        return answer_objective(self.answer)


class Candidates:
    """Asks the oracle about each input once, and adds up what the small ones cost."""

    def __init__(self, parameters: InputParameters, oracle: AnswerInputs) -> None:
        self.parameters, self._oracle = parameters, oracle
        self._answers: dict[bytes, Answer | None] = {}
        self._small_runs = 0
        self.spent_us = 0
        self.dropped = 0

    def __contains__(self, data: bytes) -> bool:
        return data in self._answers

    @property
    def usual_cost_us(self) -> int:
        return max(1, self.spent_us // max(1, self._small_runs))

    def of_recipes(self, recipes: Iterable[Recipe]) -> list[Candidate | None]:
        """None for each recipe that gives no valid input."""
        return self._answered([(recipe, build(self.parameters.constraints, recipe)) for recipe in recipes])

    def of_texts(self, inputs: Iterable[bytes]) -> list[Candidate | None]:
        """Each must fit the spec, or be empty."""
        return self._answered([(Recipe(0, text=data.decode()), data) for data in inputs])

    def _answered(self, built: list[tuple[Recipe, bytes]]) -> list[Candidate | None]:
        if new := list(dict.fromkeys(data for _, data in built if data and data not in self._answers)):
            for data, found in zip(new, self._oracle(new), strict=True):
                answer = self._answers[data] = Answer(found) if isinstance(found, bytes) else found
                if len(data) <= MAX_TRACED_BYTES:
                    self._small_runs += 1
                    self.spent_us += (answer or Answer(b"")).cost_us
        self.dropped += sum(not self._answers.get(data) for _, data in built)
        return [
            Candidate(recipe, data, answer.text, answer.branches)
            if (answer := self._answers.get(data))
            else None
            for recipe, data in built
        ]
