// Capture frames by index. A <video> cannot promise to show the frame that was asked for.
import { pause } from "./dom.js";

const KEPT = 500;
const ASK_AGAIN_MS = 200;
const PATIENCE_MS = 120_000;

export class Frames {
  /** @type {Map<number, Promise<Blob | null>>} least recently used first; null while a worker fetches it */
  #asked = new Map();

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /**
   * Waits for a worker for as long as the frame is still `wanted`.
   * @param {number} frame @param {() => boolean} wanted @returns {Promise<Blob | null>}
   */
  async get(frame, wanted) {
    const deadline = performance.now() + PATIENCE_MS;
    while (wanted()) {
      const jpeg = await this.#ask(frame, "high");
      if (jpeg) return jpeg;
      if (performance.now() > deadline) throw new Error("No worker has fetched this frame. They are busy, or none is running.");
      await pause(ASK_AGAIN_MS);
    }
    return null;
  }

  /** One at a time, so that a frame which someone waits for is never behind these. @param {number[]} frames @param {() => boolean} wanted */
  async prepare(frames, wanted) {
    for (const frame of frames) {
      if (!wanted() || !(await this.#ask(frame, "low").catch(() => null))) return;
    }
  }

  /** @param {number} frame @param {RequestPriority} priority */
  #ask(frame, priority) {
    const answer = this.#asked.get(frame) ?? this.#fetch(frame, priority);
    this.#asked.delete(frame);
    this.#asked.set(frame, answer);
    if (this.#asked.size > KEPT) this.#asked.delete(this.#asked.keys().next().value ?? -1);
    const forget = () => this.#asked.delete(frame);
    answer.then((jpeg) => jpeg ?? forget(), forget);
    return answer;
  }

  /** @param {number} frame @param {RequestPriority} priority */
  async #fetch(frame, priority) {
    const response = await fetch(`${this.folder}${frame}.jpg`, { priority }).catch(() => null);
    if (!response) throw new Error("The site is not answering.");
    if (response.redirected) throw new Error("You are no longer signed in. Reload the page.");
    if (response.status === 202) return null;
    if (response.ok) return response.blob();
    const isInWords = response.headers.get("Content-Type")?.startsWith("text/plain");
    throw new Error(isInWords ? await response.text() : "This frame cannot be had just now.");
  }
}
