"""What the editor starts from. The draft itself stays in the student's browser."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from judge.files.text import decode
from judge.languages.language import Language, languages
from judge.model.limits import KIB
from judge.model.program import SourceFile
from judge.site.course.served import ServedAssignment, ServedProblem
from judge.site.models import Purpose, Submission
from judge.site.web.visit import Visit
from judge.site.work.practice import example_input
from judge.site.work.steps import files_of

_MAX_EDITED_BYTES = 256 * KIB


def editor_state(visit: Visit, assignment: ServedAssignment, problem: ServedProblem) -> dict[str, object]:
    """Returns the data for problem.js."""
    assert visit.signed_in
    own = visit.person.submissions.filter(assignment=assignment.name, problem=problem.name)
    attempts = own.filter(purpose=Purpose.ATTEMPT).order_by("-id")
    wanted = visit.field("from")
    asked_for = attempts.filter(pk=int(wanted)).first() if wanted.isdecimal() and len(wanted) < 18 else None
    attempt = asked_for or attempts.first()
    # A teacher who looks at a student's pages must not find a draft of their own there.
    owner = [visit.signed_in.login, visit.person.login]
    return {
        "owner": owner,
        "problem": [assignment.name, problem.name],
        "languages": [_language(each, problem, visit) for each in problem.languages],
        "attempt": attempt and _attempt(attempt, problem.languages, visit),
        "opensAttempt": asked_for is not None,
        "input": decode(example_input(problem.suite, visit.site.store))[0],
    }


def _suffix(file: SourceFile) -> str:
    return PurePosixPath(file.name).suffix.lower()


def _language(language: Language, problem: ServedProblem, visit: Visit) -> dict[str, object]:
    """Its starter files are its own, and those of no language."""
    starter = problem.suite.problem.starter
    taken = {
        suffix for each in languages(visit.site.config).values() for suffix in each.extensions + each.headers
    }
    files = []
    if any(_suffix(file) in language.extensions + language.headers for file in starter):
        others = taken - {*language.extensions, *language.headers}
        files = [file for file in starter if _suffix(file) not in others]
    name = language.example_file.name
    blank = SourceFile(name if language.home in ("java", "kotlin", "csharp") else name.lower(), b"")
    return {
        "id": language.id,
        "name": language.name,
        "hasStarter": bool(files),
        "files": _texts(files, visit) or _texts([blank], visit),
    }


def _attempt(attempt: Submission, offered: Sequence[Language], visit: Visit) -> dict[str, object] | None:
    files = files_of(attempt)
    fitting = [each.id for each in offered if any(_suffix(file) in each.extensions for file in files)]
    texts = _texts(files, visit)
    if not fitting or len(texts) != len(files):
        return None
    language = attempt.language if attempt.language in fitting else fitting[0]
    return {"id": attempt.pk, "language": language, "files": texts}


def _texts(files: Sequence[SourceFile], visit: Visit) -> list[dict[str, str]]:
    """Leaves out what cannot be edited."""
    editable = (file for file in files if len(file.data) <= _MAX_EDITED_BYTES and b"\0" not in file.data)
    return [
        {"name": file.name, "text": decode(file.data, visit.site.config.encodings)[0]} for file in editable
    ]
