"""A limit on guessing passwords."""

from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone

from judge.site.database import writing
from judge.site.models import SignInTry
from judge.site.refusal import RefusalError

_WINDOW_MINUTES = 10
_MAX_FOR_ID_AT_ADDRESS = 5  # so a classmate elsewhere does not lock a student out
_MAX_FOR_ID = 30
_MAX_AT_ADDRESS = 100  # a whole campus may share one


def count_try(login: str, address: str) -> None:
    """Raises RefusalError past a limit. It counts before the check, so tries at once gain nothing."""
    with writing():
        SignInTry.objects.filter(time__lt=timezone.now() - timedelta(minutes=_WINDOW_MINUTES)).delete()
        is_allowed = (
            SignInTry.objects.filter(login=login, address=address).count() < _MAX_FOR_ID_AT_ADDRESS
            and SignInTry.objects.filter(login=login).count() < _MAX_FOR_ID
            and SignInTry.objects.filter(address=address).count() < _MAX_AT_ADDRESS
        )
        if not is_allowed:
            message = f"Too many tries. Wait {_WINDOW_MINUTES} minutes, or ask your teacher for a new link."
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message)
        SignInTry.objects.create(login=login, address=address)


def forget_tries(login: str) -> None:
    with writing():
        SignInTry.objects.filter(login=login).delete()
