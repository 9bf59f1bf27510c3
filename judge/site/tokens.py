"""API tokens and sign-in links. Both are long and random, so a quick digest keeps them safe."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from judge.site.database import writing
from judge.site.models import Person, Token, TokenUse

LINK_DAYS = 7
_MAX_TOKENS = 100  # of one person; the oldest gives way


def digest_of_token(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_token(person: Person, use: TokenUse = TokenUse.API) -> str:
    secret = secrets.token_hex(20)
    with writing():
        Token.objects.create(person=person, use=use, digest=digest_of_token(secret))
        surplus = person.tokens.filter(use=use).order_by("-id")[_MAX_TOKENS:]
        for token in surplus:
            token.delete()
    return secret


def new_link(person: Person, url: str) -> str:
    """Returns a sign-in link. The person's earlier ones, which may have gone astray, no longer work."""
    with writing():
        person.tokens.filter(use=TokenUse.LINK).delete()
        return f"{url}/welcome/{new_token(person, TokenUse.LINK)}"


def holder_of(digest: str, use: TokenUse = TokenUse.API) -> Person | None:
    """Returns None for a token that is unknown, used up or expired, or whose holder has left."""
    tokens = Token.objects.filter(digest=digest, use=use, person__is_active=True)
    if use is TokenUse.LINK:
        tokens = tokens.filter(created__gt=timezone.now() - timedelta(days=LINK_DAYS))
    return next((token.person for token in tokens.select_related("person")), None)
