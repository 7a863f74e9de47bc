// Each script's own text is turned into JavaScript, and stepped in a stand-in for its engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readSize, recipeFor } from "../../../frontend/static/measurements/game/feel/recipe.js";
import { asJson, forGodot, forUnity } from "../../../frontend/static/measurements/game/feel/snippets.js";
import { choicesOf } from "./jumps.js";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @returns a function that is told of the floor and of a press, and gives the step's upward speed */
function godot(recipe, delta) {
  const lines = forGodot(recipe).replace(/ ?#.*|^extends.*|: float| -> \w+/gm, "").split("\n").filter(Boolean);
  const depth = (line = "") => line.match(/^\t*/)[0].length;
  const source = lines
    .map((line, n) => line.replace(/:$/, " {") + ";}".repeat(Math.max(depth(line) - depth(lines[n + 1]), 0)))
    .join("\n")
    .replace(/\((\w+) if (.*) else (.*)\)/g, "($2 ? $1 : $3)")
    .replace(/\bif (.*) \{/g, "if ($1) {")
    .replace(/\band\b/g, "&&")
    .replace(/\bfunc\b/g, "function");
  const now = {};
  const engine = {
    INF: Infinity,
    maxf: Math.max,
    clampf: clamp,
    velocity: { y: 0 },
    Input: { is_action_just_pressed: () => now.pressed },
    is_on_floor: () => now.isOnFloor,
    is_on_ceiling: () => false,
    move_and_slide() {},
  };
  const process = new Function(...Object.keys(engine), `${source}; return _physics_process`)(...Object.values(engine));
  return (isOnFloor, pressed) => {
    Object.assign(now, { isOnFloor, pressed });
    process(delta);
    return -engine.velocity.y;
  };
}

function unity(recipe, delta) {
  const source = forUnity(recipe)
    .replace(/\/\/.*/g, "")
    .match(/MonoBehaviour\s*\{([^]*)\}/)[1]
    .replace(/(?:public |static )?(?:void|float|bool) (\w+)\((?:float )?/g, "function $1(")
    .replace(/\b(const float|float|Rigidbody2D) /g, "let ")
    .replace(/<Rigidbody2D>/, "")
    .replace(/(\d)f\b/g, "$1");
  const body = { IsTouching: ({ low, high }) => body.isOnFloor && low < 90 && high > 90 };
  const engine = {
    Mathf: { Infinity, Max: Math.max, Clamp: clamp },
    Time: { fixedDeltaTime: Math.fround(delta) },
    GetComponent: () => body,
    CollisionDetectionMode2D: {},
    ContactFilter2D: class {
      SetNormalAngle = (low, high) => Object.assign(this, { low, high });
    },
  };
  const make = new Function(...Object.keys(engine), `${source}; Awake(); return { OnJump, FixedUpdate }`);
  const script = make(...Object.values(engine));
  return (isOnFloor, pressed) => {
    body.isOnFloor = isOnFloor;
    if (pressed) script.OnJump();
    script.FixedUpdate();
    return body.linearVelocityY;
  };
}

/** The height after each step, at its own number. From the step `left` on there is no floor. */
function run(engine, recipe, presses, { rate = recipe.fps, left = Infinity } = {}) {
  const speed = engine(recipe, 1 / rate);
  const heights = [0];
  for (let tick = 1; tick <= 3 * rate; tick++) {
    const y = heights.at(-1) + speed(heights.at(-1) <= 0 && tick <= left, presses.includes(tick)) / rate;
    // An engine keeps a body on the floor through a movement far smaller than its margin.
    heights.push(tick < left && y < 1e-4 * recipe.size ? 0 : y);
  }
  return heights;
}

const rises = (heights) =>
  heights.flatMap((y, n) => (y > heights[n - 1] + 0.01 && !(heights[n - 1] > heights[n - 2] + 0.01) ? [n] : []));

for (const engine of [godot, unity]) {
  test(`${engine.name} gives the height and the air time, at the game's rate and at others`, () => {
    const shapes = [{}, { rise: 9, hold: 0, fall: 8, fps: 30 }, { rise: 41, fall: 23, height: 11.3, fps: 59.94 }];
    for (const shape of [...shapes, { rise: 3, hold: 0, fall: 1, height: 0.4, windUp: 4 }]) {
      for (const size of [0.01, 1.8, 32, 10000]) {
        const choices = choicesOf(shape);
        const recipe = recipeFor(choices, size);
        const height = (shape.height ?? 2.5) * size;
        const own = run(engine, recipe, [2]);
        assert.ok(Math.abs(Math.max(...own) / height - 1) < 1e-4);
        assert.equal(own.filter((y) => y > 0).length, choices.arc.value);
        assert.equal(own.findIndex((y) => y > 0), 2 + (shape.windUp ?? 0));
        for (const rate of shapes.includes(shape) ? [50, 120] : []) {
          const other = run(engine, recipe, [2], { rate });
          const seconds = other.filter((y) => y > 0).length / rate;
          assert.ok(Math.abs(Math.max(...other) / height - 1) < 0.005);
          assert.ok(Math.abs(seconds - choices.arc.value / recipe.fps) <= Math.max(1 / rate, 1 / recipe.fps));
        }
      }
    }
  });

  test(`${engine.name} takes presses on exactly the windows' frames`, () => {
    for (const [coyote, buffer, delay, windUp] of [[5, 4, 0, 0], [0, 0, 0, 0], [7, 3, 2, 3]]) {
      const recipe = recipeFor(choicesOf({ coyote, buffer, delay, windUp }), 32);
      const landing = 1 + windUp + 28;
      for (let offset = 1; offset < 10; offset++) {
        const late = rises(run(engine, recipe, [3 + offset], { left: 3 }));
        assert.deepEqual(late, offset <= coyote ? [3 + offset + windUp] : []);
        const early = rises(run(engine, recipe, [1, landing + 1 - offset])).slice(1);
        assert.deepEqual(early, offset <= buffer ? [landing + 1 + delay + windUp] : []);
      }
    }
  });
}

test("the recipe follows the switches, and says what is derived", () => {
  const choices = choicesOf({ fps: 30 });
  choices.switches.coyote = false;
  const json = JSON.parse(asJson(recipeFor(choices, 2)));
  assert.deepEqual(json.coyote, { value: 0, unit: "s", frames: 0, from: "Switched off" });
  assert.deepEqual(json.buffer, { value: 0.133333, unit: "s", frames: 4, from: "Measured" });
  assert.deepEqual([json.jump_height.value, json.gravity_up.from, json.credit], [5, "Derived", "By Leap"]);
});

test("a game's name stays text", () => {
  const name = 'A\nquit()\r\u2028quit()\u2029\u0085quit() */ "</script>\u202e \\';
  const choices = choicesOf({ name });
  choices.jump.settings.coyote.note = name;
  const recipe = recipeFor(choices, 32);
  assert.equal(JSON.parse(asJson(recipe)).game, name);
  assert.doesNotMatch(asJson(recipe), /[<\u2028\u2029]/);
  for (const [text, comment] of [[forGodot(recipe), /#[^\n]*/g], [forUnity(recipe), /\/\/[^\n]*/g]]) {
    assert.match(text, /quit/);
    assert.doesNotMatch(text, /[\r\u0085\u2028\u2029\u202e]/);
    assert.doesNotMatch(text.replace(comment, ""), /quit|script/);
  }
});

test("a size is a plain number within limits", () => {
  const sizes = ["32", " 1.8 ", "1,8", ".5", "0.01", "10000"].map((text) => readSize(text).size);
  assert.deepEqual(sizes, [32, 1.8, 1.8, 0.5, 0.01, 10000]);
  for (const text of ["", "tall", "32px", "1e3", "0x10", "Infinity", "1,000"]) {
    assert.match(readSize(text).error, /as a number/);
  }
  for (const text of ["0", "-3", "0.001", "10001"]) assert.match(readSize(text).error, /from 0.01 to 10000/);
});
