"""Running Hypothesis so that a seed alone decides what it draws, and so that it writes no files."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar
from unittest.mock import patch

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis.internal import constants_ast
from hypothesis.internal.conjecture import providers
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")


class _Isolation:
    """Hypothesis mixes the constants of every local module into its draws, and keeps files in the
    working folder. No setting turns off either, so both are patched while any thread is drawing.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.undo = ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self.lock:
            if not self.users:
                home: Any = configuration.storage_directory(intent_to_write=False)
                self.undo.callback(configuration.set_hypothesis_home_dir, getattr(home, "path", home))
                configuration.set_hypothesis_home_dir(self.undo.enter_context(tempfile.TemporaryDirectory()))
                self.undo.enter_context(
                    patch.object(providers, "_get_local_constants", constants_ast.Constants)
                )
            self.users += 1
        providers.CONSTANTS_CACHE.cache.clear()
        try:
            yield
        finally:
            providers.CONSTANTS_CACHE.cache.clear()
            with self.lock:
                self.users -= 1
                if not self.users:
                    self.undo.close()


isolated = _Isolation().held


def run(strategy: SearchStrategy[T], visit: Callable[[T], None], count: int, seed: int) -> None:
    """Visits up to `count` draws. `visit` may call `hypothesis.target` to steer the later ones."""
    raised: list[BaseException] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.target),
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def drawn(value: Any) -> None:
        try:
            visit(value)
        except Exception as error:  # Hypothesis would take it for a failing test, and replay it
            raised.append(error)
            raise _StopDrawing from None

    with isolated():
        try:
            drawn()
        except _StopDrawing:
            raise raised[0] from None


class _StopDrawing(BaseException):
    pass


def examples(strategy: SearchStrategy[T], count: int, seed: int) -> list[T]:
    found: list[T] = []
    run(strategy, found.append, count, seed)
    return found
