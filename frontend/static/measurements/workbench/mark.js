// One mark on the still: four corners, kept in step with a field of numbers.
import { clamp, shape } from "./dom.js";

/** @typedef {[number, number]} Point */

const SVG = "http://www.w3.org/2000/svg";
const CORNERS = ["top left", "top right", "bottom right", "bottom left"];
const OUTWARD = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/** @param {Point} from @param {Point} to @returns {Point[]} clockwise from the top left */
export function rectangle([x0, y0], [x1, y1]) {
  const [left, right, top, bottom] = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
  return [[left, top], [right, top], [right, bottom], [left, bottom]];
}

/** @param {Element} element @param {Record<string, number>} values */
function place(element, values) {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, String(value));
}

export class Mark {
  /** @type {Point[]} empty until it is placed */
  corners = [];

  /** @param {string} name @param {HTMLInputElement} field @param {SVGSVGElement} picture */
  constructor(name, field, picture) {
    this.name = name;
    this.field = field;
    this.size = picture.viewBox.baseVal;
    this.isBox = name !== "screen"; // a screen seen from one side is no rectangle
    this.group = picture.appendChild(document.createElementNS(SVG, "g"));
    this.group.classList.add("mark", name === "button" ? "button-mark" : name);
    this.grip = this.group.appendChild(shape("rect", { class: "grip" }));
    this.outline = this.#add("polygon", `The ${name}'s mark`);
    this.handles = CORNERS.map((corner) => this.#add("circle", `The ${name}'s ${corner} corner`));
    for (const handle of this.handles) handle.classList.add("handle");
    this.read();
  }

  get placed() {
    return this.corners.length > 0;
  }

  read() {
    const numbers = (this.field.value.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
    const [x, y, width, height] = numbers;
    if (numbers.length !== (this.isBox ? 4 : 8)) this.corners = [];
    else if (this.isBox) this.corners = rectangle([x, y], [x + width, y + height]);
    else this.corners = [0, 2, 4, 6].map((at) => [numbers[at], numbers[at + 1]]);
  }

  /** @param {Point[]} corners */
  set(corners) {
    const { width, height } = this.size;
    this.corners = corners.map(([x, y]) => [clamp(Math.round(x), 0, width), clamp(Math.round(y), 0, height)]);
    const [first, , last] = this.corners;
    const box = this.placed ? [...first, last[0] - first[0], last[1] - first[1]] : [];
    this.field.value = (this.isBox ? box : this.corners.flat()).join(", ");
  }

  /**
   * Move one corner of `from`, or with -1 all of them.
   * @param {Point[]} from @param {number} corner @param {Point} by
   */
  move(from, corner, [dx, dy]) {
    if (corner < 0) {
      const [xs, ys] = [from.map(([x]) => x), from.map(([, y]) => y)];
      dx = clamp(dx, -Math.min(...xs), this.size.width - Math.max(...xs));
      dy = clamp(dy, -Math.min(...ys), this.size.height - Math.max(...ys));
    }
    /** @type {Point[]} */
    const moved = from.map(([x, y], at) => (corner < 0 || at === corner ? [x + dx, y + dy] : [x, y]));
    this.set(this.isBox && corner >= 0 ? rectangle(moved[corner], moved[(corner + 2) % 4]) : moved);
  }

  /** @param {number} radius of a handle, in the picture's pixels @param {boolean} active */
  draw(radius, active) {
    this.group.toggleAttribute("hidden", !this.placed);
    this.group.classList.toggle("active", active);
    this.outline.setAttribute("points", this.corners.join(" "));
    if (!this.placed) return;
    // A box's rings stand outside it, so that they hide none of what it marks.
    const away = this.isBox ? 0.75 * radius : 0;
    this.corners.forEach(([x, y], at) => place(this.handles[at], { cx: x + OUTWARD[at][0] * away, cy: y + OUTWARD[at][1] * away, r: radius }));
    // However small the box, a fingertip can take hold of it.
    const [[left, top], , [right, bottom]] = this.corners;
    const [width, height] = [right - left, bottom - top].map((side) => Math.max(side, 2.5 * radius));
    place(this.grip, { x: (left + right - width) / 2, y: (top + bottom - height) / 2, width, height });
  }

  /** @param {"polygon" | "circle"} tag @param {string} label */
  #add(tag, label) {
    const element = this.group.appendChild(document.createElementNS(SVG, tag));
    element.setAttribute("tabindex", "0");
    element.setAttribute("role", "application"); // so that a screen reader passes the arrow keys on
    element.setAttribute("aria-label", label);
    return element;
  }
}
