"""The upload form's script, in a real browser."""

import hashlib

import pytest
from playwright.sync_api import expect

from measurements.models import Run, Upload
from tests.support.runs import upload

pytestmark = pytest.mark.django_db(transaction=True)

DROP = """names => {
    const dataTransfer = new DataTransfer();
    for (const name of names) {
        dataTransfer.items.add(new File([name.repeat(name == "big.mov" ? 999 : 9)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def form(page, sign_in, live_server, contributor):
    sign_in(page, contributor)
    page.goto(f"{live_server.url}/upload/")
    return page


def name_the_game(page, title):
    page.get_by_label("Game", exact=True).fill(title)
    page.get_by_label("Platform").fill("Console")


def file(content):
    return {"name": "leap.mov", "mimeType": "video/quicktime", "buffer": content}


def test_five_dropped_clips_go_on_without_the_sixth_and_more_are_added_from_the_game(form, settings):
    settings.UPLOAD_QUOTA_BYTES = 2000
    name_the_game(form, "Leap")
    form.reload()
    form.get_by_role("button", name="Upload", exact=True).click()
    form.get_by_role("alert").get_by_text("Choose at least one clip.").wait_for()
    form.evaluate(DROP, ["1.mov", "2.mov", "big.mov", "<b>.mov", "5.mov", "6.mov", "slip.mov"])
    form.get_by_role("button", name="Remove slip.mov").click()
    form.get_by_role("button", name="Upload", exact=True).dblclick()
    form.get_by_text("big.mov was not taken. This file of").wait_for()
    expect(form.locator("[data-run]")).to_have_count(5)

    form.evaluate(DROP, ["7.mov"])
    form.get_by_label("Direction held").select_option("Holding into a wall")
    form.get_by_role("button", name="Upload", exact=True).click()
    form.locator("[data-run]").nth(5).wait_for()
    assert {(run.configuration.game.title, run.is_private, run.find_marks) for run in Run.objects.all()} == {
        ("Leap", True, True)
    }
    assert Run.objects.get(case="into_wall").file_name == "7.mov"


def test_a_half_uploaded_file_takes_what_was_typed_since(form):
    name_the_game(form, "Mistake")
    form.route("**/api/v1/uploads/**", lambda route: None)
    form.get_by_label("Choose clips").set_input_files(file(b"frames"))
    with form.expect_request("**/api/v1/uploads/**"):
        form.get_by_role("button", name="Upload", exact=True).click()
    form.get_by_role("button", name="Pause").click()
    form.get_by_text("Paused.").wait_for()
    form.unroute_all()
    form.reload()

    name_the_game(form, "Leap")
    form.get_by_label("Choose clips").set_input_files(file(b"frames"))
    form.get_by_text("it carries on from there.", exact=False).last.wait_for()
    expect(form.locator("[data-unfinished]")).to_have_count(0)
    expect(form.get_by_label("Game", exact=True)).to_have_value("Leap")
    form.get_by_role("button", name="Upload", exact=True).click()
    form.get_by_role("heading", name="Leap").wait_for()
    assert Upload.objects.get().run.configuration.game.title == "Leap"


def test_a_copy_that_the_browser_cannot_hash_whole_is_known_before_it_is_sent(form, contributor):
    content = bytes(range(251)) * 20_000  # two pieces
    run, sent = upload(contributor, content), []
    form.evaluate("Object.defineProperty(window, 'isSecureContext', { value: false })")
    form.on("request", lambda request: sent.append(request.method))
    name_the_game(form, "Leap")
    form.get_by_label("Choose clips").set_input_files(file(content))
    form.get_by_role("button", name="Upload", exact=True).click()
    form.get_by_text(f"You have uploaded this file before. It is run {run.pk}").wait_for()
    assert "PATCH" not in sent

    lengths = [0, 1, 55, 56, 63, 64, 65, 200]
    digests = form.evaluate(
        """async lengths => {
            const { sha256InPieces } = await import("/static/measurements/workbench/sha256.js");
            return Promise.all(lengths.map(n => sha256InPieces(new Blob(["a".repeat(n)]), () => {})));
        }""",
        lengths,
    )
    assert digests == [hashlib.sha256(b"a" * length).hexdigest() for length in lengths]
