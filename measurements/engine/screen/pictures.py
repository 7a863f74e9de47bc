"""A game frame on the squared-up screen, put together from the shots that show each part settled and lit."""

from collections.abc import Sequence

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.flicker import Flicker, without_glare
from measurements.engine.screen.geometry import CELLS, Screen
from measurements.engine.screen.shots import Shot
from measurements.engine.screen.tuning import TUNING
from measurements.engine.video.regions import BLACK, rescaling

_HALVED = rescaling(2)
# Takes Y, U and V from black, and stretches the colour channels to count as much as brightness.
_STRETCH = np.diag([1, 2, 2]).astype(np.float32)


class Picture:
    """Only the parts that are asked for get resampled.

    `weights` has a grid over the screen for each of `shots`, and `clean` says which cells they show well.
    """

    def __init__(
        self,
        screen: Screen,
        tick: float,
        shots: Sequence[Shot],
        weights: Array,
        clean: Array,
        correction: Array | None = None,
        flicker: Flicker | None = None,
    ) -> None:
        self.screen, self.tick = screen, tick
        self.is_placed = all(shot.placement.is_found for shot in shots)
        self._shots, self._weights, self._clean = shots, weights, clean
        self._dark = BLACK + np.array([flicker.floor if flicker else 0, 0, 0], np.float32)
        self._glare = flicker.glare if flicker else None
        colours = _STRETCH if correction is None else _STRETCH @ correction
        self._finish = np.column_stack([colours, BLACK - colours @ BLACK])

    def is_clean(self, centre: Array, reach: Array) -> bool:
        size = np.array([self.screen.width, self.screen.height])
        (left, top), (right, bottom) = np.clip(
            np.array([centre - reach, centre + reach]) * CELLS // size, 0, CELLS - 1
        ).astype(int)
        return bool(self._clean[top : bottom + 1, left : right + 1].all())

    def drop_shots(self) -> None:
        """Frees their memory. No patch can be made afterwards."""
        self._shots = ()

    def patch(self, left: int, top: int, width: int, height: int) -> Array:
        """Brightness and two colour channels, in eight bits."""
        places = self.screen.map(left, top, width, height)
        rows, columns = self._weights.shape[1:]
        to_grid = self._to_grid(self._weights[0], left, top)
        (first_x, first_y), (last_x, last_y) = np.clip(
            [to_grid[:, 2], to_grid @ (width, height, 1) + 1], 0, (columns - 1, rows - 1)
        ).astype(int)
        near = self._weights[:, first_y : last_y + 1, first_x : last_x + 1]
        used = np.flatnonzero(near.any((1, 2))).tolist()
        if len(used) == 1 and (near[used[0]] == 1).all():
            colours = _resample(self._shots[used[0]], places)
        else:
            colours = self._blend(used, places, left, top)
        return cv2.GaussianBlur(cv2.transform(colours, self._finish), (5, 5), TUNING.smoothing_px)

    def _to_grid(self, grid: Array, left: int, top: int) -> Array:
        """From a patch's pixels to those of a grid over the screen."""
        across, down = grid.shape[1] / self.screen.width, grid.shape[0] / self.screen.height
        return np.array([[across, 0, (left + 0.5) * across - 0.5], [0, down, (top + 0.5) * down - 0.5]])

    def _blend(self, used: list[int], places: Array, left: int, top: int) -> Array:
        height, width = places.shape[:2]

        def over_patch(grid: Array) -> Array:
            return cv2.warpAffine(
                grid,
                self._to_grid(grid, left, top),
                (width, height),
                flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_REPLICATE,
            )

        glare = None if self._glare is None else over_patch(self._glare)
        total = np.zeros((height, width, 3), np.float32)
        shares = np.zeros((height, width), np.float32)
        for at in used:
            weight = over_patch(self._weights[at])
            x, y, wide, tall = cv2.boundingRect((weight > 0).view(np.uint8))
            part = slice(y, y + tall), slice(x, x + wide)
            if wide:
                colours = _resample(self._shots[at], places[part]).astype(np.float32)
                if glare is not None:
                    colours[..., 0] = without_glare(colours[..., 0], glare[part])
                cv2.accumulateProduct(colours, cv2.cvtColor(weight[part], cv2.COLOR_GRAY2BGR), total[part])
                shares += weight
        if self._shots[0].gains is not None:
            # Weights that add up to more than 1 brighten the picture, and must leave its black as it is.
            total += (1 - shares)[..., None] * self._dark
        return cv2.convertScaleAbs(total)


def _resample(shot: Shot, places: Array) -> Array:
    to_luma = cv2.transform(places, shot.to_crop[:2])
    to_colour = cv2.transform(to_luma, _HALVED[:2])
    return cv2.merge(
        [
            cv2.remap(plane, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for plane, where in (
                (shot.crop.luma, to_luma),
                (shot.crop.blue, to_colour),
                (shot.crop.red, to_colour),
            )
        ]
    )
