// How many game frames each refresh of the display is worth, so that the game keeps its rate on any display.

const REMEMBERED = 120; // gaps between refreshes
const LEARNT_EVERY = 8; // gaps; sorting them all in every frame would be felt on a phone
// A display within this share of a multiple of the game's rate sets the pace, as it does for a console.
// Otherwise the two clocks would slide past each other, and a frame would now and then be doubled or lost.
const LOCK = 0.012;
const LONGEST_GAP_MS = 250; // a longer one is a pause, which is not caught up

export class Pacer {
  /** @type {number[]} */
  #gaps = [];
  /** @type {number | null} */
  #last = null;
  #seen = 0;
  #owed = 0; // game frames

  /** @param {number} fps */
  constructor(fps) {
    this.fps = fps;
    /** The display's own period, once it is known. */
    this.refreshMs = 0;
  }

  /** Whether the display refreshes too seldom to show every game frame. */
  get isTooSlow() {
    return this.refreshMs * this.fps > 1000 * (1 + LOCK);
  }

  /**
   * @param {number} now the time of this refresh, in milliseconds
   * @returns {number} how many game frames to play. All but the last of them will never be seen
   */
  advance(now) {
    const gap = this.#last === null ? Infinity : now - this.#last;
    this.#last = now;
    if (gap > LONGEST_GAP_MS) {
      this.#owed = 0.1; // clear of a whole number, so that rounding never decides a frame
      return 1;
    }
    this.#learn(gap);
    this.#owed += this.#worth(gap);
    const frames = Math.floor(this.#owed);
    this.#owed -= frames;
    return frames;
  }

  /** @param {number} gap */
  #worth(gap) {
    const period = 1000 / this.fps;
    if (!this.refreshMs) return gap / period;
    const refreshes = Math.round(gap / this.refreshMs);
    const each = period / this.refreshMs;
    // Browsers blur their clocks by a millisecond, so the gap is counted in refreshes.
    return refreshes / (Math.abs(each / Math.round(each) - 1) < LOCK ? Math.round(each) : each);
  }

  /** @param {number} gap */
  #learn(gap) {
    if (gap <= 0) return;
    if (this.#gaps.push(gap) > REMEMBERED) this.#gaps.shift();
    if (++this.#seen % LEARNT_EVERY) return;
    // The lower quartile is one refresh even when most are missed.
    const short = [...this.#gaps].sort((a, b) => a - b)[this.#gaps.length >> 2];
    const single = this.#gaps.filter((each) => Math.abs(each - short) < 0.3 * short);
    // With variable refresh the gaps are no multiple of anything, and are taken as they come.
    const whole = this.#gaps.filter((each) => Math.abs(each / short - Math.round(each / short)) < 0.3);
    const isSteady = whole.length > 0.9 * this.#gaps.length;
    this.refreshMs = isSteady ? single.reduce((sum, each) => sum + each) / single.length : 0;
  }
}
