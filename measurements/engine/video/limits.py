"""How much video one run may hold. Imports no decoder, so an upload can be checked against it."""

from measurements.engine.refusal import Refusal

MAX_BYTES = 20 * 10**9
MAX_LONG_SIDE, MAX_SHORT_SIDE = 4096, 2304  # the largest 16:9 picture that is sold as 4K
MAX_SECONDS = 3600  # of capture: a slowed file may play for longer
MAX_FRAMES = 1000 * MAX_SECONDS  # bounds the frame table whatever rate the file claims


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            "too_large",
            f"This file is over the limit of {MAX_BYTES // 10**9} GB. "
            "Trim it to the trials, or film them as several shorter captures.",
        )


def check_picture(width: int, height: int) -> None:
    if max(width, height) > MAX_LONG_SIDE or min(width, height) > MAX_SHORT_SIDE:
        raise Refusal(
            "too_large",
            f"The picture is {width} × {height}, and the limit is 4K ({MAX_LONG_SIDE} × {MAX_SHORT_SIDE}, "
            "either way up). Film or export at a smaller size: 1080p is plenty.",
        )


def check_length(frames: int, seconds: float) -> None:
    if seconds > MAX_SECONDS or frames > MAX_FRAMES:
        raise Refusal(
            "too_large",
            f"This capture is over the limit of one hour (or {MAX_FRAMES:,} frames). "
            "Trim it to the trials, or film them as several shorter captures.",
        )
