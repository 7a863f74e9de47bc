"""A track as arrays, with the questions that every protocol asks of it. Heights run upward."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import Flag, Track
from measurements.engine.results import Doubt

# A change of pose alters at least this much more of the character than moving does.
POSE_CHANGE = 0.14
# A stride or a blink alters this much, and still bends the step by a pixel.
FLUTTER = 0.07
# If the two matches differ about a step by this many character heights, one of them has slipped.
SLIP = 0.12
# Nearly all of the character changes, for this many frames running, only when something hides it.
HIDDEN_CHANGE, HIDDEN_FRAMES = 0.85, 3
# No game moves a character this many of its heights in a frame, except to put it somewhere else.
TELEPORT = 0.9
TELEPORT_FRAMES = 4  # after a longer absence, it may have gone only this many times as far
# A step of this many character heights is plainly motion, and a climb or a drop adds up to this many.
BRISK_STEP, LEAST_TRAVEL = 0.02, 0.25
# A climb or a drop may pause for this many frames: coarse pixels, a stall or a change of pose.
LONGEST_PAUSE = 3
# Matching places a still character to about a tenth of a pixel. Between these two, a step may be either.
STILL_PX, MOVED_PX = 0.22, 0.45
# If the smallest step seen is not this far above the smallest that could be seen, there may be smaller.
COARSE_GRAIN = 1.8
TELLING_STEPS = 20  # enough for their spread to be known to a sixth
_MAD_TO_DEVIATION = 1.48


@dataclass(frozen=True)
class Stretch:
    """A climb or a drop, from its first brisk step to its last."""

    first: int
    last: int


class Motion:
    def __init__(self, track: Track, character_height: float) -> None:
        self.size = character_height
        self.time = np.array(track.time)
        self.x, self.dx = np.array(track.x), np.array(track.dx)
        self.height, self.up, self.feet = -np.array(track.y), -np.array(track.dy), -np.array(track.feet)
        self.change, self.unlike = np.array(track.change), np.array(track.unlike)
        self.flags = np.array(track.flags, int)

        self.seen: Array = (self.flags & (Flag.LOST | Flag.GAP | Flag.OFF_CADENCE)) == 0
        frames = np.arange(len(self.seen))
        since_seen = frames - np.append(-1, np.maximum.accumulate(np.where(self.seen, frames, -1))[:-1])
        teleports = np.hypot(self.dx, self.up) > TELEPORT * self.size * np.minimum(
            since_seen, TELEPORT_FRAMES
        )
        self.cut: Array = ((self.flags & Flag.CUT) != 0) | teleports
        self.follows: Array = self.seen & np.append(False, self.seen[:-1]) & ~self.cut
        self.brisk = max(BRISK_STEP * self.size, 2 * MOVED_PX)
        slipped = np.abs(self.up - np.diff(self.height, prepend=0)) > SLIP * self.size
        self.reposed: Array = self.follows & ((self.change > self._pose_threshold()) | slipped)
        # Only these steps are the character's own: the rest mix in a change of pose, or were not seen.
        self.plain: Array = self.follows & ~self.reposed
        self.calm: Array = self.plain & ~self._flutters()

        small = self.up[self.plain & (np.abs(self.up) < self.brisk)]
        self.noise = _MAD_TO_DEVIATION * float(np.median(np.abs(small))) if len(small) else 0.0
        self.moved = max(MOVED_PX, 5 * self.noise)
        self.climbs, self.drops = self._stretches(1), self._stretches(-1)
        least = self._least_step()
        self.grain = min(least, self._least_change())
        # In a game of coarse pixels, anything well short of one pixel is no step at all.
        self.is_coarse = least > COARSE_GRAIN * self.moved or self._stops_dead()
        self.still = max(STILL_PX, 3 * self.noise, min(0.3 * least, 0.8) * self.is_coarse)
        self.moved = max(self.moved, 1.5 * self.still)

    def __len__(self) -> int:
        return len(self.time)

    def takeoffs(self) -> list[int]:
        """Each climb's rise, give or take a frame."""
        firsts = [climb.first for climb in self.climbs]
        return [n - int(self.reposed[n - 1] and self.up[n - 1] > self.up[n] / 2) for n in firsts]

    def frame_at(self, time: float) -> int:
        """The first game frame at or after `time`."""
        return int(np.searchsorted(self.time, time))

    def doubts(self, first: int, last: int) -> tuple[Doubt, ...]:
        flags = int(np.bitwise_or.reduce(self.flags[max(first, 0) : last + 1], initial=0))
        changed = self.change[max(first, 0) : last + 1] > HIDDEN_CHANGE
        changed &= self.follows[max(first, 0) : last + 1]
        if len(changed) and np.convolve(changed, np.ones(HIDDEN_FRAMES)).max() == HIDDEN_FRAMES:
            flags |= Flag.LOST
        kinds: dict[Doubt, int] = {
            "dropped_frames": Flag.GAP | Flag.OFF_CADENCE,
            "tracking": Flag.LOST | Flag.CUT,
        }
        return tuple(kind for kind, mask in kinds.items() if flags & mask)

    def steps(self, first: int, last: int) -> Array:
        """The upward steps of a flight. Those that were not plainly seen are read off their neighbours."""
        frames = np.arange(first, last + 1)
        known = frames[self.plain[frames]]
        return np.interp(frames, known, self.up[known]) if len(known) else self.up[frames]

    def _pose_threshold(self) -> float:
        # A stride bobs the character for one frame. Only a flight carries it the same way for two.
        flying = (np.abs(self.up) > self.brisk) & (self.up * np.roll(self.up, 1) > self.brisk**2)
        changes = self.change[self.follows & flying]
        if not len(changes):
            return POSE_CHANGE
        usual = float(np.median(changes))
        return usual + float(np.clip(4 * np.median(np.abs(changes - usual)), POSE_CHANGE, 2 * POSE_CHANGE))

    def _flutters(self) -> Array:
        """Slight changes of pose, such as a stride's, which stand out only against the frames beside them."""
        if not len(self):
            return self.plain
        around = np.lib.stride_tricks.sliding_window_view(np.pad(self.change, 3, "edge"), 7)
        above = self.change - np.median(around, axis=1)
        flutters: Array = above > np.clip(3 * np.quantile(np.abs(above), 0.6), FLUTTER, 3 * FLUTTER)
        return flutters

    def _stretches(self, sign: int) -> list[Stretch]:
        steps = sign * self.up
        groups: list[list[int]] = []
        for n in np.flatnonzero(self.plain & (steps > self.brisk)).tolist():
            between = slice(groups[-1][-1] + 1 if groups else n, n)
            broken = self.cut[between].any() or (self.plain[between] & (steps[between] < -self.brisk)).any()
            if groups and not broken and self.seen[between].sum() <= LONGEST_PAUSE and n - between.start < 20:
                groups[-1].append(n)
            else:
                groups.append([n])
        least = LEAST_TRAVEL * self.size
        return [
            Stretch(group[0], group[-1])
            for group in groups
            if steps[group].sum() > least
            and sign * (self.height[group[-1]] - self.height[group[0] - 1]) > least / 2
            # Standing up from a crouch raises the body, but not the feet.
            and sign * (self.feet[group[-1]] - self.feet[group[0] - 1]) > least / 2
        ]

    def _least_step(self) -> float:
        """The smallest step that the game is seen to make, which is its pixel if it has coarse ones."""
        tops = [slice(climb.first, climb.last + 2 * LONGEST_PAUSE) for climb in self.climbs]
        starts = [slice(max(drop.first - 2 * LONGEST_PAUSE, 0), drop.last + 1) for drop in self.drops]
        usual = []
        for stretches in filter(None, (tops, starts)):
            steps = [np.abs(self.up[near][self.calm[near]]) for near in stretches]
            usual.append(float(np.median([some[some > self.moved].min(initial=self.size) for some in steps])))
        return min(usual, default=0.0)

    def _stops_dead(self) -> bool:
        """Whether the faint steps at the tops are noise alone. Smooth motion would fill the range evenly."""
        tops = [slice(climb.last, climb.last + 3 * LONGEST_PAUSE) for climb in self.climbs]
        faint = [step for top in tops for step in self.up[top][self.calm[top]] if abs(step) <= self.moved]
        return len(faint) >= TELLING_STEPS and float(np.std(faint)) < self.moved / 3

    def _least_change(self) -> float:
        """A fast game may never show a step of one pixel, but its steps still differ by one."""
        flying = self.calm & (np.abs(self.up) > self.brisk)
        changes = np.abs(np.diff(self.up))[flying[1:] & flying[:-1]]
        changes = changes[changes > 2 * self.moved]
        return float(np.quantile(changes, 0.3)) if len(changes) else self.size
