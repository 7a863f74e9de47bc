"""The playable jump in Chromium, pressed with real keys and watched on its canvas, a refresh at a time."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.measurements.public import samples

expect.set_options(timeout=30_000)
# The display refreshes only when told. Each refresh gives where the character's feet were last drawn, in its
# own heights. Nothing else moves the pen's origin.
DISPLAY = """{
  let waiting = new Map(), requests = 0, now = 0, feet = null;
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (number) => waiting.delete(number);
  window.drawn = { pictures: 0, words: [], ripples: 0 };
  const pen = CanvasRenderingContext2D.prototype;
  const watch = (name, note) => {
    const real = pen[name];
    pen[name] = function (...given) { note(...given); return real.apply(this, given); };
  };
  watch("translate", (x, y) => { feet = [x / 16, -y / 16]; drawn.pictures++; });
  watch("fillText", (text) => drawn.words.push(text));
  watch("arc", (x, y, radius) => { drawn.ripples += radius >= 10; });
  window.refresh = (count, hz) => Array.from({ length: count }, () => {
    const due = waiting;
    waiting = new Map();
    now += 1000 / hz;
    for (const callback of due.values()) callback(now);
    return feet;
  });
}"""
CONTROLLER = """window.pad = { axes: [0], buttons: [{ pressed: false }] };
navigator.getGamepads = () => [null, pad];"""


def refresh(page, count=1, hz=60):
    return page.evaluate("([count, hz]) => refresh(count, hz)", [count, hz])


def heights(page, count, presses=(), hz=60):
    """In each of the next refreshes. Jump is pressed just before those in `presses`, counted from 0."""
    seen = []
    for at in presses:
        seen += refresh(page, at - len(seen), hz)
        page.keyboard.press("Space")
    return [y for _, y in seen + refresh(page, count - len(seen), hz)]


def rises(seen):
    is_rising = [later > earlier for earlier, later in zip([0, *seen], seen, strict=False)]
    return [at for at, now in enumerate(is_rising) if now and not (at and is_rising[at - 1])]


def started(page, address):
    page.add_init_script(DISPLAY)
    page.goto(address)
    page.get_by_role("button", name="Start").click()
    refresh(page)
    return page


def noisy_game():
    """Its arc touches the ground two frames early, dips under it, and ends above it."""
    readings = samples.complete(coyote=(5, 5, 5), buffer=4, changing=4, wind_up=2)

    def altered(trial):
        if trial.heights:
            return replace(trial, heights=(*trial.heights[:-3], 0.0, -0.03, 0.04))
        return replace(trial, counts={"buffer_delay": (1, 1)}) if "buffer_delay" in trial.counts else trial

    return samples.publish(
        "Noisy", [replace(each, trials=tuple(map(altered, each.trials))) for each in readings]
    )


def test_a_published_jump_has_its_air_time_and_exactly_its_windows(live_server, page):
    number = noisy_game().configuration_id
    listed = page.request.get(f"{live_server.url}/api/v1/figures/").json()["results"]
    published = {
        each["name"]: each["min"] for each in listed if each["status"] == "exact" and not each["part"]
    }
    air, wind_up, coyote, buffer, delay = (
        published[name] for name in ("air_time", "anticipation", "coyote", "buffer", "buffer_delay")
    )
    assert (air, wind_up, coyote, buffer, delay) == (28, 2, 5, 4, 1)
    started(page, f"{live_server.url}/measurements/{number}/play/")
    verdict = page.locator("[data-verdict]")

    seen = heights(page, 40, [0])
    landing = wind_up + air
    assert [at for at, y in enumerate(seen) if y] == list(range(wind_up, landing))
    assert min(seen) == 0
    assert seen[wind_up : landing - 2] == pytest.approx(samples.jumps()[0].heights[1:-3])

    def buffered(offset):
        return rises(heights(page, 70, [0, landing + 1 - offset]))[1:]

    for offset in range(1, buffer + 3):
        assert buffered(offset) == ([landing + 1 + delay + wind_up] if offset <= buffer else []), offset
    expect(verdict).to_have_text(
        "No jump: you pressed 6 frames before landing, and the jump buffer here is 4 frames."
    )

    # As in the method, a creep finds the boundary: one frame's step at a time, until the character falls.
    left = -1
    while not min(heights(page, 3)):
        page.keyboard.press("ArrowRight")
        left += 1
    refresh(page, 90)  # it is put back at the start

    def off_the_ledge(offset):
        page.keyboard.down("ArrowRight")
        seen = heights(page, left + offset + wind_up + 2, [left + offset])
        page.keyboard.up("ArrowRight")
        refresh(page, 120)
        return rises(seen)

    for offset in range(coyote + 3):
        assert off_the_ledge(offset) == ([left + offset + wind_up] if offset <= coyote else []), offset
    assert {"Saved: 5 frames late", "Refused: 6 frames late", "Saved: 4 frames early"} < {
        *page.evaluate("drawn.words")
    }

    page.keyboard.press("c")
    assert (off_the_ledge(0), off_the_ledge(1)) == ([left + wind_up], [])
    expect(verdict).to_contain_text("The coyote window would have saved it, but it is switched off.")
    assert buffered(buffer)
    page.get_by_role("switch", name="Jump buffer").click()
    assert buffered(1) == []
    assert page.evaluate("drawn.ripples")


def test_a_reader_chooses_swaps_and_takes_a_jump(live_server, new_page, check_accessibility):
    name = "Slow </script><img src=x> */"
    slow = samples.publish(name, samples.jump_only(up=9, hold=0, down=8, fps=30))
    samples.publish("Newest", samples.jump_only(up=5))
    uneven = samples.jump_only(samples.jumps(6) + samples.jumps(4, up=17, height=3))
    odd = samples.publish("Wobble", uneven, explanation="The port is uneven.")
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    started(page, f"{live_server.url}{odd.get_absolute_url()}play/")

    def in_the_air(hz=60):
        refresh(page, 20, hz)
        return sum(y > 0 for y in heights(page, 100, [0], hz))

    assert (in_the_air(), in_the_air(120)) == (28, 56)
    page.get_by_label("31 frames").check()
    page.get_by_role("button", name="Continue").click()
    assert in_the_air() == 31
    expect(page.locator("[data-value=coyote]")).to_contain_text("Stand-in")
    expect(page.get_by_role("button", name="Swap to Newest")).to_be_enabled()

    page.get_by_text("Choose the second game").click()
    page.get_by_label("Find a second game").fill("slow")
    page.keyboard.press("Enter")
    expect(page.locator(".feel-found li")).to_have_count(1)
    page.locator(".feel-found button").click()
    expect(page.locator("[data-name]")).to_have_text(name)
    expect(page.locator("[data-stage]")).to_be_in_viewport(ratio=1)
    assert in_the_air() == 2 * 17
    pair = f'of="{odd.configuration_id}v1 {slow.configuration_id}v1"'
    expect(page.locator(".snippet pre").first).to_contain_text(pair)
    assert page.url.endswith(f"?with={slow.configuration_id}v1")
    page.keyboard.press("g")
    assert in_the_air() == 31

    page.get_by_text("Use this jump").click()
    size, copy = page.get_by_label("How tall is your character?"), page.get_by_label("Copy: JSON")
    size.fill("0")
    expect(page.locator("[data-size-error]")).to_have_text("Enter a height from 0.01 to 10000.")
    expect(copy).to_be_hidden()
    size.fill("10")
    copy.click()
    expect(page.locator(".feel-code").first).to_contain_text("Copied.")
    copied = json.loads(page.evaluate("navigator.clipboard.readText()"))
    assert (copied["jump_height"]["value"], copied["air_time"]["frames"]) == (30, 31)
    assert "CC BY 4.0" in copied["credit"]
    check_accessibility(page)


def test_it_loads_and_takes_keys_only_when_asked(live_server, new_page):
    samples.publish("Leap", samples.complete())
    page = new_page(reduced_motion="reduce")
    page.add_init_script(DISPLAY)
    page.add_init_script(CONTROLLER)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script(
        "addEventListener('keydown', (event) => { window.isTaken = event.defaultPrevented })"
    )

    def takes_keys():
        page.keyboard.press("ArrowLeft")
        return page.evaluate("isTaken")

    for address in ("/", "/games/leap/"):
        asked.clear()
        page.goto(live_server.url + address)
        assert not takes_keys()
        assert [url for url in asked if re.search(r"\.json|rules\.js|player\.js", url)] == []
        page.get_by_role("button", name="Feel this jump").dblclick()
        expect(page.locator("[data-stage]")).to_be_focused()
        assert takes_keys()
        assert sum("jump.json" in url and "demonstration" not in url for url in asked) == 1

    assert len(rises(heights(page, 70, [0, 27]))) == 2
    assert page.evaluate("drawn.ripples") == 0
    page.evaluate("pad.buttons[0].pressed = true")
    assert rises(heights(page, 40)) == [0]

    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Continue")).to_be_focused()
    pictures = page.evaluate("drawn.pictures")
    refresh(page, 5)
    assert not takes_keys()
    assert page.evaluate("drawn.pictures") == pictures


def test_it_is_played_by_touch_on_a_phone_and_on_another_site(
    live_server, new_page, quarterly, check_accessibility
):
    giant = samples.publish("Giant", samples.complete(height=12, coyote=(4, 5, 7)))
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "color_scheme": "dark"}
    page = started(new_page(**phone), f"{live_server.url}{giant.get_absolute_url()}play/")
    for part in ("[data-stage]", "[data-tools]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.get_by_role("switch", name="Coyote window").tap()
    page.locator("[data-control=jump]").tap()
    assert max(heights(page, 30)) == 12
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    check_accessibility(page)

    element, iframe = page.locator(".snippet pre").all_text_contents()
    for markup, spare in ((element, 1), (re.sub("<script.*", "", iframe), 200)):
        page.goto(f"{quarterly(markup)}?{spare}")
        page.frame_locator("iframe").get_by_role("button", name="Start").tap()
        frame = page.frames[1]
        assert frame.evaluate("document.featurePolicy.allowsFeature('gamepad')")
        page.keyboard.press("Space")
        assert sum(y > 0 for _, y in refresh(frame, 40)) == 28
        gap = "innerHeight - document.body.getBoundingClientRect().height"
        frame.wait_for_function(f"() => {gap} >= 0 && {gap} <= {spare}", polling=50)
