"""Which of a cluster's workers may have which jobs."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from judge.engine.cluster import remote
from judge.languages.language import Language
from judge.languages.toolchain import MissingToolchainError
from judge.model.limits import Isolation

# Calls a function on some workers. A worker's exception is returned as its answer.
Ask = Callable[..., dict[str, Any]]
_STRENGTH = {Isolation.NONE: 0, Isolation.LANDLOCK: 1, Isolation.NAMESPACES: 2}


@dataclass(slots=True)
class Member:
    isolation: Isolation
    processor: str
    slots: int
    toolchains: dict[Language, str | None] = field(default_factory=dict)
    sent: dict[str, float] = field(default_factory=dict)  # when each file went, by digest
    sending: threading.Lock = field(default_factory=threading.Lock)


class WorkerRegistry:
    def __init__(
        self, ask: Ask, session_key: remote.SessionKey, least: Isolation, warn: Callable[[str], None]
    ) -> None:
        self.members: dict[str, Member] = {}  # replaced, never changed, so any thread may read it
        self.refused: set[str] = set()
        self.least = least
        self._versions: dict[Language, str] = {}
        self._ask = ask
        self._session_key = session_key
        self._warn = warn
        self._lock = threading.Lock()

    @property
    def weakest(self) -> Isolation:
        return min((member.isolation for member in self.members.values()), key=_STRENGTH.__getitem__)

    def update(self, threads_by_address: dict[str, int]) -> None:
        """Drops workers that have gone, and admits or refuses new ones."""
        members = {address: each for address, each in self.members.items() if address in threads_by_address}
        self.members = dict(members)
        new = threads_by_address.keys() - members.keys() - self.refused
        ours = remote.version()
        for address, theirs in self._ask(remote.version, workers=new).items():
            if theirs != ours:
                has = f"gridjudge {theirs}" if isinstance(theirs, str) else "no working gridjudge"
                self._refuse(address, f"it has {has}, and this is {ours}")
        for address, answer in self._ask(
            remote.describe, self._session_key, workers=new - self.refused
        ).items():
            if not isinstance(answer, tuple):
                self._refuse(address, str(answer))
            elif _STRENGTH[answer[0]] < _STRENGTH[self.least]:
                self._refuse(address, f"its isolation is {answer[0]}, which is weaker than {self.least}")
            else:
                members[address] = Member(answer[0], answer[1], min(answer[2], threads_by_address[address]))
        self.members = members

    def _refuse(self, address: str, reason: str) -> None:
        self.refused.add(address)
        self._warn(f"The worker {address} gets no jobs: {reason}.")

    def able(self, languages: Iterable[Language]) -> dict[str, Member]:
        """The workers that have all these languages. Raises if there are workers, and none has."""
        able = self.members
        for language in languages:
            self._learn(language, able)
            before, able = (
                able,
                {address: each for address, each in able.items() if each.toolchains.get(language)},
            )
            if before and not able and all(language in each.toolchains for each in before.values()):
                raise MissingToolchainError(f"no worker has {language.name}", hint=language.install)
        return able

    def _learn(self, language: Language, members: dict[str, Member]) -> None:
        with self._lock:
            unknown = {address for address, each in members.items() if language not in each.toolchains}
            answers = self._ask(remote.toolchain, self._session_key, language, workers=unknown)
            versions = Counter(sorted(each for each in answers.values() if isinstance(each, str)))
            if versions:  # one version judges the whole class, since another may give other verdicts
                self._versions.setdefault(language, versions.most_common(1)[0][0])
            for address, version in answers.items():
                is_able = isinstance(version, str) and version == self._versions[language]
                members[address].toolchains[language] = version if is_able else None
                if not is_able:
                    reason = "it lacks the toolchain"
                    if isinstance(version, str):
                        reason = f"it has {version}, and the others have {self._versions[language]}"
                    self._warn(f"The worker {address} gets no {language.name} jobs: {reason}.")
