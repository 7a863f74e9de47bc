"""How much a request may send. Checked before any view or the CSRF check reads the body."""

import contextlib
import io
import json
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import TokenAuthentication
from hangtime.refusals import refusal
from loops.uploads import MAX_FRAMES, MAX_MEGABYTES
from measurements.engine.video.limits import MAX_BYTES
from measurements.workbench.api.uploads import PIECES

MULTIPART = "multipart/form-data"
MAX_JSON_DEPTH = 32
MAX_DISCARDED = 100 * 10**6  # bytes of a refused body; most tus clients send far smaller pieces
CHUNKED_READ = 1 << 16  # gunicorn loses what it has gathered for a read if the connection drops


@dataclass(frozen=True)
class BodyLimit:
    size: int  # bytes
    words: str
    is_for_editors: bool = False


SMALL = BodyLimit(250_000, "250 kB")
TEXT_FILE = BodyLimit(4 * 10**6, "4 MB")
SHEET = BodyLimit(TEXT_FILE.size, TEXT_FILE.words, is_for_editors=True)
PICTURES = BodyLimit((MAX_FRAMES + 4) * MAX_MEGABYTES * 10**6, "2.5 GB", is_for_editors=True)
CAPTURE = BodyLimit(
    MAX_BYTES + 10**6,  # with the form's other fields
    f"{MAX_BYTES // 10**9} GB. Trim the video to the trials, or film them as several shorter captures",
)
# By the route's name, and only for those who are signed in. deploy/Caddyfile has the same routes.
UPLOAD_ROUTES = {
    "upload": CAPTURE,
    "api-run-list": CAPTURE,
    "api-upload": CAPTURE,
    "upload-begin": TEXT_FILE,
    "marks": TEXT_FILE,
    "import": SHEET,
    "api-entries": SHEET,
    "loops:new": PICTURES,
    "loops:edit": PICTURES,
}


class BodyRefused(Exception):
    def __init__(self, status: HTTPStatus, detail: str) -> None:
        self.status, self.detail = status, detail


class BodyLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        try:
            _admit(request)
        except BodyRefused as refused:
            return refusal(request, refused.status, refused.detail)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if settings.PROXY_COUNT and response.status_code >= 400:
            _discard_the_rest(request)
        return response


class _Chunks(io.RawIOBase):
    """A body of undeclared length, which Django by itself takes for an empty one."""

    def __init__(self, request: HttpRequest) -> None:
        self._input = request.META["wsgi.input"]

    def read(self, size: int = -1) -> bytes:
        try:
            return bytes(self._input.read(CHUNKED_READ if size < 0 else min(size, CHUNKED_READ)))
        except Exception as error:  # the server has its own for each fault in the framing
            raise UnreadablePostError(str(error)) from error


class _WholeForm(io.RawIOBase):
    """Django by itself takes a form that was cut off for one with fewer fields."""

    def __init__(self, request: HttpRequest, length: int) -> None:
        self._stream, self._left = request._stream, length

    def read(self, size: int = -1) -> bytes:
        piece = self._stream.read(size)
        self._left -= len(piece)
        if size and self._left and not piece:
            raise BadRequest("The form stopped before its end.")
        return piece


def _admit(request: HttpRequest) -> None:
    length = _declared_length(request)
    if length == 0:
        return
    limit = UPLOAD_ROUTES.get(getattr(request.resolver_match, "view_name", ""), SMALL)
    if length is None:
        request._stream = _Chunks(request)  # type: ignore[assignment]
    elif length > limit.size:
        raise _too_large(limit)
    if limit is not SMALL and not _may_upload(request, limit):
        if length is None or length > SMALL.size:
            _turn_away(request, limit)
            return
        limit = SMALL
    if limit is SMALL or request.content_type not in (MULTIPART, PIECES):
        # Whole, so that no view waits for a client in mid-transaction, or acts on half a form.
        _read_whole(request, length, limit if limit.size <= TEXT_FILE.size else TEXT_FILE)
    elif request.content_type == MULTIPART:
        if length is None:
            raise BodyRefused(
                HTTPStatus.LENGTH_REQUIRED, "Send a form's files with the header Content-Length."
            )
        request._stream = _WholeForm(request, length)  # type: ignore[assignment]


