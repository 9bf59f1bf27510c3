"""Finding students by what people type. The site searches here, and html/templates/search.js in the same way.

A keyword, such as "late" or "wrong answer", finds those to whom it applies. Any other term is looked for
in ids, then names, then tests and notes, and the first of those in which anyone has it decides.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from judge.model.results import Status, StudentResult, SubmissionResult
from judge.model.verdict import Verdict

# What is typed for the letters that are not a plain letter with an accent. Apostrophes count for nothing.
SPELLINGS = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ø": "o", "ł": "l", "đ": "d", "ħ": "h"}
SPELLINGS |= {"\N{LATIN SMALL LETTER DOTLESS I}": "i", "ς": "\N{GREEK SMALL LETTER SIGMA}"}
SPELLINGS |= dict.fromkeys("'`\u2018\u2019\u02bb\u02bc\u00b4\u2032", "")
_PLAIN = str.maketrans(SPELLINGS)
_TWO_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})

_OTHER_WORDS = {
    Verdict.WA: ["wrong"],
    Verdict.TLE: ["time limit", "timeout", "timeouts", "timed out"],
    Verdict.MLE: ["memory limit"],
    Verdict.OLE: ["output limit"],
    Verdict.RTE: ["runtime error", "run time error", "crash"],
    Verdict.CE: ["compilation error", "compiler error"],
}
_TAGS = {word: word for word in ("late", "borderline", "missing", "attention")}
_TAGS["needs attention"] = "attention"
_TAGS |= {
    word.lower(): verdict.value
    for verdict in Verdict
    for word in (verdict.value, verdict.label, *_OTHER_WORDS.get(verdict, ()))
}
KEYWORDS = sorted(_TAGS.items(), key=lambda item: -len(item[0]))  # each with its tag, the longest first


@dataclass(frozen=True, slots=True)
class Entry:
    """What one row is found by. `names` and `text` are plain words, each between spaces."""

    ids: tuple[str, ...]
    names: str
    tags: tuple[str, ...]
    text: str


def entry(name: str, ids: Iterable[str] = (), tags: Iterable[str] = (), texts: Iterable[str] = ()) -> Entry:
    ids = tuple(dict.fromkeys(map(_plain, filter(None, ids))))
    # A whole class shares the end of its addresses, and "Ed" must not find everyone at a .edu.
    logins = (each.partition("@")[0] for each in ids)
    names = (name, unicodedata.normalize("NFC", name.lower()).translate(_TWO_LETTERS), *logins)
    return Entry(ids, _indexed(names), tuple(dict.fromkeys(tags)), _indexed(texts))


def submission_entry(submission: SubmissionResult, path: str) -> Entry:
    name = f"{path} {submission.student.name if submission.student else ''}"
    return entry(name, (), [submission.verdict, *_tags_of(submission)], _failed_tests(submission))


def student_entry(
    row: StudentResult, submissions: Sequence[SubmissionResult] = (), aliases: Iterable[str] = ()
) -> Entry:
    """Returns a student's entry. `submissions` are those that count, and `aliases` their other ids."""
    tags: list[str] = [row.verdict] if row.verdict else []
    tags += (mark.verdict for mark in row.marks if mark.verdict and mark.verdict.failed)
    tags += (tag for submission in submissions for tag in _tags_of(submission))
    tags += ["late"] * row.late + [row.status] * (row.status is not Status.GRADED)
    texts = [row.reason, row.sent_as, *row.notes, *(comment.text for comment in row.comments)]
    texts += (mark.problem for mark in row.marks if mark.verdict and mark.verdict.failed)
    for submission in submissions:
        texts += (*_failed_tests(submission), submission.score_note, submission.language)
        texts += [submission.first_failure.message[:200]] if submission.first_failure else []
    return entry(row.student.name, (row.student.id, *row.aliases, *aliases), tags, texts)


def _tags_of(submission: SubmissionResult) -> Iterator[str]:
    for case in submission.cases:
        if case.verdict is not Verdict.AC and submission.verdict is not Verdict.CE:
            yield case.verdict
        if case.borderline:
            yield "borderline"


def _failed_tests(submission: SubmissionResult) -> list[str]:
    return [case.name for case in submission.cases if case.verdict.failed]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN)).lower()
    return "".join(each for each in letters if unicodedata.category(each)[0] != "M").translate(_PLAIN)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _plain(text)))


def _indexed(texts: Iterable[str]) -> str:
    return " " + " | ".join(dict.fromkeys(filter(None, map(_words, texts)))) + " "


def _split(query: str) -> tuple[list[tuple[str, str]], list[str]]:
    """Returns the keywords with their tags, and the other terms."""
    rest, keywords = " " + re.sub(r'[\s,;<>"()]+', " ", _plain(query)) + " ", []
    for word, tag in KEYWORDS:
        if f" {word} " in rest:
            rest = rest.replace(f" {word} ", " ")
            keywords.append((word, tag))
    return keywords, rest.split()


def has_keyword(query: str) -> bool:
    return bool(_split(query)[0])


def matching(entries: Sequence[Entry], query: str) -> list[int]:
    """Returns the places of the entries that fit every part of the query."""
    keywords, terms = _split(query)
    found = [
        {at for at, each in enumerate(entries) if tag in each.tags or f" {word} " in each.names}
        for word, tag in keywords
    ]
    # The words together come first, so that "student 12" finds one student.
    together = _having(entries, " ".join(terms), is_strict=True) if len(terms) > 1 else None
    found += [together] if together else [_having(entries, term) for term in terms]
    return sorted(set(range(len(entries))).intersection(*found))


def _having(entries: Sequence[Entry], term: str, is_strict: bool = False) -> set[int]:
    """With `is_strict`, the term must start where a word does."""
    if re.search(r"[0-9@]", term) and (same := {at for at, each in enumerate(entries) if term in each.ids}):
        return same
    if "@" in term:
        return {at for at, each in enumerate(entries) if any(term in own for own in each.ids)}
    words = _words(term)
    start = f" {words} " if re.search(r"(^| )[0-9]+$", words) else f" {words}"  # a number is whole
    # A number in a note is a score, or the like.
    fields = ("names",) if re.fullmatch(r"[0-9 ]+", words) else ("names", "text")
    for wanted in (start,) if is_strict else (start, words):
        for field in fields:
            if found := {at for at, each in enumerate(entries) if wanted in getattr(each, field)}:
                return found
    return set()
