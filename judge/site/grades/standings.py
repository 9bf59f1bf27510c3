"""Keeping each student's standing on a problem in step with their results."""

from collections.abc import Sequence

from judge.model.verdict import Verdict
from judge.site.grades.attempts import attempts_of
from judge.site.models import Standing

PEOPLE_AT_ONCE = 200  # whose attempts are in memory together
_FIELDS = ("attempts", "is_solved", "has_trouble", "version", "failure", "latest")


def update_standings(assignment: str, problem: str, people: Sequence[int]) -> None:
    """Call it in the transaction that changes their results."""
    for start in range(0, len(people), PEOPLE_AT_ONCE):
        rows = []
        for person, by_problem in attempts_of(assignment, people[start : start + PEOPLE_AT_ONCE]).items():
            if not (judged := [attempt for attempt in by_problem[problem] if attempt.verdict]):
                continue
            is_solved = any(attempt.verdict is Verdict.AC for attempt in judged)
            versions = {attempt.version for attempt in judged}
            standing = Standing(
                person_id=person,
                assignment=assignment,
                problem=problem,
                attempts=len(judged),
                is_solved=is_solved,
                has_trouble=any(attempt.reason for attempt in judged),
                version=versions.pop() if len(versions) == 1 else "",
                failure="" if is_solved else judged[-1].failure,
                latest_id=judged[-1].id,
            )
            rows.append(standing)
        key = ("person", "assignment", "problem")
        Standing.objects.bulk_create(rows, update_conflicts=True, unique_fields=key, update_fields=_FIELDS)
