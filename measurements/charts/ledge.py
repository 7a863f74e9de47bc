"""The part of a still that shows the ledge, magnified enough to tell boundary from art."""

from dataclasses import dataclass

from measurements.snapshot.values import StoredLedge

SHAPE = 16 / 9
ROOM = 1.8  # the view's height, in lengths of the lines drawn


@dataclass(frozen=True)
class LedgeCrop:
    x: int
    y: int
    width: int
    height: int


def ledge_crop(ledge: StoredLedge, width: int, height: int) -> LedgeCrop:
    xs, ys = zip(*ledge.boundary, *(ledge.art_edge or ()), strict=True)
    tall = min(height, max(height / 5, ROOM * (max(ys) - min(ys)), ROOM * (max(xs) - min(xs)) / SHAPE))
    wide = min(width, tall * SHAPE)
    left = min(max((min(xs) + max(xs) - wide) / 2, 0), width - wide)
    top = min(max((min(ys) + max(ys) - tall) / 2, 0), height - tall)
    return LedgeCrop(round(left), round(top), round(wide), round(tall))
