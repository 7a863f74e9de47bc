"""The game's picture for each of its frames."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from PIL import Image

from measurements.engine.setup import Point
from measurements.simulator import scenery, sprites
from measurements.simulator.costume import Cel, Costume
from measurements.simulator.game import GameState, Platformer
from measurements.simulator.level import Level
from measurements.simulator.looks import LOOKS, Extent, recoloured
from measurements.simulator.options import Rules
from measurements.simulator.props import Props
from measurements.simulator.views import View, plan_views

TWIN_APART = 24


class Scene:
    def __init__(self, rules: Rules, level: Level, states: Sequence[GameState], scale: int) -> None:
        look = recoloured(LOOKS[rules.look], rules.world)
        self._rules, self._states, self.scale, self._sky = rules, states, scale, look.sky[0]
        self._layers = scenery.layers(look, level, rules, scale)
        self._grass = scenery.grass(look, level, rules, scale) if rules.grass else None
        self.costume = Costume(rules, look, scale)
        actors = [_twin(rules, level, states), states] if rules.twin else [states]
        self._actors = [(played, self.costume.cels(played)) for played in actors]
        self._props = Props(rules, look, level, states, scale)
        self._passer = cache(partial(sprites.passer, look, scale))
        self._backdrop = lru_cache(maxsize=1)(self._draw_backdrop)
        self.views = plan_views(rules, states)

    def __len__(self) -> int:
        return len(self._states)

    def centre(self, frame: int) -> Point:
        """The middle of the character, in game pixels from the picture's top left."""
        state, (view_x, view_y) = self._states[frame], self.views[frame]
        return state.x - view_x, scenery.GROUND - state.y - self.costume.size[1] / 2 + view_y

    def picture(self, frame: int) -> Image.Image:
        view, darkness = self.views[frame], self._states[frame].darkness
        picture = self._backdrop(view).copy()
        for prop in self._props.behind(frame):
            _place(picture, view, *prop)
        for index in range(1, self._rules.passers, 2):
            self._place_passer(picture, frame, index)
        for states, cels in self._actors:
            self._place_actor(picture, view, states[frame], cels[frame])
        if self._grass:
            self._paste_layer(picture, self._grass, view, 1)
        for index in range(0, self._rules.passers, 2):
            self._place_passer(picture, frame, index)
        for prop in self._props.in_front(frame, view):
            _place(picture, view, *prop)
        return picture.point(lambda value: round(value * (1 - darkness))) if darkness else picture

    def _draw_backdrop(self, view: View) -> Image.Image:
        picture = Image.new("RGB", (scenery.WIDTH * self.scale, scenery.HEIGHT * self.scale), self._sky)
        for layer, depth in self._layers:
            self._paste_layer(picture, layer, view, depth if self._rules.parallax else 1)
        return picture

    def _paste_layer(self, picture: Image.Image, layer: Image.Image, view: View, share: float) -> None:
        left = round((scenery.REACH_X + view[0] * share) * self.scale)
        top = round((scenery.REACH_Y - view[1] * share) * self.scale)
        picture.paste(layer, (-left, -top), layer if layer.mode == "RGBA" else None)

    def _place_actor(self, picture: Image.Image, view: View, state: GameState, cel: Cel) -> None:
        _place(picture, view, self.costume.picture(cel), state.x, state.y + cel.lift, self.costume.extent)

    def _place_passer(self, picture: Image.Image, frame: int, index: int) -> None:
        """Each flies to and fro across the character's ground, at its own height and pace."""
        span, steps = 170, self._states[frame].steps
        flown = (steps * (1 + index % 3 / 2) + index * 97) % (2 * span)
        x = 27 + min(flown, 2 * span - flown)
        y = (4, 26, 14, 34)[index % 4] + round(3 * math.sin(steps / 11 + index))
        _place(picture, self.views[frame], self._passer((steps // 3 + index) % sprites.CYCLE), x, y)


def _place(
    picture: Image.Image, view: View, sprite: Image.Image, x: float, y: float, extent: Extent = sprites.EXTENT
) -> None:
    scale = picture.width // scenery.WIDTH
    left, across = divmod((x - view[0] + extent[0]) * scale, 1)
    top, down = divmod((scenery.GROUND - y + view[1] + extent[1]) * scale, 1)
    if across or down:
        shift = (1, 0, -across, 0, 1, -down)
        sprite = sprite.transform(sprite.size, Image.Transform.AFFINE, shift, Image.Resampling.BILINEAR)
    picture.paste(sprite, (int(left), int(top)), sprite)


def _twin(rules: Rules, level: Level, states: Sequence[GameState]) -> list[GameState]:
    """It stands behind the character's first place, and obeys the button but not the pad."""
    game = Platformer(rules, level, states[0].x - level.heading * TWIN_APART)
    return [game.tick(state.held, 0) for state in states]
