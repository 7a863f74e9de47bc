"""Invite someone to sign up, whether or not sign-up is open."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import Invitation, Mail, Role, User
from accounts.services import addresses, mail
from accounts.services.site_lock import lock_site
from accounts.services.tokens import digest

VALID_FOR = timedelta(days=14)
SESSION_KEY = "invitation"


@transaction.atomic
def invite(
    *, request: HttpRequest, inviter: User, email: str, role: str = Role.CONTRIBUTOR
) -> tuple[str, Mail]:
    """The link, which cannot be had again, and the email that is queued with it."""
    check_editor(inviter)
    if role != Role.CONTRIBUTOR and not inviter.is_administrator:
        raise ValidationError({"role": "Only an administrator may invite editors and administrators."})
    if addresses.is_taken(email):
        raise ValidationError({"email": addresses.TAKEN})
    key = secrets.token_urlsafe(24)
    invitation = Invitation(
        email=email, role=role, digest=digest(key), invited_by=inviter, expires_at=timezone.now() + VALID_FOR
    )
    invitation.full_clean()
    invitation.save()
    path = reverse("invitation", args=[key])
    link = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
    text = (
        f"{inviter} invites you to Hangtime, which measures how games jump.\n\n"
        f"This link makes one account, and works for {VALID_FOR.days} days:\n\n{link}\n"
    )
    return link, mail.queue(to=email, subject="[Hangtime] You are invited", body=text, invitation=invitation)


@transaction.atomic
def invite_once(
    *, request: HttpRequest, inviter: User, email: str, role: str = Role.CONTRIBUTOR
) -> str | None:
    """The link, or None if the same invitation of theirs is waiting to be used."""
    lock_site()
    is_waiting = pending().filter(invited_by=inviter, email__iexact=email, role=role).exists()
    if is_waiting and not addresses.is_taken(email):
        return None
    return invite(request=request, inviter=inviter, email=email, role=role)[0]


def revoke(invitation: Invitation) -> None:
    invitation.delete()


def pending() -> QuerySet[Invitation]:
    """An invitation lapses with its sender's right to have sent it."""
    fresh = Invitation.objects.filter(expires_at__gt=timezone.now(), invited_by__is_active=True)
    by_editors = fresh.filter(invited_by__role=Role.EDITOR, role=Role.CONTRIBUTOR)
    return (by_editors | fresh.filter(invited_by__role=Role.ADMINISTRATOR)).order_by("pk")


def revocable_by(user: User) -> QuerySet[Invitation]:
    found = pending().select_related("mail")
    return found if user.is_administrator else found.filter(invited_by=user)


def is_pending(pk: int) -> bool:
    return pending().filter(pk=pk).exists()


def find(key: str) -> Invitation | None:
    return pending().filter(digest=digest(key)).first()


def held_by(request: HttpRequest) -> Invitation | None:
    return pending().filter(pk=request.session.get(SESSION_KEY, 0)).first()


def redeem(request: HttpRequest) -> str | None:
    """The role that the visitor was invited to. Of two who hold one link, one gets it."""
    invitation = held_by(request)
    return invitation.role if invitation and invitation.delete()[0] else None
