"""Trying each unit test framework on one test that passes."""

from dataclasses import replace
from pathlib import Path

from judge.engine.jobs import Case, Job
from judge.engine.task import Task
from judge.judging.judge import Judge
from judge.judging.own_programs import TOOL_LIMITS
from judge.languages.homes import unit_testing_of
from judge.languages.language import Language, bundled_languages
from judge.model.exercise import UNIT_TEST_LANGUAGES, Exercise, UnitTests
from judge.model.problem import Problem, Settings
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict


def framework_troubles(judge: Judge) -> dict[str, str]:
    """Returns, by the name of each framework, why it does not work here. That is nothing if it does."""
    languages = (bundled_languages()[name] for name in UNIT_TEST_LANGUAGES)
    jobs = {
        name: _job(judge, language, test)
        for language in languages
        for name, test in unit_testing_of(language).frameworks().items()
    }
    tasks = judge.run(jobs.values(), "Trying test frameworks", len(jobs), True)
    return dict(zip(jobs, map(_trouble, tasks), strict=True))


def _job(judge: Judge, language: Language, test: SourceFile) -> Job:
    source = language.example_file
    exercise = Exercise(unit_tests=UnitTests(language.id, (test,)))
    problem = Problem("doctor", "doctor", Path(), TOOL_LIMITS, exercise=exercise)
    listing = Case(judge.store.put(b""), settings=Settings(unit_suite="public"))
    program = Program(source.name, language.id, (source,), source.name, trusted=True)
    return replace(judge.job(problem, program, [listing]), rules=None)


def _trouble(task: Task) -> str:
    failures = (each.judgement.message for each in task.outcomes if each.judgement.verdict is not Verdict.AC)
    trouble = task.fault or next(failures, "") or ("" if task.outcomes else task.compiler_output)
    return trouble.strip().rpartition("\n")[2]
