// Plays the overlaid arcs: each marker steps along its line at its own game's frame rate.

const chart = document.querySelector(".overlay");
const buttons = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("[data-play]"));
let pending = 0;

/** @param {number} speed */
function play(speed) {
  const jumps = [...(chart?.querySelectorAll("polyline") ?? [])].map((line) => ({
    points: [...line.points],
    frameMs: Number(line.dataset.frameMs),
    marker: chart?.querySelector(`circle[data-line="${line.dataset.line}"]`),
  }));
  const start = performance.now();

  function draw() {
    const elapsed = (performance.now() - start) * speed;
    let airborne = false;
    for (const { points, frameMs, marker } of jumps) {
      const frame = Math.min(Math.floor(elapsed / frameMs), points.length - 1);
      marker?.setAttribute("cx", `${points[frame].x}%`);
      marker?.setAttribute("cy", `${points[frame].y}%`);
      airborne ||= frame < points.length - 1;
    }
    chart?.setAttribute("data-state", airborne ? "playing" : "landed");
    if (airborne) pending = requestAnimationFrame(draw);
  }

  cancelAnimationFrame(pending);
  draw();
}

for (const button of buttons) {
  button.hidden = false;
  button.addEventListener("click", () => play(Number(button.dataset.play)));
}
