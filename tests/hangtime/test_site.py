import errno
import json

import pytest

from hangtime.logs import JsonFormatter
from measurements.models.runs import RunQuerySet

pytestmark = pytest.mark.django_db


def test_pages_allow_no_inline_script_or_style(client):
    policy = client.get("/accounts/login/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_sign_in_page_is_accessible(live_server, new_page, check_accessibility, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(f"{live_server.url}/accounts/login/")
    assert page.get_by_role("heading", level=1).inner_text() == "Sign In"
    check_accessibility(page)


def test_a_failed_request_is_logged_as_json_with_its_run(client, contributor, caplog, monkeypatch):
    def fail(*args, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    client.force_login(contributor)
    client.raise_request_exception = False
    monkeypatch.setattr(RunQuerySet, "visible_to", fail)
    page = client.get("/runs/12/", headers={"Accept": "text/html"})
    assert page.status_code == 507
    assert "disk is full" in page.text
    line = json.loads(JsonFormatter().format(caplog.records[0]))
    assert (line["level"], line["run"]) == ("error", 12)
    assert line["exception"].endswith("No space left on device")
