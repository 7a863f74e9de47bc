// A recipe as JSON, and as scripts for Godot and Unity.
// Each script moves the body by the curve's own rise in each step, so the jump is the same at any physics rate.

/** @typedef {import("./recipe.js").Recipe} Recipe */

const CONSTANTS = /** @type {const} */ ([
  "launch_speed",
  "gravity_up",
  "gravity_down",
  "rise_time",
  "hold_time",
  "wind_up",
  "coyote",
  "buffer",
  "buffer_delay",
]);
// Whatever ends a line in some language or editor, or turns the text after it round.
const UNSAFE_IN_COMMENT = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\s]+/gu;

/** @param {string} text */
const oneLine = (text) => text.replace(UNSAFE_IN_COMMENT, " ").trim();

/**
 * @param {Recipe} recipe
 * @param {string} mark that begins a comment
 */
function heading({ name, setUp, credit, fps, size, quantities }, mark) {
  const { jump_height: height, air_time: air } = quantities;
  const lines = [
    `The jump of ${name} (${setUp}).`,
    `Credit: ${credit}`,
    `For a character ${size} tall: ${height.value} high, and ${air.frames} frames in the air at ${fps} a second.`,
    `Air time: ${air.from}`,
  ];
  return lines.map((line) => `${mark} ${oneLine(line)}`).join("\n");
}

/**
 * @param {Recipe} recipe
 * @param {(name: string, value: number) => string} declare
 * @param {string} mark
 */
function constants({ quantities }, declare, mark) {
  return CONSTANTS.map((name) => {
    const { value, unit, from } = quantities[name];
    return `${declare(name.toUpperCase(), value)} ${mark} ${unit}. ${oneLine(from)}`;
  }).join("\n");
}

/** @param {Recipe} recipe */
export function asJson({ name, setUp, credit, fps, size, quantities }) {
  const whole = { game: name, set_up: setUp, credit, frames_a_second: fps, character_height: size, ...quantities };
  const text = JSON.stringify(whole, (key, value) => (key === "title" ? undefined : value), 2);
  // Escaped, so that it can be pasted into a page's script as it is.
  return text.replace(/[<\u2028\u2029]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** @param {Recipe} recipe */
export function forGodot(recipe) {
  return `${heading(recipe, "#")}
extends CharacterBody2D

${constants(recipe, (name, value) => `const ${name}: float = ${value}`, "#")}
const FALL_AT: float = RISE_TIME + HOLD_TIME

var clock: float = FALL_AT # seconds since the take-off
var since_floor: float = INF
var since_press: float = INF

func _physics_process(delta: float) -> void:
	since_floor += delta
	since_press += delta
	if Input.is_action_just_pressed("ui_accept"):
		since_press = 0.0
	if is_on_floor() and clock >= FALL_AT:
		clock = FALL_AT
		since_floor = 0.0
	if is_on_ceiling():
		clock = maxf(clock, FALL_AT)
	if since_press < BUFFER + delta / 2 and since_floor < COYOTE + delta / 2:
		clock = -WIND_UP - (BUFFER_DELAY if since_press > 0.0 else 0.0)
		since_floor = INF
		since_press = INF
	velocity.y = (height_at(clock) - height_at(clock + delta)) / delta
	clock += delta
	move_and_slide()

func height_at(time: float) -> float:
	var up: float = clampf(time, 0.0, RISE_TIME)
	var down: float = maxf(time - FALL_AT, 0.0)
	return LAUNCH_SPEED * up - GRAVITY_UP * up * up / 2 - GRAVITY_DOWN * down * down / 2
`;
}

/** @param {Recipe} recipe */
export function forUnity(recipe) {
  return `${heading(recipe, "//")}
using UnityEngine;

[RequireComponent(typeof(Rigidbody2D))]
public class MeasuredJump : MonoBehaviour
{
${constants(recipe, (name, value) => `    const float ${name} = ${value}f;`, "//")}
    const float FALL_AT = RISE_TIME + HOLD_TIME;

    float clock = FALL_AT; // seconds since the take-off
    float sinceFloor = Mathf.Infinity, sincePress = Mathf.Infinity;
    Rigidbody2D body;

    // Call this when jump is pressed. A Player Input component does so by itself.
    public void OnJump() { sincePress = 0f; }

    void Awake()
    {
        body = GetComponent<Rigidbody2D>();
        body.gravityScale = 0f;
        body.freezeRotation = true;
        body.collisionDetectionMode = CollisionDetectionMode2D.Continuous;
    }

    void FixedUpdate()
    {
        float delta = Time.fixedDeltaTime;
        if (Touches(90f) && clock >= FALL_AT) { clock = FALL_AT; sinceFloor = 0f; }
        if (Touches(270f)) clock = Mathf.Max(clock, FALL_AT);
        if (sincePress < BUFFER + delta / 2 && sinceFloor < COYOTE + delta / 2)
        {
            clock = -WIND_UP - (sincePress > 0f ? BUFFER_DELAY : 0f);
            sinceFloor = sincePress = Mathf.Infinity;
        }
        body.linearVelocityY = (HeightAt(clock + delta) - HeightAt(clock)) / delta;
        clock += delta;
        sinceFloor += delta;
        sincePress += delta;
    }

    static float HeightAt(float time)
    {
        float up = Mathf.Clamp(time, 0f, RISE_TIME), down = Mathf.Max(time - FALL_AT, 0f);
        return LAUNCH_SPEED * up - GRAVITY_UP * up * up / 2 - GRAVITY_DOWN * down * down / 2;
    }

    // A floor faces 90 degrees, and a ceiling 270.
    bool Touches(float angle)
    {
        var facing = new ContactFilter2D();
        facing.SetNormalAngle(angle - 45f, angle + 45f);
        return body.IsTouching(facing);
    }
}
`;
}
