"""How much each shot gives to each part of a game frame's picture."""

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.flicker import GRID
from measurements.engine.screen.geometry import CELLS
from measurements.engine.screen.tuning import TUNING

# Weights and whether each cell is clean. `ages` are shots x cells x cells: seconds since the half change.
Choice = tuple[Array, Array]


def choose_steady(ages: Array, hold: float, period: float) -> Choice:
    """The last shot before the pixels start to change again, `hold` after they last did."""
    latest = hold - min(TUNING.lead_seconds, TUNING.lead_share * period)
    chosen = np.maximum(np.count_nonzero(ages <= latest, axis=0) - 1, 0)
    weights = (np.arange(len(ages))[:, None, None] == chosen).astype(np.float32)
    age = (ages * weights).sum(0)
    return weights, (age >= min(TUNING.settled_share * period, latest - period / 4)) & (age <= latest)


def choose_lit(ages: Array, gains: Array, hold: float, period: float) -> Choice:
    """Under flicker a later shot is better settled and a brighter one less noisy, so the best are blended."""
    ages = _on_grid(ages)
    lead = min(TUNING.lead_seconds, TUNING.lead_share * period)
    in_time = np.clip((hold - ages) / lead * 2 - 1, 0, 1) * np.clip(ages / lead + 0.5, 0, 1)
    lit = np.clip((gains - TUNING.unlit_gain) / (TUNING.lit_gain - TUNING.unlit_gain), 1e-3, 1)
    merit = in_time * lit**2 * gains**2 * np.exp((np.minimum(ages, hold) - hold) / TUNING.settling_seconds)
    merit = np.maximum(merit - 0.1 * merit.max(0), 0)
    light = (merit * gains).sum(0)
    return _finished(merit / np.maximum(light, 1e-12), light / np.maximum(merit.sum(0), 1e-12))


def choose_flashes(ages: Array, gains: Array, hold: float, period: float) -> Choice:
    """A phosphor's flash may fall across two shots, and their light is added up again."""
    ages = _on_grid(ages)
    early = min(period, 1 / 50) / 3
    merit = gains * ((ages > -early) & (ages < hold - 2 * early) & (gains > TUNING.unlit_gain / 2))
    light = (merit * gains).sum(0)
    return _finished(merit / np.maximum(light, TUNING.lit_gain**2), np.sqrt(light))


def choose_brightest(gains: Array) -> Choice:
    """For a picture in which nothing that matters moves."""
    merit = np.maximum(gains - 0.8 * gains.max(0), 0) * gains
    return _finished(merit / np.maximum((merit * gains).sum(0), 1e-12), gains.max(0))


def _on_grid(ages: Array) -> Array:
    return np.array([cv2.resize(age.astype(np.float32), GRID) for age in ages])


def _finished(weights: Array, brightness: Array) -> Choice:
    by_cell = cv2.resize(brightness.astype(np.float32), (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    return np.minimum(weights, 1 / TUNING.unlit_gain).astype(np.float32), by_cell > TUNING.unlit_gain
