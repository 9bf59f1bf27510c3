"""The ways to make one program of some sources: where it starts, and which version of each file it takes."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import PurePosixPath

from judge.languages import file_names
from judge.languages.language import Language
from judge.languages.source_text import SourceText

MAX_SELECTIONS = 24
_ASSERTS = re.compile(r"\b(assert\w*|unittest|pytest)\b")


class SourceRole(IntEnum):
    """What a file that could start seems to be, the likeliest to be the program first."""

    PROGRAM = 0
    AUXILIARY = 1  # a generator, a brute force, an example
    LIBRARY = 2  # another file that could start uses it
    TEST = 3
    STALE = 4


@dataclass(frozen=True, slots=True)
class SourceSelection:
    start: SourceText
    language: Language
    sources: tuple[SourceText, ...]  # all that is built, with `start`
    used: tuple[SourceText, ...]  # those that `start` leads to
    versions: tuple[SourceText, ...]  # those taken in place of another version
    role: SourceRole
    plain_rank: tuple[int, ...]  # lower is likelier, by what decides even where nothing can be run
    hint_rank: tuple[int, ...]  # by what is only a hint, and needs a run to confirm it
    notes: tuple[str, ...]
    spare: tuple[SourceText, ...]  # of `sources`, those that nothing was seen to use
    is_called: bool  # it defines something that the exercise calls

    @property
    def rank(self) -> tuple[int, ...]:
        return self.plain_rank + self.hint_rank

    @property
    def rank_without_a_run(self) -> tuple[int, ...]:
        """With nothing to confirm a hint, `util.h` is taken as it is, and not replaced by `util-1.h`."""
        return (*self.plain_rank, sum(bool(file_names.copy_number(each.name)) for each in self.versions))

    @property
    def label(self) -> str:
        return " with ".join(source.name for source in (self.start, *self.versions))

    @property
    def reads_input(self) -> bool:
        return any(source.reads_input for source in self.used)


def selections(
    sources: Sequence[SourceText],
    entry: str,
    main_names: Collection[str],
    foreign: Collection[str],
    cpp: Language,
    called: frozenset[str] = frozenset(),
) -> list[SourceSelection]:
    """The likeliest first. Of those that use the same code, one is kept.

    Where an exercise makes the calls, a program starts in a file that defines what is `called`.
    """
    files = _Submission(sources, main_names, foreign, cpp, called)
    roles = (not entry and files.defining()) or files.starts(entry)
    likeliest = sorted(
        roles, key=lambda start: (start.name in foreign, roles[start], not files.is_main(start))
    )
    found = [each for start in likeliest[:MAX_SELECTIONS] for each in files.selections(start, roles[start])]
    distinct: dict[frozenset[str], SourceSelection] = {}
    for selection in sorted(found, key=lambda selection: selection.rank):
        distinct.setdefault(frozenset(source.text for source in selection.used), selection)
    return list(distinct.values())[:MAX_SELECTIONS]


class _Submission:
    def __init__(
        self,
        sources: Sequence[SourceText],
        main_names: Collection[str],
        foreign: Collection[str],
        cpp: Language,
        called: frozenset[str],
    ) -> None:
        self.sources, self.main_names, self.foreign, self.called = sources, main_names, foreign, called
        self.cpp = cpp  # C files may join a C++ program
        # The name of a folder that holds everything says nothing of any one file.
        self.top = posixpath.commonpath([source.path.parent for source in sources])
        self.latest_copies = {
            file_names.unnumbered(source.name): source.name
            for source in sorted(sources, key=lambda source: file_names.copy_number(source.name))
        }

    def name(self, source: SourceText) -> str:
        return str(source.path.relative_to(self.top))

    def is_main(self, source: SourceText) -> bool:
        return file_names.looks_like_main(source.path.name, self.main_names)

    def is_superseded(self, source: SourceText) -> bool:
        return self.latest_copies[file_names.unnumbered(source.name)] != source.name

    def role_by_name(self, source: SourceText) -> SourceRole:
        name = self.name(source)
        if any(PurePosixPath(name).stem.casefold() == wanted.casefold() for wanted in self.main_names):
            name = str(PurePosixPath(name).parent)  # a problem may be called "copy"
        if file_names.looks_stale(name):
            return SourceRole.STALE
        if file_names.looks_like_test(name) or source.needs_test_framework:
            return SourceRole.TEST
        return SourceRole.AUXILIARY if file_names.looks_auxiliary(name) else SourceRole.PROGRAM

    def defining(self) -> dict[SourceText, SourceRole]:
        called = self.called
        starts: list[SourceText] = []
        written = [source for source in self.sources if called and source.language]
        for source in sorted(
            written, key=lambda each: (self.role_by_name(each), -len(each.declared & called))
        ):
            # Files that define different parts of it are one program.
            peers = [start for start in starts if start.language is source.language]
            own = source.declared & called
            if own and (not peers or any(_is_rival(source, start, own) for start in peers)):
                starts.append(source)
        return {start: self.role_by_name(start) for start in starts}

    def starts(self, entry: str) -> dict[SourceText, SourceRole]:
        written = [source for source in self.sources if source.language and source.text.strip()]
        for source in written:
            if entry in (str(source.path), source.path.name, source.path.stem):
                return {source: SourceRole.PROGRAM}
        runnable = [source for source in written if source.is_script or source.has_main]
        users = {source: [user for user in runnable if _uses_any_copy(user, source)] for source in runnable}
        importers = {user for found in users.values() for user in found if user.path.stem != "__init__"}
        starts = [
            source
            for source in runnable
            if source.path.stem == "__main__"
            or (source.acts_when_run if users[source] else source.has_main or source in importers)
        ]
        # A script that only defines things is no rival to one that does something.
        starts = [
            each for each in starts if each.acts_when_run or each in importers or each.reads_input
        ] or starts
        roles = {start: self.role_by_name(start) for start in starts}
        for used in starts:
            for user in users[used]:
                if user in roles and roles[user] < SourceRole.TEST and self._tries_out(user, used):
                    roles[user] = SourceRole.TEST
        for used in starts:
            is_used = any(roles.get(user, self.role_by_name(user)) < SourceRole.TEST for user in users[used])
            if is_used and used.path.stem != "__main__":
                roles[used] = max(roles[used], SourceRole.LIBRARY)
        fallback = [source for source in runnable if not users[source]] or runnable or written
        last_resort = min(fallback, key=lambda source: source.name in self.foreign)
        return roles or {last_resort: self.role_by_name(last_resort)}

    def _tries_out(self, user: SourceText, used: SourceText) -> bool:
        """Whether `user` is a test of the program `used`, and not a program that has it as a library."""
        has_it_read = any(f"{name}(" in user.code for name in used.input_functions)
        if self.is_main(user) or not used.reads_input or has_it_read:
            return False
        if self.is_main(used) and used.has_entry_point:
            return not user.reads_input or self.role_by_name(user) is SourceRole.AUXILIARY
        return not user.reads_input and _ASSERTS.search(user.code) is not None

    def selections(self, start: SourceText, role: SourceRole) -> Iterator[SourceSelection]:
        """With the likeliest version of each file, and then with each other version in turn."""
        pool = [source for source in self.sources if _may_join(source, start, self.cpp)]
        pool = _with_first_names(sorted(pool, key=lambda source: self._doubt(source, start)), start)
        likeliest = self._select(start, role, pool)
        yield likeliest
        for other in pool:
            if other.name not in self.foreign and any(_clash(other, each) for each in likeliest.versions):
                yield self._select(start, role, [other, *(each for each in pool if each is not other)])

    def _doubt(self, source: SourceText, start: SourceText) -> tuple[bool, bool, bool, int, bool]:
        steps = len(set(source.path.parents) ^ set(start.path.parents))
        aside = self.role_by_name(source) > self.role_by_name(start)
        return source.name in self.foreign, not start.uses(source), aside, steps, self.is_superseded(source)

    def _select(self, start: SourceText, role: SourceRole, pool: Sequence[SourceText]) -> SourceSelection:
        """Of files that clash, the first in `pool` is taken."""
        allowed, clashing = [start], []
        for source in pool:
            if source is not start and not any(_clash(source, other) for other in allowed):
                allowed.append(source)
            elif source is not start:
                clashing.append(source)
        # A driver may call into several files.
        parts = (each for each in allowed[1:] if self._is_called(each) and self._comes_along(each, start))
        used = [start, *(each for each in parts if not each.is_script and each.language is start.language)]
        unused = [source for source in allowed if source not in used]
        for user in used:
            for source in list(unused):
                if self._needs(user, source, used):
                    used.append(source)
                    unused.remove(source)
        with_cpp = any(map(_is_cpp, used))  # otherwise a stray C++ file must not make C++ of a C program
        along = (
            each for each in unused if self._comes_along(each, start) and (with_cpp or not _is_cpp(each))
        )
        kept = [*used, *along]
        rivals = [source for source in clashing if source.name not in self.foreign]
        versions = [
            source
            for source in used[1:]
            if any(_clash(source, other) and source.text != other.text for other in rivals)
        ]
        assert start.language
        doubts = [self._doubt(source, start) for source in versions]
        order = {source.name: place for place, source in enumerate(self.sources)}
        left_out = [
            source.name
            for source in rivals
            if not source.has_main and not source.is_script and all(source.text != each.text for each in kept)
        ]
        return SourceSelection(
            start,
            self.cpp if with_cpp else start.language,
            tuple(sorted(kept, key=lambda source: order[source.name])),
            tuple(used),
            tuple(versions),
            role,
            plain_rank=(
                start.name in self.foreign,
                role,
                start.path.stem != "__main__",
                *(sum(doubt[part] for doubt in doubts) for part in (1, 2, 3)),
            ),
            hint_rank=(
                not self.is_main(start),
                not any(source.reads_input for source in used),
                sum(map(self.is_superseded, (start, *versions))),
            ),
            notes=tuple(f"{name} was left out: another file defines the same." for name in left_out),
            spare=tuple(source for source in kept if source.language and source not in used),
            is_called=self._is_called(start),
        )

    def _is_called(self, source: SourceText) -> bool:
        return bool(self.called and source.declared & self.called)

    def _needs(self, user: SourceText, source: SourceText, used: Sequence[SourceText]) -> bool:
        if user.uses(source):
            # Of two files with one name the nearer is met first. The other needs its folder named.
            has_namesake = not source.offers and any(other.file_name == source.file_name for other in used)
            return not has_namesake or source.path.parent.name in user.words
        if source.is_script:
            return source.file_name == "__init__.py" and source.path.parent in user.path.parents
        if source.language is None or source.is_java or source.has_main:
            return False
        is_its_header = user.language is None and user.path.stem == source.path.stem
        if source.offers:
            wanted = user.free_words & source.offers
            return bool(wanted and wanted.difference(*(each.offers for each in used))) or (
                is_its_header and user.path.parent == source.path.parent
            )
        has_its_variables = "extern" in user.words and source.name not in self.foreign
        return is_its_header or has_its_variables or source.path.stem in user.words - {"main"}

    def _comes_along(self, source: SourceText, start: SourceText) -> bool:
        """Whether a file is built although no use of it was seen: not every use can be."""
        if source.name in self.foreign:
            return False
        if source.is_script or source.language is None:
            return True
        copies = (other for other in self.sources if other is not source)
        is_copy = any(
            file_names.unnumbered(source.name) == file_names.unnumbered(each.name) for each in copies
        )
        aside = self.role_by_name(source) > max(self.role_by_name(start), SourceRole.PROGRAM)
        return not (source.has_main or aside or is_copy)


def _is_cpp(source: SourceText) -> bool:
    return source.language is not None and source.language.id == "cpp"


def _is_rival(source: SourceText, start: SourceText, called: frozenset[str]) -> bool:
    return not called.isdisjoint(start.declared) if source.is_script else _clash(source, start)


def _may_join(source: SourceText, start: SourceText, cpp: Language) -> bool:
    assert start.language
    language = cpp if start.language.id == "c" else start.language
    if source.language is None:
        return source.path.suffix.lower() in language.headers
    is_c = (language.id, source.language.id) == ("cpp", "c")
    if source.needs_test_framework or not (is_c or source.path.suffix in language.extensions):
        return False
    return source.is_script or source.is_java or not source.has_main or start.uses(source)


def _clash(first: SourceText, second: SourceText) -> bool:
    """Whether a program can hold only one of the two."""
    if first.file_name == second.file_name and first.path == second.path:
        return True
    if first.file_name in second.included or second.file_name in first.included:
        return False
    if first.definitions & second.definitions:
        return True
    is_shared = not first.is_java and bool(first.offers & second.offers)
    return is_shared and file_names.same_but_for_marks(first.name, second.name)


def _with_first_name(source: SourceText) -> SourceText:
    plain = PurePosixPath(file_names.unnumbered(str(source.path)))
    return source if plain == source.path else replace(source, path=plain)


def _uses_any_copy(user: SourceText, source: SourceText) -> bool:
    is_other_copy = file_names.unnumbered(source.name) not in (source.name, file_names.unnumbered(user.name))
    return user.uses(source) or (is_other_copy and user.uses(_with_first_name(source)))


def _with_first_names(pool: Sequence[SourceText], start: SourceText) -> list[SourceText]:
    """Gives `util-1.h` its name back where the others ask for `util.h`."""
    renamed = []
    for source in pool:
        plain = _with_first_name(source)
        users = [user for user in (start, *pool) if user is not source] if plain is not source else []
        if source.path.suffix == ".rs":
            is_wanted = any(plain.path.stem in user.words for user in users)
        else:
            is_wanted = any(user.uses(plain) for user in users) and not source.is_java
        is_named = any(source.path.stem in user.text for user in users)
        renamed.append(plain if is_wanted and not is_named and source is not start else source)
    return renamed
