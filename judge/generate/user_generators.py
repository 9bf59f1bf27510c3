"""A problem's own generators.py: builders that know the problem, and strategies for their arguments."""

from __future__ import annotations

import importlib
import inspect
import itertools
import json
import random
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from judge.fields.block import Spec
from judge.fields.rule_script import blamed_on
from judge.files.text import decode
from judge.generate.dice import Dice
from judge.generate.recipe import GeneratorCall
from judge.model.errors import InvalidInputError, Location, ProblemError
from judge.model.problem import Problem

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

FILE = "generators.py"
_STANDARD_LIBRARY = str(Path(random.__file__).parent)
_INTERPRETER = threading.RLock()  # guards the state that user code shares: `random`, sys.path and sys.modules


@dataclass(slots=True)
class _Imports:
    """What one generators.py has added to Python's imports. No other file or later load sees it."""

    path: list[str] = field(default_factory=lambda: list(sys.path))
    modules: dict[str, ModuleType] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Generator:
    build: Callable[..., Any]
    tests: int
    arguments: Mapping[str, Any]
    imports: _Imports = field(default_factory=_Imports, compare=False, repr=False)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.build(*arguments, **named)

    @property
    def name(self) -> str:
        return self.build.__name__

    @property
    def location(self) -> Location:
        code = inspect.unwrap(self.build).__code__
        return Location(code.co_filename, code.co_firstlineno)

    @property
    def listed(self) -> list[dict[str, Any]]:
        """Every combination of the arguments that are lists."""
        lists = {
            key: value for key, value in self.arguments.items() if isinstance(value, list | tuple | range)
        }
        return [dict(zip(lists, values, strict=True)) for values in itertools.product(*lists.values())]

    def _drawn(self) -> dict[str, Any]:
        return {key: value for key, value in self.arguments.items() if key not in self.listed[0]}

    def strategy(self) -> SearchStrategy[GeneratorCall]:
        from hypothesis import strategies as st

        lists = {key: st.sampled_from(self.arguments[key]) for key in self.listed[0]}
        arguments = st.fixed_dictionaries(lists | self._drawn())
        return st.builds(self._call, st.integers(0, 999_999), arguments)

    def calls(self, dice: Dice) -> list[GeneratorCall]:
        """`tests` calls for each combination of the listed arguments."""
        calls = []
        for listed in self.listed:
            draws: list[dict[str, Any]] = [{}] * self.tests
            if self._drawn() and self.tests:
                from hypothesis import strategies as st

                from judge.generate.plan.seeded_hypothesis import examples

                with blamed_on(self.location):
                    # Hypothesis starts with its simplest values, so take from among many.
                    draws = examples(st.fixed_dictionaries(self._drawn()), 8 * self.tests + 12, dice.seed())
                draws = (dice.shuffled(draws) * self.tests)[: self.tests]
            calls += [self._call(dice.seed(), listed | drawn) for drawn in draws]
        return calls

    def _call(self, seed: int, arguments: dict[str, Any]) -> GeneratorCall:
        try:  # the builder gets now exactly what it will get from the lock file
            return GeneratorCall(self.name, seed, json.loads(json.dumps(arguments, allow_nan=False)))
        except (TypeError, ValueError) as cause:
            raise ProblemError(
                f"an argument of {self.name} cannot be kept in the lock file: {cause}",
                self.location,
                "Use numbers, text, lists and dictionaries.",
            ) from None

    def make(self, call: GeneratorCall, spec: Spec | None) -> bytes:
        """The call's input, checked against the spec."""
        from judge.fields.text import parse_input

        dice = Dice(call.generator, call.seed)
        extra = {"dice": dice} if "dice" in inspect.signature(self.build).parameters else {}
        with blamed_on(self.location), _running(self.imports, call.seed):
            made = self.build(**json.loads(json.dumps(call.arguments)), **extra)
        shown = ", ".join(f"{key}={str(value)[:40]}" for key, value in call.arguments.items())
        try:
            data = _as_input(made, spec)
            if spec:
                parse_input(spec, data)
        except (InvalidInputError, TypeError, ValueError) as cause:
            line = cause.location.line if isinstance(cause, InvalidInputError) and cause.location else 0
            reason = (f"line {line}: " if line else "") + getattr(cause, "message", str(cause))
            raise ProblemError(
                f"{self.name}({shown}) makes an invalid input: {reason}", self.location
            ) from None
        return data


