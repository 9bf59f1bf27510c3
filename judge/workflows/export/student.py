"""What a student may have of a problem: enough to run its public tests, and nothing that solves it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.files.archives import list_folder
from judge.files.atomic import write_atomic
from judge.files.text import decode, read_limited
from judge.files.yaml import MAX_BYTES, to_yaml
from judge.formats.packages import is_package
from judge.judging.judge import Judge
from judge.judging.suite import MAX_TEST_BYTES
from judge.judging.summary import statement_images, statement_text
from judge.model.checker import Comparison, OutsideProgram
from judge.model.classroom import Assignment
from judge.model.errors import Location, ProblemError, UsageError
from judge.model.exercise import ListedTest
from judge.model.problem import Problem, Suite
from judge.problem.assignment import FILE_NAME, assignment_yaml
from judge.problem.document import parse_document
from judge.problem.unit_tests import LIST_FILE, list_as_yaml
from judge.workflows.export.wheel import WHEEL_NAME, wheel
from judge.workflows.given_away import check_nothing_is_given_away, given_away
from judge.workflows.write_tests import files_of_test

# Only these are handed out, so that a key that is added later stays private until it is listed.
_ALWAYS_PUBLIC_KEYS = "format name source limits provide languages packages libraries sanitize leaks".split()
_PUBLIC_KEYS_OF_SAMPLES = """
    constants input require output function class methods calls raises prints driver prompts arguments reads
    writes exit
""".split()
_LISTING = ".gridjudge-student"  # the files of an export, which the next one may replace
_README = """\
# {title}

The judge needs Linux, or WSL on Windows, with Python 3.11 or later. Install it from the folder of this file:

    python3 -m venv .venv && . .venv/bin/activate
    pip install ./{wheel}
    judge doctor

The last command says whether your compiler is there. Then check your work on the public tests:

    judge run . {what}

