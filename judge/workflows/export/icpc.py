"""From a problem to the files of a package."""

import io
import math
import re
import uuid
import zipfile

from judge.formats.icpc.export import Format
from judge.formats.icpc.export.data import add_tests, arrange
from judge.formats.icpc.export.destination import is_executable
from judge.formats.icpc.export.draft import Draft, plain_number
from judge.formats.icpc.export.statements import add_statements
from judge.formats.icpc.export.submissions import add_submissions
from judge.formats.icpc.export.validators import (
    add_answer_validator,
    add_input_validators,
    add_output_validator,
)
from judge.judging.judge import Judge
from judge.model.limits import MIB
from judge.model.problem import Suite
from judge.workflows.export.limits import Trial, run_trial

_UUID_NAMESPACE = uuid.UUID("0d6f3c52-6f0b-4a57-9d0e-7b6a1c8e24f9")  # so that a problem keeps its uuid


def draft_package(judge: Judge, suite: Suite, format: Format) -> Draft:
    """Raises UsageError, naming what the format cannot hold."""
    problem = suite.problem
    draft = Draft(problem, format)
    if problem.scoring:
        raise draft.refusal("it is a scoring package already, and its scoring is not translated")
    languages = add_statements(draft)
    add_input_validators(draft)
    custom = add_output_validator(draft)
    if not (custom or format.legacy):
        add_answer_validator(draft)
    flags = add_tests(draft, arrange(draft, suite.tests), judge.store.get, custom)
    trial = run_trial(draft, judge, suite)
    unscored = [test.name for test in suite.tests if problem.groups and not test.groups and not test.sample]
    add_submissions(draft, trial.examples, unscored)
    if format.legacy:
        _add_legacy_metadata(draft, trial, custom, flags)
    else:
        _add_metadata(draft, trial, languages)
    if format is Format.DOMJUDGE:
        _add_domjudge_files(draft, trial)
    return draft


def short_name(name: str) -> str:
    """What the format allows as the name of a package's folder."""
    return re.sub(r"[^a-z0-9]", "", name.lower()) or "problem"


def _kinds(draft: Draft) -> list[str]:
    checker = draft.problem.checker
    return ["interactive"] * (checker.interactor is not None) + ["multi-pass"] * (checker.passes > 1)


def _common_limits(draft: Draft, trial: Trial) -> dict[str, float]:
    limits = {
        "memory": trial.limits.memory_bytes // MIB,
        "output": math.ceil(trial.limits.output_bytes / MIB),
    }
    passes = draft.problem.checker.passes
    return {**limits, **({"validation_passes": passes} if passes > 1 else {})}


def _identity(draft: Draft) -> dict[str, str]:
    problem = draft.problem
    return {
        "uuid": str(uuid.uuid5(_UUID_NAMESPACE, f"{problem.name}\n{problem.source}")),
        "source": problem.source,
    }


def _add_metadata(draft: Draft, trial: Trial, languages: list[str]) -> None:
    problem, seconds = draft.problem, trial.limits.cpu_ms / 1000
    timing: dict[str, object] = {"time_limit": seconds}
    if not seconds.is_integer():
        timing["time_resolution"] = seconds  # the limit must be a multiple of it
    timing["time_multipliers"] = {"ac_to_time_limit": trial.multiplier, "time_limit_to_tle": trial.margin}
    kinds = ["scoring"] * bool(problem.groups) + _kinds(draft) or ["pass-fail"]
    metadata = {
        "problem_format_version": "2025-09",
        "type": kinds if len(kinds) > 1 else kinds[0],
        "name": dict.fromkeys(languages or ["en"], problem.title),
        **_identity(draft),
        "limits": timing | _common_limits(draft, trial),
    }
    draft.add_yaml("problem.yaml", metadata)


def _add_legacy_metadata(draft: Draft, trial: Trial, custom: bool, flags: list[str]) -> None:
    problem = draft.problem
    if any(len(flag.split()) != 1 for flag in flags):
        raise draft.refusal("an argument of its checker holds a space", "Use --format icpc.")
    timing = {"time_multiplier": trial.multiplier, "time_safety_margin": trial.margin}
    metadata = {
        "name": problem.title,
        **_identity(draft),
        "type": "scoring" if problem.groups else None,
        "grading": {"show_test_data_groups": True} if problem.groups else None,
        "validation": " ".join(["custom", *_kinds(draft)]) if custom else None,
        "validator_flags": " ".join(flags),
        "limits": timing | _common_limits(draft, trial),
    }
    draft.add_yaml("problem.yaml", metadata)
    draft.add(".timelimit", f"{plain_number(trial.limits.cpu_ms / 1000)}\n")  # for the tools that read it


def _add_domjudge_files(draft: Draft, trial: Trial) -> None:
    """DOMjudge imports a zip that has the files at its root."""
    draft.add("domjudge-problem.ini", f"timelimit = {plain_number(trial.limits.cpu_ms / 1000)}\n")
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
