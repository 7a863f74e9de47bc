"""Find the drawn corner of the ledge at the character's feet.

Tiles repeat and a cut loses the view, so this corner is what ties one coyote trial to another.
"""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Ledge, Sighting
from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking import colours
from measurements.engine.tracking.matching import Template, cheapest, refine, search, take_template
from measurements.engine.tracking.tuning import TUNING

LOOK_SIZE = (8, 6)


class LedgeFinder:
    def __init__(self, screen: Screen) -> None:
        self._height = float(screen.character_size[1])
        unit = float(screen.character_size.max())
        self._wide, self._deep = round(TUNING.ledge_sideways * unit), round(TUNING.ledge_downward * unit)
        self._reach = max(round(0.15 * unit), 4)
        self._heights: list[float] = []
        self._templates: list[Template] = []
        self.ledges: list[Ledge] = []
        self.sightings: list[Sighting] = []

    def look(self, picture: Picture, frame: int, centre: Array, view: Array, ground_odds: Array) -> None:
        self._heights = [*self._heights[1 - TUNING.level_frames :], float(centre[1] + view[1])]
        if frame % 2 or np.ptp(self._heights[-3:]) > 2 * TUNING.level_share * self._height:
            return
        reach = self._reach
        corner = np.round(centre + np.array([-self._wide, self._height / 2 - reach])).astype(int)
        patch = picture.patch(int(corner[0]), int(corner[1]), 2 * self._wide, self._deep + 2 * reach)
        ground = cv2.blur(ground_odds[colours.bins(patch)], (3, 3)) > 0.55
        edge = self._edge(ground[reach + 3 : -reach])
        if edge is None:
            return
        column, heading = edge
        origin = np.array([column, reach])
        for index, (ledge, template) in enumerate(zip(self.ledges, self._templates, strict=True)):
            if ledge.heading == heading:
                costs = search(template.first(120), patch, origin - reach, (2 * reach + 1, 2 * reach + 1))
                match = refine(template, patch.astype(np.float32), cheapest(costs)[0] + origin - reach)
                if match.misfit < TUNING.same_ledge_misfit:
                    x, y = np.round(match.position + corner + view, 2).tolist()
                    self.sightings.append(Sighting(frame, index, x, y))
                    return
        level = (
            len(self._heights) == TUNING.level_frames
            and np.ptp(self._heights) < TUNING.level_share * self._height
        )
        if level and len(self.ledges) < TUNING.most_ledges:
            self._learn(patch, ground, origin, heading)

    def _edge(self, ground: Array) -> tuple[int, int] | None:
        """The column at which the ground ends, and which way the drop lies."""
        sums = np.concatenate([[0], np.cumsum(ground.mean(0))])
        span = self._deep
        drops = (2 * sums[span:-span] - sums[: -2 * span] - sums[2 * span :]) / span
        at = int(np.abs(drops).argmax())
        if abs(drops[at]) < TUNING.least_drop or not self._reach < at < len(drops) - self._reach - 1:
            return None
        return at + span, 1 if drops[at] > 0 else -1

    def _learn(self, patch: Array, ground: Array, origin: Array, heading: int) -> None:
        solid = cv2.morphologyEx(ground.astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5)))
        rows, columns = np.ogrid[: patch.shape[0], : patch.shape[1]]
        inland = (origin[0] - columns) * heading
        near = (rows > origin[1] + 1) & (rows < origin[1] + self._deep) & (inland > -self._reach)
        weights = cv2.dilate(solid, np.ones((3, 3))) * near * np.clip(1 - inland / self._deep, 0, 1)
        template = take_template(patch, weights, origin, TUNING.ledge_points)
        if len(template) < TUNING.ledge_points // 5:
            return
        left = origin[0] - self._deep if heading > 0 else origin[0]
        corner = patch[origin[1] : origin[1] + self._deep, left : left + self._deep]
        look = cv2.resize(corner, LOOK_SIZE, interpolation=cv2.INTER_AREA)
        self._templates.append(template)
        self.ledges.append(Ledge(heading, tuple(map(int, look.ravel()))))
