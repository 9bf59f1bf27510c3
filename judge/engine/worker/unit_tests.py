"""Running a suite of unit tests, so that a crash or an endless loop costs only the test that it is in."""

import secrets
import signal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge.engine.cancellation import Cancellation
from judge.engine.jobs import Job, UnitSuite
from judge.engine.worker.building import ProgramBuilder
from judge.engine.worker.case_runner import CaseRun
from judge.engine.worker.failures import failure_of
from judge.engine.worker.proof import ToolchainProver
from judge.engine.worker.runner_pool import RunnerPool
from judge.engine.worker.running import Runner, TimingLock
from judge.files.text import lossless
from judge.harnesses.unit_tests import START_MS, Report, ReportedTest, read_report, request
from judge.languages.homes import diagnose
from judge.model.checker import Judgement
from judge.model.codec import to_json
from judge.model.diagnosis import Diagnosis, Mistake, Place
from judge.model.limits import Usage
from judge.model.program import SourceFile
from judge.model.verdict import Verdict
from judge.sandbox import Outcome
from judge.store.store import Store

_VERDICTS = {"pass": Verdict.AC, "fail": Verdict.WA, "timeout": Verdict.TLE, "skip": Verdict.WA}
_TIMER_SIGNALS = {signal.SIGPROF.value: "cpu", signal.SIGALRM.value: "wall"}
_LISTED_TESTS = 100  # as many as a run that lists them has time for, if each takes all of its own
_MAX_MESSAGE_CHARACTERS = 1000
_MAX_WALL_FACTOR = 10
_NO_RUN = Outcome(0, None, Usage())
_DID_NOT_RUN = CaseRun(Judgement(Verdict.WA, "no test of this name ran"), _NO_RUN)
_TAMPERED = Judgement(Verdict.WA, "an assertion that must fail did not", diagnosis=Diagnosis(Mistake.TAMPERS))


class UnitTestRunner:
    def __init__(
        self,
        store: Store,
        builder: ProgramBuilder,
        runners: RunnerPool,
        timing: TimingLock,
        prover: ToolchainProver,
    ) -> None:
        self._store, self._builder, self._runners, self._timing, self._prover = (
            store,
            builder,
            runners,
            timing,
            prover,
        )

    def run(self, job: Job, cancellation: Cancellation) -> Iterator[CaseRun]:
        """Yields a result for each case of one suite, or for those up to the last timeout that is allowed.

        A case with no input stands for all the suite's tests. Its output is the JSON of their list.
        """
        suite = next(each for each in job.unit_suites if each.name == job.cases[0].settings.unit_suite)
        keys = [lossless(self._store.get(case.input)) for case in job.cases]
        files = [SourceFile(name, self._store.get(digest)) for name, digest in suite.sent_files]
        results: dict[str, CaseRun] = {}
        missing: CaseRun | None = None
        for code in (suite.code, *suite.each_file):
            with self._timing.shared():
                build = self._builder.build(code, warm=not job.fresh)
            if build.folder is None:
                if code is suite.code:
                    missing = _not_built(build.messages, build.repeatable)
                continue
            total_ms = START_MS + (1 + (len(keys) if all(keys) else _LISTED_TESTS)) * job.limits.cpu_ms
            limits = replace(job.limits, cpu_ms=total_ms, idle_ms=total_ms)
            with self._runners.runner(
                replace(job, code=code, limits=limits), build, cancellation, bool(files)
            ) as runner:
                processes = _Processes(job, suite, files, runner, self._timing, self._prover)
                if not all(keys):
                    yield processes.listing()
                    return
                why_missing = processes.run(keys, results)
            missing = missing or why_missing
            if code is suite.code or _has_too_many_timeouts(job, results):
                break
        for key in keys:
            if key in results:
                yield results[key]
            elif _has_too_many_timeouts(job, results) and not suite.each_file:
                return
            else:
                yield missing or _DID_NOT_RUN


def _not_built(messages: str, is_repeatable: bool) -> CaseRun:
    diagnosis = Diagnosis(Mistake.TESTS_DO_NOT_BUILD)
    judgement = Judgement(Verdict.CE, "the tests do not compile with this program", diagnosis=diagnosis)
    return CaseRun(judgement, replace(_NO_RUN, stderr=messages.encode()), is_repeatable=is_repeatable)


def _has_too_many_timeouts(job: Job, results: dict[str, CaseRun]) -> bool:
    return 0 < job.max_timeouts <= sum(each.judgement.verdict is Verdict.TLE for each in results.values())


