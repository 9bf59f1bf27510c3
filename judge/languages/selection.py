"""The ways to make one program of a submission's sources, ranked by how likely each is to be meant."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.languages import file_names
from judge.languages.language import Language
from judge.languages.roles import SentSources, SourceRole, clash, without_copy_number
from judge.languages.source_text import SourceText

MAX_SELECTIONS = 24


class _Distance(NamedTuple):
    """Why a file may not be the version that a start is meant to have. An earlier field weighs more."""

    is_foreign: bool
    is_not_named_by_start: bool
    is_set_aside: bool  # its name or its folder's says that it is old, a test or a tool
    folder_steps: int
    has_later_copy: bool


class Evidence(NamedTuple):
    """What counts against a program even where nothing can be run. An earlier field weighs more."""

    is_foreign: bool
    role: SourceRole
    is_not_package_main: bool
    versions_not_named: int
    versions_set_aside: int
    folder_steps: int


class Hints(NamedTuple):
    """What counts against a program only where a run can confirm the choice."""

    is_not_named_as_main: bool
    reads_no_input: bool
    earlier_copies: int


@dataclass(frozen=True, order=True, slots=True)
class Rank:
    """The lower is the likelier."""

    evidence: Evidence
    hints: Hints
    numbered_versions: int = field(compare=False)

    @property
    def without_a_run(self) -> tuple[Evidence, int]:
        """With nothing to confirm a hint, `util.h` is taken as it is, and not replaced by `util-1.h`."""
        return self.evidence, self.numbered_versions


@dataclass(frozen=True, slots=True)
class SourceSelection:
    start: SourceText
    language: Language
    sources: tuple[SourceText, ...]  # all that is built, with `start`
    used: tuple[SourceText, ...]  # those that `start` leads to
    versions: tuple[SourceText, ...]  # those taken in place of another version
    rank: Rank
    notes: tuple[str, ...]
    is_called: bool  # it defines something that the exercise calls

    @property
    def role(self) -> SourceRole:
        return self.rank.evidence.role

    @property
    def spare(self) -> list[SourceText]:
        """Returns the sources that are built although nothing was seen to use them."""
        return [source for source in self.sources if source.language and source not in self.used]

    @property
    def label(self) -> str:
        return " with ".join(source.name for source in (self.start, *self.versions))

    @property
    def reads_input(self) -> bool:
        return not self.rank.hints.reads_no_input


def selections(sent: SentSources, entry: str, languages: Collection[Language]) -> list[SourceSelection]:
    """Returns the likeliest first. Of those that use the same code, one is kept."""
    roles = sent.starts(entry)
    starts = sorted(
        roles, key=lambda each: (each.name in sent.foreign, roles[each], not sent.is_named_as_main(each))
    )
    selectors = (_Selector(sent, start, roles[start], languages) for start in starts[:MAX_SELECTIONS])
    found = [selection for selector in selectors for selection in selector.selections()]
    distinct: dict[frozenset[str], SourceSelection] = {}
    for selection in sorted(found, key=lambda selection: selection.rank):
        distinct.setdefault(
            frozenset(source.text for source in (*selection.used, *selection.versions)), selection
        )
    return list(distinct.values())[:MAX_SELECTIONS]


class _Selector:
    """It finds the files that go with one start."""

    def __init__(
        self, sent: SentSources, start: SourceText, role: SourceRole, languages: Collection[Language]
    ) -> None:
        assert start.language
        self._sent, self._start, self._role, self._language = sent, start, role, start.language
        # A program that starts in C is built as C++ if it uses a C++ file.
        self._widest = next(
            (each for each in languages if start.path.suffix in each.also_compiles), start.language
        )

    def selections(self) -> Iterator[SourceSelection]:
        """Yields the one with the likeliest version of each file, and then each other version in turn."""
        pool = self._with_wanted_names(sorted(filter(self._may_join, self._sent.sources), key=self._distance))
        likeliest = self._select(pool)
        yield likeliest
        for other in pool:
            if other.name not in self._sent.foreign and any(
                clash(other, each) for each in likeliest.versions
            ):
                yield self._select([other, *(each for each in pool if each is not other)])

    def _may_join(self, source: SourceText) -> bool:
        language = self._widest
        if source.language is None or source.path.suffix.lower() in language.headers:
            return source.path.suffix.lower() in language.headers
        if (
            source.needs_test_framework
            or source.path.suffix not in language.extensions + language.also_compiles
        ):
            return False
        may_have_main = source.is_script or source.conventions.links_by_type_names
        return may_have_main or not source.has_main or self._start.uses(source)

    def _distance(self, source: SourceText) -> _Distance:
        sent, start = self._sent, self._start
        return _Distance(
            is_foreign=source.name in sent.foreign,
            is_not_named_by_start=not start.uses(source),
            is_set_aside=sent.role_by_name(source) > sent.role_by_name(start),
            folder_steps=len(set(source.path.parents) ^ set(start.path.parents)),
            has_later_copy=sent.has_later_copy(source),
        )

    def _with_wanted_names(self, pool: Sequence[SourceText]) -> list[SourceText]:
        """Gives `util-1.h` its name back where the others ask for `util.h`."""

        def renamed(source: SourceText) -> SourceText:
            if source is self._start or (plain := without_copy_number(source)) is source:
                return source
            users = [user for user in (self._start, *pool) if user is not source]
            is_wanted = any(source.conventions.asks_for(user, plain) for user in users)
            return plain if is_wanted and not any(source.path.stem in user.text for user in users) else source

        return list(map(renamed, pool))

    def _select(self, pool: Sequence[SourceText]) -> SourceSelection:
        """Of files that clash, the first in `pool` is taken."""
        sent, start = self._sent, self._start
        allowed, rivals = [start], []
        for source in (source for source in pool if source is not start):
            if not any(clash(source, other) for other in allowed):
                allowed.append(source)
            elif source.name not in sent.foreign:
                rivals.append(source)
        used = self._used(allowed[1:])
        language = self._widest if any(each.language is self._widest for each in used) else self._language
        spare = (each for each in allowed if each not in used and self._is_built_unused(each, language))
        kept = [*used, *spare]
        versions = [
            each
            for each in kept[1:]
            if any(clash(each, rival) and each.text != rival.text for rival in rivals)
        ]
        left_out = [
            rival.name
            for rival in rivals
            if not (rival.has_main or rival.is_script) and all(rival.text != each.text for each in kept)
        ]
        order = {source.name: place for place, source in enumerate(sent.sources)}
        return SourceSelection(
            start,
            language,
            tuple(sorted(kept, key=lambda source: order[source.name])),
            tuple(used),
            tuple(versions),
            self._rank(used, versions),
            notes=tuple(f"{name} was left out: another file defines the same." for name in left_out),
            is_called=bool(sent.called_in(start)),
        )

    def _rank(self, used: Sequence[SourceText], versions: Sequence[SourceText]) -> Rank:
        sent, start = self._sent, self._start
        distances = list(map(self._distance, versions))
        evidence = Evidence(
            is_foreign=start.name in sent.foreign,
            role=self._role,
            is_not_package_main=not start.is_package_main,
            versions_not_named=sum(each.is_not_named_by_start for each in distances),
            versions_set_aside=sum(each.is_set_aside for each in distances),
            folder_steps=sum(each.folder_steps for each in distances),
        )
        hints = Hints(
            is_not_named_as_main=not sent.is_named_as_main(start),
            reads_no_input=not any(source.reads_input for source in used),
            earlier_copies=sum(map(sent.has_later_copy, (start, *versions))),
        )
        return Rank(evidence, hints, sum(bool(file_names.copy_number(each.name)) for each in versions))

    def _used(self, others: Sequence[SourceText]) -> list[SourceText]:
        """Returns the start, the other files that a driver calls into, and all that those lead to."""
        linked = (each for each in others if not each.is_script and each.language is self._language)
        called = (each for each in linked if self._sent.called_in(each))
        used = [self._start, *(each for each in called if self._is_built_unused(each, self._language))]
        for user in used:
            for source in others:
                if source not in used and self._needs(user, source, used):
                    used.append(source)
        return used

    def _needs(self, user: SourceText, source: SourceText, used: Sequence[SourceText]) -> bool:
        if user.uses(source):
            # Of two files with one name the nearer is met first. The other needs its folder named.
            has_namesake = any(other.file_name == source.file_name for other in used)
            return not has_namesake or bool(source.outline.offered) or source.path.parent.name in user.words
        if source.is_script:
            return source.is_package_file and source.path.parent in user.path.parents
        if source.language is None or source.conventions.links_by_type_names or source.has_main:
            return False
        is_its_header = user.language is None and user.path.stem == source.path.stem
        if offered := source.outline.offered:
            lacking = (user.free_words & offered).difference(*(each.outline.offered for each in used))
            return bool(lacking) or (is_its_header and user.path.parent == source.path.parent)
        has_its_variables = "extern" in user.words and source.name not in self._sent.foreign
        return is_its_header or has_its_variables or source.path.stem in user.words - {"main"}

    def _is_built_unused(self, source: SourceText, language: Language) -> bool:
        """Not every use can be seen, so a file is built unless it is a program, a copy or set aside."""
        sent = self._sent
        if source.name in sent.foreign:
            return False
        if source.is_script or source.language is None:
            return True
        if (
            source.language is self._widest is not language
        ):  # a stray C++ file does not make C++ of a C program
            return False
        plain_name = file_names.unnumbered(source.name)
        copies = (each for each in sent.sources if file_names.unnumbered(each.name) == plain_name)
        is_copy = sum(1 for _ in copies) > 1
        return not (source.has_main or is_copy or self._distance(source).is_set_aside)
