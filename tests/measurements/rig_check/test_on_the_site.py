"""A check from its log to its result, the tally, the run that names it, and its export."""

import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import User
from measurements.engine import serial
from measurements.engine.setup import ButtonMark, CharacterMark, Setup
from measurements.models import Game, RigCheck, Run, Upload
from measurements.services import marking, pooling, review, rig_checks, runs, uploads
from measurements.workbench.views.rig_playing import LOGS_AN_HOUR
from tests.measurements.rig_check.attempts import RIG, attempt, checked, handed_in, misread, with_clip
from tests.support.runs import finished, jumps, measured, upload, work

pytestmark = pytest.mark.django_db
BOX = (9, 9, 9, 9)
SETUP = Setup(
    "mixed", 60, ((0, 0), (99, 0), (99, 99), (0, 99)), ButtonMark("travel", BOX), CharacterMark(0, BOX)
)


@pytest.fixture
def client(client, contributor):
    client.force_login(contributor)
    return client


def send_log(client, drawn, log):
    return client.post(
        "/check/log/", {"draw": drawn, "log": serial.dump(log)}, content_type="application/json"
    )


def tally(client):
    table = re.search(r'(?s)<table id="tally">.*?</table>', client.get("/method/").text)[0]
    return tuple(map(int, re.findall(r">(\d+)</td>", table)))


def remeasured(check, trials):
    marking.set_setup(run=check.clip, setup=SETUP)
    finished(check.clip, trials)
    check.refresh_from_db()


def test_a_log_that_is_sent_twice_is_one_check_and_its_page_keeps_the_rules_back(client, contributor):
    rules, drawn = rig_checks.draw(contributor)
    first, again = (send_log(client, drawn, attempt(1, rules).log).json() for _ in range(2))
    assert first == again == {"next": RigCheck.objects.get().get_absolute_url()}
    page = client.get(first["next"]).text
    assert "Now upload your clip" in page and "Air time" not in page and "after the ledge" not in page
    assert all(f'href="{first["next"]}"' in client.get(path).text for path in ("/runs/", "/upload/"))


def test_rules_cannot_be_chosen_or_borrowed(client, contributor, editor):
    rules, drawn = rig_checks.draw(editor)
    for text in (drawn, "anything"):
        reply = send_log(client, text, attempt(1, rules).log)
        assert reply.status_code == 400 and "Play the check again" in reply.json()["error"]
    for body in ("[]", "{", '{"draw": 1, "log": {}}', "[" * 5000):
        assert client.post("/check/log/", body, content_type="application/json").status_code == 400
    assert not RigCheck.objects.exists()


