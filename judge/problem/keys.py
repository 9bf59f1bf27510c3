"""The keys of problem.yaml. The loader allows what these tables hold, and they also make its JSON Schema.

The schema, for editors, checks shapes. Only the loader checks expressions.
"""

from collections.abc import Iterable

from judge.files.schema import (
    BLOCK,
    FIELD,
    FLAG,
    RULES,
    TEXT,
    TEXTS,
    Keys,
    Schema,
    by_name,
    described,
    either,
    one_or_more,
    with_keys,
)
from judge.model.checker import Comparison, Protocol
from judge.model.exercise import ScoreRule
from judge.model.groups import Aggregation

FORMAT = 1
DEFAULT_TOLERANCE = 1e-6
COMPARISONS = {
    "tokens": Comparison(),
    "exact": Comparison(exact=True),
    "lines": Comparison(lines=True),
    "case-insensitive": Comparison(ignore_case=True),
    "unordered-lines": Comparison(unordered_lines=True),
    "floats": Comparison(absolute=DEFAULT_TOLERANCE, relative=DEFAULT_TOLERANCE),
}
CHECKER_PROTOCOLS = (Protocol.PYTHON, Protocol.TESTLIB, Protocol.ICPC)
INTERACTOR_PROTOCOLS = (Protocol.TESTLIB, Protocol.ICPC)
VALIDATOR_PROTOCOLS = (Protocol.TESTLIB, Protocol.ICPC, Protocol.EXIT_CODE)
PROMPTS = ("keep", "ignore")
COMPARED = ("ignore", "compare")
EXITS = ("zero", "compare")
LEAKS = ("ignore", "fail")
COMMAND_LINE_KEYS = ("arguments", "reads", "writes", "exit")
DISABLED = ("skip", "run")

_COUNT: Schema = {"type": "integer", "minimum": 1}
_COMPARISON_NAMES = one_or_more({"enum": list(COMPARISONS)})

ALLOWANCE_KEYS: Keys = {
    "time_factor": described("Multiplies the time limit.", {"type": "number", "exclusiveMinimum": 0}),
    "extra_time": described("Added to the time limit."),
    "extra_memory": described("Added to the memory limit."),
}
LIMIT_KEYS: Keys = {
    "time": described("CPU time for one test, such as 2s or 500ms."),
    "memory": described("Memory for one test, such as 256MiB."),
    "output": described("The most that a program may print, such as 16MiB."),
    "processes": described("1 forbids fork; threads are allowed.", _COUNT),
    "timeouts": described(
        "After that many, a program's other tests are skipped and count as failed.", _COUNT
    ),
    "languages": described(
        'Allowances by language; "others" is every other language.', by_name(with_keys(ALLOWANCE_KEYS))
    ),
}
STREAM_KEYS: Keys = {
    "stdin": described("A file that stands for the standard input, such as input.txt."),
    "stdout": described("A file that stands for the standard output, such as output.txt."),
}
TOLERANCE_KEYS: Keys = {
    "absolute": described("The absolute tolerance."),
    "relative": described("The relative tolerance."),
}
COMPARISON_KEYS: Keys = {
    "compare": _COMPARISON_NAMES,
    "floats": described("Both tolerances, such as 1e-6.", either(TEXT, with_keys(TOLERANCE_KEYS))),
    **TOLERANCE_KEYS,
    "extract": described("A regular expression. Only what it matches is compared."),
}
FUNCTION_KEYS: Keys = {
    "call": described("A call, such as top_k(a, k), or several. The arguments are fields.", TEXTS),
    "arguments": described("Whether what a call leaves in its arguments counts.", {"enum": list(COMPARED)}),
}
UNIT_TEST_KEYS: Keys = {
    "public": described("Files or folders of tests that students get, and whose messages they see.", TEXTS),
    "hidden": described("Files or folders of tests of which students see only names and verdicts.", TEXTS),
    "disabled": described("Whether tests that are marked as disabled run.", {"enum": list(DISABLED)}),
}
LANGUAGE_RULE_KEYS: Keys = {
    "flags": described("More flags for the compiler, such as -Wall.", TEXTS),
    "forbid": described("Names that a program must not use, such as sorted.", TEXTS),
}
LANGUAGE_RULES_HINT = "Write `languages: {c: {flags: [-Wall], forbid: [qsort, bsearch]}}`."
PROGRAM_KEYS: Keys = {
    "args": described("More arguments.", TEXTS),
    "language": described("By default, from the extension."),
}
GROUP_KEYS: Keys = {
    "name": described("By default, the group's number."),
    "points": described("What the group is worth.", {"type": "number", "minimum": 0}),
    "bounds": described("Narrower ranges, by field.", by_name(either(TEXTS, by_name(TEXTS)))),
    "require": RULES,
    "tests": described("Names of tests that are in the group. * stands for any text.", TEXTS),
    "needs": described("Earlier groups that must pass.", TEXTS),
    "scoring": described("How its tests add up.", {"enum": [one.value for one in Aggregation]}),
}


