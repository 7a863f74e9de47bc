// Mark the screen, the button and the character by pointer or keyboard.
import { embedded, find } from "./dom.js";
import { Frames } from "./frames.js";
import { Mark, rectangle } from "./mark.js";

/** @typedef {import("./mark.js").Point} Point */

/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  screen: "Drag from one corner of the game's picture to the opposite one. Then pull each ring onto its corner.",
  button: "Drag a box round the jump button, or round its lamp.",
  character: "Drag a close box round the character, standing still.",
};
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HANDLE_PX = matchMedia("(pointer: coarse)").matches ? 16 : 9;
const MIN_SIDE = 3; // less is a stray click, and replaces nothing

const form = find(document, "form[data-marking]", HTMLFormElement);
const stage = find(form, ".stage", HTMLElement);
const picture = find(stage, "svg", SVGSVGElement);
const zoom = find(form, "[data-zoom]", HTMLInputElement);
const instruction = find(form, "[data-instruction]", HTMLElement);
const { width, height } = picture.viewBox.baseVal;
const scrubber = find(form, "[data-scrubber]", HTMLInputElement);
const frames = new Frames(form.dataset.frames ?? "");

const field = (/** @type {string} */ name) => find(form, `input[name="${name}"]`, HTMLInputElement);
const marks = Object.keys(INSTRUCTIONS).map((name) => new Mark(name, field(name), picture));
const tool = (/** @type {Mark} */ mark) => find(form, `[data-tool="${mark.name}"]`, HTMLButtonElement);
let active = marks[0];

function draw() {
  const fit = Math.min(stage.offsetWidth / width, (0.8 * innerHeight) / height);
  const scale = fit * zoom.valueAsNumber;
  picture.style.width = `${Math.floor(width * scale)}px`;
  stage.classList.toggle("drawing", !active.placed);
  for (const mark of marks) {
    mark.draw(HANDLE_PX / scale, mark === active);
    tool(mark).setAttribute("aria-pressed", String(mark === active));
    tool(mark).classList.toggle("placed", mark.placed);
  }
  const words = marks.every((mark) => mark.placed)
    ? `All three are marked. Drag a mark or its rings to adjust it, or drag elsewhere to draw the ${active.name} again.`
    : INSTRUCTIONS[active.name];
  // Not during a drag: another line of words would move the picture under the pointer.
  if (!picture.onpointermove && instruction.textContent !== words) instruction.textContent = words;
}

/** The form takes the frame's number only once it shows, so that marks are never made on another. */
async function showFrame() {
  const [frame, label] = [scrubber.valueAsNumber, find(form, "[data-frame]", HTMLOutputElement)];
  label.value = `${frame}: fetching it`;
  try {
    const jpeg = await frames.get(frame, () => scrubber.valueAsNumber === frame);
    if (!jpeg || scrubber.valueAsNumber !== frame) return;
    const image = find(picture, "image", SVGImageElement);
    URL.revokeObjectURL(image.href.baseVal);
    image.href.baseVal = URL.createObjectURL(jpeg);
    label.value = field("frame").value = String(frame);
  } catch (error) {
    label.value = `${frame}: ${error instanceof Error ? error.message : error}`;
  }
}

/** @param {PointerEvent} event @returns {Point} */
function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  return [x, y];
}

/** @param {EventTarget | null} target @returns {{mark: Mark, corner: number} | undefined} */
function partOf(target) {
  const mark = marks.find(({ group }) => target instanceof Node && group.contains(target));
  return mark && { mark, corner: mark.handles.findIndex((handle) => handle === target) };
}

picture.addEventListener("pointerdown", (down) => {
  const part = partOf(down.target);
  if (down.button !== 0 || !down.isPrimary || (!part && active.placed && down.pointerType === "touch")) return;
  down.preventDefault();
  picture.setPointerCapture(down.pointerId);
  const mark = part?.mark ?? active;
  const [start, before] = [pointOf(down), mark.corners];
  if (mark.isBox) active = mark;

  picture.onpointermove = (event) => {
    const [x, y] = pointOf(event);
    if (part) mark.move(before, part.corner, [x - start[0], y - start[1]]);
    else mark.set(rectangle(start, [x, y]));
    draw();
  };
  picture.onlostpointercapture = () => {
    picture.onpointermove = null;
    const [first, , last] = mark.corners;
    if (!mark.placed || Math.min(last[0] - first[0], last[1] - first[1]) < MIN_SIDE) mark.set(before);
    if (active.placed) active = marks.find((other) => !other.placed) ?? active;
    draw();
  };
});

// Chromium ignores touch-action on shapes inside an SVG.
picture.addEventListener("touchstart", (event) => partOf(event.target) && event.preventDefault(), { passive: false });

stage.addEventListener("keydown", (event) => {
  const [part, arrow] = [partOf(event.target), ARROWS[event.key]];
  if (!part || !arrow) return;
  event.preventDefault();
  const step = event.shiftKey ? 10 : 1;
  part.mark.move(part.mark.corners, part.corner, [arrow[0] * step, arrow[1] * step]);
  draw();
});

stage.addEventListener("focusin", (event) => {
  active = partOf(event.target)?.mark ?? active;
  draw();
});

for (const mark of marks) {
  tool(mark).addEventListener("click", (event) => {
    const byKeyboard = event.detail === 0;
    active = mark;
    if (byKeyboard && !mark.placed) {
      const [dx, dy] = mark.isBox ? [height / 24, height / 24] : [width / 3, height / 3];
      mark.set(rectangle([width / 2 - dx, height / 2 - dy], [width / 2 + dx, height / 2 + dy]));
    }
    draw();
    if (byKeyboard) mark.outline.focus();
  });
  mark.field.addEventListener("input", () => {
    mark.read();
    draw();
  });
}

zoom.addEventListener("input", () => {
  const middle = [
    (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth,
    (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight,
  ];
  const [first, , last] = active.corners;
  const [x, y] = active.placed && active.isBox ? [(first[0] + last[0]) / 2 / width, (first[1] + last[1]) / 2 / height] : middle;
  draw();
  stage.scrollTo(x * stage.scrollWidth - stage.clientWidth / 2, y * stage.scrollHeight - stage.clientHeight / 2);
});
addEventListener("resize", draw);
scrubber.addEventListener("change", showFrame);
form.querySelector("[data-propose]")?.addEventListener("click", () => {
  const proposed = embedded("proposed");
  for (const mark of marks) {
    mark.field.value = proposed[mark.name] ?? mark.field.value;
    mark.read();
  }
  if (proposed.indicator) find(form, `[name="indicator"][value="${proposed.indicator}"]`, HTMLInputElement).click();
  scrubber.value = proposed.frame ?? scrubber.value;
  showFrame();
  draw();
});

active = marks.find((mark) => !mark.placed) ?? marks[2];
find(form, ".tools", HTMLElement).hidden = false;
draw();
find(form, ".other-frame", HTMLElement).hidden = false;
showFrame();
