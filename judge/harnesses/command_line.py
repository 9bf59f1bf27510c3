"""A program that also takes arguments and files, or whose exit status and written files count.

Its answer is still one text: what it prints, and then a section for each other thing that counts.

    Saved.
    --- exit status 1 ---
    --- file report.txt ---
    total 12
"""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from judge.checkers.compare import compare
from judge.fields.block import Block, Spec
from judge.fields.text import parse_input, render
from judge.harnesses.driver import DriverHarness
from judge.harnesses.streams import Check, Harness, Invocation, Run
from judge.model.checker import Comparison, Judgement
from judge.model.diagnosis import Diagnosis, Mistake
from judge.model.errors import Location, ProblemError
from judge.model.exercise import CommandLine
from judge.model.problem import Problem, Settings
from judge.model.program import SourceFile
from judge.model.verdict import Verdict

_HEADING = re.compile(rb"(?m)^--- (?:exit status (\d{1,3})|file (.+)) ---[ \t]*(?:\n|\Z)")
_LIKE_A_HEADING = re.compile(rb"(?m)^(?=\\*--- (?:exit status|file) )")
_ESCAPED_HEADING = re.compile(rb"(?m)^\\(?=\\*--- (?:exit status|file) )")
_BINARY = re.compile(rb"binary file of \d+ bytes, SHA-256 [0-9a-f]{64}\s*")


@dataclass(frozen=True, slots=True)
class _Sections:
    printed: bytes
    exit_status: int
    files: dict[str, bytes]

    @classmethod
    def of(cls, text: bytes) -> Self:
        printed, *rest = _HEADING.split(text)
        status, files = 0, {}
        for number, name, content in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if number:
                status = int(number)
            else:
                files[name.decode(errors="replace")] = _ESCAPED_HEADING.sub(b"", content)
        return cls(_ESCAPED_HEADING.sub(b"", printed), status, files)

    def text(self) -> bytes:
        parts = [_escaped(self.printed)]
        if self.exit_status:
            parts.append(b"--- exit status %d ---\n" % self.exit_status)
        for name, content in self.files.items():
            one_line = name.replace("\n", " ").encode(errors="replace")
            parts.append(b"--- file %s ---\n%s" % (one_line, _escaped(content)))
        return b"".join(parts)


def _escaped(text: bytes) -> bytes:
    """A program cannot print a section's heading. A section ends with a line feed."""
    text = _LIKE_A_HEADING.sub(rb"\\", text)
    return text if text.endswith(b"\n") or not text else text + b"\n"


def _as_text(data: bytes) -> bytes:
    """An answer is text, so a picture or a sound stands in it as its digest."""
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return data
    return f"binary file of {len(data)} bytes, SHA-256 {hashlib.sha256(data).hexdigest()}\n".encode()


@lru_cache(maxsize=8)
def _split(spec: Spec, command_line: CommandLine, data: bytes) -> Invocation:
    values = parse_input(spec, data)
    fields = {member.name: member for member in spec.input.written}

    def text_of(names: Iterable[str]) -> bytes:
        wanted = set(names)
        items = (tuple(member for member in item if member.name in wanted) for item in spec.input.items)
        return render(Block(tuple(filter(None, items))), values)

    arguments = tuple(word for name in command_line.arguments for word in fields[name].write(values[name]))
    files = tuple(SourceFile(name, text_of(held)) for name, held in command_line.reads)
    elsewhere = {*command_line.arguments, *(name for _, held in command_line.reads for name in held)}
    return Invocation(text_of(fields.keys() - elsewhere), arguments, files)


