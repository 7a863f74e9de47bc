"""The character, a fox in a scarf, and the moths that pass it. Both are drawn about their feet."""

from PIL import Image

from measurements.simulator.game import Pose
from measurements.simulator.looks import Extent, Look, Pen

EXTENT = (-14, -22, 14, 2)
SIZE = (16, 16)  # of the standing character's art
CYCLE = 4  # pictures in the idle and run cycles

# How far the head sinks and leans, how much the body widens, the tail's height, and each foot's (x, y).
_Shape = tuple[int, int, int, int, tuple[int, int], tuple[int, int]]
_POSES: dict[Pose, tuple[_Shape, ...]] = {
    "idle": tuple((0, 0, 0, tail, (-2, 0), (2, 0)) for tail in (5, 6, 7, 6)),
    "run": (
        (0, 1, 0, 7, (-4, -1), (4, 0)),
        (1, 1, 0, 6, (-1, 0), (2, -1)),
        (0, 1, 0, 7, (-3, 0), (3, -1)),
        (1, 1, 0, 8, (-1, -1), (1, 0)),
    ),
    "crouch": ((4, 1, 1, 6, (-3, 0), (3, 0)),),
    "rise": ((0, 0, 0, 4, (-2, 0), (3, -2)),),
    "fall": ((0, 0, 0, 10, (-3, -1), (3, 0)),),
    "squash": ((3, 0, 2, 3, (-4, 0), (4, 0)),),
}


def character(look: Look, extent: Extent, scale: int, pose: Pose, cycle_step: int) -> Image.Image:
    """It faces right."""
    sink, lean, widen, tail, *feet = _POSES[pose][cycle_step % len(_POSES[pose])]
    pen = Pen(look, extent, scale)
    pen.oval(look.body, -5, -tail, 3, 2)
    pen.oval(look.belly, -7, -tail, 1, 1)
    pen.block(look.body, (-3 - widen, -8 + sink, 3 + widen, -1), 1)
    pen.block(look.belly, (0, -6 + sink, 2 + widen, -2))
    for x, y in feet:
        pen.block(look.boots, (x - 1, y - 2, x + 2, y))
    head = -11 + sink
    swept = {"rise": -1, "fall": 1}.get(pose, 0)
    for ear in (lean - 3, lean + 2):
        pen.shape(look.body, (ear - 1, head - 1), (ear + swept, head - 5), (ear + 2, head - 1))
    pen.block(look.body, (lean - 4, head - 3, lean + 5, head + 3), 2)
    pen.block(look.belly, (lean + 1, head + 1, lean + 6, head + 3))
    pen.block(look.eye, (lean + 2, head - 1, lean + 3, head + 1))
    pen.block(look.eye, (lean + 5, head, lean + 7, head + 2), 0 if look.pixelated else 1)
    pen.block(look.scarf, (lean - 4, head + 3, lean + 4, head + 5))
    return pen.finish(outlined=True)


def passer(look: Look, scale: int, cycle_step: int) -> Image.Image:
    pen = Pen(look, EXTENT, scale)
    lift = (3, 1, -1, 1)[cycle_step % CYCLE]
    for side in (-1, 1):
        pen.oval(look.passer, side * 4, -7 - lift, 3, 3)
        pen.oval(look.belly, side * 4, -7 - lift, 1, 1)
    pen.block(look.boots, (-1, -10, 1, -3))
    return pen.finish(outlined=True)
