"""What can be varied: the game, what the player does, and the camera.

Lengths are game pixels (the picture is 224 by 126, the character 16 tall) and durations are steps
of the physics, unless a name says otherwise. No two classes share a field's name.
"""

from dataclasses import dataclass
from typing import Literal

Case = Literal["none", "into_wall", "away", "changing"]


@dataclass(frozen=True)
class Rules:
    game_fps: float = 60
    physics_hz: float | None = None  # None: one step a picture
    jump_speed: float = 5.0
    gravity: float = 0.5
    fall_gravity: float = 0.625
    whole_pixels: bool = True  # False: motion near the top may be finer than a camera can see
    anticipation: int = 0
    apex_hold: int = 2
    variable_height: bool = True
    landing_squash: int = 3
    coyote: int = 5
    coyote_by_speed: tuple[tuple[float, int], ...] = ()  # (speed, window), overriding `coyote`
    buffer: int = 4
    buffer_delay: int = 0
    buffer_discards: tuple[Case, ...] = ()
    input_jitter_ms: float = 0.0  # each press takes up to this much longer to reach the game
    stall: tuple[int, int] | None = None  # (which jump from 0, frames frozen on the way up)

    look: Literal["pixel", "smooth", "dark"] = "pixel"
    overhang: int = 3  # how far the ledge's art reaches past its collision box
    follow: Literal["still", "x", "y", "xy"] = "still"
    follow_ease: float = 0.25  # the share of the distance that the view makes up each frame; 1 locks it
    parallax: bool = True
    passers: int = 0  # other sprites, in turn in front of the character and behind it
    animated: bool = True  # idle and run cycles
    air_poses: bool = True
    flips: bool = True

    def __post_init__(self) -> None:
        rates = (self.game_fps, self.physics_hz or 1, self.jump_speed, self.gravity, self.fall_gravity)
        if min(rates) <= 0:
            raise ValueError("Rates, the jump's speed and gravity must be above 0.")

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

    def __post_init__(self) -> None:
        if self.press_phase is not None and not 0 < self.press_phase < 1:
            raise ValueError("press_phase must lie between 0 and 1.")
        if min(*self.speeds, self.creep_step, self.pause) <= 0:
            raise ValueError("Speeds, creep_step and pause must be above 0.")


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (480, 360)
    fps: float = 240
    seed: int = 0
    # The display.
    delay_frames: float = 2.5  # from the game's read until the standing character's rows are half changed
    scan_out: float = 0.92  # the share of a refresh that painting takes
    pixel_ms: float = 4.0  # for a pixel to go from 10 % to 90 % of a change
    drift_ppm: float = 400.0  # how much slower than nominal the game runs, by the camera's clock
    backlight_flicker: float = 0.0  # depth, 0 to 1
    backlight_hz: float = 190.0
    # The lens and the sensor.
    perspective: float = 1.0  # 0 is square on, 4 is well to one side
    rolling_shutter_ms: float = 2.5
    exposure_ms: float = 2.0
    room_flicker: float = 0.0  # depth, 0 to 1
    room_hz: float = 100.0
    sway_px: float = 0.0
    noise: float = 1.5  # standard deviation, in grey levels
    # The controller.
    indicator: Literal["travel", "light"] = "travel"
    travel_ms: float = 18.0
    touches: int = 0  # times that the thumb pushes the button part of the way, between presses
    # The file.
    crf: int = 23
    dropped: tuple[tuple[int, int], ...] = ()  # (first frame, count), numbered as if none were lost
    drop_rate: float = 0.0  # the chance of losing any one frame
    repeat: int = 1  # 2: half as many pictures, each written twice
    saving: Literal["real_time", "slowed", "slowed_tagged", "ramped"] = "real_time"

    def __post_init__(self) -> None:
        if any(side % 2 or side < 64 for side in self.size):
            raise ValueError("The picture's width and height must be even, and 64 or more.")
        if self.fps <= 0 or self.repeat < 1:
            raise ValueError("fps and repeat must be above 0.")
