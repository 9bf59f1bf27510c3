"""From a package to a Problem."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from judge.files.atomic import new_folder_atomically, write_atomic
from judge.files.text import read_limited
from judge.files.yaml import Node
from judge.formats.icpc.data import (
    output_flags,
    read_checker_tests,
    read_comparison,
    read_data,
    read_invalid_inputs,
)
from judge.formats.icpc.groups import read_marking
from judge.formats.icpc.package import Package, mapping, positive, words
from judge.formats.icpc.programs import (
    input_validator_paths,
    read_included,
    read_input_validators,
    read_output_validators,
)
from judge.formats.icpc.submissions import AC, read_variants
from judge.formats.packages.programs import runtime_allowances
from judge.model.checker import Checker, OutsideProgram
from judge.model.config import Config
from judge.model.errors import Location, ProblemError
from judge.model.limits import MIB, Limits
from judge.model.problem import Problem, Timing
from judge.model.program import substitute

CEILING_MS = 30_000  # for the submissions from which a time limit is derived
DEFAULT_MEMORY_MIB = 2048
DEFAULT_OUTPUT_MIB = 8

_APPLIED_LIMITS = """
    time_limit time_resolution time_multiplier time_multipliers time_safety_margin memory output
    validation_passes validation_time
""".split()
_OTHER_LIMITS = """
    code compilation_time compilation_memory validation_memory validation_output
