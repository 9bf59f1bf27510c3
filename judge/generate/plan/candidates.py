"""Inputs that might become tests, with the reference's answers."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from judge.generate.answers import MAX_TRACED_BYTES, Answer, AnswerInputs
from judge.generate.corpus import Score
from judge.generate.expand.effort import USUAL_PATIENCE
from judge.generate.observers import observe_answer, observe_steps
from judge.generate.plan.building import EXTRA_WORK_PER_HALVING, Built, build
from judge.generate.plan.obstacles import Obstacles
from judge.generate.plan.parameters import InputParameters
from judge.generate.recipe import Recipe
from judge.model.trace import Trace

_LARGE_BYTES = 100_000
_LEAST_PATIENCE = 6


@dataclass(frozen=True, slots=True)
class Candidate:
    recipe: Recipe
    data: bytes
    answer: bytes
    trace: Trace = Trace()  # noqa: RUF009

    def observed(self) -> Mapping[str, Score]:
        return observe_answer(self.answer) | observe_steps(self.trace.steps)


class Candidates:
    """Builds inputs and asks the oracle about each once. It adds up what both cost."""

    def __init__(self, parameters: InputParameters, oracle: AnswerInputs, tick: Callable[[], None]) -> None:
        """`tick` is called before each input is built, and each batch of texts."""
        self.parameters, self._oracle, self._tick = parameters, oracle, tick
        self._answers: dict[bytes, Answer | None] = {}
        self._small_runs = 0
        self.built_ahead: list[tuple[Recipe, Built]] = []  # with the usual patience
        self.spent_us = 0  # by the reference, on small inputs
        self.start_stage()

    def start_stage(self) -> None:
        """Within a stage, the more work that hard rules have cost, the sooner a recipe is given up."""
        self.extra_work = 0
        self.obstacles = Obstacles()

    def __contains__(self, data: bytes) -> bool:
        return data in self._answers

    @property
    def usual_cost_us(self) -> int:
        return max(1, self.spent_us // max(1, self._small_runs))

    def of_recipes(self, recipes: Iterable[Recipe]) -> list[Candidate | None]:
        """None for each recipe that gives no valid input."""
        built: list[tuple[Recipe, bytes]] = []
        large: list[bytes] = []
        # The reference runs on large inputs while the next ones are built.
        with ThreadPoolExecutor(1) as thread:
            asked = None
            for recipe in recipes:
                built.append((recipe, data := self.build(recipe)))
                large += [data] if len(data) > _LARGE_BYTES else []
                if large and (asked is None or (asked.done() and not asked.exception())):
                    asked, large = thread.submit(self._ask, large), []
            if asked:
                asked.result()
        return self._answered(built)

    def of_texts(self, inputs: Iterable[bytes]) -> list[Candidate | None]:
        """Each must fit the spec, or be empty."""
        self._tick()
        return self._answered([(Recipe(0, text=data.decode()), data) for data in inputs])

    def build(self, recipe: Recipe) -> bytes:
        self._tick()
        patience = max(_LEAST_PATIENCE, USUAL_PATIENCE >> self.extra_work // EXTRA_WORK_PER_HALVING)
        ready = [built for one, built in self.built_ahead if one is recipe and patience == USUAL_PATIENCE]
        built = ready[0] if ready else build(self.parameters.constraints, recipe, patience)
        self.extra_work += built.extra_work
        if not built.data:
            self.obstacles.rules[built.rule] += 1
        elif built.extra_work:
            self.obstacles.costly = built.rule
        return built.data

    def _ask(self, inputs: Iterable[bytes]) -> None:
        if new := list(dict.fromkeys(data for data in inputs if data and data not in self._answers)):
            for data, found in zip(new, self._oracle(new), strict=True):
                answer = self._answers[data] = Answer(found) if isinstance(found, bytes) else found
                self.obstacles.rejected += answer is None
                if len(data) <= MAX_TRACED_BYTES:
                    self._small_runs += 1
                    self.spent_us += (answer or Answer(b"")).cost_us

    def _answered(self, built: list[tuple[Recipe, bytes]]) -> list[Candidate | None]:
        self._ask(data for _, data in built)
        return [
            Candidate(recipe, data, answer.text, answer.trace)
            if (answer := self._answers.get(data))
            else None
            for recipe, data in built
        ]
