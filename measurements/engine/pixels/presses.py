"""Find the moments at which the button's contact closes.

Nothing is assumed about how a button looks. The pressed picture is the one that comes to rest a steady
time before each of the character's take-offs; a finger that only touches never reaches it.
"""

import math
from dataclasses import dataclass

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.delay import LONGEST_RESPONSE
from measurements.engine.observation import Contact
from measurements.engine.pixels.button import ButtonSampler
from measurements.engine.refusal import Refusal

# Responses of one game lie within a frame or two of each other.
RESPONSE_SPREAD = 0.045
# A button travels for about this long, and the quickest tap holds it down for about as long.
STROKE_SECONDS = 0.0125
# A stroke changes the box by at least this many grey levels (RMS); noise and flicker leave less.
LEAST_STROKE_LEVELS = 4.0
# With less than this share of a frame's travel to go, a picture of the button may be lagging behind it.
WHOLE_STEP = 0.7
TEACHING_TAKEOFFS = 16
# Gaps and buffered jumps put a few take-offs out of time with their presses.
NEARLY_AS_OFTEN = 0.7
CHUNK_FRAMES = 1024


@dataclass(frozen=True)
class _Arrival:
    """The button's picture comes to rest."""

    takeoff: int
    delay: float
    picture: Array
    stroke: float  # how far it came


def find_contacts(
    button: ButtonSampler, takeoffs: list[float], capture_fps: float
) -> tuple[list[Contact], Array]:
    """The contacts, and how far down the button is in each sampled frame, from 0 to 1."""
    times = np.array(button.times)
    stroke = max(round(STROKE_SECONDS * capture_fps), 2)
    lesson = _pressed_arrivals(button, times, takeoffs[:TEACHING_TAKEOFFS], stroke)
    pressed = np.median([arrival.picture for arrival in lesson], axis=0)
    travel = float(np.median([arrival.stroke for arrival in lesson]))
    variety = float(np.median([_distance(arrival.picture, pressed) for arrival in lesson]))
    distances = np.concatenate(
        [
            _distance(button.pictures(at, at + CHUNK_FRAMES), pressed)
            for at in range(0, len(button), CHUNK_FRAMES)
        ]
    )
    # Down is as near to the pressed picture as presses are to each other. Up again is most of a stroke away.
    down = min(max(0.4 * travel, 2 * variety), 0.75 * travel)
    spans = _spans(distances < down, distances < max(0.65 * travel, 1.3 * down), stroke - 1)
    contacts = [_time_contact(button, times, start, stop, stroke, capture_fps) for start, stop in spans]
    return [contact for contact in contacts if contact is not None], np.clip(1 - distances / travel, 0, 1)


def moves_every_frame(button: ButtonSampler, contacts: list[Contact]) -> bool:
    """Whether the button is seen travelling in consecutive frames, which a padded video cannot show."""
    shares = []
    for contact in [] if button.is_lamp else contacts[:TEACHING_TAKEOFFS]:
        at = int(np.searchsorted(button.indices, contact.frame))
        pictures = button.pictures(at - 4, at)
        steps = _distance(pictures[1:], pictures[:-1])
        shares.append(steps.min() / max(steps.max(), 1e-6) if len(steps) == 3 else 0)
    return bool(shares) and bool(np.median(shares) > 0.35)


def _distance(pictures: Array, other: Array) -> Array:
    distance: Array = np.sqrt(np.mean((pictures - other) ** 2, axis=-1))
    return distance


def _pressed_arrivals(
    button: ButtonSampler, times: Array, takeoffs: list[float], stroke: int
) -> list[_Arrival]:
    arrivals = [
        found for at, time in enumerate(takeoffs) for found in _arrivals(button, times, at, time, stroke)
    ]

    def companions(arrival: _Arrival) -> list[_Arrival]:
        alike = {
            other.takeoff: other
            for other in arrivals
            if abs(other.delay - arrival.delay) < RESPONSE_SPREAD / 2
            and _distance(other.picture, arrival.picture) < 0.7 * arrival.stroke
        }
        return list(alike.values())

    groups = [companions(arrival) for arrival in arrivals]
    most = max(map(len, groups), default=0)
    # A release can keep time with the take-offs too, but it looks more as the button did to begin with.
    untouched = button.pictures(0, stroke).mean(0)
    best = max(
        (group for group in groups if len(group) >= NEARLY_AS_OFTEN * most),
        key=lambda group: float(np.median([_distance(arrival.picture, untouched) for arrival in group])),
        default=[],
    )
    if len(best) < max(min(len(takeoffs), 2), len(takeoffs) / 5):
        what = "lights up" if button.is_lamp else "is pressed"
        raise Refusal(
            "no_input",
            f"Nothing in the button's box {what} before the character jumps. Draw the box around the jump "
            "button (or its lamp), check that travel or light is chosen rightly, and film so that the "
            "finger leaves the button in view.",
        )
    return best


