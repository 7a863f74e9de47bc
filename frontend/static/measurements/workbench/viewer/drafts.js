// What someone has typed and not yet sent. It outlasts every drawing of the panel.

/** @type {Map<string, string>} */
const drafts = new Map();

/** @param {string} trialId @param {HTMLInputElement} input */
export function keepDraft(trialId, input) {
  const key = `${trialId} ${input.name}`;
  input.value = drafts.get(key) ?? input.value;
  input.addEventListener("input", () => drafts.set(key, input.value));
}

/** @param {string} trialId @param {string} name */
export function dropDraft(trialId, name) {
  drafts.delete(`${trialId} ${name}`);
}
