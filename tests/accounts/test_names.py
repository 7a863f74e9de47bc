"""Names in any script, on either database."""

import itertools

import pytest
from django.core.files.base import ContentFile

from accounts.directions import balanced, isolated
from accounts.models import User
from accounts.names import clean_name
from measurements.models import Configuration, Game
from measurements.services import review, runs
from measurements.services.details import RunDetails
from tests.support.pages import text_of
from tests.support.runs import entered, jumps, measured, upload
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

RLO, PDF, RLI, FSI, PDI = "\u202e\u202c\u2067\u2068\u2069"
INVISIBLE = ["\u200b", "\u3164", "\u2800 \u200d", RLO, "\u0301", "\ufe0f", "\x01"]
PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}
RUN = {"game": "Leap", "platform": "Console", "game_fps": 60, "protocol": "buffer", "case": "none"}


@pytest.mark.parametrize(("name", "other"), [("Émile", "éMILE"), ("Strauß", "STRAUSS"), ("Οδός", "οδόσ")])
def test_a_username_is_one_in_any_letter_case(client, administrator, name, other):
    client.post("/accounts/signup/", PASSWORDS | {"username": name, "email": "a@example.org"})
    client.logout()
    again = PASSWORDS | {"username": other, "email": "b@example.org", "role": "editor"}
    assert "already exists" in client.post("/accounts/signup/", again).text
    client.post("/accounts/login/", {"login": other, "password": PASSWORD})
    assert client.get("/api/v1/account/").json()["username"] == name

    client.force_login(administrator)
    assert "already exists" in client.post("/admin/accounts/user/add/", again).text
    assert "a@example.org" in client.get("/admin/accounts/user/", {"q": other}).text


@pytest.mark.parametrize(
    ("name", "other"), [("Ōkami", "ōKAMI"), ("Straße", "STRASSE"), ("Émile", "E\u0301mi\u200ble")]
)
def test_a_game_is_one_in_any_letter_case(client, administrator, contributor, name, other):
    first, second = (measured(contributor, jumps(), game=it, platform=it, variant=it) for it in (name, other))
    assert (second.configuration, second.variant) == (first.configuration, first.variant)
    client.force_login(administrator)
    assert len(client.get("/api/v1/review/runs/", {"search": other}).json()["results"]) == 2
    assert client.get("/api/v1/review/runs/", {"search": "another"}).json()["results"] == []
    review.approve(runs=[first], editor=administrator)
    assert f"{name}, version 1" in client.get("/review/publications/", {"search": other}).text
    assert f">{name}<" in client.get("/admin/measurements/game/", {"q": other}).text
    assert f">{name}<" in client.get("/games/", {"q": other, "platform": other}).text


@pytest.mark.parametrize("field", ["game", "platform", "version", "settings", "variant", "case"])
def test_a_runs_names_must_be_visible_and_fit(client, contributor, field):
    longest = {"game": 200, "settings": 300, "case": 40}.get(field, 100)
    client.force_login(contributor)
    for text, fault in [
        ("\u0958" * longest, "the limit is"),
        *((each, "nothing visible") for each in INVISIBLE),
    ]:
        fields = RUN | {field: text, "agree_to_licence": True, "video": ContentFile(b"x", "a.mp4")}
        assert fault in client.post("/api/v1/runs/", fields).json()["errors"][field][0]
    assert not Game.objects.exists()


@pytest.mark.parametrize(("text", "fault"), [("\u0958" * 150, "150"), ("\u3164", "nothing visible")])
def test_other_names_must_be_visible_and_fit(client, administrator, text, fault):
    new = PASSWORDS | {"username": "ada", "email": "a@example.org"}
    pages = [client.post("/accounts/signup/", new | {field: text}) for field in ("name", "username")]
    client.force_login(administrator)
    game = upload(administrator).configuration.game
    pages += [
        client.post("/accounts/profile/", {"action": "name", "name": text}),
        client.put("/api/v1/account/", {"name": text}, "application/json"),
    ]
    assert [fault in text_of(page) for page in pages] == [True] * 4
    assert list(User.objects.values_list("username", "name")) == [("administrator", "")]
    for page in (
        client.post("/review/issues/", {"number": 1, "title": text}),
        client.post(f"/admin/measurements/game/{game.pk}/change/", {"title": text}),
        client.post("/review/enter/", {"game": text, "platform": "PC", "frame_rate": 60, "air_time": 3}),
    ):
        assert ("the limit is 200" if fault == "150" else fault) in page.text


@pytest.mark.parametrize("name", ["跳", "?", "👨\u200d👩\u200d👧", "می\u200cخواهم", "שלום 2"])
def test_what_can_be_seen_is_kept_as_typed(name):
    assert clean_name(name, 20) == name


def test_no_run_of_controls_reaches_past_its_isolate():
    for controls in itertools.product((RLO, PDF, RLI, FSI, PDI, "a"), repeat=4):
        if (kept := isolated("".join(controls))) != "aaaa":
            depths = list(itertools.accumulate((c in RLI + FSI) - (c == PDI) for c in kept))
            assert (min(depths[:-1]), depths[-1]) == (1, 0), ascii(kept)
            assert isolated(kept) == balanced(kept) == kept


def test_a_name_with_controls_is_isolated_wherever_it_goes(client, editor):
    kept = f"{FSI}Leap{RLO}2{PDF}{PDI}"
    page = entered(editor, game=f"{PDI}Leap{RLO}2", air_time=29).get_absolute_url()
    for path in (page, f"{page}figures.csv", f"{page}citation.ris", "/feed.atom"):
        text = client.get(path).text
        assert text.count(RLO) == text.count(kept) > 0, path
    details = RunDetails(Configuration.objects.get(), protocol="jump")
    run = runs.upload_run(contributor=editor, video=ContentFile(b"x", f"a{RLO}4pm.exe"), details=details)
    assert run.file_name == f"{FSI}a{RLO}4pm.exe{PDF}{PDI}"


def test_a_page_closes_the_controls_in_any_other_text(client, editor):
    publication = entered(editor, air_time=29)
    review.withdraw(publication=publication, editor=editor, notice=f"Wrong {RLO}game")
    text = client.get(publication.get_absolute_url()).text
    assert text.count(RLO) == text.count(f"{RLO}game{PDF}") > 0
