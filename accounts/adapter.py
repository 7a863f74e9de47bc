import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Role, User
from accounts.services import invitations

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_OPEN or invitations.held_by(request))

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        role = invitations.redeem(request)
        if not (role or settings.SIGNUP_OPEN):
            raise PermissionDenied("This invitation has been used. Ask an editor for another.")
        user.role = role or Role.CONTRIBUTOR
        return super().save_user(request, user, form, commit)

    def send_mail(self, template_prefix: str, email: str, values: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, values)
        except OSError:
            logger.exception("An account email could not be sent")
            messages.error(context.request, "The site could not send the email. Try again later.")
