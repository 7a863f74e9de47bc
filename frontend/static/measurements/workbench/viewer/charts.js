// The timeline around the current frame, and every trial's arc on one chart.
import { shape } from "../dom.js";

/** @typedef {import("./run.js").Run} Run @typedef {import("./run.js").Trial} Trial */

const PIXELS_A_SECOND = 450;

export class Signals {
  first = -Infinity;

  /** @param {SVGSVGElement} chart @param {Run} run */
  constructor(chart, run) {
    this.chart = chart;
    this.run = run;
    this.span = Math.max(Math.round((chart.clientWidth / PIXELS_A_SECOND) * run.timeline.capture_fps), 1);
  }

  /** @param {PointerEvent} event */
  frameAt(event) {
    const { left, width } = this.chart.getBoundingClientRect();
    return Math.round(this.first + ((event.clientX - left) / width) * this.span);
  }

  /** @param {number} frame @param {boolean} recentre */
  draw(frame, recentre) {
    if (recentre || frame < this.first || frame > this.first + this.span) this.first = frame - Math.round(this.span / 5);
    const { width, height } = this.chart.getBoundingClientRect();
    const { shown, heights, button } = this.run.timeline;
    const [first, last] = [Math.max(this.first, 0), this.first + this.span];
    const x = (/** @type {number} */ at) => (((at - this.first) / this.span) * width).toFixed(1);

    const from = Math.max(this.run.gameFrame(first), 0);
    const levels = heights.slice(from, this.run.gameFrame(last) + 1);
    const seen = levels.filter((level) => level !== null);
    const low = Math.min(...seen);
    const scale = (height - 76) / Math.max(Math.max(...seen) - low, 0.5);
    // Stairs, since the character holds each place for a whole game frame.
    const stairs = levels.map((level, at) => {
      if (level === null) return "";
      const move = at && levels[at - 1] !== null ? "L" : "M";
      return `${move}${x(shown[from + at])} ${(height - 38 - (level - low) * scale).toFixed(1)}H${x(shown[from + at + 1] ?? last)}`;
    });
    const pressed = button.slice(first, last + 1).map((down, at) => `${x(first + at)},${height - 28 + down / 4.5}`);
    const sightings = this.run.sightings.map((each) => ({ event: each.name, frame: each.frame }));
    const marks = [...this.run.moments, ...sightings].filter((moment) => first <= moment.frame && moment.frame <= last);
    this.chart.replaceChildren(
      ...marks.flatMap(({ event, frame: at }, place) => [
        shape("path", { class: "rule", d: `M${x(at)} ${2 + (place % 3) * 11}V${height}` }),
        shape("text", { x: x(at), dx: 3, y: 11 + (place % 3) * 11 }, event),
      ]),
      shape("path", { class: "height", d: stairs.join("") }),
      shape("polyline", { class: "signal", points: pressed.join(" ") }),
      shape("text", { class: "height", x: 4, y: height - 44 }, seen.length ? "height" : ""),
      shape("text", { class: "signal", x: 4, y: height - 12 }, pressed.length ? "button" : ""),
      shape("path", { class: "now", d: `M${x(frame)} 0V${height}` }),
    );
  }
}

/** @param {SVGSVGElement} chart @param {Run} run @param {Trial | undefined} current @param {(trial: Trial) => void} choose */
export function drawOverlay(chart, run, current, choose) {
  const arcs = run.trials.filter((trial) => trial.heights.length > 1 && (!trial.left_out || trial === current));
  chart.parentElement?.toggleAttribute("hidden", arcs.length === 0);
  if (arcs.length === 0) return;
  const { width, height } = chart.getBoundingClientRect();
  const longest = Math.max(...arcs.map((trial) => trial.heights.length)) - 1;
  const top = Math.max(...arcs.map((trial) => Math.max(...trial.heights)), 0.1);
  const bottom = Math.min(...arcs.map((trial) => Math.min(...trial.heights)), 0);
  const x = (/** @type {number} */ frames) => 14 + ((frames + 1) / longest) * (width - 28);
  const y = (/** @type {number} */ level) => height - 24 - ((level - bottom) / (top - bottom)) * (height - 36);

  const every = 5 * Math.ceil(longest / 50);
  const ticks = Array.from({ length: Math.ceil(longest / every) }, (_, at) => at * every);
  chart.replaceChildren(
    ...ticks.flatMap((tick) => [
      shape("path", { class: "rule", d: `M${x(tick)} 0V${height - 20}` }),
      shape("text", { x: x(tick), y: height - 6, "text-anchor": "middle" }, String(tick)),
    ]),
  );
  const rank = (/** @type {Trial} */ trial) => Number(trial === current) + 2 * Number(run.isOdd(trial));
  for (const trial of arcs.sort((one, other) => rank(one) - rank(other))) {
    const points = trial.heights.map((level, at) => `${x(at - 1)},${y(level)}`).join(" ");
    const target = shape("polyline", { points, class: "target" });
    target.append(shape("title", {}, `Trial ${trial.number}`));
    target.addEventListener("click", () => choose(trial));
    chart.append(shape("polyline", { points, class: `${trial === current ? "current" : ""} ${run.isOdd(trial) ? "odd" : ""}` }), target);
  }
}
