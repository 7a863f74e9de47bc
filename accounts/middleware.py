"""Names are isolated when they are saved. This bounds the rest: free text, and older publications."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.directions import CONTROLS, balanced

Handler = Callable[[HttpRequest], HttpResponseBase]

_ENCODED_CONTROLS = re.compile(rb"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])")
_TEXT_OR_ATTRIBUTE = re.compile('[^<>"]+')  # users' own brackets and quotes have been escaped


def close_direction_controls(get_response: Handler) -> Handler:
    def close(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and isinstance(response, HttpResponse) and _ENCODED_CONTROLS.search(response.content):
            response.content = _TEXT_OR_ATTRIBUTE.sub(_closed, response.content.decode())
        return response

    return close


def _closed(found: re.Match[str]) -> str:
    return balanced(found[0]) if CONTROLS.search(found[0]) else found[0]
