// Finds the game to swap to: the one that the page names, the newest other one, or the reader's own choice.

import { askForGames, askForJump, Refusal } from "./asking.js";
import { find, make, small } from "./elements.js";

/** @typedef {import("./choices.js").Jump} Jump */

/** @param {string} reference */
const unpinned = (reference) => reference.replace(/^(\d+)v\d+/, "$1");

export class SecondGame {
  #root;
  #first;
  #found;
  #list;
  #status;
  #searches = 0; // so that a slow answer never replaces a later one
  #choices = 0;

  /**
   * @param {HTMLElement} root
   * @param {Jump} first
   * @param {(jump: Jump, isChosen: boolean) => void} found
   */
  constructor(root, first, found) {
    const fold = find(root, "[data-second-game]");
    this.#root = root;
    this.#first = first;
    this.#found = found;
    this.#list = find(fold, "ul");
    this.#status = find(fold, "[role=status]");
    find(fold, "form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#search(/** @type {HTMLInputElement} */ (find(fold, "input")).value.trim());
    });
  }

  async begin() {
    const named = this.#root.dataset.second;
    const searched = this.#search("");
    if (named && (await this.#choose(named, false))) return;
    const suggestions = await searched;
    const others = suggestions.filter(({ game }) => game !== this.#first.game);
    for (const { reference } of new Set([...others, ...suggestions])) {
      if (await this.#choose(reference, false)) return;
    }
  }

  /** @param {string} words */
  async #search(words) {
    const search = ++this.#searches;
    try {
      const all = await askForGames(this.#root, words);
      const found = all.filter(({ reference }) => unpinned(reference) !== unpinned(this.#first.reference));
      if (search !== this.#searches) return found;
      this.#list.replaceChildren(...found.map((each) => this.#item(each)));
      this.#status.textContent = found.length ? "" : "No other game with a filmed jump was found.";
      return found;
    } catch (error) {
      this.#tell(error);
      return [];
    }
  }

  /** @param {import("./asking.js").Suggestion} suggestion */
  #item({ reference, name, set_up }) {
    const onclick = () => this.#choose(reference, true);
    return make("li", {}, make("button", { type: "button", onclick }, name, " ", small(set_up)));
  }

  /**
   * @param {string} reference
   * @param {boolean} isChosen by the reader, whose choice nothing else replaces
   * @returns {Promise<boolean>} whether there is now a second game
   */
  async #choose(reference, isChosen) {
    const choice = isChosen ? ++this.#choices : 0;
    try {
      const jump = await askForJump(this.#root, reference);
      if (choice !== this.#choices) return true;
      if (isChosen) this.#status.textContent = "";
      this.#found(jump, isChosen);
      return true;
    } catch (error) {
      if (isChosen || !(error instanceof Refusal)) this.#tell(error);
      return false;
    }
  }

  /** @param {unknown} error */
  #tell(error) {
    if (!(error instanceof Refusal)) throw error;
    this.#status.textContent = error.message;
  }
}
