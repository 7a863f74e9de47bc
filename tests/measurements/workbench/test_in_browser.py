"""Marking by keyboard and by touch, timing a whole run by hand, and a connection that drops."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from measurements.engine.results import SetAside
from measurements.models import Run
from measurements.services import frames, marking, pooling
from tests.clips import clip
from tests.support.runs import jumps, measured, presses, upload, work

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visit(new_page, sign_in, live_server, contributor):
    def open_page(path, **options):
        page = new_page(**options)
        sign_in(page, contributor)
        page.goto(live_server.url + path)
        return page

    return open_page


def test_marks_are_placed_and_moved_by_keyboard(visit, contributor):
    page = visit(f"/runs/{measured(contributor, []).pk}/marks/")
    for name in ("Screen", "Button", "Character"):
        page.get_by_role("button", name=name, exact=True).press("Enter")
    for key in ("Shift+ArrowRight", "ArrowUp", "Tab", "ArrowLeft"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Measure", exact=True).press("Enter")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").wait_for()
    run = Run.objects.get()
    assert (run.setup.character.box, run.state) == ((234, 164, 31, 30), "cancelled")


def test_a_finger_draws_a_mark(visit, contributor):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    page = visit(f"/runs/{measured(contributor, []).pk}/marks/", **phone)
    page.get_by_role("button", name="Button", exact=True).tap()
    picture = page.locator(".stage svg")
    picture.scroll_into_view_if_needed()
    place, glass = picture.bounding_box(), page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0.25), ("touchMove", 0.4), ("touchMove", 0.5), ("touchEnd", None)):
        point = share and {
            "x": place["x"] + share * place["width"],
            "y": place["y"] + share * place["height"],
        }
        glass.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point] if point else []})
    expect(page.locator("input[name=button]")).to_have_value("120, 90, 120, 90")


def test_a_jump_is_marked_by_hand_with_the_keys_alone(visit, contributor):
    video, filmed = clip(trials=3)
    run = work(upload(contributor, video, setup=filmed.setup))
    truth = pooling.replayed(run).trials[0].measured
    marking.start_by_hand(run=run)
    frames.request_frames(run, range(run.frames), frames.Urgency.AWAITED)
    work(run, frames=True)

    page = visit(f"/runs/{run.pk}/viewer/")
    page.get_by_text("No trial yet").wait_for()
    at = 0
    for key, event in zip("a2345", ("input", "rise", "apex", "fall", "landing"), strict=True):
        whole, rest = divmod(getattr(truth, event) - at, 4)
        for step in ["Shift+ArrowRight"] * whole + ["ArrowRight"] * rest:
            page.keyboard.press(step)
        at = getattr(truth, event)
        expect(page.locator("[data-picture]")).to_have_attribute("data-frame", str(at))
        page.keyboard.press(key)
        page.locator(f"[data-event={event}] canvas[data-frame='{at - 1}']").wait_for()
    page.keyboard.press("2")
    page.get_by_role("alert").get_by_text("cannot come before the rise").wait_for()
    page.keyboard.press(",")
    expect(page.locator("[data-readout]")).to_contain_text("fall of trial 1")

    page.get_by_role("button", name="Send to the editors").click()
    page.get_by_text("Marked by hand, and submitted").wait_for()
    assert pooling.replayed(run).trials[0].measured.counts["air_time"] == (filmed.figures["air_time"],) * 2


def test_an_upload_outlasts_a_dropped_connection_and_is_then_known_again(visit, contributor):
    measured(contributor, jumps(1))
    video = {"name": "leap.mov", "mimeType": "video/quicktime", "buffer": b"frames" * 1000}
    for words in ("Reading the file", "You have uploaded this file before"):
        page = visit(f"/upload/?configuration={Run.objects.first().configuration_id}&protocol=jump")
        page.route("**/api/v1/uploads/**", lambda route: route.abort("connectionreset"), times=1)
        page.get_by_label("Choose clips").set_input_files(video)
        page.get_by_label("CC BY 4.0").check()
        page.get_by_role("button", name="Upload", exact=True).click()
        page.get_by_text("The connection dropped").wait_for()
        page.get_by_text(words).wait_for()
        assert "ERR_CONNECTION_RESET" in page.errors.pop()  # Chromium's own line
    assert list(Run.objects.filter(file_name="leap.mov").values_list("size", flat=True)) == [6000]


def test_an_editor_imports_a_file_and_every_page_of_the_desk_is_accessible(
    page, sign_in, live_server, editor, check_accessibility
):
    sign_in(page, editor)
    page.goto(f"{live_server.url}/review/import/")
    content = b"Game;Platform;FPS;Issue;Date;Air time\nLeap;PC;60;3;01/02/2019;29 x10\n"
    page.get_by_label("CSV file").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("the day could be either number").wait_for()
    page.get_by_label("Dates such as").select_option("Day first")
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("1 February 2019").wait_for()
    check_accessibility(page)
    page.get_by_role("button", name="Publish 1 version").click()
    page.get_by_role("link", name="Leap, version 1").click()
    page.get_by_text("Public since").wait_for()
    for name in ("Publications", "Issues", "Enter figures", "Invitations"):
        page.get_by_role("navigation", name="Editing").get_by_role("link", name=name).click()
        page.wait_for_load_state()
        check_accessibility(page)


def test_the_viewer_corrects_a_wind_up_an_outcome_and_a_speed(visit, contributor):
    trials = [*jumps(1), *(replace(each, input=900) for each in presses("coyote", [1], window=4, speed=0.3))]
    run = measured(contributor, trials, protocol="coyote")
    page = visit(f"/runs/{run.pk}/viewer/")
    log = page.locator(".log")
    page.get_by_label("Wind-up before the rise").fill("2")
    page.keyboard.press("Enter")
    expect(log).to_contain_text("Anticipation set to 2 game frames; the engine had 0 game frames.")
    page.get_by_role("button", name="Trial 2", exact=True).click()
    page.get_by_role("button", name="Refused it").click()
    expect(log).to_contain_text("Accepted set to no; the engine had yes.")
    page.get_by_label("Speed, in per cent").fill("29")
    page.keyboard.press("Enter")
    expect(log).to_contain_text("Speed set to 0.29 screen widths a second")


def test_the_viewer_makes_a_trial_of_a_press_that_was_set_aside(visit, contributor):
    run = measured(
        contributor, jumps(1), protocol="mixed", play=[SetAside(900, "running", "A running jump.")]
    )
    page = visit(f"/runs/{run.pk}/viewer/")
    page.get_by_role("button", name="Next press set aside").click()
    expect(page.locator("[data-set-aside]")).to_contain_text("A running jump.")
    page.get_by_role("button", name="Make it a buffer trial").click()
    page.get_by_role("heading", name="Trial 2: buffer press, added by").wait_for()
    expect(page.locator("[data-set-aside]")).to_be_empty()
