"""From a problem to the files of a package."""

import io
import math
import re
import uuid
import zipfile
from html import escape

from judge.formats.icpc.export import Format
from judge.formats.icpc.export.data import add_tests, arrange
from judge.formats.icpc.export.destination import is_executable
from judge.formats.icpc.export.draft import Draft, plain_number
from judge.formats.icpc.export.exercise import add_exercise, language_codes
from judge.formats.icpc.export.statements import add_statements
from judge.formats.icpc.export.submissions import add_submissions
from judge.formats.icpc.export.validators import (
    add_answer_validator,
    add_input_validators,
    add_output_validator,
)
from judge.judging.judge import Judge
from judge.judging.summary import results_of
from judge.model.limits import MIB
from judge.model.problem import Suite
from judge.model.results import ProblemSummary
from judge.model.statement_languages import language_name
from judge.report.html.statement import direction_of, statement_html
from judge.workflows.export.limits import PackageLimits, choose_limits

_UUID_NAMESPACE = uuid.UUID("0d6f3c52-6f0b-4a57-9d0e-7b6a1c8e24f9")  # so that a problem keeps its uuid


def draft_package(judge: Judge, suite: Suite, format: Format) -> Draft:
    """Raises UsageError, naming what the format cannot hold."""
    problem = suite.problem
    draft = Draft(problem, format, judge.config)
    if problem.package_scoring:
        raise draft.refusal("it is a scoring package already, and its scoring is not translated")
    if any(group.test_points for group in problem.groups):
        raise draft.refusal("the tests of a group have different points")
    if any(test.settings.full_points for test in suite.tests):
        raise draft.refusal("its checker's points are on a scale that the format cannot state")
    if problem.stream_files:
        raise draft.refusal("its solutions read or write files")
    add_exercise(draft)
    languages = add_statements(draft)
    add_input_validators(draft)
    custom = add_output_validator(draft)
    if not (custom or format.legacy):
        add_answer_validator(draft)
    flags = add_tests(draft, arrange(draft, suite.tests), judge.store.get, custom)
    chosen = choose_limits(draft, judge, suite)
    unscored = [test.name for test in suite.tests if problem.groups and not test.groups and not test.sample]
    add_submissions(draft, chosen.examples, unscored)
    if format.legacy:
        _add_legacy_metadata(draft, chosen, custom, flags)
    else:
        _add_metadata(draft, chosen, languages)
    if format is Format.DOMJUDGE:
        _add_domjudge_statement(draft, results_of(judge, [suite], []).problems[0])
        _add_domjudge_files(draft, chosen)
    return draft


def short_name(name: str) -> str:
    """What the format allows as the name of a package's folder."""
    return re.sub(r"[^a-z0-9]", "", name.lower()) or "problem"


def _kinds(draft: Draft) -> list[str]:
    checker = draft.problem.checker
    kinds = {"interactive": checker.interactor is not None, "multi-pass": checker.passes > 1}
    return [kind for kind, holds in kinds.items() if holds]


def _common_limits(draft: Draft, chosen: PackageLimits) -> dict[str, float]:
    limits = {
        "memory": chosen.limits.memory_bytes // MIB,
        "output": math.ceil(chosen.limits.output_bytes / MIB),
    }
    passes = draft.problem.checker.passes
    return {**limits, **({"validation_passes": passes} if passes > 1 else {})}


def _identity(draft: Draft) -> dict[str, str]:
    problem = draft.problem
    return {
        "uuid": str(uuid.uuid5(_UUID_NAMESPACE, f"{problem.name}\n{problem.source}")),
        "source": problem.source,
    }


def _add_metadata(draft: Draft, chosen: PackageLimits, languages: list[str]) -> None:
    problem, seconds = draft.problem, chosen.limits.cpu_ms / 1000
    timing: dict[str, object] = {"time_limit": seconds}
    if not seconds.is_integer():
        timing["time_resolution"] = seconds  # the limit must be a multiple of it
    timing["time_multipliers"] = {"ac_to_time_limit": chosen.multiplier, "time_limit_to_tle": chosen.margin}
    kinds = ["scoring", *_kinds(draft)] if problem.groups else _kinds(draft) or ["pass-fail"]
    metadata = {
        "problem_format_version": "2025-09",
        "type": kinds if len(kinds) > 1 else kinds[0],
        "name": dict.fromkeys(languages or ["en"], problem.title),
        **_identity(draft),
        "languages": language_codes(draft),
        "limits": timing | _common_limits(draft, chosen),
    }
    draft.add_yaml("problem.yaml", metadata)


def _add_legacy_metadata(draft: Draft, chosen: PackageLimits, custom: bool, flags: list[str]) -> None:
    problem = draft.problem
    if any(len(flag.split()) != 1 for flag in flags):
        raise draft.refusal("an argument of its checker holds a space", "Use --format icpc.")
    timing = {"time_multiplier": chosen.multiplier, "time_safety_margin": chosen.margin}
    kinds = _kinds(draft)
    types = ["scoring"] if problem.groups else []
    if len(kinds) > 1:  # DOMjudge knows `validation` with one kind only, and takes the other from `type`
        types = [*(types or ["pass-fail"]), kinds.pop()]
    metadata = {
        "name": problem.title,
        **_identity(draft),
        "type": " ".join(types),
        "grading": {"show_test_data_groups": True} if problem.groups else None,
        "validation": " ".join(["custom", *kinds]) if custom else None,
        "validator_flags": " ".join(flags),
        "limits": timing | _common_limits(draft, chosen),
    }
    draft.add_yaml("problem.yaml", metadata)
    draft.add(".timelimit", f"{plain_number(chosen.limits.cpu_ms / 1000)}\n")  # for the tools that read it


def _add_domjudge_statement(draft: Draft, summary: ProblemSummary) -> None:
    """DOMjudge takes one statement, and no LaTeX. It shows the page's body."""
    if not summary.statements:
        return
    statement = min(summary.statements, key=lambda each: each.language not in ("", "en"))
    parts = [f"<h1>{escape(summary.title)}</h1>", statement_html(statement)]
    for number, sample in enumerate(summary.samples, 1):
        parts.append(f"<h3>Sample input {number}</h3><pre>\n{escape(sample.input)}</pre>")
        parts.append(f"<h3>Sample output {number}</h3><pre>\n{escape(sample.answer)}</pre>")
    body = "\n".join(parts).encode("ascii", "xmlcharrefreplace").decode()  # right whatever charset is assumed
    direction = ' dir="rtl"' if direction_of(statement) == "rtl" else ""
    draft.add(
        "problem_statement/problem.html",
        f"<!DOCTYPE html>\n<html><body{direction}>\n{body}\n</body></html>\n",
    )
    if len(summary.statements) > 1:
        draft.notes.append(
            f"DOMjudge shows one statement: the one in {language_name(statement.language or 'en')}"
        )


def _add_domjudge_files(draft: Draft, chosen: PackageLimits) -> None:
    """DOMjudge imports a zip that has the files at its root."""
    draft.add("domjudge-problem.ini", f"timelimit = {plain_number(chosen.limits.cpu_ms / 1000)}\n")
    if draft.problem.groups:
        draft.notes.append(
            "DOMjudge judges the groups' tests as pass or fail, unless its contest is a scoring one"
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(draft.files.items()):
            info = zipfile.ZipInfo(name)  # its date is fixed, so the same package gives the same zip
            info.external_attr = (0o100755 if is_executable(name) else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    draft.add(f"{short_name(draft.problem.name)}.zip", buffer.getvalue())
