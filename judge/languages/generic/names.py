"""For a language with no grammar here. A word in its code may be a use, but is never known to be one."""

import re
from collections.abc import Iterator, Sequence

from judge.languages.forbidden import Use
from judge.model.program import SourceFile

_COMMENT_LINE = re.compile(r"\s*(#|//|--|;|%)")


def find_uses(
    files: Sequence[SourceFile], provided: Sequence[SourceFile], names: Sequence[str]
) -> Iterator[Use]:
    for name in names:
        word = re.compile(r"(?<!\w){}(?!\w)".format(re.escape(re.split(r"\.|::", name)[-1])))
        for file in files:
            for number, line in enumerate(file.data.decode(errors="replace").split("\n"), 1):
                if word.search(line) and not _COMMENT_LINE.match(line):
                    yield Use(file.name, number, name, is_certain=False)
