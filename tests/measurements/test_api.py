import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from measurements.engine import serial
from measurements.services import review
from tests.clips import clip
from tests.support.runs import jumps, measured, upload, work

pytestmark = pytest.mark.django_db

PUBLIC_LISTS = ("/api/v1/games/", "/api/v1/configurations/", "/api/v1/publications/")


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")
    assert "/api/v1/publications/{id}/trials/" in (tmp_path / "schema.yml").read_text()


def test_readers_get_what_is_published_and_nothing_else(client, contributor, editor):
    hidden = measured(contributor, jumps(), game="Secret")
    publication = review.approve(runs=[measured(contributor, jumps())], editor=editor)
    measured(contributor, jumps(up=3))

    for path in PUBLIC_LISTS:
        reply = client.get(path)
        assert len(reply.json()["results"]) == 1
        assert "Secret" not in reply.text
    for path in ("games/secret/", f"configurations/{hidden.configuration_id}/"):
        assert client.get(f"/api/v1/{path}").status_code == 404
    assert client.get("/api/v1/configurations/?game=secret").json()["results"] == []

    [configuration] = client.get("/api/v1/configurations/?game=leap").json()["results"]
    figure = configuration["publication"]["variants"][0]["figures"]["air_time"]
    assert figure.items() >= {"status": "exact", "min": 21, "max": 21, "trials": 10}.items()
    [run] = client.get(f"/api/v1/publications/{publication.pk}/trials/").json()["variants"][0]["runs"]
    assert [trial["counts"]["air_time"] for trial in run["trials"]] == [[21, 21]] * 10


@pytest.mark.parametrize(("path", "queries"), [*zip(PUBLIC_LISTS, (1, 2, 1), strict=True), ("/", 3)])
def test_lists_take_a_fixed_number_of_queries(client, editor, django_assert_num_queries, path, queries):
    for game in ("One", "Two", "Three"):
        review.approve(runs=[measured(editor, jumps(1), game=game)], editor=editor)
    with django_assert_num_queries(queries):
        assert "Three" in client.get(path).text


def test_a_faulty_upload_is_answered_as_a_problem_with_each_field(client, contributor):
    client.force_login(contributor)
    reply = client.post("/api/v1/runs/", {"video": ContentFile(b"x", "a.mp4"), "game": "Leap"})
    assert (reply.status_code, reply["Content-Type"]) == (400, "application/problem+json")
    assert set(reply.json()["errors"]) == {"platform", "protocol", "game_fps"}


def test_anothers_unpublished_configuration_cannot_be_joined(client, contributor, editor):
    theirs = upload(editor).configuration_id
    client.force_login(contributor)
    fields = {"video": ContentFile(b"x", "a.mp4"), "protocol": "jump", "configuration": theirs}
    assert list(client.post("/api/v1/runs/", fields).json()["errors"]) == ["configuration"]


def test_a_setup_can_follow_the_probe(client, contributor):
    video, filmed = clip(trials=3)
    run = work(upload(contributor, video))
    client.force_login(contributor)
    path = f"/api/v1/runs/{run.pk}/"
    probed = client.get(path).json()
    assert (probed["state"], probed["probe"]["frames"]) == ("needs_marks", len(filmed.times))

    for wrong, words in (([1], "setup"), ({"protocol": "jump"}, "game_fps")):
        reply = client.put(f"{path}setup/", wrong, "application/json")
        assert reply.status_code == 400
        assert words in reply.json()["detail"]

    setup = serial.dump(filmed.setup)
    assert client.put(f"{path}setup/", setup, "application/json").json()["job"]["kind"] == "measure"
    assert client.get(f"/runs/{run.pk}/setup.json").json()["screen"] == setup["screen"]
