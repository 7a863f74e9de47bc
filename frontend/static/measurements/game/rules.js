// The game's rules, as one pure step for each game frame. x runs right and y up from the ground, in game pixels.
// Offsets are counted as the method counts them, so a window here is the figure that the engine should measure.

export const CHARACTER = { width: 14, height: 16 };
const GONE_FRAMES = 24; // out of sight, before the character is put back
const NO_OUTCOMES = Object.freeze(/** @type {Outcome[]} */ ([]));

/**
 * @typedef {object} Rules
 * @property {number} fps
 * @property {readonly number[]} heights above the take-off in each frame, from the rise to the landing's 0
 * @property {number} windUp frames of crouching before the rise
 * @property {number} coyote
 * @property {number} buffer
 * @property {number} bufferDelay
 * @property {number} runSpeed pixels a frame
 * @property {number} gravity pixels a frame squared, in any fall that `heights` does not cover
 * @property {number} fastestFall pixels a frame; a jump that ends faster than this keeps its speed
 */

/**
 * @typedef {object} Level
 * @property {number} width of the picture
 * @property {number} height of the picture
 * @property {number} depth how far the picture reaches below the ground
 * @property {number} wall its face
 * @property {number} ledge its drawn corner
 * @property {number} boundary the furthest x with footing
 * @property {number} start
 */

/** @typedef {{direction: number, pressed: boolean}} Input `direction` is -1 to 1, and `pressed` a new press. */

/**
 * What came of a press. An early press has none until the landing.
 * @typedef {object} Outcome
 * @property {"jump" | "coyote" | "buffer" | "ignored"} kind
 * @property {number} frame in which the press was read
 * @property {number | null} offset for the two windows
 * @property {boolean} accepted
 */

/**
 * @typedef {object} State
 * @property {number} frame
 * @property {number} x
 * @property {number} y
 * @property {number} across the last step sideways
 * @property {number} upward the last step up
 * @property {number} facing 1 or -1
 * @property {"ground" | "windUp" | "jump" | "fall" | "gone"} phase
 * @property {number} timer frames of this phase that have been played
 * @property {number} takeOff the height that the jump began at
 * @property {number | null} left the first frame past the boundary, in a fall from the ledge
 * @property {number | null} landed the frame of the last landing
 * @property {number | null} early the frame of a press that waits for the landing
 * @property {number | null} firesAt the frame in which a buffered jump begins
 * @property {readonly Outcome[]} outcomes settled in this frame
 */

/**
 * A wall, flat ground and a ledge over a pit, in a picture of this size.
 * @param {number} width
 * @param {number} height
 * @returns {Level}
 */
export function levelOf(width, height) {
  const ledge = Math.round(width * 0.68);
  return {
    width,
    height,
    depth: Math.round(height * 0.3),
    wall: Math.round(width * 0.08),
    ledge,
    boundary: ledge + 4, // as in most games, the character stands until little of it is over the ground
    start: Math.round(width * 0.36),
  };
}

/**
 * Standing still at `x`.
 * @param {number} x
 * @param {number} [frame]
 * @returns {State}
 */
export function standing(x, frame = 0) {
  return {
    frame,
    x,
    y: 0,
    across: 0,
    upward: 0,
    facing: 1,
    phase: "ground",
    timer: 0,
    takeOff: 0,
    left: null,
    landed: null,
    early: null,
    firesAt: null,
    outcomes: NO_OUTCOMES,
  };
}

/**
 * The next game frame.
 * @param {State} before
 * @param {Input} input
 * @param {Rules} rules
 * @param {Level} level
 * @returns {State}
 */
