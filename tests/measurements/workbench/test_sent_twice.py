"""Each of the editors' forms does its work once: sent twice as it was, or again from a page loaded anew."""

import pytest
from django.core.files.base import ContentFile

from measurements.models import CatalogueChange, Entry, Issue, Publication, ReviewEntry, Withdrawal
from measurements.services import issues
from tests.support.desk import current, figures_in, hidden_in
from tests.support.pages import text_of
from tests.support.runs import entered, jumps, measured

pytestmark = pytest.mark.django_db

ROW = {"game": "Leap", "platform": "Console", "frame_rate": "60", "air_time": "30"}
# The address, the fields, and what is said when they are sent again from a page loaded anew.
FORMS = {
    "approve": ("/review/{leap}/?run={run}", {}, "approved already"),
    "reject": ("/runs/{run}/reject/", {"reason": "No."}, "done already"),
    "send back": ("/runs/{run}/ask-for-changes/", {"reason": "No."}, "done already"),
    "withdraw": ("/review/publications/{version}/", {"notice": "Wrong."}, "already withdrawn"),
    "enter": ("/review/enter/", ROW, "published already"),
    "import": ("/review/import/", {}, "published already"),
    "add an issue": ("/review/issues/", {"number": 3}, "already an issue 3"),
    "renumber": ("/review/issues/9/", {"action": "save", "number": 10}, "renumbered or deleted"),
    "delete an issue": ("/review/issues/9/", {"action": "delete"}, "renumbered or deleted"),
    "release": ("/review/issues/9/", {"action": "release"}, "is released"),
    "rename": ("/review/games/{game}/", {"title": "Vault"}, "Nothing needed changing"),
    "merge games": ("/review/games/{game}/merge/", {"into": "Bound"}, "no longer in the catalogue"),
    "merge": ("/review/configurations/{leap}/merge/", {"into": "{port}"}, "no longer in the catalogue"),
    "split": (
        "/review/games/{game}/split/",
        {"configurations": "{port}", "title": "Hop"},
        "moved or merged already",
    ),
    "move": (
        "/review/configurations/{leap}/move/",
        {"runs": "{run}", "game": "Bound", "platform": "PC", "game_fps": 60},
        "moved or merged already",
    ),
    "remove": ("/review/configurations/{leap}/remove/", {"entries": "{entry}", "note": "No."}, "already"),
}


def state():
    rows = (CatalogueChange, Entry, Issue, Publication, ReviewEntry, Withdrawal)
    return [list(model.objects.order_by("pk").values()) for model in rows]


@pytest.mark.parametrize("name", FORMS)
def test_a_form_sent_twice_is_carried_out_once(client, contributor, editor, name):
    version = entered(editor, air_time="29", coyote="5")
    places = {
        "version": version.pk,
        "leap": version.configuration_id,
        "game": version.configuration.game_id,
        "entry": Entry.objects.first().pk,
        "port": entered(editor, platform="PC", buffer="4").configuration_id,
        "run": measured(contributor, jumps()).pk,
    }
    entered(editor, game="Bound", platform="Handheld", air_time="18")
    issues.add_issue(editor=editor, number=9)
    client.force_login(editor)
    path, fields, words = FORMS[name]
    path, fields = path.format(**places), {key: str(value).format(**places) for key, value in fields.items()}
    if name == "approve":
        fields |= hidden_in(client.get(path))
    elif name == "import":
        file = ContentFile(b"Game,Platform,FPS,Air time\nLeap,Console,60,30", "old.csv")
        fields |= hidden_in(client.post(path, {"file": file}))
    elif name in ("enter", "merge games", "merge", "split", "move", "remove"):
        fields |= hidden_in(client.post(path, fields))

    before = state()
    first = client.post(path, fields | {"csrfmiddlewaretoken": "one page"}, follow=True)
    assert (after := state()) != before
    second = client.post(path, fields | {"csrfmiddlewaretoken": "one page"}, follow=True)
    assert "sent twice, and carried out once" in second.text
    assert second.redirect_chain == first.redirect_chain
    again = client.post(path, fields | {"csrfmiddlewaretoken": "the page loaded anew"}, follow=True)
    assert (again.status_code, words in text_of(again)) == (200, True)
    assert state() == after


def test_a_double_click_replaces_a_preview_link_once(client, editor):
    issues.add_issue(editor=editor, number=9)
    client.force_login(editor)
    fields = {"action": "link"} | hidden_in(client.get("/review/issues/9/"))
    client.post("/review/issues/9/", fields)
    link = Issue.objects.get().preview_path
    assert link in client.post("/review/issues/9/", fields, follow=True).text


def test_an_old_preview_cannot_be_published_over_a_later_correction(client, editor):
    client.force_login(editor)
    shown = hidden_in(client.post("/review/enter/", ROW))["shown"]
    client.post("/review/enter/", ROW | {"shown": shown})
    configuration = entered(editor, air_time="29").configuration
    assert "changed after the preview" in client.post("/review/enter/", ROW | {"shown": shown}).text
    assert figures_in(current(configuration)) == {"air_time": 29}
