"""What was tracked, laid out by capture frame for a viewer to draw."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.observation import Flag, Observation


@dataclass(frozen=True)
class Overlay:
    """All but `button` have an entry for each game frame, and None where the character was not seen."""

    shown: list[int]  # the capture frame in which the game frame first shows
    boxes: list[tuple[int, int, int, int] | None]  # x, y, width and height in the video's picture
    heights: list[float | None]  # in the game's world, in heights of the character, from where it started
    button: list[int]  # for each capture frame, 0 (up) to 100 (down)


def overlay(observation: Observation) -> Overlay:
    track, size = observation.track, np.array(observation.character_size)
    centres = np.column_stack([np.subtract(track.x, track.view_x), np.subtract(track.y, track.view_y)])
    corners = centres[:, None] + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    placed = np.dstack([corners, np.ones(corners.shape[:2])]) @ np.reshape(observation.to_picture, (3, 3)).T
    placed = placed[..., :2] / placed[..., 2:]
    boxes = np.round(np.hstack([placed.min(1), np.ptp(placed, axis=1)])).astype(int).tolist()
    seen = (np.array(track.flags, int) & (Flag.LOST | Flag.GAP)) == 0

    # A cut moves the world's origin, so the curve starts again from nothing after one.
    y, places = np.array(track.y), np.arange(len(track.y))
    starts = np.maximum.accumulate(np.where(np.array(track.flags, int) & Flag.CUT, places, 0))
    heights = np.round((y[starts] - y) / size[1], 3).tolist()
    return Overlay(
        shown=list(track.shown),
        boxes=[
            (x, top, wide, tall) if ok else None for (x, top, wide, tall), ok in zip(boxes, seen, strict=True)
        ],
        heights=[height if ok else None for height, ok in zip(heights, seen, strict=True)],
        button=list(observation.button),
    )
