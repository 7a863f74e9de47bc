"""Whether a clip shows the logged attempt, and which press is which. It goes by rhythm, never by figures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from measurements.engine.results import Reading, SetAside, Trial
from measurements.rig_check.log import AttemptLog
from measurements.rig_check.result import ClockFit
from measurements.rig_check.rules import DrawnRules

# A wireless controller and a thumb's timing together put a press out by up to this many seconds.
IN_STEP = 0.025
# No thumb presses twice within twice this, so the nearest press within it is the same press.
SAME_PRESS = 0.06
# A stated capture rate may be this far from the true one.
RATE_ERROR = 0.025
# Two attempts at the check share up to about a third of their presses by chance, since the jumps set a beat.
LEAST_SHARE = 0.6
LEAST_MOMENTS = 8
# Ten jumps in any game can keep time with the check's first ten, so it takes more to be sure of a clip.
SURE_MOMENTS = 14
# A clip that misses more of the presses than this would be blamed for figures that it never had.
MOST_UNFILMED = 0.2
MOST_MOMENTS = 600  # of a clip: a flickering button could give thousands, and the search is of every pair

Seen = Trial | SetAside


@dataclass(frozen=True)
class Matched:
    presses: ClockFit | None  # from when the browser heard a press to the contact in the clip
    pictures: ClockFit | None  # from when it drew a frame to that frame in the clip
    pairs: dict[int, Seen]  # by the press's place in the log
    unlogged: list[Seen]  # during the attempt, but in no log
    outside: list[Seen]  # before the attempt or after it
    unfilmed: list[int]  # places in the log, of presses before the clip or after it
    is_whole: bool


def presses_in(reading: Reading) -> list[Seen]:
    return [*(trial for trial in reading.trials if trial.input is not None), *reading.play]


def match(log: AttemptLog, rules: DrawnRules, reading: Reading, times: Sequence[float]) -> Matched | None:
    """`times` are the capture frames'. Rises are tried too, since a misread button is the rig's failure."""
    seen = presses_in(reading)
    contacts = {at: times[each.input or 0] for at, each in enumerate(seen)}
    rises = {at: times[each.rise] for at, each in enumerate(seen) if isinstance(each, Trial) and each.rise}
    pressed = dict(enumerate(map(log.pressed_at, log.presses)))
    drawn = {at: log.drawn_at(rise) for at, each in enumerate(log.presses) if (rise := each.rise(rules))}
    by_press, by_rise = (
        fit_clocks([*pressed.values()], [*contacts.values()]),
        fit_clocks([*drawn.values()], [*rises.values()]),
    )
    if not (either := by_press or by_rise):
        return None

    places: dict[int, int] = {}
    for fit, logged, filmed in ((by_press, pressed, contacts), (by_rise, drawn, rises)):
        for at, time in logged.items() if fit else ():
            assert fit is not None
            misses = [
                (abs(each - fit.to_clip(time)), n) for n, each in filmed.items() if n not in places.values()
            ]
            if at not in places and misses and min(misses)[0] <= SAME_PRESS:
                places[at] = min(misses)[1]
    rest = [at for at in contacts if at not in places.values()]
    during = [at for at in rest if either.to_clip(0) <= contacts[at] <= either.to_clip(log.seconds)]
    unfilmed = [at for at, time in pressed.items() if not times[0] <= either.to_clip(time) <= times[-1]]
    is_sure = any(fit and fit.moments >= SURE_MOMENTS for fit in (by_press, by_rise))
    return Matched(
        presses=by_press,
        pictures=by_rise,
        pairs={at: seen[place] for at, place in places.items()},
        unlogged=[seen[at] for at in during],
        outside=[seen[at] for at in rest if at not in during],
        unfilmed=unfilmed,
        is_whole=is_sure and len(unfilmed) <= MOST_UNFILMED * len(pressed),
    )


def fit_clocks(logged: Sequence[float], filmed: Sequence[float]) -> ClockFit | None:
    """The shift and rate at which most moments coincide (a Hough vote), if that is too many for chance."""
    if min(len(logged), len(filmed)) < LEAST_MOMENTS:
        return None
    ours, theirs = np.array(logged), np.sort(filmed)[:MOST_MOMENTS]
    step = IN_STEP / min(max(np.ptp(ours), 1), 900)
    best = (0, 0.0, 1.0, 0.0)
    for rate in np.arange(1 - RATE_ERROR, 1 + RATE_ERROR, step):
        shifts = (theirs[:, None] - rate * ours).ravel()
        bins, votes = np.unique(np.floor(shifts / IN_STEP), return_counts=True)
        votes[:-1] += votes[1:] * (np.diff(bins) == 1)
        top = int(np.argmax(votes))
        best = max(best, (int(votes[top]), -abs(rate - 1), float(rate), float(bins[top] + 1) * IN_STEP))
    *_, rate, shift = best

    for _ in range(2):
        nearest = theirs[np.abs(theirs[:, None] - (rate * ours + shift)).argmin(axis=0)]
        in_step = np.abs(nearest - (rate * ours + shift)) <= IN_STEP
        if len(set(ours[in_step])) < LEAST_MOMENTS:
            return None
        rate, shift = map(float, np.polyfit(ours[in_step], nearest[in_step], 1))
    # A clip may hold only part of the attempt, or much besides.
    if (moments := len(set(nearest[in_step]))) < LEAST_SHARE * min(len(ours), len(theirs)):
        return None
    return ClockFit(rate, shift, float(np.abs(nearest - (rate * ours + shift))[in_step].max()), moments)
