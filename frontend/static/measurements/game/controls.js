// A keyboard, a controller and touch, read as one. Keys count only while the game's element has the focus.

/** @typedef {"left" | "right" | "jump"} Control */
/** @typedef {"keyboard" | "controller" | "touch"} Device */

/**
 * @typedef {object} Reading
 * @property {number} direction -1, 0 or 1
 * @property {boolean} pressed jump has gone down since the last reading, however briefly
 * @property {boolean} held
 * @property {Device} device of the last press
 * @property {number} pressedAt when the browser heard of that press, in milliseconds
 */

// By position, so that they are the same on any layout.
/** @type {Record<string, Control | undefined>} */
const KEYS = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  Space: "jump",
  ArrowUp: "jump",
  KeyW: "jump",
  KeyZ: "jump",
};
// The Gamepad API's standard layout. Any face button jumps, because other layouts number them differently.
const PAD = { jump: [0, 1, 2, 3], left: 14, right: 15 };
const STICK = 0.4; // a worn stick rests well off its middle

export class Controls {
  /** What holds each control down: a key's code, or a finger. @type {Map<string | number, Control>} */
  #down = new Map();
  /** Those that have gone down since the last reading. @type {Set<Control>} */
  #tapped = new Set();
  /** @type {AbortController | null} */
  #listening = null;
  #isPadHeld = true; // so that a button that is already down is no press
  /** @type {Device} */
  #device = "keyboard";
  #pressedAt = 0;
  #element;

  /** @param {HTMLElement} element it takes the focus, and holds any `data-control` buttons for touch */
  constructor(element) {
    this.#element = element;
    /** Whether a program has sent any of the input, and not a person. */
    this.isScripted = navigator.webdriver;
  }

  listen() {
    this.release();
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const element = this.#element;
    element.addEventListener("keydown", this.#key, options);
    element.addEventListener("keyup", this.#key, options);
    element.addEventListener("focusout", () => this.#letGoOfKeys(), options);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      element.addEventListener(type, this.#finger, options);
    }
    // A long press would otherwise open a menu.
    element.addEventListener("contextmenu", (event) => controlOf(event.target) && event.preventDefault(), options);
  }

  release() {
    this.#listening?.abort();
    this.#down.clear();
    this.#tapped.clear();
    this.#isPadHeld = true;
  }

  /**
   * @param {number} now
   * @returns {Reading}
   */
  read(now) {
    const pad = readPads();
    if (pad.has("jump") && !this.#isPadHeld) this.#tap("jump", "controller", now);
    this.#isPadHeld = pad.has("jump");
    const active = new Set([...this.#down.values(), ...this.#tapped, ...pad]);
    const pressed = this.#tapped.has("jump");
    this.#tapped.clear();
    return {
      direction: Number(active.has("right")) - Number(active.has("left")),
      pressed,
      held: active.has("jump"),
      device: this.#device,
      pressedAt: this.#pressedAt,
    };
  }

  /**
   * @param {Control} control
   * @param {Device} device
   * @param {number} time
   */
  #tap(control, device, time) {
    this.#tapped.add(control);
    if (control !== "jump") return;
    this.#device = device;
    this.#pressedAt = time;
  }

  #letGoOfKeys() {
    for (const holder of this.#down.keys()) if (typeof holder === "string") this.#down.delete(holder);
  }

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    const control = KEYS[event.code];
    if (event.type === "keyup") this.#down.delete(event.code);
    // A button or a field inside the game keeps its own keys, and so do the browser's shortcuts.
    if (!control || event.target !== this.#element || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.type === "keyup") return;
    this.isScripted ||= !event.isTrusted;
    this.#down.set(event.code, control);
    // A repeat is no press, but is the only sign of a key that was down before the game began.
    if (!event.repeat) this.#tap(control, "keyboard", event.timeStamp);
  };

  /** @param {PointerEvent} event */
  #finger = (event) => {
    const was = this.#down.get(event.pointerId);
    if (event.type === "pointerup" || event.type === "pointercancel") {
      this.#down.delete(event.pointerId);
    } else if (event.type === "pointermove") {
      // A thumb rolls from one direction to the other without lifting.
      if (!was || was === "jump") return;
      const root = /** @type {Document | ShadowRoot} */ (this.#element.getRootNode());
      const under = controlOf(root.elementFromPoint(event.clientX, event.clientY));
      if (under && under !== "jump") this.#down.set(event.pointerId, under);
    } else {
      const control = controlOf(event.target);
      if (!control) return;
      event.preventDefault();
      this.isScripted ||= !event.isTrusted;
      // A mouse that is let go outside the game would otherwise stay down.
      if (event.isTrusted) /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
      this.#down.set(event.pointerId, control);
      this.#tap(control, "touch", event.timeStamp);
    }
  };
}

/**
 * @param {EventTarget | null} target
 * @returns {Control | undefined}
 */
function controlOf(target) {
  const button = target instanceof Element ? target.closest("[data-control]") : null;
  return /** @type {Control | undefined} */ (button?.getAttribute("data-control") ?? undefined);
}

/** @returns {Set<Control>} */
function readPads() {
  /** @type {Set<Control>} */
  const active = new Set();
  for (const pad of connectedPads()) {
    if (!pad) continue;
    const across = pad.axes[0] ?? 0;
    if (PAD.jump.some((index) => pad.buttons[index]?.pressed)) active.add("jump");
    if (across < -STICK || pad.buttons[PAD.left]?.pressed) active.add("left");
    if (across > STICK || pad.buttons[PAD.right]?.pressed) active.add("right");
  }
  return active;
}

function connectedPads() {
  try {
    return navigator.getGamepads?.() ?? [];
  } catch {
    return []; // a page that embeds the game may not allow controllers
  }
}
