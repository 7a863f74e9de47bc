// A second click would replace the first one's reply, which may hold a secret that is shown only once.

/** After this long the first try has probably failed, so another is let through. */
const PATIENCE_MS = 10_000;
let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -Infinity));