def _arrivals(button: ButtonSampler, times: Array, takeoff: int, time: float, stroke: int) -> list[_Arrival]:
    first, last = np.searchsorted(times, [time - LONGEST_RESPONSE, time]).tolist()
    first = max(first - stroke, 0)
    pictures = button.pictures(first, last + 2 * stroke)
    if len(pictures) <= 2 * stroke:
        return []
    moved = _distance(pictures[stroke:], pictures[:-stroke])
    came, goes = moved[:-stroke], moved[stroke:]
    rests = (came > LEAST_STROKE_LEVELS) & (goes < 0.35 * came)
    found = []
    for at in np.flatnonzero(rests & ~np.append(False, rests[:-1])).tolist():
        picture = pictures[at + stroke + 1 : at + 2 * stroke + 1].mean(0)
        if not button.is_lamp or picture[::3].mean() > pictures[at, ::3].mean():
            delay = time - times[first + at + stroke]
            found.append(_Arrival(takeoff, delay, picture, float(_distance(picture, pictures[at]))))
    return found


def _spans(down: Array, not_up: Array, shortest: int) -> list[tuple[int, int]]:
    spans = []
    for start, stop in np.flatnonzero(np.diff(not_up, prepend=False, append=False)).reshape(-1, 2).tolist():
        held = np.flatnonzero(down[start:stop])
        # A button that is already down when the video starts has no contact to time.
        if len(held) >= shortest and start > 0:
            spans.append((start + int(held[0]), start + int(held[-1]) + 1))
    return spans


def _time_contact(
    button: ButtonSampler, times: Array, start: int, stop: int, stroke: int, capture_fps: float
) -> Contact | None:
    first = max(start - stroke - 1, 0)
    pictures = button.pictures(first, min(start + 2 * stroke + 1, stop))
    # This press's own held picture: no two presses leave the finger in quite the same place.
    held = np.median(pictures[min(start - first + stroke - 1, len(pictures) - 1) :], axis=0)
    way = pictures[max(start - first - 2, 0)] - held
    if not way.any():
        return None
    to_go = (pictures - held) @ way / (way @ way)
    near = times[first : first + len(pictures)]
    at, time = _lamp_lights(to_go, near) if button.is_lamp else _travel_ends(to_go, near, start - first)
    interval = float(near[at] - near[max(at - 1, 0)])
    released = stop < len(button)
    return Contact(
        frame=button.indices[first + at],
        time=time,
        doubt=max(interval, 1 / capture_fps) / 2,
        release_frame=button.indices[stop] if released else None,
        release_time=float(times[stop]) if released else None,
    )


def _lamp_lights(to_go: Array, times: Array) -> tuple[int, float]:
    at = max(int(np.argmax(to_go < 0.5)), 1)
    # A frame that is part lit was being exposed when the lamp came on.
    share = 0.5 + (np.clip(to_go[at], 0, 0.5) - np.clip(1 - to_go[at - 1], 0, 0.5)) / 2
    return at, float(times[at - 1] + share * (times[at] - times[at - 1]))


def _travel_ends(to_go: Array, times: Array, entered: int) -> tuple[int, float]:
    """Carry the stroke's last speed on to the bottom, which times it more finely than a frame."""
    pace = max(float(-np.diff(to_go[max(entered - 2, 0) : entered + 2]).min()), 1e-6)
    # Compression smears the last part of a step over the next frames, so only whole steps are believed.
    down = np.flatnonzero(to_go < WHOLE_STEP * pace)
    last = max(int(down[0]) if len(down) else entered, 1) - 1
    ahead = float(np.clip(to_go[last] / pace, 0, 1 + WHOLE_STEP))
    time = float(np.interp(last + ahead, np.arange(len(times)), times))
    return min(last + max(math.ceil(ahead), 1), len(times) - 1), time
