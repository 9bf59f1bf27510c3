"""What a program scores if it ignores its input: it prints, or returns, the same every time."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, islice

from judge.checkers.compare import compare
from judge.engine.jobs import CaseOutcome, Job
from judge.engine.session import NotCompiledError
from judge.files.text import lossless
from judge.judging.fingerprint import cached
from judge.judging.judge import Judge
from judge.judging.own_programs import TOOL_LIMITS, makes_answers
from judge.judging.scoring import score
from judge.model.calls import Call
from judge.model.cases import CaseResult
from judge.model.checker import Judgement
from judge.model.errors import JudgeFaultError
from judge.model.exercise import ScoreRule
from judge.model.limits import KIB
from judge.model.problem import Problem, Suite, Test
from judge.model.units import show_score
from judge.model.verdict import Verdict
from judge.store.keys import digest_of

_WARNING_SHARE = 0.25
_MAX_CANDIDATES = 32
_MAX_COMPARED_BYTES = 4 * KIB  # only its own text passes a longer answer, which saves reading it again
# A checker program is slow to call, so a few candidates are first tried on a few tests.
_CHECKER_CANDIDATES, _CHECKER_SAMPLE = 4, 10
_MAX_CONSTANT_CALLS = 2000
_WRONG = Judgement(Verdict.WA)

_Check = Callable[[Test, bytes], Judgement]


@dataclass(frozen=True, slots=True)
class BestConstant:
    """Scored as `share` would."""

    text: str = ""  # the start of the output or value
    points: float = 0
    max_points: float | None = None
    passes_all: bool = False


@dataclass(frozen=True, slots=True)
class _Candidate:
    text: str
    output_on: Callable[[Test], bytes]


def best_constant(judge: Judge, problem: Problem, tests: Sequence[Test]) -> BestConstant:
    return cached(_best_constant, judge, problem, tests)


def constant_warnings(judge: Judge, suite: Suite) -> list[str]:
    problem, rule = suite.problem, suite.problem.scoring
    if len({(test.input, test.settings) for test in suite.input_tests}) < 2:
        return []  # as in "Hello, world": there is no input to depend on
    try:
        best = best_constant(judge, problem, suite.tests)
    except JudgeFaultError:  # judging will report it, where it matters
        return []
    if not best.max_points or best.points <= _WARNING_SHARE * best.max_points:
        return []
    if rule is not ScoreRule.SHARE and not best.passes_all:
        return []
    does = f"returns {best.text}" if problem.exercise.function else f'prints "{best.text}"'
    remedy = "Add tests with other answers"
    if not best.passes_all and problem.package_scoring is None:
        remedy += ", or write `scoring: earned` in problem.yaml"
    return [
        f"{problem.name}: a constant output scores {show_score(best.points, best.max_points)}: "
        f"a program that ignores its input and always {does} gets that. {remedy}."
    ]


def did_no_better_than_its_constant(judge: Judge, suite: Suite, outcomes: Sequence[CaseOutcome]) -> bool:
    """Whether one wrong output, given on every failed test, would also pass the others.

    With a tolerance or a checker program, it may be a better constant than any that was tried.
    """
    failed = [outcome for outcome in outcomes if outcome.judgement.verdict is not Verdict.AC]
    if {outcome.judgement.verdict for outcome in failed} != {Verdict.WA} or not makes_answers(suite.problem):
        return False
    if len({outcome.output for outcome in failed}) > 1 or failed[0].output_cut:
        return False
    if len(suite.input_tests) < len(suite.tests):  # no constant passes a unit test
        return False
    output = judge.store.get(failed[0].output)
    with _checking(judge, suite.problem) as check:
        return all(
            _case(test, check(test, output)).share >= _case(test, outcome.judgement).share
            for test, outcome in zip(suite.tests, outcomes, strict=True)
            if outcome.judgement.verdict is Verdict.AC
        )


def _best_constant(judge: Judge, problem: Problem, tests: Sequence[Test]) -> BestConstant:
    best = BestConstant()
    all_tests, tests = tests, [test for test in tests if not test.is_unit_test]
    if not (tests and makes_answers(problem)):  # a dialogue has no one output
        return best
    candidates = _candidates(judge, problem, tests)
    with _checking(judge, problem) as check:
        if problem.checker.programs and len(tests) >= 2 * _CHECKER_SAMPLE:
            sample = tests[:: len(tests) // _CHECKER_SAMPLE]
            # A few tests may be a whole group, which the sample would miss.
            groups = ([test for test in tests if group.name in test.groups] for group in problem.groups)
            passing = [each for group in groups for each in _passing_all(candidates, group, check)]
            candidates = list(dict.fromkeys([*_promising(candidates, sample, check), *passing]))
        for candidate in candidates:
            judged = (
                _WRONG if test.is_unit_test else check(test, candidate.output_on(test)) for test in all_tests
            )
            cases = list(map(_case, all_tests, judged))
            points, most, _ = score(problem, all_tests, cases)
            if points and points > best.points:
                passes_all = points == most and all(case.verdict is Verdict.AC for case in cases)
                best = BestConstant(candidate.text, points, most, passes_all)
    return best


def _case(test: Test, judgement: Judgement) -> CaseResult:
    """A checker may crash on another test's answer. That earns nothing."""
    if judgement.verdict is not Verdict.AC:
        return CaseResult(test.name, Verdict.WA, fraction=judgement.fraction)
    return CaseResult(test.name, Verdict.AC, score=judgement.score, fraction=judgement.fraction)


