"""Recognise the same pictures in files whose other bytes differ. Runs in a worker's child."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from measurements.engine.refusal import Refusal
from measurements.engine.video.container import choose_track, open_container, read_packets, select_track
from measurements.engine.video.source import open_source


def footage_of(video: Path, progress: Callable[[float], None]) -> str:
    """A hash of the video track's packets, so tags, sound and padding do not count. Empty if it has none."""
    digest, held, read = hashlib.sha256(), b"", 0
    try:
        with open_source(video) as source, open_container(source) as container:
            track = select_track(container, choose_track(source, container), strict=False)
            # The last packet is left out, because in a transport stream it takes in what is appended.
            for packet in read_packets(container, track):
                digest.update(held)
                read += len(held)
                held = bytes(packet)
                progress(min(read / source.size, 1))
    except Refusal:
        return ""
    return digest.hexdigest() if read else ""
