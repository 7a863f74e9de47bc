// Draws frames: the large picture with what was tracked, and the close-ups on either side of an event.
import { clamp } from "../dom.js";

/** @typedef {import("./run.js").Box} Box @typedef {import("./run.js").Run} Run @typedef {[number, number]} Point */

const [CHARACTER, BUTTON, SCREEN] = ["#ff6fd8", "#ffd23f", "#50dcff"];
const TRAIL = 30; // game frames
const CLOSE_UP = { character: 200, button: 110, height: 200 };

/** @param {Box} box @returns {Point} */
const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];

export class Pictures {
  /** @type {Point | null} where close-ups look, once someone has chosen */
  chosen = null;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.whole = /** @type {Box} */ ([0, 0, run.timeline.width, run.timeline.height]);
    this.view = this.whole;
  }

  /** @param {HTMLCanvasElement} canvas @param {ImageBitmap} image @param {number} frame @param {number} zoom */
  drawLarge(canvas, image, frame, zoom) {
    const { width, height, boxes } = this.run.timeline;
    const button = this.run.buttonBox(frame);
    const box = this.run.box(frame);
    const focus = this.chosen ?? (box ? centre(box) : centre(this.view));
    // The view holds still while it can: if it followed the character, no step would show as a move.
    const [x, y, wide, tall] = this.view;
    const isWithin = Math.abs(focus[0] - x - wide / 2) < wide / 3 && Math.abs(focus[1] - y - tall / 2) < tall / 3;
    if (wide !== width / zoom || !isWithin) this.view = this.#around(focus, width / zoom, height / zoom);
    this.#paint(canvas, image, this.view, [0, 0, canvas.width, canvas.height], (pen) => {
      const now = this.run.gameFrame(frame);
      pen.fillStyle = pen.strokeStyle = CHARACTER;
      if (box) pen.strokeRect(...box);
      for (const earlier of boxes.slice(Math.max(now - TRAIL, 0), Math.max(now, 0))) {
        if (earlier) pen.fillRect(...centre(earlier), 1.5 * pen.lineWidth, 1.5 * pen.lineWidth);
      }
      pen.strokeStyle = BUTTON;
      if (button) pen.strokeRect(...button);
      pen.strokeStyle = SCREEN;
      pen.lineWidth /= 2;
      pen.beginPath();
      for (const point of this.run.outline) pen.lineTo(...this.run.moved(point, frame));
      pen.closePath();
      pen.stroke();
    });
  }

  /** The character and the button, framed alike on both sides of `event`. @param {HTMLCanvasElement} canvas @param {ImageBitmap} image @param {number} event */
  drawCloseUp(canvas, image, event) {
    const { width, height } = this.run.timeline;
    const button = this.run.buttonBox(event);
    const box = this.run.box(event) ?? this.run.box(event - 1);
    const focus = this.chosen ?? (box && centre(box));
    const total = CLOSE_UP.character + CLOSE_UP.button;
    const wide = button ? CLOSE_UP.character : total;
    const tall = Math.min(box ? 1.7 * Math.max(box[2], box[3]) : height / 4, height);
    const region = focus ? this.#around(focus, (tall * wide) / CLOSE_UP.height, tall) : this.whole;
    canvas.width = total;
    canvas.height = CLOSE_UP.height;
    const fitted = focus ? wide : Math.min(wide, (CLOSE_UP.height * width) / height);
    this.#paint(canvas, image, region, [0, 0, fitted, (fitted * region[3]) / region[2]], (pen) => {
      if (!box) return;
      // At the same heights in both pictures, so that a move of one pixel shows against them.
      pen.fillStyle = CHARACTER;
      for (const y of [box[1], box[1] + box[3]]) pen.fillRect(region[0], y, region[2], pen.lineWidth);
    });
    if (!button) return;
    const across = Math.max(1.15 * button[2], (1.15 * button[3] * CLOSE_UP.button) / CLOSE_UP.height);
    const around = this.#around(centre(button), across, (across * CLOSE_UP.height) / CLOSE_UP.button);
    this.#paint(canvas, image, around, [wide + 3, 0, CLOSE_UP.button - 3, CLOSE_UP.height], () => {});
  }

  /** @param {Point} point @param {number} wide @param {number} tall @returns {Box} */
  #around([x, y], wide, tall) {
    const { width, height } = this.run.timeline;
    return [clamp(x - wide / 2, 0, width - wide), clamp(y - tall / 2, 0, height - tall), wide, tall];
  }

  /**
   * `annotate` draws in the video's own pixels.
   * @param {HTMLCanvasElement} canvas @param {ImageBitmap} image @param {Box} from @param {Box} to
   * @param {(pen: CanvasRenderingContext2D) => void} annotate
   */
  #paint(canvas, image, from, to, annotate) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) return;
    pen.save();
    pen.beginPath();
    pen.rect(...to);
    pen.clip();
    pen.translate(to[0], to[1]);
    pen.scale(to[2] / from[2], to[3] / from[3]);
    pen.translate(-from[0], -from[1]);
    pen.drawImage(image, ...this.whole);
    pen.lineWidth = (2.5 * from[2]) / to[2];
    annotate(pen);
    pen.restore();
  }
}
