"""What moves in the picture besides the character: dust, an enemy, a coin and a counter."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from PIL import Image

from measurements.simulator import scenery, sprites
from measurements.simulator.game import GameState
from measurements.simulator.level import Level
from measurements.simulator.looks import Look, Pen
from measurements.simulator.options import Rules

DUST_STEPS = 12
COUNTER_STEPS, COUNTER_AT = 24, (28, 14)
ENEMY_SPEED, PATROL = 0.5, 36
# The strokes of a digit 4 wide and 7 tall, and those that each digit lights.
_STROKES = ((0, 0, 4, 1), (3, 0, 4, 4), (3, 3, 4, 7), (0, 6, 4, 7), (0, 3, 1, 7), (0, 0, 1, 4), (0, 3, 4, 4))
_DIGITS = ("012345", "12", "01346", "01236", "1256", "02356", "023456", "012", "0123456", "012356")

Prop = tuple[Image.Image, float, float]  # a picture of `sprites.EXTENT`, and its place in the world


class Props:
    def __init__(
        self, rules: Rules, look: Look, level: Level, states: Sequence[GameState], scale: int
    ) -> None:
        self._rules, self._look, self._level, self._states, self._scale = rules, look, level, states, scale
        self._dust, self._enemy = cache(self._draw_dust), cache(self._draw_enemy)
        self._coin, self._counter = cache(self._draw_coin), cache(self._draw_counter)

    def behind(self, frame: int) -> Iterator[Prop]:
        level, steps = self._level, self._states[frame].steps
        if self._rules.enemy:
            # It keeps to the ground beyond the character, or shares the character's where there is none.
            start = scenery.WIDTH / 2 + level.heading * 38
            if level.ground(start) == -math.inf:
                start = scenery.WIDTH / 2 - level.heading * 64
            walked = steps * ENEMY_SPEED % (2 * PATROL)
            x = start + level.heading * min(walked, 2 * PATROL - walked)
            yield self._enemy(steps // 6 % 2), x, level.ground(start)
        if self._rules.coin:
            height = 30 + round(3 * math.sin(steps / 8))
            yield self._coin(steps // 6 % 4), scenery.WIDTH / 2 + level.heading * 12, height

    def in_front(self, frame: int, view: tuple[float, float]) -> Iterator[Prop]:
        states = self._states
        for start in range(max(frame - DUST_STEPS + 1, 1), frame + 1) if self._rules.dust else ():
            before, state = states[start - 1], states[start]
            took_off = before.grounded and state.y > before.y
            if not state.cut and (took_off or (state.grounded and not before.grounded)):
                place = before if took_off else state
                yield self._dust(frame - start), place.x, place.y
        if self._rules.counter:
            count = 999 - states[frame].steps // COUNTER_STEPS % 1000
            yield self._counter(count), COUNTER_AT[0] + view[0], scenery.GROUND - COUNTER_AT[1] + view[1]

    def _pen(self) -> Pen:
        return Pen(self._look, sprites.EXTENT, self._scale)

    def _draw_dust(self, age: int) -> Image.Image:
        pen, spent = self._pen(), age / DUST_STEPS
        for reach, size in ((-11, 2.6), (-6, 2), (5, 2.2), (11, 2.8)):
            radius = size * (1 - 0.7 * spent)
            x = reach * (0.3 + 0.7 * math.sqrt(spent))
            pen.oval("#e6dfd0", x, -radius - spent * (14 - abs(reach)) / 2, radius, radius)
        return pen.finish()

    def _draw_enemy(self, stride: int) -> Image.Image:
        pen, look = self._pen(), self._look
        for x in (-4, 0, 4):
            pen.shape(look.belly, (x - 2, -6), (x, -11), (x + 1, -6))
        pen.oval(look.passer, 0, -5, 6, 4)
        for side in (-1, 1):
            pen.block(look.boots, (side * (2 + 2 * stride) - 1, -2, side * (2 + 2 * stride) + 1, 0))
            pen.block(look.belly, (side * 2 - 1, -6, side * 2 + 1, -4))
        return pen.finish(outlined=True)

    def _draw_coin(self, turn: int) -> Image.Image:
        pen, half = self._pen(), (4, 3, 1, 3)[turn]
        pen.oval("#f2c230", 0, -4, half, 4)
        pen.block("#fff2a8", (-0.5, -6, 0.5, -2))
        return pen.finish(outlined=True)

    def _draw_counter(self, count: int) -> Image.Image:
        pen = self._pen()
        pen.block("#20202c", (-10, -9, 10, 2), 1)
        for place, digit in enumerate(f"{count:03}"):
            for stroke in _DIGITS[int(digit)]:
                left, top, right, bottom = _STROKES[int(stroke)]
                x = 6 * place - 8
                pen.block("#f4f4ec", (x + left, top - 7, x + right, bottom - 7))
        return pen.finish()
