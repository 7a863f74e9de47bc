"""The game's picture for each of its frames."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from PIL import Image

from measurements.engine.setup import Point
from measurements.simulator import scenery, sprites
from measurements.simulator.game import GameState, Level
from measurements.simulator.looks import LOOKS
from measurements.simulator.options import Rules


class Scene:
    def __init__(self, rules: Rules, level: Level, states: Sequence[GameState], scale: int) -> None:
        look = LOOKS[rules.look]
        self._rules, self._states, self.scale = rules, states, scale
        self._layers = scenery.layers(look, level, rules.overhang, scale)
        self._character = cache(partial(sprites.character, look, scale))
        self._passer = cache(partial(sprites.passer, look, scale))
        self._backdrop = lru_cache(maxsize=1)(self._draw_backdrop)
        self.views = _views(rules, states)

    def centre(self, frame: int) -> Point:
        """The middle of the character, in game pixels from the picture's top left."""
        state, (view_x, view_y) = self._states[frame], self.views[frame]
        return state.x - view_x, scenery.GROUND - state.y - sprites.HEIGHT / 2 + view_y

    def picture(self, frame: int) -> Image.Image:
        rules, state = self._rules, self._states[frame]
        picture = self._backdrop(self.views[frame]).copy()
        pose = "idle" if state.pose in ("rise", "fall") and not rules.air_poses else state.pose
        cycle_step = state.steps // (4 if pose == "run" else 9) % sprites.CYCLE if rules.animated else 0
        character = self._character(pose, cycle_step, state.facing if rules.flips else 1)
        for index in range(1, rules.passers, 2):
            self._place_passer(picture, frame, index)
        self._place(picture, frame, character, state.x, state.y)
        for index in range(0, rules.passers, 2):
            self._place_passer(picture, frame, index)
        return picture

    def _draw_backdrop(self, view: tuple[int, int]) -> Image.Image:
        width, height = scenery.WIDTH * self.scale, scenery.HEIGHT * self.scale
        picture = Image.new("RGB", (width, height))
        for layer, depth in self._layers:
            share = depth if self._rules.parallax else 1
            left = round((scenery.REACH_X + view[0] * share) * self.scale)
            top = round((scenery.REACH_Y - view[1] * share) * self.scale)
            picture.paste(layer, (-left, -top), layer if layer.mode == "RGBA" else None)
        return picture

    def _place_passer(self, picture: Image.Image, frame: int, index: int) -> None:
        """Each flies to and fro across the character's ground, at its own height and pace."""
        span, steps = 170, self._states[frame].steps
        flown = (steps * (1 + index % 3 / 2) + index * 97) % (2 * span)
        x = 27 + min(flown, 2 * span - flown)
        y = (4, 26, 14, 34)[index % 4] + round(3 * math.sin(steps / 11 + index))
        self._place(picture, frame, self._passer((steps // 3 + index) % sprites.CYCLE), x, y)

    def _place(self, picture: Image.Image, frame: int, sprite: Image.Image, x: float, y: float) -> None:
        view_x, view_y = self.views[frame]
        left, across = divmod((x - view_x + sprites.EXTENT[0]) * self.scale, 1)
        top, down = divmod((scenery.GROUND - y + view_y + sprites.EXTENT[1]) * self.scale, 1)
        if across or down:
            shift = (1, 0, -across, 0, 1, -down)
            sprite = sprite.transform(sprite.size, Image.Transform.AFFINE, shift, Image.Resampling.BILINEAR)
        picture.paste(sprite, (int(left), int(top)), sprite)


def _views(rules: Rules, states: Sequence[GameState]) -> list[tuple[int, int]]:
    """How far the view has moved right and up in each frame."""
    views = []
    x = y = 0.0
    steps = 0
    for state in states:
        ease = 1 if state.cut else 1 - (1 - rules.follow_ease) ** (state.steps - steps)
        steps = state.steps
        if rules.follow in ("x", "xy"):
            x += ease * (_within(state.x - scenery.WIDTH / 2, scenery.REACH_X) - x)
        if rules.follow in ("y", "xy"):
            y += ease * (_within(state.y, scenery.REACH_Y) - y)
        views.append((math.floor(x + 0.5), math.floor(y + 0.5)))
    return views


def _within(value: float, reach: float) -> float:
    return max(-reach, min(reach, value))
