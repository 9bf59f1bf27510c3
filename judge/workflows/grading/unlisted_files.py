"""Knowing the files that version 0.1.0 wrote when it graded. It kept no list, so its results must tell."""

import zipfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from judge.files.output_folder import is_unchanged_page
from judge.files.text import lossless
from judge.formats.lms.grades import copies_csv, grades_csv
from judge.formats.results import read_results
from judge.model.errors import UsageError
from judge.model.results import Results


class UnlistedFiles:
    def __init__(self, out: Path) -> None:
        self._out = out

    @cached_property
    def _results(self) -> Results | None:
        path = self._out / "results.json"
        with suppress(OSError, UsageError), path.open("rb") as file:
            return read_results(path) if b'"judge_version":"0.1.0"' in file.readline() else None
        return None

    @cached_property
    def _sources(self) -> set[str]:
        submissions = self._results.submissions if self._results else ()
        return {source.text for each in submissions for source in each.sources}

    def is_own(self, name: str, path: Path) -> bool:
        """A gradebook cannot be made again from the results, so `grade` keeps a copy of that one."""
        if name.endswith(".html"):
            return is_unchanged_page(name, path)
        if not (self._results and (classroom := self._results.classroom)):
            return False
        match name:
            case "results.json" | "gradebook.csv" | "sources/.gridjudge":
                return True
            case "grades.csv":
                return path.read_bytes() == grades_csv(classroom)
            case "copies.csv":
                return path.read_bytes() == copies_csv(
                    classroom.identical, [row.student for row in classroom.roll]
                )
            case "feedback.zip":
                with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
                    return archive.comment == b"gridjudge feedback"
        return name.startswith("sources/") and lossless(path.read_bytes()) in self._sources

    def gradebook(self) -> bytes | None:
        path = self._out / "gradebook.csv"
        return path.read_bytes() if path.is_file() and self._results else None
