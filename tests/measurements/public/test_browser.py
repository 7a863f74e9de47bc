"""The public pages, and the embeds on another site, in Chromium."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.measurements.public import samples
from tests.support.site import ROOT

PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)
PATHS = "movers => movers.map(mover => mover.dataset.path)"
ARE_AT = """places => [...document.querySelectorAll(".wide-chart [data-path]")]
    .every((mover, index) => mover.getAttribute("transform") === places[index])"""
FITS = """spare => {
    const gap = innerHeight - document.body.getBoundingClientRect().height;
    return gap >= 0 && gap <= spare && document.documentElement.scrollWidth <= innerWidth;
}"""


def test_another_site_embeds_figures_with_the_markup_that_a_page_offers(
    live_server, made, page, quarterly, check_accessibility
):
    page.goto(live_server.url + made.cliff.get_absolute_url())
    element, iframe = page.locator("#embed .snippet pre").all_text_contents()
    cliff, moon = made.cliff.configuration_id, made.moon.configuration_id
    page.goto(
        quarterly(
            f"""<style>.hangtime-value {{ color: rgb(0, 0, 139) }}</style>{element}{iframe}
            <p id="prose">It allows
            <hangtime-figure of="{cliff}" figures="coyote" inline></hangtime-figure>.</p>
            <script src="{live_server.url}/embed.js"></script>
            <hangtime-table of="{cliff} {moon}:short%20hop" figures="air_time"></hangtime-table>"""
        )
    )
    pinned = page.locator("hangtime-figure [data-figure=coyote] .hangtime-value").first
    expect(pinned).to_have_text("4–7 frames")
    expect(pinned).to_have_css("color", "rgb(0, 0, 139)")
    expect(page.locator("#prose")).to_have_text("It allows 4–7 frames (varies with speed).")
    expect(page.locator("hangtime-table td .hangtime-value")).to_have_text(["28 frames", "15 frames"])
    page.locator("iframe").scroll_into_view_if_needed()
    framed = page.frame_locator("iframe")
    expect(framed.locator("[data-figure=air_time] .hangtime-value")).to_have_text("28 frames")
    assert framed.locator("html").evaluate("root => root.scrollHeight <= innerHeight")
    check_accessibility(page.frames[1])

    page.locator("#prose hangtime-figure").evaluate("element => element.setAttribute('figures', 'air_time')")
    expect(page.locator("#prose")).to_have_text("It allows 28 frames.")
    read = "async url => (await (await fetch(url)).json()).results[0].min"
    assert page.evaluate(read, f"{live_server.url}/api/v1/figures/?name=air_time") == 28

    samples.publish("Cliff Runner", samples.complete())
    page.reload()
    expect(page.locator("#prose")).to_have_text("It allows 5 frames.")
    expect(pinned).to_have_text("4–7 frames")


def test_the_examples_in_the_docs_show_figures(live_server, made, page, quarterly):
    examples = "".join(re.findall(r"```html\n(.*?)```", (ROOT / "docs" / "embedding.md").read_text(), re.S))
    numbers = {"12": made.cliff.configuration_id, "14": made.moon.configuration_id}
    examples = re.sub(r"\b1[24](?![0-9])", lambda number: str(numbers[number[0]]), examples)
    page.goto(quarterly(examples.replace("https://jumps.example", live_server.url)))
    expect(page.locator("[data-state=ready]")).to_have_count(5)
    expect(page.locator("main > p")).to_have_text("The game allows 7 frames at a run.")
    expect(page.frame_locator("main > iframe").locator(".hangtime-value").first).to_have_text("4–6 frames")
    page.locator("hangtime-play iframe").scroll_into_view_if_needed()
    expect(page.frame_locator("hangtime-play iframe").locator("[data-swap]")).to_contain_text("Moon Höpper")


def test_a_proof_needs_the_preview_link_and_a_failed_embed_keeps_its_fallback(
    live_server, made, page, quarterly
):
    page.goto(live_server.url + made.coming.preview_path)
    page.get_by_role("link", name="Unannounced").click()
    element = page.locator(".snippet pre").first.text_content()
    page.goto(quarterly(element))
    expect(page.locator("[data-figure=air_time] .hangtime-value")).to_have_text("21 frames")

    page.goto(quarterly(re.sub(r"\?preview=[\w-]+", "", element)) + "?public")
    expect(page.locator("hangtime-figure")).to_have_attribute("data-state", "failed")
    expect(page.locator("hangtime-figure")).to_have_text("Jump measurements of Unannounced (Console)")
    assert all("404" in error for error in page.errors)
    page.errors.clear()


def test_a_reader_searches_compares_and_plays(live_server, made, page):
    page.goto(live_server.url)
    page.get_by_role("searchbox").fill("console")
    page.keyboard.press("Enter")
    page.locator("thead").get_by_role("link", name="Air time").click()
    expect(page.locator("tbody th > a")).to_have_text(["Leap", "Cliff Runner", "Slow Knight"])
    page.get_by_label("Compare Leap").check()
    page.get_by_label("Compare Slow Knight").check()
    page.get_by_role("button", name="Compare those ticked").click()
    page.get_by_text("Add a game").click()
    page.get_by_role("searchbox").fill("short hop")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q=short"))
    page.get_by_role("link", name="Add Moon Höpper").click()
    expect(page.locator(".key li")).to_have_count(3)
    page.get_by_label("Remove A, Leap").click()
    expect(page.locator(".key li")).to_contain_text(["Slow Knight", "short hop"])
    ends = [path.split()[-1] for path in page.locator(".wide-chart [data-path]").evaluate_all(PATHS)]
    page.wait_for_function(ARE_AT, arg=[f"translate({end})" for end in ends])


@pytest.mark.parametrize("width", [1280, 390])
def test_the_first_screen_holds_a_moving_jump_and_its_answer(live_server, made, new_page, width):
    page = new_page(viewport={"width": width, "height": 800})
    for address in ("/", "/games/cliff-runner/", made.cliff.get_absolute_url()):
        page.goto(live_server.url + address)
        mover = page.locator(".chart > svg:visible [data-path]").first
        expect(page.locator(".chart > svg:visible").first).to_be_in_viewport(ratio=1)
        [path] = mover.evaluate_all(PATHS)
        for place in (path.split()[0], path.split()[-1]):
            expect(mover).to_have_attribute("transform", f"translate({place})")
        if address != "/":
            expect(page.locator(".numbers").first).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Pause").click()
    held = mover.get_attribute("transform")
    page.get_by_role("link", name="Download", exact=True).click()
    expect(page.get_by_role("link", name="figures.csv")).to_be_visible()
    assert mover.get_attribute("transform") == held

    still = new_page(reduced_motion="reduce")
    still.goto(live_server.url)
    expect(still.get_by_role("button", name="Play")).to_be_visible()


def test_an_article_is_built_from_an_embargoed_issues_charts(
    live_server, made, new_page, quarterly, check_accessibility
):
    samples.with_timestep("Fifty", issue=made.coming)
    page = new_page()
    page.goto(live_server.url + made.coming.preview_path)
    page.get_by_label("Compare Fifty").check()
    page.get_by_label("Compare Unannounced").check()
    page.get_by_role("button", name="Compare those ticked").click()
    table = page.locator(".snippet pre").last.text_content()
    page.get_by_role("link", name="Download or embed: How high").click()
    compared = page.locator(".snippet pre").first.text_content()
    page.get_by_role("link", name="Back to").click()
    page.locator(".key").get_by_role("link", name="Fifty", exact=True).click()
    figures = page.locator(".snippet pre").last.text_content()
    page.get_by_role("link", name="Download or embed: Fifty: the physics").click()
    beat = page.locator(".snippet pre").last.text_content()
    files = [
        page.get_by_role("link", name=kind).last.evaluate("link => link.href") for kind in ("SVG", "PNG")
    ]
    discovered = page.locator("link[type='application/json+oembed']").get_attribute("href")
    pasted = page.request.get(discovered).json()["html"]

    pictures = "".join(f'<img src="{file}" alt="The beat" width="300">' for file in files)
    article = f"{compared}{pictures}{beat}{pasted}{figures}{table}".replace('loading="lazy"', "")
    without_script = re.sub(r"<script.*?</script>", "", article)
    for markup, width in itertools.product((article, without_script), (900, 360)):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(f"{quarterly(markup)}?{len(markup)}")
        for picture in page.locator("img").all():
            assert picture.evaluate("img => img.decode().then(() => img.naturalWidth)") in (340, 1062)
        assert len(page.frames[1:]) == 4
        for frame in page.frames[1:]:
            frame.frame_element().scroll_into_view_if_needed()
            expect(frame.locator("main")).to_contain_text("50 Hz")
            frame.wait_for_function(FITS, arg=1 if markup is article else 250)
        if markup is article:
            drawn = page.locator("hangtime-chart svg")
            expect(drawn).to_contain_text(re.compile("A · Fifty.*B · Unannounced|B · Unannounced.*A · Fifty"))
            expect(drawn).to_have_attribute("viewBox", re.compile(" 680 " if width > 500 else " 340 "))
            assert page.evaluate("document.fonts.load('12px \"Source Sans 3\"').then(found => found.length)")
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    check_accessibility(page.frames[1])
    check_accessibility(page.frames[4])


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (360, "dark")])
def test_every_public_page_is_accessible_and_fits(
    live_server, made, new_page, check_accessibility, width, scheme
):
    three = ",".join(
        str(each.configuration_id) for each in (made.cliff, made.slow, made.typed, made.withdrawn)
    )
    pages = ["/", "/games/?status=open", "/games/moon-höpper/", f"/compare/?of={three}", "/collection/"]
    pages += [made.filmed.get_absolute_url(), made.withdrawn.get_absolute_url(), "/issues/1/"]
    pages += ["/typical/", f"{made.cliff.get_absolute_url()}charts/coyote/"]
    if scheme == "light":
        pages += [
            "/method/",
            "/issues/",
            "/compare/",
            "/compare/?of=x",
            "/games/?at_least=1",
            "/api/v1/docs/",
        ]
        pages += [made.coming.preview_path, made.cliff.get_absolute_url(), f"/embed/?of={three}"]
    page = new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    for address in pages:
        status = page.goto(live_server.url + address).status
        if address == made.filmed.get_absolute_url():
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            still = page.locator(".evidence img").first
            still.scroll_into_view_if_needed()
            expect(still).to_have_js_property("naturalWidth", 48)
        if address == "/api/v1/docs/":
            page.get_by_text("/api/v1/games/").first.click()
            page.get_by_role("button", name="Try it out").click()
            page.get_by_role("button", name="Execute").click()
            expect(page.locator(".live-responses-table")).to_contain_text("Cliff Runner")
        check_accessibility(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        page.errors[:] = [error for error in page.errors if f"status of {status}" not in error]