export function step(before, input, rules, level) {
  const state = { ...before, frame: before.frame + 1, outcomes: NO_OUTCOMES };
  if (input.pressed) press(state, rules);
  else if (state.frame === state.firesAt) beginJump(state, rules);
  if (state.phase === "gone") {
    state.timer += 1;
    return state.timer < GONE_FRAMES ? state : { ...standing(level.start, state.frame), outcomes: state.outcomes };
  }
  moveAcross(state, input.direction * rules.runSpeed, level);
  moveUpOrDown(state, rules, level);
  return state;
}

/**
 * @param {State} state
 * @param {Rules} rules
 */
function press(state, rules) {
  const { frame } = state;
  if (state.phase === "ground") {
    settle(state, { kind: "jump", frame, offset: null, accepted: true });
    beginJump(state, rules);
  } else if (state.phase === "gone") {
    settle(state, { kind: "ignored", frame, offset: null, accepted: false });
  } else if (state.left !== null) {
    const offset = frame - state.left;
    settle(state, { kind: "coyote", frame, offset, accepted: offset <= rules.coyote });
    if (offset <= rules.coyote) beginJump(state, rules);
  } else {
    forgetEarlyPress(state);
    state.early = frame;
  }
}

/**
 * @param {State} state
 * @param {Outcome} outcome
 */
function settle(state, outcome) {
  state.outcomes = [...state.outcomes, outcome];
}

/** @param {State} state */
function forgetEarlyPress(state) {
  if (state.early !== null) settle(state, { kind: "ignored", frame: state.early, offset: null, accepted: false });
  state.early = null;
}

/**
 * @param {State} state
 * @param {State["phase"]} phase
 */
function enter(state, phase) {
  state.phase = phase;
  state.timer = 0;
}

/**
 * @param {State} state
 * @param {Rules} rules
 */
function beginJump(state, rules) {
  enter(state, rules.windUp ? "windUp" : "jump");
  state.takeOff = state.y;
  state.left = state.firesAt = null;
}

/**
 * @param {State} state
 * @param {number} distance
 * @param {Level} level
 */
function moveAcross(state, distance, level) {
  const half = CHARACTER.width / 2;
  // Below the ground the cliff is in the way. It stops the character, but never pushes it out.
  const least = state.y < 0 ? Math.min(state.x, level.ledge + half) : level.wall + half;
  const x = Math.min(Math.max(state.x + distance, least), level.width - half);
  state.across = x - state.x;
  state.x = x;
  state.facing = Math.sign(distance) || state.facing;
}

/**
 * @param {State} state
 * @param {Rules} rules
 * @param {Level} level
 */
function moveUpOrDown(state, rules, level) {
  const from = state.y;
  const hasFooting = state.x <= level.boundary;
  if (state.phase === "windUp" && state.timer === rules.windUp) enter(state, "jump");
  if (state.phase === "jump" && state.timer === rules.heights.length) enter(state, "fall");
  if (state.phase === "jump") {
    state.y = state.takeOff + rules.heights[state.timer];
  } else if (state.phase === "fall") {
    state.y += Math.max(Math.min(state.upward, 0) - rules.gravity, Math.min(state.upward, -rules.fastestFall));
  }
  state.timer += 1;
  state.upward = state.y - from;

  if (state.phase === "ground" && !hasFooting) {
    enter(state, "fall");
    state.left = state.frame;
  } else if (hasFooting && state.upward < 0 && from >= 0 && state.y <= 0) {
    land(state, rules);
  } else if (state.y < -level.depth - CHARACTER.height) {
    forgetEarlyPress(state);
    enter(state, "gone");
  }
}

/**
 * @param {State} state
 * @param {Rules} rules
 */
function land(state, rules) {
  enter(state, "ground");
  state.y = state.upward = 0;
  state.left = null;
  state.landed = state.frame;
  if (state.early === null) return;
  const offset = state.frame + 1 - state.early;
  settle(state, { kind: "buffer", frame: state.early, offset, accepted: offset <= rules.buffer });
  if (offset <= rules.buffer) state.firesAt = state.frame + 1 + rules.bufferDelay;
  state.early = null;
}
