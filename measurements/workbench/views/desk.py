"""What the editors' pages share: each form does its work once, however often it is sent."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, resolve_url
from django.views.decorators.cache import never_cache

from accounts.access import editor_required
from accounts.services.site_lock import lock_site
from measurements.models import Receipt
from measurements.services.receipts import keep_receipt

View = Callable[..., HttpResponse]


class Done(HttpResponseRedirect):
    """The answer to a form whose work is done."""

    def __init__(self, message: str, to: Any, *args: Any) -> None:
        super().__init__(resolve_url(to, *args))
        self.message = message


def once(view: View) -> View:
    """A form's CSRF token is masked anew for each page, so it tells a repeat from a new form like it."""

    @wraps(view)
    def answer(request: HttpRequest, **parameters: Any) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            response = view(request, **parameters)
        else:
            sent = (request.user.pk, request.get_full_path(), sorted(request.POST.lists()))
            key = hashlib.sha256(ascii(sent).encode()).hexdigest()
            with transaction.atomic():
                lock_site()  # the second click of two waits here for the first
                if receipt := Receipt.objects.filter(key=key).first():
                    messages.info(
                        request, f"That form was sent twice, and carried out once. {receipt.message}"
                    )
                    return redirect(receipt.path)
                if isinstance(response := view(request, **parameters), Done):
                    keep_receipt(key=key, message=response.message, path=response.url)
        if isinstance(response, Done):
            messages.success(request, response.message)
        return response

    return answer


def desk_page(view: View) -> Callable[..., HttpResponseBase]:
    return editor_required(never_cache(once(view)))
