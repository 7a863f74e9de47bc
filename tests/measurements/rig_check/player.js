// A scripted thumb for the check. It follows the course in its own copy, to know when to press.

const HOLD = 9; // frames
const TIDY = [0, 1, -1, 0, 2, 0, 1, -2, 1, -1, 0, 3]; // frames beyond the window's limit

/** With a `scatter`, in frames, it misses as a person does, and its presses fall anywhere between two reads.
 * It waits for `reading` frames at the start of each part, and for three times that at first. */
export function* player({ begin, advance, levelFor }, rules, { scatter = 0, seed = 1, reading = 0 } = {}) {
  let state = seed * 7919 + 104729;
  const random = () => (state = (state * 16807) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  let [course, tries, jumps, rested, patience, upAt, aim] = [begin(rules), 0, 0, 0, 12, 0, null];
  const nextAim = (limit) => limit + (scatter ? Math.round(0.5 + scatter * normal()) : TIDY[tries++ % TIDY.length]);

  let busyUntil = 3 * reading;

  while (course.part !== "over") {
    const { part, game } = course;
    const frame = game.frame + 1;
    const isStill = game.phase === "ground" && !game.across && game.firesAt === null;
    rested = isStill ? rested + 1 : 0;
    let [pressed, phase] = [false, scatter ? 0.02 + 0.96 * random() : 0.5];

    if (part === "ledge") {
      const ahead = Math.floor((levelFor(rules).boundary - game.x) / rules.runSpeed) + 1;
      if (isStill && !aim) aim = { offset: nextAim(rules.coyote) };
      pressed = aim !== null && !isStill && frame === (game.left ?? game.frame + ahead) + aim.offset;
    } else if (part === "early" && game.phase === "jump" && game.timer === 1) {
      aim = { frame: game.frame + rules.heights.length - nextAim(rules.buffer) };
    } else if (part === "early" && aim) {
      pressed = frame >= aim.frame;
    } else if ((part === "jumps" || part === "early") && rested >= patience + (course.beforeMiss && !scatter ? 20 : 0)) {
      pressed = true;
      patience = 8 + Math.floor(random() * (scatter ? 30 : 8));
      if (!scatter) phase = 0.05 + ((jumps++ * 3) % 10) / 10;
    }
    pressed &&= frame > Math.max(upAt + 2, busyUntil);
    if (pressed) [upAt, aim] = [frame + HOLD, null];
    const direction = frame > busyUntil ? ({ setUp: -1, creep: 1, ledge: 1 }[part] ?? 0) : 0;
    yield { direction, pressed, held: frame < upAt, phase };
    course = advance(course, { direction, pressed, phase }, rules);
    if (course.part !== part) [tries, aim, busyUntil] = [0, null, frame + reading];
  }
}
