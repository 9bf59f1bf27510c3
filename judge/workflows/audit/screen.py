"""A first look at survivors on many small inputs, without starting their runtime for each.

It only picks inputs: a failure counts once it has happened in an ordinary run.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from judge.engine.jobs import Case
from judge.files.text import lossless
from judge.judging.own_programs import makes_answers
from judge.languages.homes import conventions_of
from judge.languages.language import language_named
from judge.model.problem import Test
from judge.model.verdict import Verdict
from judge.workflows.audit.runner import AuditRunner, WrongProgram

_SPARE_MS = 2000


def screen(
    runner: AuditRunner, wrong_programs: Sequence[WrongProgram], tests: Sequence[Test], budget_ms: float
) -> dict[WrongProgram, list[bool]]:
    """For each program that can be screened, whether it printed the answer of each of the first tests."""
    store, exercise, screening = runner.judge.store, runner.problem.exercise, {}
    for wrong in wrong_programs:
        # A file that is called prints no answer by itself.
        if not (
            wrong.sampled or exercise.calls_the_program or exercise.command_line or exercise.has_test_files
        ):
            language = language_named(wrong.program.language, runner.judge.config)
            if program := conventions_of(language).screening_program(wrong.program):
                screening[wrong] = program
    if not (screening and tests and makes_answers(runner.problem)):
        return {}
    pairs = [(lossless(store.get(test.input)), lossless(store.get(test.answer))) for test in tests]
    case = Case(store.put(json.dumps([budget_ms / 1000, pairs]).encode()))
    jobs = (runner.job(program, (), budget_ms + _SPARE_MS) for program in screening.values())
    tasks = runner.run([replace(job, rules=None, cases=(case,)) for job in jobs], "Screening the survivors")
    return {
        wrong: [mark == ord("1") for mark in store.get(task.outcomes[0].output)]
        for wrong, task in zip(screening, tasks, strict=True)
        if task.outcomes[0].judgement.verdict is Verdict.AC
    }
