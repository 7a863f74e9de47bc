// Mark the screen, the button and the character by pointer or keyboard.
import { clamp, embedded, find } from "./dom.js";
import { Frames } from "./frames.js";
import { Mark, rectangle } from "./mark.js";
import { onPinch } from "./pinch.js";

/** @typedef {import("./mark.js").Point} Point */

/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  screen: "Drag from one corner of the game's picture to the opposite one. Then pull each ring onto its corner.",
  button: "Drag a box round the jump button, or round its lamp.",
  character: "Drag a close box round the character, standing still.",
};
/** @type {Record<string, string>} */
const CHECKS = {
  screen: "Each blue ring belongs on a corner of the game's picture. Drag one to move it, or drag elsewhere to draw the screen again.",
  button: "The yellow box belongs on the jump button. Drag it or its rings, or drag elsewhere to draw it again.",
  character: "The pink box belongs close round the character. Drag it or its rings, or drag elsewhere to draw it again.",
};
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
const HANDLE_PX = IS_TOUCH ? 14 : 7;
const ROOMY_PX = 70; // a box's longer side, for a finger to adjust it
const TAP_PX = 8; // a finger wanders this far in a tap
const MIN_SIDE = 3; // less is a stray click, and replaces nothing

const form = find(document, "form[data-marking]", HTMLFormElement);
const stage = find(form, ".stage", HTMLElement);
const picture = find(stage, "svg", SVGSVGElement);
const zoom = find(form, "[data-zoom]", HTMLInputElement);
const instruction = find(form, "[data-instruction]", HTMLElement);
const undo = find(form, "[data-undo]", HTMLButtonElement);
const { width, height } = picture.viewBox.baseVal;
const scrubber = find(form, "[data-scrubber]", HTMLInputElement);
const frames = new Frames(form.dataset.frames ?? "");

const field = (/** @type {string} */ name) => find(form, `input[name="${name}"]`, HTMLInputElement);
const marks = Object.keys(INSTRUCTIONS).map((name) => new Mark(name, field(name), picture));
const tool = (/** @type {Mark} */ mark) => find(form, `[data-tool="${mark.name}"]`, HTMLButtonElement);
let active = marks[0];
/** @type {Point[][][]} every mark's corners, before each change */
const earlier = [];
/** @type {(() => void) | undefined} takes back the drag that is under way */
let abandon;

function fit() {
  return Math.min(stage.offsetWidth / width, parseFloat(getComputedStyle(stage).maxHeight) / height);
}

function draw() {
  const scale = fit() * zoom.valueAsNumber;
  if (!(scale > 0)) return; // the stage has no room for a moment, as while the window is resized
  undo.disabled = earlier.length === 0;
  picture.style.width = `${Math.floor(width * scale)}px`;
  stage.classList.toggle("drawing", !active.placed);
  for (const mark of marks) {
    mark.draw(HANDLE_PX / scale, mark === active);
    tool(mark).setAttribute("aria-pressed", String(mark === active));
    tool(mark).classList.toggle("placed", mark.placed);
  }
  const words = (active.placed ? CHECKS : INSTRUCTIONS)[active.name];
  // Not during a drag: another line of words would move the picture under the pointer.
  if (!abandon && instruction.textContent !== words) instruction.textContent = words;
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

/** @param {{clientX: number, clientY: number}} event @returns {Point} */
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
  if (down.button !== 0 || !down.isPrimary) return;
  down.preventDefault();
  picture.setPointerCapture(down.pointerId);
  const part = partOf(down.target);
  const mark = part?.mark ?? active;
  const [start, before, all] = [pointOf(down), mark.corners, marks.map((each) => each.corners)];
  let isDrag = down.pointerType !== "touch";
  if (mark.isBox) active = mark;

  const end = (/** @type {boolean} */ isKept) => {
    picture.onpointermove = picture.onpointerup = picture.onpointercancel = null;
    abandon = undefined;
    const [first, , last] = mark.corners;
    if (!isKept || !mark.placed || Math.min(last[0] - first[0], last[1] - first[1]) < MIN_SIDE) mark.set(before);
    else if (String(mark.corners) !== String(before)) earlier.push(all);
    if (isKept && active.placed) active = marks.find((other) => !other.placed) ?? active;
    draw();
  };
  picture.onpointermove = (event) => {
    isDrag ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > (part ? 0 : TAP_PX);
    if (!isDrag) return;
    const [x, y] = pointOf(event);
    if (part) mark.move(before, part.corner, [x - start[0], y - start[1]]);
    else mark.set(rectangle(start, [x, y]));
    draw();
  };
  picture.onpointerup = () => end(true);
  picture.onpointercancel = abandon = () => end(false);
});

onPinch(picture, (start) => {
  abandon?.();
  const [held, before] = [pointOf({ clientX: start.x, clientY: start.y }), zoom.valueAsNumber];
  return (now) => {
    zoom.valueAsNumber = (before * now.spread) / start.spread;
    draw();
    const { x, y } = new DOMPoint(...held).matrixTransform(picture.getScreenCTM() ?? undefined);
    stage.scrollBy(x - now.x, y - now.y);
  };
});

// Browsers differ on touch-action for the shapes inside an SVG.
picture.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

stage.addEventListener("keydown", (event) => {
  const [part, arrow] = [partOf(event.target), ARROWS[event.key]];
  if (!part || !arrow) return;
  event.preventDefault();
  const step = event.shiftKey ? 10 : 1;
  if (!event.repeat) earlier.push(marks.map((mark) => mark.corners));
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
    if (IS_TOUCH) zoom.valueAsNumber = zoomFor(mark);
    centre();
    if (byKeyboard) mark.outline.focus();
  });
  mark.field.addEventListener("input", () => {
    mark.read();
    draw();
  });
}

/** @param {Mark} mark */
function zoomFor(mark) {
  if (!mark.isBox) return 1;
  if (!mark.placed) return zoom.valueAsNumber;
  const [first, , last] = mark.corners;
  return clamp(ROOMY_PX / (fit() * Math.max(last[0] - first[0], last[1] - first[1])), 1, Number(zoom.max));
}

/** Draws at the chosen zoom, round the box in hand. */
function centre() {
  const middle = [
    (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth,
    (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight,
  ];
  const [first, , last] = active.corners;
  const [x, y] = active.placed && active.isBox ? [(first[0] + last[0]) / 2 / width, (first[1] + last[1]) / 2 / height] : middle;
  draw();
  stage.scrollTo(x * stage.scrollWidth - stage.clientWidth / 2, y * stage.scrollHeight - stage.clientHeight / 2);
}

zoom.addEventListener("input", centre);
undo.addEventListener("click", () => {
  earlier.pop()?.forEach((corners, at) => {
    if (String(corners) !== String(marks[at].corners)) (active = marks[at]).set(corners);
  });
  draw();
});
addEventListener("resize", draw);
scrubber.addEventListener("change", showFrame);
form.querySelector("[data-propose]")?.addEventListener("click", () => {
  const proposed = embedded("proposed");
  earlier.push(marks.map((mark) => mark.corners));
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
find(form, ".sliders", HTMLElement).hidden = false;
draw();
showFrame();
