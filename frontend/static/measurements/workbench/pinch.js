// Two fingers on an element, as a middle and a spread.

/** @typedef {{x: number, y: number, spread: number}} Fingers in the window's pixels */

/**
 * @param {SVGElement} element
 * @param {(start: Fingers) => (now: Fingers) => void} begin called as the second finger lands; returns what follows them
 */
export function onPinch(element, begin) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  /** @type {((now: Fingers) => void) | undefined} */
  let follow;
  const fingers = () => {
    const [one, other] = down.values();
    const spread = Math.max(Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY), 1);
    return { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2, spread };
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    if (event.isPrimary) down.clear();
    down.set(event.pointerId, event);
    follow = down.size === 2 ? begin(fingers()) : undefined;
  });
  element.addEventListener("pointermove", (event) => {
    if (!down.has(event.pointerId)) return;
    down.set(event.pointerId, event);
    follow?.(fingers());
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(end, (event) => {
      down.delete(event.pointerId);
      follow = undefined;
    });
  }
}
