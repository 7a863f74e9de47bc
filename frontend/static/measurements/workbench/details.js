// Shows only the fields that apply, and has the browser ask for them before gigabytes are sent.
import { find } from "./dom.js";

const form = find(document, "form[data-details]", HTMLFormElement);

/** @param {string} name @param {boolean} required */
function demand(name, required) {
  for (const field of form.querySelectorAll(`[name="${name}"]`)) field.toggleAttribute("required", required);
}

/** @param {string} selector @param {boolean} applies */
function show(selector, applies) {
  form.querySelector(selector)?.toggleAttribute("hidden", !applies);
}

function update() {
  const data = new FormData(form);
  const setup = data.get("setup");
  const hasSetup = setup instanceof File && setup.name !== "";
  const isNew = !data.get("configuration");
  const isBuffer = data.get("protocol") === "buffer";
  const takesCase = isBuffer || data.get("protocol") === "mixed";
  const isNamed = takesCase && data.get("case") === "other";

  show("[data-new-configuration]", isNew);
  show("[data-case]", takesCase);
  show('[data-field="case_name"]', isNamed);
  demand("game", isNew);
  demand("platform", isNew);
  demand("game_fps", isNew && !hasSetup && data.get("find_marks") !== "true");
  demand("case", isBuffer && !hasSetup);
  demand("case_name", isNamed);
}

form.addEventListener("change", update);
// A browser cannot point at a field that is folded away.
form.addEventListener("invalid", ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""), true);
addEventListener("pageshow", update);
update();
