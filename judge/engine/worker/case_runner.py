"""One program on one input after another: run it, check it, and say what happened."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from judge.engine.jobs import Job
from judge.engine.worker.checker_process import CHECKER_LIMITS, CheckerFiles, CheckerProcess
from judge.engine.worker.dialogue import converse
from judge.engine.worker.failures import was_idle, with_dead_thread
from judge.engine.worker.proof import ToolchainProver
from judge.engine.worker.running import Runner, TimingLock
from judge.engine.worker.working_folder import WorkingFolder
from judge.harnesses.streams import Check, Run
from judge.model.cases import Part
from judge.model.checker import Judgement
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.problem import Settings
from judge.model.verdict import Verdict
from judge.sandbox import Outcome

_ACCEPTED = Judgement(Verdict.AC)


@dataclass(frozen=True, slots=True)
class CaseRun:
    judgement: Judgement
    outcome: Outcome
    borderline: bool = False
    dialogue: bytes = b""
    kept_waiting: bool = False  # it was idle too long, but the interactor was busy
    rejected_first: bool = False  # the interactor rejected it before it ended
    parts: tuple[Part, ...] = ()
    is_repeatable: bool = True  # False where a build ran out of time

    @property
    def perhaps_killed(self) -> bool:
        return self.judgement.verdict is Verdict.RTE and self.outcome.perhaps_killed


class CaseRunner:
    def __init__(
        self,
        job: Job,
        runner: Runner,
        timing: TimingLock,
        prover: ToolchainProver,
        files: CheckerFiles | None = None,
        checkers: Sequence[CheckerProcess] = (),
        interactor: CheckerProcess | None = None,
        folder: WorkingFolder | None = None,
    ) -> None:
        self._folder = folder
        self._job = job
        self._runner = runner
        self._timing = timing
        self._prover = prover
        self._proved_for = {Verdict.AC, Verdict.JE}  # these blame no program
        self._confirmed_failures: set[Verdict] = set()
        self._files = files
        self._checkers = checkers
        self._interactor = interactor
        self._deciders = [*checkers, interactor] if interactor else checkers
        self._patience_ms = 0.0  # extra idle time, once the interactor has proved slow

    @property
    def stuck(self) -> bool:
        """A checker or the interactor ran out of time, and would do so again on every test."""
        return any(each.timed_out for each in self._deciders)

    @property
    def reuses_runtime(self) -> bool:
        return self._runner.warm is not None and self._runner.warm.is_reused

    def run(self, data: bytes, answer: bytes, settings: Settings, record: bool = False) -> CaseRun:
        """With `record`, a failed interactive run is repeated to take down its dialogue.

        Raises JudgeFaultError where the machine is to blame.
        """
        with self._timing.shared():
            result = self._all_passes(data, answer, settings, False)
            if result.outcome.warm and result.judgement.verdict.failed and self.reuses_runtime:
                result = self._confirmed(result, data, answer, settings, always=record)
            if result.kept_waiting and not self._patience_ms:
                self._patience_ms = CHECKER_LIMITS.cpu_ms
                result = self._all_passes(data, answer, settings, False)
            if result.perhaps_killed:  # a program that kills itself will do so again
                result = self._all_passes(data, answer, settings, False)
        borderline = self._runner.borderline(result.outcome)
        if self._job.rerun_borderline and (borderline or self._runner.starved(result.outcome)):
            with self._timing.alone(), self._runner.fresh():
                again = self._all_passes(data, answer, settings, False)
            if not borderline or again.outcome.usage.cpu_ms < result.outcome.usage.cpu_ms:
                result = again
        # After an interactor has rejected the program, its exceptions are only a consequence.
        if result.judgement.verdict is Verdict.WA and not result.rejected_first:
            judgement = with_dead_thread(result.judgement, result.outcome, self._job.limits, self._job.code)
            result = replace(result, judgement=judgement)
        if self._job.rules and result.judgement.verdict not in self._proved_for:
            self._prove_toolchains(result.judgement.verdict)
        if record and self._interactor and result.judgement.verdict not in (Verdict.AC, Verdict.JE):
            with self._timing.shared():
                recorded = self._all_passes(data, answer, settings, True)
            if recorded.judgement.verdict is result.judgement.verdict:
                result = replace(result, dialogue=recorded.dialogue)
        return replace(result, borderline=True) if borderline else result

    def check_output(self, data: bytes, output: bytes, answer: bytes, settings: Settings) -> Judgement:
        """Returns what the problem's own checkers say of an output, without running the program."""
        if self._files:
            self._files.clear()
            self._files.lay_out(input=data, answer=answer)
        with self._timing.shared():
            return self._checked(output, answer, settings)

    def _confirmed(
        self, warm: CaseRun, data: bytes, answer: bytes, settings: Settings, always: bool
    ) -> CaseRun:
        """A reused runtime's failures count once a fresh process has failed in the same way."""
        verdict = warm.judgement.verdict
        if verdict in self._confirmed_failures and not always:
            return warm
        with self._runner.fresh():
            fresh = self._all_passes(data, answer, settings, False)
        if fresh.judgement.verdict is verdict:
            self._confirmed_failures.add(verdict)
        elif self._runner.warm:
            self._runner.warm.stop()
        return fresh

    def _prove_toolchains(self, verdict: Verdict) -> None:
        timed = verdict is Verdict.TLE and self._job.rerun_borderline
        with self._timing.shared():
            self._prover.prove(self._job.code, self._job.limits, timed)
            for decider in self._deciders:  # to testlib, an interpreter's exit status 1 is a wrong answer
                self._prover.prove(decider.runner.code, CHECKER_LIMITS)
        self._proved_for.add(verdict)

    def _all_passes(self, data: bytes, answer: bytes, settings: Settings, record: bool) -> CaseRun:
        if not (self._files and self._job.rules):
            return self._plain_pass(data, answer, settings)
        self._files.clear()
        passes: list[CaseRun] = []
        following: bytes | None = data
        while following is not None:
            self._files.lay_out(input=following, answer=answer)
            if self._interactor:
                result = self._interactive_pass(self._interactor, answer, settings, record)
            else:
                result = self._plain_pass(following, answer, settings)
            passes.append(result)
            following = self._files.take("nextpass.in")
            if result.judgement.verdict is not Verdict.AC:
                if following is not None and result.judgement.verdict is Verdict.WA:
                    result = _fault(result, "the checker rejected a pass but asked for another")
                break
            if following is not None and len(passes) == self._job.rules.passes:
                result = _fault(result, f"the checker asked for more passes than the {len(passes)} allowed")
                break
        # Limits apply to each pass, so the costliest stands for all.
        usage = max((each.outcome.usage for each in passes), key=lambda usage: usage.cpu_ms)
        usage = replace(usage, peak_bytes=max(each.outcome.usage.peak_bytes for each in passes))
        dialogue = b"\n---\n".join(each.dialogue.rstrip(b"\n") for each in passes) if record else b""
        return replace(result, outcome=replace(result.outcome, usage=usage), dialogue=dialogue)

    def _plain_pass(self, data: bytes, answer: bytes, settings: Settings) -> CaseRun:
        harness = self._job.harness
        invocation = harness.invocation(data, settings)
        if self._folder:
            self._folder.fill(settings.files, invocation.files)
        outcome = self._runner.run(invocation.stdin, invocation.arguments)
        written = self._folder.written(self._job.limits.output_bytes) if self._folder else []
        if written is None:
            outcome = replace(outcome, exceeded=outcome.exceeded or "output")
        outcome, run = self._as_run(outcome, data, answer)
        run = harness.decode(run, outcome.exit_code, written or [])
        if run.output is not outcome.stdout:
            outcome = replace(outcome, stdout=run.output)
        if not self._job.rules:  # it makes the answer, so there is none to compare with
            return CaseRun(harness.failure(run) or _ACCEPTED, outcome)
        results = harness.read(run, self._check_for(settings))
        deciding = next((each for each in results if each.judgement.verdict.failed), results[0])
        is_itemised = deciding.name and deciding.judgement.verdict.failed
        parts = tuple(Part(each.name, each.judgement.verdict) for each in results if is_itemised)
        return CaseRun(deciding.judgement, outcome, parts=parts)

    def _as_run(self, outcome: Outcome, data: bytes, answer: bytes) -> tuple[Outcome, Run]:
        """Takes the driver's end mark out of what the program printed."""
        end_mark = self._job.code.end_mark.encode()
        has_end_mark = end_mark in outcome.stderr
        if end_mark:
            stderr, whole = (text.replace(end_mark, b"") for text in (outcome.stderr, outcome.whole_stderr))
            outcome = replace(outcome, stderr=stderr, whole_stderr=whole)
        failure = self._runner.failure(outcome)
        return outcome, Run(data, answer, outcome.stdout, outcome.stderr, failure, has_end_mark)

    def _check_for(self, settings: Settings) -> Check:
        if self._job.rules and not self._checkers:
            return settings.comparison or self._job.rules.comparison

        def check(output: bytes, answer: bytes) -> Judgement:
            if self._files and self._job.harness.has_sections:  # each section is checked by itself
                self._files.lay_out(answer=answer)
            return self._checked(output, answer, settings)

        return check

    def _checked(self, output: bytes, answer: bytes, settings: Settings) -> Judgement:
        """Returns what the problem's own checkers say. All must accept."""
        judgement = _ACCEPTED
        for checker in self._checkers:
            judgement = checker.check(output, answer, settings)
            if judgement.verdict is not Verdict.AC:
                break
        return judgement

    def _interactive_pass(
        self, interactor: CheckerProcess, answer: bytes, settings: Settings, record: bool
    ) -> CaseRun:
        assert self._files
        arguments = interactor.arguments(settings.checker_args, interactive=True)
        command = self._runner.command(settings.program_args)
        limits = replace(command.limits, idle_ms=command.limits.idle_ms + self._patience_ms)
        judged = partial(interactor.judgement, full_points=settings.full_points)
        dialogue = converse(
            (self._runner.sandbox, replace(command, limits=limits)),
            (interactor.runner.sandbox, interactor.runner.command(arguments)),
            lambda outcome: judged(outcome).verdict is not Verdict.AC,
            record,
        )
        outcome, run = self._as_run(dialogue.program, b"", answer)
        judgement, waiting = judged(dialogue.interactor), False
        # Whatever the program does after it has been rejected is a consequence.
        rejected_first = dialogue.interactor_first and judgement.verdict is not Verdict.AC
        if not rejected_first and (failure := self._job.harness.failure(run)):
            idle = failure.verdict is Verdict.TLE and was_idle(outcome, self._runner.limits)
            waiting = idle and not dialogue.interactor_first
            judgement = replace(failure, diagnosis=Diagnosis(Mistake.NO_FLUSH)) if waiting else failure
        elif judgement.verdict is Verdict.AC and self._checkers:
            judgement = _lower(judgement, self._checked(self._files.take("output") or b"", answer, settings))
        elif self._job.keeps_outputs:
            outcome = replace(outcome, stdout=self._files.take("output") or b"")
        busy_ms = dialogue.interactor.usage.cpu_ms + dialogue.interactor.waited_ms
        kept_waiting = waiting and busy_ms > outcome.usage.wall_ms / 2
        return CaseRun(
            judgement,
            outcome,
            dialogue=dialogue.transcript,
            kept_waiting=kept_waiting,
            rejected_first=rejected_first,
        )


def _lower(interactors: Judgement, checkers: Judgement) -> Judgement:
    """Either may give only part of the points, and the other cannot make up for that."""
    if checkers.verdict is not Verdict.AC or interactors.fraction is None:
        return checkers
    return interactors if checkers.fraction is None or interactors.fraction < checkers.fraction else checkers


def _fault(result: CaseRun, message: str) -> CaseRun:
    return replace(result, judgement=Judgement(Verdict.JE, message))
