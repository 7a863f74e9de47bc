from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import context
from django.conf import settings
from django.contrib.sites.shortcuts import get_current_site
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Role, User, clean_username
from accounts.services import addresses, invitations, mail


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP_OPEN or invitations.held_by(request))

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        role = invitations.redeem(request)
        if not (role or settings.SIGNUP_OPEN):
            raise PermissionDenied("This invitation has been used. Ask an editor for another.")
        user.role, user.email_awaits_proof = role or Role.CONTRIBUTOR, mail.has_server()
        return super().save_user(request, user, form, commit)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return str(super().clean_username(username if shallow else clean_username(username), shallow=True))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """allauth leaves letter case to the database, which may know only ASCII's."""
        names = User.objects.named(credentials.get("username") or "").values_list("username", flat=True)
        if len(names) == 1:
            credentials["username"] = names[0]
        return super().authenticate(request, **credentials)

    def clean_email(self, email: str) -> str:
        User._meta.get_field("email").run_validators(email)  # lower case can be longer
        return email

    def validate_unique_email(self, email: str) -> str:
        if addresses.is_taken(email):
            raise ValidationError(addresses.TAKEN)
        return email

    def should_send_confirmation_mail(
        self, request: HttpRequest, address: EmailAddress, signup: bool
    ) -> bool:
        return mail.has_server()

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, address: EmailAddress) -> bool:
        if confirmed := super().confirm_email(request, address):
            addresses.note_proof(address.user)
        return bool(confirmed)

    def can_delete_email(self, address: EmailAddress) -> bool:
        return bool(address.email.lower() != address.user.email.lower())

    def send_mail(self, template_prefix: str, email: str, values: dict[str, Any]) -> None:
        request = context.request
        shared = {"request": request, "email": email, "current_site": get_current_site(request)}
        message = self.render_mail(template_prefix, email, shared | values)
        mail.queue(to=email, subject=message.subject, body=message.body)
