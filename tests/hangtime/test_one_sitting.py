"""From a camera roll to a submitted game, on a real site. Any console error fails the test."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.clips import clip
from tests.support.site import PASSWORD, Site, Visitor

WORK = 180_000  # ms, for a worker on a busy machine
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True},
}
COUNT_CLICKS = """addEventListener("pointerdown", () => noteClick(), true)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"), {}).start()
    site.editor = site.first_editor()
    yield site
    site.stop()


@pytest.fixture(scope="module")
def camera_roll(tmp_path_factory):
    """Short clips of one game, and one file that is no video. They are too short to close every figure."""
    folder, truth = tmp_path_factory.mktemp("roll"), {}
    films = [
        clip(trials=2),
        clip("mixed", acts=("jump", "jump", "creep", "coyote 5", "coyote 6")),
        clip("buffer", trials=2, pause=6),
    ]
    for number, (video, filmed) in enumerate(films, 1):
        shutil.copy(video, folder / f"IMG_{2 * number}.mp4")
        truth |= filmed.figures
    (folder / "IMG_3.mp4").write_text("This file is no video.")
    return sorted(folder.iterdir()), truth


def signed_up(site, page, name):
    visitor = Visitor(site)
    visitor.submit(
        "/accounts/signup/",
        username=name,
        email=f"{name}@example.org",
        password1=PASSWORD,
        password2=PASSWORD,
    )
    visitor.make_token()
    cookies = [{"name": each.name, "value": each.value, "url": site.url} for each in visitor.session.cookies]
    page.context.add_cookies(cookies)
    return visitor


@pytest.mark.parametrize("screen", [pytest.param("desktop", marks=pytest.mark.repeat), "phone"])
def test_a_whole_game_takes_one_form_one_wait_and_under_ten_clicks(
    site, camera_roll, new_page, check_accessibility, screen
):
    (files, truth), title = camera_roll, f"Leap on a {screen}"
    page, clicks, loads = new_page(**SCREENS[screen]), [], []
    contributor = signed_up(site, page, screen)
    page.expose_function("noteClick", lambda: clicks.append(page.url))
    page.add_init_script(COUNT_CLICKS)
    page.goto(site.url)
    page.on("load", lambda: loads.append(page.url))

    def press(target):
        target.tap() if screen == "phone" else target.click()

    press(page.get_by_role("link", name="Upload", exact=True))
    with page.expect_file_chooser() as chooser:
        press(page.locator(".drop label"))
    chooser.value.set_files(files)
    for label, text in (("Game", title), ("Platform", "Console")):
        press(page.get_by_label(label, exact=True))
        page.keyboard.type(text)
    expect(page.get_by_role("list", name="Chosen clips").get_by_role("listitem")).to_have_count(4)
    check_accessibility(page)
    press(page.get_by_role("button", name="Upload", exact=True))

    page.get_by_role("heading", name=title).wait_for()
    page.locator(".working").wait_for(state="detached", timeout=WORK)
    expect(page.locator("[data-question=unusable]")).to_contain_text("IMG_3.mp4")
    expect(page.locator("[data-question]")).to_have_count(1)
    for name in ("air_time", "coyote", "buffer"):
        expect(page.locator(f"[data-figure={name}]")).to_contain_text(f"{truth[name]} frames")
    expect(page.locator(".next-step")).to_contain_text("more standing jumps")
    assert page.locator("[data-figure=buffer] dd").first.bounding_box()["y"] < 800 or screen == "phone"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check_accessibility(page)
    assert title not in site.editor.ask("runs/").text

    press(page.get_by_label("CC BY 4.0, with my name").first)
    press(page.get_by_role("button", name="Send 3 clips to the editors"))
    page.get_by_text("3 clips are with the editors").wait_for()
    page.wait_for_load_state()
    assert (len(clicks), len(loads)) == (7, 3)  # the form, the game's page, and that page once it is sent

    queue = [run for run in site.editor.api("review/runs/")["results"] if run["game"] == title]
    assert len(queue) == 3
    figures = contributor.api(f"runs/{queue[0]['id']}/")["result"]["pool"]["figures"]
    for name in ("air_time", "coyote", "buffer"):
        assert figures[name]["min"] <= truth[name] <= figures[name]["max"]
