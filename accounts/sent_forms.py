"""Recognise a form that a browser sends again, on a reload or after Back."""

import hashlib

from django.http import HttpRequest

SESSION_KEY = "sent_forms"
REMEMBERED = 100


def was_sent(request: HttpRequest) -> bool:
    return request.method == "POST" and _key(request) in request.session.get(SESSION_KEY, [])


def remember(request: HttpRequest) -> None:
    if "csrfmiddlewaretoken" in request.POST:
        request.session[SESSION_KEY] = [*request.session.get(SESSION_KEY, []), _key(request)][-REMEMBERED:]


def _key(request: HttpRequest) -> str:
    """Each showing of a page masks the CSRF token anew, so a fresh form with the same answers differs."""
    return hashlib.sha256(f"{request.path}?{request.POST.urlencode()}".encode()).hexdigest()[:24]
