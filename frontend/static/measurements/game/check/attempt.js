// One attempt at the check, from the first picture to its log.

import { Loop } from "../loop.js";
import { Stage } from "../stage.js";
import { advance, begin, levelFor } from "./course.js";
import { Log } from "./log.js";
import { drawCheck } from "./picture.js";
import { wordsFor } from "./words.js";

const WIDEST = 1344; // canvas pixels; a wider screen stretches it, which costs nothing
// The site's own limit is far lower. This one stops a hopeless attempt before it wastes a person's time.
const HOPELESS = { frames: 240, share: 0.2 };
const SETTLING_FRAMES = 150; // a page that has just gone full screen may be slow for a moment

/** @typedef {"finished" | "slowScreen" | "stuttering" | "tooLong"} Ending */

export class Attempt {
  log = new Log();
  #course;
  #loop;
  #stage;
  #options;

  /**
   * @param {object} options
   * @param {HTMLCanvasElement} options.canvas
   * @param {import("../controls.js").Controls} options.controls
   * @param {import("../rules.js").Rules} options.rules
   * @param {{frames: number, presses: number}} options.limits of a log
   * @param {(words: string) => void} options.say
   * @param {(ending: Ending) => void} options.end
   */
  constructor(options) {
    const { canvas, rules } = options;
    this.#options = options;
    this.#course = begin(rules);
    this.#stage = new Stage(canvas, levelFor(rules), Math.min(WIDEST, Math.max(innerWidth, innerHeight) * devicePixelRatio));
    this.#loop = new Loop(rules.fps, this);
  }

  get refreshMs() {
    return this.#loop.pacer.refreshMs;
  }

  start() {
    this.#options.controls.listen();
    this.#loop.start();
  }

  stop() {
    this.#options.controls.release();
    this.#loop.stop();
  }

  /**
   * @param {number} now
   * @param {boolean} isShown
   */
  play(now, isShown) {
    const { controls, rules, end } = this.#options;
    const input = controls.read(now);
    const before = this.#course;
    const phase = input.device === "keyboard" ? ((now - input.pressedAt) * rules.fps) / 1000 : null;
    this.#course = advance(before, { ...input, phase }, rules);
    if (before.part !== "setUp") this.log.add(now, isShown, input, before.game, this.#course.game);
    const ending = this.#ending();
    if (!ending) return;
    this.stop();
    end(ending);
  }

  draw() {
    const words = wordsFor(this.#course);
    drawCheck(this.#stage, this.#course.game, words);
    this.#options.say(words.isRemark ? words.hint : `${words.task} ${words.hint}`);
  }

  /** @returns {Ending | null} */
  #ending() {
    const { gaps, dropped, presses } = this.log;
    const { limits } = this.#options;
    if (this.#course.part === "over") return "finished";
    if (this.#course.game.frame > SETTLING_FRAMES && this.#loop.pacer.isTooSlow) return "slowScreen";
    if (gaps.length >= HOPELESS.frames && dropped.length > HOPELESS.share * gaps.length) return "stuttering";
    return gaps.length >= limits.frames || presses.length >= limits.presses ? "tooLong" : null;
  }
}
