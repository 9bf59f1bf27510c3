"""Putting together the results document, which must hold all that a report shows."""

import base64
import re
import time
from collections.abc import Iterable
from pathlib import Path

from judge.files.comments import without_comments
from judge.files.text import decode, lossless, read_limited
from judge.harnesses import harness_of
from judge.judging.evidence import given_texts
from judge.judging.judge import Judge
from judge.model.errors import ProblemError
from judge.model.limits import KIB, MIB
from judge.model.problem import Problem, Suite, Test
from judge.model.results import ProblemSummary, Results, Sample, Statement, SubmissionResult
from judge.model.version import VERSION

_MAX_STATEMENT_BYTES = 4 * MIB
_MAX_SAMPLE_BYTES = 16 * KIB
_IMAGE_TYPES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp", "svg": "svg+xml"}
_IMAGE_NAME = re.compile(rf"(?i)[(<{{\"']([^()<>{{}}\"'\n]{{1,200}}\.({'|'.join(_IMAGE_TYPES)}))\b")
# LaTeX lets an image go without its suffix.
_LATEX_IMAGE = re.compile(r"\\(?:includegraphics[^{\n]*|illustration\{[^}]*\})\{([\w /-]{1,200})\}")


def results_of(
    judge: Judge, suites: Iterable[Suite], submissions: Iterable[SubmissionResult], command: str = "run"
) -> Results:
    submissions = tuple(submissions)
    graded = submissions if command == "grade" else ()
    return Results(
        isolation=judge.isolation,
        submissions=submissions,
        problems=tuple(_summary(judge, suite, graded) for suite in suites),
        command=command,
        created=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        judge_version=VERSION,
    )


def _smallest_failures(suite: Suite, submissions: Iterable[SubmissionResult]) -> list[Test]:
    by_size = sorted(suite.input_tests, key=lambda test: test.input_bytes)
    smallest = set()
    for submission in (each for each in submissions if each.problem == suite.problem.name):
        failed = {case.name for case in submission.cases if case.verdict.failed}
        smallest.add(next((test.name for test in by_size if test.name in failed), ""))
    return [test for test in by_size if test.name in smallest]


def _summary(judge: Judge, suite: Suite, graded: Iterable[SubmissionResult]) -> ProblemSummary:
    def text(digest: str) -> str:
        data = judge.store.get(digest)
        shown = lossless(data[:_MAX_SAMPLE_BYTES])
        return f"{shown}\n... (excerpt)\n" if len(data) > _MAX_SAMPLE_BYTES else shown

    def given(test: Test) -> str:
        harness, data = harness_of(problem), judge.store.get(test.input)
        parts = given_texts(judge, harness, data, test.settings, _MAX_SAMPLE_BYTES)
        titled = "".join(f"--- {title} ---\n" + content.removesuffix("\n") + "\n" for title, content in parts)
        return titled + harness.describe(data)[:_MAX_SAMPLE_BYTES] or text(test.input)

    problem = suite.problem
    readable = {
        language: path for language, path in problem.statements.items() if path.suffix.lower() != ".pdf"
    }
    return ProblemSummary(
        name=problem.name,
        title=problem.title,
        limits=problem.limits,
        source=problem.source,
        statements=tuple(_statement(language, path, problem) for language, path in readable.items()),
        samples=tuple(
            Sample(test.name, given(test), text(test.shown_answer or test.answer))
            for test in suite.tests
            if test.sample
        ),
        tests=tuple(test.name for test in suite.tests),
        notes=suite.notes,
        smallest_failures=tuple(
            Sample(test.name, given(test), text(test.answer)) for test in _smallest_failures(suite, graded)
        ),
    )


def statement_images(path: Path, problem: Problem) -> dict[str, Path]:
    """The pictures in the problem's folder that a statement shows, by their names in its text."""
    if path.suffix.lower() == ".pdf":
        return {}
    text = statement_text(path, problem).replace("\0", "")
    names = [name for name, _ in _IMAGE_NAME.findall(text)]
    names += [f"{stem}.{suffix}" for stem in _LATEX_IMAGE.findall(text) for suffix in _IMAGE_TYPES]
    images = {name: (path.parent / name.replace("%20", " ")).resolve() for name in names}
    root = problem.root.resolve()
    return {name: image for name, image in images.items() if image.is_relative_to(root) and image.is_file()}


def statement_text(path: Path, problem: Problem) -> str:
    text = decode(read_limited(path, _MAX_STATEMENT_BYTES, ProblemError), problem.encodings)[0]
    return without_comments(text, path.suffix)


def _statement(language: str, path: Path, problem: Problem) -> Statement:
    images = []
    for name, image in statement_images(path, problem).items():
        data = base64.b64encode(read_limited(image, _MAX_STATEMENT_BYTES, ProblemError)).decode()
        images.append((name, f"data:image/{_IMAGE_TYPES[name.rpartition('.')[2].lower()]};base64,{data}"))
    form = "tex" if path.suffix.lower() == ".tex" else "md"
    return Statement(language, statement_text(path, problem), form, tuple(images))
