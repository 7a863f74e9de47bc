"""The check as a person meets it: played in Chromium, filmed by the simulator's camera, and uploaded."""

import random
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from measurements.models import RigCheck
from measurements.rig_check.rules import draw_rules
from measurements.services import rig_checks
from measurements.simulator.options import Camera
from measurements.simulator.recording import film_recording
from tests.measurements.rig_check.playing import HAND_CLOCK, VIEWPORT, play, wait_for_the_game
from tests.support.runs import work

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def started(new_page, sign_in, live_server, contributor, monkeypatch):
    """`started(seed)` gives the page, with its game running, and the rules that the site drew."""

    def start(seed):
        monkeypatch.setattr(rig_checks, "draw_rules", lambda chance: draw_rules(random.Random(seed)))
        page = new_page(viewport=VIEWPORT)
        sign_in(page, contributor)
        page.add_init_script(HAND_CLOCK)
        page.goto(live_server.url + "/check/")
        with page.expect_response("**/check/draw/") as drawn:
            page.get_by_role("button", name="Start the game").press("Enter")
        return page, drawn.value.json()["rules"]

    return start


def leave(page):
    page.keyboard.press("Escape")
    page.wait_for_url(re.compile(r"/check/\d+/$"))


def upload_film(page, game, camera, folder):
    """Returns the result's figures: each name with its true value, its measured one and its grade."""
    film_recording(folder / "IMG_0042.mp4", game, camera)
    page.get_by_label("Choose the clip").set_input_files(folder / "IMG_0042.mp4")
    for label, typed in (("Camera", "Simulator"), ("Screen", "LCD"), ("Controller or keyboard", "Pad")):
        page.get_by_label(label, exact=True).fill(typed)
    page.get_by_role("button", name="Upload").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hangtime is measuring your clip")
    work(RigCheck.objects.get().clip)
    expect(page.locator("[data-verdict]")).to_be_visible()
    rows = [row.split("\t") for row in page.locator("#figures tbody tr").all_inner_texts()]
    return {name: tuple(cells) for name, *cells in rows}


@pytest.mark.parametrize(
    ("seed", "camera"),
    [
        (1, Camera()),
        (2, Camera(indicator="light", delay_frames=0.6, seed=2)),
        (4, Camera(refresh_hz=120, delay_frames=4.4, seed=4)),
    ],
    ids=["a buffer that waits", "the longest windows", "a wind-up"],
)
def test_a_filmed_check_gets_every_figure_right(started, seed, camera, tmp_path):
    page, rules = started(seed)
    game, _ = play(page, rules, seed=seed, films_set_up=seed == 2)  # once, since it takes a longer search
    leave(page)
    figures = upload_film(page, game, camera, tmp_path)

    expect(page.get_by_role("heading", level=1)).to_have_text("The rig passed")
    assert len(figures) == 8 and all(
        (true, "✓ Right") == (measured, grade) for true, measured, grade in figures.values()
    )
    drawn = [len(rules["heights"]) - 1, rules["coyote"], rules["buffer"], rules["windUp"]]
    assert [
        int(figures[name][1]) for name in ("Air time", "Coyote window", "Jump buffer", "Anticipation")
    ] == drawn
    assert page.locator("#press-table [data-grade]").count() == len(game.presses)
    assert page.locator("#press-table :is([data-grade=wrong], [data-grade=missed])").count() == 0
    shortest, longest = RigCheck.objects.get().result.delay_ms
    assert shortest == pytest.approx(camera.delay_frames * 16.7, abs=6) and 10 < longest - shortest < 22
    expect(page.get_by_text("A browser’s delay is not a console’s.")).to_be_visible()
    assert RigCheck.objects.tally()["checks"] == 0


def test_a_wrong_measurement_is_reported_as_wrong(started, tmp_path, check_accessibility):
    """This controller is two frames slower with a press that comes while the character is in the air."""
    page, rules = started(2)
    game, _ = play(page, rules, seed=2, films_set_up=False)
    leave(page)
    logged = RigCheck.objects.get().log.presses
    slowed = [
        replace(press, frame=press.frame - 2 * (true.kind == "buffer"))
        for press, true in zip(game.presses, logged, strict=True)
    ]
    figures = upload_film(page, replace(game, presses=slowed), Camera(indicator="light"), tmp_path)

    expect(page.get_by_role("heading", level=1)).to_have_text("The rig failed")
    assert figures.pop("Jump buffer") == (str(rules["buffer"]), str(rules["buffer"] + 2), "✗ Wrong")
    assert {grade for *_, grade in figures.values()} == {"✓ Right"}
    assert page.locator("#press-table [data-grade=wrong]").count() == sum(p.kind == "buffer" for p in logged)
    expect(page.get_by_text("A wireless controller or a slow keyboard")).to_be_visible()
    check_accessibility(page)


def test_a_false_start_and_a_lost_connection_cost_nothing(started, check_accessibility):
    page, rules = started(3)
    wait_for_the_game(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("stopped before its end")
    check_accessibility(page)
    page.route("**/check/*/", lambda route: route.abort())  # so the same rules must be used again
    page.get_by_role("button", name="Start the game").press("Enter")
    _, said = play(page, rules, records=False, scatter=2, drops=[700, 900])
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_contain_text("kept in this tab")
    page.errors.clear()
    page.unroute("**/check/*/")
    page.reload()
    page.get_by_role("button", name="Send my attempt again").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Now upload your clip")
    assert all(
        any(words in each.lower() for each in said) for words in ("too early", "too late", "stop filming")
    )
    check = RigCheck.objects.get()
    assert (len(check.log.dropped), check.is_scripted) == (2, True)
    check_accessibility(page)


@pytest.mark.parametrize(
    ("times", "cause"),
    [("n * 20", "fewer than 60 times a second"), ("(n + (n >> 1)) * 1000 / 60", "cannot draw 60 frames")],
    ids=["a 50 Hz screen", "every third refresh missed"],
)
def test_a_browser_that_cannot_keep_up_is_told_at_once(started, times, cause):
    page, _ = started(1)
    wait_for_the_game(page)
    page.keyboard.down("ArrowLeft")
    page.evaluate(f"for (let n = 0; n < 300; n++) refresh({times})")
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert not RigCheck.objects.exists()
