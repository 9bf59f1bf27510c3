"""Mutants: right programs with one fault planted, sampled the same way every time."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from pathlib import PurePosixPath

from judge.languages.generic.edits import Edit
from judge.languages.homes import faults_of
from judge.model.program import Program, SourceFile


@dataclass(frozen=True, slots=True)
class Mutant:
    original: Program
    file: SourceFile
    edit: Edit

    @property
    def source(self) -> bytes:
        return self.file.data[: self.edit.start] + self.edit.text.encode() + self.file.data[self.edit.end :]

    @property
    def program(self) -> Program:
        files = [
            replace(file, data=self.source) if file is self.file else file for file in self.original.files
        ]
        return replace(self.original, files=tuple(files))

    @property
    def line(self) -> int:
        return self.file.data.count(b"\n", 0, self.edit.start) + 1

    @property
    def code(self) -> str:
        """The line before the change."""
        return self.file.data.split(b"\n")[self.line - 1].decode().strip()[:200]

    @property
    def path(self) -> str:
        whole = PurePosixPath(self.original.path)
        if len(self.original.sources) == 1:
            return self.original.path
        is_one_file = whole.name == self.original.entry  # with the headers or modules beside it
        return str((whole.parent if is_one_file else whole) / self.file.name)

    @property
    def subtler(self) -> Mutant | None:
        return replace(self, edit=self.edit.subtler) if self.edit.subtler else None


def can_mutate(program: Program) -> bool:
    return faults_of(program.language) is not None


def mutants_of(program: Program) -> list[Mutant]:
    """All of them, in an order whose every prefix is spread over the kinds of fault and over the source."""
    faults = faults_of(program.language)
    assert faults
    distinct = {
        mutant.source: mutant
        for file in program.sources
        for edit in faults.find_edits(file.data)
        if (mutant := Mutant(program, file, edit)).source != file.data
    }
    kinds: dict[str, list[Mutant]] = {}
    for source in sorted(distinct, key=lambda source: hashlib.sha256(source).digest()):
        kinds.setdefault(distinct[source].edit.kind, []).append(distinct[source])
    return list(_in_turn(kinds.values()))


def all_mutants(programs: Sequence[Program]) -> list[Mutant]:
    """Every prefix is a fair sample."""
    return list(_in_turn(mutants_of(program) for program in programs if can_mutate(program)))


def _in_turn(groups: Iterable[list[Mutant]]) -> Iterator[Mutant]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))
