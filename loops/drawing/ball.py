"""A ball's loop, and the diagrams that only a ball has."""

import math
from collections.abc import Sequence

from loops.drawing.loop import Loop, LoopFrame
from loops.drawing.shapes import Drawing, Ellipse, Ink, Line, Rectangle, Shape, Text
from loops.motion.ball import SPACINGS, Ball, Pose
from publishing.text import number

MARGIN = 14
NARROWEST = 200
MAGNIFICATION = 5
ARCH_BOX = (500, 300)


def ball_loop(ball: Ball, *, ink: Ink = "accent", title: str = "") -> Loop:
    widest = 2 * ball.radius * ball.stretch
    if wraps := bool(ball.travel and ball.wrap):
        width = ball.frames * ball.travel
        start = width / 4  # so that neither the top nor the squash is cut by an edge
    else:
        path = (ball.frames - 1) * ball.travel
        width = max(NARROWEST, math.ceil(path + widest + 2 * MARGIN))
        start = (width - path) / 2
    top = MARGIN + ball.radius
    floor = top + ball.drop + ball.radius
    height = floor + MARGIN
    cell = widest + MARGIN

    def frame(index: int, pose: Pose) -> LoopFrame:
        x = (start + index * ball.travel) % width
        copies = [
            at
            for at in (x - width, x, x + width)
            if at == x or (wraps and -widest / 2 < at < width + widest / 2)
        ]
        shapes = tuple(_ball(ball, pose, at, top, 1, ink) for at in copies)
        return LoopFrame(shapes, pose.label, (x - cell / 2, 0, cell, height))

    spacing = SPACINGS[ball.spacing].name
    return Loop(
        title=title or spacing,
        alt=f"A ball drops {number(ball.drop)} px to a floor line and rises again ({spacing.lower()}).",
        fps=ball.fps,
        width=width,
        height=height,
        frames=tuple(frame(index, pose) for index, pose in enumerate(ball.poses)),
        backdrop=(Line([(-cell, floor + 1), (width + cell, floor + 1)], width=2),),
    )


def arch_step(ball: Ball) -> float:
    """A ball that stays in place is shown travelling by its own width, so that no two frames overlap."""
    return ball.travel or 2 * ball.radius


def arch(ball: Ball, *, annotated: bool = True) -> Drawing:
    """One bounce from floor to floor, all its frames at once."""
    order = [(ball.falling_frames + n) % ball.frames for n in range(ball.frames + 1)]
    widest = 2 * ball.radius * ball.stretch
    span, rise = ball.frames * arch_step(ball) + widest, ball.drop + 2 * ball.radius
    scale = min(ARCH_BOX[0] / span, ARCH_BOX[1] / rise)
    step = arch_step(ball) * scale
    width, floor = ARCH_BOX[0] + 2 * MARGIN, MARGIN + rise * scale
    left, top = (width - ball.frames * step) / 2, MARGIN + ball.radius * scale
    every = math.ceil(19 / step)
    guides: list[Shape] = []
    balls: list[Shape] = []
    for n, index in enumerate(order):
        pose, x = ball.poses[index], left + n * step
        guides.append(Line([(x, top + pose.centre * scale), (x, floor + 6)], "rule", 0.75))
        balls.append(_ball(ball, pose, x, top, scale, "ink" if pose.label else "accent"))
        if n % every == 0:
            guides.append(Text(x, floor + 21, str(index + 1), 12, "middle", "muted", bold=bool(pose.label)))
    note = f"Frame numbers. Each is {number(arch_step(ball))} px on from the last."
    bounce = [Line([(0, floor + 1), (width, floor + 1)], width=2), *balls]
    alt = (
        f"One bounce drawn {len(order)} times, from the floor in frame {order[0] + 1} over the top "
        f"in frame 1 and down again, in equal sideways steps of {number(arch_step(ball))} px."
    )
    if not annotated:
        return Drawing(width, floor + MARGIN, bounce, alt)
    guides.append(Text(width / 2, floor + 44, note, 14, "middle", "muted"))
    return Drawing(width, floor + 54, [*guides, *bounce], alt)


def magnified(ball: Ball, indices: Sequence[int]) -> Drawing:
    """A few frames near the top, large enough to show gaps of a pixel or two."""
    poses = [ball.poses[index] for index in indices]
    radius = ball.radius * MAGNIFICATION
    cell = max(160, 2 * radius * max(pose.width_scale for pose in poses) + 40)
    top = MARGIN + radius
    bottom = top + max(pose.centre for pose in poses) * MAGNIFICATION + radius + MARGIN
    width = cell * len(poses)
    shapes: list[Shape] = []
    for column, (index, pose) in enumerate(zip(indices, poses, strict=True)):
        x = (column + 0.5) * cell
        shapes += [
            Rectangle((column * cell + 4, 1, cell - 8, bottom), "rule", 1),
            _ball(ball, pose, x, top, MAGNIFICATION, "accent"),
            Ellipse(x, top + pose.centre * MAGNIFICATION, 3.5, 3.5, "paper"),
            Text(x, bottom + 24, f"Frame {index + 1}", 16, "middle", bold=True),
            Text(x, bottom + 44, f"{number(pose.centre)} px down", 16, "middle", "muted"),
        ]
    shapes.append(Line([(0, MARGIN), (width, MARGIN)], "ink", 1, dashed=True))
    places = ", ".join(f"frame {i + 1} is {number(ball.poses[i].centre)} px down" for i in indices)
    return Drawing(width, bottom + 54, shapes, f"The ball near the top, magnified: {places}.")


def _ball(ball: Ball, pose: Pose, x: float, top: float, scale: float, ink: Ink) -> Ellipse:
    radius = ball.radius * scale
    return Ellipse(x, top + pose.centre * scale, radius * pose.width_scale, radius * pose.height_scale, ink)
