from typing import Any

from allauth.account.views import EmailView
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.access import signed_in_user
from accounts.services import addresses, mail


class AddressView(EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        # allauth's `action_primary` would put an unconfirmed address in the present one's place.
        if "action_primary" in request.POST or ("action_send" in request.POST and not mail.has_server()):
            return redirect("account_email")
        if "action_add" in request.POST and (said := _asked_already(request)):
            messages.info(request, said)
            return redirect("account_email")
        return super().post(request, *args, **options)  # type: ignore[no-any-return]

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        user = signed_in_user(self.request)
        own = {"asked_for": addresses.asked_for(user), "is_confirmed": addresses.is_confirmed(user)}
        return dict(super().get_context_data(**given)) | own


def _asked_already(request: HttpRequest) -> str:
    user, email = signed_in_user(request), request.POST.get("email", "").strip().lower()
    if email and email == user.email.lower():
        return f"Your address is already {email}."
    if (asked_for := addresses.asked_for(user)) and email == asked_for.email.lower():
        return f"You have already asked to change to {email}, so no other email was queued."
    return ""
