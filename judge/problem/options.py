"""The keys of problem.yaml that say how to judge: limits, the checker, and the problem's own programs."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.files.yaml import Node
from judge.model.checker import Checker, Comparison, OutsideProgram, Protocol
from judge.model.errors import Errors, ProblemError, closest
from judge.model.limits import GIB, MIB, Allowance, Limits
from judge.model.program import ProgramRef
from judge.model.units import parse_bytes, parse_ms, show_bytes, show_ms
from judge.problem.keys import (
    ALLOWANCE_KEYS,
    CHECKER_PROTOCOLS,
    COMPARISON_KEYS,
    COMPARISONS,
    DEFAULT_TOLERANCE,
    INTERACTOR_PROTOCOLS,
    LIMIT_KEYS,
    PROGRAM_KEYS,
    STREAM_KEYS,
    TOLERANCE_KEYS,
    VALIDATOR_PROTOCOLS,
)

DEFAULT_LIMITS = Limits(cpu_ms=2000, memory_bytes=256 * MIB)


def _within(
    node: Node, value: float, low: float, high: float, show: Callable[[int], str], hint: str = ""
) -> float:
    if not low <= value <= high:
        raise node.error(f"this must be from {show(int(low))} to {show(int(high))}", hint)
    return value


def _time(node: Node, least_ms: int) -> float:
    hint = "A bare number is seconds. Write 2s or 2000ms."
    return _within(node, node.parsed(parse_ms), least_ms, 600_000, show_ms, hint)


def _size(node: Node, least_bytes: int) -> int:
    hint = "A bare number is MiB. Write 256MiB or 65536K."
    return int(_within(node, node.parsed(parse_bytes), least_bytes, 60 * GIB, show_bytes, hint))


def read_limits(node: Node | None) -> tuple[Limits, dict[str, Allowance]]:
    keys = node.mapping(LIMIT_KEYS) if node else {}
    limits = DEFAULT_LIMITS
    allowances = {}
    with Errors() as errors:
        for key, value in keys.items():
            with errors.noting():
                limits = _with_limit(limits, key, value)
        for name, one in (keys["languages"].mapping() if "languages" in keys else {}).items():
            with errors.noting():
                allowances["*" if name == "others" else name] = _allowance(one)
    return limits, allowances


def _with_limit(limits: Limits, key: str, node: Node) -> Limits:
    match key:
        case "time":
            return replace(limits, cpu_ms=_time(node, 1))
        case "memory":
            return replace(limits, memory_bytes=_size(node, MIB))
        case "output":
            return replace(limits, output_bytes=_size(node, 1))
        case "processes":
            return replace(limits, processes=int(_within(node, node.integer(), 1, 1024, str)))
    return limits


def read_max_timeouts(limits: Node | None) -> int:
    count = limits.mapping(LIMIT_KEYS).get("timeouts") if limits else None
    if count and count.integer() < 1:
        raise count.error("this must be 1 or more", 'To run every test, remove "timeouts".')
    return count.integer() if count else 0


def read_stream_files(node: Node | None) -> tuple[tuple[str, str], ...]:
    """Returns each file's name, with the stream that it stands for."""
    found: dict[str, str] = {}
    for stream, name in (node.mapping(STREAM_KEYS) if node else {}).items():
        if name.text() in ("", ".", "..", *found) or "/" in name.text() or not name.text().isprintable():
            raise name.error(f'"{name.text()}" cannot be the name of this file', "Write {stdin: input.txt}.")
        found[name.text()] = stream
    return tuple(found.items())


def _allowance(node: Node) -> Allowance:
    keys = node.mapping(ALLOWANCE_KEYS)
    factor = keys.get("time_factor")
    if factor and not 0 < factor.number() <= 100:
        raise factor.error("the factor must be more than 0, and at most 100")
    return Allowance(
        factor.number() if factor else 1,
        _time(keys["extra_time"], 0) if "extra_time" in keys else 0,
        _size(keys["extra_memory"], 0) if "extra_memory" in keys else 0,
    )


