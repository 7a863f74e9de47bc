// The presses that are no trial: why, and how to make one a trial all the same.
import { make } from "../dom.js";
import { button, row } from "./panel.js";

/** @type {Record<string, string>} any other is most likely a jump */
const LIKELIEST = { coyote_press: "coyote", buffer_press: "buffer", in_the_air: "buffer" };

/** @param {import("./panel.js").PanelContext} context @returns {Node[]} */
export function setAsideList({ run, frame, go }) {
  if (!run.play.length) return [];
  const before = run.play.filter((press) => press.input < frame()).at(-1) ?? run.play[run.play.length - 1];
  const after = run.play.find((press) => press.input > frame()) ?? run.play[0];
  const steps = /** @type {const} */ ([["Previous", before], ["Next", after]]).map(([way, press]) => {
    const item = button(`aside-${way}`, way, () => go(press.input, run.trialAt(press.input)));
    item.ariaLabel = `${way} press set aside`;
    return item;
  });
  const count = `${run.play.length} ${run.play.length === 1 ? "press is" : "presses are"} set aside`;
  return [make("div", { className: "trial-list" }, make("span", { className: "small" }, count), ...steps)];
}

/** Empty unless such a press is on the current frame. @param {import("./panel.js").PanelContext} context @returns {Node[]} */
export function setAsideOffer({ run, frame, correct, kinds, mayCorrect }) {
  const here = run.play.find((press) => press.input === frame());
  if (!here) return [];
  const likeliest = LIKELIEST[here.reason] ?? "jump";
  const offers = kinds.map((kind) => {
    const offer = button(`make-${kind}`, `Make it a ${kind} trial`, () => correct({ action: "add", kind, capture_frame: here.input }));
    offer.classList.toggle("primary", kind === likeliest);
    return offer;
  });
  const why = make("p", {}, make("strong", {}, `The press at frame ${here.input} is set aside. `), here.note);
  const next = kinds.includes(likeliest) ? "You then mark its other events yourself." : `To count it as a ${likeliest} trial, change the run’s details to mixed play.`;
  return [make("div", { className: "notice" }, why, mayCorrect && row(...offers), mayCorrect && make("p", { className: "small" }, next))];
}
