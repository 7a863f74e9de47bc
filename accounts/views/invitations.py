"""The pages for sending an invitation, and for following one."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import sent_forms
from accounts.access import editor_required, signed_in_user
from accounts.forms import InvitationForm
from accounts.services import invitations


@editor_required
@never_cache
def invite(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = InvitationForm(request.POST or None, inviter=user)
    context: dict[str, object] = {"is_open": settings.SIGNUP_OPEN}
    if form.is_valid():
        email = form.cleaned_data["email"]
        if sent_forms.was_sent(request):
            return _invited_already(request, email)
        try:
            context["link"] = invitations.invite_once(request=request, inviter=user, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            if not context["link"]:
                return _invited_already(request, email)
            sent_forms.remember(request)
            form = InvitationForm(inviter=user)
    context |= {"form": form, "invitations": invitations.revocable_by(user)}
    return render(request, "accounts/invitations.html", context)


def _invited_already(request: HttpRequest, email: str) -> HttpResponse:
    if invitations.revocable_by(signed_in_user(request)).filter(email__iexact=email).exists():
        outcome = "Its link cannot be shown again. For a new link, revoke it below and invite them again."
    else:
        outcome = "It has since been used or revoked, or has expired."
    messages.info(
        request, f"You have already made an invitation for {email}, so no other was made. {outcome}"
    )
    return redirect("invitations")


@editor_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    if not invitations.is_pending(pk):
        messages.info(request, "That invitation has already been revoked or used, or has expired.")
        return redirect("invitations")
    invitations.revoke(get_object_or_404(invitations.revocable_by(signed_in_user(request)), pk=pk))
    messages.success(request, "The invitation is revoked.")
    return redirect("invitations")


@never_cache
def follow(request: HttpRequest, key: str) -> HttpResponse:
    invitation = invitations.find(key)
    if invitation is None:
        raise PermissionDenied("This invitation has expired or been used. Ask an editor for another.")
    if request.user.is_authenticated:
        messages.info(request, "An invitation makes a new account. Sign out, then open the link again.")
        return redirect("profile")
    request.session[invitations.SESSION_KEY] = invitation.pk
    return redirect(f"{reverse('account_signup')}?{urlencode({'email': invitation.email})}")
