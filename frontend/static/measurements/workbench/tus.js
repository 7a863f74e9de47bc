// Sends a file to a tus upload that already exists, and outlasts a dropped connection.
import { pause } from "./dom.js";

const PIECE = 8 * 2 ** 20;
const MAX_PAUSE_MS = 10_000;
const STALL_MS = 45_000; // a connection that has died can look open for many minutes
const PASSING = [0, 408, 409, 429, 500, 502, 503, 504];

/** Nothing is wrong with the file, and no other would get through either. */
export class Interruption extends Error {}

export const SIGNED_OUT = "You are no longer signed in. Sign in again in another tab, then press Upload here.";
export const UNREADABLE = "The file can no longer be read. Choose it again, and it carries on.";

export class Transfer {
  #stopped = false;
  /** @type {XMLHttpRequest | undefined} */
  #request;

  /** @param {File} file @param {string} url @param {string} csrfToken @param {(sent: number, troubled: boolean) => void} report */
  constructor(file, url, csrfToken, report) {
    this.file = file;
    this.url = url;
    this.csrfToken = csrfToken;
    this.report = report;
  }

  /** @returns {Promise<boolean>} whether it is whole; false once stopped. Throws the site's refusal. */
  async run() {
    let [offset, isKnown, wait] = [0, false, 500];
    while (!this.#stopped) {
      /** @type {XMLHttpRequest} */
      const answer = await this.#send(isKnown ? offset : null);
      if (this.#stopped) break;
      isKnown = answer.status === 200 || answer.status === 204;
      if (isKnown) offset = Number(answer.getResponseHeader("Upload-Offset"));
      else if (answer.status === 401 || answer.status === 403) throw new Interruption(SIGNED_OUT);
      else if (!PASSING.includes(answer.status)) throw new Error(refusal(answer));
      this.report(offset, !isKnown);
      if (isKnown && offset === this.file.size) return true;
      if (isKnown) {
        wait = 500;
      } else {
        await this.file.slice(0, 1).arrayBuffer().catch(unreadable);
        await pause((wait = Math.min(2 * wait, MAX_PAUSE_MS)));
      }
    }
    return false;
  }

  stop() {
    this.#stopped = true;
    this.#request?.abort();
  }

  /** With no offset, asks for it. @param {number | null} offset @returns {Promise<XMLHttpRequest>} */
  #send(offset) {
    const request = (this.#request = new XMLHttpRequest()); // fetch cannot report an upload's progress
    request.open(offset === null ? "HEAD" : "PATCH", this.url);
    request.responseType = "json";
    request.setRequestHeader("Tus-Resumable", "1.0.0");
    request.setRequestHeader("X-CSRFToken", this.csrfToken);
    let stall = setTimeout(() => request.abort(), STALL_MS);
    if (offset !== null) {
      request.setRequestHeader("Upload-Offset", String(offset));
      request.setRequestHeader("Content-Type", "application/offset+octet-stream");
      request.upload.addEventListener("progress", ({ loaded }) => {
        clearTimeout(stall);
        // The last answer waits for the whole file to be stored.
        if (offset + loaded < this.file.size) stall = setTimeout(() => request.abort(), STALL_MS);
        this.report(offset + loaded, false);
      });
    }
    request.send(offset === null ? null : this.file.slice(offset, offset + PIECE));
    return new Promise((resolve) => {
      request.addEventListener("loadend", () => {
        clearTimeout(stall);
        resolve(request);
      });
    });
  }
}

function unreadable() {
  throw new Error(UNREADABLE);
}

/** @param {XMLHttpRequest} answer */
function refusal({ status, response }) {
  if (status === 404) return "This upload has expired or was discarded. Upload the file again.";
  return Object.values(response?.errors ?? {}).flat().join(" ") || (response?.detail ?? `The site refused the upload (${status}).`);
}
