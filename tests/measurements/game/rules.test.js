import assert from "node:assert/strict";
import { test } from "node:test";

import { levelOf, standing, step } from "../../../frontend/static/measurements/game/rules.js";

const LEVEL = levelOf(224, 126);
const RULES = Object.freeze({
  fps: 60,
  heights: Object.freeze([6, 11, 15, 18, 20, 21, 21, 20, 18, 15, 11, 6, 0]),
  windUp: 0,
  coyote: 4,
  buffer: 3,
  bufferDelay: 0,
  runSpeed: 2,
  gravity: 1,
  fastestFall: 6,
});

/** Each frame's state, at its own number. Frozen, so that a step that changes its argument throws. */
function play({ presses = [], direction = 0, frames = 120, x = LEVEL.start, ...rules }) {
  const states = [standing(x)];
  for (let frame = 1; frame <= frames; frame++) {
    const input = { direction, pressed: presses.includes(frame) };
    states.push(step(Object.freeze(states.at(-1)), input, { ...RULES, ...rules }, LEVEL));
  }
  return states;
}

const rises = (states) => states.filter((s, n) => n && s.upward > 0 && states[n - 1].upward <= 0).map((s) => s.frame);
const outcomes = (states) => states.flatMap((state) => state.outcomes);

for (const windUp of [0, 3]) {
  test(`a jump follows its heights after a wind-up of ${windUp}`, () => {
    const states = play({ presses: [5], windUp });
    assert.deepEqual(rises(states), [5 + windUp]);
    assert.deepEqual(states.slice(5 + windUp, 18 + windUp).map((state) => state.y), RULES.heights);
    assert.equal(states.at(-1).landed, 5 + windUp + 12);
    assert.equal(states.filter((state) => state.phase === "windUp").length, windUp);
  });

  for (const window of [0, 1, 6]) {
    test(`a coyote window of ${window} ends on its frame, with a wind-up of ${windUp}`, () => {
      const left = play({ direction: 1 }).findIndex((state) => state.x > LEVEL.boundary);
      for (let offset = -1; offset <= 9; offset++) {
        const states = play({ presses: [left + offset], direction: 1, coyote: window, windUp });
        assert.deepEqual(rises(states), offset <= window ? [left + offset + windUp] : []);
        assert.equal(outcomes(states)[0].offset, offset > 0 ? offset : null);
      }
    });

    for (const bufferDelay of [0, 2]) {
      test(`a buffer of ${window} ends on its frame, with a wind-up of ${windUp} and a delay of ${bufferDelay}`, () => {
        const landing = 5 + windUp + 12;
        for (let offset = 1; offset <= 9; offset++) {
          const frame = landing + 1 - offset;
          const states = play({ presses: [5, frame], buffer: window, windUp, bufferDelay });
          assert.deepEqual(rises(states).slice(1), offset <= window ? [landing + 1 + bufferDelay + windUp] : []);
          assert.deepEqual(outcomes(states)[1], { kind: "buffer", frame, offset, accepted: offset <= window });
        }
      });
    }
  }
}

test("a jump from the ground leaves no coyote window to jump again in", () => {
  const states = play({ presses: [1, 5], direction: 1, x: LEVEL.boundary - 1 });
  assert.deepEqual(rises(states), [1]);
});

test("every press has one outcome, however the button is mashed", () => {
  for (const every of [2, 3, 7, 11]) {
    const presses = Array.from({ length: 40 }, (_, index) => 1 + index * every);
    const settled = outcomes(play({ presses, direction: 1, frames: 700 })).map((outcome) => outcome.frame);
    assert.deepEqual(settled.sort((a, b) => a - b), presses);
  }
});

test("the wall stops the character, and the pit puts it back", () => {
  assert.equal(play({ direction: -1 }).at(-1).x, LEVEL.wall + 7);
  const states = play({ direction: 1 });
  const back = states.findIndex((state, n) => n && state.x < states[n - 1].x);
  assert.deepEqual([states[back - 1].phase, states[back].x, states[back].y], ["gone", LEVEL.start, 0]);
});

test("a character that has dropped below the ledge cannot walk back into the cliff", () => {
  let state = play({ direction: 1 }).find((each) => each.y < 0);
  while (state.phase === "fall") {
    state = step(state, { direction: -1, pressed: false }, RULES, LEVEL);
    assert.ok(state.x > LEVEL.boundary);
  }
  assert.equal(state.phase, "gone");
});
