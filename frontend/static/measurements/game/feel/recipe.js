// The numbers that make this jump in another game, for a character of any size.

import { SOURCES } from "./choices.js";

const SMALLEST = 0.01;
const LARGEST = 10000;
// The flight ends this far into the landing's frame, so that an engine's rounding cannot move the landing.
const INTO_LANDING = 0.5;

/**
 * @typedef {object} Quantity
 * @property {string} title
 * @property {number} value
 * @property {string} unit
 * @property {number} [frames] of a time
 * @property {string} from
 */
/** @typedef {ReturnType<typeof recipeFor>} Recipe */

/**
 * @param {string} text
 * @returns {{size: number} | {error: string}}
 */
export function readSize(text) {
  const typed = text.trim();
  // A comma is a decimal point on many phones' number pads. Before three digits it may mean thousands.
  if (!/^-?(\d+\.?\d*|\.\d+|\d+,\d{1,2})$/.test(typed)) {
    return { error: "Enter the character’s height as a number, such as 32 or 1.8." };
  }
  const size = Number(typed.replace(",", "."));
  return size >= SMALLEST && size <= LARGEST ? { size } : { error: `Enter a height from ${SMALLEST} to ${LARGEST}.` };
}

/** @param {number} value */
const rounded = (value) => Number(value.toPrecision(6));

/**
 * @param {import("./choices.js").Choices} choices
 * @param {number} size the character's height, in the reader's units
 */
export function recipeFor(choices, size) {
  const { jump, arc, top } = choices;
  const { fps, settings } = jump;
  const height = Math.max(...arc.heights) * size;
  const fall = arc.value - top.rise - top.hold;
  const [upSeconds, downSeconds] = [top.rise / fps, (fall + INTO_LANDING) / fps];
  const isFilmed = settings.air_time.source !== "rules";
  const ofArc = isFilmed ? "Measured in the chosen jump" : SOURCES.rules;
  const ofTop = arc.tops.length > 1 ? "Your choice within the measured bounds" : ofArc;

  /** @type {(title: string, frames: number, from: string) => Quantity} */
  const time = (title, frames, from) => ({ title, value: rounded(frames / fps), unit: "s", frames, from });
  /** @type {(title: string, value: number, unit: string, from: string) => Quantity} */
  const amount = (title, value, unit, from) => ({ title, value: rounded(value), unit, from });
  /** @param {import("./choices.js").Name} name */
  const setting = (name) => time(settings[name].title, choices.played(name), origin(choices, name));

  const quantities = {
    jump_height: amount("Jump height", height, "units", `${ofArc}, and scaled to your character`),
    air_time: setting("air_time"),
    rise_time: time("Time rising", top.rise, ofTop),
    hold_time: time("Time at the top", top.hold, ofTop),
    fall_time: time("Time falling", fall, ofTop),
    launch_speed: amount("Launch speed", (2 * height) / upSeconds, "units/s", SOURCES.derived),
    gravity_up: amount("Gravity on the way up", (2 * height) / upSeconds ** 2, "units/s²", SOURCES.derived),
    gravity_down: amount("Gravity on the way down", (2 * height) / downSeconds ** 2, "units/s²", SOURCES.derived),
    wind_up: setting("anticipation"),
    coyote: setting("coyote"),
    buffer: setting("buffer"),
    buffer_delay: setting("buffer_delay"),
  };
  return { name: jump.name, setUp: jump.set_up, credit: jump.credit, fps, size, quantities };
}

/**
 * Where a value came from, with all that must be said beside it.
 * @param {import("./choices.js").Choices} choices
 * @param {import("./choices.js").Name} name
 */
function origin(choices, name) {
  const { value, remark } = choices.option(name);
  if (choices.played(name) !== value) return "Switched off";
  const { source, note } = choices.jump.settings[name];
  const more = [remark, note].filter(Boolean).join(" ");
  return more ? `${SOURCES[source]}. ${more}` : SOURCES[source];
}
