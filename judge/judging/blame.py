"""Whether a failure in the teacher's files, a driver or what is provided, is the student's doing.

It is, if a reference in the same language works with those files. Otherwise nobody can tell, and the
result is a judge error, not a grade.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from judge.engine.jobs import CaseOutcome, Job
from judge.engine.task import Task
from judge.files.text import lossless
from judge.judging.judge import Judge, sanitized
from judge.languages.generic.diagnoses import without_warnings_in
from judge.languages.homes import BuildDiagnosis, diagnose_build
from judge.languages.language import language_named
from judge.languages.source_text import INCLUDE, text_of
from judge.model.calls import camel_case, spellings
from judge.model.cases import FindingKind
from judge.model.checker import Judgement
from judge.model.diagnosis import Mistake
from judge.model.errors import closest
from judge.model.problem import Problem, Suite
from judge.model.program import Program
from judge.model.verdict import Verdict


def with_blame(
    judge: Judge, suite: Suite, program: Program, task: Task
) -> tuple[list[CaseOutcome], str, str]:
    """Returns the task's outcomes, its fault and its compiler's messages, each saying whose a failure is."""
    outcomes = _located(judge, task)
    hints: dict[str, str] = {}
    function = suite.problem.exercise.function
    wanted = {spelling for name in function.names for spelling in spellings(name)} if function else set()
    for index, outcome in enumerate(outcomes):
        diagnosis = outcome.judgement.diagnosis
        if diagnosis.mistake is Mistake.NO_FUNCTION:
            if (name := diagnosis.said.missing_function) not in hints:
                hints[name] = _missing_hint(judge, program, name, wanted)
            outcomes[index] = replace(outcome, judgement=replace(outcome.judgement, hint=hints[name]))
    return (
        outcomes,
        _teachers_fault(judge, suite.problem, program, task, outcomes),
        _messages(judge, program, task),
    )


def without_unbuilt_tests(
    judge: Judge, suite: Suite, outcomes: Sequence[CaseOutcome], messages: str
) -> tuple[list[CaseOutcome], bool, str]:
    """Returns the outcomes, whether the program counts as compiled, and the compiler's messages.

    Unit tests that do not compile with it have failed. If none compile, it does not. The messages about a
    hidden test quote it, so they stay with that test.
    """
    unbuilt = [at for at, outcome in enumerate(outcomes) if outcome.judgement.verdict is Verdict.CE]
    public = [outcomes[at].stderr for at in unbuilt if suite.tests[at].settings.unit_suite == "public"]
    has_run = any(each.judgement.verdict not in (Verdict.CE, Verdict.SKIP) for each in outcomes)
    verdict = Verdict.RTE if has_run else Verdict.SKIP
    changed = list(outcomes)
    for at in unbuilt:
        changed[at] = replace(outcomes[at], judgement=replace(outcomes[at].judgement, verdict=verdict))
    if not has_run:
        messages = (
            lossless(judge.store.get(public[0]))
            if public
            else f"{messages}\n{Mistake.TESTS_DO_NOT_BUILD}".strip()
        )
    return changed, has_run, messages


def _located(judge: Judge, task: Task) -> list[CaseOutcome]:
    """A C program's crash has no traceback, so the first is repeated with the sanitizers."""
    outcomes, job = task.outcomes, task.job
    crashes = (at for at, outcome in enumerate(outcomes) if outcome.judgement.verdict is Verdict.RTE)
    first = next(crashes, None)
    if first is not None and job.code.driver and job.code.language.sanitize and not job.code.sanitize:
        again = _sanitized(judge, replace(job, cases=(job.cases[first],)))
        if again.diagnosis.in_driver:
            outcomes[first] = replace(outcomes[first], judgement=again)
    return outcomes


def _sanitized(judge: Judge, job: Job) -> Judgement:
    return judge.submit(sanitized(job)).result().outcomes[0].judgement


def _teachers_fault(
    judge: Judge, problem: Problem, program: Program, task: Task, outcomes: Sequence[CaseOutcome]
) -> str:
    """Says why the program cannot be graded, if the teacher's files may be at fault."""
    code = task.job.code
    crash = next((each.judgement for each in outcomes if each.judgement.diagnosis.in_driver), None)
    failing = _files_with_errors(diagnose_build(code.language, task.compiler_output))
    if task.compiled is False and failing and failing <= set(code.generated):
        return f"the judge cannot call this program's functions:\n{task.compiler_output[:2000]}"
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


def _files_with_errors(build: BuildDiagnosis) -> set[str]:
    return {finding.file for finding in build.findings if finding.kind is FindingKind.ERROR}


def _only_teachers_files_fail(judge: Judge, program: Program, task: Task) -> bool:
    code = task.job.code
    build = diagnose_build(code.language, task.compiler_output)
    failing = _files_with_errors(build)
    if not failing or not failing <= {code.driver, *code.provided}:
        return False
    driver = judge.store.get(dict(code.files)[code.driver]).decode() if code.driver else ""
    included = {found[1] for found in INCLUDE.finditer(driver) if found[0].endswith('"')}
    includes_students_file = not included <= set(code.provided)
    return not includes_students_file and _declared(judge, program).isdisjoint(build.names_in_errors)


def _messages(judge: Judge, program: Program, task: Task) -> str:
    """Leaves out the warnings about the teacher's files, and adds a hint where the driver lacks a name."""
    code = task.job.code
    messages = without_warnings_in(task.compiler_output, {code.driver, *code.provided})
    if not code.driver or task.compiled or code.driver not in messages:
        return messages
    build = diagnose_build(code.language, messages)
    if not (name := build.undefined_name) or not _files_with_errors(build) <= {code.driver}:
        return messages
    return f'The driver needs "{name}". {_missing_hint(judge, program, name)}\n{messages}'


def _missing_hint(judge: Judge, program: Program, name: str, wanted: Collection[str] = ()) -> str:
    """`wanted` are the names that the exercise calls, none of which is a misspelling of another."""
    declared = _declared(judge, program)
    is_defined = declared.intersection(spellings(name))
    name = camel_case(name) if name.startswith("__") and not program.entry.endswith(".py") else name
    if is_defined:
        return f'Define "{name}" where other files can use it, with the parameters that the statement lists.'
    by_letters = {each.lower(): each for each in sorted(declared) if each not in wanted}
    if close := closest(name, by_letters):
        return f'The program defines "{by_letters[close]}". Rename it to "{name}".'
    others = f" It defines: {', '.join(sorted(declared)[:5])}." if declared else ""
    return f'The program must define "{name}", spelt exactly so.{others}'


def _declared(judge: Judge, program: Program) -> set[str]:
    language = language_named(program.language, judge.config)
    return {name for file in program.sources for name in text_of(file, language).outline.declared}
