"""A ball's numbers: for CSV, for the table on the page, and for prose."""

from loops.drawing.ball import arch_step
from loops.drawing.loop import Loop
from loops.exhibits.exhibit import FRAME, LABEL, TIME, Grid, frame_time
from loops.motion.ball import Ball
from publishing.tables import Cell, Column, Table
from publishing.text import number

PHASE = Column("phase", "string", "fall, contact, rise, or hold for the spare frame of an odd count")


def ball_table(name: str, title: str, balls: dict[str, Ball]) -> Table:
    """`balls` maps the prefix of each ball's columns to the ball."""
    first = next(iter(balls.values()))
    columns = [FRAME, TIME, PHASE]
    rows: list[list[Cell]] = [[n + 1, frame_time(n, first.fps), p.phase] for n, p in enumerate(first.poses)]
    for prefix, ball in balls.items():
        for column, cells in _columns(ball, prefix):
            columns.append(column)
            for row, cell in zip(rows, cells, strict=True):
                row.append(round(cell, 3))
    for row, pose in zip(rows, first.poses, strict=True):
        row.append(pose.label)
    return Table(name, title, [*columns, LABEL], rows)


def _columns(ball: Ball, prefix: str) -> list[tuple[Column, list[float]]]:
    poses = ball.poses
    columns = [
        ("centre_below_top_px", "The centre's distance below its highest place", [p.centre for p in poses]),
        ("gap_to_next_px", "The distance, up or down, to the next frame's centre", ball.gaps),
        ("width_scale", "The width as a multiple of the round ball's", [p.width_scale for p in poses]),
        ("height_scale", "The height as a multiple of the round ball's", [p.height_scale for p in poses]),
    ]
    if ball.travel:
        columns.append(
            ("sideways_px", "The distance travelled", [n * ball.travel for n in range(ball.frames)])
        )
    return [(Column(prefix + name, "number", description), cells) for name, description, cells in columns]


def fall_grid(ball: Ball) -> Grid:
    floor = ball.falling_frames
    rows = []
    for index, (pose, gap) in enumerate(zip(ball.poses[: floor + 1], ball.gaps, strict=False)):
        touch = f" ({number(ball.flight_gaps[-1])} to the touch)"
        rows.append(
            [
                f"{index + 1} ({pose.label})" if pose.label else str(index + 1),
                f"{index / ball.fps:.3f}",
                number(pose.centre),
                number(gap) + (touch if ball.poses[index + 1].sink else ""),
                str(2 * floor - index + 1) if 0 < index < floor or (index == 0 and ball.frames % 2) else "–",
            ]
        )
    return Grid(["Frame", "Time (s)", "Below the top (px)", "Gap to the next (px)", "Again as frame"], rows)


def timing_facts(loop: Loop) -> dict[str, str]:
    return {
        "frames": str(len(loop.frames)),
        "fps": number(loop.fps, 3),
        "seconds": number(loop.seconds),
        "frame_ms": number(1000 / loop.fps, 0),
        "width": number(loop.width),
        "height": number(loop.height),
    }


def ball_facts(ball: Ball) -> dict[str, str]:
    floor, gaps = ball.falling_frames, ball.flight_gaps
    squash = ball.poses[floor]
    values = {
        "radius": ball.radius,
        "drop": ball.drop,
        "halfway": ball.drop / 2,
        "falling_frames": floor,
        "frames_above_halfway": ball.falling_frames_above_halfway,
        "other_falling_frames": floor - ball.falling_frames_above_halfway,
        "fall_seconds": ball.fall_seconds,
        "top_half_seconds": ball.top_half_seconds,
        "bottom_half_seconds": ball.fall_seconds - ball.top_half_seconds,
        "first_gap": gaps[0],
        "second_gap": gaps[1],
        "gap_growth": gaps[1] - gaps[0],
        "last_flight_gap": gaps[-2],
        "touch_gap": gaps[-1],
        "floor_frame": floor + 1,
        "first_rising_frame": floor + 2,
        "squash_gap": ball.gaps[floor - 1],
        "squash_centre": squash.centre,
        "squash_sink": squash.sink,
        "squash_width": squash.width_scale,
        "squash_height": squash.height_scale,
        "next_to_last_frame": ball.frames - 1,
        "next_to_last_depth": ball.poses[-2].centre,
        "last_depth": ball.poses[-1].centre,
        "arch_step": arch_step(ball),
    }
    facts = {name: number(value) for name, value in values.items()}
    return {**facts, "depths": ", ".join(number(pose.depth) for pose in ball.poses[:floor])}
