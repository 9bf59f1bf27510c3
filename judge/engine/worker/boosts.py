"""Boosts: what is built once for a toolchain to make it quicker, such as a precompiled header."""

import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from judge.engine.worker.compiler import Compiler
from judge.languages.language import Language, ToolchainCache
from judge.languages.toolchain import stamp
from judge.model.program import SourceFile
from judge.store.keys import key_of
from judge.store.store import Store


class Boosts:
    def __init__(self, store: Store, compiler: Compiler) -> None:
        self._store = store
        self._compiler = compiler
        self._counting = threading.Lock()
        self._making: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def _key(self, language: Language) -> str:
        toolchain = self._compiler.toolchain(language)
        return key_of("boost", language, toolchain, stamp(toolchain.tools))

    def existing(self, language: Language) -> Path | None:
        """The language's boost, if it has been made."""
        kept = self._store.folder(self._key(language)) if language.boost else None
        return kept[0] if kept and kept[1] else None

    def count_use(self, language: Language, files: Sequence[SourceFile] = ()) -> Path | None:
        """Counts one more use for the boost, and makes it once there have been enough."""
        boost = language.boost
        if not boost or (boost.when and not any(re.search(boost.when.encode(), file.data) for file in files)):
            return None
        key = self._key(language)
        if self._store.folder(key) is None and self._one_more_use(key) >= boost.after:
            self._make(language, boost, key)
        return self.existing(language)

    def _one_more_use(self, key: str) -> int:
        with self._counting:
            uses: int = (self._store.recall(key) or 0) + 1
            self._store.remember(key, uses)
        return uses

    def _make(self, language: Language, boost: ToolchainCache, key: str) -> None:
        """Nobody waits: while one thread makes it, the others go on without it."""
        if not self._making[key].acquire(blocking=False):
            return
        try:
            if self._store.folder(key) is None:
                folder = self._compiler.write([SourceFile(name, text.encode()) for name, text in boost.files])
                made = all(
                    self._compiler.run(language, step, folder, None, {}).exit_code == 0 for step in boost.make
                )
                self._store.keep_folder(key, folder if made else self._store.workspace(), made)
        finally:
            self._making[key].release()
