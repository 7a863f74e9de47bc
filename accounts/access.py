"""Who may use a view."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import User

EDITORS_ONLY = "Only editors may do this."


def signed_in_user(request: HttpRequest | Request) -> User:
    """The user of a view that has already required one."""
    return cast(User, request.user)


def check_editor(user: User) -> None:
    if not user.is_editor:
        raise PermissionDenied(EDITORS_ONLY)


def editor_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        check_editor(signed_in_user(request))
        return view(request, *args, **kwargs)

    return login_required(checked)


class IsEditor(BasePermission):
    message = EDITORS_ONLY

    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.user, User) and request.user.is_editor
