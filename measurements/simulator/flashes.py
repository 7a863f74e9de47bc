"""Light that comes and goes. Each function gives the light up to a time, in whole cycles' worth."""

import numpy as np

from measurements.simulator.rig import Floats


def square_wave(times: Floats, cycle: float, duty: float) -> Floats:
    """On for the first `duty` of each cycle: a backlight under PWM, or black frame insertion."""
    whole, part = np.divmod(times / cycle, 1)
    return np.asarray(whole + np.minimum(part / duty, 1))


def phosphor(times: Floats, cycle: float, decay: float) -> Floats:
    """Struck by the beam at the start of each cycle, then fading."""
    whole, part = np.divmod(times, cycle)
    return np.asarray(whole + np.expm1(-part / decay) / np.expm1(-cycle / decay))