def read_checker(keys: dict[str, Node], root: Path) -> Checker:
    """From the keys `checker`, `interactor` and `passes`."""
    checker = _checker(keys["checker"], root) if "checker" in keys else Checker()
    comparison = checker.comparison
    if comparison.absolute is not None or comparison.relative is not None:
        checker = replace(checker, comparison=replace(comparison, exact_integers=True))
    if "function" in keys or "class" in keys:
        checker = replace(checker, comparison=replace(checker.comparison, values=True))
    if "interactor" in keys:
        checker = replace(checker, interactor=_outside(keys["interactor"], root, INTERACTOR_PROTOCOLS))
    if node := keys.get("passes"):
        checker = replace(checker, passes=int(_within(node, node.integer(), 1, 100, str)))
        deciders = [checker.interactor] if checker.interactor else checker.programs
        if checker.passes > 1 and not any(one.protocol is Protocol.ICPC for one in deciders):
            hint = (
                "Add `checker: {icpc: FILE}` or `interactor: {icpc: FILE}`: it writes the next pass's input."
            )
            raise node.error("several passes need an ICPC checker or interactor", hint)
    return checker


def _checker(node: Node, root: Path) -> Checker:
    if isinstance(node.value, str) and node.value.endswith(".py"):
        return Checker(programs=(OutsideProgram(_program(node, root, {}), Protocol.PYTHON),))
    if isinstance(node.value, str) and Path(node.value).suffix[1:].isalpha():
        return Checker(programs=(_outside(node, root, CHECKER_PROTOCOLS),))
    if node.value == "extract":
        raise node.error(
            '"extract" needs a pattern', r"Write {extract: '-?\d+'} to compare only the integers."
        )
    if not isinstance(node.value, dict):
        return Checker(_combined(node))
    keys = node.mapping((*COMPARISON_KEYS, *CHECKER_PROTOCOLS, *PROGRAM_KEYS))
    if not keys.keys() <= set(COMPARISON_KEYS):
        return Checker(programs=(_outside(node, root, CHECKER_PROTOCOLS),))
    comparison = _combined(keys["compare"]) if "compare" in keys else Comparison()
    if "extract" in keys:
        comparison = replace(comparison, extract=_pattern(keys["extract"]))
    tolerances: dict[str, Node] = {key: keys[key] for key in TOLERANCE_KEYS if key in keys}
    if floats := keys.get("floats"):
        both = dict.fromkeys(TOLERANCE_KEYS, floats)
        tolerances = (floats.mapping(both) if isinstance(floats.value, dict) else both) | tolerances
    if tolerances:
        if comparison.exact:
            raise node.error("an exact comparison cannot have a tolerance", 'Remove "exact".')
        absolute, relative = (_tolerance(tolerances.get(key)) for key in TOLERANCE_KEYS)
        comparison = replace(comparison, absolute=absolute, relative=relative)
    return Checker(comparison)


def _combined(node: Node) -> Comparison:
    chosen = [COMPARISONS[one.choice(COMPARISONS, "checker")] for one in node.items()]
    tolerance = DEFAULT_TOLERANCE if COMPARISONS["floats"] in chosen else None
    if tolerance and COMPARISONS["exact"] in chosen:
        raise node.error("an exact comparison cannot have a tolerance", 'Remove "exact".')
    if COMPARISONS["lines"] in chosen and any(one.exact or one.unordered_lines for one in chosen):
        raise node.error('"lines" goes with neither "exact" nor "unordered-lines"', "Keep one of them.")
    return Comparison(
        any(one.exact for one in chosen),
        any(one.ignore_case for one in chosen),
        any(one.unordered_lines for one in chosen),
        tolerance,
        tolerance,
        any(one.lines for one in chosen),
    )


