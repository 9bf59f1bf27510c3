"""One program on one input after another: run it, check it, and say what happened."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.checkers.compare import compare
from judge.engine.jobs import Job
from judge.engine.worker.checker_process import REFEREE_LIMITS, CheckerFiles, CheckerProcess
from judge.engine.worker.dialogue import converse
from judge.engine.worker.failures import was_idle
from judge.engine.worker.running import Runner, TimingLock
from judge.model.checker import Judgement
from judge.model.problem import Settings
from judge.model.verdict import Verdict
from judge.sandbox import Outcome

_FLUSH_HINT = "Both sides were waiting. Flush the output after every line, and read each reply."
_ACCEPTED = Judgement(Verdict.AC)


@dataclass(frozen=True, slots=True)
class Examination:
    judgement: Judgement  # any verdict of a case, not only a checker's
    outcome: Outcome
    hint: str = ""
    borderline: bool = False
    dialogue: bytes = b""
    kept_waiting: bool = False  # it was idle too long, but the interactor was busy


class CaseRunner:
    def __init__(
        self,
        job: Job,
        runner: Runner,
        turns: TimingLock,
        desk: CheckerFiles | None = None,
        checkers: Sequence[CheckerProcess] = (),
        interactor: CheckerProcess | None = None,
    ) -> None:
        self._job = job
        self._runner = runner
        self._turns = turns
        self._desk = desk
        self._checkers = checkers
        self._interactor = interactor
        self._patience_ms = 0.0  # extra idle time, once the interactor has proved slow

    @property
    def stuck(self) -> bool:
        """A referee ran out of time, and would do so again on every test."""
        return any(each.timed_out for each in (*self._checkers, self._interactor) if each)

    def examine(self, data: bytes, answer: bytes, settings: Settings, record: bool = False) -> Examination:
        """With `record`, a failed interactive run is repeated to take down its dialogue."""
        with self._turns.shared():
            result = self._all_passes(data, answer, settings, False)
            if result.kept_waiting and not self._patience_ms:
                self._patience_ms = REFEREE_LIMITS.cpu_ms
                result = self._all_passes(data, answer, settings, False)
        borderline = self._runner.borderline(result.outcome)
        if self._job.rerun_borderline and (borderline or self._runner.starved(result.outcome)):
            with self._turns.alone():
                again = self._all_passes(data, answer, settings, False)
            if not borderline or again.outcome.usage.cpu_ms < result.outcome.usage.cpu_ms:
                result = again
        if record and self._interactor and result.judgement.verdict not in (Verdict.AC, Verdict.JE):
            with self._turns.shared():
                recorded = self._all_passes(data, answer, settings, True)
            if recorded.judgement.verdict is result.judgement.verdict:
                result = replace(result, dialogue=recorded.dialogue)
        return replace(result, borderline=True) if borderline else result

    def _all_passes(self, data: bytes, answer: bytes, settings: Settings, record: bool) -> Examination:
        if not (self._desk and self._job.rules):
            return self._plain_pass(data, answer, settings)
        self._desk.clear()
        passes: list[Examination] = []
        following: bytes | None = data
        while following is not None:
            self._desk.lay_out(input=following, answer=answer)
            if self._interactor:
                result = self._interactive_pass(self._interactor, answer, settings, record)
            else:
                result = self._plain_pass(following, answer, settings)
            passes.append(result)
            following = self._desk.take("nextpass.in")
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

    def _plain_pass(self, data: bytes, answer: bytes, settings: Settings) -> Examination:
        outcome = self._runner.run(data, settings.program_args)
        if failure := self._runner.failure(outcome):
            return Examination(Judgement(failure.verdict, failure.message), outcome, failure.hint)
        return Examination(self._check(outcome.stdout, answer, settings), outcome)

    def _check(self, output: bytes, answer: bytes, settings: Settings) -> Judgement:
        if self._job.rules is None:
            return _ACCEPTED
        if not self._checkers:
            return compare(settings.comparison or self._job.rules.comparison, output, answer)
        for checker in self._checkers:
            judgement = checker.check(output, settings.checker_args)
            if judgement.verdict is not Verdict.AC:
                break
        return judgement

    def _interactive_pass(
        self, interactor: CheckerProcess, answer: bytes, settings: Settings, record: bool
    ) -> Examination:
        assert self._desk
        arguments = interactor.arguments(settings.checker_args, interactive=True)
        command = self._runner.command(settings.program_args)
        limits = replace(command.limits, idle_ms=command.limits.idle_ms + self._patience_ms)
        dialogue = converse(
            (self._runner.sandbox, replace(command, limits=limits)),
            (interactor.runner.sandbox, interactor.runner.command(arguments)),
            lambda outcome: interactor.judgement(outcome).verdict is not Verdict.AC,
            record,
        )
        outcome, judgement, hint = dialogue.program, interactor.judgement(dialogue.interactor), ""
        # Whatever the program does after it has been rejected is a consequence.
        rejected_first = dialogue.interactor_first and judgement.verdict is not Verdict.AC
        if not rejected_first and (failure := self._runner.failure(outcome)):
            judgement = Judgement(failure.verdict, failure.message)
            waiting = was_idle(outcome, self._runner.limits) and not dialogue.interactor_first
            hint = _FLUSH_HINT if waiting else failure.hint
        elif judgement.verdict is Verdict.AC and self._checkers:
            judgement = self._check(self._desk.take("output") or b"", answer, settings)
        busy_ms = dialogue.interactor.usage.cpu_ms + dialogue.interactor.waited_ms
        kept_waiting = hint == _FLUSH_HINT and busy_ms > outcome.usage.wall_ms / 2
        return Examination(judgement, outcome, hint, dialogue=dialogue.transcript, kept_waiting=kept_waiting)


def _fault(result: Examination, message: str) -> Examination:
    return replace(result, judgement=Judgement(Verdict.JE, message))
