"""When a precompiled header is made."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from support.configured import Judge, language_named

from judge.languages.language import ToolchainCache
from judge.model.program import SourceFile

USER = [SourceFile("a.c", b"#include <all.h>")]


@pytest.fixture
def boosts(own_cache):
    with Judge() as judge:
        yield judge.engine.worker.builder.boosts


def c_with_a_header(after):
    make = ("{cc}", "-x", "c-header", "all.h")
    boost = ToolchainCache((("all.h", "int a;"),), (make,), when="all.h", after=after)
    return replace(language_named("c"), boost=boost)


def test_only_programs_that_use_the_header_count(boosts):
    language = c_with_a_header(after=2)
    assert boosts.count_use(language, [SourceFile("a.c", b"")]) is None
    assert boosts.count_use(language, USER) is None
    assert (boosts.count_use(language, USER) / "all.h.gch").is_file()


def test_programs_that_are_built_at_the_same_moment_all_count(boosts):
    language, together = c_with_a_header(after=8), threading.Barrier(8)

    def build(_):
        together.wait()
        boosts.count_use(language, USER)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(build, range(8)))
    assert boosts.existing(language)
