"""What one clip's answer does for the others, and what is never guessed."""

import pytest

from measurements.models import Run
from measurements.services import jobs, outcomes, pooling
from measurements.services.job_messages import FailedSearch, Outcome, RefusalMessage
from tests.clips import clip
from tests.support.pages import text_of
from tests.support.runs import PROBE, finished, jumps, upload, work

pytestmark = pytest.mark.django_db


def test_marks_confirmed_on_one_clip_serve_the_rest(client, contributor):
    """A twin that also answers the button is what no search can settle."""
    video, filmed = clip(trials=2, twin=True)
    other = work(upload(contributor, video, find_marks=True))
    assert (other.state, other.refusal_cause) == ("refused", "no_character")
    client.force_login(contributor)
    page = client.get(other.get_game_url())
    assert 'src="data:image/jpeg;base64,/9j/' in page.text
    assert "Two things on the screen jump alike" in text_of(page)

    finished(upload(contributor, setup=filmed.setup), jumps(1))
    assert work(other).state == "measured"
    assert other.setup.character == filmed.setup.character
    air_times = {trial.measured.counts["air_time"] for trial in pooling.replayed(other).trials}
    assert air_times == {(filmed.figures["air_time"],) * 2}


def test_marks_confirmed_during_a_search_are_tried_once(contributor, editor):
    def fail(confirmed):
        refusal, search = RefusalMessage("no_input", "No button."), FailedSearch([], b"", confirmed)
        outcomes.record(jobs.claim(jobs.active_job(run).pk), Outcome(refused=refusal, failed_search=search))
        return Run.objects.get(pk=run.pk).state

    setup = clip(trials=2)[1].setup
    run = upload(contributor, find_marks=True)
    outcomes.record(jobs.claim(run.jobs.get().pk), Outcome(probe=PROBE))
    finished(upload(editor, setup=setup), jumps(1))
    assert outcomes.request_for(jobs.active_job(run), "").confirmed is None
    lender = finished(upload(contributor, setup=setup), jumps(1))
    assert [fail(None), fail(lender.setup)] == ["measuring", "refused"]


def test_a_wrong_capture_rate_does_not_halve_the_games_rate(client, contributor):
    video, _ = clip(trials=2, saving="slowed", fps=480)
    run = work(upload(contributor, video, find_marks=True, capture_fps=240))
    assert (run.state, run.refusal_cause, run.configuration.game_fps) == ("refused", "capture_rate", 60)
    client.force_login(contributor)
    for path in (run.get_game_url(), run.get_absolute_url()):
        page = text_of(client.get(path))
        assert "If the game runs at 60 fps, it was filmed at 480." in page
        assert "Measure it at this rate" in page

    # Only a person can say which of the two was wrong.
    client.post(f"/runs/{run.pk}/game/rates/", {"runs": run.pk, "capture_fps": 240, "game_fps": 30})
    run.refresh_from_db()
    assert (run.state, run.configuration.game_fps) == ("probing", 30)