def generator(function: Callable[..., Any] | None = None, /, *, tests: int = 1, **arguments: Any) -> Any:
    """Marks a function of generators.py that returns one input: its fields by name, or its text.

    Each keyword is an argument of the function: a list, to try every value, or a Hypothesis strategy.
    Each combination of listed values makes `tests` tests. A parameter named `dice` gets seeded `Dice`.
    """
    for key, value in arguments.items():
        if not (value if isinstance(value, list | tuple | range) else hasattr(value, "flatmap")):
            raise TypeError(f'"{key}" must be a list of one or more values, or a Hypothesis strategy')
    if not isinstance(tests, int) or tests < 0:
        raise TypeError('"tests" must be a whole number, 0 or more')

    def mark(build: Callable[..., Any]) -> Generator:
        return Generator(build, tests, arguments)

    return mark(function) if function else mark


def load_generators(problem: Problem) -> dict[str, Generator]:
    """Runs the file from its text, so that Python leaves no __pycache__ beside it."""
    path = problem.root / FILE
    if problem.generators_py is None:
        return {}
    source = decode(problem.generators_py, problem.encodings)[0]
    module, imports = ModuleType("_judge_generators"), _Imports()
    importlib.invalidate_caches()
    module.__file__ = str(path)
    with blamed_on(Location(str(path))), _running(imports, 0):
        sys.modules[module.__name__] = module  # dataclasses look their module up
        exec(compile(source, str(path), "exec"), module.__dict__)
    marked = [value for value in vars(module).values() if isinstance(value, Generator)]
    found = {generator.name: replace(generator, imports=imports) for generator in marked}
    if not found:
        hint = "Put @generator, from judge.generate, above each function that returns an input."
        raise ProblemError("the file has no generator", Location(str(path)), hint)
    return found


@contextmanager
def _running(imports: _Imports, seed: int) -> Iterator[None]:
    """Runs user code with its own imports, and with `random` seeded: repeatable on one version of Python."""
    with _INTERPRETER:
        state, path, no_bytecode = random.getstate(), sys.path, sys.dont_write_bytecode
        known = set(sys.modules)
        random.seed(seed)
        # Python takes a file for unchanged if its size and its time, in whole seconds, are.
        sys.path, sys.dont_write_bytecode = imports.path, True
        sys.modules.update(imports.modules)
        try:
            yield
        finally:
            random.setstate(state)
            imports.path, sys.path, sys.dont_write_bytecode = sys.path, path, no_bytecode
            for name in set(sys.modules) - known:
                if _is_users(sys.modules.get(name)):
                    imports.modules[name] = sys.modules.pop(name)


def _is_users(module: ModuleType | None) -> bool:
    """Python source from outside Python's libraries and the judge. Compiled modules cannot load twice."""
    spec = getattr(module, "__spec__", None)
    if spec is None or spec.name.partition(".")[0] in ("judge", "hypothesis"):
        return False
    place = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
    installed = "site-packages" in place or "dist-packages" in place or place.startswith(_STANDARD_LIBRARY)
    return not installed and (place.endswith(".py") or (Path(place).is_absolute() and Path(place).is_dir()))


def _as_input(made: Any, spec: Spec | None) -> bytes:
    from judge.fields.text import render_fields

    if isinstance(made, str | bytes):
        data = made.encode() if isinstance(made, str) else made
        return data if data.endswith(b"\n") else data + b"\n"
    if not isinstance(made, Mapping) or spec is None:
        wanted = "the input's text, or a dictionary of its fields" if spec else "the input's text"
        raise TypeError(f"it returns {type(made).__name__}, but must return {wanted}")
    return render_fields(spec.input, dict(made))
