"""From a Polygon package to a Problem."""

from collections.abc import Iterator
from pathlib import Path

from judge.formats.packages.programs import runtime_allowances
from judge.formats.polygon.package import Package
from judge.formats.polygon.programs import read_checker, read_graders, read_validators, validator_elements
from judge.formats.polygon.solutions import read_solutions
from judge.formats.polygon.tests import read_checker_tests, read_invalid_inputs, read_tests
from judge.model.config import Config
from judge.model.errors import ProblemError
from judge.model.limits import MIB, Limits
from judge.model.problem import Problem
from judge.model.statement_languages import language_code
from judge.model.verdict import Verdict

OUTPUT_BYTES = 256 * MIB  # a package states no such limit


def read_polygon_package(root: Path, config: Config) -> Problem:
    package = Package(root, config)
    checker = read_checker(package)
    tests, groups = read_tests(package, checker)
    variants = read_solutions(package)
    references = tuple(variant.program for variant in variants if variant.verdicts == {Verdict.AC})
    if not references and any(test.answer is None for test in tests):
        hint = "Download the full package for Linux, which has the answers."
        message = "the package has no answers, and no accepted solution that can run here"
        raise ProblemError(message, package.testset.location, hint)
    validators = read_validators(package)
    has_every_validator = len(validators) == len(validator_elements(package))
    titles = {name.get("language"): name.get("value") for name in package.xml.all("names/name")}
    return Problem(
        name=package.name,
        title=titles.get("english") or next(iter(titles.values()), "") or package.name,
        root=root,
        limits=Limits(_limit(package, "time"), round(_limit(package, "memory")), output_bytes=OUTPUT_BYTES),
        allowances=runtime_allowances(config),
        statements=_read_statements(package),
        references=references,
        tests=tests,
        checker=checker,
        groups=groups,
        validators=validators,
        variants=variants,
        invalid_inputs=read_invalid_inputs(package) if has_every_validator else (),
        checker_tests=read_checker_tests(package),
        exercise=read_graders(package),
        stream_files=tuple(_stream_files(package)),
        encodings=config.encodings,
        notes=package.notes,
    )


def _limit(package: Package, kind: str) -> float:
    """Milliseconds or bytes."""
    node = package.testset.one(f"{kind}-limit").content
    if node.number() <= 0:
        raise node.error("this must be more than 0")
    return node.number()


def _stream_files(package: Package) -> Iterator[tuple[str, str]]:
    judging = package.xml.one("judging")
    for key, stream in (("input-file", "stdin"), ("output-file", "stdout")):
        name = judging.get(key)
        if name in (".", "..") or "/" in name:
            raise judging[key].error(f'"{name}" cannot be the name of a file')
        if name not in ("", stream):
            package.note(f"{name} stands for {stream}, so a program may use either")
            yield name, stream


def _read_statements(package: Package) -> dict[str, Path]:
    found = {}
    for statement in package.xml.all("statements/statement"):
        path, language = package.path(statement["path"]), statement.get("language")
        if statement.get("type") == "application/x-tex" and path.is_file():
            found[language_code(language)] = path
    return dict(sorted(found.items(), key=lambda pair: pair[0] != "en"))
