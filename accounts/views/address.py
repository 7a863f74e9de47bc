from typing import Any

from allauth.account.views import EmailView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.access import signed_in_user
from accounts.services import addresses, mail


class AddressView(EmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        # allauth's `action_primary` would put an unconfirmed address in the present one's place.
        if "action_primary" in request.POST or ("action_send" in request.POST and not mail.has_server()):
            return redirect("account_email")
        return super().post(request, *args, **options)  # type: ignore[no-any-return]

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        user = signed_in_user(self.request)
        own = {"asked_for": addresses.asked_for(user), "is_confirmed": addresses.is_confirmed(user)}
        return dict(super().get_context_data(**given)) | own
