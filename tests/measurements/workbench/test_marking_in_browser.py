"""The viewer and the marks page as hands use them: keys, clicks, and fingers on a phone."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from measurements.engine import serial
from measurements.engine.results import SetAside
from measurements.engine.setup import ButtonMark, CharacterMark
from measurements.models import Run
from measurements.services import pooling
from tests.measurements.workbench.test_in_browser import visit  # noqa: F401
from tests.measurements.workbench.test_mixed import SETUP
from tests.support.runs import jumps, measured, presses

pytestmark = pytest.mark.django_db(transaction=True)

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def open_page(visit):  # noqa: F811
    return visit


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def touch(page, *moments):
    """Each moment is where the fingers are, in the window's pixels. They are then lifted."""
    glass = page.context.new_cdp_session(page)
    for at, fingers in enumerate(moments):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        glass.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if at else "touchStart", "touchPoints": points}
        )
    glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_keys_mark_the_trial_that_is_on_the_screen(open_page, contributor):
    early = replace(presses("buffer", [2], window=4)[0], input=100, landing=116)
    first, second = jumps(2)
    run = measured(contributor, [first, early, second], protocol="mixed")
    page = open_page(f"/runs/{run.pk}/viewer/#frame=72")
    heading, readout = page.locator("[data-trial] h2"), page.locator("[data-readout]")
    keys(page, *["Shift+ArrowRight"] * 12, "5")  # past a buffer press, to just after the landing
    page.get_by_role("button", name="Undo: back to 116").wait_for()
    keys(page, "ArrowRight", "5")
    page.get_by_role("button", name="Undo: back to 120").click()
    page.get_by_role("button", name="Undo: back to 116").wait_for()

    page.get_by_role("button", name="Zoom").click()
    keys(page, *["Shift+ArrowRight"] * 27)
    expect(readout).to_contain_text("Frame 229")
    expect(heading).to_have_text("Trial 3: jump")
    keys(page, "2")
    page.evaluate("location.hash = 'frame=421'")
    expect(readout).to_contain_text("Frame 421")
    keys(page, "a", "Shift+ArrowRight", "2")
    page.get_by_role("button", name="Undo: unmark it").wait_for()
    marked = [(trial.measured.rise, trial.measured.landing) for trial in pooling.replayed(run).trials]
    assert marked == [(32, 120), (None, 116), (229, 316), (425, None)]


def test_a_half_typed_reason_outlasts_any_click(open_page, contributor):
    page = open_page(f"/runs/{measured(contributor, jumps(2)).pk}/viewer/")
    reason = page.get_by_label("Why it should not count")
    reason.fill("The camera was kn")
    page.locator("[data-picture]").dispatch_event("click")
    page.get_by_role("button", name="Put here (1)").click()
    page.get_by_role("button", name="Undo").wait_for()
    page.get_by_role("button", name="Trial 2", exact=True).click()
    expect(reason).to_have_value("")
    page.get_by_role("button", name="Trial 1", exact=True).click()
    expect(reason).to_have_value("The camera was kn")


def test_a_phone_counts_in_a_press_with_the_picture_in_view(open_page, contributor, check_accessibility):
    play = [SetAside(900, "buffer_press", "Before a landing.")]
    run = measured(contributor, jumps(1), protocol="mixed", case="changing", play=play)
    page = open_page(f"/runs/{run.pk}/viewer/?press=901", **PHONE)
    picture, offer = page.locator(".picture"), page.get_by_role("button", name="Make it a buffer trial")
    expect(offer).to_be_focused()
    expect(offer).to_be_in_viewport(ratio=1)
    expect(picture).to_be_in_viewport(ratio=0.99)
    offer.tap()
    page.get_by_role("heading", name="Trial 2: buffer press").wait_for()
    page.get_by_role("button", name="Next game frame").tap()
    for name in ("Landing", "Put here (3)", "It changed direction before the landing"):
        page.get_by_role("button", name=name, exact=True).tap()
        expect(picture).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="It did not change direction").wait_for()
    trial = pooling.pool_for(run).run(run.pk).trials[1]
    assert (trial.measured.input, trial.measured.landing, trial.left_out) == (900, 904, "")
    check_accessibility(page)


def test_fingers_draw_move_and_zoom_the_marks(open_page, contributor, check_accessibility):
    run = measured(contributor, [])
    small = {
        "character": CharacterMark(0, (200, 150, 16, 20)),
        "button": ButtonMark("travel", (40, 300, 30, 30)),
    }
    Run.objects.update(proposal_data=serial.dump(replace(SETUP, **small)))
    page = open_page(f"/runs/{run.pk}/marks/", **PHONE)
    field, picture = page.locator("input[name=character]"), page.locator(".stage svg")
    for part in (picture, page.get_by_role("button", name="Measure", exact=True)):
        expect(part).to_be_in_viewport(ratio=0.99)
    place = picture.bounding_box()

    def at(x, y):
        return place["x"] + x * place["width"] / 480, place["y"] + y * place["width"] / 480

    under = "([x, y]) => document.elementFromPoint(x, y).tagName"
    assert {page.evaluate(under, at(x, y)) for x in (202, 214) for y in (152, 168)} == {"polygon"}
    touch(page, [at(208, 160)], [at(230, 160)], [at(248, 160)])
    expect(field).to_have_value("240, 150, 16, 20")
    touch(page, [at(320, 200)], [at(340, 230)], [at(360, 260)])
    expect(field).to_have_value("320, 200, 40, 60")
    page.get_by_role("button", name="Undo").tap()
    expect(field).to_have_value("240, 150, 16, 20")

    touch(page, *([at(340 - reach, 90), at(340 + reach, 90)] for reach in (30, 45, 60)))
    expect(page.get_by_label("Zoom")).to_have_value("2")
    expect(field).to_have_value("240, 150, 16, 20")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    check_accessibility(page)
