"""Give decoded pictures their frame indices, and withhold those that damage may have reached.

Both functions take the sound pictures in the order that the decoder gives them, each with its packet's
number as `pts`. A picture that is absent was damaged. Others may be predicted from it, including ones
shown before it, so a picture is held until all that were decoded before it have arrived, and after a loss
nothing is passed on until the next key frame.
"""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
from av.video.frame import VideoFrame

from measurements.engine.video.table import FrameTable

Numbered = tuple[int, VideoFrame]

MAX_HELD = 20  # H.264 and HEVC reorder within 16 pictures


def by_timestamp(pictures: Iterable[Numbered], table: FrameTable, expected: int) -> Iterator[Numbered]:
    # Damage that shows in one packet often began unseen at the end of the one before, so wait for one more.
    complete_at = np.maximum.accumulate(np.append(table.index_of, -1))[1:]
    keys = {key.number for key in table.keys}
    held: deque[tuple[int, Numbered]] = deque()
    lost = False
    for number, picture in pictures:
        index = int(table.index_of[number])
        if index < expected:
            continue
        if index > expected:
            held.clear()
            lost = True
        expected = index + 1
        lost = lost and not (picture.key_frame and number in keys)
        if not lost:
            held.append((complete_at[number], (index, picture)))
        while held and held[0][0] <= index:
            yield held.popleft()[1]


def by_counting(pictures: Iterable[Numbered], table: FrameTable, expected: int) -> Iterator[Numbered]:
    """For files such as AVI, whose stamps are in decoding order.

    Once a group of pictures uses up a run of packets, they take that run's indices in the order that they
    came. The group may yet lack its last packet, so it waits until the next group is complete too.
    """
    complete: list[Numbered] = []
    group: list[tuple[int, VideoFrame | None]] = []
    for number, picture in pictures:
        place = int(table.index_of[number])
        if place < expected:
            continue
        if picture.key_frame and sum(other < place for other, _ in group) < place - expected:
            # Start again here. Pictures that lean on what was lost only keep their places.
            complete, expected = [], place
            group = [(other, None) for other, _ in group if other > place]
        group.append((place, picture))
        if len(group) > MAX_HELD:
            del group[0]
        elif max(other for other, _ in group) == expected + len(group) - 1:
            yield from complete
            complete = [(index, kept) for index, (_, kept) in enumerate(group, expected) if kept]
            expected += len(group)
            group = []
    if expected == len(table.stamps) and not table.ends_early:
        yield from complete
