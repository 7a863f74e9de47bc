"""The charts of the beat, the camera, the button and the track."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from measurements.engine.arrays import Array
from measurements.engine.events.motion import Motion
from measurements.engine.observation import CaptureFacts, Contact
from measurements.engine.trace import BeatTrace, CameraPath
from measurements.inspection.episodes import BUTTON_EVENTS, Episode
from measurements.inspection.frame_chart import FrameChart
from measurements.inspection.places import Places
from measurements.inspection.record import Inspection

_DEVIATIONS = 2  # doubt is drawn this many standard deviations either way
_BEAT_POINTS = 300
_UNSEEN = {"band bad": "Not seen clearly"}
_MOST_SECONDS = 10  # of one episode's chart: a walk-off can take minutes


class SignalCharts:
    def __init__(self, inspection: Inspection, capture: CaptureFacts) -> None:
        self._trace = trace = inspection.trace
        self._places, self._fps = Places(inspection), capture.fps
        self._frames = np.arange(capture.frames)
        self._button = np.array(trace.button)
        self._times = np.array(trace.frame_times) if trace.frame_times else self._frames / capture.fps
        self._shown = np.array(self._places.tracked.shown, int)
        self._heights = np.array(self._places.tracked.heights, float)
        self.motion = None
        if trace.track and trace.character_size:
            self.motion = Motion(trace.track, trace.character_size[1])
        # The track's pixels may be larger than the video's.
        in_video = trace.filming.character_px if trace.filming else inspection.setup.character.box[3]
        self._scale = in_video / self.motion.size if self.motion else 1.0

    def frames_at(self, seconds: ArrayLike) -> Array:
        return np.asarray(np.interp(np.asarray(seconds, float), self._times, self._frames))

    def beat(self, beat: BeatTrace, span: range) -> Element:
        frames = self.frames_at(np.arange(len(beat.activity)) * beat.period)
        inside = np.flatnonzero((frames >= span.start) & (frames < span.stop))
        groups = np.array_split(inside, max(min(len(inside) // 4, _BEAT_POINTS), 1)) if len(inside) else []
        at, activity, on_beat = (
            np.array([values[group].mean() for group in groups])
            for values in (frames, np.array(beat.activity), np.array(beat.on_beat))
        )
        most = activity.max(initial=1)
        chart = FrameChart(span, 0, most)
        chart.level(0, "none")
        chart.level(most, "most")
        faults = self._trace.time_faults
        chart.bands((tuple(self.frames_at((each.start, each.end))) for each in faults), "band bad")
        chart.line(at, activity, "faint")
        chart.line(at, on_beat, "signal")
        key = {"faint": "All change", "signal": "Change on the beat", "band bad": "The times are in doubt"}
        return chart.figure("How much the screen changes", key)

    def camera(self, camera: CameraPath, span: range) -> Element:
        centre = self._places.outline.mean(0)
        shifts = np.reshape(camera.matrices, (-1, 2, 3)) @ np.append(centre, 1) - centre
        reach = float(np.ceil(np.abs(shifts).max(initial=1)))
        chart = FrameChart(span, -reach, reach, height=80)
        for level in (-reach, 0, reach):
            chart.level(level, f"{level:g}")
        chart.bands(_stretches(~np.array(camera.found), np.array(camera.frames)), "band bad")
        chart.line(camera.frames, shifts[:, 0], "signal")
        chart.line(camera.frames, -shifts[:, 1], "faint")
        key = {"signal": "Rightward", "faint": "Upward", "band bad": "The screen could not be placed"}
        return chart.figure("How far the screen is from where it was marked, in pixels", key)

    def button(self, span: range, title: str = "The button's signal") -> Element:
        trace = self._trace
        # Without a press, nothing tells which end of the signal is down.
        signal = 100 - self._button if trace.contacts else self._button
        chart = FrameChart(span, 0, 100, height=80)
        chart.level(100, "up" if trace.contacts else "most")
        chart.level(0, "down" if trace.contacts else "least")
        contacts = [contact for contact in trace.contacts if span.start - 8 <= contact.frame < span.stop + 8]
        chart.bands(map(self._doubt_of, contacts), "band")
        chart.rules(self.frames_at([contact.time for contact in contacts]), "rule")
        chart.rules((each.frame for each in trace.rejected), "rule bad")
        if not trace.contacts:
            chart.rules(trace.takeoffs, "rule faint")
        chart.line(self._frames, signal, "signal")
        if len(span) < 100:
            chart.bars(self._frames, signal, signal, "dot")
        key = {"rule": "Contact", "band": "Its doubt", "rule bad": "Rejected", "rule faint": "Take-off"}
        return chart.figure(title, key)

    def track(self, motion: Motion, span: range) -> Iterator[Element]:
        chart = self._height_chart(motion, span)
        chart.rules(self._trace.takeoffs, "rule faint")
        yield chart.figure("The character's height, in its own heights", {"rule faint": "Take-off"} | _UNSEEN)

        doubts = np.where(motion.plain, _DEVIATIONS * motion.doubt * self._scale, np.nan)
        most = float(np.ceil(10 * np.fmax.reduce(doubts[self._inside(span)], initial=0.1)) / 10)
        chart = FrameChart(span, 0, most, height=80)
        chart.level(0, "0")
        chart.level(most, f"{most:g}")
        chart.bands(_stretches(~motion.seen, self._shown), "band bad")
        chart.line(self._shown, doubts, "signal")
        yield chart.figure("How far each step up or down may be out, in pixels", _UNSEEN)

    def episode(self, episode: Episode) -> Iterator[Element]:
        pressed = episode.events.get("input", episode.events.get("rejected"))
        if pressed is not None and len(self._button):
            doubt = episode.contact.doubt if episode.contact else 0.04
            title = f"The contact, to within {1000 * doubt:.1f} ms" if episode.contact else "The button"
            yield self.button(self._around(pressed, pressed, 0.04 + doubt), title)
        elif "take-off" in episode.events and len(self._button):
            yield self.button(self._around(episode.start, episode.start, 0.3), "The button")
        if self.motion is None or "rejected" in episode.events:
            return
        events = {name: frame for name, frame in episode.events.items() if name != "release"}
        last = max(events.values())
        first = max(episode.start, last - round(_MOST_SECONDS * self._fps))
        span = self._around(first, last, 0.1 if len(events) > 1 else 0.4)
        charts = (self._height_chart(self.motion, span), self._step_chart(self.motion, span))
        for chart in charts:
            chart.bands(self._slack(episode), "band")
            for name, frame in events.items():
                kind = "rule faint" if name in BUTTON_EVENTS else "rule"
                chart.rules([frame], kind, name if chart is charts[0] else "")
        yield charts[0].figure("Height, in heights of the character", {"band": "Not settled"} | _UNSEEN)
        key = {"dot": "Step", "whisker": "Its doubt", "dot bad": "The pose changes too"}
        yield charts[1].figure("Each game frame's step upward, in pixels", key)

    def _height_chart(self, motion: Motion, span: range) -> FrameChart:
        heights = self._heights[self._inside(span)]
        known = heights[~np.isnan(heights)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        high = max(high, low + 0.5)
        chart = FrameChart(span, low, high)
        chart.level(low, "0")
        chart.level(high, f"{high - low:.1f}")
        chart.bands(_stretches(~motion.seen, self._shown), "band bad")
        # Stairs, since the character holds each place for a whole game frame.
        chart.line(np.repeat(self._shown, 2)[1:], np.repeat(self._heights, 2)[:-1], "height")
        return chart

    def _step_chart(self, motion: Motion, span: range) -> FrameChart:
        inside = self._inside(span)
        steps, doubts = motion.up * self._scale, _DEVIATIONS * motion.doubt * self._scale
        plain, reposed = inside & motion.plain, inside & motion.reposed
        reach = float(np.ceil((np.abs(steps) + doubts)[plain].max(initial=1)))
        chart = FrameChart(span, -reach, reach)
        for level in (-reach, 0, reach):
            chart.level(level, f"{level:g}")
        chart.bars(self._shown[plain], (steps - doubts)[plain], (steps + doubts)[plain], "whisker")
        for which, kind in ((plain, "dot"), (reposed, "dot bad")):
            chart.bars(self._shown[which], steps[which], steps[which], kind)
        return chart

    def _slack(self, episode: Episode) -> Iterator[tuple[float, float]]:
        for name, (early, late) in (episode.trial.slack if episode.trial else {}).items():
            if late > early and name in episode.events:
                game = self._places.game_frame(episode.events[name])
                first, last = self._shown.take([game + early, game + late], mode="clip")
                yield first, last

    def _doubt_of(self, contact: Contact) -> tuple[float, float]:
        early, late = self.frames_at((contact.time - contact.doubt, contact.time + contact.doubt))
        return early, late

    def _inside(self, span: range) -> Array:
        return (self._shown >= span.start) & (self._shown < span.stop)

    def _around(self, first: int, last: int, seconds: float) -> range:
        reach = round(seconds * self._fps)
        return range(max(first - reach, 0), min(last + reach + 1, len(self._frames)))


def _stretches(chosen: Array, frames: Array) -> list[tuple[float, float]]:
    """The capture frames over which each run of chosen entries lasts."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    return [(start, end) for start, end in frames.take(edges, mode="clip").tolist()]
