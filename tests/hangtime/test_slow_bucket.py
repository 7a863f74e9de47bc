"""Saving to an S3 server that pauses and asks for less. A stand-in, as no real one does so to order."""

import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from botocore.retries.standard import ExponentialBackoff
from django.core.files.base import ContentFile

from hangtime import bucket
from hangtime.operations.outages import StorageError

pytestmark = pytest.mark.slow

CONTENT = bytes(range(256)) * (9 << 12)  # two parts


class Moody(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        query = parse_qs(urlsplit(self.path).query, keep_blank_values=True)
        self.server.asked[self.command, self.path] += 1
        if "partNumber" in query:
            time.sleep(self.server.pause)  # more is coming than the sockets hold
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.server.asked[self.command, self.path] <= self.server.refusals:
            self.reply(503, "<Error><Code>SlowDown</Code><Message>Reduce your rate.</Message></Error>")
        elif self.command == "HEAD":
            self.reply(404)
        elif "uploads" in query:
            self.reply(200, "<Result><UploadId>1</UploadId></Result>")
        elif "partNumber" in query:
            self.server.parts[query["partNumber"][0]] = body
            self.reply(200)
        else:
            time.sleep(self.server.pause)
            self.reply(200, "<Result></Result>")

    do_HEAD = do_PUT = do_POST = do_DELETE = answer

    def reply(self, status, text=""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(ExponentialBackoff, "delay_amount", lambda *_: 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), Moody) as server:
        server.asked, server.parts, server.pause, server.refusals = Counter(), {}, 0, 0
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def save(server):
    address = f"http://127.0.0.1:{server.server_port}"
    keys = {"access_key": "a", "secret_key": "b", "region_name": "us-east-1"}
    bucket.BucketStorage(endpoint_url=address, bucket_name="site", **keys).save("one", ContentFile(CONTENT))
    return b"".join(part for _, part in sorted(server.parts.items()))


def test_a_save_outlasts_pauses_that_would_end_a_read(server, monkeypatch):
    monkeypatch.setitem(bucket.READING, "read", 1)
    server.pause = bucket.READING["connect"] + 1
    assert save(server) == CONTENT
    assert set(server.asked.values()) == {1}


def test_every_step_of_a_save_may_be_told_to_slow_down(server):
    server.refusals = 5
    assert save(server) == CONTENT


def test_a_server_that_never_relents_is_an_error_of_the_storage(server):
    server.refusals = 1000
    with pytest.raises(StorageError, match="S3 answered"):
        save(server)
