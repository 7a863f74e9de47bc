// <hangtime-figure> and <hangtime-table>. A classic script, so that it can tell which site it came from,
// and in a block, so that it leaves no names in the host page.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const SETTINGS = ["of", "figures"];

  /** Its content is ordinary markup with no styles of its own, so the host page's CSS reaches all of it. */
  class Embed extends HTMLElement {
    static observedAttributes = [...SETTINGS, "inline"];
    /** @type {AbortController | undefined} */
    #request;

    /** @param {string} layout */
    constructor(layout) {
      super();
      this.layout = layout;
    }

    connectedCallback() {
      this.#load();
    }

    attributeChangedCallback() {
      if (this.isConnected) this.#load();
    }

    async #load() {
      this.#request?.abort();
      const { signal } = (this.#request = new AbortController());
      this.dataset.state = "loading";
      await Promise.resolve(); // attributes arrive one call at a time, and only the last call need ask
      try {
        const response = await fetch(this.#address(), { signal, credentials: "omit" });
        const answer = await response.text();
        if (!response.ok) throw new Error(answer);
        this.innerHTML = answer;
        this.#settle("ready");
      } catch (error) {
        if (signal.aborted) return;
        // Whatever the page put inside the element stays, as it does for a reader without scripts.
        const reason = error instanceof Error ? error.message : String(error);
        if (!this.textContent?.trim()) this.textContent = "This measurement cannot be shown.";
        console.warn(`<${this.localName} of="${this.getAttribute("of")}">: ${reason}`);
        this.#settle("failed");
      }
    }

    #address() {
      const address = new URL("/embed/fragment/", script.src);
      for (const name of SETTINGS) address.searchParams.set(name, this.getAttribute(name) ?? "");
      address.searchParams.set("layout", this.hasAttribute("inline") ? "inline" : this.layout);
      // Read from the script's own address, so that a proof's pages differ from the real ones in one place.
      const preview = new URL(script.src).searchParams.get("preview");
      if (preview) address.searchParams.set("preview", preview);
      return address;
    }

    /** @param {"ready" | "failed"} state */
    #settle(state) {
      this.dataset.state = state;
      this.dispatchEvent(new CustomEvent(`hangtime-${state}`, { bubbles: true }));
    }
  }

  for (const layout of ["figure", "table"]) {
    if (customElements.get(`hangtime-${layout}`)) continue; // each pasted snippet brings the script again
    customElements.define(
      `hangtime-${layout}`,
      class extends Embed {
        constructor() {
          super(layout);
        }
      },
    );
  }
}
