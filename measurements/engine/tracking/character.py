"""Follow the character on the screen, from one marked box."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.refusal import Refusal
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking import colours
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
from measurements.engine.tracking.turning import Turn, match_turned, rotation


@dataclass(frozen=True)
class Fix:
    position: Array
    step: Array | None  # None where the character was found afresh
    feet: float
    change: float
    unlike: float
    doubt: float  # the standard deviation of the step's y
    stretch: float = 0.0  # how much further down than `step` the feet have gone
    turn: Turn | None = None  # then `step` is that of the point that it is about


class CharacterTracker:
    def __init__(self, marked: Picture) -> None:
        screen = marked.screen
        self._size, self._usual = screen.character_size, UsualMisfit()
        reach = max(TUNING.reach * self._size.max(), TUNING.least_reach * screen.height)
        self._reach = int(np.clip(reach, 10, 40))
        self._half = np.ceil(self._size * 0.62).astype(int) + 1  # other poses outgrow the marked box
        self._margin = self._half + self._reach + 2
        rows, columns = np.indices(2 * self._half[::-1] + 1) - self._half[::-1, None, None]
        self._spread = np.hypot(
            np.abs(columns / self._size[0] * 2) ** 2, np.abs(rows / self._size[1] * 2) ** 2
        )
        self._extent = np.clip((1.55 - self._spread) / 0.4, 0, 1).astype(np.float32)

        centre = np.round(screen.character_centre).astype(int)
        patch = self._patch(marked, centre)
        self._own = self._learn_colours(patch)
        outline = self._outline(patch, self._margin) * (self._spread < 1.35)
        self._mass, self._behind = float(outline.sum()), self._surroundings(colours.bins(patch), self._margin)
        standing = self._template(patch, self._margin, outline)
        if len(standing) < TUNING.least_character_points:
            raise Refusal(
                "no_character",
                "Nothing in the character's box stands out from what is around it. Choose a frame in which "
                "the character stands still in plain view, and draw the box closely around it.",
            )
        rows, columns = np.indices(outline.shape)
        middle = np.array([(columns * outline).sum(), (rows * outline).sum()]) / outline.sum() - self._half
        # Positions are those of the outline's middle, which two people's boxes agree on.
        self._poses = (standing, standing.mirrored())
        self._middles = (middle, middle * (-1, 1))
        self._facing = 0
        self.position: Array = centre + middle
        self._velocity = np.zeros(2)
        self._last: tuple[Template, Array] | None = None
        self._fixed: Fix | None = None
        self._unlike_for = self._lost_for = self._rested = 0

    @property
    def expected(self) -> Array:
        return np.asarray(self.position + self._velocity)

    def follow(self, picture: Picture) -> Fix | None:
        fix = self._turn_on(picture) or self._glance(picture) or self._look(picture, self.expected)
        if fix is None and self._lost_for < TUNING.launch_frames:
            # A spring from a crouch goes further than any other step, and against the one before it.
            fix = self._look(picture, self.position - (0, self._reach * (self._lost_for + 1)))
        overdue = self._unlike_for and self._unlike_for % TUNING.doubt_frames == 0
        # Searching the whole screen is slow, so a long absence is searched less often.
        if overdue or (fix is None and (self._lost_for < 4 or self._lost_for % 4 == 0)):
            place = self._search_screen(picture)
            if place is not None and (
                fix is None or np.abs(place - fix.position).max() > self._size.min() / 2
            ):
                self._last, self._unlike_for = None, 0
                fix = self._look(picture, place)
        self._lost_for = 0 if fix else self._lost_for + 1
        if fix is None:
            self._last, self._velocity, self._unlike_for = None, np.zeros(2), 0
        return fix

    def skip(self) -> None:
        """Pass over a game frame that the capture does not show."""
        self.position = self.position + self._velocity
        self._last = None

    def _glance(self, picture: Picture) -> Fix | None:
        """Most frames show the last pose about where it is expected, which a small patch can tell."""
        if self._last is None:
            return None
        template, origin = self._last
        margin = self._half + TUNING.surround_px
        corner = np.round(self.expected).astype(int) - margin
        patch = picture.patch(int(corner[0]), int(corner[1]), *(2 * margin + 1).tolist())
        exact = patch.astype(np.float32)
        followed = refine(template, exact, origin + self._velocity - corner, self._size[1] / 2)
        if not self._usual.allows(followed.misfit):
            return None
        self._usual.add(followed)
        step = followed.position + corner - origin
        if (
            self._fixed
            and self._rested < TUNING.resting_frames
            and followed.misfit < TUNING.resting_misfit
            and np.abs(step).max() < TUNING.resting_px
        ):
            # Nothing has changed, so there is nothing new to learn.
            self._rested += 1
            self.position, self._velocity, self._last = self.position + step, step, (template, origin + step)
            return replace(
                self._fixed,
                position=self.position,
                step=step,
                change=followed.misfit,
                doubt=followed.doubt,
                stretch=0.0,
                turn=None,
            )
        marked, _ = self._match_marked(patch, exact, self.position + step - corner, 0)
        self._unlike_for += bool(self._unlike_for)
        return self._fix(patch, corner, step, followed, marked)

    def _turn_on(self, picture: Picture) -> Fix | None:
        """A character that is turning most likely goes on at the same rate."""
        if not (self._fixed and self._fixed.turn):
            return None
        centre = np.round(self.expected).astype(int)
        return self._turned(self._patch(picture, centre), centre - self._margin, [self._fixed.turn.angle], 1)

    def _turned(self, patch: Array, corner: Array, angles: Sequence[float], upright: float) -> Fix | None:
        """The last pose at another angle, if that fits much better than the misfit of an `upright` match."""
        if self._last is None:
            return None
        template, origin = self._last
        match, angle = match_turned(
            template, patch, origin + self._velocity - corner, self._reach // 3, angles
        )
        if abs(angle) < math.radians(TUNING.least_turn) or match.misfit > TUNING.turned_share * upright:
            return None
        step = match.position + corner - origin
        position = rotation(angle) @ (self.position - origin) + origin + step
        # The marked pose is upright, so it cannot place this one.
        marked = Match(position - corner - self._middles[self._facing], np.ones(1))
        self._fixed = replace(self._fix(patch, corner, step, match, marked), turn=Turn(angle, origin))
        self._unlike_for = 0
        return self._fixed

    def _look(self, picture: Picture, expected: Array) -> Fix | None:
        centre = np.round(expected).astype(int)
        patch = self._patch(picture, centre)
        exact, corner = patch.astype(np.float32), centre - self._margin
        followed, contrast = self._match_last(patch, exact)
        upright = followed.misfit if followed else 1.0
        if upright > TUNING.turned_misfit and (
            turned := self._turned(patch, corner, np.radians(TUNING.turns).tolist(), min(upright, 0.6))
        ):
            return turned
        if followed is not None and self._last is not None:
            step = followed.position + corner - self._last[1]
            near = self.position + step - corner
            steady = followed.misfit < TUNING.steady_misfit
            self._usual.add(followed)
            marked, marked_contrast = self._match_marked(
                patch, exact, near, 0 if steady else self._reach // 2
            )
        else:
            step, steady = None, False
            marked, marked_contrast = self._match_marked(patch, exact, self._margin, self._reach)
        if min(contrast, marked_contrast) > TUNING.found_contrast:
            place = self._by_colour(patch)
            if place is None:
                return None
            marked, marked_contrast = self._match_marked(patch, exact, place, self._reach // 4)
        elif (
            not steady
            and marked.misfit > TUNING.other_pose_misfit
            and (place := self._by_colour(patch)) is not None
        ):
            # The marked pose can fit a part of another pose, such as its head to the other's legs.
            astray = np.abs(marked.position + self._middles[self._facing] - place) / self._size
            if astray.max() > TUNING.astray_share:
                marked, marked_contrast = self._match_marked(patch, exact, place, self._reach // 6)
        if not steady:
            self._unlike_for = int(marked_contrast > TUNING.unlike_contrast) and max(
                self._unlike_for, TUNING.doubt_frames - 2
            )
        self._unlike_for += bool(self._unlike_for)
        return self._fix(patch, corner, step, followed, marked)

    def _fix(
        self, patch: Array, corner: Array, step: Array | None, followed: Match | None, marked: Match
    ) -> Fix:
        """Take the character's place, and learn how it now looks."""
        if (noise := self._usual.noise) != self._poses[0].noise:
            self._poses = (replace(self._poses[0], noise=noise), replace(self._poses[1], noise=noise))
        position = marked.position + self._middles[self._facing] + corner
        self._velocity = np.zeros(2) if step is None else np.clip(step, -self._reach, self._reach)
        self.position = position
        at = np.clip(
            np.round(position - corner).astype(int), self._half, np.array(patch.shape[1::-1]) - 1 - self._half
        )
        outline = self._outline(patch, at)
        template = self._template(patch, at, outline)
        self._last = (template, at + corner) if len(template) >= TUNING.least_character_points else None
        mass = np.cumsum(outline.sum(1))
        feet = (
            np.interp(TUNING.feet_quantile * mass[-1], mass, np.arange(len(mass)))
            - self._half[1]
            + at[1]
            + corner[1]
        )
        change, doubt = (followed.misfit, followed.doubt) if followed else (1.0, marked.doubt)
        stretch = followed.stretch if followed else 0.0
        self._fixed, self._rested = Fix(position, step, float(feet), change, marked.misfit, doubt, stretch), 0
        return self._fixed

    def _match_last(self, patch: Array, exact: Array) -> tuple[Match | None, float]:
        if self._last is None:
            return None, 1.0
        template = self._last[0]
        side = 2 * self._reach + 1
        costs = search(
            template.first(TUNING.character_search_points), patch, self._margin - self._reach, (side, side)
        )
        place, cost = cheapest(costs)
        contrast = cost / max(float(costs.mean()), 1e-6)
        if contrast > TUNING.found_contrast:
            return None, contrast
        return refine(template, exact, place + self._margin - self._reach, self._size[1] / 2), contrast

    def _match_marked(self, patch: Array, exact: Array, near: Array, reach: int) -> tuple[Match, float]:
        """Match the marked pose, facing either way, within `reach` of `near`."""
        if not reach:
            return refine(self._poses[self._facing], exact, near - self._middles[self._facing]), 1.0
        found = []
        for facing, (pose, middle) in enumerate(zip(self._poses, self._middles, strict=True)):
            first = np.round(near - middle).astype(int) - reach
            costs = search(
                pose.first(2 * TUNING.character_search_points), patch, first, (2 * reach + 1, 2 * reach + 1)
            )
            place, cost = cheapest(costs)
            # A character that looks alike both ways must not flip from frame to frame.
            found.append((cost * (1 if facing == self._facing else 1.15), facing, place + first, costs))
        _, self._facing, place, costs = min(found, key=lambda item: item[:2])
        return refine(self._poses[self._facing], exact, place), float(costs.min() / max(costs.mean(), 1e-6))

    def _by_colour(self, patch: Array) -> Array | None:
        """A pose that is like neither the last one nor the marked one still has the character's colours."""
        binned = colours.bins(patch)
        likely = np.clip((colours.odds(self._own, self._behind)[binned] - 0.4) / 0.3, 0, 1).astype(np.float32)
        mass = cv2.boxFilter(likely, -1, tuple(np.round(self._size).astype(int).tolist()), normalize=False)
        first = self._margin - self._reach
        place, _ = cheapest(-mass[first[1] : -first[1], first[0] : -first[0]])
        found = float(mass[place[1] + first[1], place[0] + first[0]])
        # Scenery of the same colours would fill the rest of the patch too.
        if found < TUNING.colour_share * max(self._mass, float(likely.sum())):
            return None
        moments = cv2.moments(likely[self._box(place + first)])
        return np.asarray(
            place + first - self._half + np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        )

    def _search_screen(self, picture: Picture) -> Array | None:
        screen = picture.screen
        shrink = max(int(self._size.min() // 12), 1)
        pad = -(-self._half // shrink) + 1
        whole = picture.patch(0, 0, screen.width, screen.height)[::shrink, ::shrink]
        padded = cv2.copyMakeBorder(whole, pad[1], pad[1], pad[0], pad[0], cv2.BORDER_REPLICATE)
        found = []
        for pose, middle in zip(self._poses, self._middles, strict=True):
            few = pose.first(TUNING.character_search_points)
            coarse = Template(np.round(few.points / shrink).astype(int), few.colours, few.slopes)
            costs = search(coarse, padded, pad, (whole.shape[1], whole.shape[0]))
            for _ in range(3):
                place, _cost = cheapest(costs)
                cv2.circle(costs, tuple(place.tolist()), int(pad.max()), (1.0,), -1)
                near = search(few, self._patch(picture, place * shrink), self._margin - 8, (17, 17))
                found.append(
                    (float(near.min()), float(near.min() / max(near.mean(), 1e-6)), place * shrink + middle)
                )
        _, contrast, place = min(found, key=lambda item: item[0])
        return place if contrast < TUNING.refound_contrast else None

    def _patch(self, picture: Picture, centre: Array) -> Array:
        left, top = (centre - self._margin).tolist()
        width, height = (2 * self._margin + 1).tolist()
        return picture.patch(left, top, width, height)

    def _box(self, centre: Array) -> tuple[slice, slice]:
        (left, top), (right, bottom) = centre - self._half, centre + self._half + 1
        return slice(top, bottom), slice(left, right)

    def _surroundings(self, binned: Array, centre: Array) -> Array:
        (left, top), (right, bottom) = (
            np.maximum(centre - self._half - TUNING.surround_px, 0),
            centre + self._half + TUNING.surround_px + 1,
        )
        around = np.zeros(binned.shape, bool)
        around[top:bottom, left:right] = True
        around[self._box(centre)] = self._extent == 0
        return colours.histogram(binned[around])

    def _learn_colours(self, patch: Array) -> Array:
        binned = colours.bins(patch)
        inside, behind = binned[self._box(self._margin)], self._surroundings(binned, self._margin)
        central = np.clip(1.15 - self._spread, 0, 1)
        own = colours.histogram(inside, central)
        for _ in range(2):
            own = colours.histogram(inside, (self._spread < 1.15) * colours.odds(own, behind)[inside] ** 2)
        return own

    def _outline(self, patch: Array, centre: Array) -> Array:
        """How surely each pixel of the box around `centre` is the character's."""
        binned = colours.bins(patch)
        likely = colours.odds(self._own, self._surroundings(binned, centre))[binned[self._box(centre)]]
        outline: Array = np.clip((cv2.blur(likely, (3, 3)) - 0.4) / 0.3, 0, 1) * self._extent
        return outline

    def _template(self, patch: Array, centre: Array, outline: Array) -> Template:
        return take_template(
            patch[self._box(centre)], outline, self._half, TUNING.character_points, self._usual.noise
        )
