// Loads the game, and only when the reader asks for it or the page is about nothing else.

const root = /** @type {HTMLElement} */ (document.querySelector("[data-feel]"));
const failure = /** @type {HTMLElement} */ (root.querySelector("[data-failure]"));
const invitation = /** @type {HTMLElement | null} */ (root.querySelector("[data-invitation]"));
let isOpening = false;

async function open() {
  if (isOpening) return;
  isOpening = true;
  failure.hidden = true;
  try {
    const { openPlayer } = await import("./player.js");
    const player = await openPlayer(root);
    if (!invitation) return;
    invitation.hidden = true;
    player.start();
  } catch (error) {
    const isRefusal = error instanceof Error && error.name === "Refusal";
    failure.textContent = isRefusal ? error.message : "The game did not load. Load the page again to retry.";
    failure.hidden = isOpening = false;
    if (!isRefusal) console.warn(error);
  }
}

if (invitation) {
  invitation.hidden = false;
  invitation.querySelector("[data-open]")?.addEventListener("click", open);
} else {
  open();
}
