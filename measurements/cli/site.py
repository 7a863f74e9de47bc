"""Talk to a Hangtime site, and retry when the connection drops."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import requests

Value = TypeVar("Value")

TIMEOUT = (15, 900)  # seconds to connect, and to be answered: the last chunk waits for the file to be stored
LONGEST_PAUSE = 30


class SubmitError(Exception):
    """The text is for the user."""


class SiteUnusable(SubmitError):
    """The site cannot be reached or will not take the token, so no other file is tried."""


class TemporaryError(Exception):
    """Worth trying again."""

    def __init__(self, reason: str, pause: float = 0) -> None:
        super().__init__(reason)
        self.pause = pause


class Site:
    def __init__(self, address: str, token: str, *, patience: float, log: Callable[[str], None]) -> None:
        self.address = address.rstrip("/").removesuffix("/api/v1")
        self._patience, self._log = patience, log
        self._session = requests.Session()
        self._session.headers["Tus-Resumable"] = "1.0.0"
        self._session.auth = lambda request: _with_token(request, token)  # and so not from ~/.netrc
        self._has_answered = False

    def request(self, method: str, path: str, **options: Any) -> requests.Response:
        url = f"{self.address}/api/v1/{path}"
        try:
            reply = self._session.request(method, url, timeout=TIMEOUT, allow_redirects=False, **options)
        except requests.RequestException as error:
            if not self._has_answered:
                raise SiteUnusable(f"{self.address} cannot be reached ({type(error).__name__}).") from error
            raise TemporaryError("the connection dropped") from error
        self._has_answered = True
        if reply.is_redirect:
            raise SiteUnusable(f"{self.address} redirects to {reply.headers['Location']}. Check --server.")
        if reply.status_code in (408, 409, 429, 500, 502, 503, 504):
            pause = reply.headers.get("Retry-After", "")
            raise TemporaryError(_detail(reply), float(pause) if pause.isdecimal() else 0)
        if reply.status_code in (401, 403):
            raise SiteUnusable(_detail(reply))
        if not reply.ok:
            raise SubmitError(_detail(reply))
        return reply

    def json(self, method: str, path: str, **options: Any) -> Any:
        reply = self.retrying(lambda: self.request(method, path, **options))
        try:
            return reply.json()
        except ValueError as error:
            raise SiteUnusable(f"{self.address} does not answer like a Hangtime site.") from error

    def retrying(self, step: Callable[[], Value]) -> Value:
        deadline, pause = time.monotonic() + self._patience, 0.5
        while True:
            try:
                return step()
            except TemporaryError as error:
                if time.monotonic() > deadline:
                    raise SubmitError(f"Gave up: {error}. The same command resumes.") from error
                self._log(f"Trying again: {error}")
                time.sleep(max(pause, error.pause))
                pause = min(2 * pause, LONGEST_PAUSE)


def _with_token(request: requests.PreparedRequest, token: str) -> requests.PreparedRequest:
    request.headers["Authorization"] = f"Bearer {token}"
    return request


def _detail(reply: requests.Response) -> str:
    try:
        return str(reply.json()["detail"])
    except (ValueError, KeyError, TypeError):
        return f"{reply.url} answered {reply.status_code} {reply.reason}"
