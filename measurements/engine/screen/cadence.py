"""Check the capture's rate against the beat at which the picture really changes."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import CaptureFacts
from measurements.engine.refusal import OTHER_BEAT, Refusal
from measurements.engine.screen.clock import BLOCK_FRAMES, Beat
from measurements.engine.screen.tuning import TUNING

# The beats that are tried, as multiples of the expected one.
RATIOS = np.array([1 / 4, 1 / 3, 5 / 12, 1 / 2, 2 / 3, 5 / 6, 1, 6 / 5, 3 / 2, 2])
_EXPECTED = int(np.flatnonzero(RATIOS == 1)[0])
# These decide nothing. They let a refusal name the beat when a capture rate is stated several times too high.
_FASTER = np.array([3, 4, 8])
_EVERY = (2, 3, 4)  # frames from one real frame to the next, in a padded or blended file
_CYCLE = 6  # frames, a whole number of both twos and threes
_PADDED_BLOCKS = 4  # about one jump
# One odd block is a flash or a passing hand; time that runs at another rate lasts longer.
_LEAST_RAMP_BLOCKS = 2
_LEAST_BLOCK = BLOCK_FRAMES * TUNING.least_activity


class Cadence:
    def __init__(self, game_fps: float, capture_fps: float, *, flickers: bool) -> None:
        self._game_fps, self._capture_fps, self._flickers = game_fps, capture_fps, flickers
        self._ratios = np.append(RATIOS, _FASTER[_FASTER * game_fps < capture_fps / 2])
        self._strengths: list[Array] = []
        self._spikes: list[float] = []
        self._by_place: list[Array] = []  # each block's activity, by its frames' places in a cycle
        self._blends: list[float] = []
        self._start = 0.0

    def add(self, times: Array, activity: Array) -> None:
        total = activity.sum()
        if total < _LEAST_BLOCK or len(times) < 12:
            return
        self._start = self._start if self._by_place else float(times[0])
        waves = np.exp(-2j * np.pi * self._game_fps * np.outer(self._ratios, times)).astype(np.complex64)
        self._strengths.append(np.abs(waves @ (activity - activity.mean(0))).sum(1) / total)
        frames = activity.sum(1)
        unequal = np.abs(np.diff(activity, axis=0)).sum(1)
        pairs = frames[1:] + frames[:-1] + 1
        self._spikes.append(float(unequal.sum() / pairs.sum()))
        places = np.round((times - self._start) * self._capture_fps).astype(int) % _CYCLE
        self._by_place.append(np.bincount(places, frames, _CYCLE) / total)
        # Within one blend every step is the same. Only the step from one blend to the next differs.
        self._blends.append(
            min(
                (unequal.sum() - unequal[start::every].sum()) / (pairs.sum() - pairs[start::every].sum())
                for every in _EVERY
                for start in range(every)
            )
        )

    def looks_padded(self) -> bool:
        """Whether every second or third frame is the one before it again."""
        # Fast pixels change in one frame of four too, but in another as the character climbs the screen.
        runs = [
            np.mean(self._by_place[at : at + _PADDED_BLOCKS], axis=0)
            for at in range(0, len(self._by_place), _PADDED_BLOCKS)
        ]
        repeats = [
            min(every * run[start::every].sum() for every in _EVERY[:2] for start in range(every))
            for run in runs
        ]
        # Where the game is still, an encoder's touching up of the repeats is a larger share of the change.
        return bool(repeats) and bool(np.quantile(repeats, 0.3) < TUNING.repeat_share)

    def looks_blended(self) -> bool:
        """Whether the picture fades from one real frame to the next in equal steps."""
        return bool(self._blends) and bool(np.quantile(self._blends, 0.7) < TUNING.blend_share)

    def check(
        self, beat: Beat, capture: CaptureFacts, *, moves_every_frame: bool, is_uneven: bool = False
    ) -> Array:
        """Refuse a contradiction. Otherwise say which nominal periods do not keep the game's beat.

        If the character `moves_every_frame`, a slower beat is only the scenery's animation.
        """
        if not self._strengths:
            return np.zeros(len(beat.activity), bool)
        if self.looks_blended():
            raise Refusal(
                "capture_rate",
                f"This file was brought up to {capture.fps:.0f} fps by blending frames, so it was filmed at "
                "a lower rate. Use the camera's own file, filmed in its slow-motion mode, and turn off frame "
                "interpolation in any editor.",
            )
        starts = np.arange(0, len(beat.activity), BLOCK_FRAMES)
        activity, on_beat = (np.add.reduceat(values, starts) for values in (beat.activity, beat.on_beat))
        coherence, active = on_beat / (activity + 1), activity >= min(_LEAST_BLOCK, activity.max())
        usual = float(np.median(coherence[active]))
        strengths = np.median(self._strengths, axis=0)
        # A beat that has to leap in every other block is being found in anything.
        leaps = len(beat.slips) > active.sum() / 2
        # A slower beat has this one as an overtone, so it shows by being the stronger of the two.
        # A faster display's uneven holds move some of the beat's strength to slower ones.
        beaten = strengths[_EXPECTED] * (TUNING.uneven_advantage if is_uneven else 1)
        is_slower = not moves_every_frame and strengths[:_EXPECTED].max() > beaten
        if usual < TUNING.least_coherence / (1 + moves_every_frame / 2) or leaps or is_slower:
            raise self._contradiction(capture, strengths)
        off = _ramped_ends(activity * active, coherence - usual / 2)
        return np.repeat(off, BLOCK_FRAMES)[: len(beat.activity)]

    def _contradiction(self, capture: CaptureFacts, strengths: Array) -> Refusal:
        expected = capture.fps / self._game_fps
        best = int(strengths.argmax())
        # Noise has a strongest beat too. A real one stands well above the others.
        is_real = best != _EXPECTED and strengths[best] > 2 * max(
            TUNING.least_coherence, np.median(strengths[: len(RATIOS)])
        )
        is_real &= not self._flickers  # what is left of a flicker has a beat of its own
        should = f"At {capture.fps:.0f} fps a {self._game_fps:g} fps game changes every {expected:.3g} frames"
        every = expected / self._ratios[best]
        seen = f"{OTHER_BEAT} {every:.3g} frames" if is_real else "this picture changes at no steady beat"
        found = f"{should}, but {seen}."
        if capture.rate_source != "timestamps":
            source = "that the file's tag gives" if capture.rate_source == "tag" else "that you stated"
            fits = f" That would fit a capture filmed at {every * self._game_fps:.0f} fps." if is_real else ""
            return Refusal(
                "capture_rate",
                f"The capture rate {source} does not fit the picture. {found}{fits} Check the rate that the "
                "camera was set to before you change the game's, or upload the camera's original file.",
            )
        if self._flickers:
            return Refusal(
                "bad_setup",
                f"{found} The screen's flicker may be hiding it. Turn its backlight up to full, turn off "
                "black frame insertion, and check the game's frame rate.",
            )
        if is_real:
            return Refusal(
                "bad_setup", f"{found} Check the game's frame rate: it is the rate at which the game draws."
            )
        if np.median(self._spikes) > 2 * TUNING.least_coherence:
            return Refusal(
                "bad_setup",
                f"{found} Variable refresh (G-Sync, FreeSync, VRR) does that, and so does a file that has "
                "lost many frames. Turn variable refresh off, check the game's frame rate, and use the "
                "camera's own file.",
            )
        return Refusal(
            "bad_setup",
            f"{found} Check the screen's corners, turn off motion smoothing and variable refresh on the "
            "display, and keep the phone still.",
        )


def _ramped_ends(activity: Array, on_beat: Array) -> Array:
    """Slow motion exported by a phone runs at full speed before and after its slow part."""
    # Flicker alone is weak activity with no beat, so only a busy block's word counts.
    votes = np.sign(on_beat) * (activity > np.median(activity[activity > 0]) / 2)
    off = np.zeros(len(votes), bool)
    for ends, flags in ((votes, off), (votes[::-1], off[::-1])):
        tally = np.cumsum(ends)
        if tally.min() <= -_LEAST_RAMP_BLOCKS:
            flags[: int(tally.argmin()) + 2] = True
    return off
