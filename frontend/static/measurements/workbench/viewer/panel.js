// One trial: the two frames at each event, and how it can be corrected.
import { make } from "../dom.js";
import { dropDraft, keepDraft } from "./drafts.js";

/**
 * @typedef {import("./run.js").Run} Run
 * @typedef {import("./run.js").Trial} Trial
 * @typedef {import("./run.js").Event} Event
 * @typedef {Record<string, string | number | boolean>} Change
 * @typedef {object} PanelContext
 * @property {Run} run
 * @property {Record<string, string>} alternatives
 * @property {string[]} kinds of trial that may be added
 * @property {boolean} mayCorrect
 * @property {boolean} isEditor
 * @property {boolean} isRefused
 * @property {() => number} frame
 * @property {(frame: number, trial?: Trial) => void} go
 * @property {(change: Change, onSaved?: () => void) => void} correct
 * @property {(key: number) => void} mark puts that event of the current trial, counted from 1, on the current frame
 * @property {(canvas: HTMLCanvasElement, frame: number, event: number) => void} paint
 */

/** @type {Record<string, string>} */
const NAMES = {
  input: "Input",
  release: "Release",
  left: "Left the ledge",
  rise: "Rise",
  apex: "Apex",
  fall: "Fall",
  landing: "Landing",
  anticipation: "wind-up",
  rise_to_apex: "up",
  apex_hold: "hold",
  fall_to_landing: "down",
  air_time: "air time",
  buffer_delay: "delay",
  jump: "jump",
  coyote: "coyote press",
  buffer: "buffer press",
  walk_off: "walk-off",
  dropped_frames: "Frames were dropped here.",
  tracking: "The character was lost here.",
};
/** @type {Record<string, string>} */
const LOOK_FOR = {
  input: "the button reaches the bottom",
  release: "the button starts back up",
  left: "first past the boundary",
  rise: "first move upward",
  apex: "first frame with no more rise",
  fall: "first move downward",
  landing: "first touch of the ground",
};

const WALK_OFF =
  "This creep shows where the ledge ends, and every coyote press is counted from there. If it is wrong, leave it out. " +
  "The presses then take the ledge from another walk-off, or you can mark “Left the ledge” in each.";

/** `key` lets the focus find the same control after the panel is drawn again. @param {string} key @param {string} label @param {() => void} act */
export function button(key, label, act) {
  return make("button", { type: "button", name: key, onclick: act }, label);
}

/** @param {PanelContext} context @param {Trial | undefined} current */
export function trialList({ run, go }, current) {
  const items = run.trials.map((trial) => {
    const item = button(`trial-${trial.number}`, String(trial.number), () => go(run.start(trial), trial));
    const remark = trial.left_out ? ", left out" : run.isOdd(trial) ? ", differs from the others" : "";
    item.className = trial.left_out ? "left-out" : remark && "odd";
    item.ariaLabel = item.title = `Trial ${trial.number}${remark}`;
    item.ariaPressed = String(trial === current);
    return item;
  });
  return items.length ? [make("span", { className: "small" }, "Trials"), ...items] : [];
}

/** Beside the picture, so that the frame is in view as it is marked. @param {PanelContext} context @param {Trial | undefined} trial */
export function markButtons({ run, mark, mayCorrect }, trial) {
  if (!trial || !mayCorrect || trial.kind === "walk_off") return [];
  const buttons = run.events(trial).map((event, at) => button(`mark-${event}`, NAMES[event], () => mark(at + 1)));
  return [make("p", { className: "small" }, `Mark this frame in trial ${trial.number} as its`), row(...buttons)];
}