""".split()
_UNUSED_FOLDERS = {
    "static_validator": "static validators are not supported",
    "answer_validators": "answer validators are not run",
    "input_visualizer": "visualizers are not run",
    "output_visualizer": "visualizers are not run",
    "attachments": "attachments are not shown",
    "generators": "generators are not run, so only the tests under data/ are used",
}
_STATEMENT = re.compile(r"problem(?:\.([\w-]+))?\.(md|tex|pdf)")
_MAX_PICTURE_BYTES = 100 * MIB


def read_package(root: Path, unpack_folder: Path, config: Config) -> Problem:
    package = Package(root, config)
    limit_nodes = package.known(package.metadata.get("limits"), _APPLIED_LIMITS + _OTHER_LIMITS)
    limits, timing = _read_limits(package, limit_nodes)
    output_validators = read_output_validators(package)
    data = read_data(package, bool(output_validators))
    checker = _read_checker(package, output_validators, limit_nodes, data.settings)
    marking = read_marking(package, data)
    variants = read_variants(package, marking)
    validators = read_input_validators(package)
    has_every_validator = 0 < len(validators) == len(input_validator_paths(package))
    invalid_inputs = read_invalid_inputs(package, data, has_every_validator)
    checker_tests = read_checker_tests(package, data, checker)
    included = read_included(package)
    statements = _read_statements(package, unpack_folder)
    _note_unused(package)

    scored = ["sample", "secret"] if marking.scoring and not marking.scoring.graders else []
    scored += [group.name for group in marking.groups]
    tests = [
        replace(test, groups=tuple(name for name in scored if test.name.startswith(f"{name}/")))
        for test in data.tests
    ]
    return Problem(
        name=package.name,
        title=_read_title(package, statements) or package.name,
        root=package.root,
        limits=limits,
        timing=timing,
        source=", ".join(map(_source_name, _items(package.metadata.get("source")))),
        allowances=runtime_allowances(config),
        statements=statements,
        references=tuple(variant.program for variant in variants if variant.verdicts == AC),
        tests=tuple(tests),
        checker=checker,
        groups=marking.groups,
        package_scoring=marking.scoring,
        validators=validators,
        variants=variants,
        invalid_inputs=invalid_inputs,
        checker_tests=checker_tests,
        included=included,
        notes=package.notes,
        doubts=package.doubts,
        encodings=config.encodings,
    )


def _items(node: Node | None) -> list[Node]:
    return node.items() if node else []


def _source_name(node: Node) -> str:
    return (node.mapping(required=["name"])["name"] if isinstance(node.value, dict) else node).text()


def _domjudge_setting(package: Package, key: str) -> Node | None:
    path = package.root / "domjudge-problem.ini"
    if not path.is_file():
        return None
    for number, line in enumerate(package.text(path).split("\n"), 1):
        name, _, value = line.partition("=")
        if name.strip() == key:
            return Node(value.partition(";")[0].strip().strip("'\""), Location(str(path), number, 0, line))
    return None


def _read_limits(package: Package, nodes: dict[str, Node]) -> tuple[Limits, Timing | None]:
    for key in nodes.keys() & _OTHER_LIMITS:
        package.note("the judge's own limits apply in place of", f"limits.{key}")
    stated = nodes.get("time_limit") or _domjudge_setting(package, "timelimit")
    if not stated and (path := package.root / ".timelimit").is_file():
        stated = Node(package.text(path).strip(), Location(str(path), 1))
    limits = Limits(
        cpu_ms=round(positive(stated, CEILING_MS / 1000) * 1000, 3),
        memory_bytes=round(positive(nodes.get("memory"), DEFAULT_MEMORY_MIB) * MIB),
        output_bytes=round(positive(nodes.get("output"), DEFAULT_OUTPUT_MIB) * MIB),
    )
    multiplier = nodes.get("time_multiplier") or mapping(nodes.get("time_multipliers")).get(
        "ac_to_time_limit"
    )
    timing = Timing(
        positive(multiplier, 5 if package.legacy else 2), 1000 * positive(nodes.get("time_resolution"), 1)
    )
    return limits, None if stated else timing


def _read_checker(
    package: Package, validators: tuple[OutsideProgram, ...], limits: dict[str, Node], common: dict[str, Node]
) -> Checker:
    if not validators:
        return Checker(read_comparison(*output_flags(package, common)))
    passes = round(positive(limits.get("validation_passes"), 2)) if "multi-pass" in package.kinds else 1
    cpu_ms = 1000 * positive(limits.get("validation_time"), Checker().cpu_ms / 1000)
    if "interactive" not in package.kinds:
        return Checker(programs=validators, passes=passes, cpu_ms=cpu_ms)
    if len(validators) > 1:
        where = Location(str(validators[0].program.path.parent))
        raise ProblemError("an interactive problem can have only one output validator", where)
    return Checker(interactor=validators[0], passes=passes, cpu_ms=cpu_ms)


def _read_statements(package: Package, unpack_folder: Path) -> dict[str, Path]:
    files = package.children(package.root / "statement") or package.children(
        package.root / "problem_statement"
    )
    found = [
        (match[2], match[1] or "en", path) for path in files if (match := _STATEMENT.fullmatch(path.name))
    ]
    # Markdown comes last, and so wins.
    statements = {code: path for wanted in ("tex", "md") for kind, code, path in found if kind == wanted}
    for path in (path for _, code, path in found if code not in statements):
        package.note("PDF statements are not shown", path)
    statements = dict(sorted(statements.items(), key=lambda item: (item[0] != "en", item[0])))
    texts = {path.name: _filled(package, path) for path in statements.values()}
    if all(texts[path.name] == package.text(path) for path in statements.values()):
        return statements
    # The pictures are copied too, because a statement names them relative to itself.
    copies = {
        path.name: read_limited(path, _MAX_PICTURE_BYTES, ProblemError) for path in files if path.is_file()
    }
    copies |= {name: text.encode() for name, text in texts.items()}
    folder = unpack_folder / hashlib.sha256(repr(copies).encode()).hexdigest()[:32]
    if not folder.is_dir():
        with new_folder_atomically(folder) as draft:
            for name, content in copies.items():
                write_atomic(draft / name, content)
    return {code: folder / path.name for code, path in statements.items()}


def _filled(package: Package, statement: Path) -> str:
    text = package.text(statement)
    if statement.suffix == ".md":
        samples = (("nextsample", ""), ("remainingsamples", ""))  # reports show the samples at the end
        return substitute(text.encode(), package.constants + samples).decode()
    constants = dict(package.constants)
    return re.sub(r"\\constant\{([\w.]+)\}", lambda match: constants.get(match[1], match[0]), text)


def _read_title(package: Package, statements: dict[str, Path]) -> str:
    name = package.metadata.get("name") or _domjudge_setting(package, "name")
    if name and isinstance(name.value, dict):
        name = name.value.get("en") or next(iter(name.value.values()), None)
    if name and name.value:
        return name.text()
    for text in map(package.text, statements.values()):
        if match := re.search(r"%%\s*plainproblemname:(.*)", text) or re.search(
            r"\\problemname\{(.*)\}", text
        ):
            return match[1].strip()
    return ""


def _note_unused(package: Package) -> None:
    for name, note in _UNUSED_FOLDERS.items():
        if package.children(package.root / name):
            package.note(note)
    if "submit-answer" in package.kinds:
        package.doubt("submit-answer problems are not supported, so submissions are run as programs")
    if (allowed := words(package.metadata.get("languages"))) not in ((), ("all",)):
        package.note(
            "submissions in any language are judged, although the package allows only", " ".join(allowed)
        )
