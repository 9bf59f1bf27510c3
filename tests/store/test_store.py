from contextlib import closing
from dataclasses import dataclass

import pytest
from support.configured import Store

from judge.model.limits import Limits


class Tool:
    """Counts its calls. Its results depend only on its `fingerprint`."""

    def __init__(self, store):
        self.store, self.fingerprint, self.calls = store, "first", 0

    def limits(self, *arguments) -> tuple[Limits, ...]:
        self.calls += 1
        return (Limits(len(arguments), 2),)

    def nothing(self) -> Limits | None:
        self.calls += 1

    def blob(self) -> str:
        self.calls += 1
        return self.store.put(b"x" * 1000)


@dataclass(frozen=True)
class Lookalike:
    cpu_ms: float = 1
    memory_bytes: int = 2
    output_bytes: int = 3
    processes: int = 4
    idle_ms: float = 5


@pytest.fixture
def tool(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Tool(store)


def test_a_repeated_call_is_answered_from_the_store_with_its_type(tool):
    for _ in range(2):
        assert tool.store.cached(tool.limits, "a") == (Limits(1, 2),)
        assert tool.store.cached(tool.nothing) is None
    assert tool.calls == 2


def test_every_argument_and_the_object_of_a_method_are_in_the_key(tool):
    arguments = ["a", "b", b"a", {1}, {2}, Limits(1, 2, 3, 4, 5), Limits(1, 2, 3, 4, 6), Lookalike()]
    for argument in arguments:
        tool.store.cached(tool.limits, argument)
    tool.fingerprint = "second"
    tool.store.cached(tool.limits, "a")
    assert tool.calls == len(arguments) + 1


def test_an_input_that_the_key_cannot_see_is_refused(tool):
    def closure() -> int:
        return tool.calls

    with pytest.raises(TypeError, match="cache key"):
        tool.store.cached(closure)
    with pytest.raises(TypeError, match="cache key"):
        tool.store.cached(tool.limits, object())


def test_a_result_is_made_again_on_a_rerun_or_when_it_is_not_reusable(tool):
    tool.store.cached(tool.limits, reusable=lambda result: False)
    tool.store.cached(tool.limits)
    tool.store.cached(tool.limits, rerun=True)
    tool.store.cached(tool.limits, reusable=lambda result: False)
    assert tool.calls == 4


def test_a_result_whose_blob_was_lost_is_made_again(tool, tmp_path):
    digest = tool.store.cached(tool.blob)
    next(tmp_path.rglob(digest)).unlink()
    with closing(Store(tmp_path)) as later:
        assert later.get(later.cached(Tool(later).blob)) == b"x" * 1000
