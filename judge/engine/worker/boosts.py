"""Boosts: what is built once for a toolchain to make it quicker, such as a precompiled header."""

import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from judge.engine.worker.compiler import Compiler
from judge.languages.language import Language
from judge.languages.toolchain import (
    stamp,
)
from judge.model.program import SourceFile
from judge.store.keys import key_of
from judge.store.store import Store


class Boosts:
    def __init__(self, store: Store, compiler: Compiler) -> None:
        self._store = store
        self._compiler = compiler
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def _key(self, language: Language) -> str:
        toolchain = self._compiler.toolchain(language)
        return key_of("boost", language, toolchain, stamp(toolchain.tools))

    def existing(self, language: Language) -> Path | None:
        """The language's boost, if it has been made."""
        kept = self._store.folder(self._key(language)) if language.boost else None
        return kept[0] if kept and kept[1] else None

    def earned(self, language: Language, files: Sequence[SourceFile] = ()) -> Path | None:
        """Counts one more use for the boost, and makes it once there have been enough."""
        boost = language.boost
        if not boost or (boost.when and not any(re.search(boost.when.encode(), file.data) for file in files)):
            return None
        key = self._key(language)
        if self._store.folder(key) is None and self._locks[key].acquire(blocking=False):  # nobody waits
            try:
                uses = (self._store.recall(key) or 0) + 1
                self._store.remember(key, uses)
                if uses >= boost.after:
                    folder = self._compiler.write(
                        [SourceFile(name, text.encode()) for name, text in boost.files]
                    )
                    made = all(
                        self._compiler.run(language, step, folder, None, {}).exit_code == 0
                        for step in boost.make
                    )
                    self._store.keep_folder(key, folder if made else self._store.workspace(), made)
            finally:
                self._locks[key].release()
        return self.existing(language)
