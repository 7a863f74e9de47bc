"""Issue and recognise API tokens."""

import hashlib
import secrets

from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.services.site_lock import lock_site


def issue_token(*, user: User, name: str) -> str:
    """The token itself, which cannot be had again."""
    secret = f"hangtime_{secrets.token_urlsafe(32)}"
    token = ApiToken(user=user, name=name, digest=digest(secret))
    token.full_clean()
    token.save()
    return secret


@transaction.atomic
def issue_token_once(*, user: User, name: str) -> str | None:
    """None if they have made one of that name since they signed in, as a form that is sent twice would."""
    lock_site()
    since = user.last_login or user.date_joined
    if user.tokens.filter(name=name, created_at__range=(since, timezone.now())).exists():
        return None
    return issue_token(user=user, name=name)


def revoke_token(token: ApiToken) -> None:
    token.delete()


def revoke_all_tokens(user: User) -> None:
    user.tokens.all().delete()


def find_token(secret: str) -> ApiToken | None:
    return ApiToken.objects.select_related("user").filter(digest=digest(secret), user__is_active=True).first()


def digest(secret: str) -> str:
    # A fast hash is enough for 256 random bits.
    return hashlib.sha256(secret.encode()).hexdigest()
