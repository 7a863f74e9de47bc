// One jump being played on the canvas.

import { Controls } from "../controls.js";
import { Loop } from "../loop.js";
import { standing, step } from "../rules.js";
import { Stage } from "../stage.js";
import { TrailPainter } from "./drawing.js";
import { Trail } from "./trail.js";
import { levelFor, rulesFor } from "./world.js";

const NARROW_BELOW = 528; // pixels. A narrower picture is squarer, which keeps the character large
const MOST_RATIO = 2; // a finer canvas costs a phone more than it shows
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {import("./choices.js").Choices} Choices */

export class Scene {
  #element;
  #canvas;
  #controls;
  #settled;
  #choices;
  /** The level has room for all of these. @type {import("./choices.js").Jump[]} */
  #jumps;
  #trail = new Trail();
  #loop;
  #view;
  #rules;
  #state;

  /**
   * @param {HTMLElement} element it takes the keys, and holds the canvas and the buttons for touch
   * @param {Choices} choices
   * @param {(outcome: import("../rules.js").Outcome) => void} settled told what came of each press
   */
  constructor(element, choices, settled) {
    this.#element = element;
    this.#canvas = /** @type {HTMLCanvasElement} */ (element.querySelector("canvas"));
    this.#controls = new Controls(element);
    this.#settled = settled;
    this.#choices = choices;
    this.#jumps = [choices.jump];
    this.#loop = new Loop(choices.jump.fps, this);
    this.#view = this.#newView();
    this.#rules = rulesFor(choices, this.#level);
    this.#state = standing(this.#level.start);
    this.draw();
    new ResizeObserver(() => element.clientWidth && this.#isResized() && this.#fit()).observe(element);
  }

  get isRunning() {
    return this.#loop.isRunning;
  }

  start() {
    this.#controls.listen();
    this.#loop.start();
  }

  stop() {
    this.#controls.release();
    this.#loop.stop();
  }

  /**
   * Plays another game, or the same one as it is now chosen.
   * @param {Choices} choices
   * @param {import("./choices.js").Jump[]} [jumps] those to make room for
   */
  use(choices, jumps = this.#jumps) {
    const isSwapped = choices !== this.#choices;
    if (isSwapped) {
      const wasRunning = this.isRunning;
      this.#loop.stop();
      this.#loop = new Loop(choices.jump.fps, this);
      if (wasRunning) this.#loop.start();
      this.#trail = new Trail();
    }
    // A jump that is under way cannot go on along another arc, or with another wind-up.
    const { heights, windUp } = this.#rules;
    const isAltered = choices.arc.heights.length !== heights.length || choices.played("anticipation") !== windUp;
    if (isSwapped || isAltered) {
      const { x, frame } = this.#state;
      this.#state = standing(x <= this.#level.ledge ? x : this.#level.start, frame);
    }
    this.#choices = choices;
    this.#jumps = jumps;
    this.#fit();
  }

  /** @param {number} now */
  play(now) {
    this.#state = step(this.#state, this.#controls.read(now), this.#rules, this.#level);
    this.#trail.follow(this.#state, this.#rules);
    this.#state.outcomes.forEach(this.#settled);
  }

  draw() {
    const { stage, painter } = this.#view;
    stage.clear();
    painter.draw(this.#trail, this.#state.frame, calm.matches);
    stage.character(this.#state);
  }

  get #level() {
    return this.#view.stage.level;
  }

  #wantedLevel() {
    const room = /** @type {HTMLElement} */ (this.#element.parentElement).clientWidth;
    return levelFor(this.#jumps, room < NARROW_BELOW ? 4 / 3 : 16 / 9);
  }

  #isResized() {
    return this.#element.clientWidth !== this.#view.width || this.#isOutgrown();
  }

  #isOutgrown() {
    const { width, height } = this.#wantedLevel();
    return width !== this.#level.width || height !== this.#level.height;
  }

  #newView() {
    const width = this.#element.clientWidth;
    const ratio = Math.min(devicePixelRatio, MOST_RATIO);
    // An iframe that is not yet shown has no width.
    const stage = new Stage(this.#canvas, this.#wantedLevel(), (width || NARROW_BELOW) * ratio);
    return { width, stage, painter: new TrailPainter(stage, ratio) };
  }

  #fit() {
    if (this.#isOutgrown()) {
      this.#state = standing(this.#wantedLevel().start, this.#state.frame);
      this.#trail = new Trail();
    }
    if (this.#isResized()) this.#view = this.#newView();
    this.#rules = rulesFor(this.#choices, this.#level);
    this.draw();
  }
}
