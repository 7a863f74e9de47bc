"""The site, telling in a header how much processor time each answer took. Other work changes that least."""

import time
from typing import Any

from hangtime import wsgi


def application(environ: Any, start_response: Any) -> Any:
    start = time.thread_time()

    def with_time(status: str, headers: list[tuple[str, str]], error: Any = None, /) -> Any:
        spent = ("Processor-Ms", f"{(time.thread_time() - start) * 1000:.2f}")
        return start_response(status, [*headers, spent], error)

    return wsgi.application(environ, with_time)