/** @param {PanelContext} context @param {Trial | undefined} trial */
export function trialPanel(context, trial) {
  if (context.isRefused) return sightingsPanel(context);
  if (!trial) {
    const how = "Step to the frame in which the button reaches the bottom, and add a trial there. Then mark each of its events.";
    return [make("h2", {}, "No trial yet"), make("p", {}, context.mayCorrect && how)];
  }
  const warnings = [
    trial.left_out && `Left out${trial.left_out_by && ` by ${trial.left_out_by}`}: ${trial.left_out}`,
    !trial.left_out && context.run.isOdd(trial) && "Its counts differ from the other trials’.",
    trial.note,
    ...trial.doubts.map((doubt) => NAMES[doubt]),
  ];
  return [
    make("h2", {}, `Trial ${trial.number}: ${NAMES[trial.kind]}`, trial.added_by && `, added by ${trial.added_by}`),
    make("p", { className: "counts" }, counts(trial)),
    make("p", {}, trial.kind === "walk_off" && context.mayCorrect && WALK_OFF),
    make("p", { className: "warning" }, warnings.filter(Boolean).join(" ")),
    make("div", { className: "events" }, ...context.run.events(trial).map((event, at) => eventCard(context, trial, event, at + 1))),
    make("div", {}, context.mayCorrect && trialControls(context, trial)),
  ];
}

/** A refused capture has no trials, only what was seen before the engine stopped. @param {PanelContext} context */
function sightingsPanel({ run, go }) {
  const followed = run.timeline.boxes.some(Boolean) ? "The pink box is what Hangtime followed as the character." : "No character was followed.";
  const marks = run.timeline.button_box && " The yellow box is the button, and the blue line is the screen’s edge.";
  const links = run.sightings.map(({ name, frame }, at) => button(`sighting-${at}`, `${name} at ${frame}`, () => go(frame)));
  return [make("h2", {}, "What Hangtime saw"), make("p", {}, followed, marks), row(...links)];
}

/** @param {Trial} trial */
function counts(trial) {
  const counted = Object.keys(NAMES).filter((name) => trial.counts[name]);
  const parts = [
    trial.accepted !== null && (trial.accepted ? "accepted" : "refused"),
    trial.is_flipped && "seen to turn round",
    trial.offsets.length > 0 && `offset ${trial.offsets.join(" or ")}`,
    trial.response_ms !== null && `response ${Math.round(trial.response_ms)} ms`,
    counted.length > 0 && `in game frames: ${counted.map((name) => `${NAMES[name]} ${[...new Set(trial.counts[name])].join(" to ")}`).join(", ")}`,
  ];
  return parts.filter(Boolean).join(" · ").replace(/^./, (first) => first.toUpperCase());
}

/** @param {PanelContext} context @param {Trial} trial @param {Event} event @param {number} key */
function eventCard(context, trial, event, key) {
  const frame = trial[event];
  const moved = trial.corrections.find((each) => each.event === event);
  const other = trial.alternatives.find((each) => each.event === event);
  const change = (/** @type {string} */ action, /** @type {number | ""} */ to) => context.correct({ action, trial_id: trial.id, event, capture_frame: to });
  const mayMove = context.mayCorrect && context.run.correctable[trial.kind].includes(event);
  const mayVary = mayMove && context.isEditor && event in context.alternatives;
  const alternative = button(`alternative-${event}`, other ? "No alternative" : "Alternative here", () => change("alternative", other ? "" : context.frame()));
  alternative.title = context.alternatives[event] ?? "";
  const earlier = trial.earlier[event];
  const canUndo = moved && (earlier !== undefined || !(trial.added_by && event === "input"));
  const restored = earlier ?? moved?.engine_capture_frame ?? null;

  const card = make(
    "section",
    { className: "event" },
    make("h3", {}, NAMES[event], make("span", { className: "small" }, LOOK_FOR[event])),
    frame === null ? make("p", { className: "small" }, "Not marked.") : pair(context, trial, event, frame),
    trial.slack[event]?.some(Boolean) && make("p", { className: "small warning" }, "The picture does not settle this. Marking it does."),
    moved && !trial.added_by && make("p", { className: "small" }, `Set by ${moved.by}; the engine had ${moved.engine_capture_frame ?? "none"}.`),
    other && make("p", { className: "small" }, `${other.label}: frame ${other.frame}.`),
    mayMove &&
      make(
        "div",
        { className: "actions" },
        button(`move-${event}`, `Put here (${key})`, () => change("move", context.frame())),
        canUndo && button(`undo-${event}`, restored === null ? "Undo: unmark it" : `Undo: back to ${restored}`, () => change("undo", "")),
        mayVary && alternative,
      ),
  );
  Object.assign(card.dataset, { event, frame: frame ?? "" });
  return card;
}

