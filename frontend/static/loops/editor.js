// Conveniences for the page editor, which works without them.

import { find } from "./elements.js";

for (const items of document.querySelectorAll(".items")) {
  const total = find(items, "[name$=TOTAL_FORMS]", HTMLInputElement);
  const max = find(items, "[name$=MAX_NUM_FORMS]", HTMLInputElement);
  const blank = find(items, "template", HTMLTemplateElement);
  const add = find(items, ":scope > button", HTMLButtonElement);
  // Going back in history may restore a count that the page no longer has.
  total.value = String(items.querySelectorAll(".item").length);
  add.hidden = Number(total.value) >= Number(max.value);
  add.addEventListener("click", () => {
    blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__prefix__", total.value));
    total.value = String(Number(total.value) + 1);
    add.hidden = Number(total.value) >= Number(max.value);
    blank.previousElementSibling?.querySelector("input")?.focus();
  });
}

// Far too many files are refused before the form is read, which would lose what was typed.
for (const chooser of document.querySelectorAll("input")) {
  const max = Number(chooser.dataset.max);
  if (!max) continue;
  chooser.addEventListener("change", () => {
    const isOver = (chooser.files?.length ?? 0) > max;
    chooser.setCustomValidity(isOver ? `A loop can have at most ${max} frames.` : "");
    chooser.reportValidity();
  });
}

for (const form of document.querySelectorAll("form")) {
  const question = form.dataset.confirm;
  if (question) form.addEventListener("submit", (event) => confirm(question) || event.preventDefault());
}
