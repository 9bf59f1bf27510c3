"""A student's code under the teacher's main program, which reads the input and prints the answer."""

import hashlib
from dataclasses import dataclass

from judge.harnesses.streams import Harness, Run
from judge.languages.drivers import Joined
from judge.languages.homes import driver_joiner
from judge.languages.language import Language
from judge.model.checker import Judgement
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.exercise import Exercise
from judge.model.program import Program
from judge.model.verdict import Verdict

_UNFINISHED = Judgement(
    Verdict.WA,
    "the program ended before the driver had finished",
    diagnosis=Diagnosis(Mistake.FUNCTION_EXITS),
)


@dataclass(frozen=True, slots=True)
class DriverHarness(Harness):
    def join(self, program: Program, language: Language, exercise: Exercise) -> Joined:
        driver, join = exercise.driver_for(language.id), driver_joiner(language)
        if not (driver and join):  # a reference may be a whole program in another language
            return Harness.join(self, program, language, exercise)
        # It follows from the program's text, so that text cannot hold it.
        digest = hashlib.sha256(b"".join(file.data for file in program.sources)).hexdigest()
        return join(program, driver, language, exercise, f"[end {digest[:16]}]")

    def failure(self, run: Run) -> Judgement | None:
        return run.failure or (None if run.has_end_mark else _UNFINISHED)
