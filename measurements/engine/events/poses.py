"""Tell the frames in which the character changes its pose, whose steps are not wholly its own."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.tuning import TUNING
from measurements.engine.observation import Track


class Poses:
    """`follows` marks the frames that carry on from the one before, and a step of `brisk` is plain motion."""

    def __init__(self, track: Track, follows: Array, size: float, brisk: float) -> None:
        self._up, self._height = -np.array(track.dy), -np.array(track.y)
        self._across = np.array(track.dx)
        self._change, self._unlike = np.array(track.change), np.array(track.unlike)
        self._follows, self._size, self._brisk = follows, size, brisk
        self._above_neighbours = _above_neighbours(self._change)
        self.changes = self._changes()
        self.flutters = self._flutters()
        self.lone_bobs = self._lone_bobs()
        self.maybe_bobs = self._maybe_bobs()

    def bridge(self, reposed: Array) -> Array:
        """The steps, with those into and out of a pose of one frame evened out: their shifts cancel."""
        steps, unlike = self._up.copy(), self._unlike
        is_flash = (
            reposed[1:-1] & reposed[2:] & ~reposed[:-2] & ~np.append(reposed[3:], False)[: len(steps) - 2]
        )
        is_flash &= np.abs(unlike[2:] - unlike[:-2]) < np.abs(unlike[1:-1] - unlike[:-2]) / 4
        first = 1 + np.flatnonzero(is_flash)
        steps[first] = steps[first + 1] = (steps[first] + steps[first + 1]) / 2
        return steps

    def _changes(self) -> Array:
        change, threshold = self._change, self._threshold()
        slipped = np.abs(self._up - np.diff(self._height, prepend=0)) > TUNING.slip_share * self._size
        # A slighter change counts too, if it leaves the character more or less like its marked self,
        altered = np.abs(np.diff(self._unlike, prepend=0)) > TUNING.unlike_standing
        found = (change > threshold) | slipped | (altered & (change > TUNING.pose_change))
        # or stands out from its neighbours while the character is too slow for speed to be the cause,
        is_slow = np.abs(self._up) < TUNING.most_grain * self._size
        found |= is_slow & (self._above_neighbours > TUNING.pose_change)
        # or comes in the midst of others, as in a tumble.
        beside = np.convolve(found & self._follows, [1, 1, 0, 1, 1])[2:-2] if len(found) else found
        # A pose that lasts one frame is left by as great a change as it was taken up with.
        taken = np.pad(change * (found & self._follows), 1)
        matched = (np.abs(np.stack([taken[:-2], taken[2:]]) - change) < change / 2).any(0)
        return np.asarray(found | (((beside > 2) | matched) & (change > threshold * TUNING.amid_share)))

    def _threshold(self) -> float:
        # A stride bobs the character for one frame. Only a flight carries it the same way for two.
        flying = (np.abs(self._up) > self._brisk) & (self._up * np.roll(self._up, 1) > self._brisk**2)
        changes = self._change[self._follows & flying]
        if not len(changes):
            return TUNING.pose_change
        # A character that tumbles changes its pose in most frames, so the quieter ones set the standard.
        quiet, usual = np.quantile(changes, [0.2, 0.5]).tolist()
        usual = min(usual, quiet + TUNING.pose_change)
        spread = np.median(np.abs(changes[changes < usual + 2 * TUNING.pose_change] - usual))
        return float(usual + np.clip(4 * spread, TUNING.pose_change, 2 * TUNING.pose_change))

    def _flutters(self) -> Array:
        """Slight changes of pose, such as a stride's, which stand out only against the frames beside them."""
        above = self._above_neighbours
        usual = np.quantile(np.abs(above), 0.6) if len(above) else 0
        return np.asarray(above > np.clip(3 * usual, TUNING.flutter, 3 * TUNING.flutter))

    def _lone_bobs(self) -> Array:
        """Steps up or down between still frames. A stride bobs too, but not in a standing jump."""
        steps = np.abs(self._up) * self._follows
        around, travel = (
            np.convolve(np.pad(values, 2), np.ones(5))[4:-4]
            for values in (steps, self._across * self._follows)
        )
        is_lone = (steps > self._brisk) & (around < TUNING.bob_spread * steps) & (np.abs(travel) < steps)
        # A bob goes both ways, unlike the end of a squash.
        is_bobbing = min((self._up[is_lone] > 0).sum(), (self._up[is_lone] < 0).sum()) >= TUNING.telling_bobs
        return np.asarray(is_lone & is_bobbing)

    def _maybe_bobs(self) -> Array:
        """An idle bob can go on in the air, where it makes or cancels a small step."""
        usual = float(np.median(self._change[self.lone_bobs])) if self.lone_bobs.any() else 0
        if usual < TUNING.pose_change:
            return np.zeros(len(self._up), bool)
        is_small = np.abs(self._up) < TUNING.bob_spread * np.median(np.abs(self._up[self.lone_bobs]))
        return np.asarray(is_small & (self._change > usual / 2))


def _above_neighbours(change: Array) -> Array:
    if not len(change):
        return change
    around = np.lib.stride_tricks.sliding_window_view(np.pad(change, 3, "edge"), 7)
    return np.asarray(change - np.median(around, axis=1))
