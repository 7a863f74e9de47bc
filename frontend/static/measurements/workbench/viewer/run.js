// A run's trials and what was tracked, and where each kind of step leads.
import { clamp } from "../dom.js";

/**
 * @typedef {[number, number, number, number]} Box
 * @typedef {object} Timeline
 * @property {number} frames
 * @property {number} width
 * @property {number} height
 * @property {number} capture_fps
 * @property {number} game_fps
 * @property {number[]} shown the first capture frame of each game frame
 * @property {(Box | null)[]} boxes
 * @property {(number | null)[]} heights
 * @property {number[]} button for each capture frame
 * @property {Box | null} button_box
 *
 * @typedef {"input" | "release" | "left" | "rise" | "apex" | "fall" | "landing"} Event
 * @typedef {Record<Event, number | null> & TrialDetails} Trial
 * @typedef {object} TrialDetails
 * @property {string} id
 * @property {number} number
 * @property {string} kind
 * @property {Record<string, number[]>} counts
 * @property {Record<string, number[]>} slack
 * @property {number[]} heights
 * @property {number[]} offsets
 * @property {number | null} response_ms
 * @property {number | null} speed
 * @property {boolean | null} accepted
 * @property {boolean} is_flipped
 * @property {boolean | null} flipped whether its change of direction is ticked; null where none is needed
 * @property {Record<string, number>} earlier what Undo restores, where a person had set the event before
 * @property {string[]} doubts
 * @property {string} note
 * @property {string} left_out
 * @property {string} left_out_by
 * @property {string} added_by
 * @property {{event: string, engine_capture_frame: number | null, by: string}[]} corrections
 * @property {{event: string, label: string, frame: number}[]} alternatives
 *
 * @typedef {{trial: Trial, event: Event, frame: number}} Moment
 * @typedef {{frame: number, name: string, reason: string}} Sighting something seen that belongs to no trial
 * @typedef {{input: number, reason: string, note: string}} SetAside a press that is no trial
 * @typedef {[number, number]} Point
 * @typedef {object} RunData
 * @property {Timeline} timeline
 * @property {Trial[]} trials
 * @property {SetAside[]} play
 * @property {Record<string, string[]>} correctable
 * @property {Sighting[]} sightings in order of time
 * @property {Point[]} outline the screen's edge in the marked frame
 * @property {{frames: number[], matrices: number[][]} | null} camera from the marked frame to each of `frames`
 */

/** @type {Event[]} */
const EVENTS = ["left", "input", "rise", "apex", "fall", "landing", "release"];

