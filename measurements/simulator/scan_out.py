"""When the display paints each game frame, and each part of it."""

import math
import random

from measurements.engine.setup import Point
from measurements.simulator import scenery
from measurements.simulator.options import Rules
from measurements.simulator.rig import Rig

# How much of the painting is done for each game pixel to the right, and for each one down.
_DIRECTIONS = {
    "down": (0, 1 / scenery.HEIGHT),
    "up": (0, -1 / scenery.HEIGHT),
    "right": (1 / scenery.WIDTH, 0),
    "left": (-1 / scenery.WIDTH, 0),
}
LOAD_FRAMES = 47  # under variable refresh, the game's load rises and falls over about this many frames


class ScanOut:
    """The delay is counted to `standing`, the middle of the character at rest, in game pixels."""

    def __init__(self, rig: Rig, rules: Rules, standing: Point) -> None:
        camera = self._camera = rig.camera
        self._period, self._standing = rig.period, standing
        self._refreshes = (camera.refresh_hz or rules.game_fps) / rules.game_fps  # for each game frame
        if self._refreshes < 1:
            raise ValueError("refresh_hz cannot be below the game's rate.")
        if camera.variable_refresh_ms / 1000 > rig.period:
            raise ValueError("variable_refresh_ms cannot be longer than a game frame.")
        self.refresh = rig.period / self._refreshes
        self.slope = tuple(camera.scan_out * self.refresh * share for share in _DIRECTIONS[camera.scan])

    def half_changed(self, frame: int, x: float, y: float) -> float:
        """When a point is half way to showing `frame`, whose read was at frame × period.

        A display that flashes changes in the dark, so there it is when the point first lights.
        """
        painting = self.slope[0] * (x - self._standing[0]) + self.slope[1] * (y - self._standing[1])
        return self.since_first(frame) + self._camera.delay_frames * self._period + painting

    def since_first(self, frame: int) -> float:
        return frame * self._period + self._wait(frame)

    def latest(self, since_first: float) -> int:
        """The last frame that is shown no later than this."""
        frame = math.floor(since_first / self._period)
        return frame if not self._wait(frame) or self.since_first(frame) <= since_first else frame - 1

    def delay_frames(self, frame: int) -> float:
        return self._camera.delay_frames + self._wait(frame) / self._period

    def _wait(self, frame: int) -> float:
        """How long a frame that is ready waits for a refresh."""
        camera = self._camera
        if camera.variable_refresh_ms and frame > 0:
            load = math.sin(math.pi * frame / LOAD_FRAMES) ** 2
            luck = random.Random(f"refresh {camera.seed} {frame}").random()
            return camera.variable_refresh_ms / 1000 * (0.3 * load + 0.7 * luck)
        due = round(frame * self._refreshes, 9)
        return (math.ceil(due) - due) * self.refresh
