"""What every API route shares: paging, and the form of an error."""

from http import HTTPStatus
from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.pagination import CursorPagination
from rest_framework.response import Response
from rest_framework.views import exception_handler


class Paging(CursorPagination):
    ordering = "pk"
    page_size_query_param = "page_size"
    max_page_size = 200


def problem_details(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer as RFC 9457 has it, with each field's messages under `errors`."""
    response = exception_handler(error, context)
    if response is None:
        return None
    problem: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(response.status_code).phrase,
        "status": response.status_code,
    }
    if not isinstance(error, ValidationError):
        problem["detail"] = response.data["detail"]
    elif isinstance(response.data, dict):
        problem["detail"] = " ".join(f"{name}: {_flat(said)}" for name, said in response.data.items())
        problem["errors"] = response.data
    else:
        problem["detail"] = _flat(response.data)
    response.data = problem
    response.content_type = "application/problem+json"
    return response


def _flat(messages: object) -> str:
    if isinstance(messages, dict):
        messages = list(messages.values())
    return " ".join(map(_flat, messages)) if isinstance(messages, list) else str(messages)
