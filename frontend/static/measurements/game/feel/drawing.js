// Draws the trail. Its sizes are the page's pixels, so it is as clear for a huge jump as for a small one.

const COLOURS = { frame: "#2a1a12", window: "#1c5687", saved: "#ffd23f", refused: "#b3141c", paper: "#fff" };
const FONT = '700 15px "Source Sans 3", system-ui, sans-serif';
const RIPPLE_FRAMES = 14;
const TURN = 2 * Math.PI;

/** @typedef {(pen: CanvasRenderingContext2D) => void} Shape */

/** @type {(radius: number, fill: string, line: string) => Shape} */
const disc = (radius, fill, line) => (pen) => {
  pen.arc(0, 0, radius, 0, TURN);
  paint(pen, fill, line);
};

/** @type {(radius: number) => Shape} */
const diamond = (radius) => (pen) => {
  for (const [x, y] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x * radius, y * radius);
  pen.closePath();
  paint(pen, COLOURS.saved, COLOURS.frame);
};

/** @type {Shape} */
function cross(pen) {
  for (const side of [-5, 5]) {
    pen.moveTo(-5, side);
    pen.lineTo(5, -side);
  }
  pen.lineCap = "round";
  for (const [colour, width] of /** @type {const} */ ([[COLOURS.paper, 6], [COLOURS.refused, 3]])) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }
}

/** Each with the side of the square that holds it. @type {Record<string, [number, Shape]>} */
const SHAPES = {
  frame: [6, disc(1.3, COLOURS.frame, COLOURS.frame)],
  window: [10, disc(3.4, COLOURS.paper, COLOURS.window)],
  saved: [12, diamond(4)],
  accepted: [20, diamond(8)],
  refused: [18, cross],
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} fill
 * @param {string} line
 */
function paint(pen, fill, line) {
  pen.fillStyle = fill;
  pen.strokeStyle = line;
  pen.lineWidth = 1.4;
  pen.fill();
  pen.stroke();
}

export class TrailPainter {
  /** Each shape is drawn once and copied, which is far cheaper than a path for every point. */
  #stamps;
  #stage;
  #ratio;

  /**
   * @param {import("../stage.js").Stage} stage
   * @param {number} ratio the canvas's pixels to each of the page's
   */
  constructor(stage, ratio) {
    this.#stage = stage;
    this.#ratio = ratio;
    this.#stamps = Object.fromEntries(Object.entries(SHAPES).map(([name, each]) => [name, stampOf(...each, ratio)]));
  }

  /**
   * @param {import("./trail.js").Trail} trail
   * @param {number} frame
   * @param {boolean} isCalm whether the reader has asked for less motion
   */
  draw({ points, marks, labelled }, frame, isCalm) {
    const { pen } = this.#stage;
    pen.save();
    pen.resetTransform();
    for (const point of points) this.#stamp(point.kind, point);
    if (labelled && marks.includes(labelled)) {
      pen.scale(this.#ratio, this.#ratio);
      this.#label(labelled);
      if (labelled.accepted && !isCalm) this.#ripple(labelled, frame - labelled.frame);
      pen.resetTransform();
    }
    for (const mark of marks) this.#stamp(mark.accepted ? "accepted" : "refused", mark);
    pen.restore();
  }

  /**
   * In the canvas's pixels.
   * @param {{x: number, y: number}} place in the game
   */
  #onCanvas({ x, y }) {
    const { level, scale } = this.#stage;
    return [x * scale, (level.height - level.depth - y) * scale];
  }

  /** @param {{x: number, y: number}} place in the game */
  #onPage(place) {
    return this.#onCanvas(place).map((each) => each / this.#ratio);
  }

  /**
   * @param {string} name
   * @param {{x: number, y: number}} place
   */
  #stamp(name, place) {
    const stamp = this.#stamps[name];
    const [x, y] = this.#onCanvas(place);
    this.#stage.pen.drawImage(stamp, Math.round(x - stamp.width / 2), Math.round(y - stamp.height / 2));
  }

  /**
   * It lies on the earth, where it never hides the character.
   * @param {import("./trail.js").Mark} mark
   */
  #label(mark) {
    const { pen, level } = this.#stage;
    const [x, y] = this.#onPage(mark);
    const [ledge, middle] = this.#onPage({ x: level.ledge, y: -level.depth / 2 });
    pen.font = FONT;
    const width = pen.measureText(mark.label).width + 16;
    const left = Math.max(Math.min(x - width / 2, ledge - width - 8), 4);
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(Math.min(x, left + width), middle);
    pen.strokeStyle = COLOURS.paper;
    pen.lineWidth = 1.5;
    pen.stroke();
    pen.fillStyle = mark.accepted ? COLOURS.saved : COLOURS.paper;
    pen.fillRect(left, middle - 13, width, 26);
    pen.fillStyle = mark.accepted ? COLOURS.frame : COLOURS.refused;
    pen.fillText(mark.label, left + 8, middle + 5);
  }

  /**
   * @param {import("./trail.js").Mark} mark
   * @param {number} age in frames
   */
  #ripple(mark, age) {
    if (age >= RIPPLE_FRAMES) return;
    const { pen } = this.#stage;
    const [x, y] = this.#onPage(mark);
    pen.beginPath();
    pen.arc(x, y, 10 + 2 * age, 0, TURN);
    pen.strokeStyle = COLOURS.saved;
    pen.lineWidth = 4 * (1 - age / RIPPLE_FRAMES);
    pen.stroke();
  }
}

/**
 * @param {number} side
 * @param {Shape} shape
 * @param {number} ratio
 */
function stampOf(side, shape, ratio) {
  const stamp = document.createElement("canvas");
  stamp.width = stamp.height = Math.ceil(side * ratio);
  const pen = /** @type {CanvasRenderingContext2D} */ (stamp.getContext("2d"));
  pen.setTransform(ratio, 0, 0, ratio, stamp.width / 2, stamp.height / 2);
  shape(pen);
  return stamp;
}
