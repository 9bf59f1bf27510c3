"""A first look at Python survivors on many small inputs, without starting Python for each.

It only picks inputs: a failure counts once it has happened in an ordinary run.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.engine.jobs import Case, Job
from judge.files.text import lossless
from judge.judging.own_programs import makes_answers
from judge.model.problem import Test
from judge.model.program import SourceFile
from judge.model.verdict import Verdict
from judge.workflows.audit.trial import Trial, WrongProgram

_DRIVER = Path(__file__).with_name("screen_driver.py")
_SPARE_MS = 2000


def screen(
    trial: Trial, suspects: Sequence[WrongProgram], tests: Sequence[Test], budget_ms: float
) -> dict[WrongProgram, list[bool]]:
    """For each suspect that can be screened, whether it printed the answer of each of the first tests."""
    store, driver = trial.judge.store, SourceFile("main.py", _DRIVER.read_bytes())
    suspects = [
        each
        for each in suspects
        if each.program.language == "python" and len(each.program.files) == 1 and not each.sampled
    ]
    if not (suspects and tests and makes_answers(trial.problem)):
        return {}
    pairs = [(lossless(store.get(test.input)), lossless(store.get(test.answer))) for test in tests]
    case = Case(store.put(json.dumps([budget_ms / 1000, pairs]).encode()))

    def job(suspect: WrongProgram) -> Job:
        files = driver, SourceFile("suspect.txt", suspect.program.files[0].data)
        program = replace(suspect.program, files=files, entry=driver.name)
        return replace(trial.job(program, (), budget_ms + _SPARE_MS), rules=None, cases=(case,))

    tasks = trial.run(list(map(job, suspects)), "Screening the Python survivors")
    return {
        suspect: [mark == ord("1") for mark in store.get(task.outcomes[0].output)]
        for suspect, task in zip(suspects, tasks, strict=True)
        if task.outcomes[0].verdict is Verdict.AC
    }
