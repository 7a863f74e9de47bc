"""An editor mends the catalogue in Chromium, with a double click and a Back on the way."""

import pytest

from measurements.models import CatalogueChange, Publication
from measurements.services import review
from tests.support.desk import current, figures_in
from tests.support.runs import entered, jumps, measured

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_editor_merges_a_duplicate_and_corrects_a_figure(
    live_server, new_page, sign_in, check_accessibility, contributor, editor
):
    kept = review.approve(runs=[measured(contributor, jumps(), game="Celeste")], editor=editor).configuration
    entered(editor, game="Celsete", buffer="6 x10", buffer_changing="3 x10", counted="by hand")
    page = new_page(viewport={"width": 390, "height": 800})
    sign_in(page, editor)

    def look():
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url

    page.goto(f"{live_server.url}/review/games/")
    look()
    page.get_by_role("link", name="Merge as Celeste").click()
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("heading", name="Celeste, version 2").wait_for()
    look()
    page.get_by_role("button", name="Merge the games").dblclick()
    page.get_by_text("Version 2 of measurement").wait_for()
    look()
    assert (Publication.objects.count(), CatalogueChange.objects.count()) == (3, 2)

    page.get_by_role("link", name="Console · 60 fps").click()
    look()
    page.get_by_role("link", name="Correct or add one").click()
    page.get_by_label("Buffer changing").fill("2 x10")
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Say how its windows were counted").wait_for()
    page.get_by_label("How they were counted").select_option("by_hand")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Publish 1 version").click()
    page.get_by_text("1 publication is made").wait_for()
    assert {"buffer:none": 6, "buffer:changing": 2}.items() <= figures_in(current(kept)).items()

    page.get_by_role("link", name="Catalogue").click()
    page.get_by_role("link", name="Celeste", exact=True).click()
    page.get_by_label("Title").fill("Celeste Classic")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("heading", name="Celeste Classic").wait_for()
    page.go_back()
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Nothing needed changing").or_(page.get_by_text("sent twice")).wait_for()
    assert kept.game.names.filter(is_former=True).count() == 2
