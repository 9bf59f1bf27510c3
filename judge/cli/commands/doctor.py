"""judge doctor"""

import argparse
from pathlib import Path

from judge.cli import options, publish
from judge.cli.commands import cache
from judge.cli.terminal import say, styled
from judge.engine.jobs import Case, Job
from judge.engine.task import Task
from judge.engine.worker.proof import prints_as_written
from judge.files.atomic import write_atomic
from judge.files.text import lossless
from judge.judging.judge import Judge
from judge.judging.own_programs import TOOL_LIMITS
from judge.languages.language import Language, languages, user_file
from judge.model.codec import to_json
from judge.model.limits import Allowance
from judge.model.program import Program
from judge.model.units import show_bytes, show_ms
from judge.model.verdict import Verdict
from judge.model.version import VERSION
from judge.sandbox import Launcher
from judge.workflows.frameworks import framework_troubles


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_judging(parser, rerun=False)
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the findings as JSON")
    publish.add_force(parser)
    parser.epilog = "Each language and test framework builds and runs a small program in the sandbox."


def _self_test(judge: Judge, language: Language) -> Job:
    source = language.example_file
    program = Program(source.name, language.id, (source,), source.name)
    cases = (Case(judge.store.put(b"")),) if language.example else ()
    return Job(judge.code(program), TOOL_LIMITS, None, cases)


def _finding(judge: Judge, task: Task) -> tuple[str, str]:
    if task.toolchain_missing:
        return "missing", task.fault.replace("\n", ". ")
    failures = [
        outcome.judgement.message for outcome in task.outcomes if outcome.judgement.verdict is not Verdict.AC
    ]
    if task.job.cases and (task.fault or failures):
        return "broken", task.fault or task.compiler_output or failures[0]
    for outcome in task.outcomes:
        if not prints_as_written(task.job.code.language, output := judge.store.get(outcome.output)):
            return "broken", f"its example printed {lossless(output[:200])!r}, not ok"
    return "ok", next((machine.toolchain for machine in task.machines), "")


def _allowance(allowance: Allowance) -> str:
    parts = []
    if allowance.time_factor != 1:
        parts.append(f"time x{allowance.time_factor:g}")
    if allowance.extra_ms:
        parts.append(f"+{show_ms(allowance.extra_ms)}")
    if allowance.extra_bytes:
        parts.append(f"memory +{show_bytes(allowance.extra_bytes)}")
    return f"  ({', '.join(parts)})" if parts else ""


def _mark(state: str) -> str:
    return styled(f"{state:<8}", {"ok": "good", "missing": "odd", "broken": "bad"}[state])


def run(args: argparse.Namespace) -> int:
    publish.check_outputs(args)
    with options.open_judge(args) as judge:
        say(f"gridjudge {VERSION}, {judge.engine.local_slots} jobs at once")
        say(styled(f"Isolation: {judge.isolation}", "strong"))
        levels = Launcher.survey(judge.store.root / "launcher")
        for level, trouble in levels.items():
            say(f"  {level:<12}", f"unavailable: {trouble}" if trouble else "works")
        say(styled("Languages", "strong"), styled(f" (add more in {user_file(args.config)})", "faint"))
        known = [language for language in languages(args.config).values() if language.extensions]
        tasks = judge.run(
            (_self_test(judge, language) for language in known), "Trying languages", len(known), True
        )
        findings = {}
        for language, task in zip(known, tasks, strict=True):
            state, detail = _finding(judge, task)
            findings[language.id] = {"state": state, "detail": detail}
            say(
                f"  {language.id:<12}",
                _mark(state),
                detail,
                styled(_allowance(language.allowance) if state == "ok" else "", "faint"),
            )
        say(styled("Unit test frameworks", "strong"))
        frameworks = {}
        for name, trouble in framework_troubles(judge).items():
            frameworks[name] = {"state": "missing" if trouble else "ok", "detail": trouble}
            say(f"  {name:<12}", _mark(frameworks[name]["state"]), trouble)
    say(styled("Cache ", "strong"), cache.describe(args.config))
    if args.json:
        document = {
            "version": VERSION,
            "isolation": judge.isolation,
            "levels": levels,
            "languages": findings,
            "frameworks": frameworks,
        }
        write_atomic(args.json, to_json(document) + "\n")
    return 3 if any(finding["state"] == "broken" for finding in findings.values()) else 0
