"""What a build and a crash say about single lines of a student's own files."""

from dataclasses import replace

from judge.languages.homes import BuildDiagnosis
from judge.model.cases import Finding, FindingKind
from judge.model.diagnosis import Diagnosis
from judge.model.program import Program
from judge.model.verdict import Verdict

_MAX_FINDINGS = 20
_MAX_CHARACTERS = 300


def compiler_findings(build: BuildDiagnosis, program: Program) -> tuple[Finding, ...]:
    """Returns the first few that are about the program's own sources, with the errors first."""
    names = {file.name for file in program.sources}
    own = dict.fromkeys(_shortened(finding) for finding in build.findings if finding.file in names)
    errors_first = sorted(own, key=lambda finding: finding.kind is not FindingKind.ERROR)
    return tuple(errors_first[:_MAX_FINDINGS])


def crash_finding(diagnosis: Diagnosis, program: Program) -> Finding | None:
    """Returns the fault that a sanitizer or an exception reports, at the innermost of the program's lines."""
    names = {file.name for file in program.sources}
    place = next((frame for frame in diagnosis.frames if frame.file in names), None)
    if not (place and diagnosis.said.fault):
        return None
    return _shortened(Finding(place.file, place.line, FindingKind.FAULT, diagnosis.said.fault))


def build_hint(verdict: Verdict, build: BuildDiagnosis) -> str:
    """Returns what the build says of the whole program, which quotes nothing of a test."""
    if verdict is Verdict.CE:
        return build.error_hint
    if (found := build.missing_return) and verdict.failed and verdict is not Verdict.JE:
        return f"A function can end at {found.file}:{found.line} without a return. Add one."
    return ""


def _shortened(finding: Finding) -> Finding:
    if len(finding.text) <= _MAX_CHARACTERS:
        return finding
    return replace(finding, text=finding.text[:_MAX_CHARACTERS] + "...")
