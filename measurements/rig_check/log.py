"""The browser's record of an attempt, as check/log.js writes it. Frames count from its first."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Annotated, Literal

import msgspec

from measurements.rig_check.rules import FPS, DrawnRules

MAX_FRAMES = 10 * 60 * FPS  # a careful player needs about three minutes
MAX_PRESSES = 400
# At this share a quarter of the jumps lose a frame, and the picture is no longer the game that was drawn.
MOST_DROPPED = 0.01
STALL_MS = 250  # the game does not catch up a longer gap, so its frames are not listed as dropped
RUN_UP_FRAMES = 8  # the engine takes a speed over this many before an event

Frame = Annotated[int, msgspec.Meta(ge=0, le=MAX_FRAMES)]
Milliseconds = Annotated[int, msgspec.Meta(ge=0, le=3_600_000)]


class BadLog(Exception):
    pass


@dataclass(frozen=True)
class LoggedPress:
    frame: Frame  # in which the game read it
    release: Frame | None
    lead_ms: Milliseconds  # how long before that read the browser heard of it
    device: Literal["keyboard", "controller", "touch"]
    kind: Literal["jump", "running", "coyote", "buffer", "ignored"]
    offset: Frame | None
    accepted: bool

    def rise(self, rules: DrawnRules) -> int | None:
        if not self.accepted:
            return None
        waited = (self.offset or 0) + rules.buffer_delay if self.kind == "buffer" else 0
        return self.frame + waited + rules.wind_up


@dataclass(frozen=True)
class AttemptLog:
    gaps: Annotated[tuple[Milliseconds, ...], msgspec.Meta(min_length=1, max_length=MAX_FRAMES)]
    dropped: Annotated[tuple[Frame, ...], msgspec.Meta(max_length=MAX_FRAMES)]
    presses: Annotated[tuple[LoggedPress, ...], msgspec.Meta(min_length=1, max_length=MAX_PRESSES)]
    refresh_ms: Annotated[float, msgspec.Meta(ge=0, le=1000)]  # 0 if the display's is not steady
    is_scripted: bool

    @cached_property
    def _times(self) -> list[float]:
        return [total / 1000 for total in accumulate(self.gaps)]

    @cached_property
    def _faults(self) -> list[int]:
        return sorted({*self.dropped, *(frame for frame, gap in enumerate(self.gaps) if gap > STALL_MS)})

    @property
    def seconds(self) -> float:
        return self._times[-1]

    @property
    def lost_frames(self) -> int:
        return len(self.dropped) + sum(gap * FPS // 1000 for gap in self.gaps if gap > STALL_MS)

    @property
    def stutters(self) -> bool:
        return self.lost_frames > MOST_DROPPED * len(self.gaps)

    @property
    def is_by_touch(self) -> bool:
        """A camera cannot see when a finger lands on glass. One stray touch is only a missed press."""
        return 2 * sum(press.device == "touch" for press in self.presses) > len(self.presses)

    def drawn_at(self, frame: int) -> float:
        """In seconds. A dropped frame has the time of the next one that was drawn."""
        return self._times[min(frame, len(self._times) - 1)]

    def pressed_at(self, press: LoggedPress) -> float:
        return self.drawn_at(press.frame) - press.lead_ms / 1000

    def offsets(self, window: str) -> list[int]:
        return [press.offset or 0 for press in self.presses if press.kind == window]

    def closes(self, window: str, rules: DrawnRules, *, cleanly: bool = False) -> bool:
        """Whether a perfect camera could settle it, which takes two tries on each side of the limit.

        `cleanly` leaves out the tries in which the browser lost a frame.
        """
        tries = [press for press in self.presses if press.kind == window]
        offsets = [press.offset for press in tries if not (cleanly and self.is_spoilt(press, rules))]
        limit = rules.figures[window]
        return min(offsets.count(limit), offsets.count(limit + 1)) >= 2

    def unclosed(self, rules: DrawnRules) -> list[str]:
        return [window for window in ("coyote", "buffer") if not self.closes(window, rules)]

    def is_spoilt(self, press: LoggedPress, rules: DrawnRules) -> bool:
        """Whether the browser lost a frame that this press would be measured by."""
        offset = press.offset or 0
        first = press.frame - RUN_UP_FRAMES - (offset if press.kind == "coyote" else 0)
        rest = rules.landing if press.kind == "jump" else rules.buffer_delay + offset
        last = press.frame + rules.wind_up + rest + 1
        return bisect_left(self._faults, first) < bisect_left(self._faults, last + 1)


def read_log(data: object, rules: DrawnRules) -> AttemptLog:
    try:
        log = msgspec.convert(data, AttemptLog)
    except msgspec.ValidationError as error:
        raise BadLog(f"The game’s log cannot be read: {error}.") from error
    frames = [press.frame for press in log.presses]
    if max(*frames, *log.dropped, 0) >= len(log.gaps) or any(a >= b for a, b in pairwise(frames)):
        raise BadLog("The game’s log has frames that are out of order, or past its end.")
    if not all(_obeys(press, rules) for press in log.presses):
        raise BadLog("The game’s log does not follow the rules that were drawn for it.")
    return log


def _obeys(press: LoggedPress, rules: DrawnRules) -> bool:
    if press.kind in ("coyote", "buffer"):
        return bool(press.offset) and press.accepted == ((press.offset or 0) <= rules.figures[press.kind])
    return press.offset is None and press.accepted == (press.kind != "ignored")
