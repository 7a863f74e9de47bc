"""Follow a beat's phase through drift, silence and leaps, by the Viterbi algorithm."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.screen.tuning import TUNING

_STATES = 32
_WAVE = np.exp(2j * np.pi * np.arange(_STATES) / _STATES)
_APART = np.abs((np.arange(_STATES)[:, None] - np.arange(_STATES) + _STATES // 2) % _STATES - _STATES // 2)
# A busy game frame's beat has a size of about a half. Five steps of drift cost as much as one leap.
LEAP_COST = 0.5 * TUNING.slip_frames
_COSTS = LEAP_COST * np.minimum(_APART / 5, 1)


def follow_phase(beats: Array, start: float | None = None) -> Array:
    """The phase at each of `beats`, in turns. A beat's size is how much it is to be believed."""
    rewards = (beats[:, None] * _WAVE.conj()).real
    best = np.zeros(_STATES) if start is None else -_COSTS[round(start * _STATES) % _STATES]
    came_from = np.empty(rewards.shape, np.int8)
    for at, reward in enumerate(rewards):
        options = best - _COSTS
        came_from[at] = options.argmax(1)
        best = options.max(1) + reward
    path = np.empty(len(beats))
    state = int(best.argmax())
    for at in range(len(beats) - 1, -1, -1):
        path[at], state = state, int(came_from[at, state])
    return path / _STATES


def wrapped(turns: Array) -> Array:
    return np.asarray((turns + 0.5) % 1 - 0.5)
