// "Use this jump": the recipe as a table and as text to copy.

import "../../../publishing/citation.js"; // works the buttons that copy
import { frames } from "./choices.js";
import { find, make, radios, small } from "./elements.js";
import { readSize, recipeFor } from "./recipe.js";
import { asJson, forGodot, forUnity } from "./snippets.js";

const FORMATS = { json: asJson, godot: forGodot, unity: forUnity };

export class UsePanel {
  #fold;
  #size;
  #choices;

  /**
   * @param {HTMLElement} fold
   * @param {import("./choices.js").Choices} choices
   */
  constructor(fold, choices) {
    this.#fold = fold;
    this.#choices = choices;
    this.#size = /** @type {HTMLInputElement} */ (find(fold, "[data-size]"));
    this.#size.addEventListener("input", () => this.#showRecipe());
    // Where there is no clipboard the text is selected instead, so it must be in sight.
    for (const code of fold.querySelectorAll(".feel-code")) {
      find(code, "button").addEventListener("click", () => find(code, "details").setAttribute("open", ""));
    }
  }

  /** @param {import("./choices.js").Choices} choices */
  show(choices) {
    this.#choices = choices;
    this.#showTops();
    this.#showRecipe();
  }

  #showTops() {
    const { arc, top, picks } = this.#choices;
    const options = arc.tops.map(({ rise, hold }) => ({
      label: `${frames(rise)} rising, then ${hold ? frames(hold) : "no time"} at the top`,
      remark: "",
    }));
    const inputs = radios("feel-top", options, arc.tops.indexOf(top), (place) => {
      picks.top = place;
      this.#showRecipe();
    });
    const legend = make("legend", {}, "The top of the jump is not settled to the frame. Choose one end of its bounds.");
    const shown = options.length > 1 ? [make("fieldset", {}, legend, ...inputs)] : [];
    find(this.#fold, "[data-tops]").replaceChildren(...shown);
  }

  #showRecipe() {
    const read = readSize(this.#size.value);
    const shown = find(this.#fold, "[data-recipe]");
    shown.hidden = "error" in read;
    this.#size.ariaInvalid = String("error" in read);
    find(this.#fold, "[data-size-error]").textContent = "error" in read ? read.error : "";
    if ("error" in read) return;
    const recipe = recipeFor(this.#choices, read.size);
    find(shown, "tbody").replaceChildren(...Object.values(recipe.quantities).map(row));
    for (const [format, write] of Object.entries(FORMATS)) {
      find(shown, `[data-format=${format}]`).textContent = write(recipe);
    }
    // What was copied is no longer what is shown.
    for (const status of shown.querySelectorAll("[role=status]")) status.textContent = "";
  }
}

/** @param {import("./recipe.js").Quantity} quantity */
function row({ title, value, unit, frames: count, from }) {
  const amount = `${Number(value.toPrecision(4))} ${unit}`;
  const cell = make("td", {}, amount, " ", count ? small(frames(count)) : "");
  return make("tr", {}, make("th", { scope: "row" }, title), cell, make("td", {}, small(from)));
}
