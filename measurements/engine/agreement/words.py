"""Small pieces of the sentences in figures and findings."""

from measurements.engine.observation import Display, DisplayKind
from measurements.engine.results import Bounds

_DISPLAYS: dict[DisplayKind, str] = {
    "steady": "a steadily lit display",
    "crt": "a CRT",
    "black_frames": "a display with black frame insertion",
    "pwm": "a display with a pulsed (PWM) backlight",
    "variable": "a display with variable refresh",
}


def display_name(display: Display) -> str:
    rate = f" at {display.refresh_hz} Hz" if display.refresh_hz else ""
    painted = {"up": ", painted upward", "left": ", painted sideways", "right": ", painted sideways"}
    return _DISPLAYS[display.kind] + rate + painted.get(display.scan or "", "")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def frames(bounds: Bounds) -> str:
    low, high = bounds
    if low == high:
        return counted(low, "frame")
    return f"{low} {'or' if high == low + 1 else 'to'} {high} frames"


def spoken(name: str) -> str:
    return name.replace("_", " ")
