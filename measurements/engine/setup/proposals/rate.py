"""Find the rate at which the game's picture changes."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.setup.proposals.sample import Sample, for_thumbnails

USUAL_RATES = (20, 24, 25, 30, 40, 50, 60, 70, 75, 90, 100, 120)
NOISE_LEVELS = 4
BLOCK_SECONDS = 0.5
# A beat has overtones, so the slowest rate with this share of the strongest beat is the game's.
NEARLY_STRONGEST = 0.75
LEAST_COHERENCE = 0.2


def find_rate(sample: Sample, on_screen: Array, capture_fps: float) -> float | None:
    inside = for_thumbnails(on_screen, sample)
    rows = np.flatnonzero(inside.any(1))
    # Each row is evened out first, or a flickering backlight would be the strongest beat.
    levels = (sample.thumbnails[:, rows] * inside[rows]).sum(2, dtype=np.float32) + 1
    gains = levels.mean(0) / levels
    activity = np.zeros((len(sample.times) - 1, len(rows)))
    for at in range(len(activity)):
        earlier, later = sample.thumbnails[at : at + 2, rows] * gains[at : at + 2, :, None]
        activity[at] = (np.maximum(np.abs(later - earlier) - 2 * NOISE_LEVELS, 0) * inside[rows]).sum(1)

    rates = np.array([rate for rate in USUAL_RATES if rate <= capture_fps / 2.5])
    blocks = (sample.times[1:] // BLOCK_SECONDS).astype(int)
    strengths = np.zeros(len(rates))
    for block in np.unique(blocks):
        part, times = activity[blocks == block], sample.times[1:][blocks == block]
        strengths += np.abs(np.exp(-2j * np.pi * np.outer(rates, times)) @ (part - part.mean(0))).sum(1)
    if strengths.max() <= LEAST_COHERENCE * activity.sum():
        return None
    return float(rates[np.argmax(strengths > NEARLY_STRONGEST * strengths.max())])
