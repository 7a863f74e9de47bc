from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from measurements.engine.refusal import Refusal
from measurements.engine.video.limits import check_bytes

FORM_ALLOWANCE = 2**20  # the other fields, beside the capture

Handler = Callable[[HttpRequest], HttpResponseBase]


def refuse_oversized(get_response: Handler) -> Handler:
    """Answer from the header, before Django writes the whole body to disk."""

    def check(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        try:
            check_bytes(int(length[:20]) - FORM_ALLOWANCE if length.isdecimal() else 0)
        except Refusal as refusal:
            problem = {
                "type": "about:blank",
                "title": "Content Too Large",
                "status": 413,
                "detail": refusal.message,
            }
            return JsonResponse(problem, status=413, content_type="application/problem+json")
        return get_response(request)

    return check