/** @param {PanelContext} context @param {Trial} trial @param {Event} event @param {number} frame */
function pair(context, trial, event, frame) {
  const both = button(`go-${event}`, "", () => context.go(frame, trial));
  both.className = "pair";
  both.title = "Go to this frame";
  for (const [at, label] of /** @type {const} */ ([[frame - 1, "Before"], [frame, "Frame"]])) {
    const canvas = make("canvas", { width: 310, height: 200 });
    both.append(make("span", {}, canvas, at >= 0 && `${label} ${at}`));
    if (at >= 0) context.paint(canvas, at, frame);
  }
  return both;
}

/** @param {PanelContext} context @param {Trial} trial */
function trialControls(context, trial) {
  const { run, correct } = context;
  const id = trial.id;
  const correctable = run.correctable[trial.kind];
  const moved = (/** @type {string} */ event) => trial.corrections.some((each) => each.event === event);
  const undo = (/** @type {string} */ event) => moved(event) && button(`undo-${event}`, "Undo", () => correct({ action: "undo", trial_id: id, event }));
  const outcome = (/** @type {string} */ label, /** @type {boolean} */ accepted) =>
    button(`accepted-${accepted}`, label, () => correct({ action: "move", trial_id: id, event: "accepted", accepted }));
  const amount = (/** @type {string} */ event, /** @type {string} */ label, /** @type {number | undefined} */ value, scale = 1) => {
    const input = make("input", { type: "number", name: event, min: "0", required: true, value: String(value ?? "") });
    return form(context, trial, label, input, "Set", undo(event), (typed) => ({ action: "move", event, [event]: Number(typed) / scale }));
  };
  const controls = make("div", {});
  if (correctable.includes("accepted")) controls.append(row("The game", outcome("Accepted it", true), outcome("Refused it", false), undo("accepted")));
  if (trial.flipped !== null) {
    const label = trial.flipped ? "It did not change direction" : "It changed direction before the landing";
    controls.append(row(button("flip", label, () => correct({ action: "flip", trial_id: id, flipped: !trial.flipped }))));
  }
  if (correctable.includes("anticipation")) controls.append(amount("anticipation", "Wind-up before the rise, in game frames", trial.counts.anticipation?.[0]));
  if (correctable.includes("speed")) {
    controls.append(amount("speed", "Speed, in per cent of the screen’s width a second", trial.speed === null ? undefined : Math.round(100 * trial.speed), 100));
  }
  if (trial.left_out_by) {
    controls.append(row(button("count", "Count it again", () => correct({ action: "count", trial_id: id }))));
  } else {
    const input = make("input", { name: "reason", maxLength: 500, required: true });
    controls.append(form(context, trial, "Why it should not count (shown with the trial)", input, "Leave it out", false, (reason) => ({ action: "leave_out", reason })));
  }
  if (trial.added_by) controls.append(row(button("remove", "Remove this trial", () => correct({ action: "remove", trial_id: id }))));
  return controls;
}

/** @param {...(Node | string | false)} parts */
export function row(...parts) {
  return make("div", { className: "actions" }, ...parts);
}

/**
 * @param {PanelContext} context @param {Trial} trial @param {string} label @param {HTMLInputElement} input @param {string} verb
 * @param {Node | false} extra @param {(typed: string) => Change} change @returns {Node}
 */
function form({ correct }, trial, label, input, verb, extra, change) {
  keepDraft(trial.id, input);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    correct({ ...change(input.value), trial_id: trial.id }, () => dropDraft(trial.id, input.name));
  };
  return make("form", { onsubmit }, make("label", {}, label, input), make("button", { name: `send-${input.name}` }, verb), extra);
}
