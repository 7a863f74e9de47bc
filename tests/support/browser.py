"""Real Chromium, as fixtures."""

import os
import shutil
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it.")
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield chromium
        chromium.close()


def _is_fault(line):
    # Chromium asks for an icon when it opens a bare SVG or CSV, which has no way to name one.
    return line.type == "error" and not line.location["url"].endswith("/favicon.ico")


@pytest.fixture
def new_page(browser):
    """Open a page with Playwright's context options. An error left in `page.errors` fails the test."""
    pages = []

    def open_page(**options):
        page = browser.new_context(**options).new_page()
        page.set_default_timeout(30_000)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: page.errors.append(line.text) if _is_fault(line) else None)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sign_in(live_server, client, settings):
    """`sign_in(page, user)`, without the form."""

    def give_session(page, user):
        client.cookies.clear()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
        )

    return give_session


@pytest.fixture
def check_accessibility():
    """`check_accessibility(page)` fails on anything that axe-core rates serious or critical."""
    if not AXE.exists():
        pytest.skip("axe-core is missing: run `npm ci`.")

    def check(page):
        page.evaluate(AXE.read_text())  # a script tag would be stopped by the site's own policy
        found = page.evaluate("axe.run({preload: false})")["violations"]
        serious = {
            fault["id"]: [node["html"] for node in fault["nodes"]]
            for fault in found
            if fault["impact"] in ("serious", "critical")
        }
        assert serious == {}, page.url

    return check