def _discard_the_rest(request: HttpRequest) -> None:
    """A proxy hangs up once it has the answer, and a client that is still sending then never reads it."""
    if not request.META.get("wsgi.input_terminated"):  # reading to the end would never return
        return
    with contextlib.suppress(UnreadablePostError, BodyRefused):
        rest, left = _Chunks(request), MAX_DISCARDED
        if (_declared_length(request) or 0) <= left:
            while left > 0 and (piece := rest.read()):
                left -= len(piece)


def _declared_length(request: HttpRequest) -> int | None:
    if "chunked" in request.headers.get("Transfer-Encoding", "").lower():
        return None
    length = str(request.META.get("CONTENT_LENGTH") or "0")
    if not (length.isascii() and length.isdecimal()):
        raise BodyRefused(HTTPStatus.BAD_REQUEST, "The header Content-Length must be a number of bytes.")
    return int(length.lstrip("0")[:20] or 0)


def _may_upload(request: HttpRequest, limit: BodyLimit) -> bool:
    user: Any = request.user
    if _is_for_api(request):
        try:
            user, _ = TokenAuthentication().authenticate(request) or (user, None)  # type: ignore[arg-type]
        except AuthenticationFailed:
            return False
    return bool(user.is_authenticated and (user.is_editor or not limit.is_for_editors))


def _turn_away(request: HttpRequest, limit: BodyLimit) -> None:
    if not _is_for_api(request):
        who = " as an editor" if limit.is_for_editors else ""
        raise BodyRefused(HTTPStatus.FORBIDDEN, f"Sign in{who}, and then send this again.")
    request._stream = io.BytesIO()  # the route itself says what is wrong with the token


def _is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _read_whole(request: HttpRequest, length: int | None, limit: BodyLimit) -> None:
    if length and length > limit.size:
        raise _too_large(limit)
    cut_short = BodyRefused(HTTPStatus.BAD_REQUEST, "The request stopped before its end. Send it again.")
    body = bytearray()
    try:
        while piece := request._stream.read(CHUNKED_READ):
            body += piece
            if len(body) > limit.size:
                raise _too_large(limit)
    except OSError as error:
        raise cut_short from error
    if length and len(body) < length:
        raise cut_short
    if request.content_type != MULTIPART and _is_for_api(request):
        _check_nesting(body, request.encoding or "utf-8")
    request._stream = io.BytesIO(body)
    request.META["CONTENT_LENGTH"] = str(len(body))


def _check_nesting(body: bytearray, encoding: str) -> None:
    """Python's parser, and whatever walks its result, recurse once a level."""
    too_deep = BodyRefused(HTTPStatus.BAD_REQUEST, f"The JSON is nested over {MAX_JSON_DEPTH} levels deep.")
    level = []
    try:
        with contextlib.suppress(ValueError):  # the route's own parser says what is wrong
            level = [json.loads(body.decode(encoding))]
    except RecursionError as error:
        raise too_deep from error
    except LookupError as error:
        raise BodyRefused(HTTPStatus.BAD_REQUEST, "The charset is not one for text. Use UTF-8.") from error
    for _ in range(MAX_JSON_DEPTH):
        nests = [value for value in level if isinstance(value, list | dict)]
        level = [value for nest in nests for value in (nest.values() if isinstance(nest, dict) else nest)]
    if any(isinstance(value, list | dict) for value in level):
        raise too_deep


def _too_large(limit: BodyLimit) -> BodyRefused:
    return BodyRefused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"This is over the limit of {limit.words}.")
