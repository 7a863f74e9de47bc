"""How a real thumb, the button's cap and the controller move. Lengths are millimetres."""

import math
from dataclasses import dataclass

import numpy as np

from measurements.simulator.options import Camera
from measurements.simulator.presses import TOUCH, TOUCH_S, Presses
from measurements.simulator.rig import Floats

TRAVEL_MM = 1.2
GATHERING = 2.3  # the cap's depth goes as this power of time: it resists, then gives way
LOAD_MM, LOAD_S = 0.35, 0.014  # the thumb's pad flattens by this much before the cap moves
SQUASH_MM, SQUASH_S = (0.5, 1.1), 0.02  # and by this much more after it stops, with this time constant
UNLOAD_S = 0.025  # the pad recovers before the cap leaves the bottom
LIFT_S = 0.07
TREMOR_MM, TREMOR_HZ = 0.12, (7.3, 10.1)
ENTRY_S = 0.3
WANDER_HZ = np.array([(0.37, 1.1), (0.29, 1.5), (0.43, 0.9)])  # of a loose controller: across, down and roll
ROLL_PER_MM = 0.008  # radians that a loose controller turns for each millimetre of looseness


@dataclass(frozen=True)
class Posture:
    depth: float  # of the cap, from 0 at rest to 1 where the contact closes
    squash: float  # of the thumb's pad
    lift: float  # of the thumb above the cap
    aim: tuple[float, float]  # of the thumb, to the right of its usual place and towards the camera
    away: float  # 1 with the hand out of shot, 0 once it has arrived
    shift: tuple[float, float, float]  # of the controller: across, down, and roll in radians


class Strokes:
    """Each press, and each touch that does not bottom out, is one stroke. Arrays hold one value for each."""

    def __init__(self, presses: Presses, camera: Camera) -> None:
        self._camera = camera
        rng = np.random.default_rng([camera.seed, 2])
        touches = [(time - TOUCH_S / 8, time + TOUCH_S / 8, TOUCH) for time in presses.touches]
        strokes = sorted([*((*contact, 1.0) for contact in presses.contacts), *touches])
        self._stops, self._leaves, self._reach = np.array(strokes).reshape(-1, 3).T
        count = len(strokes)
        # Quick presses hurry every movement, so that one stroke ends before the next begins.
        before = self._stops - np.append(-np.inf, self._leaves)[:-1]
        after = np.append(self._stops, np.inf)[1:] - self._leaves
        self._down = np.minimum(camera.travel_ms / 1000 * rng.uniform(0.82, 1.18, count), 0.3 * before)
        self._up = np.minimum(camera.travel_ms / 1000 * rng.uniform(1, 1.4, count), 0.3 * after)
        self._load = np.minimum(LOAD_S, 0.1 * before)
        self._landing = np.minimum(LIFT_S, before / 2 - self._down - self._load)
        self._lifting = np.minimum(LIFT_S, after / 2 - self._up)
        self._force = rng.uniform(*SQUASH_MM, count) * (self._reach == 1)
        aims = np.clip(rng.normal(0, 1, (count, 2)), -2, 2) * camera.scatter_mm * (1, 0.6)
        self._new_aims = np.diff(aims, axis=0, prepend=np.zeros((1, 2)))
        self._new_seats = np.diff(rng.uniform(-0.5, 0.5, (count, 3)), axis=0, prepend=np.zeros((1, 3)))
        self._phases = rng.uniform(0, math.tau, WANDER_HZ.shape)

    def at(self, time: float) -> Posture:
        camera = self._camera
        starts, freed = self._stops - self._down, self._leaves + self._up
        pushed = _ramp(time, starts, self._down)
        # Only the bottom of its travel stops the cap dead.
        pushed = np.where(self._reach == 1, pushed**GATHERING, _eased(pushed))
        held = 1 - _eased(_ramp(time, self._leaves, self._up))
        pressed = -np.expm1(-np.maximum(time - self._stops, 0) / SQUASH_S)
        pressed *= 1 - _eased(_ramp(time, self._leaves - UNLOAD_S, UNLOAD_S))
        squash = float(LOAD_MM * _ramp(time, starts - self._load, self._load) @ held + self._force @ pressed)
        landed = _eased(_ramp(time, starts - self._load - self._landing, self._landing))
        raised = 1 - float(landed @ (1 - _eased(_ramp(time, freed, self._lifting))))
        tremor = [
            TREMOR_MM * raised * math.sin(math.tau * hz * time) * bool(camera.hover_mm) for hz in TREMOR_HZ
        ]
        aim = landed @ self._new_aims
        wander = np.sin(math.tau * WANDER_HZ * time + self._phases) @ (0.4, 0.15)
        give = np.array([-0.2, 1, 0.7]) * squash
        across, down, roll = camera.loose_mm * (wander + give + (1 - held) @ self._new_seats)
        late = min(max((camera.hand_late_s - time) / ENTRY_S, 0), 1) if camera.hand_late_s else 0
        return Posture(
            depth=float((self._reach * pushed) @ held),
            squash=squash,
            lift=camera.hover_mm * raised + tremor[1],
            aim=(aim[0] + tremor[0], aim[1]),
            away=late**2,
            shift=(across, down, roll * ROLL_PER_MM),
        )


def _ramp(time: float, starts: Floats, lengths: Floats | float) -> Floats:
    return np.clip((time - starts) / lengths, 0, 1)


def _eased(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)