/** Its index, or -1. @param {number[]} rising @param {number} value */
function lastAtOrBefore(rising, value) {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export class Run {
  /** @type {Trial[]} in order of time */
  trials = [];
  /** @type {Moment[]} */
  moments = [];
  /** @type {SetAside[]} */
  play = [];
  /** @type {Sighting[]} with the presses that are set aside */
  sightings = [];

  /** @param {RunData} data */
  constructor({ timeline, trials, play, correctable, sightings, outline, camera }) {
    this.timeline = timeline;
    this.otherSightings = sightings;
    this.outline = outline;
    this.camera = camera;
    this.correctable = correctable;
    this.replace(trials, play);
  }

  /** @param {Trial[]} trials @param {SetAside[]} play */
  replace(trials, play) {
    this.play = play;
    this.sightings = [...this.otherSightings, ...play.map((press) => ({ frame: press.input, name: "press set aside", reason: "" }))];
    const own = (/** @type {Trial} */ trial) =>
      this.events(trial).flatMap((event) => (trial[event] === null ? [] : [{ trial, event, frame: trial[event] }]));
    this.moments = trials.flatMap(own).sort((one, other) => one.frame - other.frame);
    this.trials = [...trials].sort((one, other) => this.start(one) - this.start(other));
  }

  /** @param {Trial} trial @returns {Event[]} */
  events(trial) {
    if (trial.kind === "walk_off") return EVENTS.filter((event) => trial[event] !== null);
    return this.correctable[trial.kind].flatMap((name) => EVENTS.filter((event) => event === name));
  }

  /** @param {Trial} trial */
  start(trial) {
    return trial.input ?? trial.rise ?? trial.left ?? trial.fall ?? 0;
  }

  /** The trial being played at `frame`. @param {number} frame @returns {Trial | undefined} */
  trialAt(frame) {
    const lead = this.timeline.capture_fps / 10;
    return this.trials.filter((trial) => this.start(trial) - lead <= frame).at(-1) ?? this.trials[0];
  }

  /** Its first and last frames, but for the release, which may come at any time. @param {Trial} trial */
  span(trial) {
    const frames = EVENTS.flatMap((event) => (event === "release" ? [] : (trial[event] ?? [])));
    return [Math.min(this.start(trial), ...frames), Math.max(this.start(trial), ...frames)];
  }

  /**
   * The trial that a step enters, or else `current`, any of whose events may belong between two trials.
   * @param {Trial | undefined} current @param {number} from @param {number} to
   */
  entered(current, from, to) {
    if (!current) return this.trialAt(to);
    const [first, last] = this.span(current);
    const at = this.trials.indexOf(current);
    const beyond = to > from ? this.trials.slice(at + 1) : this.trials.slice(0, at).reverse();
    const crossed = beyond.filter((other) => {
      const [start, end] = this.span(other);
      // A buffer press lies within a jump, so one that overlaps this trial begins only at its rise.
      const isWithin = other.kind === "buffer" && current.kind === "jump" && current.landing === null;
      if (to < from) return to < first && to <= (end < first ? end : (other.rise ?? start));
      return to > last && to >= (start > last && !isWithin ? start : (other.rise ?? Infinity));
    });
    return crossed.at(-1) ?? current;
  }

  /** -1 before the first, and where nothing was tracked. @param {number} frame */
  gameFrame(frame) {
    return lastAtOrBefore(this.timeline.shown, frame);
  }

  /** Where a point of the marked frame is in `frame`. @param {Point} point @param {number} frame @returns {Point} */
  moved([x, y], frame) {
    const matrix = this.camera?.matrices[Math.max(lastAtOrBefore(this.camera.frames, frame), 0)];
    return matrix ? [matrix[0] * x + matrix[1] * y + matrix[2], matrix[3] * x + matrix[4] * y + matrix[5]] : [x, y];
  }

  /** @param {number} frame @returns {Box | null} */
  buttonBox(frame) {
    if (!this.timeline.button_box) return null;
    const [left, top, width, height] = this.timeline.button_box;
    const [x, y] = this.moved([left + width / 2, top + height / 2], frame);
    return [x - width / 2, y - height / 2, width, height];
  }

  /** @param {number} frame */
  box(frame) {
    return this.timeline.boxes[this.gameFrame(frame)] ?? null;
  }

  /** @param {string} unit @param {number} way 1 or -1 @param {number} frame @param {Trial | undefined} trial @returns {{frame: number, trial?: Trial}} */
  step(unit, way, frame, trial) {
    const { frames, shown, capture_fps, game_fps } = this.timeline;
    const within = (/** @type {number} */ index) => ({ frame: clamp(index, 0, frames - 1) });
    if (unit === "trial") {
      const next = trial && this.trials[this.trials.indexOf(trial) + way];
      return next ? { frame: this.start(next), trial: next } : { frame, trial };
    }
    if (unit === "event") {
      const all = [...this.moments, ...this.sightings].sort((one, other) => one.frame - other.frame);
      const beyond = all.filter((moment) => (moment.frame - frame) * way > 0);
      return beyond.at(way > 0 ? 0 : -1) ?? { frame, trial };
    }
    if (unit === "capture") return within(frame + way);
    const next = way > 0 ? shown[this.gameFrame(frame) + 1] : shown[this.gameFrame(frame - 1)];
    return within(next ?? frame + way * Math.max(Math.round(capture_fps / game_fps), 1));
  }

  /** Whether one of its counts contradicts at least half of the others of its kind. @param {Trial} trial */
  isOdd(trial) {
    const others = this.trials.filter((other) => other !== trial && other.kind === trial.kind && !other.left_out);
    return Object.entries(trial.counts).some(([name, [min, max]]) => {
      const counts = others.flatMap((other) => (other.counts[name] ? [other.counts[name]] : []));
      return counts.length > 0 && 2 * counts.filter(([low, high]) => low > max || high < min).length >= counts.length;
    });
  }
}
