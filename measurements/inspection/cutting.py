"""Cut the marked frame and the close-ups out of the video, decoding only near the frames that are shown."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from measurements.engine.refusal import Refusal
from measurements.engine.results import Reading
from measurements.engine.video.stills import read_still, read_stills
from measurements.inspection.episodes import BUTTON_EVENTS, choose_shown, list_episodes
from measurements.inspection.pictures import (
    THROUGHOUT,
    TILE_PX,
    CloseUps,
    InspectionPictures,
    MarkedFrame,
    Subject,
)
from measurements.inspection.places import Places, corners_of
from measurements.inspection.record import Inspection

_MARKED_PX = 1280
_TILES = 4
_BUTTON_STEPS = (-4, -1, 0, 2)  # 240ths of a second: a stroke takes about six
_BEFORE_TAKE_OFF = (-36, -24, -12, 0)  # the same, over the time in which a press would have come
_CHARACTER_STEPS = (-2, -1, 0, 1)  # game frames
_MARGIN = {"button": 1.4, "character": 1.9}  # a close-up's side, in longer sides of the marked box
_GUIDE = "#ff6fd8"


def cut_pictures(
    video: Path,
    inspection: Inspection,
    reading: Reading | None,
    span: range | None = None,
    progress: Callable[[float], None] | None = None,
) -> InspectionPictures:
    """A picture that the video cannot give is left out, or black. The verdict has said what is wrong."""
    marked = _marked_frame(video, inspection.setup.character.frame)
    capture = inspection.trace.capture
    if not (marked and capture and inspection.trace.track):
        return InspectionPictures(marked)
    places = Places(inspection)
    strips = [
        replace(strip, frames=tuple(min(max(frame, 0), capture.frames - 1) for frame in strip.frames))
        for strip in _plan(inspection, places, reading, span or range(capture.frames), capture.fps)
    ]
    sheets = [Image.new("RGB", (TILE_PX * _TILES, TILE_PX)) for _ in strips]
    uses = defaultdict(list)
    for strip, sheet in zip(strips, sheets, strict=True):
        for place, frame in enumerate(strip.frames):
            uses[frame].append((strip, sheet, place))
    with suppress(Refusal):
        for done, (frame, jpeg) in enumerate(read_stills(video, uses), 1):
            picture = Image.open(io.BytesIO(jpeg))
            for strip, sheet, place in uses[frame]:
                sheet.paste(_close_up(picture, frame, strip, inspection, places), (place * TILE_PX, 0))
            if progress:
                progress(done / len(uses))
    return InspectionPictures(
        marked, tuple(replace(strip, jpeg=_jpeg(sheet)) for strip, sheet in zip(strips, sheets, strict=True))
    )


def _marked_frame(video: Path, wanted: int) -> MarkedFrame | None:
    for frame in dict.fromkeys((wanted, 0)):  # the marked frame may be damaged, or past the end
        with suppress(Refusal):
            picture = Image.open(io.BytesIO(read_still(video, frame)))
            width, height = picture.size
            picture.thumbnail((_MARKED_PX, _MARKED_PX))
            return MarkedFrame(frame, width, height, _jpeg(picture))
    return None


def _plan(
    inspection: Inspection, places: Places, reading: Reading | None, span: range, fps: float
) -> Iterator[CloseUps]:
    def about(frame: int, steps: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(frame + step * max(round(fps / 240), 1) for step in steps)

    spread = tuple(span[len(span) * (2 * tile + 1) // (2 * _TILES)] for tile in range(_TILES))
    subjects: tuple[Subject, ...] = ("button", "character")
    yield from (CloseUps(subject, THROUGHOUT, -1, spread) for subject in subjects)
    shown = places.tracked.shown
    for episode in choose_shown(list_episodes(inspection.trace, reading, span)):
        for event, frame in episode.events.items():
            if event in BUTTON_EVENTS:
                yield CloseUps("button", event, frame, about(frame, _BUTTON_STEPS))
                continue
            if event == "take-off":
                yield CloseUps("button", event, frame, about(frame, _BEFORE_TAKE_OFF))
            games = np.clip(places.game_frame(frame) + np.array(_CHARACTER_STEPS), 0, len(shown) - 1)
            yield CloseUps("character", event, frame, tuple(shown[game] for game in games))


def _close_up(
    picture: Image.Image, frame: int, strip: CloseUps, inspection: Inspection, places: Places
) -> Image.Image:
    setup = inspection.setup
    if strip.subject == "button":
        x, y = places.button(frame).mean(0)
        return _square(picture, x, y, _MARGIN["button"] * max(setup.button.box[2:]))
    # An event's close-ups all look at one place on the screen, so that a step of a pixel shows.
    anchor = frame if strip.event == THROUGHOUT else strip.frame
    box = places.last_seen(anchor) or setup.character.box
    centre = corners_of(box).mean(0)
    x, y = centre + places.moved(centre, frame) - places.moved(centre, anchor)
    side = _MARGIN["character"] * max(setup.character.box[2:])
    tile = _square(picture, x, y, side)
    if places.character(anchor):
        pen = ImageDraw.Draw(tile)
        for way in (-1, 1):
            level = round(TILE_PX * (0.5 + way * box[3] / side / 2))
            for left in (0, TILE_PX * 4 // 5):
                pen.line((left, level, left + TILE_PX // 5, level), _GUIDE, 2)
    return tile


def _square(picture: Image.Image, x: float, y: float, side: float) -> Image.Image:
    """Placed to a fraction of a pixel. What lies beyond the picture is black."""
    left, top, whole = int(x - side / 2) - 2, int(y - side / 2) - 2, int(side) + 5
    part = picture.crop((left, top, left + whole, top + whole))
    x, y = x - side / 2 - left, y - side / 2 - top
    return part.resize((TILE_PX, TILE_PX), Image.Resampling.BICUBIC, (x, y, x + side, y + side))


def _jpeg(picture: Image.Image) -> bytes:
    output = io.BytesIO()
    picture.save(output, "JPEG", quality=80, optimize=True)
    return output.getvalue()
