"""Time the viewer in Chromium, against a real site: from a key's press to the frame being drawn.

    .venv/bin/python -m benchmarks.viewer [--video FILE --setup FILE]

By default it films the demonstration game at 1280 x 720. Exits 1 if a step or a jump misses its target.
"""

import argparse
import os
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from playwright.sync_api import Page, sync_playwright

from measurements.simulator.film import Camera, film
from tests.support.browser import OFFLINE
from tests.support.site import Site, wait_until

STEP_MS, JUMP_MS = 100, 1000
PRESS = """([key, shiftKey]) => new Promise((resolve) => {
  const picture = document.querySelector("[data-picture]");
  const scrubber = document.querySelector("[data-scrubber]");
  const start = performance.now();
  dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey }));
  const look = () => picture.dataset.frame === scrubber.value
    ? resolve(performance.now() - start) : requestAnimationFrame(look);
  requestAnimationFrame(look);
})"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--video", type=Path)
    parser.add_argument("--setup", type=Path)
    options = parser.parse_args()
    if bool(options.video) != bool(options.setup):
        parser.error("give --video and --setup together")
    with tempfile.TemporaryDirectory() as folder:
        video = options.video or Path(folder, "jump.mp4")
        if options.video:
            setup = options.setup.read_bytes()
        else:
            setup = msgspec.json.encode(film(video, "jump", camera=Camera(size=(1280, 720))).setup)
        site = Site(Path(folder), {}).start()
        try:
            return _measure(site, video, setup)
        finally:
            site.stop()


def _measure(site: Any, video: Path, setup: bytes) -> int:
    editor = site.first_editor()
    run = editor.finished(editor.upload(video, setup))
    probe, trials = run["probe"], len(run["result"]["trials"])
    print(f"{probe['width']} x {probe['height']}, {probe['frames']} frames, {trials} trials")
    print(f"Every event's frames were ready {_until_idle(site):.1f} s after the figures")
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        context = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_context()
        context.add_cookies(
            [{"name": "sessionid", "value": editor.session.cookies["sessionid"], "url": site.url}]
        )
        page = context.new_page()
        page.goto(f"{run['page']}viewer/")
        page.wait_for_selector("[data-picture][data-frame]")
        # Jumps come first, while a worker is still drawing the frames between events.
        jumps = _press(page, "n", trials - 1) + _press(page, ",", 5 * (trials - 1))
        _until_idle(site)
        rows = [
            ("Jump to an event or a trial", jumps, JUMP_MS),
            ("Step by a capture frame", _press(page, "ArrowRight", 300), STEP_MS),
            ("Step by a game frame", _press(page, "ArrowRight", 100, shift=True), STEP_MS),
        ]
    for name, times, target in rows:
        slow = statistics.quantiles(times, n=20)[-1]
        print(
            f"{name:<28} median {statistics.median(times):4.0f}, 95th percentile {slow:4.0f}, "
            f"slowest {max(times):4.0f} ms of {len(times)} (target {target})"
        )
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return int(any(max(times) > target for _, times, target in rows))


def _press(page: Page, key: str, count: int, *, shift: bool = False) -> list[float]:
    """About as fast as a held key repeats."""
    times = []
    for _ in range(count):
        times.append(page.evaluate(PRESS, [key, shift]))
        page.wait_for_timeout(30)
    return times


def _until_idle(site: Any) -> float:
    start = time.monotonic()
    active = "SELECT 1 FROM measurements_job WHERE state IN ('queued', 'running')"
    with closing(sqlite3.connect(site.data / "hangtime.sqlite3")) as database:
        wait_until(lambda: not database.execute(active).fetchall())
    return time.monotonic() - start


if __name__ == "__main__":
    sys.exit(main())
