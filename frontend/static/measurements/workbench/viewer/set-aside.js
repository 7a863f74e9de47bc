// The presses that are no trial: why, and how to make one a trial all the same.
import { make } from "../dom.js";
import { button, row } from "./panel.js";

/** @param {import("./panel.js").PanelContext} context @returns {Node[]} */
export function setAsidePanel({ run, frame, go, correct, kinds, mayCorrect }) {
  if (!run.play.length) return [];
  const here = run.play.find((press) => press.input === frame());
  const list = run.play.map((press) => {
    const item = button(`aside-${press.input}`, String(press.input), () => go(press.input));
    item.ariaLabel = item.title = `Press set aside at frame ${press.input}`;
    item.ariaPressed = String(press === here);
    return item;
  });
  const chooser = make("div", { className: "trial-list" }, make("span", { className: "small" }, "Set aside, by frame:"), ...list);
  if (!here) return [chooser];
  const offers = kinds.map((kind) => button(`make-${kind}`, `Make it a ${kind} trial`, () => correct({ action: "add", kind, capture_frame: here.input })));
  const why = make("p", {}, make("strong", {}, `The press at frame ${here.input} is set aside. `), here.note);
  const next = make("p", { className: "small" }, "You then mark its other events yourself.");
  return [chooser, make("div", { className: "notice" }, why, mayCorrect && row(...offers), mayCorrect && next)];
}
