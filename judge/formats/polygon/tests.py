"""A Polygon package's tests, stored or made by its generators."""

import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from judge.files.text import clean_test_data, read_limited
from judge.files.xml import Element
from judge.formats.polygon.groups import UNGROUPED, points_of, read_groups
from judge.formats.polygon.package import Package
from judge.formats.polygon.programs import executables, needed_source, validator_elements
from judge.model.checker import Checker
from judge.model.errors import Errors, ProblemError, suggestion
from judge.model.groups import Aggregation, Group
from judge.model.limits import MIB
from judge.model.problem import CheckerTest, Generation, InvalidInput, Settings, StoredTest
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict

_MAX_INVALID_BYTES = 256 * MIB
_CHECKER_VERDICTS = {
    "ok": Verdict.AC,
    "wrong-answer": Verdict.WA,
    "presentation-error": Verdict.WA,
    "crashed": Verdict.JE,  # testlib's _fail
}


def read_tests(package: Package, checker: Checker) -> tuple[tuple[StoredTest, ...], tuple[Group, ...]]:
    elements = package.testset.all("tests/test")
    if not elements:
        raise ProblemError("this package has no tests", package.testset.location)
    groups = read_groups(package, elements)
    aggregations = {group.name: group.aggregation for group in groups}
    checker_text = "".join(package.text(each.program.path) for each in checker.programs)
    interactor_text = package.text(checker.interactor.program.path) if checker.interactor else ""
    commands = [element.get("cmd") for element in elements]
    source = cache(partial(_generator_source, package))
    tests = []
    with Errors() as errors:
        for number, element in enumerate(elements, 1):
            path = package.numbered(package.testset, "input", number)
            answer = package.numbered(package.testset, "answer", number)
            group = element.get("group") or UNGROUPED
            arguments = _testlib_arguments(package, element)
            test = StoredTest(
                name=test_name(package, number),
                input=path,
                answer=answer if answer.is_file() and path.is_file() else None,
                sample=element.get("sample") == "true" and not checker.interactor,
                groups=(group,) if groups else (),
                settings=Settings(
                    # Older releases of testlib refuse these arguments.
                    checker_args=arguments if re.search(r"checker\.(group|testset)\(", checker_text) else (),
                    full_points=_full_points(
                        package, element, aggregations.get(group), checker_text + interactor_text
                    ),
                ),
                validator_args={"": arguments},
            )
            with errors.noting():
                if not path.is_file():
                    is_shared = commands.count(element.get("cmd")) > 1
                    test = replace(test, generation=_generation(package, element, number, is_shared, source))
                tests.append(test)
    return tuple(tests), groups


def test_name(package: Package, number: int) -> str:
    return f"tests/{package.numbered(package.testset, 'input', number).name}"


def _testlib_arguments(package: Package, test: Element) -> tuple[str, ...]:
    testset = test.get("testset") or package.testset.get("name")
    return ("--testset", testset, "--group", test.get("group"))


def _full_points(package: Package, test: Element, scoring: Aggregation | None, checker: str) -> float | None:
    if not re.search(r"quitp|_points|points ", checker):
        return None
    if package.xml.one("judging").get("treat-points-from-checker-as-percent") == "true":
        return 100
    if scoring is Aggregation.SUM and points_of(test):
        return points_of(test)
    return None


def _generator_source(package: Package, name: str) -> ProgramRef | None:
    owner = executables(package).get(name)
    return needed_source(package, owner, "generator") if owner else None


def _generation(
    package: Package,
    test: Element,
    number: int,
    is_shared: bool,
    source: Callable[[str], ProgramRef | None],
) -> Generation:
    if not test.get("cmd"):
        missing = package.name_of(package.numbered(package.testset, "input", number))
        raise ProblemError(f'the package has no "{missing}", and no command makes it', test.location)
    pipeline = []
    for command in test.get("cmd").split(" | "):
        name, *arguments = replace(test["cmd"], value=command).parsed(shlex.split) or [""]
        if not (program := source(Path(name).stem) or source(name)):
            hint = suggestion(name, executables(package))
            raise ProblemError(f'the package has no generator "{name}"', test.location, hint)
        pipeline.append(replace(program, args=tuple(arguments)))
    # Several tests with one command are the files that it writes, each named by its number.
    file = test.get("from-file") or (str(number) if is_shared else "")
    return Generation(tuple(pipeline), file)


def read_invalid_inputs(package: Package) -> tuple[InvalidInput, ...]:
    """The validators' own tests. Line ends follow the system that the package was built for."""
    found = []
    for validator in validator_elements(package):
        for testset in validator.all("testset"):
            for number, test in enumerate(testset.all("tests/test"), 1):
                path = package.numbered(testset, "input", number)
                if test.get("verdict") == "invalid" and path.is_file():
                    data = clean_test_data(read_limited(path, _MAX_INVALID_BYTES, ProblemError))
                    found.append(InvalidInput(path, data, {"": _testlib_arguments(package, test)}))
    return tuple(found)


def read_checker_tests(package: Package) -> tuple[CheckerTest, ...]:
    tests = []
    for testset in package.xml.all("assets/checker/testset"):
        for number, test in enumerate(testset.all("tests/test"), 1):
            input, answer, output = (
                package.numbered(testset, kind, number) for kind in ("input", "answer", "output")
            )
            expected = _CHECKER_VERDICTS.get(test.get("verdict").lower().replace("_", "-"))
            if expected is None:
                package.note("tests of the checker with an unknown verdict are not run", input)
            elif not all(path.is_file() for path in (input, answer, output)):
                package.note("tests of the checker whose files are missing are not run", input)
            else:
                tests.append(CheckerTest(input.name, input, answer, output, expected))
    return tuple(tests)
