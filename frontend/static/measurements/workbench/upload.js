// Has the form checked, then sends the video in pieces. If it is refused, the chosen file is still chosen.
import { find, make } from "./dom.js";
import { fingerprint, sha256 } from "./identity.js";
import { Transfer } from "./tus.js";

const form = find(document, "form[data-begin]", HTMLFormElement);
const chooser = find(form, '[name="video"]', HTMLInputElement);
const button = find(form, "button.primary", HTMLButtonElement);
const pauser = find(form, "[data-pause]", HTMLButtonElement);
const bar = find(form, "progress", HTMLProgressElement);
const status = find(form, "[data-status]", HTMLElement);
const problem = find(form, "[data-problem]", HTMLElement);

/** @param {boolean} busy */
function setBusy(busy) {
  button.disabled = chooser.disabled = busy;
  pauser.hidden = true;
  status.textContent = busy ? "Checking the file…" : "";
  onbeforeunload = busy ? (event) => event.preventDefault() : null;
}

/** @param {Record<string, string[]>} errors by field */
function showErrors(errors) {
  for (const old of form.querySelectorAll(".errorlist")) old.remove();
  for (const old of form.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  for (const [name, messages] of Object.entries(errors)) {
    const field = form.querySelector(`[data-field="${name}"]`);
    field?.append(make("p", { className: "errorlist" }, messages.join(" ")));
    field?.querySelector("input, select")?.setAttribute("aria-invalid", "true");
    field?.closest("details")?.setAttribute("open", "");
  }
  problem.textContent = Object.values(errors).flat().join(" ");
  problem.hidden = !problem.textContent;
}

/** @param {File} file @returns {Promise<{url: string, next: string, errors?: Record<string, string[]>}>} */
async function begin(file) {
  const body = new FormData(form); // without the video, whose field is disabled
  const about = { length: file.size, file_name: file.name, fingerprint: await fingerprint(file), sha256: await sha256(file) };
  for (const [name, value] of Object.entries(about)) body.set(name, String(value));
  const response = await fetch(form.dataset.begin ?? "", { method: "POST", body }).catch(() => null);
  if (response?.redirected || response?.status === 403) throw new Error("You are no longer signed in. Sign in again, then reload this page.");
  if (response?.status === 413) throw new Error("The setup file is far too large. Choose the small JSON file of marks.");
  if (!response?.ok) throw new Error("The site is not answering. Check your connection, then press Upload again.");
  return response.json();
}

/** @param {File} file @param {string} url */
function send(file, url) {
  const token = find(form, '[name="csrfmiddlewaretoken"]', HTMLInputElement).value;
  const transfer = new Transfer(file, url, token, (sent, troubled) => {
    if (!troubled) bar.value = sent / (file.size || 1);
    const words = sent < file.size ? `${Math.floor(bar.value * 20) * 5} % sent` : "Storing the file…";
    status.textContent = troubled ? "The connection dropped. Nothing is lost: trying again." : words;
  });
  bar.hidden = pauser.hidden = false;
  bar.scrollIntoView({ block: "nearest" });
  pauser.onclick = () => transfer.stop();
  return transfer.run();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const file = chooser.files?.[0];
  if (!file) return;
  showErrors({});
  setBusy(true);
  try {
    const { url, next, errors } = await begin(file);
    const isWhole = !errors && (await send(file, url));
    setBusy(false);
    if (errors) showErrors(errors);
    else if (isWhole) location.assign(next);
    else status.textContent = "Paused. Press Upload to carry on.";
  } catch (error) {
    setBusy(false);
    showErrors({ "": [error instanceof Error ? error.message : String(error)] });
  }
});

/** @param {Record<string, string | number | boolean | null>} details as it was typed before the page was left */
function refill(details) {
  const cases = find(form, '[name="case"]', HTMLSelectElement).options;
  const named = ![...cases].some(({ value }) => value === details.case) && { case: "other", case_name: details.case };
  for (const [name, value] of Object.entries({ ...details, ...named, agree_to_licence: true })) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
    else if (field && "value" in field) field.value = String(value ?? "");
  }
  form.dispatchEvent(new Event("change"));
}

chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  const known = file && document.querySelector(`[data-unfinished="${await fingerprint(file)}"]`);
  if (!known) return;
  refill(JSON.parse(find(known, "script", HTMLScriptElement).text));
  known.remove();
  form.requestSubmit();
});
