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
from judge.workflows.audit.runner import AuditRunner, WrongProgram

_DRIVER = Path(__file__).with_name("screen_driver.py")
_SPARE_MS = 2000


def screen(
    runner: AuditRunner, wrong_programs: Sequence[WrongProgram], tests: Sequence[Test], budget_ms: float
) -> dict[WrongProgram, list[bool]]:
    """For each program that can be screened, whether it printed the answer of each of the first tests."""
    store, driver = runner.judge.store, SourceFile("main.py", _DRIVER.read_bytes())
    wrong_programs = [
        each
        for each in wrong_programs
        if each.program.language == "python" and len(each.program.files) == 1 and not each.sampled
    ]
    exercise = runner.problem.exercise
    is_called = exercise.function or exercise.driver_for("python")  # such a file prints no answer by itself
    if is_called or not (wrong_programs and tests and makes_answers(runner.problem)):
        return {}
    pairs = [(lossless(store.get(test.input)), lossless(store.get(test.answer))) for test in tests]
    case = Case(store.put(json.dumps([budget_ms / 1000, pairs]).encode()))

    def job(wrong: WrongProgram) -> Job:
        files = driver, SourceFile("program.txt", wrong.program.files[0].data)
        program = replace(wrong.program, files=files, entry=driver.name, trusted=True)
        return replace(runner.job(program, (), budget_ms + _SPARE_MS), rules=None, cases=(case,))

    tasks = runner.run(list(map(job, wrong_programs)), "Screening the Python survivors")
    return {
        wrong: [mark == ord("1") for mark in store.get(task.outcomes[0].output)]
        for wrong, task in zip(wrong_programs, tasks, strict=True)
        if task.outcomes[0].judgement.verdict is Verdict.AC
    }
