"""A sample as game frames, in which a candidate for the character can be followed."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.motion import Motion, Stretch
from measurements.engine.finding.character import Candidate
from measurements.engine.finding.sample import FLICKER_SHOTS, Sample
from measurements.engine.finding.tuning import TUNING
from measurements.engine.observation import Flag, Track
from measurements.engine.refusal import Refusal
from measurements.engine.screen.assembly import Assembler
from measurements.engine.screen.geometry import Screen
from measurements.engine.screen.pictures import Picture
from measurements.engine.tracking.tracker import Tracker

_LOST_FRAMES = 5
_RESTING_FRAMES = 5


@dataclass(frozen=True)
class Jumper:
    candidate: Candidate
    takeoffs: list[float]  # seconds
    places: list[Array]  # where it is on the screen at each
    height: float  # of its highest jump, in the squared-up screen's pixels
    merit: float  # the candidate's, less for whatever it did that a character would not

    def is_twin_of(self, other: "Jumper") -> bool:
        """Whether it makes the same jumps at the same times, somewhere else, and is as easy to believe in."""
        shared = [
            np.abs(place - other_place) > self.candidate.size
            for time, place in zip(self.takeoffs, self.places, strict=True)
            for other_time, other_place in zip(other.takeoffs, other.places, strict=True)
            if abs(time - other_time) < TUNING.twin_seconds
        ]
        return (
            len(shared) >= max(len(other.takeoffs) - 1, 2)
            and all(apart.any() for apart in shared)
            and (
                np.abs(np.log(self.candidate.size / other.candidate.size)) < -np.log(TUNING.equal_share)
            ).all()
            and self.merit > TUNING.equal_share * other.merit
            and TUNING.equal_share < self.height / other.height < 1 / TUNING.equal_share
        )


class GameFrames:
    def __init__(self, sample: Sample, fps: float) -> None:
        self._screen = screen = sample.screen
        self.assembler = Assembler(screen, sample.shots[:FLICKER_SHOTS], fps, sample.capture.fps)
        self.frames = sample.new_spool((screen.height, screen.width, 3))
        self._pictures: list[Picture] = []
        for picture in self.assembler.pictures(sample.whole_shots()):
            self.frames.extend(picture.patch(0, 0, screen.width, screen.height))
            picture.drop_shots()
            self._pictures.append(picture)
        self.fps = fps
        self._leaving = round(TUNING.leaving_seconds * fps)
        self.times = [picture.tick for picture in self._pictures]

    def follow(self, candidate: Candidate) -> Jumper | None:
        """None unless it jumps soon after its own frame."""
        soon = range(
            candidate.frame - _RESTING_FRAMES, min(candidate.frame + self._leaving, len(self.frames))
        )
        if (first := self._follow(candidate, soon)) is None:
            return None
        # It may have been elsewhere, or not there at all, before its own frame.
        tries = (range(start, len(self.frames)) for start in (0, soon.start))
        return next(filter(None, (self._follow(candidate, frames) for frames in tries)), first)

    def follow_marked(self, centre: Array, size: Array) -> Jumper | None:
        """A character that the contributor marked on the sample's first frame."""
        return self._follow(Candidate(0, centre, size, 1), range(len(self.frames)))

    def _follow(self, candidate: Candidate, frames: range) -> Jumper | None:
        screen = self._screen.with_character(candidate.centre, candidate.size)
        marked = _Drawn(screen, self._pictures[candidate.frame], self.frames[candidate.frame])
        try:
            tracker = Tracker(marked, find_ledges=False)
        except Refusal:
            return None
        for frame in frames:
            tracker.add(_Drawn(screen, self._pictures[frame], self.frames[frame]))
            if sum(bool(flags & Flag.LOST) for flags in tracker.flags[-_LOST_FRAMES:]) == _LOST_FRAMES:
                break
        columns = {name: tuple(column.tolist()) for name, column in tracker.columns.items()}
        track = Track(time=tuple(tracker.ticks), shown=(), flags=tuple(tracker.flags), **columns)
        motion = Motion(track, float(screen.character_size[1]))
        climbs = dict(zip(motion.takeoffs(), motion.climbs, strict=True))
        jumps = {takeoff: climb for takeoff, climb in climbs.items() if _is_from_rest(motion, climb)}
        own = candidate.frame - frames.start
        # At the top of a jump it is still too, but it next takes off from far below.
        grounds = [motion.height[takeoff - 1] for takeoff in jumps if takeoff > own]
        if not grounds or abs(grounds[0] - motion.height[own]) > TUNING.same_ground * motion.size:
            return None
        height = max(float(motion.height[up.last] - motion.height[up.first - 1]) for up in jumps.values())
        # A jump that fires on landing is not from rest, so it is no mark against the character.
        usual = min(2 * len(jumps) / len(climbs), 1) * float(motion.one_pose.mean()) ** 2
        # In a view that follows the character, far scenery keeps its place too, but never changes its pose.
        on_screen = np.ptp(tracker.places[:, 1]) > height / 2
        posed = np.mean([motion.change[max(at - 2, 0) : at + 2].max() > TUNING.posed_change for at in jumps])
        first = min(takeoff for takeoff in jumps if takeoff > own)
        is_view_still = np.ptp(track.view_y[own : first + 1]) < 1
        return Jumper(
            self._trimmed(candidate, frames.start + first, float(np.median(motion.up[first : first + 3])))
            if is_view_still
            else candidate,
            [track.time[takeoff] for takeoff in jumps],
            [tracker.places[takeoff - 1].copy() for takeoff in jumps],
            height,
            candidate.merit * usual * min(height / motion.size, 1) * (1 if on_screen else (1 + posed) / 2),
        )

    def _trimmed(self, candidate: Candidate, takeoff: int, step: float) -> Candidate:
        """A low jump leaves its path in the box. At the take-off, only a step above the head has changed."""
        size, centre = candidate.size.astype(int).tolist(), candidate.centre.tolist()
        standing, rising = (cv2.getRectSubPix(self.frames[at], size, centre) for at in (takeoff - 1, takeoff))
        changed = (cv2.absdiff(standing, rising).sum(2) > TUNING.different_levels[1]).sum(1)
        spare = float(np.argmax(changed > changed.max() / 4)) - 1
        if not step < spare < size[1] / 2:
            return candidate
        return replace(
            candidate, centre=candidate.centre + np.array([0, spare / 2]), size=candidate.size - (0, spare)
        )


def _is_from_rest(motion: Motion, climb: Stretch) -> bool:
    """A jump starts at speed from a standstill, unlike a coin that bobs or a bee."""
    launch = motion.up[max(climb.first - 1, 0) : climb.first + 3].max()
    before = slice(max(climb.first - _RESTING_FRAMES - 1, 0), max(climb.first - 1, 1))
    return bool(
        launch > TUNING.launch_share * motion.up[climb.first : climb.last + 1].max()
        and np.median(np.abs(motion.up[before])) < launch / 5
    )


class _Drawn(Picture):
    """A picture that has been resampled whole, once for all the candidates."""

    def __init__(self, screen: Screen, picture: Picture, whole: Array) -> None:
        vars(self).update(vars(picture), screen=screen)
        self._whole = whole

    def patch(self, left: int, top: int, width: int, height: int) -> Array:
        rows = self._whole.take(np.arange(top, top + height), axis=0, mode="clip")
        return np.ascontiguousarray(rows.take(np.arange(left, left + width), axis=1, mode="clip"))
