"""Small pieces of the sentences in figures and findings."""

from measurements.engine.results import Bounds


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def frames(bounds: Bounds) -> str:
    low, high = bounds
    if low == high:
        return counted(low, "frame")
    return f"{low} {'or' if high == low + 1 else 'to'} {high} frames"


def spoken(name: str) -> str:
    return name.replace("_", " ")
