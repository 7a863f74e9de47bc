// Keeps what was typed into the upload form, which a phone may reload while its camera roll is open.
import { find } from "./dom.js";
import { recall, remember } from "./tab-storage.js";

/** @typedef {Record<string, string | number | boolean | null>} Typed */

export class Draft {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.key = form.dataset.draft;
    const kept = this.key && recall(this.key);
    // A link that names a game says as much as typing it.
    this.isBlank = Boolean(this.key) && !location.search && !kept;
    if (kept && !location.search) this.#fill(kept);
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "video") return;
      this.isBlank = false;
      this.keep();
    });
  }

  keep() {
    const entries = [...new FormData(this.form)].filter(([name, value]) => typeof value === "string" && name !== "csrfmiddlewaretoken");
    if (this.key) remember(this.key, Object.fromEntries(entries));
  }

  /** Once the site has the details. */
  forget() {
    if (this.key) remember(this.key, null);
  }

  /** Takes an unfinished upload's details, unless anything was typed. @param {Typed} details */
  resume(details) {
    if (!this.isBlank) return false;
    const cases = find(this.form, '[name="case"]', HTMLSelectElement).options;
    const named = details.case && ![...cases].some(({ value }) => value === details.case) ? { case: "other", case_name: details.case } : null;
    this.#fill({ ...details, ...named, agree_to_licence: details.is_private ? "private" : "true" });
    this.isBlank = false;
    return true;
  }

  /** @param {Typed} typed */
  #fill(typed) {
    for (const [name, value] of Object.entries(typed)) {
      const field = this.form.elements.namedItem(name);
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
      else if (field && "value" in field) field.value = String(value ?? "");
    }
    this.form.dispatchEvent(new Event("change"));
  }
}
