import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.cache import cache

from tests.measurements.public import samples


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture
def made(contributor, editor):
    return samples.collection(contributor, editor)


@pytest.fixture
def quarterly(tmp_path):
    """`quarterly(markup)` serves a page from a second origin, and returns its address."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def publish(markup):
        head = '<meta charset="utf-8"><title>The quarterly</title><link rel="icon" href="data:,">'
        (tmp_path / "index.html").write_text(f'<!doctype html><html lang="en">{head}<main>{markup}</main>')
        return f"http://127.0.0.1:{server.server_port}/"

    yield publish
    server.shutdown()
    server.server_close()
