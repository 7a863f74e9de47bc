// Sends the form with a progress bar. If it is refused, the chosen file is still chosen.
import { find } from "./dom.js";

const form = find(document, "form[data-upload]", HTMLFormElement);
const button = find(form, "button.primary", HTMLButtonElement);
const bar = find(form, "progress", HTMLProgressElement);
const status = find(form, "[data-status]", HTMLElement);
const problem = find(form, "[data-problem]", HTMLElement);

/** @param {boolean} busy */
function setBusy(busy) {
  button.disabled = busy;
  bar.hidden = !busy;
  status.textContent = "";
  onbeforeunload = busy ? (event) => event.preventDefault() : null;
}

/** @param {Record<string, string[]>} errors by field */
function showErrors(errors) {
  for (const old of form.querySelectorAll(".errorlist")) old.remove();
  for (const old of form.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  for (const [name, messages] of Object.entries(errors)) {
    const field = form.querySelector(`[data-field="${name}"]`);
    const note = Object.assign(document.createElement("p"), { className: "errorlist", textContent: messages.join(" ") });
    field?.append(note);
    field?.querySelector("input, select")?.setAttribute("aria-invalid", "true");
    field?.closest("details")?.setAttribute("open", "");
  }
  problem.textContent = Object.values(errors).flat().join(" ");
  problem.hidden = !problem.textContent;
}

/** @param {XMLHttpRequest} request */
function finish(request) {
  setBusy(false);
  const answer = request.response ?? {};
  if (answer.location) return location.assign(answer.location);
  const signedOut = request.status === 200 || request.status === 403;
  const otherwise = signedOut
    ? "You are no longer signed in. Sign in again, then reload this page."
    : "The upload did not get through. Check your connection, then press Upload again.";
  showErrors(answer.errors ?? { "": [answer.detail ?? otherwise] });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const data = new FormData(form);
  const video = data.get("video");
  const largest = Number(form.dataset.largest);
  if (video instanceof File && video.size > largest) {
    return showErrors({ video: [`This file is over the limit of ${largest / 1e9} GB. Trim it to the trials.`] });
  }
  showErrors({});
  setBusy(true);
  const request = new XMLHttpRequest(); // fetch cannot report an upload's progress
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = total ? loaded / total : 0;
    status.textContent = loaded < total ? `${Math.floor(bar.value * 10) * 10} % sent` : "Storing the file…";
  });
  request.addEventListener("loadend", () => finish(request));
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  request.send(data);
});
