"""What a build and a crash say about single lines of a student's own files, and what to do about it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.files.text import lossless
from judge.languages.generic.advice import Advised, advise
from judge.languages.homes import BuildDiagnosis
from judge.languages.source_text import code_only
from judge.model.cases import Finding, FindingKind
from judge.model.checker import Judgement
from judge.model.diagnosis import LINE_MISTAKES, Diagnosis, Mistake, Place, meaning_of
from judge.model.program import Program
from judge.model.verdict import Verdict

_MAX_FINDINGS = 20
_MAX_CHARACTERS = 300
_NO_MAIN = (
    "The program has no function called `main`, which is where it starts. "
    "Add `int main(void)`, or check its spelling."
)


def compiler_findings(build: BuildDiagnosis, program: Program, is_whole: bool = True) -> tuple[Finding, ...]:
    """Returns the first few that are about the program's own sources, with the errors first.

    `is_whole` says that no file of the teacher's was built with it, so every name that is missing is its own.
    """
    names = {file.name for file in program.sources}
    found = [*build.findings, *(_undefined_use(build, program) if is_whole else ())]
    own = dict.fromkeys(_shortened(finding) for finding in found if finding.file in names)
    errors_first = sorted(own, key=lambda finding: finding.kind is not FindingKind.ERROR)
    advised = _advised(errors_first[:_MAX_FINDINGS], program)
    # A warning that names a mistake can explain a crash, which an unused variable cannot.
    by_weight = sorted(
        advised, key=lambda each: each.finding.kind is not FindingKind.ERROR and not each.mistake
    )
    return tuple(each.finding for each in by_weight)


def _undefined_use(build: BuildDiagnosis, program: Program) -> Iterator[Finding]:
    """A linker names no line, so this yields the first call of the name that it lacks."""
    name = build.undefined_name
    if not name or name == "main" or any(each.kind is FindingKind.ERROR for each in build.findings):
        return
    for file in program.sources:
        for number, line in enumerate(code_only(lossless(file.data)).split("\n"), 1):
            is_declaration = re.match(
                rf"\s*(?!return\b|else\b)\w[\w \t*&:<>]*[ *&]{name}\s*\(", line[:_MAX_CHARACTERS]
            )
            if re.search(rf"\b{name}\s*\(", line) and not is_declaration:
                yield Finding(file.name, number, FindingKind.ERROR, f"undefined reference to '{name}'")
                return


def _advised(findings: Sequence[Finding], program: Program) -> Iterator[Advised]:
    """After one error a compiler may misread all the rest, so advice on the rest could mislead."""
    is_lost = False
    for finding in findings:
        source = _text_of(program, finding.file)
        # An error at the end of the file may be put on a line after the last.
        finding = replace(finding, line=min(finding.line, source.rstrip().count("\n") + 1))
        warnings = _warnings_at(findings, [Place(finding.file, finding.line)])
        yield Advised(finding) if is_lost else advise("build", finding, source, warnings=warnings)
        is_lost |= finding.kind is FindingKind.ERROR and "[-Werror" not in finding.text


def crash_finding(diagnosis: Diagnosis, program: Program, warnings: Iterable[Finding] = ()) -> Finding | None:
    """Returns the fault that a sanitizer or an exception reports, at the innermost of the program's lines.

    One of the compiler's `warnings` about that line often names the cause.
    """
    if diagnosis.is_bare_exit:  # nothing names its line, but the source may have only one that can cause it
        finding = _advised_crash(diagnosis, program, Place(program.entry, 0)).finding
        return finding if finding.line and len(program.sources) == 1 else None
    place = _own_place(diagnosis, program)
    if not (place and diagnosis.said.fault):
        return None
    finding = _advised_crash(diagnosis, program, place, tuple(warnings)).finding
    if finding.explanation and (values := diagnosis.said.values.on(place)):
        return replace(finding, explanation=f"{finding.explanation} {values[:_MAX_CHARACTERS]}")
    return finding


def with_cause(judgement: Judgement, program: Program) -> Judgement:
    """Gives a crash the fixed sentence that explains it, which may be shown for a hidden test too."""
    diagnosis = judgement.diagnosis
    if judgement.verdict is not Verdict.RTE or diagnosis.mistake not in (None, *LINE_MISTAKES):
        return judgement
    if diagnosis.is_bare_exit:
        return replace(judgement, diagnosis=replace(diagnosis, mistake=Mistake.BARE_EXIT))
    place = _own_place(diagnosis, program)
    if not (place or diagnosis.signal or diagnosis.has_rough_lines):  # it may be a test's call that failed
        return judgement
    by_rule = _advised_crash(diagnosis, program, place or Place(program.entry, 0)).mistake
    mistake = by_rule or diagnosis.mistake or meaning_of(diagnosis.crash)
    return replace(judgement, diagnosis=replace(diagnosis, mistake=mistake))


def _own_place(diagnosis: Diagnosis, program: Program) -> Place | None:
    names = {file.name for file in program.sources}
    own = (frame for frame in diagnosis.frames if frame.file in names)
    return None if diagnosis.has_rough_lines else next(own, None)


def _advised_crash(
    diagnosis: Diagnosis, program: Program, place: Place, warnings: Sequence[Finding] = ()
) -> Advised:
    said = diagnosis.said
    finding = _shortened(Finding(place.file, place.line, FindingKind.FAULT, said.fault))
    details = " ".join(filter(None, (said.values.on(place), said.details)))[: 2 * _MAX_CHARACTERS]
    source, callers = _text_of(program, place.file), [each for each in diagnosis.frames if each != place]
    here, at_callers = _warnings_at(warnings, [place]), _warnings_at(warnings, callers)
    return advise("crash", finding, source, details, here, at_callers)


def _warnings_at(warnings: Sequence[Finding], places: Sequence[Place]) -> str:
    return "\n".join(each.text for each in warnings if Place(each.file, each.line) in places)


def _text_of(program: Program, name: str) -> str:
    return next((lossless(file.data) for file in program.sources if file.name == name), "")


def build_hint(verdict: Verdict, build: BuildDiagnosis) -> str:
    """Returns what the build says of the whole program, which quotes nothing of a test."""
    if verdict is Verdict.CE:
        return build.error_hint or (_NO_MAIN if build.undefined_name == "main" else "")
    if (found := build.missing_return) and verdict.failed and verdict is not Verdict.JE:
        return f"A function can end at {found.file}:{found.line} without a return. Add one."
    return ""


def _shortened(finding: Finding) -> Finding:
    if len(finding.text) <= _MAX_CHARACTERS:
        return finding
    return replace(finding, text=finding.text[:_MAX_CHARACTERS] + "...")
