// A published jump, and what the reader has chosen of it. `charts/playable/values.py` describes the fields.

/** @typedef {"measured" | "entered" | "derived" | "stand_in" | "rules"} Source */
/** @typedef {{value: number, label: string, remark: string}} Option */
/** @typedef {{rise: number, hold: number}} Top */
/** @typedef {Option & {heights: number[], tops: Top[]}} Arc */
/** @typedef {{title: string, source: Source, options: Option[], note: string, first: number}} Setting */
/** @typedef {"coyote" | "buffer"} Window */
/** @typedef {Window | "air_time" | "anticipation" | "buffer_delay" | "run_speed"} Name */
/** @typedef {Record<Window, boolean>} Switches */

/**
 * @typedef {object} Jump
 * @property {string} reference
 * @property {string} game
 * @property {string} name
 * @property {string} set_up
 * @property {number} fps
 * @property {string} credit
 * @property {string} path
 * @property {Record<Name, Setting>} settings
 */

/** @type {Record<Source, string>} */
export const SOURCES = {
  measured: "Measured",
  entered: "Entered by an editor",
  derived: "Derived",
  stand_in: "Stand-in",
  rules: "From its rules",
};

/** @param {number} count */
export const frames = (count) => `${count} frame${count === 1 ? "" : "s"}`;

export class Choices {
  /** The place of each chosen option. @type {Partial<Record<Name | "top", number>>} */
  picks = {};

  /**
   * @param {Jump} jump
   * @param {Switches} switches shared by both games, so that a swap changes only the game
   */
  constructor(jump, switches) {
    this.jump = jump;
    this.switches = switches;
  }

  /** @param {Name} name */
  option(name) {
    const { options, first } = this.jump.settings[name];
    return options[this.picks[name] ?? first];
  }

  get arc() {
    return /** @type {Arc} */ (this.option("air_time"));
  }

  get top() {
    return this.arc.tops[this.picks.top ?? 0] ?? this.arc.tops[0];
  }

  /**
   * The value that is played, which is 0 for a window that is switched off.
   * @param {Name} name
   */
  played(name) {
    return (name === "coyote" || name === "buffer") && !this.switches[name] ? 0 : this.option(name).value;
  }
}
