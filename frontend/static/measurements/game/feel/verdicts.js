// What came of a press, in words.

import { frames } from "./choices.js";

const WINDOWS = {
  coyote: { name: "coyote window", when: "after the ledge", way: "late" },
  buffer: { name: "jump buffer", when: "before landing", way: "early" },
};

/**
 * What to try, before the first press.
 * @param {import("./choices.js").Choices} choices
 */
export function hintFor(choices) {
  const tries = [
    choices.option("coyote").value && "just after the ledge (the coyote window)",
    choices.option("buffer").value && "just before you land (the jump buffer)",
  ].filter(Boolean);
  return tries.length ? `Try pressing jump ${tries.join(", or ")}.` : "Run and jump, to feel the arc.";
}

/**
 * @param {import("../rules.js").Outcome} outcome
 * @param {import("./choices.js").Choices} choices
 * @returns {string} empty for a press that had no chance
 */
export function verdictOn({ kind, offset, accepted }, choices) {
  if (kind === "jump") return "An ordinary jump, from the ground.";
  if (kind === "ignored" || offset === null) return "";
  const { name, when } = WINDOWS[kind];
  const pressed = `you pressed ${frames(offset)} ${when}`;
  if (accepted) return `Saved by the ${name}: ${pressed}.`;
  const length = choices.option(kind).value;
  if (offset <= length) return `No jump: ${pressed}. The ${name} would have saved it, but it is switched off.`;
  if (length) return `No jump: ${pressed}, and the ${name} here is ${frames(length)}.`;
  const isUnknown = choices.jump.settings[kind].source === "stand_in";
  return `No jump: ${pressed}, and ${isUnknown ? `no ${name} is known for this game` : `there is no ${name}`}.`;
}

/**
 * Short enough to write in the picture.
 * @param {import("./choices.js").Window} kind
 * @param {number} offset
 * @param {boolean} accepted
 */
export function labelOf(kind, offset, accepted) {
  return `${accepted ? "Saved" : "Refused"}: ${frames(offset)} ${WINDOWS[kind].way}`;
}
