// The record of an attempt: when each game frame was drawn, which were dropped, and what came of each press.
// measurements/rig_check/log.py reads it.

/**
 * @typedef {object} LoggedPress
 * @property {number} frame in which the game read it
 * @property {number | null} release the first frame in which it was up again
 * @property {number} lead_ms how long before that read the browser heard of it
 * @property {import("../controls.js").Device} device
 * @property {"jump" | "running" | "coyote" | "buffer" | "ignored"} kind
 * @property {number | null} offset
 * @property {boolean} accepted
 */

export class Log {
  /** Milliseconds from the frame before. @type {number[]} */
  gaps = [];
  /** @type {number[]} */
  dropped = [];
  /** @type {LoggedPress[]} */
  presses = [];
  #first = 0;
  #last = 0;

  /**
   * @param {number} now
   * @param {boolean} isShown
   * @param {import("../controls.js").Reading} input
   * @param {import("../rules.js").State} before
   * @param {import("../rules.js").State} game
   */
  add(now, isShown, input, before, game) {
    const frame = this.gaps.length;
    if (!frame) [this.#first, this.#last] = [game.frame, Math.round(now)];
    this.gaps.push(Math.round(now) - this.#last);
    this.#last = Math.round(now);
    if (!isShown) this.dropped.push(frame);

    const latest = this.presses.at(-1);
    if (latest?.release === null && (input.pressed || !input.held)) latest.release = frame;
    if (input.pressed) {
      const lead = Math.min(Math.max(Math.round(now - input.pressedAt), 0), 1000);
      const unsettled = /** @type {const} */ ({ kind: "ignored", offset: null, accepted: false });
      this.presses.push({ frame, release: null, lead_ms: lead, device: input.device, ...unsettled });
    }
    for (const { kind, offset, accepted, frame: read } of game.outcomes) {
      const press = this.presses.find((each) => each.frame === read - this.#first);
      const isRunning = kind === "jump" && Boolean(before.across || game.across);
      if (press) Object.assign(press, { kind: isRunning ? "running" : kind, offset, accepted });
    }
  }
}
