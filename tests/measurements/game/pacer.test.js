import assert from "node:assert/strict";
import { test } from "node:test";

import { Pacer } from "../../../frontend/static/measurements/game/pacer.js";

/** The game frames of each refresh in a minute, after a second to settle. */
function paced(hz, { fps = 60, clock = (time) => time, missed = () => false } = {}) {
  const pacer = new Pacer(fps);
  const frames = [];
  for (let refresh = 0; refresh < 61 * hz; refresh++) {
    if (!missed(refresh)) frames.push(pacer.advance(clock(5000.3 + (refresh * 1000) / hz)));
  }
  return frames.slice(Math.ceil(hz));
}

const sum = (numbers) => numbers.reduce((a, b) => a + b);

for (const fps of [30, 50, 60]) {
  for (const hz of [30, 60, 75, 90, 120, 144, 165, 240]) {
    test(`${fps} fps keeps its rate at ${hz} Hz, by a clock that is good to a millisecond`, () => {
      const frames = paced(hz, { fps, clock: Math.floor });
      assert.ok(Math.abs(sum(frames) - 60 * fps) <= 3, `${sum(frames)} frames`);
      if (hz >= fps) assert.equal(Math.max(...frames), 1);
    });
  }
}

test("a display that is nearly at the game's rate shows every frame once", () => {
  for (const hz of [59.94, 60.05]) assert.deepEqual(new Set(paced(hz, { clock: Math.floor })), new Set([1]));
  assert.ok(paced(119.88, { clock: Math.floor }).every((count, n, all) => !n || count !== all[n - 1]));
});

test("missed refreshes are caught up", () => {
  const frames = paced(60, { missed: (refresh) => refresh > 60 && refresh % 100 === 0 });
  assert.equal(sum(frames), 3600);
  assert.equal(frames.filter((count) => count === 2).length, 36);
});

test("a variable refresh keeps the rate too", () => {
  const pacer = new Pacer(60);
  let [now, frames] = [0, 0];
  for (let refresh = 0; now < 60_000; refresh++) frames += pacer.advance((now += 7 + ((refresh * 7) % 13)));
  assert.ok(Math.abs(frames - 3600) < 18, `${frames} frames`);
});

test("a pause is not caught up", () => {
  const pacer = new Pacer(60);
  assert.deepEqual([0, 17, 9000, 9017].map((now) => pacer.advance(now)), [1, 1, 1, 1]);
});
