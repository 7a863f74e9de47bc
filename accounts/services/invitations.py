"""Invite someone to sign up, whether or not sign-up is open."""

import logging
import secrets
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.access import check_editor
from accounts.models import Invitation, Role, User
from accounts.services.tokens import digest

logger = logging.getLogger(__name__)

VALID_FOR = timedelta(days=14)
SESSION_KEY = "invitation"


def invite(*, inviter: User, email: str, role: str = Role.CONTRIBUTOR) -> str:
    """The path of the link, which cannot be had again."""
    check_editor(inviter)
    if role != Role.CONTRIBUTOR and not inviter.is_administrator:
        raise ValidationError({"role": "Only an administrator may invite editors and administrators."})
    if User.objects.filter(email__iexact=email).exists():
        raise ValidationError({"email": "Someone already has an account with this address."})
    key = secrets.token_urlsafe(24)
    invitation = Invitation(
        email=email, role=role, digest=digest(key), invited_by=inviter, expires_at=timezone.now() + VALID_FOR
    )
    invitation.full_clean()
    invitation.save()
    return reverse("invitation", args=[key])


def send_link(request: HttpRequest, email: str, path: str) -> dict[str, object]:
    link = settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
    text = (
        f"{request.user} invites you to Hangtime, which measures how games jump.\n\n"
        f"This link makes one account, and works for {VALID_FOR.days} days:\n\n{link}\n"
    )
    try:
        send_mail("[Hangtime] You are invited", text, None, [email])
    except OSError:
        logger.exception("An invitation could not be emailed")
        return {"link": link, "emailed": False}
    return {"link": link, "emailed": True}


def revoke(invitation: Invitation) -> None:
    invitation.delete()


def pending() -> QuerySet[Invitation]:
    """An invitation lapses with its sender's right to have sent it."""
    fresh = Invitation.objects.filter(expires_at__gt=timezone.now(), invited_by__is_active=True)
    by_editors = fresh.filter(invited_by__role=Role.EDITOR, role=Role.CONTRIBUTOR)
    return (by_editors | fresh.filter(invited_by__role=Role.ADMINISTRATOR)).order_by("pk")


def revocable_by(user: User) -> QuerySet[Invitation]:
    return pending() if user.is_administrator else pending().filter(invited_by=user)


def find(key: str) -> Invitation | None:
    return pending().filter(digest=digest(key)).first()


def held_by(request: HttpRequest) -> Invitation | None:
    return pending().filter(pk=request.session.get(SESSION_KEY, 0)).first()


def redeem(request: HttpRequest) -> str | None:
    """The role that the visitor was invited to. Of two who hold one link, one gets it."""
    invitation = held_by(request)
    return invitation.role if invitation and invitation.delete()[0] else None
