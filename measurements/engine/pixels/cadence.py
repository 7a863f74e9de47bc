"""Check the capture's rate against the beat at which the game's picture really changes."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.observation import CaptureFacts
from measurements.engine.pixels.clock import Clock
from measurements.engine.refusal import Refusal

# Less change than this in a block (grey levels over a thumbnail's pixels) says nothing about the beat.
LEAST_ACTIVITY = 600
# Even very slow pixels keep this share of their change on the beat; chance alone gives about a tenth.
LEAST_COHERENCE = 0.22
# A padding frame differs from the one it repeats by compression alone.
REPEAT_SHARE = 0.04
# One odd block is a flash or a passing hand; time that runs at another rate lasts longer.
LEAST_RAMP_BLOCKS = 2
# The beats that are tried, as multiples of the expected one.
RATIOS = np.array([1 / 4, 1 / 3, 5 / 12, 1 / 2, 2 / 3, 5 / 6, 1, 6 / 5, 3 / 2, 2])
_EXPECTED = int(np.flatnonzero(RATIOS == 1)[0])


class Cadence:
    def __init__(self, game_fps: float) -> None:
        self._game_fps = game_fps
        self._strengths: list[Array] = []
        self._repeats: list[float] = []

    def add_block(self, times: Array, activity: Array) -> None:
        total = activity.sum()
        if total < LEAST_ACTIVITY or len(times) < 12:
            return
        waves = np.exp(-2j * np.pi * self._game_fps * np.outer(RATIOS, times))
        self._strengths.append(np.abs(waves @ (activity - activity.mean(0))).sum(1) / total)
        frames = activity.sum(1)
        quietest = min(frames[start::every].mean() for every in (2, 3) for start in range(every))
        self._repeats.append(quietest / frames.mean())

    def looks_padded(self) -> bool:
        """Whether every second or third frame is the one before it again."""
        return bool(self._repeats) and bool(np.quantile(self._repeats, 0.8) < REPEAT_SHARE)

    def check(self, clock: Clock, capture: CaptureFacts) -> Array:
        """Refuse a contradiction. Otherwise say which of the clock's blocks do not keep the game's beat."""
        active = np.array(clock.activity) >= LEAST_ACTIVITY
        if not self._strengths:
            return np.zeros(len(active), bool)
        coherence = clock.coherence()
        usual = float(np.median(coherence[active]))
        strengths = np.median(self._strengths, axis=0)
        # A slower beat has this one as an overtone, so it shows by being the stronger of the two.
        if usual < LEAST_COHERENCE or strengths[:_EXPECTED].max() > strengths[_EXPECTED]:
            raise self._contradiction(capture, float(RATIOS[strengths.argmax()]))
        return _ramped_ends(np.array(clock.activity) * active, coherence - usual / 2)

    def _contradiction(self, capture: CaptureFacts, ratio: float) -> Refusal:
        expected = capture.fps / self._game_fps
        seen = "at no steady beat" if ratio == 1 else f"about every {expected / ratio:.3g} frames"
        found = (
            f"At {capture.fps:.0f} fps a {self._game_fps:g} fps game changes every {expected:.3g} frames, "
            f"but this picture changes {seen}."
        )
        if capture.rate_source == "timestamps":
            return Refusal(
                "bad_setup",
                f"{found} Check game_fps and the screen's corners, and turn off variable refresh "
                "and motion smoothing on the display.",
            )
        source = "that the file's tag gives" if capture.rate_source == "tag" else "that you stated"
        return Refusal(
            "capture_rate",
            f"The capture rate {source} does not fit the picture. {found} Check capture_fps and game_fps, "
            "or upload the camera's original file.",
        )


def _ramped_ends(activity: Array, on_beat: Array) -> Array:
    """Slow motion exported by a phone runs at full speed before and after its slow part."""
    # Flicker alone is weak activity with no beat, so only a busy block's word counts.
    votes = np.sign(on_beat) * (activity > np.median(activity[activity > 0]) / 2)
    off = np.zeros(len(votes), bool)
    for ends, flags in ((votes, off), (votes[::-1], off[::-1])):
        tally = np.cumsum(ends)
        if tally.min() <= -LEAST_RAMP_BLOCKS:
            flags[: int(tally.argmin()) + 2] = True
    return off
