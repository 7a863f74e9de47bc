"""Uploading, and which runs end up pooling."""

import pytest
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from measurements.models import Run
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, upload

pytestmark = pytest.mark.django_db

FIELDS = {"game": "Leap", "platform": "Console", "game_fps": 60, "protocol": "jump", "agree_to_licence": "on"}


def test_spacing_and_letter_case_make_no_new_configuration(contributor):
    first = upload(contributor, game="Café Leap", platform="Game Box").configuration
    assert upload(contributor, game=" CAFE\u0301  leap", platform="game  box ").configuration == first
    assert upload(contributor, game="Café Leap", platform="Game Box", game_fps=30).configuration != first
    assert upload(contributor, game="Café Leap!", platform="Game Box").configuration.game != first.game


@pytest.mark.parametrize(
    ("typed", "case"),
    [("Into Wall", "into_wall"), ("intowall", "into_wall"), ("Button  released", "button_released")],
)
def test_a_case_has_one_spelling(contributor, typed, case):
    assert upload(contributor, protocol="buffer", case=typed).case == case


def test_one_file_cannot_count_twice_and_its_copy_is_not_kept(contributor):
    first = upload(contributor, b"the same bytes")
    stored = set(default_storage.listdir("captures")[1])
    with pytest.raises(ValidationError, match=f"already run {first.pk}"):
        upload(contributor, b"the same bytes")
    assert set(default_storage.listdir("captures")[1]) == stored


def test_the_upload_page_works_without_scripts_and_never_stores_under_the_given_name(client, contributor):
    client.force_login(contributor)
    response = client.post("/upload/", FIELDS | {"video": ContentFile(b"x", "holiday <1>.mov")})
    run = Run.objects.get()
    assert response.url == f"/runs/{run.pk}/"
    assert "holiday" not in run.video.name
    assert "holiday &lt;1&gt;.mov" in client.get(response.url).text


def test_a_refused_form_says_what_is_missing_and_keeps_what_was_typed(client, contributor):
    client.force_login(contributor)
    fields = FIELDS | {"platform": "", "protocol": "buffer", "video": ContentFile(b"x", "a.mov")}
    response = client.post("/upload/", fields)
    assert "Name the platform" in text_of(response)
    assert "Say which case" in text_of(response)
    assert 'value="Leap"' in response.text
    assert not Run.objects.exists()


def test_no_run_is_made_without_agreement_to_the_licence(client, contributor):
    client.force_login(contributor)
    for path in ("/upload/", "/api/v1/runs/"):
        fields = FIELDS | {"agree_to_licence": "false", "video": ContentFile(b"x", "a.mov")}
        assert "needs your agreement" in client.post(path, fields).text
    assert not Run.objects.exists()


def test_a_body_past_the_limit_is_refused_from_its_header(client):
    response = client.post("/api/v1/runs/", CONTENT_LENGTH=str(21 * 10**9))
    assert response.status_code == 413
    assert "20 GB" in response.json()["detail"]


def test_changed_details_measure_again_only_where_they_could_change_a_trial(client, contributor):
    client.force_login(contributor)
    run = measured(contributor, jumps())
    client.post(f"/runs/{run.pk}/details/", FIELDS | {"game": "Leap II", "variant": "Tap"})
    run.refresh_from_db()
    assert (run.state, run.configuration.game.title, run.variant) == ("measured", "Leap II", "tap")

    named = {"protocol": "buffer", "case": "other", "case_name": "Off a ledge"}
    client.post(f"/runs/{run.pk}/details/", FIELDS | named)
    run.refresh_from_db()
    assert (run.state, run.case) == ("probing", "off_a_ledge")
    assert 'value="off a ledge"' in client.get(f"/runs/{run.pk}/details/").text
