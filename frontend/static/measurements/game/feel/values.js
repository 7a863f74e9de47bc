// The list of what is played: each value, where it came from, and the choices that its figure leaves.

import { SOURCES } from "./choices.js";
import { find, make, radios } from "./elements.js";

/**
 * @param {HTMLElement} fold
 * @param {import("./choices.js").Choices} choices
 * @param {() => void} changed
 */
export function showValues(fold, choices, changed) {
  const names = /** @type {import("./choices.js").Name[]} */ (Object.keys(choices.jump.settings));
  const count = names.filter((name) => choices.jump.settings[name].options.length > 1).length;
  find(fold, "[data-values]").replaceChildren(...names.map((name) => row(name, choices, changed)));
  find(fold, "[data-choice-count]").textContent = count ? `(${count} choice${count > 1 ? "s" : ""})` : "";
}

/**
 * @param {import("./choices.js").Name} name
 * @param {import("./choices.js").Choices} choices
 * @param {() => void} changed
 */
function row(name, choices, changed) {
  const { title, source, options, note } = choices.jump.settings[name];
  const option = choices.option(name);
  const badge = make("span", { className: "feel-source" }, SOURCES[source]);
  badge.dataset.source = source;
  const isChoice = options.length > 1;
  const shown = make(isChoice ? "fieldset" : "div", { className: "feel-value" });
  shown.dataset.value = name;
  if (isChoice) {
    const inputs = radios(`feel-${name}`, options, options.indexOf(option), (place) => {
      choices.picks[name] = place;
      changed();
    });
    shown.append(make("legend", {}, make("b", {}, title), " ", badge), ...inputs);
  } else {
    shown.append(make("p", {}, make("span", {}, make("b", {}, title), " ", option.label), " ", badge));
  }
  const said = `${isChoice ? "" : option.remark} ${note}`.trim();
  if (said) shown.append(make("p", { className: "small" }, said));
  return shown;
}
