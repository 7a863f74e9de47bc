"""Issue and recognise API tokens."""

import hashlib
import secrets

from accounts.models import ApiToken, User


def issue_token(*, user: User, name: str) -> str:
    """The token itself, which cannot be had again."""
    secret = f"hangtime_{secrets.token_urlsafe(32)}"
    token = ApiToken(user=user, name=name, digest=digest(secret))
    token.full_clean()
    token.save()
    return secret


def revoke_token(token: ApiToken) -> None:
    token.delete()


def revoke_all_tokens(user: User) -> None:
    user.tokens.all().delete()


def find_token(secret: str) -> ApiToken | None:
    return ApiToken.objects.select_related("user").filter(digest=digest(secret), user__is_active=True).first()


def digest(secret: str) -> str:
    # A fast hash is enough for 256 random bits.
    return hashlib.sha256(secret.encode()).hexdigest()
