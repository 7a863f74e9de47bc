// The check's procedure, as one pure step for each game frame: which part comes next, and what each press earned.

import { CHARACTER, levelOf, standing, step } from "../rules.js";

export const JUMPS = 10;
export const PUSH = 75; // frames against the wall, so that nobody begins by accident while trying the controls
const LEAST_TRIES = 12; // the method asks for ten, and a camera may miss one or two
const MOST_TRIES = 45; // so that an unlucky thumb still gets to the end
// Each side of a window's limit must be tried twice. A camera cannot place a press that comes near a read, so
// one that is midway between two scores double, and a key must give one such on each side.
const EDGE_SCORE = 4;
const MIDWAY = [0.3, 0.7];
const CREEP_FROM = 3; // pixels before the boundary
const CREEP_REST = 30; // frames between one pixel and the next, as the capture guide asks
const CLEAN_CREEP = 45; // frames with no press before the fall, or the engine takes it for a try at the window
const STEADY = 20; // frames of standing after being put back, in which the engine finds the character again
const JUST_LANDED = 8; // a jump this soon after a landing was meant as an early press
const AFTER_MISS = 20; // frames; a jump sooner than this after a refused early press could be that press's own
const LAST_PICTURE = 60; // frames of standing at the end

const RUN_UP = 30; // frames from the start to the ledge
const BASE = levelOf(224, 126);

/** @typedef {import("../rules.js").Rules} Rules */
/** @typedef {"setUp" | "jumps" | "creep" | "ledge" | "early" | "done" | "over"} Part */
/** @typedef {"early" | "justInTime" | "justEarly" | "justLate" | "late" | "grounded" | "landed" | "hasty" | "none" | "again"} Remark */
/** @typedef {{score: number, mayClose: boolean}} Side Of a window's limit. */
/** @typedef {{tries: number, inside: Side, outside: Side}} Progress */
/** @typedef {number | null} Phase How long before its read a press came, in frames. A controller does not say. */

/**
 * @typedef {object} Course
 * @property {Part} part
 * @property {import("../rules.js").State} game
 * @property {number} count frames of pushing, jumps made, good creeps, or frames since the end
 * @property {Progress} progress of the window in hand
 * @property {Progress | null} beforeMiss what to go back to, while a refused early press can still be spoilt
 * @property {Remark | null} remark on the last press
 * @property {number} remarks how many this part has made
 * @property {boolean} worked whether that press gave a jump
 * @property {number} heldUntil the frame before which the character may not walk
 * @property {number} pressedIn the frame of the last press
 * @property {Phase} phase of that press
 */

const UNTRIED = { score: 0, mayClose: false };
const NO_PROGRESS = { tries: 0, inside: UNTRIED, outside: UNTRIED };

/**
 * Runs cross the boundary midway between two frames, so that a creep of whole pixels can tell which.
 * @param {Rules} rules
 */
export function levelFor(rules) {
  return { ...BASE, start: BASE.boundary + 0.5 - (RUN_UP + 0.5) * rules.runSpeed };
}

/**
 * @param {Rules} rules
 * @returns {Course}
 */
export function begin(rules) {
  const game = standing(levelFor(rules).start);
  const lastPress = { remark: null, remarks: 0, worked: false, pressedIn: -Infinity, phase: 0 };
  return { part: "setUp", game, count: 0, progress: NO_PROGRESS, beforeMiss: null, heldUntil: 0, ...lastPress };
}

/**
 * @param {Course} before
 * @param {import("../rules.js").Input & {phase: Phase}} input
 * @param {Rules} rules
 * @returns {Course}
 */
export function advance(before, input, rules) {
  const level = levelFor(rules);
  const direction = steering(before, input.direction, rules);
  const game = step(before.game, { direction, pressed: input.pressed }, rules, level);
  const course = { ...before, game };
  const isLost = before.game.phase !== "gone" && game.phase === "gone";
  const isBack = before.game.phase === "gone" && game.phase === "ground";
  if (isBack) course.heldUntil = game.frame + STEADY;
  for (const outcome of game.outcomes) {
    // An early press is settled at the landing, and is the one before this frame's.
    const phase = outcome.frame === game.frame ? input.phase : course.phase;
    judge(course, outcome, phase, before.game, rules);
  }
  if (input.pressed) Object.assign(course, { pressedIn: game.frame, phase: input.phase });

  const isAtRest = game.phase === "ground" && game.firesAt === null && !game.across;
  switch (course.part) {
    case "setUp":
      course.count = direction < 0 && isAtRest && game.x <= level.wall + CHARACTER.width / 2 ? course.count + 1 : 0;
      if (course.count >= PUSH) enter(course, "jumps");
      break;
    case "jumps":
      if (course.count >= JUMPS && isAtRest) enter(course, "creep");
      break;
    case "creep":
      if (game.across && game.x >= level.boundary - CREEP_FROM) course.heldUntil = game.frame + CREEP_REST;
      if (isLost && game.left !== null && game.left - course.pressedIn > CLEAN_CREEP) course.count = 1;
      if (isBack && course.count) enter(course, "ledge");
      else if (isBack) course.remark = "again";
      break;
    case "ledge":
      if (isLost && course.pressedIn < (game.left ?? -Infinity)) remark(course, "none", false);
      if (isClosed(course.progress) && isBack) enter(course, "early");
      break;
    case "early":
      if (game.frame - (game.landed ?? 0) > AFTER_MISS) course.beforeMiss = null;
      if (isClosed(course.progress) && isAtRest && !course.beforeMiss) enter(course, "done");
      break;
    case "done":
      if (++course.count >= LAST_PICTURE && isAtRest) course.part = "over";
  }
  return course;
}