Your grade will come from more tests than these, so also try cases of your own.
"""
_OWN_SAMPLES = (
    "To keep one, save it in a problem's `samples/` as `NAME.in`, with the right answer in `NAME.ans`.\n"
)
_STARTER = "\nStart from a copy of the files in `starter/`.\n"
_NO_CHECKER = """
{title} may have several right answers. Here, only the one in the sample is accepted; when your work is
graded, any right one is.
"""

Files = dict[str, bytes]


def check_destination(out: Path, force: bool) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    if not (out / _LISTING).is_file():
        hint = "Students get all that is in it, so name a new folder."
        raise UsageError(
            "this is neither an empty folder nor an export for students", Location(str(out)), hint
        )
    if not force:
        raise UsageError("there is an export here already", Location(str(out)), "Give --force to replace it.")


def export(
    judge: Judge, assignment: Assignment, suites: Sequence[Suite], out: Path, with_checker: bool
) -> list[str]:
    """Returns what the teacher should know."""
    files: Files = {}
    notes = []
    what = "YOUR_FILES" if assignment.path else "YOUR_FILE"
    readme = _README.format(title=assignment.title, wheel=WHEEL_NAME, what=what)
    readme += _OWN_SAMPLES if any(test.sample for suite in suites for test in suite.tests) else ""
    readme += _STARTER if any(suite.problem.starter for suite in suites) else ""
    for suite in suites:
        problem = suite.problem
        folder = f"{problem.name}/" if assignment.path else ""
        files |= {folder + name: data for name, data in _problem_files(judge, suite, with_checker).items()}
        if problem.checker.programs and not with_checker:
            readme += _NO_CHECKER.format(title=problem.title)
            notes.append(
                f"{problem.name}: the checker is left out, so only the samples' own answers will pass. "
                "If it gives nothing away, add --with-checker"
            )
        if problem.stream_files:
            files_named = " or ".join(name for name, _ in problem.stream_files)
            notes.append(f"{problem.name}: on the samples, a program that uses {files_named} will fail")
        if problem.included:
            notes.append(f"{problem.name}: the package's include/ is left out")
    if assignment.path:
        files[FILE_NAME] = assignment_yaml(assignment).encode()
    if len(suites) > 1:
        readme += "\nName each file for its problem:\n\n"
        readme += "".join(
            f"- {each.problem.title}: `{'` or `'.join(each.patterns)}`\n" for each in assignment.problems
        )
    _write(out, {"README.md": readme.encode(), WHEEL_NAME: wheel()} | files)
    return notes


def _write(out: Path, files: Files) -> None:
    earlier = (out / _LISTING).read_text("utf-8").splitlines() if (out / _LISTING).is_file() else []
    for path in (out / name for name in earlier):
        if path.is_file() and path.resolve().is_relative_to(out.resolve()):
            path.unlink()
    write_atomic(out / _LISTING, "".join(f"{name}\n" for name in files))
    for name, data in files.items():
        write_atomic(out / name, data)


def _problem_files(judge: Judge, suite: Suite, with_checker: bool) -> Files:
    problem = suite.problem
    where, checker = Location(str(problem.root)), problem.checker
    samples = [test for test in suite.tests if test.sample]
    unit_tests = problem.exercise.unit_tests
    if not (samples or (unit_tests and unit_tests.public)):
        hint = "Put an input in samples/, as samples/1.in. The reference will answer it."
        hint = 'List a file under "public".' if unit_tests else hint
        raise ProblemError("there is no sample for students to run", where, hint)
    if (checker.interactor or checker.passes > 1) and not with_checker:
        hint = "If it gives nothing away, add --with-checker."
        raise UsageError("students cannot run this problem without its interactor or checker", where, hint)
    if is_package(problem.root):
        keys = _package_keys(problem, samples[0].settings.comparison or checker.comparison)
    else:
        keys = _public_keys(problem, bool(samples))
    files = _files_at(problem, problem.exercise.paths)
    files |= {f"starter/{file.name}": file.data for file in problem.starter}
    if with_checker and samples:
        for key, programs in (("checker", checker.programs[:1]), ("interactor", [checker.interactor])):
            for program in filter(None, programs):
                keys[key], own = _program(judge, program, key, samples[0].settings.checker_args)
                files |= own
        keys |= {"passes": str(checker.passes)} if checker.passes > 1 else {}
    if hidden := [name for name in files if name.startswith("tests/")]:
        raise given_away(hidden[0], problem.root / hidden[0])
    if unit_tests and unit_tests.public:
        keys["unit_tests"] = {"public": list(unit_tests.public_paths)} | (
            {"disabled": "run"} if unit_tests.run_disabled else {}
        )
        files |= _files_at(problem, unit_tests.public_paths) | {
            LIST_FILE: _list_of_public_tests(judge, suite)
        }
    check_nothing_is_given_away(suite, files)
    for test in samples:
        name = test.name.partition("/")[2].replace("/", "-")
        is_for_checker = with_checker and (checker.programs or checker.interactor)
        shown = test if is_for_checker else replace(test, answer=test.shown_answer or test.answer)
        files |= files_of_test(judge, problem, shown, f"samples/{name}")
    for language, path in problem.statements.items():
        is_pdf = path.suffix.lower() == ".pdf"
        files[f"statement.{language or 'en'}{path.suffix}"] = (
            read_limited(path, MAX_TEST_BYTES, ProblemError)
            if is_pdf
            else statement_text(path, problem).encode()
        )
        for image in statement_images(path, problem).values():
            if image.is_relative_to(path.parent.resolve()):
                name = image.relative_to(path.parent.resolve()).as_posix()
                files[name] = read_limited(image, MAX_TEST_BYTES, ProblemError)
    return files | {"problem.yaml": to_yaml(keys).encode()}


def _list_of_public_tests(judge: Judge, suite: Suite) -> bytes:
    unit_tests = suite.problem.exercise.unit_tests
    assert unit_tests
    tests = [test for test in suite.tests if test.settings.unit_suite == "public"]
    listed = (
        ListedTest(judge.store.get(test.input).decode(), test.name, weight=test.weight) for test in tests
    )
    return list_as_yaml(unit_tests.expected_files, listed).encode()


def _public_keys(problem: Problem, has_samples: bool) -> dict[str, object]:
    """Written anew, since a comment may give the solution away."""
    path = problem.root / "problem.yaml"
    text = decode(read_limited(path, MAX_BYTES, ProblemError), problem.encodings)[0]
    public = list(_ALWAYS_PUBLIC_KEYS)
    if has_samples:
        public += _PUBLIC_KEYS_OF_SAMPLES + ([] if problem.checker.programs else ["checker"])
    nodes = parse_document(text, str(path)).mapping()
    keys = {
        key: _without_scripts(node.plain(), key == "require") for key, node in nodes.items() if key in public
    }
    return {"name": problem.title} | {key: value for key, value in keys.items() if value}


def _without_scripts(value: object, is_rules: bool) -> object:
    """A rule in Python may solve the problem to see whether an input has an answer."""
    if is_rules:
        rules = value if isinstance(value, list) else [value]
        return [rule for rule in rules if rule and not (isinstance(rule, dict) and "python" in rule)]
    if isinstance(value, list):
        return [_without_scripts(item, False) for item in value]
    if isinstance(value, dict):
        is_declaration = "repeat" in value
        return {
            key: _without_scripts(member, is_declaration and key == "require")
            for key, member in value.items()
        }
    return value


def _package_keys(problem: Problem, comparison: Comparison) -> dict[str, object]:
    ways = {"exact": comparison.exact, "case-insensitive": comparison.ignore_case}
    tolerances = {"absolute": comparison.absolute, "relative": comparison.relative}
    checker: dict[str, object] = {key: repr(value) for key, value in tolerances.items() if value is not None}
    checker["compare"] = [
        name for name, is_set in ways.items() if is_set and not (name == "exact" and checker)
    ] or "tokens"
    limits = {"time": f"{problem.limits.cpu_ms:.0f}ms", "memory": f"{problem.limits.memory_bytes // 1024}KiB"}
    paths = {PurePosixPath(path).name: path for path in problem.exercise.paths}
    keys = {
        "name": problem.title,
        "limits": limits,
        "driver": {language: paths[file.name] for language, file in problem.exercise.drivers.items()},
        "provide": [paths[file.name] for file in problem.exercise.provided],
        "checker": checker,
        "languages": list(problem.exercise.languages),
    }
    return {key: value for key, value in keys.items() if value}


def _files_at(problem: Problem, paths: Sequence[str]) -> Files:
    """Returns files and folders that problem.yaml names, in the same places."""
    files: Files = {}
    for name in paths:
        path = problem.root / name
        base = PurePosixPath(name)
        if base.is_absolute() or ".." in base.parts:
            hint = "Write it as a path down from the problem folder."
            raise ProblemError(f'"{name}" would not be found by students', Location(str(problem.root)), hint)
        if path.is_dir():
            files |= {
                f"{base}/{entry.name}": entry.read()
                for entry in list_folder(path, encodings=problem.encodings)
            }
        else:
            files[str(base)] = read_limited(path, MAX_TEST_BYTES, ProblemError)
    return files


def _program(
    judge: Judge, outside: OutsideProgram, folder: str, more_args: Sequence[str]
) -> tuple[object, Files]:
    """Its key in problem.yaml, and its files."""
    ref = outside.program
    program = judge.load(ref)
    path = folder if ref.path.is_dir() else f"{folder}/{ref.path.name}"
    key = {
        str(outside.protocol): [path, *ref.args, *more_args],
        **({"language": ref.language} if ref.language else {}),
    }
    return key, {f"{folder}/{file.name}": file.data for file in program.files}
