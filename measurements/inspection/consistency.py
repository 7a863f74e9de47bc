"""Check that the parts of a saved observation fit together, as the later stages assume."""

from collections.abc import Iterator
from itertools import pairwise

from measurements.engine.observation import Observation, Track
from measurements.engine.setup.file import MAX_PIXEL
from measurements.engine.trace import Trace, Tried
from measurements.inspection.record import Inspection

_OPTIONAL_COLUMNS = ("dy_doubt", "picture_x", "picture_y")


def flaw_in(inspection: Inspection) -> str:
    """The first thing that is wrong, or nothing."""
    return next((flaw for is_sound, flaw in _checks(inspection) if not is_sound), "")


def is_outline(tried: Tried) -> bool:
    return len(tried.corners) >= 3 and all(abs(at) <= MAX_PIXEL for point in tried.corners for at in point)


def _checks(inspection: Inspection) -> Iterator[tuple[bool, str]]:
    setup, trace = inspection.setup, inspection.trace
    yield setup.game_fps > 0, "the game's rate is not above 0"
    yield min(*setup.button.box[2:], *setup.character.box[2:]) > 0, "a marked box is empty"
    yield from _trace_checks(trace)
    if trace.track:
        yield from _track_checks(trace.track, trace.capture.frames if trace.capture else 0)
        yield min(trace.character_size or (0,)) > 0, "the character has no size"
    if inspection.observation:
        yield from _observation_checks(inspection.observation)


def _trace_checks(trace: Trace) -> Iterator[tuple[bool, str]]:
    capture, camera, beat = trace.capture, trace.camera, trace.beat
    frames = capture.frames if capture else 0
    if capture:
        yield min(capture.fps, frames, capture.width, capture.height) > 0, "the capture has no rate or size"
    yield len(trace.frame_times) in (0, frames), "the frames' times do not match the frames"
    yield len(trace.button) in (0, frames), "the button's signal does not match the frames"
    named = [*trace.takeoffs, *(each.frame for each in trace.contacts), *(r.frame for r in trace.rejected)]
    yield all(0 <= frame < frames for frame in named), "a press or a take-off lies outside the capture"
    if camera:
        is_whole = len(camera.frames) == len(camera.matrices) == len(camera.found)
        yield is_whole and all(len(row) == 6 for row in camera.matrices), "the camera's path is incomplete"
    if beat:
        yield beat.period > 0 and len(beat.activity) == len(beat.on_beat), "the beat is incomplete"


def _track_checks(track: Track, frames: int) -> Iterator[tuple[bool, str]]:
    yield len(track.time) >= 3, "the track is too short"
    for name, column in vars(track).items():
        is_absent = name in _OPTIONAL_COLUMNS and not column
        yield is_absent or len(column) == len(track.time), f"the track's {name} has the wrong length"
    yield len(track.picture_x) == len(track.picture_y), "the track's place in the picture is incomplete"
    yield all(one <= other for one, other in pairwise(track.time)), "the track's times run backwards"
    yield all(0 <= frame < frames for frame in track.shown), "the track lies outside the capture"
    yield all(0 <= flags < 2**31 for flags in track.flags), "the track has an impossible flag"


def _observation_checks(seen: Observation) -> Iterator[tuple[bool, str]]:
    yield seen.format >= 1, "its format is not a known one"
    yield min(seen.game_fps, *seen.screen_size) > 0, "the screen has no rate or size"
    yield len(seen.to_picture) == 9 and any(seen.to_picture[6:]), "the screen's place is incomplete"
    yield min(seen.screen_height or (1,)) > 0, "the screen has no height"
    frames, ledges = range(len(seen.track.time)), range(len(seen.ledges))
    is_known = all(each.frame in frames and each.ledge in ledges for each in seen.sightings)
    yield is_known, "a ledge is sighted that is not listed"