def _program(keys: Iterable[str]) -> Schema:
    """One of `keys` holds the command."""
    command = described("A source file in the problem folder, and its arguments.", TEXTS)
    return either(*(with_keys({str(key): command, **PROGRAM_KEYS}, [str(key)]) for key in keys))


_CHECKER = either(
    _COMPARISON_NAMES,
    {"type": "string", "pattern": r"\.py$"},
    with_keys(COMPARISON_KEYS),
    _program(CHECKER_PROTOCOLS),
)
_LANGUAGES = one_or_more(either(TEXT, by_name(either({"type": "null"}, with_keys(LANGUAGE_RULE_KEYS)))))
_GROUP = with_keys(GROUP_KEYS, ["points"])
PROBLEM_KEYS: Keys = {
    "format": described("The version of this file's format.", {"const": FORMAT}),
    "name": described("The title; by default, the folder's name."),
    "source": described("Where the problem comes from."),
    "limits": described("What one run may use.", with_keys(LIMIT_KEYS)),
    "constants": described("Names for values, usable in every expression.", by_name(TEXT)),
    "input": described("One item for each line, or block of lines, of the input.", BLOCK),
    "require": RULES,
    "output": described("The shape of the answer, and the range that it is promised to lie in.", BLOCK),
    "function": described(
        "The function that a student writes, as a call: top_k(a, k).",
        either(TEXTS, with_keys(FUNCTION_KEYS, ["call"])),
    ),
    "class": described(
        "The class that a student writes, as a call of its constructor: Stack(capacity).", TEXTS
    ),
    "methods": described(
        "The calls that generated tests make, each with the fields of its arguments.",
        by_name(either({"type": "null"}, by_name(FIELD))),
    ),
    "calls": described("How many calls a generated test makes, such as 1..100."),
    "raises": described("The exceptions that are results, such as IndexError.", TEXTS),
    "prints": described("Whether what a function or method prints counts.", {"enum": list(COMPARED)}),
    "unit_tests": described(
        "The teacher's own pytest, JUnit, Catch2 or GoogleTest files.", with_keys(UNIT_TEST_KEYS)
    ),
    "libraries": described("Jars in the problem folder, or the names of the system's libraries.", TEXTS),
    "arguments": described("The fields that go on the command line.", TEXTS),
    "reads": described("Files in the working folder, each with the fields that it holds.", by_name(TEXTS)),
    "writes": described("The files that a program must write.", TEXTS),
    "stream_files": described(
        "Files that a program may use in place of its streams.", with_keys(STREAM_KEYS)
    ),
    "exit": described("Whether the exit status must be 0, or the reference's.", {"enum": list(EXITS)}),
    "sanitize": described("Whether C and C++ are always judged with the sanitizers.", FLAG),
    "leaks": described("Whether memory that C or C++ never frees fails a test.", {"enum": list(LEAKS)}),
    "driver": described("The teacher's main program, by language.", by_name(TEXT)),
    "provide": described("Files that a program finds beside it, while it is built and run.", TEXTS),
    "languages": described("The languages that are accepted, and the rules for each.", _LANGUAGES),
    "packages": described("Installed packages that Python programs may import, such as numpy.", TEXTS),
    "prompts": described("Whether what Python's input() prints is output.", {"enum": list(PROMPTS)}),
    "scoring": described("How passed tests become a score.", {"enum": [one.value for one in ScoreRule]}),
    "checker": described("How outputs are compared; by default, token by token.", _CHECKER),
    "interactor": described("The program that talks to a solution.", _program(INTERACTOR_PROTOCOLS)),
    "passes": described("The most passes of a multi-pass problem.", _COUNT),
    "groups": described("Subtasks.", either(one_or_more(_GROUP), by_name(_GROUP))),
    "generators": described(
        "Commands that each print one input.", one_or_more(either(TEXTS, _program(["program"])))
    ),
    "validators": described("Programs that check inputs.", one_or_more(_program(VALIDATOR_PROTOCOLS))),
}


def problem_schema() -> Schema:
    from judge.fields.kinds import KINDS  # a problem without `input` starts sooner without them

    kinds = [with_keys(kind.options, [kind.key, *kind.required]) for kind in KINDS.values()]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "gridjudge problem.yaml",
        **with_keys(PROBLEM_KEYS),
        "definitions": {"field": either(TEXTS, *kinds), "block": one_or_more(by_name(FIELD))},
    }
