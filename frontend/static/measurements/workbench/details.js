// Shows only the fields that apply, and has the browser ask for them before gigabytes are sent.
import { find } from "./dom.js";

const form = find(document, "form[data-details]", HTMLFormElement);

/** @param {string} name @param {boolean} required */
function demand(name, required) {
  for (const field of form.querySelectorAll(`[name="${name}"]`)) field.toggleAttribute("required", required);
}

function update() {
  const data = new FormData(form);
  const setup = data.get("setup");
  const hasSetup = setup instanceof File && setup.name !== "";
  const isNew = !data.get("configuration");
  const isBuffer = data.get("protocol") === "buffer";
  const takesCase = isBuffer || data.get("protocol") === "mixed";
  const isNamed = takesCase && data.get("case") === "other";

  find(form, "[data-new-configuration]", HTMLElement).hidden = !isNew;
  find(form, "[data-case]", HTMLElement).hidden = !takesCase;
  find(form, '[data-field="case_name"]', HTMLElement).hidden = !isNamed;
  demand("game", isNew);
  demand("platform", isNew);
  demand("game_fps", isNew && !hasSetup);
  demand("case", isBuffer && !hasSetup);
  demand("case_name", isNamed);
}

form.addEventListener("change", update);
addEventListener("pageshow", update);
update();
