import assert from "node:assert/strict";
import { test } from "node:test";

import * as courses from "../../../frontend/static/measurements/game/check/course.js";
import { Log } from "../../../frontend/static/measurements/game/check/log.js";
import { wordsFor } from "../../../frontend/static/measurements/game/check/words.js";
import { standing } from "../../../frontend/static/measurements/game/rules.js";
import { player } from "../rig_check/player.js";

const { advance, begin, levelFor } = courses;
const RULES = {
  fps: 60,
  heights: [8, 15, 21, 26, 30, 33, 35, 36, 36, 35, 33, 30, 26, 21, 15, 8, 0],
  windUp: 2,
  coyote: 5,
  buffer: 4,
  bufferDelay: 0,
  runSpeed: 2.5,
  gravity: 0.6,
  fastestFall: 2.5,
};
const LEVEL = levelFor(RULES);
const LEFT = 31; // the first frame past the boundary, in a run from the start
const LANDING = 1 + RULES.windUp + 16; // of a jump that is pressed in frame 1

function play(part, frames, { presses = [], direction = () => 0, x = LEVEL.start } = {}) {
  let course = { ...begin(RULES), part, game: standing(x) };
  for (let frame = 1; frame <= frames; frame++) {
    course = advance(course, { direction: direction(frame), pressed: presses.includes(frame), phase: 0.5 }, RULES);
  }
  return course;
}

function whole(inputs) {
  const [log, parts] = [new Log(), []];
  let course = begin(RULES);
  for (const input of inputs) {
    const before = course;
    course = advance(before, input, RULES);
    if (before.part !== "setUp") log.add(course.game.frame * 16.7, true, { ...input, pressedAt: 0 }, before.game, course.game);
    if (course.part !== parts.at(-1)) parts.push(course.part);
    if (course.part === "over") break;
  }
  return { log, parts };
}

test("a touch of the wall does not begin the check, and a push does", () => {
  assert.equal(play("setUp", 300, { direction: (frame) => (frame % 60 ? -1 : 0) }).part, "setUp");
  assert.equal(play("setUp", 110, { direction: () => -1 }).part, "jumps");
});

for (const [offset, words] of [
  [-3, /Too early: still on the ground/],
  [3, /It worked, but too early/],
  [5, /Just in time/],
  [6, /Too late by one frame/],
  [9, /Too late\./],
  [40, /Too late\./],
]) {
  test(`a press ${offset} frames after the ledge is told so`, () => {
    assert.match(wordsFor(play("ledge", 75, { presses: [LEFT + offset], direction: () => 1 })).hint, words);
  });
}

for (const [offset, words] of [
  [9, /Too early\./],
  [5, /Too early by one frame/],
  [4, /Just in time/],
  [2, /It worked, but too late/],
  [-2, /Too late: it had already landed/],
]) {
  test(`a press ${offset} frames before the landing is told so`, () => {
    assert.match(wordsFor(play("early", 30, { presses: [1, LANDING + 1 - offset] })).hint, words);
  });
}

test("a miss that is followed at once by a jump does not count, since no camera could tell the two apart", () => {
  const tries = (wait) => play("early", 60, { presses: [1, LANDING - 4, LANDING + wait] }).progress.tries;
  assert.deepEqual([tries(5), tries(25)], [0, 1]);
});

test("keys that all come near a read do not close a window, and a controller's presses do", () => {
  const triesToClose = (phase) => {
    let course = begin(RULES);
    const thumb = player({ ...courses, advance: () => course }, RULES);
    for (const input of thumb) {
      const next = advance(course, { ...input, phase }, RULES);
      if (next.part === "early") return course.progress.tries;
      course = next;
    }
  };
  assert.deepEqual([0.5, null, 0.1].map(triesToClose), [12, 14, 45]);
});

test("the creep takes a pixel at a time, and is asked for again after a press", () => {
  const places = new Set(Array.from({ length: 140 }, (_, n) => play("creep", n, { direction: () => 1 }).game.x));
  assert.deepEqual([...places].slice(-5), [-3.25, -2.25, -1.25, -0.25, 0.75].map((x) => LEVEL.boundary + x));
  assert.equal(play("creep", 205, { direction: () => 1 }).part, "ledge");
  const { left } = play("creep", 140, { direction: () => 1 }).game;
  for (const frame of [left - 10, left + 3, left + 12]) {
    assert.equal(play("creep", 260, { direction: () => 1, presses: [frame] }).remark, "again", `pressed in ${frame}`);
  }
});

test("a person who keeps missing is led through every part, and closes both windows or runs out of tries", () => {
  for (let seed = 1; seed <= 15; seed++) {
    const { log, parts } = whole(player(courses, RULES, { scatter: 2, seed }));
    assert.deepEqual(parts, ["setUp", "jumps", "creep", "ledge", "early", "done", "over"]);
    for (const kind of ["coyote", "buffer"]) {
      const offsets = log.presses.filter((press) => press.kind === kind).map((press) => press.offset);
      const tried = (offset) => offsets.filter((each) => each === offset).length;
      assert.ok(offsets.length >= 45 || (offsets.length >= 12 && tried(RULES[kind]) > 1 && tried(RULES[kind] + 1) > 1));
    }
    assert.ok(log.presses.every((press, n) => press.release > press.frame && !(log.presses[n + 1]?.frame < press.release)));
  }
});
