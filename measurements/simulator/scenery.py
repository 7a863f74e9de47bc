"""The layers behind the character. Coordinates are those of the picture when the view is at rest."""

import math
import random

from PIL import Image, ImageOps

from measurements.simulator.level import Level
from measurements.simulator.looks import Look, Pen
from measurements.simulator.options import Rules

WIDTH, HEIGHT = 224, 126
GROUND = 84  # the row that the character stands on
REACH_X, REACH_Y = 120, 56  # how far the view can move from rest
EXTENT = (-REACH_X, -REACH_Y, WIDTH + REACH_X, HEIGHT + REACH_Y)
_LEFT, _TOP, _RIGHT, _BOTTOM = EXTENT


def layers(look: Look, level: Level, rules: Rules, scale: int) -> list[tuple[Image.Image, float]]:
    """From the back, each with the share of the view's movement that it shows under parallax."""
    sky, woods, ground = (random.Random(3 * rules.world + layer) for layer in (1, 2, 3))
    behind = [] if rules.blank_sky else [(_sky(look, sky, scale), 0.2), (_woods(look, woods, scale), 0.5)]
    return [*behind, (_ground(look, level, rules.overhang, ground, scale), 1.0)]


def grass(look: Look, level: Level, rules: Rules, scale: int) -> Image.Image:
    """The layer in front of the character."""
    rng = random.Random(f"grass {rules.world}")
    pen = Pen(look, EXTENT, scale)
    for left, right, top in _terraces(level):
        for x in range(round(left), round(right), 2):
            tip = (x + rng.randint(-1, 2), top - rng.randint(2, 4))
            pen.shape(rng.choice((look.turf, look.turf, look.trunk)), (x - 1, top + 1), tip, (x + 1, top + 1))
    return pen.finish()


def _terraces(level: Level) -> list[tuple[float, float, int]]:
    """The left, right and top of each piece of ground, from the lowest."""
    back, front = (float(_LEFT), float(_RIGHT))[:: level.heading]
    ledge = front if level.ledge is None else level.ledge
    step = level.step[0] if level.step else back
    pieces = [(step, ledge, GROUND)]
    if level.floor:
        pieces.insert(0, (ledge, min(max(level.floor[0], _LEFT), _RIGHT), GROUND + level.floor[1]))
    if level.step:
        pieces.append((back, step, GROUND - level.step[1]))
    return [(min(start, end), max(start, end), top) for start, end, top in pieces]


def _sky(look: Look, rng: random.Random, scale: int) -> Image.Image:
    pen = Pen(look, EXTENT, scale)
    pen.oval(look.sun, 184, 22, 9, 9)
    for x in range(_LEFT, _RIGHT, 53):
        y = rng.randint(6, 36)
        pen.block(look.cloud, (x, y, x + rng.randint(22, 32), y + 6), 3)
        pen.oval(look.cloud, x + 11, y + 1, 6, 4)
    ridge = [(x, rng.randint(38, 50) + 18 * (i % 2)) for i, x in enumerate(range(_LEFT, _RIGHT + 27, 27))]
    pen.shape(look.far, *ridge, (_RIGHT, _BOTTOM), (_LEFT, _BOTTOM))
    shapes = pen.finish()
    sky = ImageOps.colorize(Image.linear_gradient("L"), *look.sky, blackpoint=50, whitepoint=150)
    sky = sky.resize(shapes.size, Image.Resampling.NEAREST)
    sky.paste(shapes, mask=shapes)
    return sky


def _woods(look: Look, rng: random.Random, scale: int) -> Image.Image:
    pen = Pen(look, EXTENT, scale)
    hilltop = [(x, 77 + 4 * math.sin(x / 19) + 2 * math.sin(x / 7.3)) for x in range(_LEFT, _RIGHT + 2, 2)]
    pen.shape(look.near, *hilltop, (_RIGHT, _BOTTOM), (_LEFT, _BOTTOM))
    for x, y in rng.sample(hilltop, 20):
        tall = rng.randint(12, 22)
        pen.block(look.trunk, (x - 1, y - 4, x + 1, y + 3))
        pen.shape(look.near, (x - 5, y - 3), (x, y - tall), (x + 5, y - 3))
    for _ in range(110):
        x, y = rng.randint(_LEFT, _RIGHT), rng.randint(88, _BOTTOM)
        pen.block(look.trunk, (x, y, x + rng.randint(2, 5), y + 1))
    return pen.finish()


def _ground(look: Look, level: Level, overhang: int, rng: random.Random, scale: int) -> Image.Image:
    pen = Pen(look, EXTENT, scale)
    for left, right, top in _terraces(level):
        pen.block(look.soil, (left, top, right, _BOTTOM))
        for _ in range(round(right - left)):
            x, y = rng.uniform(left, right - 7), rng.randint(top + 6, _BOTTOM)
            pen.block(rng.choice(look.stones), (x, y, x + rng.randint(3, 7), y + rng.randint(2, 4)), 1)
        pen.block(look.turf, (left - overhang, top, right + overhang, top + 4), 1)
        for _ in range(round((right - left) / 6)):
            x = rng.uniform(left, right - 3)
            pen.block(look.turf, (x, top + 3, x + 3, top + rng.randint(5, 7)), 1)
    if level.wall is not None:
        near, far = sorted((level.wall, level.wall + level.heading * 18))
        pen.block(look.soil, (near, GROUND - 66, far, GROUND))
        for row, y in enumerate(range(GROUND - 65, GROUND, 6)):
            joint = near + (6, 11)[row % 2]
            pen.block(look.stones[0], (near + 1, y, joint, y + 5))
            pen.block(look.stones[0], (joint + 1, y, far - 1, y + 5))
    return pen.finish(outlined=True)
