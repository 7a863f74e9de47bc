"""What can be varied: the game, what the player does, and the camera.

Lengths are game pixels (the picture is 224 by 126, the character 16 tall) and durations are steps
of the physics, unless a name says otherwise. No two classes share a field's name.
"""

from dataclasses import dataclass, fields
from typing import Literal, get_args, get_origin

Case = Literal["none", "into_wall", "away", "changing"]
DEEPEST_FLOOR = 38  # a deeper one is out of the picture
TRUE_SIZE_ONLY = ("button_px", "cover", "hover_mm", "scatter_mm", "loose_mm", "hand_late_s")


@dataclass(frozen=True)
class Rules:
    game_fps: float = 60
    physics_hz: float | None = None  # None: one step a picture
    jump_speed: float = 5.0
    gravity: float = 0.5
    fall_gravity: float = 0.625
    fastest_fall: float = 5.0
    whole_pixels: bool = True  # False: motion near the top may be finer than a camera can see
    anticipation: int = 0
    apex_hold: int = 2
    variable_height: bool = True
    landing_squash: int = 3
    coyote: int = 5
    coyote_by_speed: tuple[tuple[float, int], ...] = ()  # (speed, window), overriding `coyote`
    floats: bool = False  # gravity is off during the grace
    buffer: int = 4
    keeps_held_press: bool = False  # an early press fires on landing, however early, if it is still held
    buffer_delay: int = 0
    buffer_discards: tuple[Case, ...] = ()
    input_jitter_ms: float = 0.0  # each press takes up to this much longer to reach the game
    stall: tuple[int, int] | None = None  # (which jump from 0, frames frozen on the way up)

    # Only the loose player meets these, and any of the first four calls for it.
    momentum: int = 0  # steps to reach `run_speed`, and to stop
    step: int = 0  # the height of a step behind the start
    floor_below: int = 0  # the depth of a floor under the ledge. Without one, the ledge is over a pit
    pit: bool = False  # beyond the floor, if there is one
    fade: int = 12  # steps to black after a death, and as many back. 0 is a cut
    run_speed: float = 2.0

    look: Literal["pixel", "smooth", "dark"] = "pixel"
    overhang: int = 3  # how far the ledge's art reaches past its collision box
    follow: Literal["still", "x", "y", "xy", "locked"] = "still"
    follow_ease: float = 0.25  # the share of the distance that the view makes up each frame; 1 locks it
    raise_view: int = 0  # with "locked", the ground leaves the picture at a height of 42 less this
    parallax: bool = True
    blank_sky: bool = False  # one colour, and no layers behind the ground
    world: int = 0  # a seed for the scenery's shapes and colours
    grass: bool = False  # in front of the feet
    dust: bool = False  # at take-off and landing
    enemy: bool = False  # it patrols, and does no harm
    coin: bool = False  # it bobs and spins
    counter: bool = False
    twin: bool = False  # a second character that answers the button
    passers: int = 0  # other sprites, in turn in front of the character and behind it
    animated: bool = True  # idle and run cycles
    air_poses: bool = True
    flips: bool = True  # it faces the way that it walks
    character: int | None = None  # a seed for its size, shape and colours. None: the fox
    tiny: bool = False  # 8 pixels tall
    bob: bool = False  # all but its feet sink by a pixel and rise again, in the air too
    somersault: bool = False
    top_pose: bool = False  # the falling pose starts in the first still frame at the top
    air_lift: int = 0  # how much higher the airborne poses are drawn

    def __post_init__(self) -> None:
        rates = (self.game_fps, self.physics_hz or 1, self.jump_speed, self.gravity, self.fall_gravity)
        if min(*rates, self.fastest_fall, self.run_speed) <= 0:
            raise ValueError("Rates, speeds and gravity must be above 0.")
        if min(self.momentum, self.step, self.floor_below, self.fade) < 0 or self.floor_below > DEEPEST_FLOOR:
            raise ValueError(
                f"momentum, step and fade cannot be negative, and floor_below is 0 to {DEEPEST_FLOOR}."
            )
        if self.top_pose and not (self.apex_hold and self.air_poses):
            raise ValueError("top_pose needs apex_hold and air_poses.")

    def coyote_at(self, speed: float) -> int:
        return dict(self.coyote_by_speed).get(speed, self.coyote)


