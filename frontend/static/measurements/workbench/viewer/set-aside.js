// The presses that are no trial: why, and how to make one a trial all the same.
import { make } from "../dom.js";
import { button, row } from "./panel.js";

/** @param {import("./panel.js").PanelContext} context @returns {Node[]} */
export function setAsidePanel({ run, frame, go, correct, kinds, mayCorrect }) {
  if (!run.play.length) return [];
  const here = run.play.find((press) => press.input === frame());
  const before = run.play.filter((press) => press.input < frame()).at(-1) ?? run.play[run.play.length - 1];
  const after = run.play.find((press) => press.input > frame()) ?? run.play[0];
  const steps = /** @type {const} */ ([["Previous", before], ["Next", after]]).map(([way, press]) => {
    const item = button(`aside-${way}`, way, () => go(press.input, run.trialAt(press.input)));
    item.ariaLabel = `${way} press set aside`;
    return item;
  });
  const count = `${run.play.length} ${run.play.length === 1 ? "press is" : "presses are"} set aside`;
  const chooser = make("div", { className: "trial-list" }, make("span", { className: "small" }, count), ...steps);
  if (!here) return [chooser];
  const offers = kinds.map((kind) => button(`make-${kind}`, `Make it a ${kind} trial`, () => correct({ action: "add", kind, capture_frame: here.input })));
  const why = make("p", {}, make("strong", {}, `The press at frame ${here.input} is set aside. `), here.note);
  const next = make("p", { className: "small" }, "You then mark its other events yourself.");
  return [chooser, make("div", { className: "notice" }, why, mayCorrect && row(...offers), mayCorrect && next)];
}
