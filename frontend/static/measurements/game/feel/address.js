// On the game's own page, keeps the address and the markup to embed in step with the second game.

import { enableCopying } from "../../../publishing/citation.js";

const snippets = /** @type {HTMLElement} */ (document.querySelector("[data-snippets]"));

document.addEventListener("second-game", async (event) => {
  const reference = /** @type {CustomEvent<string>} */ (event).detail;
  const address = new URL(location.href);
  address.searchParams.set("with", reference);
  // Our own demonstration is no measurement, so no address names it.
  if (!/^\d/.test(reference)) address.searchParams.delete("with");
  history.replaceState(null, "", address);
  const text = await fetch(address).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("[data-snippets]");
  if (!fresh || address.search !== location.search) return;
  snippets.replaceChildren(...fresh.children);
  enableCopying(snippets);
});
