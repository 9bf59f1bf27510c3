"""tests.lock.yaml: each generated test's name, recipe and digest."""

import hashlib
import json
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from judge.fields.block import Spec
from judge.fields.text import tidy
from judge.files.atomic import write_atomic
from judge.files.yaml import Node, read_yaml
from judge.generate.expand.blocks import build
from judge.generate.expand.first_release import FirstReleaseConstraints
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.recipe import MAX_VALUES, Generated, GeneratorCall, Recipe, UnknownPickError
from judge.generate.user_generators import Generator, load_generators
from judge.model.errors import InvalidInputError, ProblemError
from judge.model.problem import Problem

FILE = "tests.lock.yaml"
FORMAT = 1
_KEYS = ("digest", "seed", "picks", "edits", "most_values", "group", "text", "generator", "arguments")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _quoted(text: str) -> str:
    if re.fullmatch(r"[A-Za-z][\w ./=~|-]*", text, re.ASCII) and text != "null":
        return text
    return "'" + text.replace("'", "''") + "'"


def _covered(problem: Problem, generators: Mapping[str, Generator]) -> list[str]:
    """What the digests cannot notice: a new generator or group, or new listed arguments."""
    own = [
        f"{name} {_digest(json.dumps([one.tests, one.listed], default=str).encode())[:6]}"
        for name, one in generators.items()
    ]
    return sorted(own) + [f"group {group.name}" for group in problem.groups if group.spec]


def write_lock(problem: Problem, generated: Sequence[Generated]) -> Path:
    lines = [
        "# Written by `judge gen --lock`. It keeps the generated tests the same everywhere.",
        f"format: {FORMAT}",
    ]
    if covered := _covered(problem, load_generators(problem)):
        lines.append(f"covers: [{', '.join(map(_quoted, covered))}]")
    lines.append("tests:")
    for test in generated:
        source = test.source
        entry = {"digest": f"'{_digest(test.data)}'", "seed": str(source.seed)}
        if isinstance(source, GeneratorCall):
            entry["generator"] = _quoted(source.generator)
            entry["arguments"] = _quoted(json.dumps(source.arguments)) if source.arguments else ""
        else:
            picks = " ".join(f"{key}={word}" for key, word in source.picks.items())
            entry["picks"] = "" if source.text else _quoted(picks)
            entry["edits"] = str(list(source.edits)) if source.edits else ""
            entry["most_values"] = str(source.most_values) if source.most_values != MAX_VALUES else ""
            entry["group"] = _quoted(source.group) if source.group else ""
            entry["text"] = json.dumps(source.text, ensure_ascii=False) if source.text else ""
        members = ", ".join(f"{key}: {text}" for key, text in entry.items() if text)
        lines.append(f"  {_quoted(test.name.removeprefix('generated/'))}: {{{members}}}")
    write_atomic(problem.root / FILE, "\n".join([*lines, ""]))
    return problem.root / FILE


def replay(problem: Problem, generators: Mapping[str, Generator]) -> list[Generated]:
    """Builds the locked tests again. Raises ProblemError unless every one comes out the same."""
    hint = f"Run `judge gen {shlex.quote(str(problem.root.absolute()))} --lock` to write it again."
    try:
        document = read_yaml(problem.root / FILE, problem.encodings)
        top = document.mapping(("format", "covers", "tests"), required=("format", "tests"))
        if top["format"].integer() != FORMAT:
            raise top["format"].error(f"this version of the judge reads only lock files of format {FORMAT}")
        entries = {name: (node, _source(name, node)) for name, node in top["tests"].mapping().items()}
        covered = list(top["covers"].texts()) if "covers" in top else []
    except ProblemError as error:
        raise ProblemError(error.message, error.location, hint) from None
    if covered != _covered(problem, generators):
        raise top.get("covers", document).error(
            "the generators or groups have changed since the lock file was written", hint
        )
    specs = {"": problem.spec} | {group.name: group.spec for group in problem.groups}
    tests = []
    for name, (node, source) in entries.items():
        data, digest = b"", node.mapping()["digest"].text()
        if isinstance(source, GeneratorCall) and source.generator in generators:
            try:
                data = generators[source.generator].make(source, problem.spec)
            except ProblemError as error:
                raise ProblemError(
                    error.message, error.location, f"If its arguments have changed: {hint}"
                ) from None
        elif isinstance(source, Recipe) and (spec := specs.get(source.group)):
            data = next((one for one in expansions(spec, source) if _digest(one) == digest), b"")
        if not data or _digest(data) != digest:
            cause = "generators.py" if isinstance(source, GeneratorCall) else "the spec"
            raise ProblemError(f'the locked test "{name}" no longer fits {cause}', node.key_location, hint)
        tests.append(Generated(f"generated/{name}", data, source))
    return tests


def expansions(spec: Spec, recipe: Recipe) -> Iterator[bytes]:
    """What a locked recipe may stand for, the likeliest first."""
    if recipe.text:
        with suppress(InvalidInputError):
            yield tidy(spec, recipe.text.encode())
        return
    with suppress(UnknownPickError):
        for constraints in (SizeConstraints, FirstReleaseConstraints):
            yield build(constraints(spec.input), recipe)


def _source(name: str, node: Node) -> Recipe | GeneratorCall:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise node.error(f'"{name}" cannot be the name of a test')
    entry = node.mapping(_KEYS, required=("digest", "seed"))
    seed = entry["seed"].integer()
    if "generator" in entry:
        arguments = entry["arguments"].parsed(json.loads) if "arguments" in entry else {}
        if not isinstance(arguments, dict):
            raise entry["arguments"].error("expected a JSON object here")
        return GeneratorCall(entry["generator"].text(), seed, arguments)
    picks = [pick.partition("=") for pick in entry["picks"].text().split()] if "picks" in entry else []
    return Recipe(
        seed,
        {key: word for key, _, word in picks},
        tuple(edit.integer() for edit in entry["edits"].items()) if "edits" in entry else (),
        min(MAX_VALUES, entry["most_values"].integer()) if "most_values" in entry else MAX_VALUES,
        entry["group"].text() if "group" in entry else "",
        entry["text"].text() if "text" in entry else "",
    )
