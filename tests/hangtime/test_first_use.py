"""A newcomer's way through a real site, in a real browser."""

from tests.clips import clip
from tests.support.site import PASSWORD, Visitor


def drag(page, start, end):
    """Between two points of the still, in the video's own pixels."""
    picture = page.locator(".stage svg")
    picture.scroll_into_view_if_needed()
    place = picture.bounding_box()
    scale = place["width"] / float(picture.get_attribute("viewBox").split()[2])
    for (x, y), button in ((start, page.mouse.down), (end, page.mouse.up)):
        page.mouse.move(place["x"] + x * scale, place["y"] + y * scale, steps=2)
        button()


def test_from_the_printed_link_to_a_published_jump(new_site, page, check_accessibility):
    site = new_site().start()
    video, filmed = clip()
    setup = filmed.setup
    page.set_default_timeout(30_000)

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    page.goto(site.wait_for_output(r"(http\S+first-editor\S+)"))
    page.get_by_label("Username").fill("ada")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press("Create the account")

    page.get_by_role("link", name="Measure a game").click()
    page.get_by_label("Video", exact=True).set_input_files(video)
    page.get_by_label("Game", exact=True).fill("Leap")
    page.get_by_label("Platform").fill(" ")
    page.get_by_label("Jump: ten or more").check()
    press("Upload")
    page.get_by_role("alert").get_by_text("Name the platform").wait_for()
    check_accessibility(page)
    page.get_by_label("Platform").fill("Console")
    press("Upload")  # the file is still chosen

    page.get_by_text("Filmed at 240 fps").wait_for()
    page.locator(".tools").wait_for()
    press("Measure")
    page.get_by_role("alert").get_by_text("Mark the button").wait_for()
    page.locator(".tools").wait_for()
    left_top, right_top, right_bottom, left_bottom = setup.screen
    drag(page, left_top, right_bottom)
    drag(page, (right_bottom[0], left_top[1]), right_top)
    drag(page, (left_top[0], right_bottom[1]), left_bottom)
    for x, y, width, height in (setup.button.box, setup.character.box):
        drag(page, (x, y), (x + width, y + height))
    check_accessibility(page)
    press("Measure")

    page.get_by_role("link", name="Review for publication").click()
    press("Approve and publish")
    page.get_by_text("Version 1 is published").wait_for()

    page.context.clear_cookies()
    page.goto(site.url)
    page.get_by_role("link", name="Leap").click()
    for name, frames in filmed.figures.items():
        assert page.locator(f"[data-figure={name}] .value.exact").inner_text().split()[0] == str(frames)
    check_accessibility(page)
    [configuration] = Visitor(site).api("configurations/")["results"]
    assert configuration["page"] == page.url