def _pattern(node: Node) -> str:
    hint = r"Put it in single quotes, as in '-?\d+'."
    if not isinstance(node.value, str) or not node.value:
        raise node.error("expected a regular expression here", hint)
    try:
        re.compile(node.value)
    except re.error as cause:
        raise ProblemError(f"bad regular expression: {cause.msg}", node.at(cause.pos or 0), hint) from None
    return node.value


def _tolerance(node: Node | None) -> float | None:
    if node is None:
        return None
    value = replace(node, value=re.sub(r"^10\^", "1e", node.text())).number()
    if value < 0:
        raise node.error("a tolerance cannot be negative", "Write 1e-6 for one millionth.")
    return value


def read_validators(node: Node | None, root: Path) -> tuple[OutsideProgram, ...]:
    return tuple(_outside(item, root, VALIDATOR_PROTOCOLS) for item in node.items()) if node else ()


def read_generators(node: Node | None, root: Path) -> tuple[ProgramRef, ...]:
    programs, items = [], node.items() if node else []
    for item in items:
        keys = item.mapping(("program", *PROGRAM_KEYS), ["program"]) if isinstance(item.value, dict) else {}
        programs.append(_program(keys.get("program", item), root, keys))
    return tuple(programs)


def _outside(node: Node, root: Path, protocols: tuple[Protocol, ...]) -> OutsideProgram:
    """The protocol is always stated: exit code 0 means "accepted" to testlib, and "broken" to ICPC."""
    keys = node.mapping((*protocols, *PROGRAM_KEYS)) if isinstance(node.value, dict) else {}
    stated = [protocol for protocol in protocols if protocol in keys]
    if len(stated) != 1:
        file = node.value if isinstance(node.value, str) else "FILE"
        spellings = " or ".join(f"{{{protocol}: {file}}}" for protocol in protocols)
        raise node.error("this program needs exactly one protocol", f"Write {spellings}.")
    return OutsideProgram(_program(keys[stated[0]], root, keys), stated[0])


def is_set_to(keys: dict[str, Node], key: str, choices: Sequence[str]) -> bool:
    """Says whether a key with two settings has the second, which is not its default."""
    return key in keys and keys[key].choice(choices, "setting") == choices[1]


def refuse_beside(keys: dict[str, Node], key: str, hints_by_other: Mapping[str, str]) -> None:
    for other, hint in hints_by_other.items():
        if key in keys and other in keys:
            raise ProblemError(f'"{other}" does not go with "{key}"', keys[other].key_location, hint)


def read_words(node: Node) -> list[str]:
    return list(node.texts()) if isinstance(node.value, list) else node.parsed(shlex.split)


def _program(node: Node, root: Path, keys: dict[str, Node]) -> ProgramRef:
    """A path and its arguments: a command line, which no shell sees, or a list."""
    is_path = isinstance(node.value, str) and " " in node.value and _exists(root / node.value)
    words = [node.text()] if is_path else read_words(node)
    if not words or not words[0]:
        raise node.error("the program's file is missing here")
    path = path_inside(node, words[0], root)
    args = words[1:] + (read_words(keys["args"]) if "args" in keys else [])
    language = keys["language"].text() if "language" in keys else ""
    return ProgramRef(path, tuple(args), language, with_data=True)


def path_inside(node: Node, name: str, root: Path) -> Path:
    """A file or folder that `node` names, which must be in the problem folder."""
    path = root / name
    if not _exists(path) and ".." not in path.parts and path.is_relative_to(root):
        files = sorted(str(one.relative_to(root)) for pattern in ("*", "*/*") for one in root.glob(pattern))
        meant = closest(name, files) if "." in name else ""
        hint = (
            f'Did you mean "{meant}"?' if meant else "Name the source file itself, relative to problem.yaml."
        )
        raise node.error(f'there is no "{name}" in the problem folder', hint)
    if not _exists(path) or root.resolve() not in path.resolve().parents:
        raise node.error(f'"{name}" is not inside the problem folder', "Copy it there.")
    return path


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # a name that is too long
        return False
