// Finds and makes the player's elements. Words only ever go in as text, because users name the games.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 */
export const find = (root, selector) => /** @type {T} */ (root.querySelector(selector));

/**
 * @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} text */
export const small = (text) => make("span", { className: "small" }, text);

/**
 * @param {string} name
 * @param {readonly {label: string, remark: string}[]} options
 * @param {number} chosen
 * @param {(place: number) => void} choose
 */
export function radios(name, options, chosen, choose) {
  return options.map(({ label, remark }, place) => {
    const input = make("input", { type: "radio", name, checked: place === chosen, onchange: () => choose(place) });
    return make("label", {}, input, make("span", {}, label, " ", small(remark)));
  });
}
