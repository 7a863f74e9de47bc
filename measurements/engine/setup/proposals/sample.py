"""The first seconds of a video, small and the right way up."""

from dataclasses import dataclass
from itertools import takewhile

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.setup import Box, Point
from measurements.engine.video.capture import Capture
from measurements.engine.video.regions import Region, rescaling, stack_colours, transform

# Long enough for a pause and a few jumps.
SECONDS = 6.0
STILL_SIDE, THUMBNAIL_FACTOR = 720, 3
STILLS_A_SECOND, THUMBNAILS_A_SECOND = 12, 240
LEAST_STILLS = 6


@dataclass(frozen=True)
class Sample:
    size: tuple[int, int]
    scale: float  # pixels of the video's picture to one of a still
    stills: list[Array]  # in colour, a few a second
    still_frames: list[int]
    thumbnails: Array  # grey, every frame
    frames: list[int]  # of the thumbnails
    times: Array

    def point(self, place: Array) -> Point:
        x, y = np.round((place + 0.5) * self.scale - 0.5).tolist()
        return x, y

    def box(self, left: float, top: float, width: float, height: float) -> Box:
        first = np.clip((left, top), 0, np.array(self.size) - 2)
        last = np.clip((left + width, top + height), first + 1, np.array(self.size) - 1)
        x, y, wide, tall = (int(side) for side in np.append(first, last - first) * self.scale)
        return x, y, wide, tall


def take_sample(capture: Capture) -> Sample | None:
    scale = max(max(capture.width, capture.height) / STILL_SIDE, 1.0)
    size = (round(capture.width / scale), round(capture.height / scale))
    small = (size[0] // THUMBNAIL_FACTOR, size[1] // THUMBNAIL_FACTOR)
    whole = transform(capture.to_stored, [(0, 0), (capture.width - 1, capture.height - 1)])
    thumbnail_every = max(round(capture.fps / THUMBNAILS_A_SECOND), 1)
    still_every = thumbnail_every * THUMBNAILS_A_SECOND // STILLS_A_SECOND

    stills, still_frames, thumbnails, frames, times = [], [], [], [], []
    for frame in takewhile(lambda frame: frame.time < SECONDS, capture.frames()):
        if frame.index % thumbnail_every:
            continue
        region = Region(frame, whole, 2 ** int(np.log2(scale)))
        crop = region.cut(frame)
        luma, colour = crop.luma, (crop.blue, crop.red)
        upright = (rescaling(scale) @ np.linalg.inv(region.from_stored @ capture.to_stored))[:2]
        grey = cv2.warpAffine(luma, upright, size, borderMode=cv2.BORDER_REPLICATE)
        thumbnails.append(cv2.resize(grey, small, interpolation=cv2.INTER_AREA))
        frames.append(frame.index)
        times.append(frame.time)
        if frame.index % still_every == 0:
            still = stack_colours(luma, *(cv2.resize(plane, luma.shape[::-1]) for plane in colour))
            stills.append(cv2.warpAffine(still, upright, size, borderMode=cv2.BORDER_REPLICATE))
            still_frames.append(frame.index)
    if len(stills) < LEAST_STILLS:
        return None
    return Sample(size, scale, stills, still_frames, np.array(thumbnails), frames, np.array(times))


def for_thumbnails(mask: Array, sample: Sample) -> Array:
    small: Array = cv2.resize(mask, sample.thumbnails.shape[:0:-1], interpolation=cv2.INTER_NEAREST) > 0
    return small
