// <hangtime-figure>, <hangtime-table>, <hangtime-chart> and <hangtime-play>, and iframes that fit their content.
// A classic script, so that it can tell which site it came from, and in a block, so that it leaves no names in the host page.
{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const SETTINGS = ["of", "figures", "chart"];
  const NARROW_BELOW = 500; // pixels: the wide chart's type would be too small
  const site = new URL(script.src).origin;

  /** Its content is ordinary markup with no styles of its own, so the host page's CSS reaches all of it. */
  class Embed extends HTMLElement {
    static observedAttributes = [...SETTINGS, "inline"];
    /** @type {AbortController | undefined} */
    #request;
    #size = "wide";
    #room = new ResizeObserver(([{ contentRect }]) => this.#fit(contentRect.width));

    /** @param {string} layout */
    constructor(layout) {
      super();
      this.layout = layout;
    }

    connectedCallback() {
      if (this.layout === "chart") {
        addChartFonts();
        // The element is inline unless the page says otherwise, and then has no width of its own.
        if (getComputedStyle(this).display === "inline") this.style.display = "block";
        this.#fit(this.clientWidth);
        this.#room.observe(this);
      }
      this.#load();
    }

    disconnectedCallback() {
      this.#room.disconnect();
    }

    /** @param {number} width */
    #fit(width) {
      const size = width < NARROW_BELOW ? "narrow" : "wide";
      if (!width || size === this.#size) return;
      this.#size = size;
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
      if (this.layout === "chart") address.searchParams.set("size", this.#size);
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

  let hasFonts = false;

  /** A chart's words were laid out in this font. */
  function addChartFonts() {
    if (hasFonts) return;
    hasFonts = true;
    for (const weight of ["400", "700"]) {
      const source = `url("${site}/embed/font-${weight}.woff2")`;
      document.fonts.add(new FontFace("Source Sans 3", source, { weight, display: "swap" }));
    }
  }

  const iframes = () => [...document.querySelectorAll("iframe")].filter(({ src }) => src.startsWith(`${site}/embed/`));

  addEventListener("message", (event) => {
    const iframe = event.origin === site && iframes().find((each) => each.contentWindow === event.source);
    if (iframe) iframe.style.height = `${Number(JSON.parse(event.data).height)}px`;
  });
  // To any origin, since one that has not loaded yet is still the page's own.
  for (const iframe of iframes()) iframe.contentWindow?.postMessage("hangtime-height", "*");

  for (const layout of ["figure", "table", "chart", "play"]) {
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
