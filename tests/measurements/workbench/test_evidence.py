"""What the engine saw, on a run's pages."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from measurements.engine import serial
from measurements.engine.results import SetAside
from measurements.engine.setup import ButtonMark
from measurements.models import Analysis, RunTrace
from measurements.services import marking, runs
from tests.clips import clip
from tests.measurements.inspection.filmed import in_the_hand
from tests.support.pages import text_of
from tests.support.runs import jumps, measured, upload, work

pytestmark = pytest.mark.django_db


def with_no_button(setup):
    return replace(setup, button=ButtonMark("travel", (2, 2, 12, 12)))


def test_the_evidence_follows_the_marks_and_goes_with_the_run(client, contributor, django_user_model):
    video, filmed = in_the_hand()
    run = work(upload(contributor, video, setup=filmed.setup))
    page, evidence = run.get_absolute_url(), f"/runs/{run.pk}/evidence/"
    client.force_login(contributor)
    assert f'href="{evidence}"' in client.get(page).text
    shown = client.get(evidence)
    assert "Hangtime found 2 presses" in text_of(shown) and "keeps to a beat of 60" in text_of(shown)
    assert shown.text.count('class="close-ups"') == 14 and "no-store" in shown["Cache-Control"]

    marking.set_setup(run=run, setup=with_no_button(filmed.setup))
    assert not RunTrace.objects.exists() and client.get(evidence).url == page
    assert work(run).refusal_cause == "no_input"
    refused = text_of(client.get(evidence, follow=True))
    assert "No press was found" in refused and "Take-off, at frame" in refused and "Trial 1" not in refused
    data = client.get(f"/runs/{run.pk}/viewer/").context["data"]
    assert (data["trials"], data["mayCorrect"]) == ([], False) and any(data["timeline"]["boxes"])
    change = {"action": "add", "capture_frame": 5, "analysis": ""}
    assert "error" in client.post(f"/runs/{run.pk}/corrections/", change).json()

    client.force_login(django_user_model.objects.create_user("eve"))
    assert {client.get(path).status_code for path in (page, evidence, f"{page}viewer/")} == {404}
    runs.delete_run(run=run)
    assert not RunTrace.objects.exists()


def test_a_capture_refused_before_measuring_shows_its_marks(client, contributor):
    video, filmed = clip(trials=1, fps=120)
    run = work(upload(contributor, video, setup=filmed.setup))
    client.force_login(contributor)
    assert run.refusal_cause == "capture_rate"
    assert "The marks on frame" in text_of(client.get(run.get_absolute_url()))
    assert client.get(f"/runs/{run.pk}/viewer/").context["data"]["timeline"]["frames"] == len(filmed.times)


def test_what_is_no_video_has_no_viewer(client, contributor):
    run = work(upload(contributor, b"Dear editor"))
    client.force_login(contributor)
    assert "frame by frame" not in text_of(client.get(run.get_absolute_url()))
    assert client.get(f"/runs/{run.pk}/viewer/").url == run.get_absolute_url()


def test_the_display_is_named_and_presses_set_aside_are_listed(client, contributor):
    run = measured(contributor, jumps(2))
    play = serial.dump([SetAside(910, "no_jump", "No jump followed.")])
    Analysis.objects.update(reading=run.analysis.reading | {"play": play, "display": {"kind": "crt"}})
    client.force_login(contributor)
    page = client.get(run.get_absolute_url())
    assert "The game was shown on a CRT." in text_of(page)
    assert "No jump followed. 1 press set aside, at frame 910" in text_of(page)
    assert f"/runs/{run.pk}/viewer/#frame=910" in page.text


@pytest.mark.django_db(transaction=True)
def test_a_refused_run_in_a_browser(contributor, new_page, sign_in, live_server, check_accessibility):
    video, filmed = in_the_hand()
    run = work(upload(contributor, video, setup=with_no_button(filmed.setup)))
    page = new_page(viewport={"width": 375, "height": 700})
    sign_in(page, contributor)
    page.goto(live_server.url + run.get_absolute_url())
    assert (
        page.locator(".frame-chart .height").first.evaluate("line => getComputedStyle(line).fill") == "none"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    check_accessibility(page)

    page.get_by_role("link", name="Open it in the viewer").first.click()
    readout = page.locator("[data-readout]")
    expect(readout).to_contain_text("take-off")
    frame = int(page.url.partition("#frame=")[2])
    assert abs(frame - filmed.trials[0].rise) <= 4
    work(run, frames=True)
    picture = page.locator("[data-picture]")
    expect(picture).to_have_attribute("data-frame", str(frame))
    pink = """canvas => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((red, at) => at % 4 == 0 && red == 255 && data[at + 1] == 0x6f).length;
    }"""
    assert picture.evaluate(pink) > 100
    page.keyboard.press(".")
    expect(readout).to_contain_text(f"Frame {run.trace.trace['takeoffs'][1]} ")
    check_accessibility(page)
