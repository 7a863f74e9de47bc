"""The rules of one check. Lengths are game pixels, in a picture of 224 by 126."""

import random
from dataclasses import dataclass
from itertools import accumulate

FPS = 60
PICTURE_HEIGHT = 126
RUN_SPEED = 2.5
# Ranges in which real games' figures mostly lie, and in which the jump stays under the game's instructions.
RISE_FRAMES = (11, 17)
HOLD_FRAMES = (0, 3)
FALL_FRAMES = (10, 15)
HEIGHTS = (36, 44)
WINDOWS = (3, 8)
WIND_UPS = (0, 0, 2, 3)
BUFFER_DELAYS = (0, 0, 0, 1)


@dataclass(frozen=True)
class DrawnRules:
    heights: tuple[int, ...]  # above the ground in each frame, from the rise to the landing
    wind_up: int
    coyote: int
    buffer: int
    buffer_delay: int

    @property
    def apex(self) -> int:
        """Frames after the rise, as the next two are."""
        return self.heights.index(max(self.heights)) + 1

    @property
    def fall(self) -> int:
        return self.apex + self.heights.count(max(self.heights)) - 1

    @property
    def landing(self) -> int:
        return len(self.heights) - 1

    @property
    def figures(self) -> dict[str, int]:
        """Not `input_to_rise`, which is mostly the delay of the rig itself."""
        return {
            "air_time": self.landing,
            "coyote": self.coyote,
            "buffer": self.buffer,
            "anticipation": self.wind_up,
            "rise_to_apex": self.apex,
            "apex_hold": self.fall - self.apex,
            "fall_to_landing": self.landing - self.fall,
            "buffer_delay": self.buffer_delay,
        }

    def for_the_game(self) -> dict[str, object]:
        """As `Rules` in rules.js."""
        return {
            "fps": FPS,
            "heights": self.heights,
            "windUp": self.wind_up,
            "coyote": self.coyote,
            "buffer": self.buffer,
            "bufferDelay": self.buffer_delay,
            "runSpeed": RUN_SPEED,
            # The fall from the ledge shows at once, and stays in the picture for longer than any window.
            "gravity": 0.6,
            "fastestFall": 2.5,
        }


def draw_rules(chance: random.Random) -> DrawnRules:
    height = chance.randint(*HEIGHTS)
    up = _steps(height, chance.randint(*RISE_FRAMES))[::-1]
    still = [0] * chance.randint(*HOLD_FRAMES)
    down = [-step for step in _steps(height, chance.randint(*FALL_FRAMES))]
    return DrawnRules(
        heights=tuple(accumulate(up + still + down)),
        wind_up=chance.choice(WIND_UPS),
        coyote=chance.randint(*WINDOWS),
        buffer=chance.randint(*WINDOWS),
        buffer_delay=chance.choice(BUFFER_DELAYS),
    )


def _steps(height: int, frames: int) -> list[int]:
    """Whole pixels that grow as a fall's do. None is under a pixel, so the top has one right reading."""
    spare = height - frames
    places = [
        frame + round(spare * frame * (frame - 1) / (frames * (frames - 1))) for frame in range(frames + 1)
    ]
    return sorted(places[frame + 1] - places[frame] for frame in range(frames))