/**
 * How far along a window is, from 0 to 1.
 * @param {Progress} progress
 */
export function share({ tries, inside, outside }) {
  const [near, far] = [inside, outside].map(({ score, mayClose }) => Math.min(score, EDGE_SCORE - (mayClose ? 0 : 1)));
  const earned = Math.min(tries, LEAST_TRIES) + 2 * (near + far);
  return Math.min(1, Math.max(tries / MOST_TRIES, earned / (LEAST_TRIES + 4 * EDGE_SCORE)));
}

/** @param {Progress} progress */
function isClosed(progress) {
  return share(progress) === 1;
}

/**
 * The direction that the game is given. Each part allows only the walking that it needs.
 * @param {Course} course
 * @param {number} wanted
 * @param {Rules} rules
 */
function steering({ part, game, heldUntil }, wanted, rules) {
  const { boundary, start } = levelFor(rules);
  // The game itself walks the character back from the wall.
  if (part === "jumps") return game.phase === "ground" ? Math.min(1, (start - game.x) / rules.runSpeed) : 0;
  if (game.frame < heldUntil || !["setUp", "creep", "ledge"].includes(part)) return 0;
  if (part === "creep" && wanted > 0) {
    if (game.phase !== "ground") return 0;
    return Math.min(rules.runSpeed, Math.max(1, boundary - CREEP_FROM - game.x)) / rules.runSpeed;
  }
  return part === "creep" && game.phase !== "ground" ? 0 : wanted;
}

/**
 * @param {Course} course
 * @param {import("../rules.js").Outcome} outcome
 * @param {Phase} phase
 * @param {import("../rules.js").State} before
 * @param {Rules} rules
 */
function judge(course, { kind, offset, accepted, frame }, phase, before, rules) {
  const { part } = course;
  if (part === "jumps" && kind === "jump" && !before.across) {
    course.count += 1;
  } else if (part === "ledge" && kind === "jump") {
    remark(course, "grounded", true);
  } else if (part === "early" && kind === "jump") {
    if (course.beforeMiss) remark(course, "hasty", true);
    else if (frame - (before.landed ?? -Infinity) <= JUST_LANDED) remark(course, "landed", true);
    course.progress = course.beforeMiss ?? course.progress;
    course.beforeMiss = null;
  } else if (part === "ledge" && kind === "ignored" && before.phase === "gone" && before.left !== null) {
    remark(course, "late", false);
  } else if (offset !== null && kind === { ledge: "coyote", early: "buffer" }[/** @type {string} */ (part)]) {
    const beyond = offset - (kind === "coyote" ? rules.coyote : rules.buffer);
    const { tries, inside, outside } = course.progress;
    if (kind === "buffer" && !accepted) course.beforeMiss = course.progress;
    course.progress = {
      tries: tries + 1,
      inside: beyond === 0 ? tried(inside, phase) : inside,
      outside: beyond === 1 ? tried(outside, phase) : outside,
    };
    // A greater offset is later after a ledge, and earlier before a landing.
    /** @type {Remark[]} */
    const [within, justOut, farOut] = kind === "coyote" ? ["early", "justLate", "late"] : ["late", "justEarly", "early"];
    remark(course, beyond < 0 ? within : beyond === 0 ? "justInTime" : beyond === 1 ? justOut : farOut, accepted);
  }
}

/**
 * @param {Side} side
 * @param {Phase} phase
 * @returns {Side}
 */
function tried({ score, mayClose }, phase) {
  const isMidway = phase !== null && phase > MIDWAY[0] && phase < MIDWAY[1];
  return { score: score + (isMidway ? 2 : 1), mayClose: mayClose || isMidway || phase === null };
}

/**
 * @param {Course} course
 * @param {Remark} said
 * @param {boolean} worked
 */
function remark(course, said, worked) {
  course.remark = said;
  course.remarks += 1;
  course.worked = worked;
}

/**
 * @param {Course} course
 * @param {Part} part
 */
function enter(course, part) {
  Object.assign(course, { part, count: 0, progress: NO_PROGRESS, remark: null, remarks: 0 });
}
