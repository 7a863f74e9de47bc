// Jumps as the site sends them.

import { Choices } from "../../../frontend/static/measurements/game/feel/choices.js";

const setting = (title, value, source = "measured") => ({
  title,
  source,
  options: [{ value, label: "", remark: "" }],
  note: "",
  first: 0,
});

export function choicesOf({ rise = 14, hold = 2, fall = 12, height = 2.5, fps = 60, name = "Leap", ...counts } = {}) {
  const heights = [
    ...Array.from({ length: rise }, (_, n) => height * (1 - (1 - (n + 1) / rise) ** 2)),
    ...Array(hold).fill(height),
    ...Array.from({ length: fall + 1 }, (_, n) => height * (1 - ((n + 1) / (fall + 1)) ** 2)),
  ];
  const settings = {
    air_time: setting("Air time", rise + hold + fall),
    anticipation: setting("Wind-up", counts.windUp ?? 0),
    coyote: setting("Coyote window", counts.coyote ?? 5),
    buffer: setting("Jump buffer", counts.buffer ?? 4),
    buffer_delay: setting("Buffer delay", counts.delay ?? 0),
    run_speed: setting("Running speed", counts.speed ?? 6, "stand_in"),
  };
  Object.assign(settings.air_time.options[0], { heights, tops: [{ rise, hold }] });
  const jump = { reference: "1v1", game: name, name, set_up: name, fps, credit: `By ${name}`, path: "", settings };
  return new Choices(jump, { coyote: true, buffer: true });
}
