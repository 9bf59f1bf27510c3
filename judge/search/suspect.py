"""Steering a search by a suspected program's branches, comparisons and count of steps."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.fields.block import Spec
from judge.generate.answers import MAX_TRACED_BYTES
from judge.generate.corpus import Corpus, Score
from judge.generate.dice import Dice
from judge.generate.observers import LARGEST_VALUES, observe_steps
from judge.generate.plan.candidates import Candidate
from judge.generate.plan.guided.edits import Editor
from judge.generate.plan.guided.features import FeatureCensus
from judge.generate.plan.guided.literals import literals_in
from judge.generate.plan.guided.near_ties import MAGNIFIERS, magnified
from judge.generate.plan.guided.search import MAX_BYTES
from judge.generate.recipe import Recipe
from judge.judging.probe import Probe
from judge.languages.generic.probes import read_reports
from judge.languages.homes import probes_of
from judge.languages.traced_copies import traced_copies
from judge.model.errors import JudgeFaultError, SubmissionError
from judge.model.program import Program
from judge.model.trace import Gauge, Measure, Trace
from judge.model.verdict import Verdict

_SAMPLE = 30  # inputs that show what is usual
_MAX_CANDIDATES = 50_000  # the census remembers each
_MAX_RUNS_IN_VAIN = 20  # of a copy that has never got through an input


class CopyRun(NamedTuple):
    passed: bool = False  # if not, the program itself must be run: a copy's failure is no verdict
    trace: Trace = Trace()


class Suspect:
    """A program's copy with probes, and the inputs on which it has done something rare."""

    def __init__(self, probe: Probe, spec: Spec, program: Program, seed: int) -> None:
        self._probe, self._spec, self._dice = probe, spec, Dice("suspect", seed)
        self._copies = list(traced_copies(program))
        programs = (program, *map(probe.judge.load, probe.problem.references[:1]))
        self._editor = Editor(
            spec, literals_in(file.data for one in programs for file in one.sources), self._dice
        )
        self._sample: list[Candidate] = []
        self._census: FeatureCensus | None = None
        self._records: Corpus[Candidate, Gauge] = Corpus(self._readings)
        self._noted = 0
        self._has_passed, self._runs_in_vain = False, 0

    @property
    def is_untried(self) -> bool:
        """Says whether the next run of a copy must wait for its build."""
        return bool(self._copies) and not (self._has_passed or self._runs_in_vain)

    def run_copy(self, data: bytes, answer: bytes) -> CopyRun:
        """Runs the copy with the most probes. One that does not compile, or goes wrong, is not used again."""
        if not self._copies or len(data) > MAX_TRACED_BYTES:
            return CopyRun()
        copy = self._copies[0]
        try:
            run = self._probe.compare(copy, data, answer, record=False)
        except (SubmissionError, JudgeFaultError):  # a fault that is not the copy's meets the program too
            self._drop_copy()
            return CopyRun()
        if run.verdict is Verdict.AC:
            self._has_passed = True
            return CopyRun(True, read_reports(run.case_run.outcome.stderr))
        self._runs_in_vain += not self._has_passed
        if run.verdict is Verdict.WA or self._runs_in_vain >= _MAX_RUNS_IN_VAIN:
            self._drop_copy()
            return CopyRun()
        probes = probes_of(copy.language)
        assert probes
        return CopyRun(False, Trace(steps=probes.MOST_STEPS))  # unless the program fails too, it gave up

    def _drop_copy(self) -> None:
        del self._copies[0]
        self._has_passed, self._runs_in_vain = False, 0

    def note(self, data: bytes, answer: bytes, trace: Trace) -> dict[str, Score]:
        """Remembers an input that the program passed, and returns the scores that grow with its size."""
        if len(data) <= MAX_BYTES and self._noted < _MAX_CANDIDATES:
            self._noted += 1
            candidate = Candidate(Recipe(0), data, answer, trace)
            self._records.add(candidate)
            if self._census:
                self._census.add([candidate])
            elif len(self._sample) < _SAMPLE:
                self._sample.append(candidate)
            else:
                self._census = FeatureCensus([*self._sample, candidate], self._editor.literals.words)
        magnitudes = sum(bits for gauge, bits in trace.readings.items() if gauge.measure is Measure.MAGNITUDE)
        return observe_steps(trace.steps) | ({LARGEST_VALUES: (magnitudes,)} if magnitudes else {})

    def _readings(self, candidate: Candidate) -> dict[Gauge, Score]:
        """The newer of two equal inputs leads, so that the search can cross a plateau."""
        return {gauge: (reading, self._noted) for gauge, reading in candidate.trace.readings.items()}

    def edited_inputs(self) -> Iterator[bytes]:
        """Yields changes to inputs that have a rare feature or hold a record. An empty one is no input."""
        dice = self._dice
        while True:
            if self._records.best and dice.chance(0.5):
                parent = dice.choice(list(self._records.best.values()))
            elif self._census:
                parent = self._census.parent(dice)
            else:
                yield b""
                continue
            if dice.chance(0.08):
                yield magnified(self._spec, parent.data, dice.choice(MAGNIFIERS), dice)
            else:
                yield self._editor.edited(parent)
