"""What must hold when an account loses its role, is switched off or is deleted."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal

from accounts.models import Role, User
from accounts.services.site_lock import lock_site

LAST_ADMINISTRATOR = "The site would have no administrator. Appoint another first."

# Sent inside the transaction, with the administrator's `request`, when someone stops being an editor.
editor_left = Signal()


@transaction.atomic
def check_an_administrator_stays(leaving: Collection[int]) -> None:
    """Call in the transaction that makes the change, or two administrators could each remove the other."""
    lock_site()
    administrators = User.objects.filter(role=Role.ADMINISTRATOR, is_active=True)
    if administrators.exists() and not administrators.exclude(pk__in=leaving).exists():
        raise ValidationError(LAST_ADMINISTRATOR)
