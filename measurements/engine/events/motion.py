"""A track as arrays, with the questions that every protocol asks of it. Heights run upward."""

from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array, median_line
from measurements.engine.events.locked import locked_frames, view_steps
from measurements.engine.events.poses import Poses
from measurements.engine.events.tuning import TUNING
from measurements.engine.observation import Flag, Track
from measurements.engine.results import Doubt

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

        self.adrift = _adrift(self.flags, np.array(track.view_y))
        self.seen: Array = ((self.flags & (Flag.LOST | Flag.GAP | Flag.OFF_CADENCE)) == 0) & ~self.adrift
        frames = np.arange(len(self.seen))
        since_seen = frames - np.append(-1, np.maximum.accumulate(np.where(self.seen, frames, -1))[:-1])
        teleports = np.hypot(self.dx, self.up) > TUNING.teleport_share * self.size * np.minimum(
            since_seen, TUNING.teleport_frames
        )
        # A step that the next one carries on is a fast take-off, however long.
        teleports &= np.append(self.up[1:], 0) * np.sign(self.up) < np.hypot(self.dx, self.up) / 2
        self.cut: Array = ((self.flags & Flag.CUT) != 0) | teleports
        self.follows: Array = self.seen & np.append(False, self.seen[:-1]) & ~self.cut
        self.brisk = max(TUNING.brisk_share * self.size, 2 * TUNING.moved_px)
        poses = Poses(track, self.follows, self.size, self.brisk)
        self.reposed: Array = self.follows & (poses.changes | poses.maybe_bobs)
        # Only these steps are the character's own: the rest mix in a change of pose, or were not seen.
        self.one_pose: Array = self.follows & ~self.reposed
        self.flutters: Array = poses.flutters
        locked = locked_frames(track, self.follows, self.one_pose, self.size, self.brisk)
        self.up = np.where(locked, view_steps(track), self.up)
        # Up and down, a locked view shows the step under a change of pose too.
        self.plain: Array = self.one_pose | locked
        self.calm: Array = (self.one_pose & ~self.flutters) | locked
        bobs = poses.lone_bobs & ~locked
        self.bob = float(np.median(np.abs(self.up[bobs]))) if bobs.any() else 0.0
        hidden = np.abs(self.up[bobs & self.plain])
        # The size of a bob that alters too little of the character to be told from a step, or 0.
        self.hidden_bob = float(np.median(hidden)) if len(hidden) >= TUNING.telling_bobs else 0.0
        # A bob can cancel a step to the pixel, which another change of pose seldom does.
        self.may_bob: Array = poses.maybe_bobs
        self.bridged: Array = np.where(locked, self.up, poses.bridge(self.reposed))

        small = self.up[self.plain & (np.abs(self.up) < self.brisk)]
        self.noise = _MAD_TO_DEVIATION * float(np.median(np.abs(small))) if len(small) else 0.0
        self.moved = max(TUNING.moved_px, 5 * self.noise)
        self.climbs, self.drops = self._stretches(1), self._stretches(-1)
        self.is_elastic = self._shrinks(np.array(track.stretch) * ~locked) if track.stretch else False
        least = self._least_step()
        self.grain = min(least, self._least_change())
        # In a game of coarse pixels, anything well short of one pixel is no step at all.
        self.is_coarse = least > TUNING.coarse_grain * self.moved or self._stops_dead()
        self.still = max(TUNING.still_px, 3 * self.noise, min(0.3 * least, 0.8) * self.is_coarse)
        self.moved = max(self.moved, 1.5 * self.still)
        # By how much a step may differ from its true size, because the game draws on whole pixels.
        self.rounding = min(self.grain, TUNING.most_grain * self.size) if self.is_coarse else 0.0
        # How far a change of pose usually shifts the match. A sprite of coarse pixels bobs by whole ones.
        self.pose_shift = max(TUNING.usual_pose_shift * self.size, self.rounding / 2)
        self.most_pose_shift = TUNING.most_pose_shift * self.size
        # The standard deviation of each plain step. Format 1 has only what still frames show of it.
        fitted = np.maximum(
            np.array(track.dy_doubt) if track.dy_doubt else np.full(len(self), TUNING.still_px / 3),
            self.noise,
        )
        if locked.any():
            # A change of pose spoils the character's match, but not the view's.
            usual = np.median(fitted[self.one_pose & (np.abs(self.up) > self.brisk)])
            fitted = np.where(locked & self.reposed, usual, fitted)
        shaken = np.where(
            self.flags & (Flag.SHAKEN | Flag.NO_GROUND) == Flag.SHAKEN | Flag.NO_GROUND, TUNING.moved_px, 0
        )
        self.doubt: Array = np.hypot(np.maximum(fitted, 0.03) + shaken, TUNING.ghost_share * self.up)

    def __len__(self) -> int:
        return len(self.time)

    def takeoffs(self) -> list[int]:
        """Each climb's rise, give or take a frame."""
        firsts = [climb.first for climb in self.climbs]
        return [n - int(self.reposed[n - 1] and self.up[n - 1] > self.up[n] / 2) for n in firsts]

    def moves_every_frame(self) -> bool:
        """Whether climbs go on at an even pace, as they do not if the game is slower than is said."""
        steps = [self.up[climb.first : (climb.first + climb.last) // 2 + 1] for climb in self.climbs]
        even = [np.minimum(some[1:], some[:-1]) > 0.45 * np.maximum(some[1:], some[:-1]) for some in steps]
        return sum(map(len, even)) > 4 and bool(np.concatenate(even).mean() > 0.8)

    def frame_at(self, time: float) -> int:
        """The first game frame at or after `time`."""
        return int(np.searchsorted(self.time, time))

    def doubts(self, first: int, last: int) -> tuple[Doubt, ...]:
        flags = int(np.bitwise_or.reduce(self.flags[max(first, 0) : last + 1], initial=0))
        changed = self.change[max(first, 0) : last + 1] > TUNING.hidden_change
        changed &= self.follows[max(first, 0) : last + 1]
        if len(changed) and np.convolve(changed, np.ones(TUNING.hidden_frames)).max() == TUNING.hidden_frames:
            flags |= Flag.LOST
        if (self.adrift | self.cut)[max(first, 0) : last + 1].any():
            flags |= Flag.LOST
        kinds: dict[Doubt, int] = {
            "dropped_frames": Flag.GAP | Flag.OFF_CADENCE,
            "tracking": Flag.LOST | Flag.CUT,
        }
        return tuple(kind for kind, mask in kinds.items() if flags & mask)

    def is_briefly_hidden(self, first: int, last: int) -> bool:
        """Whether all that is amiss is a short loss of the character. The frames themselves are whole."""
        flags = self.flags[max(first, 0) : last + 1]
        return bool(np.count_nonzero(flags) <= TUNING.brief_loss and not (flags & ~Flag.LOST).any())

    def steps(self, first: int, last: int) -> Array:
        """The upward steps of a flight. Those that were not plainly seen are read off their neighbours."""
        frames = np.arange(first, last + 1)
        known = frames[self.plain[frames]]
        return np.interp(frames, known, self.up[known]) if len(known) else self.up[frames]

    def trend(self, first: int, last: int, at: int) -> tuple[float, float]:
        """The step at frame `at` and the change from one step to the next, by a stretch's plain steps."""
        frames = first + np.flatnonzero(self.plain[first : last + 1])
        if len(frames) < 3:
            return float(np.median(self.up[frames])) if len(frames) else float(self.up[at]), 0.0
        change, step = median_line(frames - at, self.up[frames])
        return step, change

    def _stretches(self, sign: int) -> list[Stretch]:
        steps = sign * self.up
        groups: list[list[int]] = []
        for n in np.flatnonzero(self.plain & (steps > self.brisk)).tolist():
            between = slice(groups[-1][-1] + 1 if groups else n, n)
            broken = self.cut[between].any() or (self.plain[between] & (steps[between] < -self.brisk)).any()
            if (
                groups
                and not broken
                and self.seen[between].sum() <= TUNING.longest_pause
                and n - between.start < 20
            ):
                groups[-1].append(n)
            else:
                groups.append([n])
        least = TUNING.least_travel_share * self.size
        return [
            Stretch(group[0], group[-1])
            for group in groups
            if steps[group].sum() > least
            and sign * (self.height[group[-1]] - self.height[group[0] - 1]) > least / 2
            # Standing up from a crouch raises the body, but not the feet.
            and sign * (self.feet[group[-1]] - self.feet[group[0] - 1]) > least / 2
        ]

    def _shrinks(self, stretch: Array) -> bool:
        """Whether the body is stretched as it springs, and relaxes as it rises."""
        climbs = [slice(climb.first, climb.last + 1) for climb in self.climbs]
        shrunk = [-float(stretch[climb] @ self.plain[climb]) for climb in climbs]
        return bool(shrunk and np.median(shrunk) > TUNING.least_shrink * self.size)

    def _least_step(self) -> float:
        """The smallest step that the game is seen to make, which is its pixel if it has coarse ones."""
        tops = [slice(climb.first, climb.last + 2 * TUNING.longest_pause) for climb in self.climbs]
        starts = [slice(max(drop.first - 2 * TUNING.longest_pause, 0), drop.last + 1) for drop in self.drops]
        usual = []
        for stretches in filter(None, (tops, starts)):
            steps = [np.abs(self.up[near][self.calm[near]]) for near in stretches]
            usual.append(float(np.median([some[some > self.moved].min(initial=self.size) for some in steps])))
        return min(usual, default=0.0)

    def _stops_dead(self) -> bool:
        """Whether the faint steps at the tops are noise alone. Smooth motion would fill the range evenly."""
        tops = [slice(climb.last, climb.last + 3 * TUNING.longest_pause) for climb in self.climbs]
        faint = [step for top in tops for step in self.up[top][self.calm[top]] if abs(step) <= self.moved]
        return len(faint) >= TUNING.telling_steps and float(np.std(faint)) < self.moved / 3

    def _least_change(self) -> float:
        """A fast game may never show a step of one pixel, but its steps still differ by one."""
        flying = self.calm & (np.abs(self.up) > self.brisk)
        changes = np.abs(np.diff(self.up))[flying[1:] & flying[:-1]]
        changes = changes[changes > 2 * self.moved]
        return float(np.quantile(changes, 0.3)) if len(changes) else self.size


def _adrift(flags: Array, view: Array) -> Array:
    """Frames with no ground in sight, unless the view was still when lost, and had not moved when found."""
    adrift = np.zeros(len(flags), bool)
    groundless = (flags & Flag.NO_GROUND) != 0
    for start, stop in (
        np.flatnonzero(np.diff(groundless, prepend=False, append=False)).reshape(-1, 2).tolist()
    ):
        moves = np.abs(np.diff(view[max(start - 2, 0) : stop + 1]))
        adrift[start:stop] = moves.max(initial=0) > TUNING.still_view_px
    return adrift
