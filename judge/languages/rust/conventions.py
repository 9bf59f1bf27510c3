"""A Rust file names the others with `mod`."""

from judge.languages.generic import conventions as generic
from judge.languages.source_text import SourceText


class Conventions(generic.Conventions):
    def asks_for(self, user: SourceText, source: SourceText) -> bool:
        return source.path.stem in user.words
