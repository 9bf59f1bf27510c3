"""Signs that a program fails because of what the judge made of the files, and not for a fault of its own."""

import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from judge.judging.hints import absent_files
from judge.languages.file_names import is_packed, may_hold_a_program, unnumbered
from judge.languages.homes import diagnose
from judge.languages.language import Language
from judge.languages.roles import SourceRole
from judge.languages.selection import SourceSelection
from judge.languages.unsupported import describe_unsupported
from judge.model.cases import CaseResult
from judge.model.problem import Suite
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.verdict import Verdict

_RUNS_OTHER_CODE = re.compile(r"\b(unittest|pytest|doctest|subprocess|popen|child_process|ProcessBuilder)\b")


def reasons_to_doubt(selection: SourceSelection, suite: Suite, unread: Collection[str]) -> list[str]:
    """Why this may be a tester or a generator, and not the answer. Any one reason is too common to count.

    `unread` names the student's files that are part of no program.
    """
    exercise, reasons = suite.problem.exercise, []
    if selection.role in (SourceRole.TEST, SourceRole.AUXILIARY):
        reasons.append("it is named like a test or a tool")
    if not selection.is_called and _runs_other_code(selection):
        reasons.append("it runs other code")
    elif exercise.calls_the_program:
        reasons += [] if selection.is_called else ["it defines nothing that the exercise calls"]
    elif not (selection.reads_input or exercise.command_line) and any(
        test.input_bytes > 1 for test in suite.tests
    ):
        reasons.append("it reads no input")
    others = sorted(filter(may_hold_a_program, unread), key=lambda name: not is_packed(name))
    if others:
        reasons.append(f"no program can be read from {', '.join(others[:3])}")
        if unsupported := describe_unsupported(others, ()):
            reasons[-1] += f" ({unsupported[0]})"
    return reasons if len(reasons) > 1 or any(map(is_packed, others)) else []


def _runs_other_code(selection: SourceSelection) -> bool:
    start = selection.start
    own = {part for source in selection.sources for part in source.path.with_suffix("").parts}
    imported = start.conventions.imported_modules(start.text)
    return not own.issuperset(imported) or _RUNS_OTHER_CODE.search(start.code) is not None


def lost_file(
    suite: Suite, program: Program, language: Language, result: SubmissionResult, sent: Collection[str]
) -> str:
    """Why a person must look, if the program fails for want of a file that the student did send."""
    samples = [case for test, case in zip(suite.tests, result.cases, strict=False) if test.sample]
    cases = samples or result.cases
    if result.verdict in (Verdict.CE, Verdict.JE) or any(case.verdict is Verdict.AC for case in cases):
        return ""
    remedy = "Put it beside the program under that name, or grade by hand"
    for wanted, is_module in _not_found(suite, program, language, cases):
        last = re.split(r"[/\\]", wanted)[-1]
        if re.search(r"(^|[/\\])\.[^./\\]", wanted) and not wanted.startswith("/"):
            return f'the program needs "{wanted}", and hidden files are left out. Grade it by hand'
        for name in sent:
            if last.casefold() in _spellings(name, is_module):
                return f'the program cannot find "{wanted}", although {name} was sent. {remedy}'
    return ""


def misread_text(program: Program, result: SubmissionResult) -> str:
    """Says why a person must look, if a wrong guess at the source's encoding may be all that is wrong."""
    shown = [case.evidence for case in result.cases if case.evidence and case.verdict is Verdict.WA]
    if not program.guessed_encoding or all(
        each.expected.isascii() and each.input.isascii() for each in shown
    ):
        return ""
    wanted = {char for each in shown for char in each.input + each.expected if not char.isascii()}
    written = set(b"".join(file.data for file in program.sources).decode(errors="replace"))
    if wanted <= written or all(char.isascii() or char in wanted for char in written):
        return ""  # one has all of the other's characters, so the source was read rightly
    return f"the source was read as {program.guessed_encoding}, which is a guess. Give --encoding"


def _not_found(
    suite: Suite, program: Program, language: Language, cases: Collection[CaseResult]
) -> Iterator[tuple[str, bool]]:
    """Yields each name that the program looked for in vain, and whether it is a module's."""
    for evidence in filter(None, (case.evidence for case in cases)):
        # A beginner prints the error that was caught.
        said = diagnose(language, f"{evidence.stderr}\n{evidence.output[:1000]}").said
        if said.missing_file:
            yield said.missing_file, False
        if said.missing_module:
            yield said.missing_module, True
    uses_files = suite.problem.exercise.has_test_files or suite.problem.exercise.command_line
    if language.headers and not uses_files:  # C and C++ go on without a word when a file does not open
        yield from ((name, False) for name in absent_files(suite.problem, program))


def _spellings(name: str, is_module: bool) -> set[str]:
    path = PurePosixPath(name.casefold())
    names = {path.name, unnumbered(path.name)}
    if is_module and path.suffix in (".py", ".pyc", ".ipynb", ".js", ".cjs", ".mjs", ".ts", ".json", ".txt"):
        names |= {each.partition(".")[0] for each in names} | set(path.parent.parts)
    return names
