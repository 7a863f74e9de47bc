// The game on a page: starting and stopping it, its switches, and swapping games.

import { askForJump } from "./asking.js";
import { Choices } from "./choices.js";
import { find } from "./elements.js";
import { Scene } from "./scene.js";
import { SecondGame } from "./second.js";
import { UsePanel } from "./use.js";
import { showValues } from "./values.js";
import { hintFor, verdictOn } from "./verdicts.js";

const WINDOWS = /** @type {const} */ (["coyote", "buffer"]);

/** @param {HTMLElement} root */
export async function openPlayer(root) {
  const jump = await askForJump(root, root.dataset.first ?? "");
  find(root, "[data-player]").hidden = false;
  return new Player(root, jump);
}

class Player {
  #switches = { coyote: true, buffer: true };
  /** The page's own game, and then the second. @type {Choices[]} */
  #games;
  #playing;
  #root;
  #stage;
  #scene;
  #use;

  /**
   * @param {HTMLElement} root
   * @param {import("./choices.js").Jump} jump
   */
  constructor(root, jump) {
    this.#root = root;
    this.#stage = this.#part("stage");
    this.#playing = new Choices(jump, this.#switches);
    this.#games = [this.#playing];
    this.#scene = new Scene(this.#stage, this.#playing, (outcome) => this.#say(verdictOn(outcome, this.#playing)));
    this.#use = new UsePanel(this.#part("use"), this.#playing);
    this.#listen();
    this.#showGame();
    this.#say(hintFor(this.#playing));
    new SecondGame(root, jump, (second, isChosen) => this.#takeSecond(second, isChosen)).begin();
  }

  start() {
    if (this.#scene.isRunning) return;
    this.#stage.focus({ preventScroll: true });
    this.#part("start").hidden = true;
    this.#scene.start();
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const game = this.#part("game");
    const shown = game.offsetHeight < innerHeight ? game : this.#stage;
    shown.scrollIntoView({ block: "nearest", behavior: isCalm ? "instant" : "smooth" });
  }

  #stop() {
    if (!this.#scene.isRunning) return;
    this.#scene.stop();
    this.#part("start").textContent = "Continue";
    this.#part("start").hidden = false;
  }

  /** @param {string} name */
  #part(name) {
    return find(this.#root, `[data-${name}]`);
  }

  #listen() {
    const stage = this.#stage;
    find(stage, "canvas").addEventListener("click", () => this.start());
    this.#part("start").addEventListener("click", () => this.start());
    find(stage, ".touch-pad").addEventListener("pointerdown", () => this.start());
    stage.addEventListener("keydown", (event) => this.#key(event));
    // A game that nobody can see or steer should hold neither the keys nor the battery.
    stage.addEventListener("blur", () => this.#stop());
    let isInView = false; // it may start out of sight, and then be scrolled to
    new IntersectionObserver((entries) => {
      const wasInView = isInView;
      isInView = entries[entries.length - 1].isIntersecting;
      if (wasInView && !isInView) this.#leave();
    }).observe(stage);
    // A click on a switch leaves the focus, and so the keys, with the game.
    this.#part("tools").addEventListener("mousedown", (event) => this.#scene.isRunning && event.preventDefault());
    for (const name of WINDOWS) this.#part(`switch=${name}`).addEventListener("click", () => this.#flip(name));
    this.#part("swap").addEventListener("click", () => this.#swap());
  }

  #leave() {
    if (!this.#scene.isRunning) return;
    this.#stop();
    this.#stage.blur();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#scene.isRunning || event.ctrlKey || event.metaKey || event.altKey) return;
    // The page would scroll away under a thumb that slips.
    if (event.key === "ArrowDown") event.preventDefault();
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      c: () => this.#flip("coyote"),
      b: () => this.#flip("buffer"),
      g: () => this.#swap(),
      escape: () => {
        this.#stop();
        this.#part("start").focus();
      },
    };
    // By the letter on the key, or by its place where the keyboard has no Latin letters.
    const letter = /^[a-z]+$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    const action = actions[letter.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  /** @param {import("./choices.js").Window} name */
  #flip(name) {
    if (!this.#playing.option(name).value) return;
    this.#switches[name] = !this.#switches[name];
    this.#changed();
    this.#say(`${this.#playing.jump.settings[name].title} ${this.#switches[name] ? "on" : "off"}.`);
  }

  #changed() {
    this.#scene.use(this.#playing);
    this.#showChoices();
  }

  get #other() {
    return this.#games.find((each) => each !== this.#playing);
  }

  #swap(next = this.#other) {
    if (!next) return;
    this.#playing = next;
    this.#scene.use(next, this.#games.map(({ jump }) => jump));
    this.#showGame();
    this.#say(`Now playing ${next.jump.name}.`);
  }

  /**
   * @param {import("./choices.js").Jump} jump
   * @param {boolean} isChosen
   */
  #takeSecond(jump, isChosen) {
    this.#games[1] = new Choices(jump, this.#switches);
    if (!isChosen) return this.#showSwap();
    this.#swap(this.#games[1]);
    this.start();
    this.#root.dispatchEvent(new CustomEvent("second-game", { bubbles: true, detail: jump.reference }));
  }

  #showGame() {
    const { name, set_up, credit, path } = this.#playing.jump;
    this.#part("name").textContent = name;
    Object.assign(this.#part("set-up"), { textContent: set_up, title: set_up });
    this.#part("credit").textContent = credit;
    Object.assign(this.#part("figures"), { href: path, textContent: `All the figures for ${name}.`, hidden: !path });
    showValues(find(this.#root, ".feel-values"), this.#playing, () => this.#changed());
    this.#showSwap();
    this.#showChoices();
  }

  #showSwap() {
    const other = this.#other?.jump;
    if (!other) return;
    const label = other.name === this.#playing.jump.name ? `${other.name}, ${other.set_up}` : other.name;
    Object.assign(this.#part("swap"), { textContent: `Swap to ${label}`, disabled: false });
  }

  #showChoices() {
    for (const name of WINDOWS) {
      const button = this.#part(`switch=${name}`);
      const hasWindow = this.#playing.option(name).value > 0;
      const isOn = this.#playing.played(name) > 0;
      const lack = this.#playing.jump.settings[name].source === "stand_in" ? "Not known" : "None";
      button.ariaChecked = String(isOn);
      button.ariaDisabled = String(!hasWindow);
      find(button, "span").textContent = hasWindow ? (isOn ? "On" : "Off") : lack;
    }
    this.#use.show(this.#playing);
  }

  /** @param {string} sentence */
  #say(sentence) {
    if (sentence) this.#part("verdict").textContent = sentence;
  }
}
