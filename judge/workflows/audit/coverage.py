"""Which bounds the tests reach, and which of the others a new input can."""

from collections import Counter
from collections.abc import Sequence

from judge.harnesses import harness_of
from judge.judging.own_programs import excerpt, makes_answers
from judge.model.audit import BoundResult
from judge.model.problem import Problem, Test
from judge.store.store import Store
from judge.workflows.audit.bounds import Approach, Bound, measure


class Coverage:
    def __init__(self, store: Store, problem: Problem, tests: Sequence[Test]) -> None:
        self._store, self._problem = store, problem
        self._nearest: dict[Bound, Approach] = {}
        self._reached: dict[Bound, list[str]] = {}
        for test in tests:
            for bound, approach in self._measure(test).items():
                self._nearest[bound] = min(approach, self._nearest.get(bound, approach))
                names = self._reached.setdefault(bound, [])
                if approach.gap == 0:
                    names.append(test.name)
        # For each test, how many bounds no other test reaches.
        self.only = Counter(names[0] for names in self._reached.values() if len(names) == 1)

    def _measure(self, test: Test) -> dict[Bound, Approach]:
        if self._problem.spec is None or test.is_unit_test:
            return {}
        harness = harness_of(self._problem)
        fields = harness.as_fields(self._store.get(test.input), test.settings)
        answer = harness.printed(self._store.get(test.answer)) if makes_answers(self._problem) else None
        return {} if fields is None else measure(self._problem.spec, fields, answer)

    def results(self, pool: Sequence[Test], to_keep: dict[Test, list[str]]) -> list[BoundResult]:
        """Adds to `to_keep` a few inputs that between them reach all that the pool can.

        They are not shrunk: the least input of the largest size is all zeros, and would test nothing.
        """
        missed = {bound for bound, names in self._reached.items() if not names}
        candidates = [*to_keep, *pool] if missed else []
        reach = {
            test: {bound for bound, approach in self._measure(test).items() if not approach.gap} & missed
            for test in candidates
        }
        found: dict[Bound, Test] = {}
        while gains := {test: new for test, bounds in reach.items() if (new := bounds - found.keys())}:
            best = max(gains, key=lambda test: len(gains[test]))
            found |= dict.fromkeys(gains[best], best)
            to_keep.setdefault(best, []).extend(sorted(bound.text for bound in gains[best]))
        return [
            BoundResult(
                side=bound.side,
                bound=bound.text,
                reached_by=names[0] if names else None,
                nearest="" if names else self._nearest[bound].value,
                hole=bound in found,
                input=excerpt(self._store.get(found[bound].input)) if bound in found else "",
                whole_input=found[bound].input if bound in found else "",
            )
            for bound, names in self._reached.items()
        ]
