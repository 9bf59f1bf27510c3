"""Whether a failure in the teacher's files, a driver or what is provided, is the student's doing.

It is, if a reference in the same language works with those files. Otherwise nobody can tell, and the
result is a judge error, not a grade.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from judge.engine.jobs import CaseOutcome, Job
from judge.engine.task import Task
from judge.judging.fingerprint import cached
from judge.judging.judge import SANITIZER_ALLOWANCE, Judge
from judge.languages.language import language_named
from judge.languages.source_text import INCLUDE, SourceText
from judge.model.checker import Judgement
from judge.model.errors import closest
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.verdict import Verdict

_ERROR_FILE = re.compile(r"(?m)^(\S[^:\n]*):\d+(?::\d+)?: (?:fatal )?error\b")
_UNDEFINED = re.compile(
    r"undefined reference to [`'‘](?:\w+::)*(\w+)|symbol: +(?:method|class|variable) (\w+)"
)


def with_blame(
    judge: Judge, problem: Problem, program: Program, task: Task
) -> tuple[list[CaseOutcome], str, str]:
    """The task's outcomes, its fault and its compiler's messages, each saying whose a failure is."""
    outcomes = _located(judge, task)
    missing = {outcome.judgement.missing for outcome in outcomes} - {""}
    hints = {name: _missing_hint(judge, program, name) for name in missing}
    for index, outcome in enumerate(outcomes):
        if hint := hints.get(outcome.judgement.missing):
            outcomes[index] = replace(outcome, judgement=replace(outcome.judgement, hint=hint))
    return outcomes, _teachers_fault(judge, problem, program, task, outcomes), _messages(judge, program, task)


def _located(judge: Judge, task: Task) -> list[CaseOutcome]:
    """The outcomes. A C program's crash has no traceback, so the first is repeated with the sanitizers."""
    outcomes, job = task.outcomes, task.job
    crashes = (at for at, outcome in enumerate(outcomes) if outcome.judgement.verdict is Verdict.RTE)
    first = next(crashes, None)
    if first is not None and job.code.driver and job.code.language.sanitize and not job.code.sanitize:
        alone = replace(job, cases=(job.cases[first],))
        again = cached(_sanitized, judge, alone, reusable=lambda found: found.verdict is not Verdict.SKIP)
        if again.in_driver:
            outcomes[first] = replace(outcomes[first], judgement=again)
    return outcomes


def _sanitized(judge: Judge, job: Job) -> Judgement:
    job = replace(job, code=replace(job.code, sanitize=True), limits=SANITIZER_ALLOWANCE.apply(job.limits))
    outcomes = judge.worker.run(job).outcomes
    return outcomes[0].judgement if outcomes else Judgement(Verdict.SKIP)


def _teachers_fault(
    judge: Judge, problem: Problem, program: Program, task: Task, outcomes: Sequence[CaseOutcome]
) -> str:
    """Why the program cannot be graded, if the teacher's files may be at fault."""
    code = task.job.code
    crash = next((outcome.judgement for outcome in outcomes if outcome.judgement.in_driver), None)
    if crash:
        what = crash.message
    elif task.compiled is False and _only_teachers_files_fail(judge, program, task):
        what = f"the exercise's own files do not compile:\n{task.compiler_output}"
    else:
        return ""
    # By name: in an autograder, the references can no longer be read.
    if any(ref.path.suffix.lower() in code.language.extensions for ref in problem.references):
        return ""
    return f"{what}\nMend that file, or add a {code.language.name} reference to show that it works."


def _only_teachers_files_fail(judge: Judge, program: Program, task: Task) -> bool:
    code, messages = task.job.code, task.compiler_output
    failing = set(_ERROR_FILE.findall(messages))
    if not failing or not failing <= {code.driver, *code.provided}:
        return False
    if code.language.id == "java":  # javac names the class whose method is missing, or quotes the call
        return _declared(judge, program).isdisjoint(re.findall(r"[\w$]+", messages))
    driver = judge.store.get(dict(code.files)[code.driver]).decode() if code.driver else ""
    included = {found[1] for found in INCLUDE.finditer(driver) if found[0].endswith('"')}
    return included <= set(code.provided)  # otherwise it includes a file of the student's


def _messages(judge: Judge, program: Program, task: Task) -> str:
    """With a hint, where the driver calls what the program lacks."""
    code, messages = task.job.code, task.compiler_output
    missing = _UNDEFINED.search(messages) if code.driver and task.compiled is False else None
    if not missing or code.driver not in messages or not set(_ERROR_FILE.findall(messages)) <= {code.driver}:
        return messages
    name = missing[1] or missing[2]
    return f'The driver needs "{name}". {_missing_hint(judge, program, name)}\n{messages}'


def _missing_hint(judge: Judge, program: Program, name: str) -> str:
    """It quotes nothing but the program's own names."""
    declared = _declared(judge, program)
    if name in declared:
        return f'Define "{name}" where other files can use it, with the parameters that the statement lists.'
    by_letters = {each.lower(): each for each in sorted(declared)}
    if close := closest(name, by_letters):
        return f'The program defines "{by_letters[close]}". Rename it to "{name}".'
    others = f" It defines: {', '.join(sorted(declared)[:5])}." if declared else ""
    return f'The program must define "{name}", spelt exactly so.{others}'


def _declared(judge: Judge, program: Program) -> set[str]:
    language = language_named(program.language, judge.config)
    texts = (
        SourceText(file.name, PurePosixPath(file.name), file.data.decode(errors="replace"), language)
        for file in program.sources
    )
    return {name for text in texts for name in text.declared}
