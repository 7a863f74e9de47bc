"""A new site has no account and no default password. Whoever started it gets a link that makes one."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import FirstEditorLink, Role, User
from accounts.services.site_lock import lock_site


def first_editor_path() -> str | None:
    """None while the site has an editor. A site that has lost them all gets a new link."""
    if _has_editor():
        return None
    link, _ = FirstEditorLink.objects.get_or_create(pk=1)
    return reverse("first-editor", args=[_key(link)])


def key_is_valid(key: str) -> bool:
    link = FirstEditorLink.objects.first()
    return link is not None and constant_time_compare(key, _key(link)) and not _has_editor()


@transaction.atomic
def appoint_first_editor(*, user: User, key: str) -> None:
    """The first editor is an administrator too, to be able to appoint the next."""
    lock_site()
    if not key_is_valid(key):
        raise PermissionDenied("This site already has an editor.")
    FirstEditorLink.objects.all().delete()
    user.role = Role.ADMINISTRATOR
    user.save()


def _has_editor() -> bool:
    return User.objects.filter(role__in=[Role.EDITOR, Role.ADMINISTRATOR]).exists()


def _key(link: FirstEditorLink) -> str:
    return salted_hmac("first-editor", link.nonce, algorithm="sha256").hexdigest()[:32]
