"""A user's email address is `User.email`. allauth's rows say if it is confirmed, and what it may become."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.services import mail

TAKEN = "Someone already has an account with this address."


def is_taken(email: str, besides: User | None = None) -> bool:
    """Anyone can type an address, so only one that was confirmed is taken."""
    confirmed = EmailAddress.objects.filter(email__iexact=email, verified=True)
    return bool(confirmed.exclude(user=besides.pk if besides else None).exists())


def is_confirmed(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True).exists())


def asked_for(user: User) -> EmailAddress | None:
    """The address that they are changing to."""
    return EmailAddress.objects.filter(user=user).exclude(email__iexact=user.email).order_by("pk").last()


def resettable_by(email: str) -> list[User]:
    """The accounts whose address this is now. If one has confirmed it, that one alone."""
    users = list(User.objects.filter(email__iexact=email, is_active=True))
    return [user for user in users if is_confirmed(user)] or users


@transaction.atomic
def ask_to_change(*, request: HttpRequest, user: User, email: str) -> EmailAddress:
    """The present address stays until the new one is confirmed. With no mail server it cannot be."""
    if not mail.has_server():
        return set_address(request=request, user=user, email=email)
    EmailAddress.objects.filter(user=user).exclude(email__iexact=user.email).delete()
    address = EmailAddress.objects.create(user=user, email=email.lower())
    address.send_confirmation(request)
    return address


@transaction.atomic
def set_address(*, request: HttpRequest, user: User, email: str) -> EmailAddress | None:
    """At once. Links that went to any earlier address stop working."""
    user.email, user.email_awaits_proof = email.lower(), bool(email) and mail.has_server()
    user.save(update_fields=["email", "email_awaits_proof"])
    EmailAddress.objects.filter(user=user).delete()
    if not email:
        return None
    address = EmailAddress.objects.create(user=user, email=user.email, primary=True)
    if mail.has_server():
        address.send_confirmation(request)
    return address


def note_proof(user: User) -> None:
    user.email_awaits_proof = False
    user.save(update_fields=["email_awaits_proof"])
