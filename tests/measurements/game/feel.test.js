import assert from "node:assert/strict";
import { test } from "node:test";

import { MOST_MARKS, MOST_POINTS, Trail } from "../../../frontend/static/measurements/game/feel/trail.js";
import { verdictOn } from "../../../frontend/static/measurements/game/feel/verdicts.js";
import { levelFor, rulesFor } from "../../../frontend/static/measurements/game/feel/world.js";
import { CHARACTER, standing, step } from "../../../frontend/static/measurements/game/rules.js";
import { choicesOf } from "./jumps.js";

/** With `isAtLedge`, frame 1 is the first past the boundary. */
function play(choices, presses, frames, { isAtLedge = false, aspect = 16 / 9 } = {}) {
  const level = levelFor([choices.jump], aspect);
  const rules = rulesFor(choices, level);
  const trail = new Trail();
  const states = [standing(isAtLedge ? level.boundary : level.start)];
  for (let frame = 1; frame <= frames; frame++) {
    const input = { direction: Number(isAtLedge), pressed: presses.includes(frame) };
    states.push(step(states.at(-1), input, rules, level));
    trail.follow(states.at(-1), rules);
  }
  const said = states.flatMap((state) => state.outcomes).map((outcome) => verdictOn(outcome, choices));
  const framesOf = (kind) => trail.points.filter((point) => point.kind === kind).map((point) => point.frame);
  return { level, states, trail, said: said.at(-1), framesOf };
}

test("the picture holds the whole character at the top of any jump", () => {
  for (const aspect of [4 / 3, 16 / 9]) {
    for (const height of [0.3, 1, 3.3, 10, 40]) {
      const { level, states } = play(choicesOf({ height }), [1], 40, { aspect });
      const top = Math.max(...states.map(({ y }) => y));
      assert.equal(top, height * CHARACTER.height);
      assert.ok(top + CHARACTER.height < level.height - level.depth, `${height} high`);
    }
  }
});

test("two games share the level of the larger", () => {
  const [small, large] = [1, 9].map((height) => choicesOf({ height }).jump);
  assert.deepEqual(levelFor([small, large], 2), levelFor([large], 2));
  assert.ok(levelFor([small], 2).height < levelFor([large], 2).height);
});

test("a window of any length can be used to its last frame, and missed by one", () => {
  for (const coyote of [1, 5, 20, 60]) {
    const choices = choicesOf({ coyote, rise: 5, hold: 0, fall: 3, height: 3 });
    const [last, late] = [0, 1].map((more) => play(choices, [1 + coyote + more], 70, { isAtLedge: true }).said);
    assert.match(last, /^Saved by the coyote window/);
    assert.match(late, new RegExp(`^No jump: you pressed ${coyote + 1} frames after the ledge`));
  }
});

test("the trail shows the coyote window's frames, and the jump that it saved", () => {
  const { trail, framesOf } = play(choicesOf(), [5], 8, { isAtLedge: true });
  assert.deepEqual([framesOf("frame"), framesOf("window"), framesOf("saved")], [[1], [2, 3, 4], [5, 6, 7, 8]]);
  assert.equal(trail.labelled.label, "Saved: 4 frames late");
});

test("the trail shows the buffer's frames, marks the press, and forgets the label at an ordinary jump", () => {
  const { trail, states, framesOf, said } = play(choicesOf(), [1, 27], 32);
  assert.deepEqual([framesOf("window"), framesOf("saved")], [[26, 27, 28, 29], [30, 31, 32]]);
  assert.deepEqual([trail.labelled.y, trail.labelled.label], [states[27].y, "Saved: 3 frames early"]);
  assert.equal(said, "Saved by the jump buffer: you pressed 3 frames before landing.");
  const later = play(choicesOf(), [1, 27, 70], 72);
  assert.deepEqual([later.trail.labelled, later.framesOf("frame").slice(-3)], [null, [70, 71, 72]]);
});

test("a refusal says whether the window was off, missed, absent or never measured", () => {
  const off = choicesOf();
  off.switches.buffer = false;
  const unknown = choicesOf({ buffer: 0 });
  unknown.jump.settings.buffer.source = "stand_in";
  const endings = [
    [off, "would have saved it, but it is switched off."],
    [choicesOf({ buffer: 1 }), "the jump buffer here is 1 frame."],
    [choicesOf({ buffer: 0 }), "there is no jump buffer."],
    [unknown, "no jump buffer is known for this game."],
  ];
  for (const [choices, ending] of endings) {
    const { said, trail, framesOf } = play(choices, [1, 28], 40);
    assert.ok(said.endsWith(ending), said);
    assert.deepEqual([trail.labelled.label, framesOf("saved")], ["Refused: 2 frames early", []]);
  }
});

test("the trail stops growing", () => {
  const presses = Array.from({ length: 500 }, (_, n) => 2 * n + 1);
  const { trail } = play(choicesOf({ rise: 4, hold: 0, fall: 4 }), presses, 1000);
  assert.deepEqual([trail.points.length, trail.marks.length], [MOST_POINTS, MOST_MARKS]);
});