def _candidates(judge: Judge, problem: Problem, tests: Sequence[Test]) -> list[_Candidate]:
    """The commonest answers: overall, then of each group, since a group may pass with a rare one."""

    def commonest(among: Sequence[Test], count: int) -> list[Test]:
        counts, first = Counter(test.answer for test in among), {test.answer: test for test in among[::-1]}
        # Ties fall at random, so that the first tests do not stand for all.
        order = sorted(counts, key=lambda answer: (-counts[answer], zlib.crc32(answer.encode())))
        return [first[answer] for answer in order[:count]]

    chosen = commonest(tests, _CHECKER_CANDIDATES if problem.checker.programs else _MAX_CANDIDATES)
    for group in problem.groups:
        chosen += commonest([test for test in tests if group.name in test.groups], 1)
    chosen = list({test.answer: test for test in chosen}.values())
    printed = [_printing(judge.store.get(test.shown_answer or test.answer)) for test in chosen]
    return [*_returning(judge, problem, chosen), *printed]


def _brief(text: str) -> str:
    text = " ".join(text[:200].split())
    return text if len(text) <= 40 else text[:40] + "..."


def _printing(output: bytes) -> _Candidate:
    return _Candidate(_brief(lossless(output[:200])), lambda test: output)


def _returning(judge: Judge, problem: Problem, chosen: Sequence[Test]) -> list[_Candidate]:
    """A test may make any number of calls, and a function that does nothing leaves its arguments alone."""
    function = problem.exercise.function
    if not function:
        return []
    from judge.checkers.values import results_in
    from judge.harnesses.statements import statements_of

    @cache
    def calls(test: Test) -> list[tuple[str, str]]:
        """Each one's function, and the lines about its arguments."""
        if function.calls and not (function.compare_arguments or function.class_name):
            return [(call.partition("(")[0].strip(), "") for call in function.calls]
        found = []
        statements = statements_of(function, problem.spec, judge.store.get(test.input))
        # No constant gets so far in a long sequence of calls.
        for statement in islice(statements, _MAX_CONSTANT_CALLS):
            call = statement.value if isinstance(statement.value, Call) else Call("")
            values = zip(call.labels, call.arguments, strict=False)
            lines = [
                f"{label} = {value!r}\n"
                for label, value in values
                if function.compare_arguments and isinstance(value, list | tuple | dict | set | frozenset)
            ]
            found.append(("" if statement.target else call.name, "".join(lines)))
        return found

    def results(test: Test) -> list[tuple[str, str]]:
        values = (text for _, argument, text in results_in(judge.store.get(test.answer)) if not argument)
        return [(name, value) for (name, _), value in zip(calls(test), values, strict=False)]

    def candidate(values: dict[str, str]) -> _Candidate:
        def output_on(test: Test) -> bytes:
            return "".join(f"{values.get(name)}\n{rest}" for name, rest in calls(test)).encode()

        return _Candidate(_brief(" and ".join(values.values())), output_on)

    usual = {name: value for (name, value), _ in Counter(chain(*map(results, chosen))).most_common()[::-1]}
    distinct = {tuple((usual | dict(results(test))).items()): None for test in chosen}
    return [candidate(dict(values)) for values in distinct]


def _passing_all(candidates: Sequence[_Candidate], tests: Sequence[Test], check: _Check) -> list[_Candidate]:
    return [
        candidate
        for candidate in candidates
        if tests and all(check(test, candidate.output_on(test)).verdict is Verdict.AC for test in tests)
    ]


def _promising(candidates: Sequence[_Candidate], sample: Sequence[Test], check: _Check) -> list[_Candidate]:
    """The two that do best on some of the tests. Each may pass one just by being its answer."""
    passed = {
        candidate: sum(_case(test, check(test, candidate.output_on(test))).share for test in sample)
        for candidate in candidates
    }
    best = sorted(passed, key=lambda candidate: -passed[candidate])[:2]
    return [candidate for candidate in best if passed[candidate] > 1]


@contextmanager
def _checking(judge: Judge, problem: Problem) -> Iterator[_Check]:
    """The problem's checker, for outputs that no program printed. It runs on this machine."""
    rules, read = judge.rules(problem), judge.store.get
    if not rules.checkers:
        is_long: dict[str, bool] = {}
        digest = lru_cache(maxsize=1)(digest_of)

        def compared(test: Test, output: bytes) -> Judgement:
            if is_long.get(test.answer) and not rules.comparison.extract:
                return Judgement(Verdict.AC) if digest(output) == test.answer else _WRONG
            answer = read(test.answer)
            is_long[test.answer] = len(answer) > _MAX_COMPARED_BYTES
            return compare(test.settings.comparison or rules.comparison, output, answer)

        yield compared
        return
    job = Job(rules.checkers[0].code, TOOL_LIMITS, rules, ())  # the job's own program is never started
    with judge.session() as session:

        def checked(test: Test, output: bytes) -> Judgement:
            try:
                runner = session.runner("checker", lambda: job)
            except NotCompiledError as error:
                raise JudgeFaultError(f"the checker {job.code.entry} does not compile:\n{error}") from None
            if runner.stuck:
                return _WRONG
            return runner.check_output(read(test.input), output, read(test.answer), test.settings)

        yield checked
