// The page at /check/: asks the site for rules, runs the game full screen, and hands in its log.

import { Controls } from "../controls.js";
import { Attempt } from "./attempt.js";
import { FONTS } from "./picture.js";

const KEPT = "hangtime-check-log";
const STOPPED = {
  left: "The check was stopped before its end. Start again when you are ready.",
  slowScreen:
    "This screen is refreshing fewer than 60 times a second, so it cannot show the game. That is no fault of your " +
    "camera. Set it to 60 or 120 Hz, turn off any battery saver, and start again.",
  stuttering:
    "This browser cannot draw 60 frames a second, so the check was stopped. That is no fault of your camera. " +
    "Plug in the charger, turn off any battery saver, close other tabs, and start again.",
  tooLong: "The check went on for longer than its log can hold. Start again, with a new clip.",
};
const OFFLINE = "The site could not be reached.";

/**
 * @template {HTMLElement} T
 * @param {string} name
 * @param {new () => T} kind
 */
function find(name, kind) {
  const element = document.querySelector(`[data-${name}]`);
  if (!(element instanceof kind)) throw new Error(`The page has no ${name}.`);
  return element;
}

const form = find("check", HTMLFormElement);
const screen = find("screen", HTMLElement);
const problem = find("problem", HTMLElement);
const spoken = find("spoken", HTMLElement);
const startButton = find("start", HTMLButtonElement);
const resendButton = find("resend", HTMLButtonElement);
const controls = new Controls(screen);
const keptAs = `${KEPT}-${form.dataset.check}`;

/** @type {Attempt | null} */
let attempt = null;
/**
 * Kept for the next try, so that a clip that holds a false start still shows one game.
 * @type {{rules: import("../rules.js").Rules, limits: {frames: number, presses: number}, draw: string} | null}
 */
let drawn = null;
let unsent = stored();
/** The site's answer to a finished attempt, which waits until the person has stopped filming. @type {Promise<any> | null} */
let handedIn = null;

/** @param {string} [body] a log to keep until the site has it, or "" to forget it */
function stored(body) {
  try {
    if (body === "") sessionStorage.removeItem(keptAs);
    else if (body) sessionStorage.setItem(keptAs, body);
    return sessionStorage.getItem(keptAs) ?? "";
  } catch {
    return body ?? ""; // storage may be turned off
  }
}

/** @param {string} message */
function report(message) {
  problem.textContent = message;
  problem.hidden = !message;
  resendButton.hidden = !unsent;
  if (message) problem.scrollIntoView({ block: "center" });
}

/**
 * @param {string} address
 * @param {string} body
 */
async function post(address, body) {
  const token = String(new FormData(form).get("csrfmiddlewaretoken"));
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const reply = await fetch(address, { method: "POST", headers, body }).catch(() => null);
  if (!reply) return { error: OFFLINE };
  if (reply.redirected || reply.status === 403) return { error: "You are signed out. Reload this page, and sign in." };
  return reply.json().catch(() => ({ error: `The site answered with error ${reply.status}.` }));
}

async function start() {
  if (!screen.hidden) return;
  report("");
  screen.hidden = false;
  screen.focus();
  // Before anything is awaited, while the click still counts. Without it the game covers the window.
  const whole = screen.requestFullscreen?.({ navigationUI: "hide" }).catch(() => {});
  const answer = drawn ?? (await post(form.action, "{}"));
  await Promise.all([whole, ...FONTS.map((font) => document.fonts.load(font).catch(() => {}))]);
  if (screen.hidden || attempt) return;
  if (answer.error) return close(answer.error);
  drawn = answer;
  attempt = new Attempt({
    canvas: find("canvas", HTMLCanvasElement),
    controls,
    rules: answer.rules,
    limits: answer.limits,
    say: (words) => spoken.textContent === words || (spoken.textContent = words),
    end: (ending) => (ending === "finished" ? finish() : close(STOPPED[ending])),
  });
  attempt.start();
}

/** @param {string} message */
function close(message) {
  if (screen.hidden) return;
  attempt?.stop();
  attempt = null;
  screen.hidden = true;
  if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
  startButton.focus();
  if (handedIn) follow(handedIn);
  else report(message);
}

function finish() {
  if (!attempt || !drawn) return;
  const log = { ...attempt.log, refresh_ms: attempt.refreshMs, is_scripted: controls.isScripted };
  unsent = stored(JSON.stringify({ draw: drawn.draw, log }));
  drawn = null;
  handedIn = send();
}

async function send() {
  const answer = await post(String(form.dataset.log), unsent);
  if (answer.next || answer.is_final) unsent = stored("");
  return answer;
}

/** @param {Promise<any>} sending */
async function follow(sending) {
  handedIn = null;
  resendButton.disabled = true;
  const answer = await sending;
  resendButton.disabled = false;
  if (answer.next) location.assign(answer.next);
  else report(answer.is_final ? answer.error : `${answer.error} Your attempt is kept in this tab: send it again.`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
resendButton.addEventListener("click", () => follow(send()));
find("stop", HTMLButtonElement).addEventListener("click", () => close(STOPPED.left));
screen.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close(STOPPED.left);
  // The page behind is hidden, so the focus stays here.
  if (event.key === "Tab") event.preventDefault();
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || close(STOPPED.left));
document.addEventListener("visibilitychange", () => document.hidden && close(STOPPED.left));
startButton.disabled = false;
report(unsent && "Your last attempt has not reached the site yet.");
