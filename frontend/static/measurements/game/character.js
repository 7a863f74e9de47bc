// The character: a small round creature in a scarf. Its feet are at the origin, and y runs down.

import { CHARACTER } from "./rules.js";

const COLOURS = { body: "#e8722c", belly: "#ffd9a0", scarf: "#1c5687", line: "#2a1a12", eye: "#fff" };
const STRIDE_FRAMES = 5;

/** @typedef {"stand" | "stride" | "crouch" | "air"} Pose */

/**
 * @param {import("./rules.js").State} state
 * @returns {Pose}
 */
export function poseOf(state) {
  if (state.phase === "windUp") return "crouch";
  if (state.phase !== "ground") return state.upward || state.phase === "jump" ? "air" : "stand";
  return Math.abs(state.across) > 1 && Math.floor(state.frame / STRIDE_FRAMES) % 2 ? "stride" : "stand";
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Pose} pose
 */
export function drawCharacter(pen, pose) {
  const { width, height } = CHARACTER;
  const sink = pose === "crouch" ? 4 : 0;
  const half = width / 2 - 1 + sink / 4;
  const top = -height + 0.5 + sink;
  const feet = { stand: [-3, 3], stride: [-4.5, 4.5], crouch: [-4, 4], air: [-2, 2] }[pose];

  /** @type {(colour: string, x: number, y: number, w: number, h: number, radius: number) => void} */
  const blob = (colour, x, y, w, h, radius) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, w, h, radius);
    pen.fill();
  };
  for (const x of feet) blob(COLOURS.line, x - 2, -2.5, 4, 2.5, 1);
  blob(COLOURS.body, -half, top, 2 * half, -top - 2, 4.5);
  pen.strokeStyle = COLOURS.line;
  pen.lineWidth = 1;
  pen.stroke();
  blob(COLOURS.belly, -2, -6 + sink / 2, 6, 3.5 - sink / 2, 1.5);
  blob(COLOURS.scarf, -half - 0.5, top + 7.5 - sink / 4, 2 * half + 1, 2, 1);
  blob(COLOURS.scarf, -half - 1, top + 8 - sink / 4, 2.2, pose === "air" ? 2 : 4, 1);
  for (const x of [-1.6, 2]) {
    blob(COLOURS.eye, x, top + 2.4, 3.2, 4, 1.5);
    blob(COLOURS.line, x + 1.3, top + 3.4, 1.6, 2.2, 0.8);
  }
}
