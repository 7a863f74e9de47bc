"""Draw the marks, the track, the signals and the events on one capture frame."""

import textwrap
from bisect import bisect_left, bisect_right

import cv2
import numpy as np

from measurements.engine.arrays import Array
from measurements.engine.events.motion import Motion
from measurements.engine.refusal import Refusal
from measurements.engine.results import Reading
from measurements.inspection.episodes import list_episodes
from measurements.inspection.places import Places, corners_of
from measurements.inspection.record import Inspection

Colour = tuple[int, int, int]  # blue, green, red
SCREEN, BUTTON, CHARACTER = (255, 220, 80), (63, 210, 255), (216, 111, 255)
_INK, _FAINT, _BAND, _BAD, _GROUND = (235, 235, 235), (140, 140, 140), (70, 70, 70), (50, 50, 130), 24
_TRAIL = 30  # game frames
_REACH_SECONDS = 0.5  # the panel shows this long either side of the frame
_CAPTION_SECONDS = 0.25
_LETTER_PX = 8
# The top and the bottom of each of the panel's rows.
_EVENTS, _HEIGHT, _SIGNAL, _BEAT = (58, 90), (94, 150), (158, 188), (196, 218)


class FramePainter:
    PANEL_PX = 224

    def __init__(self, inspection: Inspection, reading: Reading | None, refusal: Refusal | None) -> None:
        self._trace = trace = inspection.trace
        self._setup, self._places = inspection.setup, Places(inspection)
        self._verdict = f"Not measured. {refusal.message}" if refusal else ""
        self._fps = trace.capture.fps if trace.capture else 240.0
        self._times = np.array(trace.frame_times or np.arange(len(trace.button) or 1) / self._fps)
        self._events = sorted(
            (frame, name, f"{episode.title}, {name}." if episode.trial else f"{episode.title}.", reason)
            for episode in list_episodes(trace, reading)
            for name, frame in episode.events.items()
            for reason in ["" if episode.trial else " ".join(episode.remarks)]
        )
        self._event_frames = [event[0] for event in self._events]
        self._contacts = [
            tuple(self._frames_at(np.array([each.time - each.doubt, each.time + each.doubt])))
            for each in trace.contacts
        ]
        self._heights = np.array(self._places.tracked.heights, float)
        self._motion = None
        if trace.track and trace.character_size:
            self._motion = Motion(trace.track, trace.character_size[1])
        beat = trace.beat
        self._beat_frames = self._frames_at(np.arange(len(beat.activity)) * beat.period) if beat else []
        self._busy = float(np.quantile(beat.activity, 0.98)) + 1 if beat and beat.activity else 1.0

    def paint(self, picture: Array, frame: int, scale: float) -> Array:
        """`picture` is BGR, at `scale` times the video's size. The result has the panel below it."""
        self._draw_marks(picture, frame, scale)
        panel = np.full((self.PANEL_PX, picture.shape[1], 3), _GROUND, np.uint8)
        if self._motion:
            self._draw_signals(panel, frame, self._motion)
        self._draw_words(panel, frame)
        return np.vstack([picture, panel])

    def _draw_marks(self, picture: Array, frame: int, scale: float) -> None:
        places, game = self._places, self._places.game_frame(frame)
        _line(picture, places.moved(places.outline, frame) * scale, SCREEN, closed=True)
        is_down = any(
            each.frame <= frame and (each.release_frame is None or frame < each.release_frame)
            for each in self._trace.contacts
        )
        _line(picture, places.button(frame) * scale, BUTTON, closed=True, thickness=4 if is_down else 1)
        if box := (places.character(frame) if self._motion else self._setup.character.box):
            _line(picture, corners_of(box) * scale, CHARACTER, closed=True, thickness=2)
        for earlier in filter(None, places.tracked.boxes[max(game - _TRAIL, 0) : max(game, 0)]):
            x, y = corners_of(earlier).mean(0) * scale
            cv2.circle(picture, (round(x), round(y)), 2, CHARACTER, -1)

    def _draw_words(self, panel: Array, frame: int) -> None:
        game, motion = self._places.game_frame(frame), self._motion
        facts = [f"Frame {frame}"]
        if motion and game >= 0:
            # In heights of the character, since the track's pixels are not the video's.
            step, doubt = (100 * value / motion.size for value in (motion.up[game], 2 * motion.doubt[game]))
            unplain = "the pose changes" if motion.seen[game] else "not seen clearly"
            plain = f"step {step:+.1f} +/- {doubt:.1f}% of its height"
            facts += [f"game frame {game}", plain if motion.plain[game] else unplain]
        _write(panel, ", ".join(facts), 6, 16, _INK)
        caption = self._verdict
        if last := bisect_right(self._event_frames, frame):
            at, _, title, reason = self._events[last - 1]
            if frame - at < _CAPTION_SECONDS * self._fps:
                caption = f"Frame {at}. {title} {reason}"
        letters = max(panel.shape[1] // _LETTER_PX, 10)
        lines = textwrap.wrap(caption, letters, max_lines=2 if motion else 11, placeholder=" ...")
        for row, line in enumerate(lines):
            _write(panel, line, 6, 34 + 16 * row, BUTTON)

    def _draw_signals(self, panel: Array, frame: int, motion: Motion) -> None:
        reach, width = round(_REACH_SECONDS * self._fps), panel.shape[1]
        first, last = max(frame - reach, 0), frame + reach

        def x(at: float) -> int:
            return round(float(at - frame + reach) * int(width) / (2 * reach))

        shown = self._places.tracked.shown
        games = range(max(self._places.game_frame(first), 0), self._places.game_frame(last) + 1)
        heights = self._heights[games.start : games.stop]
        low = np.fmin.reduce(heights, initial=np.inf)
        tall = max(np.fmax.reduce(heights, initial=-np.inf) - low, 1)
        for game, height in zip(games, heights, strict=True):
            left, right = x(shown[game]), x(shown[min(game + 1, len(shown) - 1)])
            if not motion.seen[game]:
                cv2.rectangle(panel, (left, _HEIGHT[0]), (right, _HEIGHT[1]), _BAD, -1)
            if not np.isnan(height):
                y = _within(_HEIGHT, (height - low) / tall)
                cv2.line(panel, (left, y), (right, y), CHARACTER, 2)

        for early, late in self._contacts:
            if late >= first and early <= last:
                cv2.rectangle(panel, (x(early), _SIGNAL[0]), (x(late), _SIGNAL[1]), _FAINT, -1)
        depths = enumerate(self._trace.button[first : last + 1], first)
        if points := [(x(at), _within(_SIGNAL, 1 - depth / 100)) for at, depth in depths]:
            _line(panel, np.array(points), BUTTON)

        if beat := self._trace.beat:
            for slot in range(bisect_left(self._beat_frames, first), bisect_left(self._beat_frames, last)):
                at = x(self._beat_frames[slot])
                for amount, colour in ((beat.activity[slot], _BAND), (beat.on_beat[slot], SCREEN)):
                    cv2.line(panel, (at, _BEAT[1]), (at, _within(_BEAT, amount / self._busy)), colour, 2)

        for place in range(bisect_left(self._event_frames, first), bisect_right(self._event_frames, last)):
            at, name, *_ = self._events[place]
            top = _EVENTS[0] + 11 * (place % 3)
            cv2.line(panel, (x(at), top), (x(at), _SIGNAL[1]), _FAINT)
            _write(panel, name, x(at) + 3, top + 9, _INK, 0.38)
        cv2.line(panel, (width // 2, _EVENTS[0]), (width // 2, _BEAT[1]), _INK)
        for name, row in (("height", _HEIGHT), ("button", _SIGNAL), ("beat", _BEAT)):
            panel[row[0] - 2 : row[1] + 3, :50] = _GROUND
            _write(panel, name, 6, sum(row) // 2 + 4, _INK, 0.38)

    def _frames_at(self, seconds: Array) -> list[float]:
        return list(np.interp(seconds, self._times, np.arange(len(self._times))))


def _within(row: tuple[int, int], share: float) -> int:
    return round(row[1] - min(max(share, 0), 1) * (row[1] - row[0]))


def _line(picture: Array, points: Array, colour: Colour, *, closed: bool = False, thickness: int = 1) -> None:
    # In sixteenths of a pixel, so that a slow drift of the camera does not jerk.
    sixteenths = np.round(np.clip(points, -1e5, 1e5) * 16).astype(np.int32)
    cv2.polylines(picture, [sixteenths], closed, colour, thickness, cv2.LINE_AA, 4)


def _write(picture: Array, text: str, x: int, y: int, colour: Colour, size: float = 0.45) -> None:
    plain = text.replace("×", "x").encode("ascii", "ignore").decode()  # OpenCV 4's font has no more
    cv2.putText(picture, plain, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, colour, 1, cv2.LINE_AA)
