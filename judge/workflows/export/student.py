"""What a student may have of a problem: enough for `judge run` on the samples, and nothing that solves it."""

from collections.abc import Mapping, Sequence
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
from judge.model.problem import Problem, Suite
from judge.problem.assignment import FILE_NAME, assignment_yaml
from judge.problem.document import parse_document

# Only these are handed out, so that a key that is added later stays private until it is listed.
_PUBLIC_KEYS = """
    format name source limits constants input require output function driver provide languages prompts
    packages
""".split()
_LISTING = ".gridjudge-student"  # the files of an export, which the next one may replace
_README = """\
# {title}

To check your work on the samples, install gridjudge and run this in the folder of this file:

    judge run . {what}

Your grade will come from more tests than these, so also try inputs of your own. To keep one, save it in a
problem's `samples/` as `NAME.in`, with the right answer in `NAME.ans`.
"""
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
    readme = _README.format(title=assignment.title, what="YOUR_FILES" if assignment.path else "YOUR_FILE")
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
    _write(out, {"README.md": readme.encode()} | files)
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
    if not samples:
        hint = "Put an input in samples/, as samples/1.in. The reference will answer it."
        raise ProblemError("there is no sample for students to run", where, hint)
    if (checker.interactor or checker.passes > 1) and not with_checker:
        hint = "If it gives nothing away, add --with-checker."
        raise UsageError("students cannot run this problem without its interactor or checker", where, hint)
    if is_package(problem.root):
        keys = _package_keys(problem, samples[0].settings.comparison or checker.comparison)
    else:
        keys = _public_keys(problem)
    files = _exercise_files(problem)
    if with_checker:
        for key, programs in (("checker", checker.programs[:1]), ("interactor", [checker.interactor])):
            for program in filter(None, programs):
                keys[key], own = _program(judge, program, key, samples[0].settings.checker_args)
                files |= own
        keys |= {"passes": str(checker.passes)} if checker.passes > 1 else {}
    _check_nothing_is_given_away(problem, files)
    for test in samples:
        name = test.name.partition("/")[2].replace("/", "-")
        is_for_checker = with_checker and (checker.programs or checker.interactor)
        files[f"samples/{name}.in"] = judge.store.get(test.input)
        files[f"samples/{name}.ans"] = judge.store.get(
            test.answer if is_for_checker else test.shown_answer or test.answer
        )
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


def _public_keys(problem: Problem) -> dict[str, object]:
    """Written anew, since a comment may give the solution away."""
    path = problem.root / "problem.yaml"
    text = decode(read_limited(path, MAX_BYTES, ProblemError), problem.encodings)[0]
    public = [*_PUBLIC_KEYS, *([] if problem.checker.programs else ["checker"])]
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


def _exercise_files(problem: Problem) -> Files:
    """The drivers and what is provided, where problem.yaml says that they are."""
    files: Files = {}
    for name in problem.exercise.paths:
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


def _check_nothing_is_given_away(problem: Problem, files: Mapping[str, bytes]) -> None:
    """A provided folder, or what a checker imports, may hold more than its author meant."""
    accepted = [each.program for each in problem.variants if each.program.path.parent.name == "accepted"]
    programs = [ref.path for ref in (*problem.references, *problem.generators, *accepted)]
    private = [path for path in programs if path.is_file()]
    private += [each for path in programs for each in path.glob("main.*")]
    private += [path for path in [problem.root / "generators.py"] if path.is_file()]
    texts = {b"".join(path.read_bytes().split()): path for path in private}
    for name, data in files.items():
        text = b"".join(data.split())
        path = next((each for secret, each in texts.items() if secret and secret in text), None)
        if path or name.startswith("tests/"):
            message = f'the export would give this away, as "{name}"'
            hint = "Keep what is provided, and what a checker imports, apart from it."
            raise ProblemError(message, Location(str(path or problem.root / name)), hint)
