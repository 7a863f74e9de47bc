"""Follow the game's view and the camera's sway, by the ground that the character stands on.

Backgrounds scroll at other rates and the score does not scroll at all, so the ground is told from them
by its colours, which are learnt under the character's feet. While it is out of the picture, landmarks
stand in for it.
"""

from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Flag
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking import colours
from measurements.engine.tracking.landmarks import find_landmarks
from measurements.engine.tracking.matching import (
    Match,
    Template,
    UsualMisfit,
    cheapest,
    refine,
    search,
    take_template,
)
from measurements.engine.tracking.tuning import TUNING


@dataclass(frozen=True)
class _Key:
    template: Template  # points are screen pixels of the picture it was taken from
    view: Array
    feet: Array  # in the world


class ViewTracker:
    def __init__(self, marked: Picture) -> None:
        self._screen = marked.screen
        self._size = self._screen.character_size
        self._unit = float(self._size.max())
        self.view: Array = np.zeros(2)
        self.doubt = 0.0
        self._usual = UsualMisfit()
        self._velocity = np.zeros(2)
        self._unsure_for = 0
        feet = self._screen.character_centre + np.array([0, self._size[1] / 2])
        self.ground_odds = self._learn_colours(marked, feet)
        self._key: _Key | None = None
        self._landmarks: _Key | None = None
        self._recent: deque[tuple[Picture, Array]] = deque(maxlen=TUNING.telling_frames)
        self._level, self._level_for = float(feet[1]), 0

    def follow(self, picture: Picture, centre: Array | None, *, afresh: bool) -> Flag:
        """`centre` is the character's on the screen; `afresh` says that it has only just been found there."""
        feet = None if centre is None else centre + np.array([0, self._size[1] / 2])
        key, match, in_sight = self._match_world(picture)
        if match is not None and key is not None:
            view = key.view - match.position
            if key is self._key and in_sight < TUNING.least_ground_share:
                # What is left of the ground is its top edge, which slides along itself.
                view[0] = self.view[0] + self._velocity[0]
            elif feet is not None and self._has_slid(picture, feet, view - self.view):
                view[0] = self.view[0]
                self._key = replace(key, view=view + match.position) if key is self._key else self._key
            leapt = afresh or abs(view[0] - self.view[0] - self._velocity[0]) > TUNING.leap_px
            self._unsure_for = TUNING.unsure_frames if leapt else max(self._unsure_for - 1, 0)
            # After a time with nothing to follow, the view has not come all that way in one frame.
            self._velocity = (view - self.view) * bool(self._recent)
            self.view, self.doubt = view, match.doubt
            if feet is not None:
                self._keep_up(picture, feet, match, in_sight, afresh)
                self._keep_landmarks(picture, feet)
            self._recent.append((picture, view))
            return Flag(0)
        self._velocity, self._landmarks = np.zeros(2), None
        self._recent.clear()
        if feet is None:
            return Flag.NO_GROUND
        # Ground that has slid off the screen will come back. Ground that vanished in plain sight was cut.
        self._count_level(feet, afresh)
        if in_sight > 0.5 or self._key is None or afresh or self._level_for > 2 * TUNING.standing_frames:
            key = self._take_key(picture, feet)
            if key is not None:
                self._key = key
                return Flag.CUT
        return Flag.NO_GROUND

    def skip(self) -> None:
        self.view = self.view + self._velocity

    def _has_slid(self, picture: Picture, feet: Array, step: Array) -> bool:
        """Plain ground fits anywhere along itself, but its ends and whatever stands on it do not."""
        if not self._recent or abs(step[0]) < TUNING.sliding_px or abs(step[1]) > TUNING.sliding_px:
            return False
        top, width = round(feet[1]) + 1, self._screen.width
        before, now = (one.patch(0, top, width, TUNING.strip_px) for one in (self._recent[-1][0], picture))
        moved = cv2.warpAffine(
            before, np.array([[1, 0, -step[0]], [0, 1, 0]]), now.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
        )
        columns, margin = np.arange(width), 2 * TUNING.edge_px + abs(step[0])
        # The character's feet and shadow keep their place in a view that follows it.
        clear = (np.minimum(columns, width - columns) > margin) & (np.abs(columns - feet[0]) > self._size[0])
        if_still, if_moved = (
            np.count_nonzero(cv2.absdiff(one, now)[:, clear].max(2) > TUNING.sliding_levels)
            for one in (before, moved)
        )
        return bool(not if_still and if_moved > TUNING.strip_px)

    def _count_level(self, feet: Array, afresh: bool) -> None:
        height = float(feet[1] + self.view[1])
        if afresh or abs(height - self._level) > TUNING.level_px:
            self._level, self._level_for = height, 0
        self._level_for += 1

    def _keep_up(self, picture: Picture, feet: Array, match: Match, in_sight: float, afresh: bool) -> None:
        """Take new ground when the old is left behind, going out of sight or changing."""
        assert self._key is not None
        self._count_level(feet, afresh)
        away = np.abs(feet + self.view - self._key.feet)
        if self._level_for == TUNING.standing_frames and away[1] > self._size[1] / 2:
            self.ground_odds = np.maximum(self._learn_colours(picture, feet), 0.8 * self.ground_odds)
            # Ground that still matches is the safer guide: the character might only be hovering.
            self._key = replace(self._key, feet=feet + self.view)
        elif away[0] > self._unit or in_sight < 0.6 or match.misfit > TUNING.failed_misfit / 2:
            # In the air, the ground is still at the height where it was last stood on.
            below = np.array([feet[0], self._key.feet[1] - self.view[1]])
            # Ground that is sliding off the top or the foot of the screen is kept whole, for its return.
            if in_sight < 0.6 and not self._size[1] < below[1] < self._screen.height - self._size[1]:
                return
            key = self._take_key(picture, below)
            if key is not None and len(key.template) > 0.8 * in_sight * len(self._key.template):
                self._key = key

    def _keep_landmarks(self, picture: Picture, feet: Array) -> None:
        """Choose landmarks just before they are needed, since that takes the whole screen."""
        assert self._key is not None
        ahead = self.view + TUNING.leaving_frames * self._velocity
        if self._in_sight(self._key, ahead) >= TUNING.least_ground_share:
            if self._in_sight(self._key, self.view) >= TUNING.least_ground_share:
                self._landmarks = None
            return
        if self._landmarks and self._in_sight(self._landmarks, ahead) >= TUNING.least_ground_share:
            return
        for before, view in reversed(self._recent):
            if np.linalg.norm(shift := view - self.view) >= TUNING.telling_shift_px:
                centre = feet - (0, self._size[1] / 2)
                found = find_landmarks(before, picture, shift, centre, self._usual.noise)
                if len(found := self._on_screen(found, np.zeros(2))) >= TUNING.least_ground_points:
                    self._landmarks = _Key(found, self.view, feet + self.view)
                return

    def _in_sight(self, key: _Key, view: Array) -> float:
        return len(self._on_screen(key.template, key.view - view)) / len(key.template)

    def _match_world(self, picture: Picture) -> tuple[_Key | None, Match | None, float]:
        """What the view is followed by, its match, and the share of the ground that should be in sight."""
        ground, landmarks = self._key, self._landmarks
        if ground is None:
            return None, None, 0.0
        in_sight = self._in_sight(ground, self.view + self._velocity)
        if landmarks and in_sight < TUNING.least_ground_share:
            match = self._match(picture, landmarks, landmarks.view - self.view - self._velocity)
            if match:
                return landmarks, match, in_sight
        match = self._match(picture, ground, ground.view - self.view - self._velocity)
        if match is None and in_sight < TUNING.least_ground_share:
            match = self._match_returning(picture, ground)
        return ground, match, in_sight

    def _match_returning(self, picture: Picture, ground: _Key) -> Match | None:
        """Ground that has left by the top or the foot comes back the same way, however far it went."""
        expected = ground.view - self.view
        middle = float(np.median(ground.template.points[:, 1]))
        inset = self._size[1] / 4 + TUNING.edge_px
        expected[1] = np.clip(middle + expected[1], inset, self._screen.height - inset) - middle
        match = self._match(picture, ground, expected)
        return match if match and match.misfit < TUNING.failed_misfit / 2 else None

    def _match(self, picture: Picture, key: _Key, expected: Array) -> Match | None:
        template = self._on_screen(key.template, expected)
        reach = int(max(self._unit * 0.45, TUNING.least_reach * self._screen.height)) + 2
        if len(template) < TUNING.least_ground_points:
            return None
        match = self._match_near(picture, template, expected, 0)
        if not self._usual.allows(match.misfit):
            searched = self._match_near(picture, template, expected, reach)
            # Tiles repeat, so a far match has to be clearly better than the near one.
            if searched.misfit < 0.8 * match.misfit:
                match = searched
        if match.misfit > TUNING.failed_misfit and abs(self._velocity[1]) > reach / 3:
            # A view that is locked to the character turns round at once when a jump fires on landing.
            turned = self._match_near(picture, template, expected + self._velocity * (0, 1), reach)
            match = min(match, turned, key=lambda found: found.misfit)
        if self._unsure_for and abs(self._velocity[0]) > 1:
            # Plain ground fits almost anywhere along itself, so one leap could pass for a lasting speed.
            still = self._match_near(picture, template, expected + self._velocity * (1, 0), 0)
            if still.noise < match.noise and still.misfit <= match.misfit:
                match = still
        self._usual.add(match)
        return match if match.misfit < TUNING.failed_misfit else None

    def _match_near(self, picture: Picture, template: Template, expected: Array, reach: int) -> Match:
        centre = np.round(expected).astype(int)
        corner = template.points.min(0) + centre - reach - 3
        width, height = (np.ptp(template.points, axis=0) + 2 * reach + 7).tolist()
        patch = picture.patch(int(corner[0]), int(corner[1]), width, height)
        start = expected - corner
        if reach:
            first = centre - corner - reach
            costs = search(
                template.first(TUNING.ground_search_points), patch, first, (2 * reach + 1, 2 * reach + 1)
            )
            # Of places that fit equally well, the nearest is the likeliest.
            distance = np.hypot(*(np.indices(costs.shape) - reach)) / reach
            start = cheapest((costs + 0.03 * distance).astype(np.float32))[0] + first
        match = refine(template, patch.astype(np.float32), start)
        return replace(match, position=match.position + corner)

    def _on_screen(self, template: Template, shift: Array) -> Template:
        places = template.points + shift
        far = (self._screen.width - TUNING.edge_px, self._screen.height - TUNING.edge_px)
        return template.where(np.asarray(((places >= TUNING.edge_px) & (places < far)).all(1)))

    def _take_key(self, picture: Picture, feet: Array) -> _Key | None:
        above = round(0.12 * self._size[1])
        corner = np.round(feet - (TUNING.ground_sideways * self._unit, above)).astype(int)
        width, height = (
            round(2 * TUNING.ground_sideways * self._unit),
            above + round(TUNING.ground_downward * self._unit),
        )
        patch = picture.patch(int(corner[0]), int(corner[1]), width, height)
        ground: Array = (cv2.blur(self.ground_odds[colours.bins(patch)], (3, 3)) > 0.55).astype(np.uint8)
        # Specks of the ground's colours are background; and the ground's own outline is worth keeping.
        ground = cv2.dilate(cv2.morphologyEx(ground, cv2.MORPH_OPEN, np.ones((5, 5))), np.ones((3, 3)))
        rows, columns = np.ogrid[:height, :width]
        aside = np.abs(columns - width / 2)
        weights = (
            ground * (1 - 0.7 * aside / (width / 2)) * ~((aside < 0.7 * self._size[0]) & (rows < above + 3))
        )
        template = self._on_screen(
            take_template(patch, weights, -corner, TUNING.ground_points, self._usual.noise), np.zeros(2)
        )
        return (
            _Key(template, self.view, feet + self.view)
            if len(template) >= TUNING.least_ground_points
            else None
        )

    def _learn_colours(self, picture: Picture, feet: Array) -> Array:
        wide, deep = round(TUNING.ground_sideways * self._unit), round(TUNING.ground_downward * self._unit)
        left, top = (np.round(feet).astype(int) - (wide, deep)).tolist()
        binned = colours.bins(picture.patch(left, top, 2 * wide, 2 * deep))
        rows, columns = np.ogrid[-deep:deep, -wide:wide]
        beneath = (rows > 1) * np.exp(-((columns / self._size[0]) ** 2)) * (1.3 - rows / deep)
        beside = (rows < -0.15 * deep) * (np.abs(columns) > 0.7 * self._size[0])
        return colours.odds(colours.histogram(binned, beneath), colours.histogram(binned, beside * 1.0))
