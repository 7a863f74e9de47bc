// One chosen file: its row in the list, and its way to the site.
import { make } from "./dom.js";
import { fingerprint, sha256 } from "./identity.js";
import { sha256InPieces } from "./sha256.js";
import { Interruption, SIGNED_OUT, Transfer, UNREADABLE } from "./tus.js";

/** @typedef {Record<string, string[]>} FieldErrors */

export class Clip {
  /** @type {"waiting" | "sending" | "sent" | "known" | "refused"} */
  state = "waiting";
  /** Where its game's page is, once the site has it. */
  page = "";
  #isPaused = false;
  /** @type {Transfer | undefined} */
  #transfer;

  /** @param {File} file @param {(clip: Clip) => void} onRemove */
  constructor(file, onRemove) {
    this.file = file;
    this.fingerprint = fingerprint(file).catch(() => "");
    this.note = make("span", { className: "small" }, size(file.size));
    this.bar = make("progress", { hidden: true, ariaLabel: `Sending ${file.name}` });
    this.remover = make("button", { type: "button", ariaLabel: `Remove ${file.name}`, onclick: () => onRemove(this) }, "Remove");
    this.row = make("li", {}, make("strong", {}, file.name), this.remover, this.note, this.bar);
  }

  /** @param {Clip["state"]} state @param {string} words */
  show(state, words) {
    this.state = this.row.dataset.state = state;
    this.note.textContent = words;
    this.bar.hidden = state !== "sending";
    this.remover.hidden = state !== "waiting" && state !== "refused";
  }

  pause() {
    this.#isPaused = true;
    this.#transfer?.stop();
  }

  /**
   * A fault in this file ends in the state "refused". Throws an Interruption.
   * @param {string} address @param {FormData} fields
   * @returns {Promise<FieldErrors | undefined>} what is wrong with the fields, which every clip shares
   */
  async send(address, fields) {
    this.#isPaused = false;
    this.show("sending", "Checking the file…");
    try {
      const { url, next, errors } = await this.#begin(address, fields);
      if (errors?.video) throw new Error(errors.video.join(" "));
      if (errors) return errors;
      this.#transfer = new Transfer(this.file, url, String(fields.get("csrfmiddlewaretoken")), (sent, troubled) => this.#report(sent, troubled));
      if (this.#isPaused || !(await this.#transfer.run())) return;
      this.page = `${next}?game`;
      const arrived = await fetch(url).then((reply) => reply.json()).catch(() => ({}));
      if (arrived.recognised) this.show("known", `You have uploaded this file before. It is run ${arrived.run}, and it counts only once.`);
      else this.show("sent", "Uploaded. Hangtime is measuring it.");
    } catch (error) {
      if (error instanceof Interruption) throw error;
      this.show("refused", error instanceof DOMException || !(error instanceof Error) ? UNREADABLE : error.message);
    } finally {
      if (this.state === "sending") this.show("waiting", size(this.file.size));
    }
  }

  /** @param {string} address @param {FormData} body @returns {Promise<{url: string, next: string, errors?: FieldErrors}>} */
  async #begin(address, body) {
    const { file } = this;
    const about = { length: file.size, file_name: file.name, fingerprint: await fingerprint(file), sha256: await sha256(file), can_hash: true };
    for (const [name, value] of Object.entries(about)) body.set(name, String(value));
    const answer = await post(address, body);
    if (!answer.needs_hash) return answer;
    this.show("sending", "Checking whether the site has this file already…");
    body.set("sha256", await sha256InPieces(file, (share) => (this.bar.value = share)));
    return post(address, body);
  }

  /** @param {number} sent @param {boolean} troubled */
  #report(sent, troubled) {
    if (troubled) return this.show("sending", "The connection dropped. Nothing is lost: trying again.");
    this.bar.value = sent / (this.file.size || 1);
    this.show("sending", sent < this.file.size ? `${Math.floor(this.bar.value * 100)} % sent, of ${size(this.file.size)}` : "Storing the file…");
  }
}

/** @param {string} address @param {FormData} body */
async function post(address, body) {
  const response = await fetch(address, { method: "POST", body }).catch(() => null);
  if (response?.redirected || response?.status === 403) throw new Interruption(SIGNED_OUT);
  if (response?.status === 413) throw new Interruption("The setup file is far too large. Choose the small JSON file of marks.");
  if (!response?.ok) throw new Interruption("The site is not answering. Check your connection, then press Upload again.");
  return response.json();
}

/** @param {number} bytes */
function size(bytes) {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
