// Where the character's feet have been in the air, and where a window saved or refused a press.

import { labelOf } from "./verdicts.js";

export const MOST_POINTS = 80; // two or three jumps. Each one is drawn in every frame
export const MOST_MARKS = 4;

/** @typedef {{frame: number, x: number, y: number, kind: "frame" | "window" | "saved"}} Point */
/** @typedef {{frame: number, x: number, y: number, accepted: boolean, label: string}} Mark */

export class Trail {
  /** Oldest first. @type {Point[]} */
  points = [];
  /** @type {Mark[]} */
  marks = [];
  /** The mark of the last press, unless that was an ordinary jump. @type {Mark | null} */
  labelled = null;
  #isSaved = false;

  /**
   * @param {import("../rules.js").State} state
   * @param {import("../rules.js").Rules} rules
   */
  follow(state, rules) {
    const { frame, x, y, phase, left } = state;
    const hasLanded = state.landed === frame;
    if (hasLanded || phase === "gone") this.#isSaved = false;
    for (const outcome of state.outcomes) this.#mark(outcome, state);
    if (phase === "jump" || phase === "fall" || hasLanded) {
      const isInWindow = left !== null && frame > left && frame - left <= rules.coyote;
      this.points.push({ frame, x, y, kind: isInWindow ? "window" : this.#isSaved && !hasLanded ? "saved" : "frame" });
    }
    // Only the landing shows which frames were the buffer's.
    if (hasLanded) for (const point of this.points) if (frame - point.frame < rules.buffer) point.kind = "window";
    if (this.points.length > Math.max(MOST_POINTS, rules.heights.length)) this.points.shift();
    if (this.marks.length > MOST_MARKS || this.marks[0]?.frame < this.points[0]?.frame) this.marks.shift();
  }

  /**
   * @param {import("../rules.js").Outcome} outcome
   * @param {import("../rules.js").State} state
   */
  #mark({ kind, frame, offset, accepted }, state) {
    if (kind === "ignored") return;
    this.#isSaved = accepted && kind !== "jump";
    this.labelled = null;
    if (kind === "jump" || offset === null) return;
    // A saved jump has left the place of its press by the time that the frame is drawn.
    const at = kind === "coyote" && accepted ? frame - 1 : frame;
    const { x, y } = this.points.find((point) => point.frame === at) ?? state;
    this.labelled = { frame: state.frame, x, y, accepted, label: labelOf(kind, offset, accepted) };
    this.marks.push(this.labelled);
  }
}
