// Which frame is due. It goes by the time and not by ticks, so a slow screen drops frames but keeps the rate.

// Keeps changes of frame away from the screen's refreshes, where a hair's jitter would skip one.
const LEAD_MS = 4;

export class Clock {
  #request = 0;

  /** @param {(frame: number) => void} show Takes a count that runs on past the loop's end. */
  constructor(show) {
    this.show = show;
  }

  get isRunning() {
    return this.#request !== 0;
  }

  /**
   * @param {number} first
   * @param {number} fps
   */
  start(first, fps) {
    this.stop();
    /** @type {number | undefined} */
    let began;
    let shown = first;
    /** @param {number} now */
    const tick = (now) => {
      began ??= now - LEAD_MS;
      const due = first + Math.floor(((now - began) * fps) / 1000);
      if (due !== shown) this.show((shown = due));
      this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }
}
