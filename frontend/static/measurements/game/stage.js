// The canvas. The scenery is drawn once and copied, which keeps a frame cheap on a phone.

import { drawCharacter, poseOf } from "./character.js";
import { drawScenery } from "./scenery.js";

export class Stage {
  #scenery;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./rules.js").Level} level
   * @param {number} width of the canvas, in its own pixels
   */
  constructor(canvas, level, width) {
    this.level = level;
    this.scale = width / level.width;
    this.#scenery = document.createElement("canvas");
    for (const each of [canvas, this.#scenery]) {
      each.width = Math.round(width);
      each.height = Math.round(level.height * this.scale);
    }
    this.pen = penOf(canvas);
    const pen = penOf(this.#scenery);
    this.#toWorld(pen);
    drawScenery(pen, level);
  }

  /** Begins a picture. The pen is left in game pixels, with the ground at 0 and y running down. */
  clear() {
    this.pen.resetTransform();
    this.pen.drawImage(this.#scenery, 0, 0);
    this.#toWorld(this.pen);
  }

  /** @param {import("./rules.js").State} state */
  character(state) {
    if (state.phase === "gone") return;
    this.pen.save();
    this.pen.translate(state.x, -state.y);
    this.pen.scale(state.facing, 1);
    drawCharacter(this.pen, poseOf(state));
    this.pen.restore();
  }

  /** @param {CanvasRenderingContext2D} pen */
  #toWorld(pen) {
    pen.setTransform(this.scale, 0, 0, this.scale, 0, (this.level.height - this.level.depth) * this.scale);
  }
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const pen = canvas.getContext("2d", { alpha: false });
  if (!pen) throw new Error("This browser cannot draw the game.");
  return pen;
}
