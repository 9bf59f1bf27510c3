"""One student's entries of a download, as each layout's reader hands them over."""

from dataclasses import dataclass, field, replace

from judge.files.archives import Entry, gather, is_junk
from judge.model.classroom import HandIn
from judge.model.program import SourceFile
from judge.model.results import Student


@dataclass(slots=True)
class Bundle:
    student: Student
    path: str  # in the download
    entries: list[Entry] = field(default_factory=list)
    if_empty: str = "there are no files in it"
    late: bool = False
    attempt: str = ""
    notes: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(
        default_factory=dict
    )  # the name given back to a file: its name in the LMS

    def add(self, entry: Entry, name: str) -> None:
        """Takes an entry under the name that the student gave it."""
        if entry.refusal:
            self.entries.append(entry)
        elif name and not name.endswith("/") and not is_junk(name):
            self.entries.append(replace(entry, name=name))

    def read(self) -> list[SourceFile]:
        files = gather(self.entries)

        def meant(name: str) -> str:  # `#include "part-1.h"` shows that the number was the student's own
            sent = self.renamed.get(name)
            return sent if sent and any(f'"{sent}"'.encode() in file.data for file in files) else name

        return [replace(file, name=meant(file.name)) for file in files]

    def hand_in(self, download: str) -> HandIn:
        trouble = "" if self.entries else self.if_empty
        path = f"{download}/{self.path}"
        return HandIn(self.student, path, self.read, trouble, self.late, self.attempt, tuple(self.notes))


# What a layout's reader returns: the students, and the entries that belong to none.
Sorted = tuple[list[Bundle], list[Entry]]
