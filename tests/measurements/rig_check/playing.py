"""Plays the check in Chromium, one refresh at a time, and keeps what its canvas showed."""

import base64
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from measurements.simulator.bot import PlannedPress
from measurements.simulator.recording import RecordedGame
from tests.support.site import wait_until

SCALE = 2
VIEWPORT = {"width": 224 * SCALE, "height": 126 * SCALE}
PLAYER = Path(__file__).with_name("player.js").read_text().replace("export ", "")

# The game gets a refresh only when the test gives it one.
HAND_CLOCK = """
if (location.pathname === "/check/") {
window.waiting = new Map();
let requests = 0;
window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
window.cancelAnimationFrame = (request) => waiting.delete(request);
window.refresh = (now) => {
  const due = [...waiting.values()];
  waiting.clear();
  due.forEach((callback) => callback(now));
};
}
"""
BEGIN = """async ([rules, options]) => {
  %s
  const source = document.querySelector("script[src*='check/page']").src;
  const inputs = player(await import(new URL("course.js", source)), rules, options);
  const [screen, canvas] = ["screen", "canvas"].map((name) => document.querySelector(`[data-${name}]`));
  const period = 1000 / rules.fps;
  const down = {};
  let [frame, last] = [0, null];

  function key(code, isDown, time) {
    if (Boolean(down[code]) === isDown) return;
    down[code] = isDown;
    const event = new KeyboardEvent(isDown ? "keydown" : "keyup", { code, bubbles: true });
    screen.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: time }));
  }
  function change() {
    const { width, height } = canvas;
    const pen = canvas.getContext("2d");
    const now = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let at = 0; at < now.length; at++) {
      if (last && now[at] === last[at]) continue;
      const [x, y] = [at %% width, Math.floor(at / width)];
      left = Math.min(left, x), top = Math.min(top, y), right = Math.max(right, x + 1), bottom = y + 1;
    }
    last = now;
    if (!right) return null;
    const bytes = pen.getImageData(left, top, right - left, bottom - top).data;
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192) {
      text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    }
    return [left, top, right - left, btoa(text)];
  }
  window.playOn = (most) => {
    const played = [];
    for (let input; played.length < most && waiting.size && (input = inputs.next().value); ) {
      const now = 1000 + ++frame * period;
      key("ArrowLeft", input.direction < 0, now);
      key("ArrowRight", input.direction > 0, now);
      key("Space", input.held, now - input.phase * period);
      if (!options.drops.includes(frame)) refresh(now);
      const said = document.querySelector("[data-spoken]").textContent;
      played.push({ ...input, said, change: options.records ? change() : null });
    }
    return played;
  };
}"""


@dataclass
class Canvas:
    """Each game frame, as what changed since the one before."""

    changes: list
    first: int = 0  # the frames before it are not filmed
    scale: int = SCALE

    def __post_init__(self):
        self._shown, self._frame = np.zeros((VIEWPORT["height"], VIEWPORT["width"], 3), np.uint8), -1

    def __len__(self):
        return len(self.changes) - self.first

    def picture(self, frame):
        frame += self.first
        for change in filter(None, self.changes[self._frame + 1 if frame >= self._frame else 0 : frame + 1]):
            left, top, width, data = change
            patch = np.frombuffer(base64.b64decode(data), np.uint8).reshape(-1, width, 4)
            self._shown[top : top + len(patch), left : left + width] = patch[..., :3]
        self._frame = frame
        return Image.fromarray(self._shown)


def wait_for_the_game(page):
    # Playwright's own polling evaluates text in the page, which the site's policy forbids.
    wait_until(lambda: page.evaluate("waiting.size"), patience=30)


def play(page, rules, *, records=True, drops=(), films_set_up=True, **thumb):
    """From a started check to its end. Returns the recording, and everything that the game said."""
    wait_for_the_game(page)
    page.evaluate(BEGIN % PLAYER, [rules, {"records": records, "drops": list(drops), **thumb}])
    frames = []
    while played := page.evaluate("playOn(600)"):
        frames += played
    said, changes = ([frame[key] for frame in frames] for key in ("said", "change"))
    first = 0 if films_set_up else next(at for at, each in enumerate(frames) if each["pressed"]) - 12
    frames = frames[first:]
    presses = [
        PlannedPress(
            "jump", at, next(n for n in range(at, len(frames)) if not frames[n]["held"]), each["phase"]
        )
        for at, each in enumerate(frames)
        if each["pressed"]
    ]
    canvas = Canvas(changes, first)
    game = RecordedGame(canvas, presses, [frame["direction"] for frame in frames])
    return game, said
