// A still of the game, for the page that offers it.

import { levelOf, standing } from "../rules.js";
import { Stage } from "../stage.js";

const canvas = document.querySelector("[data-poster]");
if (canvas instanceof HTMLCanvasElement) {
  const level = levelOf(244, 80);
  const stage = new Stage(canvas, level, 2 * canvas.width);
  stage.clear();
  for (const [ahead, y] of [[-62, 0], [-34, 0], [-6, 0], [18, 16], [42, 30]]) {
    stage.pen.globalAlpha = y < 30 ? 0.55 + ahead / 200 : 1;
    stage.character({ ...standing(level.boundary + ahead), y, phase: y ? "jump" : "ground" });
  }
}
