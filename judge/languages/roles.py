"""Which of a submission's files a program may start in, and what each of those seems to be."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import IntEnum
from pathlib import PurePosixPath

from judge.languages import file_names
from judge.languages.source_text import SourceText

_ASSERTS = re.compile(r"\b(assert\w*|unittest|pytest)\b")


class SourceRole(IntEnum):
    """What a file that could start seems to be, the likeliest to be the program first."""

    PROGRAM = 0
    AUXILIARY = 1  # a generator, a brute force, an example
    LIBRARY = 2  # another file that could start uses it
    TEST = 3
    STALE = 4


Roles = dict[SourceText, SourceRole]


class SentSources:
    """The sources of one submission, as they bear on one problem."""

    def __init__(
        self,
        sources: Sequence[SourceText],
        main_names: Collection[str],
        foreign: Collection[str],
        called: frozenset[str],
    ) -> None:
        """`foreign` names the files of other problems, and `called` what an exercise calls."""
        self.sources, self.main_names, self.foreign, self.called = sources, main_names, foreign, called
        # The name of a folder that holds everything says nothing of any one file.
        self._top = posixpath.commonpath([source.path.parent for source in sources])
        in_order = sorted(sources, key=lambda source: file_names.copy_number(source.name))
        self._latest_copies = {file_names.unnumbered(source.name): source.name for source in in_order}

    def is_named_as_main(self, source: SourceText) -> bool:
        return file_names.looks_like_main(source.path.name, self.main_names)

    def has_later_copy(self, source: SourceText) -> bool:
        return self._latest_copies[file_names.unnumbered(source.name)] != source.name

    def called_in(self, source: SourceText) -> frozenset[str]:
        """Returns the file's names that the exercise calls."""
        return source.outline.declared & self.called if self.called else frozenset()

    def role_by_name(self, source: SourceText) -> SourceRole:
        path = source.path.relative_to(self._top)
        is_named_for_problem = any(path.stem.casefold() == name.casefold() for name in self.main_names)
        name = str(path.parent if is_named_for_problem else path)  # a problem may be called "copy"
        if file_names.looks_stale(name):
            return SourceRole.STALE
        if file_names.looks_like_test(name) or source.needs_test_framework:
            return SourceRole.TEST
        return SourceRole.AUXILIARY if file_names.looks_auxiliary(name) else SourceRole.PROGRAM

    def starts(self, entry: str) -> Roles:
        """Returns the file that `entry` names, or those that an exercise calls, or else those that run."""
        written = [source for source in self.sources if source.language and source.text.strip()]
        for source in written:
            if entry in (str(source.path), source.path.name, source.path.stem):
                return {source: SourceRole.PROGRAM}
        return (not entry and self._called_starts(written)) or self._running_starts(written)

    def _called_starts(self, written: Sequence[SourceText]) -> Roles:
        """Files that define different parts of an exercise are one program, which starts in the first."""
        starts: list[SourceText] = []
        defining = filter(self.called_in, written)
        for source in sorted(
            defining, key=lambda each: (self.role_by_name(each), -len(self.called_in(each)))
        ):
            peers = [start for start in starts if start.language is source.language]
            if not peers or any(self._defines_the_same(source, start) for start in peers):
                starts.append(source)
        return {start: self.role_by_name(start) for start in starts}

    def _defines_the_same(self, source: SourceText, other: SourceText) -> bool:
        return (
            bool(self.called_in(source) & self.called_in(other)) if source.is_script else clash(source, other)
        )

    def _running_starts(self, written: Sequence[SourceText]) -> Roles:
        runnable = [source for source in written if source.is_script or source.has_main]
        users = {source: [user for user in runnable if _uses_any_copy(user, source)] for source in runnable}
        starts = _written_to_be_run(users)
        if not starts:
            fallback = [source for source in runnable if not users[source]] or runnable or written
            starts = [min(fallback, key=lambda source: source.name in self.foreign)]
            return {starts[0]: self.role_by_name(starts[0])}
        roles = {source: self.role_by_name(source) for source in runnable}
        for used in starts:
            for user in users[used]:
                if user in starts and roles[user] < SourceRole.TEST and self._is_test_of(user, used):
                    roles[user] = SourceRole.TEST
        for used in starts:
            if not used.is_package_main and any(roles[user] < SourceRole.TEST for user in users[used]):
                roles[used] = max(roles[used], SourceRole.LIBRARY)
        return {start: roles[start] for start in starts}

    def _is_test_of(self, user: SourceText, used: SourceText) -> bool:
        """A file tests the one that reads the input, if it asserts or if that one is named as main."""
        has_it_read = any(f"{name}(" in user.code for name in used.input_functions)
        if self.is_named_as_main(user) or not used.reads_input or has_it_read:
            return False
        if self.is_named_as_main(used) and used.has_entry_point:
            return not user.reads_input or self.role_by_name(user) is SourceRole.AUXILIARY
        return not user.reads_input and _ASSERTS.search(user.code) is not None


def _written_to_be_run(users: dict[SourceText, list[SourceText]]) -> list[SourceText]:
    """`users` has each runnable file, with those that use it."""
    importers = {user for found in users.values() for user in found if not user.is_package_file}

    def may_start(source: SourceText) -> bool:
        if source.is_package_main:
            return True
        return source.acts_when_run if users[source] else source.has_main or source in importers

    starts = list(filter(may_start, users))
    # A script that only defines things is no rival to one that does something.
    return [each for each in starts if each.acts_when_run or each in importers or each.reads_input] or starts


def clash(first: SourceText, second: SourceText) -> bool:
    """Says whether a program can hold only one of the two."""
    if first.path == second.path:
        return True
    if first.is_script or first.file_name in second.included or second.file_name in first.included:
        return False
    if first.outline.exclusive & second.outline.exclusive:
        return True
    is_shared = not first.conventions.links_by_type_names and first.outline.offered & second.outline.offered
    return bool(is_shared) and file_names.same_but_for_marks(first.name, second.name)


def without_copy_number(source: SourceText) -> SourceText:
    """Returns `util-1.h` as `util.h`."""
    plain = PurePosixPath(file_names.unnumbered(str(source.path)))
    return source if plain == source.path else replace(source, path=plain)


def _uses_any_copy(user: SourceText, source: SourceText) -> bool:
    is_other_copy = file_names.unnumbered(source.name) not in (source.name, file_names.unnumbered(user.name))
    return user.uses(source) or (is_other_copy and user.uses(without_copy_number(source)))
