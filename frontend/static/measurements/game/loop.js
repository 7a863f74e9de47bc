// Plays a game at its own rate, and draws it when it has changed.

import { Pacer } from "./pacer.js";

/**
 * @typedef {object} Game
 * @property {(now: number, isShown: boolean) => void} play one game frame
 * @property {() => void} draw
 */

export class Loop {
  #request = 0;
  #game;

  /**
   * @param {number} fps
   * @param {Game} game
   */
  constructor(fps, game) {
    this.pacer = new Pacer(fps);
    this.#game = game;
  }

  get isRunning() {
    return this.#request !== 0;
  }

  start() {
    this.#request ||= requestAnimationFrame(this.#refresh);
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }

  /** @param {number} now */
  #refresh = (now) => {
    this.#request = requestAnimationFrame(this.#refresh);
    const frames = this.pacer.advance(now);
    for (let frame = 1; frame <= frames && this.isRunning; frame++) this.#game.play(now, frame === frames);
    if (frames) this.#game.draw();
  };
}
