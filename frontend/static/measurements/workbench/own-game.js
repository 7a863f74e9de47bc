// Follows a game's clips as they are measured. It never reloads, since more may be uploading from the page.
import { find, make } from "./dom.js";
import { recall, remember } from "./tab-storage.js";

const PAUSE_MS = 1000;
const LONG_WAIT_MS = 30_000;

const root = find(document, "[data-game]", HTMLElement);
const parts = (/** @type {ParentNode} */ page) => [...page.querySelectorAll("[data-live]")];
// Each rendering has other CSRF tokens.
const markup = (/** @type {Element} */ part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
const shown = parts(root).map(markup);
/** @type {Set<string>} */
const followed = new Set();
let [timer, startedAt] = [0, performance.now()];

/** Puts in whatever has changed, and keeps what was typed or unfolded there. */
async function refresh() {
  const response = await fetch(location.pathname, { cache: "no-store" });
  if (!response.ok) throw new Error(response.statusText);
  const fresh = parts(new DOMParser().parseFromString(await response.text(), "text/html"));
  for (const [at, old] of parts(root).entries()) {
    const part = fresh[at];
    if (markup(part) === shown[at]) continue;
    shown[at] = markup(part);
    const focused = document.activeElement?.id;
    const before = [...old.querySelectorAll('input[id]:not([type="hidden"]), details[id]')];
    if (old.hasAttribute("data-stamp")) old.setAttribute("data-stamp", part.getAttribute("data-stamp") ?? "");
    old.replaceChildren(...part.childNodes);
    for (const was of before) {
      const now = document.getElementById(was.id);
      if (was instanceof HTMLInputElement && now instanceof HTMLInputElement) Object.assign(now, { value: was.value, checked: was.checked });
      else now?.toggleAttribute("open", was.hasAttribute("open"));
      if (was.id === focused) now?.focus({ preventScroll: true });
    }
  }
}

/** @param {string} words */
function say(words) {
  const status = root.querySelector(".working [data-status]");
  if (status && status.textContent !== words) status.textContent = words;
}

/** @param {Record<string, number | null>} progress by run, and null while it waits for a worker */
function showProgress(progress) {
  let done = 0;
  for (const run of Object.keys(progress)) followed.add(run);
  for (const run of followed) {
    const share = run in progress ? progress[run] : 1;
    const bar = root.querySelector(`[data-run="${run}"] progress`);
    if (bar instanceof HTMLProgressElement) bar.value = share ?? 0;
    done += share ?? 0;
  }
  if (done) root.querySelector("[data-overall]")?.setAttribute("value", String(done / followed.size));
  if (Object.values(progress).some((share) => share !== null)) startedAt = performance.now();
  say(performance.now() - startedAt > LONG_WAIT_MS ? "Still waiting: the workers are busy, or none is running." : "");
}

async function look() {
  try {
    const response = await fetch(root.dataset.game ?? "", { cache: "no-store" });
    if (response.redirected || response.status === 404) return say("Reload the page to see how far it has got.");
    const { stamp, progress } = await response.json();
    if (stamp !== find(root, "[data-stamp]", HTMLElement).dataset.stamp) await refresh();
    showProgress(progress);
  } catch {
    say("The site is not answering. Trying again.");
  }
  if (root.querySelector(".working")) lookSoon();
}

function lookSoon() {
  clearTimeout(timer);
  timer = setTimeout(look, PAUSE_MS);
}

for (const { name, isRefused, note } of recall("upload-notes") ?? []) {
  const subject = make("strong", {}, isRefused ? `${name} was not taken. ` : `${name}: `);
  find(root, "[data-upload-notes]", HTMLElement).append(make("p", { className: `notice ${isRefused ? "error" : ""}` }, subject, note));
}
remember("upload-notes", null);

root.addEventListener("clip-arrived", lookSoon);
if (root.querySelector(".working")) lookSoon();
