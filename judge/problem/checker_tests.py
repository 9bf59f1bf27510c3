"""The tests of its checker that a problem keeps."""

from pathlib import Path

from judge.model.config import Encodings
from judge.model.errors import Errors, Location, ProblemError
from judge.model.problem import CheckerTest
from judge.model.verdict import Verdict
from judge.problem.stored_tests import checker_settings, files_under, settings_in

# What the checker must say of the outputs in each folder. The first two are named as in ICPC packages.
FOLDERS = {"valid_output": Verdict.AC, "invalid_output": Verdict.WA, "broken_answer": Verdict.JE}


def find_checker_tests(root: Path, encodings: Encodings) -> tuple[CheckerTest, ...]:
    tests = []
    with Errors() as errors:
        for folder, verdict in FOLDERS.items():
            files = files_under(root / folder, root)
            names = {
                name.rpartition(".")[0] for name, path in files if path.suffix in (".in", ".ans", ".out")
            }
            for name in sorted(names):
                with errors.noting():
                    tests.append(_test(root / folder, name, verdict, encodings))
    return tuple(tests)


def _test(folder: Path, name: str, expected: Verdict, encodings: Encodings) -> CheckerTest:
    input, answer, output, settings = (folder / f"{name}.{suffix}" for suffix in ("in", "ans", "out", "yaml"))
    for path in (input, answer, output):
        if not path.is_file():
            hint = "A test of the checker is NAME.in, NAME.ans, and the output to judge as NAME.out."
            raise ProblemError("this file is missing", Location(str(path)), hint)
    keys = settings_in(settings, encodings) if settings.is_file() else {}
    return CheckerTest(name, input, answer, output, expected, checker_settings(keys))
