"""Stands in for the decorators of gradescope-utils, so that tests written for Gradescope run without it."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

Test = Callable[..., Any]


def _setting(attribute: str) -> Callable[..., Callable[[Test], Test]]:
    def decorator(val: object = None, *more: object) -> Callable[[Test], Test]:
        def mark(test: Test) -> Test:
            setattr(test, attribute, val)
            return test

        return mark

    return decorator


weight, number, tags = _setting("__weight__"), _setting("__number__"), _setting("__tags__")
visibility, hide_errors = _setting("__visibility__"), _setting("__hide_errors__")


def _passing_a_setter(keyword: str, attribute: str, test: Test) -> Test:
    @functools.wraps(test)
    def with_setter(*arguments: object, **keywords: object) -> Any:
        keywords[keyword] = lambda value: setattr(with_setter, attribute, value)
        return test(*arguments, **keywords)

    return with_setter


def partial_credit(weight: float) -> Callable[[Test], Test]:
    return lambda test: _passing_a_setter("set_score", "__score__", _setting("__weight__")(weight)(test))


def leaderboard(column_name: str, sort_order: str = "desc") -> Callable[[Test], Test]:
    return lambda test: _passing_a_setter("set_leaderboard_value", "__leaderboard_value__", test)


def check_submitted_files(paths: list[str], base: str = ".") -> list[str]:
    """Returns those that are missing."""
    return [path for path in paths if not Path(path).is_file()]
