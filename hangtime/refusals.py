"""Answers that middleware gives in place of a view."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

TITLES = {HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "Content Too Large"}  # Python renamed it in 3.13


def refusal(request: HttpRequest, status: HTTPStatus, detail: str) -> HttpResponse:
    """A page for a browser, and problem details for anything else."""
    if "text/html" in request.headers.get("Accept", ""):
        heading = "Try again later" if status >= 500 else "That was not accepted"
        # Without the request, whose user would be looked up in the database.
        page = render_to_string("hangtime/refusal.html", {"heading": heading, "detail": detail})
        return HttpResponse(page, status=status.value)
    title = TITLES.get(status, status.phrase)
    problem = {"type": "about:blank", "title": title, "status": status.value, "detail": detail}
    return JsonResponse(problem, status=status.value, content_type="application/problem+json")