@dataclass(frozen=True, slots=True)
class CommandLineHarness(DriverHarness):
    command_line: CommandLine = CommandLine()  # noqa: RUF009

    @property
    def writes(self) -> tuple[str, ...]:
        return self.command_line.writes

    @property
    def has_sections(self) -> bool:
        return self.command_line.compare_exit or bool(self.writes)

    def is_free_form(self, data: bytes, settings: Settings) -> bool:
        """A test with its own arguments or files has only the standard input in its NAME.in."""
        has_own_files = bool(self.command_line.reads and settings.files)
        return has_own_files or (bool(self.command_line.arguments) and settings.has_own_arguments)

    def invocation(self, data: bytes, settings: Settings) -> Invocation:
        has_fields_elsewhere = self.command_line.arguments or self.command_line.reads
        if not (self.spec and has_fields_elsewhere) or self.is_free_form(data, settings):
            return Invocation(data, settings.program_args)
        split = _split(self.spec, self.command_line, data)
        return replace(split, arguments=split.arguments + settings.program_args)

    def decode(self, run: Run, exit_code: int | None, written: Sequence[SourceFile]) -> Run:
        if not self.has_sections:
            return run
        status = 0
        if self.command_line.compare_exit and exit_code and _is_plain_exit(run.failure, exit_code):
            status, run = exit_code, replace(run, failure=None)
        files = {file.name: _as_text(file.data) for file in written}
        return replace(run, output=_Sections(run.output, status, files).text())

    def completed(self, answer: bytes, references: bytes) -> bytes:
        stored, own = _Sections.of(answer), _Sections.of(references)
        return _Sections(
            stored.printed, stored.exit_status or own.exit_status, own.files | stored.files
        ).text()

    def printed(self, answer: bytes) -> bytes:
        return _Sections.of(answer).printed if self.has_sections else answer

    def check_answers(self, problem: Problem, answers: Iterable[bytes]) -> None:
        if not self.writes:
            Harness.check_answers(self, problem, answers)
        elif not any(_Sections.of(answer).files for answer in answers):
            where = Location(str(problem.root / "problem.yaml"))
            hint = "The reference must write it in its working folder, or an answer hold `--- file NAME ---`."
            raise ProblemError(f'no answer has the file "{self.writes[0]}"', where, hint)

    def _checked(self, run: Run, check: Check) -> Judgement:
        if not self.has_sections:
            return Harness._checked(self, run, check)
        found, expected = _Sections.of(run.output), _Sections.of(run.answer)
        if found.exit_status != expected.exit_status:
            message = f"the exit status is {found.exit_status}, expected {expected.exit_status}"
            return Judgement(Verdict.WA, message, diagnosis=Diagnosis(Mistake.WRONG_EXIT_STATUS))
        if missing := [name for name in expected.files if name not in found.files]:
            message = f'the file "{missing[0]}" was not written'
            return Judgement(Verdict.WA, message, diagnosis=Diagnosis(Mistake.FILE_NOT_WRITTEN))
        if extra := [name for name in found.files if name not in expected.files]:
            return Judgement(Verdict.WA, f'the file "{extra[0]}" was written, but should not be')
        judgements = [_in_file(name, found.files[name], text, check) for name, text in expected.files.items()]
        # A checker that was written for a file need not make sense of two empty texts.
        if found.printed or expected.printed or not judgements:
            printed = replace(run, output=found.printed, answer=expected.printed)
            judgements.insert(0, Harness._checked(self, printed, check))
        return min(judgements, key=_share)


def _is_plain_exit(failure: Judgement | None, exit_code: int) -> bool:
    """An uncaught exception and a sanitizer end a program with a status too, but those are crashes."""
    if failure is None or failure.verdict is not Verdict.RTE:
        return False
    diagnosis = failure.diagnosis
    is_uncaught = exit_code == 1 and diagnosis.frames and diagnosis.said.exception
    return not (is_uncaught or diagnosis.said.sanitizer_report)


def _in_file(name: str, output: bytes, answer: bytes, check: Check) -> Judgement:
    if _BINARY.fullmatch(answer):
        is_same = output.strip() == answer.strip()
        return (
            Judgement(Verdict.AC) if is_same else Judgement(Verdict.WA, f'the file "{name}" has other bytes')
        )
    judgement = compare(check, output, answer) if isinstance(check, Comparison) else check(output, answer)
    if judgement.verdict is Verdict.WA:
        return replace(judgement, message=f'in the file "{name}": {judgement.message}'.removesuffix(": "))
    return judgement


def _share(judgement: Judgement) -> float:
    if judgement.verdict is not Verdict.AC:
        return -2 if judgement.verdict is Verdict.JE else -1
    return 1 if judgement.fraction is None else judgement.fraction
