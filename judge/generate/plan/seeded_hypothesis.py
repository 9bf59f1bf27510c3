"""Running Hypothesis so that a seed alone decides what it draws, and so that it writes no files."""

import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar
from unittest.mock import patch

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis.strategies import SearchStrategy

T = TypeVar("T")


class _Isolation:
    """Keeps the process's modules out of Hypothesis' draws, and its files out of the working folder.

    No setting does either, so both are patched while any thread is drawing.
    """

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.users = 0
        self.undo = ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        with self.lock:
            if not self.users:
                self._patch()
            self.users += 1
        try:
            yield
        finally:
            with self.lock:
                self.users -= 1
                if not self.users:
                    self.undo.close()

    def _patch(self) -> None:
        home: Any = configuration.storage_directory(intent_to_write=False)
        self.undo.callback(configuration.set_hypothesis_home_dir, getattr(home, "path", home))
        configuration.set_hypothesis_home_dir(self.undo.enter_context(tempfile.TemporaryDirectory()))
        try:  # these names are private, so any release may drop them
            from hypothesis.internal.conjecture import providers
            from hypothesis.internal.constants_ast import Constants

            self.undo.enter_context(patch.object(providers, "_get_local_constants", Constants))
            providers.CONSTANTS_CACHE.cache.clear()
            self.undo.callback(providers.CONSTANTS_CACHE.cache.clear)
        except (ImportError, AttributeError):
            warnings.warn(
                f"with Hypothesis {hypothesis.__version__}, tests that are not locked may differ from run "
                "to run. `judge gen PROBLEM --lock` keeps them the same.",
                RuntimeWarning,
                stacklevel=1,
            )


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
