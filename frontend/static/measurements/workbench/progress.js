// Follows a run's job, and reloads the page when it has ended.
import { find } from "./dom.js";

const PAUSE_MS = 700;
const LONG_WAIT_MS = 30_000;

const panel = find(document, "[data-watch]", HTMLElement);
const bar = find(panel, "progress", HTMLProgressElement);
const status = find(panel, "[data-status]", HTMLElement);

/** @param {{state: string, attempts: number}} job */
function describe(job) {
  if (job.state !== "queued") return job.attempts > 1 ? `Attempt ${job.attempts}.` : "";
  return performance.now() > LONG_WAIT_MS ? "Still waiting: the workers are busy, or none is running." : "Waiting for a worker.";
}

/** @returns {Promise<boolean>} whether the job goes on */
async function look() {
  const response = await fetch(panel.dataset.watch ?? "", { cache: "no-store" });
  if (response.redirected || response.status === 404) return false;
  if (!response.ok) throw new Error(response.statusText);
  const { job } = await response.json();
  if (String(job?.id) !== panel.dataset.job) return false;
  if (job.progress) bar.value = job.progress;
  else bar.removeAttribute("value");
  if (status.textContent !== describe(job)) status.textContent = describe(job);
  return true;
}

async function watch() {
  try {
    if (!(await look())) return location.reload();
  } catch {
    status.textContent = "The site is not answering. Trying again.";
  }
  setTimeout(watch, PAUSE_MS);
}

setTimeout(watch, PAUSE_MS);
