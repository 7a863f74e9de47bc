// Sends the chosen clips in turn, so that the first is measured while the rest are on their way.
import { Clip } from "./clip.js";
import { find, make } from "./dom.js";
import { Draft } from "./draft.js";
import { remember } from "./tab-storage.js";

const form = find(document, "form[data-begin]", HTMLFormElement);
const chooser = find(form, '[name="video"]', HTMLInputElement);
const list = find(form, "[data-chosen]", HTMLElement);
const button = find(form, "[data-upload]", HTMLButtonElement);
const pauser = find(form, "[data-pause]", HTMLButtonElement);
const status = find(form, "[data-status]", HTMLElement);
const problem = find(form, "[data-problem]", HTMLElement);
const draft = new Draft(form);
/** @type {Clip[]} */
let clips = [];
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let awake;

/** @param {boolean} busy */
function setBusy(busy) {
  button.disabled = find(form, "[data-fields]", HTMLElement).hidden = busy;
  pauser.hidden = !busy;
  status.textContent = "";
  onbeforeunload = busy ? (event) => event.preventDefault() : null;
  // A phone that locks its screen stops sending.
  awake?.then((lock) => lock?.release());
  awake = busy ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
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
  if (!problem.hidden) (form.querySelector(".errorlist") ?? problem).scrollIntoView({ block: "center" });
}

/** @param {Clip[]} now */
function setClips(now) {
  clips = now;
  list.replaceChildren(...clips.map((clip) => clip.row));
  list.hidden = !clips.length;
  form.classList.toggle("is-empty", !clips.length);
}

/** @param {File[]} files */
async function add(files) {
  const isNew = (/** @type {File} */ file) => !clips.some((clip) => clip.state !== "refused" && clip.file.name === file.name && clip.file.size === file.size);
  if ("oneClip" in form.dataset && files.length) {
    if (button.disabled) return;
    files = files.slice(0, 1);
    setClips([]);
  }
  const added = files.filter(isNew).map((file) => new Clip(file, (gone) => setClips(clips.filter((clip) => clip !== gone))));
  setClips([...clips, ...added]);
  showErrors({});
  let isResumed = false;
  for (const clip of added) {
    const notice = document.querySelector(`[data-unfinished="${(await clip.fingerprint) || "unread"}"]`);
    if (!notice) continue;
    if (clip.state === "waiting") clip.show("waiting", "Part of it has arrived, and it carries on from there.");
    isResumed ||= draft.resume(JSON.parse(notice.querySelector("script")?.text ?? "{}"));
    notice.remove();
  }
  if (isResumed) form.requestSubmit();
}

/** @returns {Promise<Record<string, string[]> | undefined>} what stopped it, if anything did */
async function sendAll() {
  const fields = new FormData(form);
  fields.delete("video");
  // Signing in again in another tab changes it.
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie);
  if (token) fields.set("csrfmiddlewaretoken", token[1]);
  for (const clip of clips) if (clip.state === "refused" || clip.state === "waiting") clip.show("waiting", "Waiting its turn.");
  list.scrollIntoView({ block: "nearest" });
  draft.forget();
  for (let clip; (clip = clips.find(({ state }) => state === "waiting")); ) {
    status.textContent = `Sending clip ${clips.indexOf(clip) + 1} of ${clips.length}. Keep this page open.`;
    pauser.onclick = clip.pause.bind(clip);
    const errors = await clip.send(form.dataset.begin ?? "", fields);
    if (errors || clip.state === "waiting") return errors ?? {};
    form.dispatchEvent(new Event("clip-arrived", { bubbles: true }));
  }
}

/** To the game's page, which then says what became of any clip that is not a new run. */
function leave() {
  const first = clips.find(({ state }) => state === "sent") ?? clips.find(({ state }) => state === "known");
  if (!first) {
    draft.keep();
    return showErrors({ "": [clips.length > 1 ? "None of these clips was taken. Each says why." : `This clip was not taken. ${clips[0]?.note.textContent ?? ""}`] });
  }
  const others = clips.filter(({ state }) => state !== "sent");
  remember("upload-notes", others.map(({ file, state, note }) => ({ name: file.name, isRefused: state === "refused", note: note.textContent })));
  location.assign(first.page);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (button.disabled) return;
  if (!clips.length) return showErrors({ video: ["oneClip" in form.dataset ? "Choose the clip." : "Choose at least one clip."] });
  showErrors({});
  setBusy(true);
  const errors = await sendAll().catch((error) => ({ "": [String(error.message)] }));
  setBusy(false);
  if (!errors) return leave();
  draft.keep();
  showErrors(errors);
  if (problem.hidden) status.textContent = "Paused. Press Upload to carry on.";
});

function takeChosen() {
  add([...(chooser.files ?? [])]);
  chooser.value = ""; // so that choosing again adds to the list
}

chooser.addEventListener("change", takeChosen);
chooser.required = false;
chooser.classList.add("visually-hidden");
takeChosen();

// Anywhere on the page, since a file dropped beside the box would open in place of the form.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("is-dragged-over");
});
addEventListener("dragleave", () => form.classList.remove("is-dragged-over"));
addEventListener("drop", (event) => {
  form.classList.remove("is-dragged-over");
  const isForSetup = event.target instanceof HTMLInputElement && event.target.name === "setup";
  if (isForSetup || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  add([...event.dataTransfer.files]);
  list.scrollIntoView({ block: "nearest" });
});
