"""How C and C++ programs are laid out: their headers, and what each file defines."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages.c.linking import with_libraries
from judge.languages.drivers import Joined
from judge.languages.file_names import looks_stale
from judge.languages.generic import conventions as generic
from judge.languages.language import Language
from judge.languages.programs import compiled_names
from judge.languages.source_text import INCLUDE, SourceText
from judge.model.config import Config
from judge.model.exercise import Exercise
from judge.model.program import Program

_C_HEADER = re.compile(r"(assert|complex|ctype|errno|float|limits|math|memory|signal|std\w+|string|time)\.h")


class Conventions(generic.Conventions):
    def outline(self, source: SourceText) -> generic.Outline:
        from judge.languages.c.outline import outline  # a lone file needs no parser

        return outline(source)

    def linked(self, joined: Joined, program: Program, exercise: Exercise) -> Joined:
        return with_libraries(joined, program, exercise)

    def files_nearby(self, text: str, folder: Path, config: Config) -> Iterator[Path]:
        """Yields headers such as testlib.h, from the folder, the two above it, or $JUDGE_INCLUDE."""
        folders = [folder, *folder.parents[:2], *filter(None, [config.include])]
        for name in INCLUDE.findall(text):
            if re.fullmatch(r"[\w.-]+\.(h|hpp)", name):
                yield from [each / name for each in folders if (each / name).is_file()][:1]

    def portable_commands(self, program: Program, language: Language) -> tuple[str, list[str]] | None:
        compiler = "cc -O2 -std=gnu11" if ".c" in language.extensions else "c++ -O2 -std=gnu++17"
        sources = shlex.join(f"./{name}" for name in compiled_names(program.files, language))
        return f"{compiler} -I. -o program {sources} -lm", ['"$here"/program']

    def with_includes_found(
        self, sources: list[SourceText], names: Mapping[PurePosixPath, str]
    ) -> list[SourceText]:
        headers = {names[source.path]: source.text for source in sources if source.language is None}
        return [_with_headers_found(source, names[source.path], headers) for source in sources]


def _with_headers_found(source: SourceText, name: str, headers: dict[str, str]) -> SourceText:
    """An IDE knows the project's include folders, and Windows and macOS ignore the case of names."""
    notes = [source.note] if source.note else []

    def found(line: re.Match[str]) -> str:
        wanted = line[1]
        nearby = [posixpath.normpath(posixpath.join(base, wanted)) for base in (posixpath.dirname(name), "")]
        if not line[0].endswith('"') or _C_HEADER.fullmatch(wanted) or not headers.keys().isdisjoint(nearby):
            return line[0]
        ending = "/" + re.sub(r"^(\.\.?/)+", "", wanted.replace("\\", "/")).lower()
        fitting = [header for header in headers if f"/{header.lower()}".endswith(ending)]
        fitting = [header for header in fitting if not looks_stale(header)] or fitting
        if len({headers[header] for header in fitting}) != 1:
            return line[0]
        notes.append(f'{name} includes "{wanted}", which was found as "{fitting[0]}".')
        return f'#include "{fitting[0]}"'

    text = INCLUDE.sub(found, source.text)
    return replace(source, text=text, note=" ".join(notes))
