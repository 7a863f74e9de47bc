from copy import copy

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import signed_in_user
from accounts.forms import NameForm, NewUserForm, TokenForm
from accounts.models import User
from accounts.services import addresses, tokens
from accounts.services.first_editor import appoint_first_editor, key_is_valid
from accounts.services.profile import set_name


@never_cache
def first_editor(request: HttpRequest, key: str) -> HttpResponse:
    if not key_is_valid(key):
        raise PermissionDenied(
            "This link is not complete or has been used, or the site already has an editor. Sign in instead."
        )
    # Someone who signed up before they saw the link keeps that account.
    user = request.user if isinstance(request.user, User) else None
    form = NewUserForm(request.POST or None)
    if request.method == "POST" and (user or form.is_valid()):
        is_new, user = user is None, user or form.save(commit=False)
        appoint_first_editor(user=user, key=key)
        if is_new:
            addresses.set_address(request=request, user=user, email=user.email)
        login(request, user)
        messages.success(request, "You are this site's first editor, and its administrator.")
        return redirect("home")
    return render(request, "accounts/first_editor.html", {"form": form})


@login_required
@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    action = request.POST.get("action")
    name_form = NameForm(request.POST if action == "name" else None, instance=copy(user))
    token_form = TokenForm(request.POST if action == "token" else None, prefix="token")
    context: dict[str, object] = {"name_form": name_form, "token_form": token_form}
    if name_form.is_valid():
        set_name(user=user, name=name_form.cleaned_data["name"])
        messages.success(request, "Your name is saved.")
        return redirect("profile")
    if token_form.is_valid():
        context["new_token"] = tokens.issue_token(user=user, name=token_form.cleaned_data["name"])
        context["token_form"] = TokenForm(prefix="token")
    return render(request, "accounts/profile.html", context | {"tokens": user.tokens.order_by("pk")})


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke_token(get_object_or_404(signed_in_user(request).tokens, pk=pk))
    messages.success(request, "The token is revoked.")
    return redirect("profile")
