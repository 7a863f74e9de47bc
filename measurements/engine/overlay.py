"""What was tracked, laid out by capture frame for a viewer to draw."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Flag, Observation, Track
from measurements.engine.setup import Box
from measurements.engine.trace import Trace


@dataclass(frozen=True)
class Overlay:
    """All but `button` have an entry for each game frame, and None where the character was not seen."""

    shown: list[int]  # the capture frame in which the game frame first shows
    boxes: list[tuple[int, int, int, int] | None]  # x, y, width and height in the video's picture
    heights: list[float | None]  # in the game's world, in heights of the character, from where it started
    button: list[int]  # for each capture frame, 0 (up) to 100 (down)


def overlay(observation: Observation) -> Overlay:
    track, size = observation.track, np.array(observation.character_size)
    reach = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    corners = np.column_stack([track.x, track.y])[:, None] + reach
    placed = in_picture(observation, np.arange(len(track.x)), corners)
    return _laid_out(track, np.hstack([placed.min(1), np.ptp(placed, axis=1)]), size[1], observation.button)


def traced_overlay(trace: Trace, marked: Box) -> Overlay:
    """As far as a refused capture was followed. Every box has the size of the `marked` one."""
    track = trace.track
    if not (track and track.picture_x and trace.character_size):
        return Overlay([], [], [], list(trace.button))
    centres = np.column_stack([track.picture_x, track.picture_y])
    sizes = np.broadcast_to(marked[2:], centres.shape)
    return _laid_out(track, np.hstack([centres - sizes / 2, sizes]), trace.character_size[1], trace.button)


def in_picture(observation: Observation, frames: Array, points: Array) -> Array:
    """Where points of the game's world are in the video. `points` has a row of them for each game frame.

    They should be near the character. One homography knows nothing of the camera's path or the lens,
    so they are moved by as much as it misplaces the character.
    """
    track = observation.track
    view = np.column_stack([track.view_x, track.view_y])[frames, None]

    def projected(world: Array) -> Array:
        on_screen = np.dstack([world - view, np.ones(world.shape[:2])])
        placed = on_screen @ np.reshape(observation.to_picture, (3, 3)).T
        return np.asarray(placed[..., :2] / placed[..., 2:])

    if not track.picture_x:
        return projected(points)
    seen = np.column_stack([track.picture_x, track.picture_y])[frames, None]
    return np.asarray(projected(points) + seen - projected(np.column_stack([track.x, track.y])[frames, None]))


def _laid_out(track: Track, boxes: Array, character_height: float, button: tuple[int, ...]) -> Overlay:
    seen = (np.array(track.flags, int) & (Flag.LOST | Flag.GAP)) == 0
    whole = np.round(boxes).astype(int).tolist()

    # A cut moves the world's origin, so the curve starts again from nothing after one.
    y, places = np.array(track.y), np.arange(len(track.y))
    starts = np.maximum.accumulate(np.where(np.array(track.flags, int) & Flag.CUT, places, 0))
    heights = np.round((y[starts] - y) / character_height, 3).tolist()
    return Overlay(
        shown=list(track.shown),
        boxes=[
            (x, top, wide, tall) if ok else None for (x, top, wide, tall), ok in zip(whole, seen, strict=True)
        ],
        heights=[height if ok else None for height, ok in zip(heights, seen, strict=True)],
        button=list(button),
    )
