"""Play fresh rig checks in Chromium as a person would, film them through random cameras, and judge them.

python -m benchmarks.rig_checks [--seed N] [--count N] [--keep FOLDER]

The rules, the thumb and the camera follow from the seed alone, so a new seed is one that the engine has
never seen.
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Route, sync_playwright

from measurements.engine.refusal import Refusal
from measurements.engine.setup import Marks
from measurements.engine.trials import read_trials
from measurements.engine.unmarked import observe_unmarked
from measurements.rig_check.judging import judge
from measurements.rig_check.log import MAX_FRAMES, MAX_PRESSES, AttemptLog, read_log
from measurements.rig_check.rules import FPS, DrawnRules, draw_rules
from measurements.simulator.options import Camera
from measurements.simulator.recording import RecordedGame, film_recording
from tests.measurements.rig_check.playing import HAND_CLOCK, VIEWPORT, play
from tests.support.browser import OFFLINE

STATIC = Path(__file__).resolve().parents[1] / "frontend" / "static"
ORIGIN = "http://127.0.0.1"  # every request is answered here, and none is sent
PAGE = """<link rel="stylesheet" href="/css/fonts.css"><p data-problem></p>
<form data-check action="/draw" data-log="/log"><button data-start>Start</button><button data-resend></button>
</form><div data-screen hidden><canvas data-canvas></canvas><p data-spoken></p><button data-stop></button>
</div><script type="module" src="/measurements/game/check/page.js"></script>"""


def played(browser: Browser, rules: DrawnRules, **thumb: float) -> tuple[RecordedGame, AttemptLog]:
    def answer(route: Route) -> None:
        path = route.request.url.removeprefix(ORIGIN)
        if path == "/check/":
            route.fulfill(body=PAGE, content_type="text/html")
        elif path in ("/draw", "/log"):
            route.fulfill(json={"rules": drawn, "limits": {"frames": MAX_FRAMES, "presses": MAX_PRESSES}})
        else:
            route.fulfill(path=STATIC / path[1:])

    drawn = rules.for_the_game() | {"heights": list(rules.heights)}
    with browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        page.add_init_script(HAND_CLOCK)
        page.route("**/*", answer)
        page.goto(f"{ORIGIN}/check/")
        with page.expect_request("**/log", timeout=0) as handed_in:
            page.get_by_text("Start").press("Enter")
            game, _ = play(page, drawn, **thumb)
        body: Any = handed_in.value.post_data_json
        return game, read_log(body["log"], rules)


def draw_camera(chance: random.Random, seed: int) -> Camera:
    """A true-size thumb, and a phone that is propped up or held, in a living room."""

    def sometimes(share: float, low: float, high: float) -> float:
        return chance.uniform(low, high) * (chance.random() < share)

    return Camera(
        size=(640, 480),
        seed=seed,
        fps=chance.choice((240, 239.76)),
        refresh_hz=chance.choice((None, None, 120, 144)),
        delay_frames=chance.uniform(1, 5),
        pixel_ms=chance.uniform(2, 8),
        drift_ppm=chance.uniform(-500, 500),
        perspective=chance.uniform(0, 3),
        fill=0.9,
        handheld_px=sometimes(0.25, 2, 5),
        hunt_stops=sometimes(0.25, 0.2, 0.6),
        glare=sometimes(0.25, 0.05, 0.25),
        room_flicker=sometimes(0.3, 0.05, 0.15),
        exposure_ms=chance.uniform(1, 4),
        blur_px=chance.uniform(0, 0.8),
        thumb="true_size",
        hover_mm=chance.uniform(0, 5),
        cover=chance.uniform(0.4, 0.7),
    )


def check(browser: Browser, seed: int, folder: Path) -> Counter[str]:
    chance = random.Random(seed)
    rules, video = draw_rules(chance), folder / f"check-{seed}.mp4"
    thumb = {"scatter": chance.uniform(1.5, 2.5), "reading": chance.randint(60, 240), "seed": seed}
    game, log = played(browser, rules, **thumb)
    film_recording(video, game, draw_camera(chance, seed))
    try:
        seen = observe_unmarked(video, Marks(game_fps=FPS))
    except Refusal as refusal:
        print(f"{seed}: refused. {refusal.message}", flush=True)
        return Counter(["refused"])
    result = judge(rules, log, read_trials(seen), seen.frame_times)
    odd = [f"{each.name} {each.grade}" for each in result.figures if each.grade != "right"]
    print(
        f"{seed}: {result.verdict}, {log.seconds:.0f} s, {len(log.presses)} presses",
        *odd,
        sep="; ",
        flush=True,
    )
    counts = {grade: result.count(grade) for grade in ("right", "withheld", "wrong")}
    return Counter({result.verdict: 1, **counts})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=8)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to leave the films")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for seed in range(options.seed, options.seed + options.count):
            total.update(check(browser, seed, options.keep or Path(scratch)))
    print(", ".join(f"{name} {count}" for name, count in total.items()))


if __name__ == "__main__":
    main()
