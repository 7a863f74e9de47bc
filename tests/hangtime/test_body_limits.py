"""Every route refuses a large body unread, and deep JSON unparsed."""

import io
import re
import uuid

import pytest
from django.core.files.base import ContentFile
from django.test import Client
from django.test.client import encode_multipart
from django.urls import URLResolver, get_resolver, resolve
from django.utils.regex_helper import normalize

from accounts.services.tokens import issue_token
from hangtime.body_limits import MAX_JSON_DEPTH, SMALL, UPLOAD_ROUTES

pytestmark = pytest.mark.django_db

FORM = "multipart/form-data; boundary=b"
CSRF = "a" * 32


class Unread:
    def read(self, *_):
        pytest.fail("The body was read.")

    readline = read

    def __len__(self):
        return 10**12


def every_address(patterns=None, prefix=""):
    """One for each route, with whichever made-up values fit it."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        whole = prefix + pattern.pattern.regex.pattern.removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from every_address(pattern.url_patterns, whole)
            continue
        form, names = normalize(whole)[0]
        rules = dict(re.findall(r"\(\?P<(\w+)>((?:[^()]|\([^()]*\))*)\)", whole))
        values = {}
        for name in names:
            guesses = ("1", "a.csv", str(uuid.UUID(int=1)), *re.findall(r"\w+", rules.get(name, "")))
            values[name] = next(guess for guess in guesses if re.fullmatch(rules.get(name, ".*"), guess))
        yield "/" + form % values


def announce(client, address, length, **headers):
    extra = {"CONTENT_LENGTH": str(length), "CONTENT_TYPE": FORM, "wsgi.input": Unread()}
    return client.generic("POST", address, headers=headers, **extra)


@pytest.fixture
def browser_like():
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = CSRF
    return client


def test_no_route_reads_a_large_body_from_a_stranger(browser_like):
    names = set()
    for address in every_address():
        names.add(name := resolve(address).view_name)
        for headers in ({}, {"Authorization": "Bearer made-up"}):
            status = announce(browser_like, address, SMALL.size + 1, **headers).status_code
            assert status in ((401, 403) if name in UPLOAD_ROUTES else (413,)), address
    assert names > UPLOAD_ROUTES.keys()


def test_no_route_reads_past_its_limit_even_from_an_administrator(browser_like, administrator):
    browser_like.force_login(administrator)
    for address in every_address():
        limit = UPLOAD_ROUTES.get(resolve(address).view_name, SMALL)
        refused = announce(browser_like, address, limit.size + 1, Accept="text/html")
        assert (refused.status_code, limit.words in refused.text) == (413, True), address


def test_a_contributor_gets_no_editors_limit(browser_like, contributor):
    browser_like.force_login(contributor)
    refused = announce(browser_like, "/animation-loops/edit/1/", SMALL.size + 1)
    assert (refused.status_code, "as an editor" in refused.json()["detail"]) == (403, True)


def test_a_form_that_was_cut_off_after_its_video_makes_no_run(client, contributor):
    client.force_login(contributor)
    fields = {"game": "Leap", "platform": "Console", "agree_to_licence": "true", "protocol": "jump"}
    fields |= {"game_fps": "60", "video": ContentFile(b"video", "a.mp4"), "variant": "tap"}
    body = encode_multipart("b", fields)

    def send(arrived):
        return client.generic("POST", "/api/v1/runs/", body, FORM, **{"wsgi.input": io.BytesIO(arrived)})

    assert send(body[: body.index(b"tap") + 1]).status_code == 400
    assert not contributor.runs.exists()
    assert send(body).status_code == 201


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("depth", [MAX_JSON_DEPTH + 1, 900, 10_000])
def test_every_api_route_refuses_deep_json(client, editor, depth, encoding):
    token = {"Authorization": f"Bearer {issue_token(user=editor, name='tests')}"}
    body = ('{"a":' * (depth - 1) + "[]" + "}" * (depth - 1)).encode(encoding)
    addresses = [address for address in every_address() if address.startswith("/api/")]
    assert "/api/v1/review/entries/" in addresses
    for address in addresses:
        refused = client.generic("PUT", address, body, f"application/json; charset={encoding}", headers=token)
        assert (refused.status_code, "nested" in refused.json()["detail"]) == (400, True), address


def test_json_within_the_limit_reaches_its_route(client, editor):
    client.force_login(editor)
    body = "[" * MAX_JSON_DEPTH + '"[[[["' + "]" * MAX_JSON_DEPTH
    assert "Expected a dictionary" in client.post("/api/v1/review/issues/", body, "application/json").text


@pytest.mark.parametrize("depth", [900, 40_000])
def test_a_deep_setup_file_is_refused(client, contributor, depth):
    client.force_login(contributor)
    fields = {"game": "Leap", "platform": "Console", "agree_to_licence": "true"}
    files = {
        "video": ContentFile(b"video", "a.mp4"),
        "setup": ContentFile(b"[" * depth + b"]" * depth, "a.json"),
    }
    assert "setup" in client.post("/api/v1/runs/", fields | files).json()["errors"]
