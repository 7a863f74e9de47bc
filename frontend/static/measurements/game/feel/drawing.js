// Draws the trail. Its sizes are the page's pixels, so it is as clear for a huge jump as for a small one.

const COLOURS = { ink: "#2a1a12", window: "#1c5687", saved: "#ffd23f", refused: "#b3141c", paper: "#fff" };
const FONT = '700 15px "Source Sans 3", system-ui, sans-serif';
const TAG_HEIGHT = 26;
const RIPPLE_FRAMES = 14;
const TURN = 2 * Math.PI;

/** @typedef {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number) => void} Outline */
/** @typedef {{x: number, y: number}} Place */

/** @type {Outline} */
function disc(pen, x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, TURN);
}

/** @type {(corners: number[][]) => Outline} */
const polygon = (corners) => (pen, x, y, radius) => {
  pen.moveTo(x + corners[0][0] * radius, y + corners[0][1] * radius);
  // It goes on past its start, because `closePath` is slow in a long path.
  for (let n = 1; n < corners.length + 2; n++) {
    const corner = corners[n % corners.length];
    pen.lineTo(x + corner[0] * radius, y + corner[1] * radius);
  }
};
const diamond = polygon([[0, -1], [1, 0], [0, 1], [-1, 0]]);
const cross = polygon([
  [0, -1], [2, -3], [3, -2], [1, 0], [3, 2], [2, 3], [0, 1], [-2, 3], [-3, 2], [-1, 0], [-3, -2], [-2, -3],
]);

const SHAPES = {
  frame: { outline: disc, radius: 2, fill: COLOURS.ink, line: "" },
  window: { outline: disc, radius: 2.8, fill: COLOURS.paper, line: COLOURS.window },
  saved: { outline: diamond, radius: 3.2, fill: COLOURS.saved, line: COLOURS.ink },
  accepted: { outline: diamond, radius: 7, fill: COLOURS.saved, line: COLOURS.ink },
  refused: { outline: cross, radius: 2.4, fill: COLOURS.refused, line: COLOURS.paper },
};

/**
 * @param {string} label
 * @param {boolean} accepted
 * @param {number} ratio
 */
function tagOf(label, accepted, ratio) {
  const picture = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  pen.font = FONT;
  picture.width = Math.ceil((pen.measureText(label).width + 16) * ratio);
  picture.height = Math.ceil(TAG_HEIGHT * ratio);
  pen.fillStyle = accepted ? COLOURS.saved : COLOURS.paper;
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.scale(ratio, ratio);
  pen.font = FONT; // a canvas forgets it when it is resized
  pen.fillStyle = accepted ? COLOURS.ink : COLOURS.refused;
  pen.fillText(label, 8, 18);
  return picture;
}

export class TrailPainter {
  #pen;
  #level;
  #ratio;
  #ground; // how far down the canvas, in the page's pixels
  #scale; // the page's pixels to each of the game's
  /** The last label, drawn once, because text is the dearest thing in a frame. */
  #tag = { label: "", picture: document.createElement("canvas") };

  /**
   * @param {import("../stage.js").Stage} stage
   * @param {number} ratio the canvas's pixels to each of the page's
   */
  constructor({ pen, level, scale }, ratio) {
    this.#pen = pen;
    this.#level = level;
    this.#ratio = ratio;
    this.#scale = scale / ratio;
    this.#ground = (level.height - level.depth) * this.#scale;
  }

  /**
   * @param {import("./trail.js").Trail} trail
   * @param {number} frame
   * @param {boolean} isCalm whether the reader has asked for less motion
   */
  draw({ points, marks, labelled }, frame, isCalm) {
    this.#pen.save();
    this.#pen.setTransform(this.#ratio, 0, 0, this.#ratio, 0, this.#ground * this.#ratio);
    for (const kind of /** @type {const} */ (["frame", "saved", "window"])) {
      this.#shapes(kind, points.filter((point) => point.kind === kind));
    }
    if (labelled && marks.includes(labelled)) {
      this.#label(labelled);
      if (labelled.accepted && !isCalm) this.#ripple(labelled, frame - labelled.frame);
    }
    this.#shapes("refused", marks.filter((mark) => !mark.accepted));
    this.#shapes("accepted", marks.filter((mark) => mark.accepted));
    this.#pen.restore();
  }

  /**
   * As one path, which costs a tenth of drawing each by itself.
   * @param {keyof SHAPES} kind
   * @param {readonly Place[]} places
   */
  #shapes(kind, places) {
    if (!places.length) return;
    const pen = this.#pen;
    const { outline, radius, fill, line } = SHAPES[kind];
    pen.beginPath();
    for (const { x, y } of places) outline(pen, x * this.#scale, -y * this.#scale, radius);
    if (line) this.#stroke(line, 2.6);
    pen.fillStyle = fill;
    pen.fill();
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  #stroke(colour, width) {
    this.#pen.strokeStyle = colour;
    this.#pen.lineWidth = width;
    this.#pen.stroke();
  }

  /**
   * It lies on the earth, where it never hides the character.
   * @param {import("./trail.js").Mark} mark
   */
  #label({ x, y, label, accepted }) {
    const pen = this.#pen;
    const scale = this.#scale;
    if (label !== this.#tag.label) this.#tag = { label, picture: tagOf(label, accepted, this.#ratio) };
    const { picture } = this.#tag;
    const width = picture.width / this.#ratio;
    const left = Math.max(Math.min(x * scale - width / 2, this.#level.ledge * scale - width - 8), 4);
    const middle = (this.#level.depth * scale) / 2;
    pen.beginPath();
    pen.moveTo(x * scale, -y * scale);
    pen.lineTo(Math.min(x * scale, left + width), middle);
    this.#stroke(COLOURS.paper, 1.5);
    // On whole pixels of the canvas, or the words would blur.
    const top = this.#ground + middle - TAG_HEIGHT / 2;
    pen.save();
    pen.resetTransform();
    pen.drawImage(picture, Math.round(left * this.#ratio), Math.round(top * this.#ratio));
    pen.restore();
  }

  /**
   * @param {Place} place
   * @param {number} age in frames
   */
  #ripple({ x, y }, age) {
    if (age >= RIPPLE_FRAMES) return;
    this.#pen.beginPath();
    disc(this.#pen, x * this.#scale, -y * this.#scale, 10 + 2 * age);
    this.#stroke(COLOURS.saved, 4 * (1 - age / RIPPLE_FRAMES));
  }
}
