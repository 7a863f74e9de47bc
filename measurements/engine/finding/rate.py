"""Find the rate at which the game's picture changes."""

import numpy as np

from measurements.engine.finding.sample import FLICKER_SHOTS, Sample
from measurements.engine.finding.tuning import TUNING
from measurements.engine.screen.activity import measure_activity
from measurements.engine.screen.flicker import Flicker

_USUAL_RATES = (20, 24, 25, 30, 40, 50, 60, 70, 75, 90, 100, 120)
_USUAL_FPS = 60
_BLOCK_SECONDS = 0.4


def find_rates(sample: Sample) -> list[float]:
    """The likeliest two, however faint their beats: the pass over the whole capture checks them."""
    shots, fps = sample.shots, sample.capture.fps
    flicker = Flicker(sample.screen, shots[:FLICKER_SHOTS], _USUAL_FPS, fps)
    rates = np.array([rate for rate in _USUAL_RATES if rate <= max(fps / 2.5, _USUAL_RATES[0])])
    strengths, step = np.zeros(len(rates)), round(_BLOCK_SECONDS * fps)
    for at in range(0, len(shots), step):
        block = shots[at : at + step]
        activity = measure_activity(flicker, shots[:at], block, shots[at + step :])
        waves = np.exp(-2j * np.pi * np.outer(rates, [shot.time for shot in block]))
        strengths += np.abs(waves @ (activity - activity.mean(0))).sum(1)
    strongest = rates[strengths.argmax()]
    # Of its undertones only, since a display that holds frames unevenly has other beats too.
    fitting = (strongest % rates == 0) & (strengths >= TUNING.nearly_strongest * strengths.max())
    best = int(rates[fitting.argmax()])
    # A flickering display has a beat of its own, which may be twice the game's.
    return [float(best), best / 2 if best >= _USUAL_FPS else _USUAL_FPS]