@dataclass(frozen=True, slots=True)
class _Processes:
    """The processes that run one build's tests: one, and another after each that a test brings down."""

    job: Job
    suite: UnitSuite
    files: Sequence[SourceFile]
    runner: Runner
    timing: TimingLock
    prover: ToolchainProver

    def run(self, keys: Sequence[str], results: dict[str, CaseRun]) -> CaseRun | None:
        """Adds to `results`. Returns the result for any test that never started, if the cause is known."""
        between_tests: dict[str, CaseRun] = {}
        why_missing = None
        while not (why_missing or _has_too_many_timeouts(self.job, results)):
            if not (waiting := [key for key in keys if key not in results]):
                break
            report, outcome = self._process(waiting)
            if report.is_tampered:
                results |= dict.fromkeys(keys, CaseRun(_TAMPERED, _NO_RUN))
                return None
            started = [each for each in report.tests if each.test.key in waiting]
            results |= self._results_of(started, report, outcome)
            between_tests |= self._failure_after_a_test(started, report, outcome)
            if report.is_done or not started:
                why_missing = self._why_missing(report, outcome)
        # What fails between two tests costs the later ones their start. If none lost that, it was a teardown.
        if all(key in results for key in keys):
            results |= {
                key: run
                for key, run in between_tests.items()
                if key in keys and not results[key].judgement.verdict.failed
            }
        return why_missing

    def _results_of(
        self, started: Sequence[ReportedTest], report: Report, outcome: Outcome
    ) -> dict[str, CaseRun]:
        results = {each.test.key: self._result(each, outcome) for each in started if each.status}
        if started and not started[-1].status:
            # Memory and output add up over a process's tests, so the last gets a process of its own.
            if len(started) == 1 or not self._exceeds_a_sum(outcome):
                results[started[-1].test.key] = self._ended_early(report, outcome, started[-1].printed)
        elif report.is_done and outcome.exit_code != 0:
            results |= self._failed_at_the_end(started, report, outcome)
        return results

    def _failure_after_a_test(
        self, started: Sequence[ReportedTest], report: Report, outcome: Outcome
    ) -> dict[str, CaseRun]:
        """Returns it under the key of the test that it followed."""
        if report.broken and report.tests_before_broken:
            return {
                report.tests[report.tests_before_broken - 1].test.key: self._result(report.broken, outcome)
            }
        if started and started[-1].status and not report.is_done and not self._exceeds_a_sum(outcome):
            return {started[-1].test.key: self._ended_early(report, outcome, started[-1].printed)}
        return {}

    def _why_missing(self, report: Report, outcome: Outcome) -> CaseRun:
        if report.broken:
            return self._not_set_up(report.broken, outcome)
        return _DID_NOT_RUN if report.is_done else self._ended_early(report, outcome, report.printed_first)

    def listing(self) -> CaseRun:
        report, outcome = self._process(())
        if report.broken:
            return self._not_set_up(report.broken, outcome)
        if report.is_tampered:
            return CaseRun(Judgement(Verdict.WA, "the tests or the reference change the framework"), outcome)
        if not report.is_done:
            ended = self._ended_early(report, outcome, b"")
            place = f"in {report.tests[-1].test.name}: " if report.tests else ""
            return replace(ended, judgement=replace(ended.judgement, message=place + ended.judgement.message))
        tests = [
            replace(
                each.test,
                is_skipped=each.status == "skip",
                failure="" if each.status in ("pass", "skip") else f"{each.message}\n{each.report}",
            )
            for each in report.tests
        ]
        return CaseRun(Judgement(Verdict.AC), replace(outcome, stdout=to_json(tests).encode()))

    def _process(self, keys: Sequence[str]) -> tuple[Report, Outcome]:
        with self.timing.shared():
            report, outcome = self._start(keys)
        was_idle = "wall" in (report.timeout, outcome.exceeded)
        if outcome.perhaps_killed or (was_idle and outcome.waited_ms > outcome.usage.wall_ms / 10):
            # The runner's own timer counts the time spent waiting for a core, so it gets that much more.
            own_ms = max(1, outcome.usage.wall_ms - outcome.waited_ms)
            wall_factor = min(_MAX_WALL_FACTOR, 2 * max(1, outcome.usage.wall_ms / own_ms))
            with self.timing.alone():  # the machine may be to blame
                report, outcome = self._start(keys, wall_factor)
        if not (report.tests or report.broken or report.is_done):
            with self.timing.shared():
                self.prover.prove(self.runner.code, self.job.limits)
        return report, outcome

    def _start(self, keys: Sequence[str], wall_factor: float = 1) -> tuple[Report, Outcome]:
        token = secrets.token_hex(16)
        outcome = self.runner.run(
            request(token, self.job.limits, self.suite.targets, keys, self.files, wall_factor)
        )
        report = read_report(outcome.stdout, token)
        report.timeout = report.timeout or _TIMER_SIGNALS.get(outcome.signal or 0, "")
        return report, replace(outcome, stdout=b"")

    def _exceeds_a_sum(self, outcome: Outcome) -> bool:
        failure = self.runner.failure(outcome)
        return failure is not None and failure.verdict in (Verdict.MLE, Verdict.OLE)

    def _result(self, reported: ReportedTest, outcome: Outcome) -> CaseRun:
        verdict = _VERDICTS.get(reported.status, Verdict.RTE)
        usage = Usage(reported.cpu_ms, reported.cpu_ms, outcome.usage.peak_bytes)
        own = Outcome(0, None, usage, None, reported.printed, reported.report.encode(), warm=outcome.warm)
        weight = reported.test.weight
        fraction = min(1, reported.score / weight) if reported.score is not None and weight else None
        if verdict is Verdict.AC:
            return CaseRun(Judgement(verdict, fraction=None if fraction == 1 else fraction), own)
        message = reported.message[:_MAX_MESSAGE_CHARACTERS] or (
            "the test was skipped" if reported.status == "skip" else ""
        )
        diagnosis = self._as_sent(diagnose(self.runner.code.language, reported.report, self._file_names()))
        if verdict is Verdict.WA:  # the exception is the framework's own
            diagnosis = Diagnosis()
        elif failure := failure_of(replace(own, exit_code=1), self.job.limits, self.runner.code):
            verdict = Verdict.MLE if failure.verdict is Verdict.MLE else verdict
        return CaseRun(Judgement(verdict, message, fraction=fraction, diagnosis=diagnosis), own)

    def _not_set_up(self, broken: ReportedTest, outcome: Outcome) -> CaseRun:
        result = self._result(broken, outcome)
        diagnosis = result.judgement.diagnosis
        diagnosis = replace(diagnosis, mistake=diagnosis.mistake or Mistake.TESTS_DO_NOT_BUILD)
        return replace(result, judgement=replace(result.judgement, diagnosis=diagnosis))

    def _ended_early(self, report: Report, outcome: Outcome, printed: bytes) -> CaseRun:
        """Returns the result of the test that was running when the process ended."""
        limits = self.job.limits
        cpu_ms = min(limits.cpu_ms, max(0, outcome.usage.cpu_ms - sum(each.cpu_ms for each in report.tests)))
        usage = Usage(
            cpu_ms, limits.wall_ms if report.timeout == "wall" else cpu_ms, outcome.usage.peak_bytes
        )
        own = replace(outcome, usage=usage, stdout=printed)
        if report.timeout:
            own = replace(own, exceeded=own.exceeded or ("wall" if report.timeout == "wall" else "cpu"))
        code = replace(self.runner.code, files=tuple((name, "") for name in self._file_names()), start="")
        failure = failure_of(own, limits, code)
        if failure is None or failure.diagnosis.is_bare_exit:
            message = "the program ended before the test had"
            failure = Judgement(Verdict.RTE, message, diagnosis=Diagnosis(Mistake.FUNCTION_EXITS))
        return CaseRun(replace(failure, diagnosis=self._as_sent(failure.diagnosis)), own)

    def _failed_at_the_end(
        self, started: Sequence[ReportedTest], report: Report, outcome: Outcome
    ) -> dict[str, CaseRun]:
        """A leak shows only as the process ends. Each test that passed runs alone, to find whose it is."""
        passed = [each for each in started if each.status == "pass"]
        found = {}
        for each in passed if len(started) > 1 else ():
            lone_report, lone = self._process([each.test.key])
            if lone_report.is_done and lone.exit_code != 0:
                found[each.test.key] = self._ended_early(lone_report, lone, each.printed)
        if started and passed == list(started) and not found:
            found[started[-1].test.key] = self._ended_early(report, outcome, started[-1].printed)
        return found

    def _file_names(self) -> list[str]:
        built = (
            name
            for part in self.runner.code.with_parts()
            if not part.rules.install_hint
            for name, _ in part.files
        )
        return [*built, *(file.name for file in self.files)]

    def _as_sent(self, diagnosis: Diagnosis) -> Diagnosis:
        names = dict(self.suite.renamed)
        frames = tuple(Place(names.get(frame.file, frame.file), frame.line) for frame in diagnosis.frames)
        is_a_call = diagnosis.mistake in (Mistake.NO_FUNCTION, Mistake.WRONG_PARAMETERS)
        return replace(diagnosis, frames=frames, mistake=None if is_a_call else diagnosis.mistake)
