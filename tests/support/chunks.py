"""Making small data go the way that large data does."""

from contextlib import contextmanager

import pytest

from judge.checkers import compare
from judge.fields import cursor
from judge.files import pieces
from judge.model import packed


@contextmanager
def tiny_chunks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cursor, "LARGE_BYTES", 0)
        patch.setattr(packed.in_chunks, "__defaults__", (2,))
        for module in (compare, cursor, pieces, packed):
            for name, size in (("PIECE_BYTES", 4), ("CHUNK_LENGTH", 2), ("MOST_UNPACKED", 2)):
                if hasattr(module, name):
                    patch.setattr(module, name, size)
        yield
