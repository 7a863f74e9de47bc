"""The guide to filming."""

import re

import pytest

from tests.support.pages import text_of

pytestmark = pytest.mark.django_db

# The labels that are cut off by their drawing's edge, or too small to read.
UNREADABLE_LABELS = """() => [...document.querySelectorAll("main svg text")].filter(text => {
    const label = text.getBoundingClientRect(), drawing = text.ownerSVGElement.getBoundingClientRect();
    return label.left < drawing.left || label.right > drawing.right || label.top < drawing.top
        || label.bottom > drawing.bottom || label.height < 11;
}).map(text => text.textContent)"""
# A shape that the stylesheet does not know is filled with black.
UNSTYLED_SHAPES = """() => [...document.querySelectorAll("main svg :is(path, rect, circle, ellipse)")]
    .filter(shape => getComputedStyle(shape).fill === "rgb(0, 0, 0)" && !shape.matches(".gloom, .pin path"))
    .filter(shape => getComputedStyle(shape).stroke === "none").map(shape => shape.outerHTML)"""


def test_it_says_how_many_presses_and_draws_as_many(client):
    page = client.get("/guide/")
    assert "about 30 presses, and half should fail" in text_of(page)
    tally = re.search(r'(?s)<svg class="tally".*?</svg>', page.text)[0]
    assert (tally.count('"worked"'), tally.count('"failed"')) == (15, 15)


def test_it_leads_to_signing_up_or_to_the_upload(client, contributor):
    def buttons():
        return set(re.findall(r'class="button primary" href="([^"]+)"', client.get("/guide/").text))

    assert buttons() == {"/accounts/signup/"}
    client.force_login(contributor)
    assert buttons() == {"/upload/"}


@pytest.mark.parametrize(("width", "height", "scheme"), [(1280, 800, "light"), (360, 740, "dark")])
def test_the_drawings_fit_and_can_be_read(live_server, new_page, check_accessibility, width, height, scheme):
    page = new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    page.goto(f"{live_server.url}/guide/")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    good = page.get_by_role("img", name="A good frame").bounding_box()
    assert good["y"] + good["height"] <= height
    for caption in ("With a jig", "Without one", "The thumb hides the button"):
        assert page.locator("figure", has_text=caption).get_by_role("img").is_visible()
    assert page.evaluate(UNREADABLE_LABELS) == page.evaluate(UNSTYLED_SHAPES) == []
    check_accessibility(page)
