"""`judge gen`: a problem's tests as a lock file, or as a folder of files."""

from pathlib import Path

from judge.files.output_folder import OutputFolder
from judge.judging.judge import Judge
from judge.judging.sources import generate
from judge.model.errors import Location, UsageError
from judge.model.problem import Problem, Suite


def lock_tests(judge: Judge, problem: Problem, seed: int | None) -> tuple[Path, int]:
    """Draws the tests again. Returns the lock file, and how many tests it holds."""
    from judge.generate.lock import write_lock

    if not problem.generates:
        message = 'there is no "input" in problem.yaml, and no generators.py'
        raise UsageError(message, Location(str(problem.root)))
    generated = generate(judge, problem, seed, judge.warn, ignore_lock=True)
    return write_lock(problem, generated), len(generated)


def write_tests(judge: Judge, suite: Suite, folder: OutputFolder) -> int:
    """Returns how many other inputs the folder holds."""
    stems = set()
    with folder.writing(swept=("*.in", "*.ans")) as draft:
        for test in suite.tests:
            stem = test.name.replace("/", "-")
            while stem in stems:
                stem += "_"
            stems.add(stem)
            draft.write(f"{stem}.in", judge.store.get(test.input))
            draft.write(f"{stem}.ans", judge.store.get(test.answer))
    return sum(path.stem not in stems for path in folder.path.glob("*.in"))
