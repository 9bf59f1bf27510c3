"""Where a program uses a name that its exercise forbids. Each language's `names.py` finds the places."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from judge.languages.homes import names_of
from judge.languages.language import Language
from judge.model.program import SourceFile

_MAX_LISTED = 10


@dataclass(frozen=True, slots=True, order=True)
class Use:
    file: str
    line: int  # from 1
    name: str  # as `forbid` spells it
    is_certain: bool = True  # False: it may be the student's own function or method of that name


@lru_cache(maxsize=32)  # a program is looked at for each of its jobs
def forbidden_uses(
    files: tuple[SourceFile, ...],
    language: Language,
    names: tuple[str, ...],
    provided: tuple[SourceFile, ...] = (),
) -> tuple[Use, ...]:
    """Returns the uses in `files`, in order. What `provided` defines counts as the program's own."""
    suffixes = (*language.extensions, *language.headers)
    sources = [file for file in provided if file.name.endswith(suffixes)]
    return tuple(sorted(set(names_of(language).find_uses(files, sources, names))))


def as_compiler_messages(uses: Sequence[Use], files: Sequence[SourceFile]) -> str:
    lines = {file.name: file.data.decode(errors="replace").split("\n") for file in files if uses}
    return "\n".join(
        f'{use.file}:{use.line}: error: "{use.name}" is forbidden in this exercise\n'
        f"    {''.join(lines[use.file][use.line - 1 : use.line]).strip()[:200]}"
        for use in uses[:_MAX_LISTED]
    )
