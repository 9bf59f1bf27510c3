"""Steering a search by a suspected program's branches, comparisons and count of steps."""

from collections.abc import Iterator
from contextlib import suppress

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
from judge.languages.traced_copies import traced_copies
from judge.model.errors import SubmissionError
from judge.model.program import Program
from judge.model.trace import Gauge, Measure, Trace
from judge.model.verdict import Verdict

_SAMPLE = 30  # inputs that show what is usual
_MAX_CANDIDATES = 50_000  # the census remembers each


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

    def trace(self, data: bytes, answer: bytes) -> Trace | None:
        """Returns what the copy does, if it is right on the input. Else the program itself must be run."""
        while self._copies and len(data) <= MAX_TRACED_BYTES:
            with suppress(SubmissionError):  # it does not compile
                run = self._probe.compare(self._copies[0], data, answer, record=False)
                return read_reports(run.case_run.outcome.stderr) if run.verdict is Verdict.AC else None
            del self._copies[0]
        return None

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