def test_logs_are_limited_in_size_and_rate_and_the_longest_honest_one_fits(client, contributor):
    assert client.post("/check/log/", b" " * 300_000, content_type="application/json").status_code == 413
    rules, drawn = rig_checks.draw(contributor)
    log = attempt(1, rules).log
    presses = tuple(replace(log.presses[-1], frame=30_000 + n, release=30_001 + n) for n in range(400))
    longest = replace(log, gaps=(17,) * 36_000, presses=presses, dropped=tuple(range(20_000, 27_200)))
    body = json.dumps({"draw": drawn, "log": serial.dump(longest)}, separators=(",", ":"))
    assert client.post("/check/log/", body, content_type="application/json").status_code == 200
    replies = [send_log(client, drawn, log) for _ in range(LOGS_AN_HOUR)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    assert "in an hour" in replies[-1].json()["error"] and "is_final" not in replies[-1].json()


def test_attempts_with_no_clip_make_way_for_new_ones(contributor, monkeypatch):
    monkeypatch.setattr(rig_checks, "MAX_UNJUDGED", 2)
    kept = checked(contributor)
    later = [handed_in(contributor)[0] for _ in range(3)]
    assert list(RigCheck.objects.order_by("pk")) == [kept, *later[1:]]


def test_a_log_with_too_many_dropped_frames_is_told_so_before_any_upload(client, contributor):
    rules, drawn = rig_checks.draw(contributor)
    page = client.get(
        send_log(client, drawn, attempt(1, rules).dropping(*range(0, 2000, 40)).log).json()["next"]
    )
    assert "The browser dropped frames" in page.text and "nothing about the rig" in page.text
    assert "data-begin" not in page.text and tally(client) == (0, 0, 0, 0, 0)
    with pytest.raises(ValidationError):
        with_clip(RigCheck.objects.get())


def test_the_engine_is_told_only_the_games_rate(contributor):
    clip = with_clip(handed_in(contributor)[0])
    told = {name: value for name, value in vars(clip.marks_to_complete).items() if value}
    assert told == {"protocol": "mixed", "game_fps": 60}


def test_a_file_that_is_no_video_can_be_replaced(client, contributor):
    check, played = handed_in(contributor)
    work(with_clip(check))
    page = client.get(check.get_absolute_url()).text
    assert (
        'data-refusal="unreadable"' in page and "neither passed nor failed" in page and "data-begin" in page
    )
    second = with_clip(check, b"another")
    with pytest.raises(ValidationError, match="has its clip already"):
        with_clip(check, b"a third, while that is being measured")
    finished(second, played.trials())
    assert (RigCheck.objects.get().verdict, Run.objects.get(), Game.objects.count()) == ("passed", second, 1)


def test_a_clip_of_another_attempt_is_no_failure_and_moves_to_its_own(client, contributor):
    (right, played), (wrong, _) = handed_in(contributor, 1), handed_in(contributor, 2)
    finished(with_clip(wrong), played.trials())
    page = client.get(wrong.get_absolute_url()).text
    assert "not of this attempt" in page and f"Use it for check {right.pk}" in page and "Air time" not in page
    assert tally(client) == (0, 0, 0, 0, 0)
    assert "The rig passed" in client.post(f"/check/{wrong.pk}/move-clip/", follow=True).text
    assert client.post(f"/check/{wrong.pk}/move-clip/").url == "/check/"  # a second click
    assert "Now upload your clip" in client.get(wrong.get_absolute_url()).text


def test_a_games_clip_that_was_sent_to_a_check_by_mistake_can_still_be_uploaded(contributor):
    check, _ = handed_in(contributor)
    finished(with_clip(check, b"a real game"), jumps(12))
    assert RigCheck.objects.get().verdict == "other_clip"
    assert upload(contributor, b"a real game").state == "probing"


def test_the_tally_starts_at_none_and_counts_real_checks_as_they_first_came_out(client, contributor, editor):
    assert tally(client) == (0, 0, 0, 0, 0) and "no real checks yet" in client.get("/method/").text
    checked(contributor, is_scripted=True)
    assert tally(client) == (0, 0, 0, 0, 0)
    checked(contributor)
    checked(contributor, camera=" PHONE ", seen=lambda trials: trials[:-6])
    check, played = handed_in(editor)
    finished(with_clip(check), misread(played.trials()))
    assert tally(client) == (2, 3, 21, 2, 1) and "no real checks yet" not in client.get("/method/").text

    check.refresh_from_db()
    remeasured(check, played.trials())
    client.force_login(editor)
    assert check.verdict == "passed" and "keeps the first result" in client.get(check.get_absolute_url()).text
    client.post(f"/check/{check.pk}/delete/")
    contributor.delete()
    assert tally(client) == (2, 3, 21, 2, 1) and not Run.objects.exists()
    assert {(each.camera, each.log_data) for each in RigCheck.objects.filter(contributor=None)} == {
        ("", None)
    }
    client.post(f"/review/checks/{check.pk}/camera/", {"camera": "simulated"})
    assert tally(client) == (1, 2, 14, 2, 0)


def test_a_check_is_never_a_game(client, contributor):
    clip = checked(contributor).clip
    for name in ("game/", "details/", "compare/", "spelling/"):
        assert client.get(f"/runs/{clip.pk}/{name}").status_code == 404
    for name in ("submit/", "game/send/", "by-hand/", "corrections/", "delete/"):
        assert client.post(f"/runs/{clip.pk}/{name}", {"agree_to_licence": "on"}).status_code == 404
    for path in (
        "/runs/",
        "/upload/",
        "/upload/games/?q=rig",
        "/api/v1/runs/",
        "/api/v1/account/configurations/",
    ):
        reply = client.get(path)
        assert reply.status_code == 200 and "Rig check" not in reply.text
    assert runs.submit_together(contributor=contributor, ids=[clip.pk], agree_to_licence=True) == []
    with pytest.raises(IntegrityError), transaction.atomic():
        Run.objects.update(is_private=False)
    with pytest.raises(ValidationError, match="never published as a game"):
        upload(contributor, clip.video.read())
    assert (
        upload(contributor, game=clip.configuration.game.title).configuration.game != clip.configuration.game
    )


def test_the_marks_of_a_failed_check_can_be_mended_but_not_those_of_a_pass(client, contributor):
    failed, passed = checked(contributor, seen=misread), checked(contributor)
    assert client.get(f"/runs/{failed.clip_id}/").url == failed.get_absolute_url()
    for name in ("marks", "viewer"):
        page = client.get(f"/runs/{failed.clip_id}/{name}/").text
        assert "Back to the check" in page and "Send to the editors" not in page and "Delete" not in page
    with pytest.raises(ValidationError, match="always runs at 60"):
        marking.set_setup(run=failed.clip, setup=replace(SETUP, game_fps=30), adopt_rate=True)
    with pytest.raises(ValidationError, match="not measured again"):
        marking.set_setup(run=passed.clip, setup=SETUP)


def test_a_run_names_the_check_that_its_rig_passed(client, contributor, editor):
    check = checked(contributor, camera="<b>Phone</b>")
    assert f'value="{check.pk}" selected' in client.get(f"/upload/?rig_check={check.pk}").text
    for other in (checked(contributor, seen=misread), checked(editor)):
        with pytest.raises(ValidationError, match="not a check of yours that has passed"):
            upload(contributor, rig_check=other.pk)
    run = measured(contributor, jumps(), rig_check=check.pk)
    details = {"configuration": run.configuration_id}
    reply = client.put(f"/api/v1/runs/{run.pk}/details/", details, content_type="application/json")
    assert reply.json()["rig_check"] == check.pk

    client.force_login(editor)
    assert f'href="{check.get_absolute_url()}"' in client.get(run.get_absolute_url()).text
    assert "passed" in client.get(f"/review/{run.configuration_id}/?run={run.pk}").text
    publication = review.approve(runs=[run], editor=editor)
    contributor.delete()
    assert "&lt;b&gt;Phone" in client.get(run.get_absolute_url()).text
    client.logout()
    page = client.get(publication.get_absolute_url()).text
    assert "from a checked rig" in page and "8 figures right" in page and "&lt;b&gt;Phone" in page
    [shown] = client.get(f"/api/v1/publications/{publication.pk}/").json()["variants"][0]["runs"]
    assert (shown["rig_check"]["id"], shown["rig_check"]["right"]) == (check.pk, 8)


def test_a_simulated_check_is_called_that_and_only_the_contributor_names_one(client, contributor, editor):
    run = measured(contributor, jumps(), rig_check=checked(contributor, is_scripted=True).pk)
    client.force_login(editor)
    details = {"configuration": run.configuration_id, "rig_check": checked(editor).pk}
    assert "Only its contributor" in client.post(f"/runs/{run.pk}/details/", details).text
    page = client.get(review.approve(runs=[run], editor=editor).get_absolute_url()).text
    assert "a simulated check" in page and "from a checked rig" not in page


def test_an_editor_exports_a_check_only_while_its_person_agrees(client, contributor, editor):
    check = checked(contributor)
    Run.objects.update(setup_data=serial.dump(SETUP))
    address, fields = f"/review/checks/{check.pk}/case.zip", {name: RIG[name] for name in list(RIG)[:3]}

    def download():
        client.force_login(editor)
        reply = client.get(address)
        client.force_login(contributor)
        return reply

    assert download().status_code == 404
    client.post(check.get_absolute_url(), fields | {"may_export": "on"})
    archive, name = zipfile.ZipFile(io.BytesIO(download().getvalue())), f"real-check-{check.pk}"
    assert archive.read(f"{name}.mov") == b"the clip of check %d" % check.pk
    assert json.loads(archive.read(f"{name}.setup.json"))["button"]["box"] == list(BOX)
    truth = json.loads(archive.read(f"{name}.truth.json"))
    assert {name: answers[0]["max"] for name, answers in truth["figures"].items()} == check.rules.figures
    read = [trial.data for trial in check.clip.trials.all()]
    assert [trial["input"] for trial in truth["trials"]] == pytest.approx([t["input"] for t in read], abs=1)
    assert [trial["landing"] for trial in truth["trials"][:10]] == [[t["landing"]] for t in read[:10]]
    client.post(check.get_absolute_url(), fields)
    assert download().status_code == 404


def test_nobody_else_sees_a_clip_or_an_attempt_with_no_result(client, contributor, editor):
    check, waiting = checked(contributor), handed_in(contributor)[0]
    client.force_login(editor)
    page = client.get(check.get_absolute_url()).text
    assert "The rig passed" in page and "/runs/" + str(check.clip_id) not in page
    assert client.get(f"/runs/{check.clip_id}/frames/0.jpg").status_code == 404
    assert client.get(waiting.get_absolute_url()).status_code == 404
    client.force_login(User.objects.create_user("eve"))
    assert client.get(check.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(("hz", "is_told"), [(59.94, False), (120, False), (144, True), (75, True)])
def test_a_screen_that_holds_frames_unequally_is_pointed_out(client, contributor, hz, is_told):
    check = checked(contributor)
    RigCheck.objects.update(log_data=check.log_data | {"refresh_ms": 1000 / hz})
    assert ("set it to 60 or 120 Hz" in client.get(check.get_absolute_url()).text) == is_told


def test_a_clip_that_stops_early_is_pointed_out(client, contributor):
    whole, cut = checked(contributor), checked(contributor, seen=lambda trials: trials[:-6])
    told = ["does not hold every press" in client.get(each.get_absolute_url()).text for each in (whole, cut)]
    assert (cut.verdict, told) == ("unsettled", [False, True])


@pytest.mark.parametrize(
    ("blurred", "told"),
    [
        (lambda trial: replace(trial, accepted=None, doubts=("tracking",)), "lost sight of the character"),
        (lambda trial: replace(trial, offsets=(trial.offsets[0] - 1, *trial.offsets)), "a matter of chance"),
    ],
)
def test_a_check_that_is_not_settled_says_why(client, contributor, blurred, told):
    check = checked(contributor, seen=lambda trials: [blurred(t) if t.accepted else t for t in trials])
    said = re.findall(
        "lost sight of the character|a matter of chance", client.get(check.get_absolute_url()).text
    )
    assert (check.verdict, said) == ("unsettled", [told])


def test_an_attempt_by_touch_is_practice(client, contributor):
    rules, drawn = rig_checks.draw(contributor)
    log = attempt(1, rules).log
    log = replace(log, presses=tuple(replace(press, device="touch") for press in log.presses))
    page = client.get(send_log(client, drawn, log).json()["next"]).text
    assert "That was practice" in page and "data-begin" not in page and "Play the check again" in page


def test_a_window_that_the_thumb_left_open_is_not_tallied_against_the_rig(client, contributor):
    check, played = handed_in(contributor, beyond=(-1, -2, 2, 3) * 3)
    finished(with_clip(check), played.trials())
    assert "no camera could have settled" in client.get(check.get_absolute_url()).text
    assert tally(client) == (1, 1, 6, 0, 0)


def test_marks_that_lose_the_attempt_leave_the_result_and_a_second_try_is_disclosed(client, contributor):
    check, played = handed_in(contributor)
    finished(with_clip(check), misread(played.trials()))
    check.refresh_from_db()
    remeasured(check, attempt(9).trials())
    page = client.get(check.get_absolute_url()).text
    assert all(words in page for words in ("The rig failed", "from the marks before", "Play the check again"))
    remeasured(check, played.trials())
    run = measured(contributor, jumps(), rig_check=check.pk)
    assert pooling.pool_for(run).runs[0].rig_check.was_marked_again


def test_a_checks_clip_is_no_game_if_it_was_uploaded_as_one_first_or_has_been_deleted(contributor, editor):
    slip = measured(contributor, jumps(), video=b"the check")
    rig_checks.discard(check=checked(contributor, video=b"the check"))
    with pytest.raises(ValidationError, match="never published as a game"):
        review.approve(runs=[slip], editor=editor)
    with pytest.raises(ValidationError, match="never published as a game"):
        upload(contributor, b"the check", game="Another")


def test_an_offer_is_of_one_clip_and_an_upload_under_way_does_not_bring_it_back(client, contributor):
    check, _ = handed_in(contributor)
    finished(with_clip(check, may_export=True), attempt(9).trials())
    box = re.search(r'<input[^>]*id="id_may_export"[^>]*>', client.get(check.get_absolute_url()).text)[0]
    assert "checked" not in box
    rig = {name: RIG[name] for name in list(RIG)[:3]}
    client.post(f"/check/{check.pk}/clip/", rig | {"may_export": "on", "length": 3, "fingerprint": "a"})
    client.post(check.get_absolute_url(), rig | {"camera": "Another phone"})
    sent = Upload.objects.get()
    uploads.receive(upload=sent, offset=0, read=io.BytesIO(b"new").read)
    uploads.finish_if_whole(sent)
    check.refresh_from_db()
    assert (check.clip.size, check.camera, check.export_agreed_at) == (3, "Another phone", None)


def test_deleting_a_check_takes_its_unfinished_upload_and_can_be_clicked_twice(
    client, contributor, monkeypatch
):
    check, other = handed_in(contributor)[0], handed_in(contributor)[0]
    uploads.begin_for_check(
        contributor=contributor,
        pk=check.pk,
        length=9,
        file_name="a.mov",
        fields=RIG,
        fingerprint="",
        sha256="",
    )
    assert [client.post(f"/check/{check.pk}/delete/").url for _ in range(2)] == ["/check/"] * 2
    assert not Upload.objects.exists()
    monkeypatch.setattr(
        rig_checks, "lock_site", RigCheck.objects.all().delete
    )  # the first click gets there first
    assert client.post(f"/check/{other.pk}/delete/").url == "/check/"
