// One frame of the check: the game, with its instructions across the top of the sky.

const [PLAIN, BOLD] = [400, 700].map((weight) => `${weight} 7px "Source Sans 3", system-ui, sans-serif`);
export const FONTS = [PLAIN, BOLD];
const INK = "#211e1a";
const REMARK = "#7a2408";
const BAR = { width: 30, height: 3, top: 5.5 };

/**
 * @param {import("../stage.js").Stage} stage
 * @param {import("../rules.js").State} game
 * @param {ReturnType<typeof import("./words.js").wordsFor>} words
 */
export function drawCheck(stage, game, { task, hint, isRemark, done }) {
  const { pen, level } = stage;
  const left = level.wall + 5;
  const top = level.depth - level.height;
  stage.clear();
  pen.fillStyle = INK;
  pen.font = BOLD;
  pen.fillText(task, left, top + 9.5);
  if (done !== null) {
    const x = level.width - BAR.width - 5;
    pen.strokeStyle = INK;
    pen.lineWidth = 0.5;
    pen.strokeRect(x, top + BAR.top, BAR.width, BAR.height);
    pen.fillRect(x, top + BAR.top, BAR.width * done, BAR.height);
  }
  pen.fillStyle = isRemark ? REMARK : INK;
  pen.font = isRemark ? BOLD : PLAIN;
  pen.fillText(hint, left, top + 18.5);
  stage.character(game);
}
