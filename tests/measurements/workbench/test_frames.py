"""Frames by index, and the marks that a run starts from."""

import io
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone
from PIL import Image

from measurements.engine import serial
from measurements.engine.setup import ButtonMark, CharacterMark, Setup
from measurements.engine.video.stills import read_stills
from measurements.models import FrameBlock, Run
from measurements.services import frames, marking
from tests.clips import clip
from tests.support.runs import jumps, measured, upload, work

pytestmark = pytest.mark.django_db

SETUP = Setup(
    "jump",
    60,
    ((1, 2), (99, 2), (99, 99), (1, 99)),
    ButtonMark("light", (7, 7, 9, 9)),
    CharacterMark(0, (30, 30, 9, 9)),
)


def pixels(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)), float)


def test_each_index_is_its_own_frame_and_events_are_ready_beforehand(
    client, contributor, django_capture_on_commit_callbacks
):
    video, filmed = clip(trials=3)
    run = work(upload(contributor, video, setup=filmed.setup), frames=True)
    client.force_login(contributor)
    rise = run.trials.all()[1].data["rise"]
    truth = {index: pixels(jpeg) for index, jpeg in read_stills(video, range(rise - 4, rise + 4))}
    for index in (rise - 1, rise):
        served = client.get(f"/runs/{run.pk}/frames/{index}.jpg")
        assert min(truth, key=lambda at: np.square(truth[at] - pixels(served.content)).sum()) == index
        assert "private" in served["Cache-Control"]
        assert not Image.open(io.BytesIO(served.content)).getexif()

    last = f"/runs/{run.pk}/frames/{run.frames - 1}.jpg"
    assert client.get(last).status_code == 202
    work(run, frames=True)
    assert client.get(last).status_code == 200
    assert client.get(f"/runs/{run.pk}/frames/{run.frames}.jpg").status_code == 404

    file = run.frame_blocks.first().pictures
    FrameBlock.objects.update(requested_at=timezone.now() - frames.KEPT_FOR - timedelta(1))
    with django_capture_on_commit_callbacks(execute=True):
        frames.expire_frames()
    assert not file.storage.exists(file.name)
    assert client.get(last).status_code == 202


def test_frames_of_a_file_that_cannot_be_decoded_are_not_asked_for_for_ever(contributor):
    run = measured(contributor, jumps(1))
    assert frames.picture(run, 500) is None
    work(run, frames=True)
    with pytest.raises(frames.NoSuchFrame, match="damaged"):
        frames.picture(run, 500)
    assert run.state == "measured"


def test_the_next_run_of_a_configuration_starts_from_the_last_marks(client, contributor, django_user_model):
    marking.set_setup(run=measured(contributor, jumps(1)), setup=SETUP)
    for user, button in ((contributor, "7, 7, 9, 9"), (django_user_model.objects.create_user("eve"), None)):
        client.force_login(user)
        page = client.get(f"/runs/{measured(user, []).pk}/marks/")
        assert page.context["form"].initial.get("button") == button


def test_the_proposed_rate_is_offered_and_confirming_it_refiles_the_run(client, contributor):
    run = measured(contributor, [])
    Run.objects.update(proposal_data=serial.dump(replace(SETUP, game_fps=30)))
    client.force_login(contributor)
    page = client.get(f"/runs/{run.pk}/marks/")
    assert "seems to run at 30 fps" in page.text
    client.post(f"/runs/{run.pk}/marks/", page.context["form"].initial | {"action": "marks"})
    run.refresh_from_db()
    assert (run.setup, run.configuration.platform) == (replace(SETUP, game_fps=30), "Console")