@dataclass(frozen=True)
class Play:
    """`offsets` are tried in order, and again at each speed. None: ones that close the window."""

    offsets: tuple[int, ...] | None = None
    # How long before the game's read a coyote or buffer press lands, in frames. None: spread evenly.
    press_phase: float | None = 0.5
    heading: Literal[1, -1] = 1  # 1 is to the right
    pause: int = 12  # frames of standing between trials
    # "jump"
    taps: int = 0  # how many of the jumps are short taps
    running: bool = False
    # "coyote"
    speeds: tuple[float, ...] = (2, 3, 4)
    standing_jumps: int = 3
    creep: bool = True
    creep_step: float = 1.0
    # "buffer"
    case: Case = "none"
    # The loose player. It ignores `offsets`, `taps`, `running` and `speeds`.
    player: int | None = None  # its seed. With one, presses fall anywhere between two reads
    scatter: float = 2.0  # the standard deviation of its timing, in frames
    acts: tuple[str, ...] = ()  # such as ("jump", "creep", "coyote 5"), in place of a whole session

    def __post_init__(self) -> None:
        if self.press_phase is not None and not 0 < self.press_phase < 1:
            raise ValueError("press_phase must lie between 0 and 1.")
        if min(*self.speeds, self.creep_step, self.pause) <= 0:
            raise ValueError("Speeds, creep_step and pause must be above 0.")


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (480, 360)  # as stored
    fps: float = 240
    seed: int = 0
    # The display.
    delay_frames: float = 2.5  # from the game's read until the standing character's rows are half changed
    scan_out: float = 0.92  # the share of a refresh that painting takes
    pixel_ms: float = 4.0  # for a pixel to go from 10 % to 90 % of a change
    drift_ppm: float = 400.0  # how much slower than nominal the game runs, by the camera's clock
    backlight_flicker: float = 0.0  # depth, 0 to 1
    backlight_hz: float = 190.0
    pwm_duty: float = 1.0  # the share of each cycle of `backlight_hz` for which the backlight is on
    # "crt": each row flashes and fades, as quickly as `pixel_ms`. "bfi": it is black for much of a refresh.
    display: Literal["lcd", "crt", "bfi"] = "lcd"
    scan: Literal["down", "up", "right", "left"] = "down"  # the way that painting goes
    refresh_hz: float | None = None  # None: the game's rate. A frame waits for the next refresh
    variable_refresh_ms: float = 0.0  # each frame is shown as it is ready, up to this much late
    glare: float = 0.0  # a window reflected in the screen, as a share of white
    # The phone.
    turn: Literal[0, 90, 180, 270] = 0  # the file's rotation. 90 and 270 are upright, and swap `size`
    fill: float = 1.0  # below 1 it stands further back, which leaves room for it to move
    out_of_shot: Literal["none", "left", "right", "top"] = "none"  # an edge of the screen
    perspective: float = 1.0  # 0 is square on, 4 is well to one side
    sway_px: float = 0.0  # on a shaky stand
    handheld_px: float = 0.0  # drift and tremor, with roll and a little zoom
    knock: tuple[float, float] | None = None  # (when in seconds, pixels): it rings, and stays moved
    put_down_s: float = 0.0  # it is still being put down for this long, and the play waits
    # The lens and the sensor.
    barrel: float = 0.0  # the share by which the picture's corners are drawn in; 0.12 is an action camera
    blur_px: float = 0.0  # of the whole picture, as a standard deviation
    rolling_shutter_ms: float = 2.5
    exposure_ms: float = 2.0  # at most a frame. It smears the screen, a true-size thumb and a moving phone
    overexposure: float = 1.0  # the screen's gain. Above 1 its highlights clip and bloom
    hunt_stops: float = 0.0  # how far automatic exposure wanders either way
    hunt_colour: float = 0.0  # and white balance, as a share of red and of blue
    room_flicker: float = 0.0  # depth, 0 to 1
    room_hz: float = 100.0
    noise: float = 1.5  # standard deviation, in grey levels
    # The controller.
    indicator: Literal["travel", "light"] = "travel"
    travel_ms: float = 18.0
    touches: int = 0  # times that the thumb pushes the button part of the way, between presses
    defocus_px: float = 0.0  # of the controller alone, as a standard deviation
    # "large": a big button in full view. "true_size": one 10 mm wide that travels 1.2 mm, with these:
    thumb: Literal["large", "true_size"] = "large"
    button_px: float = 30.0  # its width, in a picture of 480 by 360 with a `fill` of 1
    cover: float = 0.5  # the share of the cap that the thumb hides as it presses
    hover_mm: float = 4.0  # how far the thumb lifts between presses; 0 rests it on the cap
    scatter_mm: float = 0.7  # the standard deviation of where it lands
    loose_mm: float = 0.0  # how far the controller wanders, and gives under a press; 1 is one with no jig
    hand_late_s: float = 0.0  # when the hand has come into shot. The play waits
    # The file.
    crf: int = 23
    dropped: tuple[tuple[int, int], ...] = ()  # (first frame, count), numbered as if none were lost
    drop_rate: float = 0.0  # the chance of losing any one frame
    restamped: bool = False  # lost frames leave no gap in the timestamps
    false_gaps: tuple[tuple[int, float], ...] = ()  # (frame, seconds): timestamps jump, and nothing is lost
    repeat: int = 1  # 2: half as many pictures, padded to the full rate
    padding: Literal["repeat", "blend"] = "repeat"  # with copies, or with mixes of the pictures either side
    # The last three are slow only during the play. "ramped" changes speed at once and "eased" gradually,
    # both by dropping frames. "eased_timestamps" keeps every frame.
    saving: Literal["real_time", "slowed", "slowed_tagged", "ramped", "eased", "eased_timestamps"] = (
        "real_time"
    )

    def __post_init__(self) -> None:
        if any(side % 2 or side < 64 for side in self.size):
            raise ValueError("The picture's width and height must be even, and 64 or more.")
        if self.fps <= 0 or self.repeat < 1:
            raise ValueError("fps and repeat must be above 0.")
        if not all(0 < share <= 1 for share in (self.pwm_duty, self.fill, self.cover)):
            raise ValueError("pwm_duty, fill and cover must be above 0, and at most 1.")
        if self.variable_refresh_ms and self.display != "lcd":
            raise ValueError("A display that flashes cannot have variable refresh.")
        for field in fields(self):
            if get_origin(field.type) is Literal and getattr(self, field.name) not in get_args(field.type):
                raise ValueError(f"{field.name} must be one of {get_args(field.type)}.")
            if (
                self.thumb == "large"
                and field.name in TRUE_SIZE_ONLY
                and getattr(self, field.name) != field.default
            ):
                raise ValueError(f'{field.name} needs thumb="true_size".')
