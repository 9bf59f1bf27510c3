"""`judge gen`: a problem's tests as a lock file, or as a folder of files."""

from pathlib import Path

from judge.files.output_folder import OutputFolder
from judge.files.yaml import to_yaml
from judge.harnesses import harness_of
from judge.judging.broken_reference import naming_the_input
from judge.judging.judge import Judge
from judge.judging.sources import generate
from judge.model.errors import Location, UsageError
from judge.model.problem import Problem, Suite, Test


def lock_tests(judge: Judge, problem: Problem, seed: int | None) -> tuple[Path, int]:
    """Draws the tests again. Returns the lock file, and how many tests it holds."""
    from judge.generate.lock import write_lock

    if not problem.generates:
        message = 'there is no "input" in problem.yaml, and no generators.py'
        raise UsageError(message, Location(str(problem.root)))
    with naming_the_input(judge, problem):
        generated = generate(judge, problem, seed, judge.warn, ignore_lock=True)
    return write_lock(problem, generated), len(generated)


def files_of_test(judge: Judge, problem: Problem, test: Test, stem: str) -> dict[str, bytes]:
    """Returns the files that a teacher would store for the test, by their names."""
    read, settings = judge.store.get, test.settings
    files = {f"{stem}.in": harness_of(problem).as_stored(read(test.input)), f"{stem}.ans": read(test.answer)}
    keys: dict[str, object] = {"description": test.description} if test.description else {}
    keys |= {"args": list(settings.program_args)} if settings.has_own_arguments else {}
    files |= {f"{stem}.yaml": to_yaml(keys).encode()} if keys else {}
    return files | {f"{stem}.files/{name}": read(digest) for name, digest in settings.files}


def write_tests(judge: Judge, suite: Suite, folder: OutputFolder) -> int:
    """Returns how many other inputs the folder holds."""
    stems = set()
    with folder.writing(swept=("*.in", "*.ans")) as draft:
        for test in suite.input_tests:
            stem = test.name.replace("/", "-")
            while stem in stems:
                stem += "_"
            stems.add(stem)
            for name, data in files_of_test(judge, suite.problem, test, stem).items():
                draft.write(name, data)
    return sum(path.stem not in stems for path in folder.path.glob("*.in"))
