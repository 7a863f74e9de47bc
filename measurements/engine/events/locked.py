"""A view that is locked to the character moves with its place in the game, whatever its sprite does."""

import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.tuning import TUNING
from measurements.engine.observation import Track


def locked_frames(track: Track, follows: Array, one_pose: Array, size: float, brisk: float) -> Array:
    """The frames in which the view's upward step is the character's own. In most games there are none."""
    nowhere = np.zeros(len(follows), bool)
    up, by_view = -np.array(track.dy), view_steps(track)
    on_screen = np.array(track.y) - np.array(track.view_y)
    rising, falling = (one_pose & (way * by_view > 2 * brisk) for way in (1, -1))
    standing = one_pose & (np.abs(up) < brisk) & (np.abs(by_view) < brisk)
    if min(rising.sum(), falling.sum(), standing.sum()) < TUNING.telling_steps:
        return nowhere
    flying = rising | falling
    misses = np.abs(up - by_view)[flying]
    if np.median(misses) > TUNING.moved_px:  # it is eased
        return nowhere
    # One that is a frame behind has the character a step high on the way up, and a step low on the way down.
    places = [float(np.median(on_screen[frames])) for frames in (rising, falling, standing)]
    if abs(places[0] - places[1]) > np.median(np.abs(by_view[flying])):
        return nowhere
    # One that stops at the foot of the level, or has slack, has it elsewhere when it stands.
    reach = TUNING.other_ground_share * size
    if np.ptp(places) > reach:
        return nowhere
    is_in_place = np.abs(on_screen - places[2]) < 2 * reach
    if np.quantile(misses, TUNING.locked_share) > TUNING.still_px:
        # It may be rounded to pixels where the character is not, and so hide a small step or make one.
        # That matters only at the top and at the start of a fall: a take-off is far longer than a pixel.
        follows = follows & ((np.abs(by_view) > 2 * brisk) | _is_before_takeoff(by_view, brisk))
    return np.asarray(follows & is_in_place & np.roll(is_in_place, 1))


def _is_before_takeoff(steps: Array, brisk: float) -> Array:
    leaps = np.diff(steps, append=steps[-1]) > TUNING.takeoff_steps * brisk
    leaps &= np.abs(steps) < brisk
    return np.asarray(leaps | np.roll(leaps, -1))


def view_steps(track: Track) -> Array:
    return -np.diff(track.view_y, prepend=track.view_y[:1])
