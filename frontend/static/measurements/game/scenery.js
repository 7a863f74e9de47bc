// What stands still: the sky, the hills, the wall and the ground. The ground's top is y = 0, and y runs down.

const COLOURS = {
  sky: ["#9cc7de", "#dde8dc"],
  hills: ["#aecbbd", "#8fb8a4"],
  pit: "#7aa39a",
  earth: "#6b4a32",
  stones: ["#8a6545", "#4d3423", "#a07c56"],
  turf: "#3f7d3a",
  tuft: "#2a5a2a",
  wall: "#7c7468",
  mortar: "#4f4941",
};

/**
 * The same numbers from 0 to 1 every time, so that the scenery never changes.
 * @returns {() => number}
 */
function scatter() {
  let seed = 7;
  return () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./rules.js").Level} level
 */
export function drawScenery(pen, level) {
  const { width, depth, ledge, wall } = level;
  const top = depth - level.height;
  const next = scatter();
  /** @type {(colour: string | CanvasGradient, x: number, y: number, w: number, h: number) => void} */
  const box = (colour, x, y, w, h) => {
    pen.fillStyle = colour;
    pen.fillRect(x, y, w, h);
  };

  const sky = pen.createLinearGradient(0, top, 0, 0);
  COLOURS.sky.forEach((colour, index) => sky.addColorStop(index, colour));
  box(sky, 0, top, width, level.height);
  [...COLOURS.hills, COLOURS.pit].forEach((colour, layer) => {
    const middle = [top * 0.3, top * 0.12, depth * 0.55][layer];
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(0, depth);
    for (let x = 0; x <= width + 2; x += 2) {
      const turn = (x / width) * (7 + 4 * layer) + 2 * layer;
      pen.lineTo(x, middle + top * 0.05 * (Math.sin(turn) + 0.4 * Math.sin(2.3 * turn)));
    }
    pen.lineTo(width + 2, depth);
    pen.fill();
  });

  box(COLOURS.earth, 0, 0, ledge, depth);
  for (let count = 0; count < (ledge * depth) / 45; count++) {
    const size = 2 + 3 * next();
    pen.fillStyle = COLOURS.stones[count % COLOURS.stones.length];
    pen.beginPath();
    pen.roundRect(next() * (ledge - size), 5 + next() * (depth - 5), size, size * 0.7, 1);
    pen.fill();
  }
  box(COLOURS.turf, 0, 0, ledge, 3);
  for (let x = 1; x < ledge - 2; x += 3 + 5 * next()) box(COLOURS.tuft, x, 1.5, 2, 2 + 2 * next());

  box(COLOURS.mortar, 0, top, wall, -top);
  for (let row = 0; -7 * row > top; row++) {
    for (let right = wall + 6 * (row % 2); right > 0; right -= 12) {
      box(COLOURS.wall, right - 11, -7 * row - 6.5, Math.min(right, wall) - right + 11, 6);
    }
  }
}
