"""One student's entries of a download, as each layout's reader hands them over."""

from dataclasses import dataclass, field, replace
from functools import partial

from judge.files.archives import Entry, gather, is_junk
from judge.model.classroom import HandIn
from judge.model.config import Encodings
from judge.model.deadline import Arrival
from judge.model.results import Student


@dataclass(slots=True)
class Bundle:
    student: Student
    path: str  # in the download
    entries: list[Entry] = field(default_factory=list)
    if_empty: str = "there are no files in it"
    arrival: Arrival = field(default_factory=Arrival)
    attempt: str = ""
    feedback_name: str = ""

    def add(self, entry: Entry, name: str) -> None:
        """Takes an entry under the name that the student gave it."""
        if entry.refusal:
            self.entries.append(entry)
        elif name and not name.endswith("/") and not is_junk(name):
            self.entries.append(replace(entry, name=name))

    def hand_in(self, download: str, encodings: Encodings) -> HandIn:
        return HandIn(
            self.student,
            f"{download}/{self.path}",
            partial(gather, self.entries, encodings),
            "" if self.entries else self.if_empty,
            self.arrival,
            self.attempt,
            sent_as=self.path,
            feedback_name=self.feedback_name,
        )


# What a layout's reader returns: the students, and the entries that belong to none.
Sorted = tuple[list[Bundle], list[Entry]]
