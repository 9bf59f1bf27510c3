"""Running a failing input once more, in a build that can tell the line at fault. That changes no verdict."""

from collections.abc import Iterable
from dataclasses import replace

from judge.engine.jobs import Case, CaseOutcome, Code, Job, UnitSuite
from judge.files.text import lossless
from judge.judging.findings import crash_finding
from judge.judging.judge import Judge, sanitized
from judge.languages.homes import loops_of, values_script
from judge.model.cases import Finding, FindingKind
from judge.model.diagnosis import Mistake
from judge.model.limits import KIB
from judge.model.program import Program
from judge.model.verdict import Verdict

_SPIN_MS = 1000
_MAX_SPIN_SOURCE_BYTES = 100 * KIB
_RUNS_OUT = {
    Verdict.TLE: "its time runs out",
    Verdict.MLE: "its memory runs out",
    Verdict.OLE: "it has printed too much",
}
_LOOP_ADVICE = (
    "Check that each round changes what the condition tests, and that the condition can become false."
)
_RECURSION_ADVICE = "Check that there is a base case, and that every call comes closer to it."


def _outcome(judge: Judge, job: Job, case: Case) -> CaseOutcome:
    """It is empty if the job does not build."""
    (task,) = judge.run([replace(job, cases=(case,), rerun_borderline=False)])
    return task.outcomes[0]


def debug_finding(
    judge: Judge, job: Job, program: Program, case: Case, verdict: Verdict, warnings: Iterable[Finding] = ()
) -> Finding | None:
    """Returns the fault that the sanitizers find, or that a build without optimisation reports."""
    language = job.code.language
    # A library that is built apart, as a test framework is, must have the same containers as the program.
    flags = language.debug_flags if verdict is Verdict.RTE and not (job.code.parts or job.unit_suites) else ()
    if not (language.sanitize or flags):
        return None
    # An endless loop gets no more time than it had: its fault comes early, or is not found.
    cpu_ms, job = job.limits.cpu_ms, sanitized(job)
    limits = replace(job.limits, cpu_ms=cpu_ms) if verdict is Verdict.TLE else job.limits
    code = replace(job.code, flags=(*job.code.flags, *flags))
    diagnosis = _outcome(judge, replace(job, code=code, limits=limits), case).judgement.diagnosis
    if verdict is Verdict.WA and diagnosis.mistake is Mistake.RECURSION:
        return None  # only the sanitizer's larger frames did not fit
    return crash_finding(replace(diagnosis, has_rough_lines=False), program, warnings)


def finding_with_values(judge: Judge, job: Job, program: Program, case: Case, finding: Finding) -> Finding:
    """Adds the values that the line worked on, where only a script in the runtime can tell them."""
    if not (script := values_script(job.code.language)):
        return finding
    code, name = job.code, f".{script.name}"
    code = replace(
        code,
        files=(*code.files, (name, judge.store.put(script.read_bytes()))),
        rules=replace(code.rules, launch=(*code.rules.launch, "-r", f"{{folder}}/{name}")),
    )
    again = crash_finding(_outcome(judge, replace(job, code=code), case).judgement.diagnosis, program)
    is_same = again and (again.file, again.line, again.text) == (finding.file, finding.line, finding.text)
    return again if again and is_same else finding


def spin_finding(
    judge: Judge, job: Job, program: Program, case: Case, verdict: Verdict, cause: str
) -> Finding | None:
    """Returns the loop or the recursive call in which the program stays until it breaks a limit.

    `cause` is the fixed sentence that says whether the input is tiny or large.
    """
    loops = loops_of(job.code.language)
    if loops is None or sum(len(file.data) for file in program.sources) > _MAX_SPIN_SOURCE_BYTES:
        return None
    from judge.languages.generic.loops import MAX_SITES, find_spin

    # The files are taken as they were joined with the exercise's, which keeps their lines.
    own = {file.name: file.name for file in program.sources}
    stored = [pair for code in job.code.with_parts() for pair in code.files]
    suite = next((each for each in job.unit_suites if each.name == case.settings.unit_suite), None)
    if suite:
        own |= dict(suite.renamed)  # the tests may know a file by another name
        stored = [*(pair for code in suite.code.with_parts() for pair in code.files), *suite.sent_files]
    sources = {
        name: judge.store.get(digest)
        for name, digest in stored
        if name in own and name.endswith(job.code.language.extensions + job.code.language.headers)
    }
    sites = [site for name, source in sources.items() for site in loops.sites(name, source)]
    if not 0 < len(sites) <= MAX_SITES:
        return None
    copies = {}
    for file_number, (name, source) in enumerate(sources.items()):
        numbered = {number: site for number, site in enumerate(sites) if site.file == name}
        copies[name] = judge.store.put(loops.instrument(source, numbered, file_number))
    job = job.with_sanitizers(False)
    limits = replace(job.limits, cpu_ms=min(job.limits.cpu_ms, _SPIN_MS))
    if suite:  # its runner may send the standard error along with all that a test prints
        suites = (_suite_with_copies(each, copies) for each in job.unit_suites if each.name == suite.name)
        job = replace(job, unit_suites=tuple(suites), in_full=True)
    else:
        job = replace(job, code=_with_copies(job.code, copies))
    outcome = _outcome(judge, replace(job, limits=limits, fresh=True), case)
    if outcome.judgement.verdict not in (*_RUNS_OUT, Verdict.RTE) or not outcome.stderr:
        return None
    streams = (outcome.output, outcome.stderr) if suite else (outcome.stderr,)
    if not (spin := find_spin(lossless(b"\n".join(map(judge.store.get, streams))), sites)):
        return None
    what = f"the recursion of `{spin.function}`" if spin.function else "this loop"
    advice = _RECURSION_ADVICE if spin.function else _LOOP_ADVICE
    if spin.goes_through_items:
        explanation = f"The program is still in this loop when {_RUNS_OUT[verdict]}."
        advice = "Work out how many rounds it makes, and check that it does not add to what it goes through."
    elif cause in (Mistake.SLOW, Mistake.TRY_PYPY):
        explanation = f"The program is still in {what} when {_RUNS_OUT[verdict]}."
        advice = "Work out how many steps it takes for values this large, and check that it ends for them."
    elif cause == Mistake.ENDLESS:
        explanation = (
            f"The program stays in {what} until {_RUNS_OUT[verdict]}, although the input is tiny. "
            "It seems not to end."
        )
    else:
        explanation = f"The program is still in {what} when {_RUNS_OUT[verdict]}."
        advice += " If it does end, it takes too many steps for these values."
    text = "the recursion is still running" if spin.function else "the loop is still running"
    return Finding(own[spin.place.file], spin.place.line, FindingKind.FAULT, text, explanation, advice)


def _suite_with_copies(suite: UnitSuite, copies: dict[str, str]) -> UnitSuite:
    return replace(
        suite,
        code=_with_copies(suite.code, copies),
        sent_files=tuple((name, copies.get(name, digest)) for name, digest in suite.sent_files),
        each_file=tuple(_with_copies(code, copies) for code in suite.each_file),
    )


def _with_copies(code: Code, copies: dict[str, str]) -> Code:
    """A course's strict flags must not refuse what was added."""
    return replace(
        code,
        files=tuple((name, copies.get(name, digest)) for name, digest in code.files),
        flags=tuple(flag for flag in code.flags if not flag.startswith(("-Werror", "-pedantic"))),
        parts=tuple(_with_copies(part, copies) for part in code.parts),
    )
