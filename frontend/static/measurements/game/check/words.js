// What the check says, on the canvas and to a screen reader.

import { JUMPS, PUSH, share } from "./course.js";

/** @type {Record<import("./course.js").Part, [string, string]>} */
const PARTS = {
  setUp: ["Try the controls, and aim your camera.", "Start filming. Then walk left, and push against the wall."],
  jumps: ["Part 1 of 4: jump ten times.", "Let it land and stand between jumps."],
  creep: ["Part 2 of 4: hold right, and creep off the ledge.", "It slows down by itself. Do not jump."],
  ledge: ["Part 3 of 4: run off the ledge, then jump.", "Find the last moment that still works."],
  early: ["Part 4 of 4: jump, and press again before landing.", "Find the first moment that still works."],
  done: ["That is everything.", ""],
  over: ["That is everything.", "Stop filming. Then press Esc, or the × button."],
};

/** @type {Record<import("./course.js").Remark, string>} */
const REMARKS = {
  early: "Too early. Press later.",
  late: "Too late. Press sooner.",
  justInTime: "Just in time. Do that again.",
  justEarly: "Too early by one frame. That counts too.",
  justLate: "Too late by one frame. That counts too.",
  grounded: "Too early: still on the ground.",
  landed: "Too late: it had already landed.",
  hasty: "Not counted. After a miss, stand for a moment.",
  none: "No press. Jump just after the ledge.",
  again: "Once more, with no jump.",
};

/**
 * @param {import("./course.js").Course} course
 * @returns {{task: string, hint: string, isRemark: boolean, done: number | null}} `done` is from 0 to 1
 */
export function wordsFor({ part, remark, remarks, worked, count, progress }) {
  const [task, hint] = PARTS[part];
  /** @type {Partial<Record<import("./course.js").Part, number>>} */
  const shares = { setUp: count / PUSH, jumps: Math.min(count / JUMPS, 1), ledge: share(progress), early: share(progress) };
  const done = shares[part] ?? null;
  if (!remark) return { task, hint, isRemark: false, done };
  // It jumped, so a bare "too early" would puzzle.
  const isInside = worked && (remark === "early" || remark === "late");
  const inside = `It worked, but too ${remark} for the limit. Press ${remark === "early" ? "later" : "sooner"}.`;
  // The number shows that a remark is new, even if it is the same as the last.
  const number = remarks ? `Try ${remarks}. ` : "";
  return { task, hint: number + (isInside ? inside : REMARKS[remark]), isRemark: true, done };
}
