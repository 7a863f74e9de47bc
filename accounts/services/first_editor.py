"""A new site has no account and no default password. Whoever started it gets a link that makes one."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Role, User


def first_editor_path() -> str | None:
    """None once the site has an editor."""
    return None if _has_editor() else reverse("first-editor", args=[_key()])


def key_is_valid(key: str) -> bool:
    return constant_time_compare(key, _key()) and not _has_editor()


@transaction.atomic
def appoint_first_editor(*, user: User, key: str) -> None:
    """The first editor is an administrator too, to be able to appoint the next."""
    if not key_is_valid(key):
        raise PermissionDenied("This site already has an editor.")
    user.role = Role.ADMINISTRATOR
    user.save()


def _has_editor() -> bool:
    return User.objects.filter(role__in=[Role.EDITOR, Role.ADMINISTRATOR]).exists()


def _key() -> str:
    return salted_hmac("first-editor", "", algorithm="sha256").hexdigest()[:32]
