"""One audit from start to end, and the rounds of `--fix`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from judge.files.text import lossless
from judge.judging.constant_output import constant_warnings
from judge.judging.judge import Judge
from judge.judging.own_programs import makes_answers
from judge.judging.suite import prepare
from judge.languages.mutants import Mutant, all_mutants, can_mutate
from judge.model.audit import Audit, Contribution, KeptTest, Margin, MutantResult, MutantStatus
from judge.model.cases import Evidence
from judge.model.errors import Location, UsageError
from judge.model.problem import Problem, StoredTest, Suite, Test
from judge.model.program import Program
from judge.model.units import counted
from judge.model.verdict import Verdict
from judge.model.version import VERSION
from judge.report.commands import command_line
from judge.workflows.audit.coverage import Coverage
from judge.workflows.audit.extra_tests import extreme_answers, longest_runs, second_killers
from judge.workflows.audit.holes import counterexamples, search
from judge.workflows.audit.margins import right_margin, slow_margins, suggested_limit
from judge.workflows.audit.pool import pool_for
from judge.workflows.audit.runner import AuditRunner, WrongProgram
from judge.workflows.check import variants_of
from judge.workflows.save_test import keep_input

DEFAULT_BUDGET_SECONDS = 2.0
MAX_MUTANTS = 120
_MIN_MUTANTS = 20
_MUTANTS_MS = 150_000  # what the default number of mutants should cost, in CPU time
_SURVIVING_SHARE = 0.25
_BUILD_MS = 200
_WAVE = 24  # mutants between two rankings of the tests
# --fix looks further than a plain audit, so that the next one finds nothing.
_FIX_MUTANTS, _FIX_BUDGET = 2, 1.5
_MAX_FIX_ROUNDS = 6


@dataclass(frozen=True, slots=True)
class AuditSettings:
    mutants: int = 0  # 0: as many as the speed of the solutions allows
    budget_seconds: float = DEFAULT_BUDGET_SECONDS  # of CPU time, to search for each survivor
    seed: int = 0


def audit(judge: Judge, suite: Suite, effort: AuditSettings, fix: bool = False) -> Audit:
    suite = _with_reference(suite)
    problem = suite.problem
    if not (problem.spec or problem.references or problem.variants):
        hint = 'Add a reference, or describe the input under "input" in problem.yaml.'
        raise UsageError("there is nothing to measure the tests with", Location(str(problem.root)), hint)
    runner, kept = AuditRunner(judge, problem), list[KeptTest]()
    pool = pool_for(judge, suite, effort.seed) if problem.references or not makes_answers(problem) else []
    for turn in range(_MAX_FIX_ROUNDS + 1):
        this_round = _AuditRound(runner, suite, pool, effort, fix and problem.spec is not None)
        result = this_round.run()
        if not (fix and problem.spec and this_round.to_keep and turn < _MAX_FIX_ROUNDS):
            break
        added = []
        for test, reasons in this_round.to_keep.items():
            path = keep_input(problem, judge.store.get(test.input), "audit")
            kept.append(KeptTest(str(path), tuple(reasons)))
            added.append(StoredTest(f"tests/{path.stem}", path))
        problem = replace(problem, tests=(*problem.tests, *added))
        suite, runner.rerun = prepare(judge, problem), False
    return replace(result, kept=tuple(kept))


def _fix_command(problem: Problem, effort: AuditSettings) -> str:
    """With the same options, so that it finds the same holes."""
    options = {"--mutants": effort.mutants, "--seed": effort.seed}
    words = [word for name, value in options.items() if value for word in (name, str(value))]
    words += (
        ["--budget", f"{effort.budget_seconds:g}"] if effort.budget_seconds != DEFAULT_BUDGET_SECONDS else []
    )
    return _command("audit", problem, "--fix", *words) if problem.spec else ""


def _command(name: str, problem: Problem, *words: object) -> str:
    return command_line(["judge", name, problem.root.absolute(), *words])


def _with_reference(suite: Suite) -> Suite:
    """Without a reference, the first accepted solution answers new inputs."""
    problem = suite.problem
    if problem.references or problem.spec:
        return suite
    accepted = [variant.program for variant in problem.variants if variant.verdicts == {Verdict.AC}]
    return replace(suite, problem=replace(problem, references=tuple(accepted[:1])))


class _AuditRound:
    def __init__(
        self, runner: AuditRunner, suite: Suite, pool: Sequence[Test], effort: AuditSettings, fix: bool
    ) -> None:
        self.to_keep: dict[Test, list[str]] = {}  # new inputs, and why each is worth keeping
        self._runner, self._tests, self._problem = runner, suite.tests, suite.problem
        self._settings = suite.settings
        known = {test.input for test in suite.tests}
        self._pool = [test for test in pool if test.input not in known]
        self._can_search = bool(pool and suite.problem.spec)  # even if every input is a test already
        self._effort, self._fix = effort, fix
        self._budget_ms = 1000 * effort.budget_seconds * (_FIX_BUDGET if fix else 1)
        self._notes = constant_warnings(runner.judge, suite)

    def run(self) -> Audit:
        runner, problem = self._runner, self._problem
        right, suite_ms = self._right_programs()
        own, slow = self._wrong_variants()
        mutants = all_mutants([program for program, _ in right])
        provided = {file.name for file in problem.exercise.provided}  # the teacher's copy replaces a mutant's
        mutants = [one for one in mutants if one.file.name not in provided - {one.original.entry}]
        wrong_programs = own + self._try_mutants(
            mutants[: self._effort.mutants or self._affordable(suite_ms)]
        )

        survivors = [wrong for wrong in wrong_programs if wrong.survives]
        for wrong, failure in search(runner, survivors, self._pool, self._budget_ms).items():
            if wrong.sampled:  # a hole must pass every test, not only the heaviest
                wrong.sampled = False
                self._try([wrong])
            wrong.found = failure if wrong.survives else None
        evidence = counterexamples(runner, [wrong for wrong in survivors if wrong.found], self._settings)
        results = [_result(wrong, evidence.get(wrong)) for wrong in wrong_programs]
        self._keep((wrong.found.test, wrong.description) for wrong in wrong_programs if wrong.found)
        if self._fix:
            self._keep(second_killers(runner, wrong_programs, self._pool, self._budget_ms))
            self._keep(extreme_answers(runner, self._tests, self._pool))
            for program, _ in right[:1]:
                self._keep(longest_runs(runner, program, self._tests, self._pool))

        coverage = Coverage(runner.judge.store, problem, self._tests)
        bounds = coverage.results(self._pool, self.to_keep)
        timed = right + list(
            zip([each.program for each in slow], slow_margins(runner, slow, self._tests), strict=True)
        )
        kills = Counter(kill.test.name for wrong in wrong_programs for kill in wrong.kills)
        only = Counter(wrong.kills[0].test.name for wrong in wrong_programs if len(wrong.kills) == 1)
        names = [test.name for test in self._tests]
        keys = [*(bound.whole_input for bound in bounds), *(result.whole_input for result in results)]
        return Audit(
            problem=problem.name,
            title=problem.title,
            inputs={key: lossless(runner.judge.store.get(key)) for key in keys if key},
            fix_command=_fix_command(problem, self._effort),
            holes=len(evidence) + sum(bound.hole for bound in bounds),
            bounds=tuple(bounds),
            mutants=tuple(results),
            possible_mutants=len(mutants),
            margins=tuple(margin for _, margin in timed),
            time_limit_ms=problem.limits.cpu_ms,
            suggested_time_limit_ms=suggested_limit(runner, timed),
            tests=tuple(Contribution(name, kills[name], only[name], coverage.only[name]) for name in names),
            notes=(*self._notes, *self._caveats(bool(mutants))),
            undecided=self._undecided(results),
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            judge_version=VERSION,
        )

    def _undecided(self, results: Sequence[MutantResult]) -> str:
        if all(result.fate is MutantStatus.UNBUILT for result in results):
            return "no wrong program was tried. Add a reference in Python, C or C++, or wrong solutions."
        survivors = sum(result.fate is MutantStatus.SURVIVED for result in results)
        if not survivors or self._can_search:
            return ""
        remedy = "Add a reference." if self._problem.spec else 'Describe "input" in problem.yaml.'
        return f"the tests pass {counted(survivors, 'changed program')}, and no search was possible. {remedy}"

    def _keep(self, reasons: Iterable[tuple[Test, str]]) -> None:
        for test, reason in reasons:
            self.to_keep.setdefault(test, []).append(reason)

    def _affordable(self, suite_ms: float) -> int:
        mutant_ms = _BUILD_MS + _SURVIVING_SHARE * (suite_ms + 1000 * DEFAULT_BUDGET_SECONDS)
        count = max(_MIN_MUTANTS, min(MAX_MUTANTS, _MUTANTS_MS / mutant_ms))
        return round(count * (_FIX_MUTANTS if self._fix else 1))

    def _right_programs(self) -> tuple[list[tuple[Program, Margin]], float]:
        """Those that pass, and the mean time that the mutable ones take over all the tests."""
        variants = [variant for variant in variants_of(self._problem) if variant.verdicts == {Verdict.AC}]
        programs = [self._runner.judge.load(variant.program) for variant in variants]
        baselines = self._runner.baselines(programs, self._tests, "Timing the right solutions")
        right, totals = [], []
        for program, outcomes in zip(programs, baselines, strict=True):
            if all(outcome.judgement.verdict is Verdict.AC for outcome in outcomes):
                right.append((program, right_margin(self._runner, program, self._tests, outcomes)))
                if can_mutate(program):
                    totals.append(sum(outcome.usage.cpu_ms for outcome in outcomes))
            else:
                check = _command("check", self._problem)
                self._notes.append(f"{program.path} is left out: it fails. `{check}` says why.")
        return right, sum(totals) / max(1, len(totals))

    def _wrong_variants(self) -> tuple[list[WrongProgram], list[WrongProgram]]:
        """All of them, tried on the tests; and those among them that are meant to be too slow."""
        variants = [variant for variant in self._problem.variants if Verdict.AC not in variant.verdicts]
        wrong_programs = [WrongProgram(self._runner.judge.load(variant.program)) for variant in variants]
        self._runner.judge.progress("Running the wrong solutions", 0, 0)
        self._try(wrong_programs)
        return wrong_programs, [
            wrong
            for wrong, variant in zip(wrong_programs, variants, strict=True)
            if wrong.built and Verdict.TLE in variant.verdicts and Verdict.WA not in variant.verdicts
        ]

    def _try(self, wrong_programs: Sequence[WrongProgram]) -> None:
        for wrong, tally in zip(
            wrong_programs, self._runner.find_kills(wrong_programs, self._tests, 2), strict=True
        ):
            wrong.kills = tally.failures

    def _try_mutants(self, mutants: Sequence[Mutant]) -> list[WrongProgram]:
        """A mutant that is killed hands on to its subtler form."""
        waiting, done = list(mutants), list[WrongProgram]()
        while waiting:
            self._runner.judge.progress("Running mutants", len(done), len(done) + len(waiting))
            wave, waiting = [WrongProgram.of(each) for each in waiting[:_WAVE]], waiting[_WAVE:]
            self._try(wave)
            done += wave
            waiting += filter(None, (each.mutant.subtler for each in wave if each.mutant and each.kills))
        return done

    def _caveats(self, mutated: bool) -> list[str]:
        problem, notes = self._problem, []
        if not mutated:
            notes.append(
                "There are no mutants: they need a reference or accepted solution in Python, C or C++."
            )
        if self._pool and not problem.spec:
            doubt = "" if problem.validators else " Nothing checks that they are valid, so read each one."
            notes.append(
                'Without "input" in problem.yaml, search can only rearrange the values of existing tests.'
                f"{doubt} It cannot decide about the other survivors, and --fix keeps nothing."
            )
        elif self._pool and not any(test.name.startswith("generated/") for test in self._tests):
            lock = _command("gen", problem, "--lock")
            notes.append(f"The lock file holds no tests. `{lock}` generates a full set.")
        for path, failure in self._runner.unsound.items():
            if failure.test not in self._tests:
                stress = _command("stress", problem, Path(path).absolute())
                notes.append(
                    f"{path} should be right, but gets {failure.verdict} on a new input. Try `{stress}`."
                )
        return notes


def _result(wrong: WrongProgram, evidence: Evidence | None) -> MutantResult:
    failure = wrong.found or next(iter(wrong.kills), None)
    result = MutantResult(
        path=wrong.program.path,
        kind="variant",
        change="a solution that must be rejected",
        fate=wrong.status,
        verdict=failure.verdict if failure else None,
        killed_by=tuple(kill.test.name for kill in wrong.kills),
        searched=wrong.searched,
        counterexample=evidence,
        whole_input=wrong.found.test.input if evidence and wrong.found else "",
    )
    if not (mutant := wrong.mutant):
        return result
    return replace(
        result,
        path=mutant.path,
        kind=mutant.edit.kind,
        change=mutant.edit.change,
        line=mutant.line,
        code=mutant.code,
    )
