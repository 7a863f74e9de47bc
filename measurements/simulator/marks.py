"""The setup that a contributor would mark: right, give or take a pixel or two."""

import random
from collections.abc import Sequence
from typing import cast

from measurements.engine.setup import Box, ButtonMark, CharacterMark, Point, Protocol, Setup
from measurements.simulator.looks import Extent
from measurements.simulator.options import Play, Rules
from measurements.simulator.rig import Rig
from measurements.simulator.scene import Scene
from measurements.simulator.sensor import Sensor


class Marker:
    """Marks one capture frame, taken at `time`."""

    def __init__(self, rig: Rig, sensor: Sensor, frame: int, time: float) -> None:
        self._rig, self._sensor, self._frame, self._time = rig, sensor, frame, time
        self._rng = random.Random(f"marks {rig.camera.seed}")

    def setup(self, script: str, rules: Rules, play: Play, scene: Scene) -> Setup:
        rig = self._rig
        x, y = scene.centre(max(0, int(self._time / rig.period - rig.camera.delay_frames)))
        across, down = (side / 2 + 1 for side in scene.costume.size)
        character = self._box([rig.from_game(x - across, y - down), rig.from_game(x + across, y + down)])
        top_left, top_right, bottom_right, bottom_left = (self._click(corner) for corner in rig.corners)
        indicator, controller = rig.camera.indicator, self._sensor.controller
        return Setup(
            protocol=cast(Protocol, script),
            game_fps=rules.game_fps,
            screen=(top_left, top_right, bottom_right, bottom_left),
            button=ButtonMark(
                indicator, self.on_layout(controller.lamp if indicator == "light" else controller.button)
            ),
            character=CharacterMark(self._frame, character),
            case=play.case if script == "buffer" else None,
        )

    def on_layout(self, extent: Extent) -> Box:
        return self._box([self._rig.from_layout(*extent[:2]), self._rig.from_layout(*extent[2:])])

    def _box(self, corners: Sequence[Point]) -> Box:
        (left, top), (right, bottom) = (self._click(corner) for corner in corners)
        return left, top, right - left, bottom - top

    def _click(self, point: Point) -> tuple[int, int]:
        slip = 1.7 * min(1, self._rig.zoom)
        x, y = (
            value + self._rng.uniform(-slip, slip)
            for value in self._sensor.optics.locate([point], self._time)[0]
        )
        width, height = self._rig.size
        return min(max(round(x), 0), width - 1), min(max(round(y), 0), height - 1)
