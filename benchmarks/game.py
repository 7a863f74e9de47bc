"""Time each frame of the game in Chromium, against a real site, with the processor slowed to a phone's.

    .venv/bin/python -m benchmarks.game

It ends with the table that docs/playing.md gives, and exits 1 if a game's mean frame takes over 2 ms.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.browser import OFFLINE
from tests.support.site import Site

FRAME_MS = 2
WARM_UP = 240  # frames, which is enough to fill the trail
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
# Times each callback that draws the character. The browser paints later, with a phone's graphics chip;
# reading a pixel back makes it paint at once, so that painting can be timed too. That is too slow for
# 60 Hz, so the game is given a steady clock, and each callback is one frame.
STOPWATCH = """{
  const request = requestAnimationFrame;
  const { translate } = CanvasRenderingContext2D.prototype;
  let pen = null;
  CanvasRenderingContext2D.prototype.translate = function (x, y) {
    pen = this;
    window.isInTheAir = y < 0;
    translate.call(this, x, y);
  };
  let waiting = new Map();
  let requests = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (number) => waiting.delete(number);
  let now = 0;
  request(function refresh() {
    now += 1000 / 60;
    request(refresh);
    const due = waiting;
    waiting = new Map();
    for (const callback of due.values()) {
      pen = null;
      const start = performance.now();
      callback(now);
      const drawn = performance.now();
      if (!pen || !window.timed) continue;
      pen.getImageData(0, 0, 1, 1);
      window.timed(drawn - start, performance.now() - start);
    }
  });
}"""
# Runs to and fro and presses in mid-air. The buffered jumps give the trail its largest marks.
PLAY = """(count) => new Promise((resolve, reject) => {
  const times = [];
  let watchdog;
  const key = (type, code) =>
    document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
  window.timed = (...ms) => {
    const frame = times.push(ms);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => reject(new Error(`The game stopped after ${frame} frames.`)), 5000);
    const isDue = frame % (window.isInTheAir ? 4 : 60) === 1;
    if (isDue) for (const type of ["keydown", "keyup"]) key(type, "Space");
    if (frame % 20 === 1) {
      const [off, on] = frame % 40 === 1 ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
      key("keyup", off);
      key("keydown", on);
    }
    if (frame === count) resolve(times);
  };
})"""


def start_feel_it(page: Page, site: Any) -> None:
    page.goto(site.url)
    page.get_by_role("button", name="Feel this jump").click()
    page.wait_for_selector("[data-stage]:focus")


def start_check(page: Page, site: Any) -> None:
    cookies = site.first_editor().session.cookies
    page.context.add_cookies([{"name": each.name, "value": each.value, "url": site.url} for each in cookies])
    page.goto(f"{site.url}/check/")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("[data-spoken]:has-text('Try the controls')", state="attached")
    page.keyboard.down("ArrowLeft")
    page.wait_for_selector("[data-spoken]:has-text('Part 1')", state="attached")
    page.keyboard.up("ArrowLeft")


# Each is a row of the table. Its function leaves the game running, with the focus.
GAMES: dict[str, Callable[[Page, Any], None]] = {
    "Feel it, with its trail full": start_feel_it,
    "The rig check, with its log": start_check,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--slowdown", type=float, default=4, help="of the processor; default 4")
    parser.add_argument("--frames", type=int, default=900, help="to time in each game; default 900")
    options = parser.parse_args()
    if options.slowdown < 1 or options.frames < 20:
        parser.error("give a --slowdown of 1 or more, and 20 or more --frames")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        site = Site(Path(folder), {}).start()
        try:
            rows = {
                name: _time(browser, site, start, options.slowdown, options.frames)
                for name, start in GAMES.items()
            }
        finally:
            site.stop()
        print(f"Chromium {browser.version}, slowed {options.slowdown:g} times.", end=" ")
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.\n")
    print("| Game | Step and draw: mean, ms | 95th percentile, ms | Mean with painting in software, ms |")
    print("|---|---|---|---|")
    for name, (mean, slow, painted) in rows.items():
        print(f"| {name} | {mean:.2f} | {slow:.1f} | {painted:.2f} |")
    return int(any(mean > FRAME_MS for mean, *_ in rows.values()))


def _time(
    browser: Browser, site: Any, start: Callable[[Page, Any], None], slowdown: float, frames: int
) -> tuple[float, float, float]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        start(page, site)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        drawn, painted = zip(*page.evaluate(PLAY, WARM_UP + frames)[WARM_UP:], strict=True)
    return statistics.fmean(drawn), statistics.quantiles(drawn, n=20)[-1], statistics.fmean(painted)


if __name__ == "__main__":
    sys.exit(main())
