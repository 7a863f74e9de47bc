// The level that has room for a jump, and the rules that play it there.

import { CHARACTER, levelOf } from "../rules.js";

const LEAST_HEIGHT = 108; // game pixels
const ABOVE_GROUND = 0.7; // the share of a level's height
const HEADROOM = 1.5; // character heights above the feet, at the top of the jump
const CROSSING_SECONDS = 1.5; // the least time to run across the picture
const LATE_FRAMES = 6; // a press this far past the coyote window is still seen, and so can be refused

/**
 * One level for all these jumps and for any choice in them, so that their sizes can be compared.
 * @param {readonly import("./choices.js").Jump[]} jumps
 * @param {number} aspect width over height
 */
export function levelFor(jumps, aspect) {
  const arcs = jumps.flatMap(({ settings }) => /** @type {import("./choices.js").Arc[]} */ (settings.air_time.options));
  const highest = Math.max(...arcs.map(({ heights }) => Math.max(...heights)));
  const fastest = Math.max(...jumps.flatMap(({ settings }) => settings.run_speed.options.map(({ value }) => value)));
  const needed = Math.max((highest + HEADROOM) / ABOVE_GROUND, (fastest * CROSSING_SECONDS) / aspect);
  const height = Math.max(LEAST_HEIGHT, Math.ceil(needed * CHARACTER.height));
  return levelOf(Math.round(height * aspect), height);
}

/**
 * @param {import("./choices.js").Choices} choices
 * @param {import("../rules.js").Level} level
 * @returns {import("../rules.js").Rules}
 */
export function rulesFor(choices, level) {
  const { fps } = choices.jump;
  const heights = choices.arc.heights.map((height) => height * CHARACTER.height);
  const highest = Math.max(...heights);
  const falling = heights.length - 1 - heights.lastIndexOf(highest);
  const gravity = (2 * highest) / falling ** 2;
  // A character that has dropped out of sight takes no press, so a long window needs a slower fall.
  const inSight = choices.option("coyote").value + LATE_FRAMES;
  const steepest = (2 * (level.depth + CHARACTER.height)) / (inSight * (inSight + 1));
  return {
    fps,
    heights,
    windUp: choices.played("anticipation"),
    coyote: choices.played("coyote"),
    buffer: choices.played("buffer"),
    bufferDelay: choices.played("buffer_delay"),
    runSpeed: (choices.played("run_speed") * CHARACTER.height) / fps,
    gravity: Math.min(gravity, steepest),
    fastestFall: Math.max(1.5 * gravity * falling, CHARACTER.height / 8),
  };
}
